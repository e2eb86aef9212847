"""Running a command on a scene that is not open, or on a member who is not in the open scene."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.finding import find_scene, member_of, scene_named
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import SceneContent
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.scenes import at_the_party, content_of, with_scene_open
from atomic_desktop.core.commands import Command, Referee


def _alone(state: Encounter, member: int) -> Encounter:
    """A bare map in place of the open scene, with only this member on it."""
    others = dict(state.elsewhere)
    token = others.pop(member).token.but(space=(0, 0))
    return state.but(**dict(SceneContent().but(tokens={member: token})), elsewhere=others)


def _needed_a_map(before: Encounter, after: Encounter, member: int) -> bool:
    """Whether a change would be lost with the bare map, as a dropped item would."""
    tokens = after.tokens.values()
    fields = {*SceneContent.model_fields, "scenes"} - {"tokens"}
    return any(getattr(before, name) != getattr(after, name) for name in fields) or any(
        token.id != member or token.space != (0, 0) or not token.in_party for token in tokens
    )


@contextmanager
def at_hand(draft: Draft, member: int) -> Iterator[None]:
    """Lets `draft.token` and the rules reach a member, wherever it is. It does not move."""
    before = draft.state
    if member not in before.elsewhere:
        yield
        return
    was, draft.state = before.elsewhere[member], _alone(before, member)
    start = draft.state
    yield
    if draft.state is start:
        draft.state = before
        return
    members = draft.state.elsewhere
    if _needed_a_map(start, draft.state, member):
        draft.referee.reject(f"{was.token.name} must be on the map for that")
    if token := draft.state.tokens.get(member):
        members = members | {member: was.but(token=token.but(space=was.token.space))}
    draft.set(**dict(content_of(before)), elsewhere=members)


def _applied_in(
    state: Encounter, scene: int, command: Command[Encounter], referee: Referee
) -> Encounter:
    there = with_scene_open(state, scene)
    after = command.apply(there, referee)
    if after is there:
        return state
    remains = any(each.id == state.open_scene for each in after.scenes)
    if remains and after.party_scene == state.party_scene:
        return with_scene_open(after, state.open_scene)
    return at_the_party(after)


@dataclass(frozen=True)
class InScene(Command[Encounter]):
    """Runs a command in another scene, to prepare it. The open scene stays open."""

    scene: int | str
    command: AtomicCommand

    def __post_init__(self) -> None:
        object.__setattr__(self, "waived", self.waived | self.command.waived)

    def label(self, state: Encounter) -> str:
        return self.command.label(with_scene_open(state, find_scene(state, self.scene).id))

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        scene = scene_named(Draft(state, referee), self.scene)
        return _applied_in(state, scene.id, self.command, referee)


@dataclass(frozen=True)
class ForMember(AtomicCommand):
    """Runs a command on a party member, in whichever scene it is, or in none."""

    member: int
    command: AtomicCommand

    def __post_init__(self) -> None:
        object.__setattr__(self, "waived", self.waived | self.command.waived)

    def label(self, state: Encounter) -> str:
        away = self.member in state.elsewhere
        return self.command.label(_alone(state, self.member) if away else state)

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        member_of(Draft(state, referee), self.member)
        if (scene := state.scene_of(self.member)) is None:
            return super().apply(state, referee)
        return _applied_in(state, scene, self.command, referee)

    def run(self, draft: Draft) -> None:
        with at_hand(draft, self.member):
            self.command.run(draft)
