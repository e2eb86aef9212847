"""Who is with the party: absence, rejoining, and leaving for good."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.elsewhere import at_hand
from atomic_desktop.atomic.commands.adventure.finding import folded, member_of
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.setup import RemoveTokens
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.party import AttendanceChanged
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.arrival import arrival_place, gather, send_away
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.board.model.spaces import Space


def is_absent(encounter: Encounter, member: int) -> bool:
    return member in encounter.elsewhere and encounter.elsewhere[member].absent


def member_like(encounter: Encounter, sheet: Character) -> Token | None:
    """The member that a PC's sheet would double, going by the name."""
    pcs = (token for token in encounter.party if token.sheet.is_pc and sheet.is_pc)
    return next((token for token in pcs if folded(token.name) == folded(sheet.name)), None)


def named_members(state: Encounter, members: tuple[int, ...]) -> str:
    """A member's name, or a count of several, for a command's label."""
    names = [token.name for token in state.party if token.id in members]
    return names[0] if len(names) == 1 else f"{len(names)} of the party"


def members_of(draft: Draft, ids: tuple[int, ...]) -> list[Token]:
    return [member_of(draft, each) for each in dict.fromkeys(ids)]


@dataclass(frozen=True)
class MarkAbsent(AtomicCommand):
    """Takes members off the map, and keeps them as they are until they rejoin."""

    members: tuple[int, ...]

    def label(self, state: Encounter) -> str:
        return f"Mark {named_members(state, self.members)} as absent"

    def run(self, draft: Draft) -> None:
        for token in members_of(draft, self.members):
            if not is_absent(draft.state, token.id):
                draft.log(AttendanceChanged(kind="absent", target=token.who))
                send_away(draft, token.id, absent=True)


@dataclass(frozen=True)
class Rejoin(AtomicCommand):
    """Brings members into the open scene, from another or from absence."""

    members: tuple[int, ...]
    space: Space | None = None
    """By default beside the others, or else where the first of them last stood here."""

    def label(self, state: Encounter) -> str:
        return f"Bring {named_members(state, self.members)} here"

    def run(self, draft: Draft) -> None:
        here, members = draft.state.tokens, members_of(draft, self.members)
        coming = [token for token in members if self.space or token.id not in here]
        if not coming:
            return
        others = (token.space for token in here.values() if token.in_party and token.on_map)
        ids = [token.id for token in coming]
        left = draft.state.left_at.get(ids[0])
        gather(draft, ids, self.space or next(others, left) or arrival_place(draft, ids))
        for token in coming:
            if token.id not in here:
                draft.log(AttendanceChanged(kind="rejoins", target=token.who))


@dataclass(frozen=True)
class LeaveParty(AtomicCommand):
    """Removes a member from the adventure, sheet and all."""

    member: int

    def label(self, state: Encounter) -> str:
        return f"Remove {named_members(state, (self.member,))} from the party"

    def run(self, draft: Draft) -> None:
        token = member_of(draft, self.member)
        draft.log(AttendanceChanged(kind="leaves_party", target=token.who))
        with at_hand(draft, token.id):
            RemoveTokens((token.id,)).run(draft)


@dataclass(frozen=True)
class TakeOffMap(RemoveTokens):
    """What Delete does. The party's PCs are only marked absent, so that no sheet is lost."""

    def kept(self, state: Encounter) -> list[Token]:
        tokens = (token for token in state.tokens.values() if token.id in self.tokens)
        return [token for token in tokens if token.in_party and token.sheet.is_pc]

    def run(self, draft: Draft) -> None:
        kept = tuple(token.id for token in self.kept(draft.state))
        RemoveTokens(tuple(each for each in self.tokens if each not in kept)).run(draft)
        MarkAbsent(kept).run(draft)
