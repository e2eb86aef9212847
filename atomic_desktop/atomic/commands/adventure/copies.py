"""When a file brings its own copy of a party member: who is who, and the copy that loses."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.elsewhere import ForMember
from atomic_desktop.atomic.commands.adventure.finding import folded, member_of
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import CopySetAside, SheetEdited
from atomic_desktop.atomic.model.scene import SetAside
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import find_room
from atomic_desktop.core.commands import Referee
from atomic_desktop.core.text import listed


def _same_alias(one: Token, other: Token) -> bool:
    return one.alias == other.alias


def _same_id(one: Token, other: Token) -> bool:
    """Every file counts its ids from 1, so an id is the same only with a name that it has borne."""
    return one.alias in other.aliases or other.alias in one.aliases


def _same_name(one: Token, other: Token) -> bool:
    return folded(one.name) == folded(other.name)


def same_characters(newcomers: Sequence[Token], party: Iterable[Token]) -> dict[int, int]:
    """Members' ids, by the ids of the newcomers who are the same characters."""
    ids: dict[int, int] = {}
    spare = {token.id: token for token in party}
    tests: tuple[Callable[[Token, Token], bool], ...] = _same_alias, _same_name, _same_id
    for same in tests:
        for token in newcomers:
            alike = (it for it in spare.values() if it.sheet.is_pc == token.sheet.is_pc)
            if token.id not in ids and (
                found := next((it for it in alike if same(token, it)), None)
            ):
                ids[token.id] = spare.pop(found.id).id
    return ids


def _differ(one: Token, other: Token) -> bool:
    def held(token: Token) -> object:
        return token.sheet, token.hp, token.spent, [effect.name for effect in token.effects]

    return held(one) != held(other)


def _keep(draft: Draft, kept: Token, lost: Token, origin: str) -> int | None:
    """The id under which `lost` is set aside. None if it is the same as `kept`."""
    if not _differ(kept, lost):
        return None
    others = draft.state.set_aside
    for other in others:
        if other.member == kept.id and not _differ(other.token, lost):
            return other.token.id
    copy = SetAside(member=kept.id, token=lost.but(id=draft.next_serial()), origin=origin)
    draft.set(set_aside=(*others, copy))
    return copy.token.id


def set_aside(draft: Draft, kept: Token, lost: Token, origin: str) -> None:
    """Says that `kept` has won. If `lost` differs from it, `UseCopy` can bring that back."""
    draft.log(
        CopySetAside(
            target=kept.who,
            origin=origin,
            level=kept.sheet.level,
            other_level=lost.sheet.level,
            other=_keep(draft, kept, lost, origin),
        )
    )


def copies_notice(before: Encounter, after: Encounter) -> str:
    """What to tell the GM of the copies that lost in a step. Empty if none did."""
    events = [it for it in after.log.added_since(before.log) if isinstance(it, CopySetAside)]
    if not events:
        return ""
    names = listed(event.target.name for event in events)
    differing = listed(
        it.target.name
        if it.level == it.other_level
        else f"{it.target.name} (level {it.other_level}, not {it.level})"
        for it in events
        if it.other is not None
    )
    notice = f"{events[0].origin or 'The file'} had its own {names}. The party’s sheets are used."
    return f"{notice} Its {differing} differed, and can be used instead." if differing else notice


@dataclass(frozen=True)
class UseCopy(AtomicCommand):
    """Swaps a member for a copy in `Encounter.set_aside`, which then holds the member as it was."""

    copy: int
    """The id of the copy's token."""

    def _found(self, state: Encounter) -> SetAside | None:
        return next((each for each in state.set_aside if each.token.id == self.copy), None)

    def label(self, state: Encounter) -> str:
        found = self._found(state)
        return f"Use the other {found.token.name if found else 'copy'}"

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        found = self._found(state)
        if found is None:
            referee.reject("No such copy is set aside")
        return ForMember(found.member, _Swap(found)).apply(state, referee)


@dataclass(frozen=True)
class _Swap(AtomicCommand):
    copy: SetAside

    def run(self, draft: Draft) -> None:
        old, other = member_of(draft, self.copy.member), self.copy.token
        new = draft.set_token(
            old.id,
            sheet=other.sheet,
            hp=other.hp,
            spent=other.spent,
            effects=other.effects,
            altitude=0,
            aliases=old.aliases_as(old.id, other.name),
        )
        if new.on_map and new.body != old.body:
            find_room(draft, new)
        draft.set(set_aside=tuple(it for it in draft.state.set_aside if it is not self.copy))
        _keep(draft, new, old, draft.state.title)
        draft.log(SheetEdited(target=new.who))
