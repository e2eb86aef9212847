"""When a file brings its own copy of a party member: who is who, and the copy that loses."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.elsewhere import ForMember
from atomic_desktop.atomic.commands.adventure.finding import folded, member_of
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import CopySetAside, FileMerged, SheetEdited
from atomic_desktop.atomic.model.loot import MOST_CHESTS, Chest, Loot
from atomic_desktop.atomic.model.scene import SetAside
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import find_room
from atomic_desktop.atomic.rules.scenes import scene_content, with_content
from atomic_desktop.atomic.text.log import merged_text
from atomic_desktop.core.commands import Referee
from atomic_desktop.core.macro import Macro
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


def set_stash_aside(draft: Draft, stash: Loot, scene: int) -> bool:
    """Another file's stash of the same party would double their loot, so it goes in a chest.

    Returns False if it holds nothing, or just what the party's does.
    """
    if stash.empty or stash == draft.state.stash:
        return False
    content = scene_content(draft.state, scene)
    if len(content.chests) >= MOST_CHESTS:
        draft.referee.reject(f"A map holds at most {MOST_CHESTS:,} chests")
    members = (it.space for it in content.tokens.values() if it.in_party)
    spaces = (*(it.space for it in content.entrances), *members, *content.left_at.values(), (0, 0))
    name = "The stash that came with this scene"
    chest = Chest(id=draft.next_serial(), space=spaces[0], name=name, hidden=True, loot=stash)
    draft.state = with_content(draft.state, scene, chests=(*content.chests, chest))
    return True


def _copies_in(before: Encounter, after: Encounter) -> list[CopySetAside]:
    return [it for it in after.log.added_since(before.log) if isinstance(it, CopySetAside)]


def differing_copies(before: Encounter, after: Encounter) -> dict[int, str]:
    """The members' names, by the ids of the copies that a step set aside."""
    return {it.other: it.target.name for it in _copies_in(before, after) if it.other is not None}


def copies_notice(before: Encounter, after: Encounter) -> str:
    """What to tell the GM of what another file brought in a step. Empty if there is nothing."""
    sentences = []
    if events := _copies_in(before, after):
        names = listed(event.target.name for event in events)
        sentences.append(f"{events[0].origin or 'The file'} had its own {names}")
        sentences.append("The party’s sheets are used")
    if differing := listed(
        it.target.name
        if it.level == it.other_level
        else f"{it.target.name} (level {it.other_level}, not {it.level})"
        for it in events
        if it.other is not None
    ):
        sentences.append(f"Its {differing} differed")
    for entry in after.log.added_since(before.log):
        if isinstance(entry, FileMerged):
            origin = "" if events else f"From {entry.origin or 'the file'}: "
            sentences.append(origin + merged_text(entry))
    return " ".join(f"{each}." for each in sentences)


def use_copies(copies: Iterable[int]) -> Macro[Encounter]:
    return Macro(tuple(map(UseCopy, copies)), "Use the other copies")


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
