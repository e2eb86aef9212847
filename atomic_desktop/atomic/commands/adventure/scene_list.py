"""An adventure's list of scenes: naming, ordering and deleting them."""

from dataclasses import dataclass
from itertools import chain

from atomic_desktop.atomic.commands.adventure.entrances import clear_links
from atomic_desktop.atomic.commands.adventure.finding import folded, scene_named, title_in
from atomic_desktop.atomic.commands.adventure.scenes import checked_title
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.scenes import scene_content, with_scene_open
from atomic_desktop.core.commands import Refusal


@dataclass(frozen=True)
class RenameScene(AtomicCommand):
    scene: int | str
    title: str

    def label(self, state: Encounter) -> str:
        return f"Rename {title_in(state, self.scene)}"

    def run(self, draft: Draft) -> None:
        state, scene = draft.state, scene_named(draft, self.scene)
        if not (title := checked_title(draft, self.title)):
            draft.referee.reject("A scene needs a title")
        if any(it is not scene and folded(it.title) == folded(title) for it in state.scenes):
            draft.referee.reject(f"Another scene is called “{title}”")
        if title != state.title_of(scene):
            draft.set(
                scenes=tuple(it.but(title=title) if it is scene else it for it in state.scenes)
            )


@dataclass(frozen=True)
class SetPublicTitle(AtomicCommand):
    """What the players are told each time that the party goes there from now on."""

    scene: int | str
    title: str
    """Empty tells them nothing."""

    def label(self, state: Encounter) -> str:
        return f"Name {title_in(state, self.scene)} for the players"

    def run(self, draft: Draft) -> None:
        scene, title = scene_named(draft, self.scene), checked_title(draft, self.title)
        if title != scene.public_title:
            new = scene.but(public_title=title)
            draft.set(scenes=tuple(new if it is scene else it for it in draft.state.scenes))


@dataclass(frozen=True)
class MoveScene(AtomicCommand):
    scene: int | str
    index: int
    """Its new place in the list, from 0."""

    def label(self, state: Encounter) -> str:
        return f"Reorder {title_in(state, self.scene)}"

    def run(self, draft: Draft) -> None:
        scene, old = scene_named(draft, self.scene), draft.state.scenes
        if self.index not in range(len(old)):
            draft.referee.reject(f"The list of scenes has places 0 to {len(old) - 1}")
        if old[self.index] is not scene:
            scenes = [each for each in old if each is not scene]
            scenes.insert(self.index, scene)
            draft.set(scenes=tuple(scenes))


@dataclass(frozen=True)
class DeleteScene(AtomicCommand):
    """Members who are there go to no map, and come along on the party's next journey."""

    scene: int | str

    def label(self, state: Encounter) -> str:
        return f"Delete {title_in(state, self.scene)}"

    def run(self, draft: Draft) -> None:
        scene = scene_named(draft, self.scene)
        gone = scene.id
        if len(draft.state.scenes) == 1:
            draft.referee.reject("An adventure needs at least one scene")
        party_scene = draft.state.party_scene
        if party_scene == gone:
            party_scene = _next_for_the_players(draft, gone)
        if draft.state.open_scene == gone:
            draft.state = with_scene_open(draft.state, party_scene)
        draft.set(
            party_scene=party_scene,
            scenes=tuple(each for each in draft.state.scenes if each.id != gone),
            elsewhere={
                key: member.but(scene=None) if member.scene == gone else member
                for key, member in draft.state.elsewhere.items()
            },
        )
        clear_links(draft, scene)


def _next_for_the_players(draft: Draft, gone: int) -> int:
    """A scene that gives nothing away: the last that the party was in, or an empty one in fog."""
    state = draft.state
    others = [scene.id for scene in state.scenes if scene.id != gone]
    journeys = [entry for entry in state.log if entry.kind == "travels"]
    visited = (key for it in reversed(journeys) for key in (it.destination, it.origin))
    manned = {state.scene_of(token.id) for token in state.party}
    covered = (
        key for key in others if key not in manned and scene_content(state, key).fog.mode != "none"
    )
    safe = next(chain((key for key in visited if key in others), covered), None)
    if safe is None and gone in manned:
        title = title_in(state, others[0])
        reason = f"The players would then see {title}. Take the party to another scene first"
        draft.referee.enforce(Refusal("unvisited", reason))
    return others[0] if safe is None else safe
