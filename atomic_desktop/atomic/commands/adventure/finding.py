"""Finds the scene, entrance or member that a command names, or refuses with those that exist."""

from collections.abc import Iterable, Mapping

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import Entrance, Scene
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.core.text import listed


def folded(name: str) -> str:
    return name.strip().casefold()


def _id_of(wanted: int | str, names: Mapping[int, str]) -> int | None:
    if not isinstance(wanted, str):
        return wanted if wanted in names else None
    alike = [id for id, name in names.items() if folded(name) == folded(wanted)]
    return min(alike, key=lambda id: names[id] != wanted, default=None)


def _unknown(what: str, wanted: int | str, names: Iterable[str]) -> str:
    known = listed(f"“{name}”" for name in names if name)
    return f"There is no {what} “{wanted}”" + (f", only {known}" if known else "")


def find_scene(state: Encounter, wanted: int | str) -> Scene:
    """The scene with this id, or this title in any case. Raises `LookupError`."""
    titles = {scene.id: state.title_of(scene) for scene in state.scenes}
    if (id := _id_of(wanted, titles)) is None:
        raise LookupError(_unknown("scene", wanted, titles.values()))
    return state.scene(id)


def scene_named(draft: Draft, wanted: int | str) -> Scene:
    try:
        return find_scene(draft.state, wanted)
    except LookupError as error:
        draft.referee.reject(str(error))


def title_in(state: Encounter, wanted: int | str) -> str:
    """A scene's title, for a command's label."""
    try:
        return state.title_of(find_scene(state, wanted)) or "the scene"
    except LookupError:
        return "a scene"


def entrance_named(draft: Draft, entrances: tuple[Entrance, ...], wanted: int | str) -> Entrance:
    names = {entrance.id: entrance.name for entrance in entrances}
    if (id := _id_of(wanted, names)) is None:
        draft.referee.reject(_unknown("entrance", wanted, names.values()))
    return next(entrance for entrance in entrances if entrance.id == id)


def member_of(draft: Draft, member: int) -> Token:
    for token in draft.state.party:
        if token.id == member:
            return token
    draft.referee.reject("That character is not in the party")
