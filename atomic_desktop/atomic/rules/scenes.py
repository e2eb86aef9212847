"""Opening another scene of an adventure. That changes how it is held, and nothing in it."""

from typing import Any, TypeVar

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import Member, SceneContent, StoredScene
from atomic_desktop.board.geometry.cache import owned_cache

Content = TypeVar("Content", bound=SceneContent)


def content_of(encounter: Encounter) -> SceneContent:
    """The open scene, with whoever of the party is in it."""
    fields = {name: getattr(encounter, name) for name in SceneContent.model_fields}
    return SceneContent.model_construct(**fields)


def scene_content(encounter: Encounter, scene: int) -> SceneContent:
    """Any scene, without opening it. Only the open one has party members among its tokens."""
    stored = encounter.scene(scene).stored
    return stored.content if stored else content_of(encounter)


def with_content(encounter: Encounter, scene: int, **changes: Any) -> Encounter:
    """Changes fields of any scene, without opening it."""
    if scene == encounter.open_scene:
        return encounter.but(**changes)
    stored = StoredScene.of(scene_content(encounter, scene).but(**changes))
    scenes = (each.but(stored=stored) if each.id == scene else each for each in encounter.scenes)
    return encounter.but(scenes=tuple(scenes))


def with_scene_open(encounter: Encounter, scene: int) -> Encounter:
    """Raises `KeyError` if there is no such scene."""
    return encounter if scene == encounter.open_scene else _opened(encounter, scene)


def at_the_party(encounter: Encounter) -> Encounter:
    """The adventure as the players, a script and a saved file have it."""
    return with_scene_open(encounter, encounter.party_scene)


@owned_cache(8)
def _opened(encounter: Encounter, scene: int) -> Encounter:
    stored, left = encounter.scene(scene).stored, encounter.open_scene
    assert stored is not None
    content, tokens = stored.content, encounter.tokens
    others = {key: token for key, token in tokens.items() if not token.in_party}
    put_away = {left: StoredScene.of(content_of(encounter).but(tokens=others)), scene: None}
    members = encounter.elsewhere | {
        key: Member(token=token, scene=left) for key, token in tokens.items() if token.in_party
    }
    here = {key: each.token for key, each in members.items() if each.scene == scene}
    content = content.but(tokens=dict(sorted((content.tokens | here).items())))
    return encounter.but(
        **without_missing_turns(content).__dict__,
        open_scene=scene,
        scenes=tuple(
            each.but(stored=put_away[each.id]) if each.id in put_away else each
            for each in encounter.scenes
        ),
        elsewhere={key: each for key, each in members.items() if key not in here},
    )


def without_missing_turns(content: Content) -> Content:
    """Suspends the turn of a member who has left in the middle of it."""
    battle, tokens = content.battle, content.tokens
    turns = filter(None, (*battle.interrupted, battle.turn)) if battle else ()
    missing = tuple(turn for turn in turns if turn.token not in tokens)
    if not battle or not missing:
        return content
    battle = battle.but(
        turn=battle.turn if battle.turn and battle.turn.token in tokens else None,
        interrupted=tuple(each for each in battle.interrupted if each.token in tokens),
        suspended=(*missing, *battle.suspended),
    )
    return content.but(battle=battle)
