"""Preparing an encounter: its map, its tokens, their sheets and the settings."""

from collections.abc import Mapping
from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name, name_in
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.atomic.model.events.gm import Removed, SheetEdited
from atomic_desktop.atomic.model.events.movement import Placed
from atomic_desktop.atomic.model.pins import without_pins_on
from atomic_desktop.atomic.model.scene import MOST_TOKENS
from atomic_desktop.atomic.model.token import (
    FOES,
    PARTY,
    Hiding,
    Token,
    base_name,
    copy_name,
    copy_number,
)
from atomic_desktop.atomic.rules.damage import fall, set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import find_room, flies, others_near, stop_refusal
from atomic_desktop.atomic.rules.rounds import close_turn
from atomic_desktop.atomic.visibility.exploration import shifted_fog
from atomic_desktop.atomic.visibility.party_sight import unseen
from atomic_desktop.board.geometry.cubes import meet
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.board.movement.changed_areas import disturbed
from atomic_desktop.board.movement.paths import can_stand
from atomic_desktop.board.sight.distance import over_chasm
from atomic_desktop.core.commands import Refusal


@dataclass(frozen=True)
class EditBoard(AtomicCommand):
    """Replaces the map.

    A token left in a wall, over a chasm or off the map moves to a free Space.
    """

    board: Board
    what: str
    shift: Space = (0, 0)
    """How far the map's contents moved, when the map grew or shrank at the left or the top."""

    def label(self, state: Encounter) -> str:
        return self.what

    def run(self, draft: Draft) -> None:
        board, old, (dx, dy) = self.board, draft.state.board, self.shift
        if board == old and not (dx or dy):
            return

        def shifted(space: Space) -> Space:
            x, y = space[0] + dx, space[1] + dy
            return min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)

        def on_map(x: float, y: float) -> Point:
            return min(max(x + dx, 0), board.width), min(max(y + dy, 0), board.height)

        draft.set(board=board)
        cut_off: set[int] = set()
        if dx or dy or (board.width, board.height) != (old.width, old.height):
            before = draft.state.tokens
            draft.set(
                fog=shifted_fog(draft.state.fog, board, self.shift),
                tokens={key: t.but(space=shifted(t.space)) for key, t in before.items()},
                dropped=tuple(each.but(space=shifted(each.space)) for each in draft.state.dropped),
                chests=tuple(each.but(space=shifted(each.space)) for each in draft.state.chests),
                markers=tuple(each.but(space=shifted(each.space)) for each in draft.state.markers),
                pins=tuple(pin.but(at=on_map(*pin.at)) for pin in draft.state.pins),
                left_at={key: shifted(space) for key, space in draft.state.left_at.items()},
                entrances=tuple(it.but(space=shifted(it.space)) for it in draft.state.entrances),
            )
            touched = list(draft.state.tokens.values())
            cut_off = {
                t.id for t in touched if (t.space[0] - dx, t.space[1] - dy) != before[t.id].space
            }
        else:
            tokens = list(draft.state.tokens.values())
            touched = [tokens[at] for at in disturbed(old, board, [t.body for t in tokens])]

        def brought_together(token: Token) -> bool:
            """Whether a new floor puts it level with someone who was above or below."""
            near = (it.body for it in others_near(draft.state, token, token.body, 0))
            return any(meet(board, token.body, it) and not meet(old, token.body, it) for it in near)

        for token in touched:
            if token.on_map and (
                token.id in cut_off or not can_stand(board, token.body) or brought_together(token)
            ):
                find_room(draft, token)


@dataclass(frozen=True)
class AddToken(AtomicCommand):
    """Adds a token at the nearest free Space. The token does not join a running battle."""

    sheet: Character
    space: Space
    side: str | None = None
    """By default, PCs join the Party and NPCs the Foes."""
    group: str = ""
    hidden: bool = False

    def label(self, state: Encounter) -> str:
        return f"Add {self.sheet.name}"

    def run(self, draft: Draft) -> None:
        if len(draft.state.tokens) >= MOST_TOKENS:
            draft.referee.reject(f"A map holds at most {MOST_TOKENS:,} tokens")
        sheet = self.sheet
        name = self._numbered(draft)
        token = Token(
            id=draft.next_serial(),
            sheet=sheet if name == sheet.name else sheet.but(name=name),
            space=(0, 0),
            hp=sheet.full_hp,
            side=checked_name(draft, self.side or "", "a side") or (PARTY if sheet.is_pc else FOES),
            group=checked_name(draft, self.group, "a group"),
            hiding=Hiding() if self.hidden else None,
            # `find_room` brings the token onto the map, however far off this is.
        ).but(space=self.space)
        draft.set(tokens=draft.state.tokens | {token.id: token})
        find_room(draft, token)

    def _numbered(self, draft: Draft) -> str:
        """The new token's name. A second Ghoul is Ghoul 2, and renames the first to Ghoul 1."""
        base = base_name(self.sheet.name)
        away = (member.token for member in draft.state.elsewhere.values())
        away = (token for token in away if token.sheet.is_pc and self.sheet.is_pc)
        alike = [t for t in (*draft.state.tokens.values(), *away) if base_name(t.name) == base]
        if not alike or (base != self.sheet.name and all(t.name != self.sheet.name for t in alike)):
            return self.sheet.name
        numbers = [copy_number(t.name) for t in alike]
        if len(alike) == 1 and alike[0].name == base and not alike[0].sheet.is_pc:
            draft.set_token(alike[0].id, sheet=alike[0].sheet.but(name=copy_name(base, 1)))
        return copy_name(base, max(numbers) + 1)


@dataclass(frozen=True)
class RemoveTokens(AtomicCommand):
    tokens: tuple[int, ...]

    def label(self, state: Encounter) -> str:
        return f"Remove {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        gone, battle = (
            [draft.token(each) for each in dict.fromkeys(self.tokens)],
            draft.state.battle,
        )
        if gone:
            draft.set(tokens={k: t for k, t in draft.state.tokens.items() if k not in self.tokens})
            draft.state = without_pins_on(draft.state, gone)
            _reserve_numbers(draft, gone)
        if not battle:
            return
        for token in gone:
            if battle.place_of(token.id):
                draft.log(Removed(target=token.who))
        for turn in filter(None, (battle.turn, *battle.interrupted)):
            if turn.token in self.tokens:
                close_turn(draft, turn.token, turn.began)
        draft.set_battle(
            turn=None if battle.turn and battle.turn.token in self.tokens else battle.turn,
            interrupted=tuple(turn for turn in battle.interrupted if turn.token not in self.tokens),
        )


def _reserve_numbers(draft: Draft, gone: list[Token]) -> None:
    """Keeps the numbers of removed copies from being reused, for as long as other copies remain."""
    fog, bases = draft.state.fog, {base_name(token.name) for token in draft.state.tokens.values()}
    names = dict.fromkeys((*fog.removed_copies, *(token.name for token in gone if token.met)))
    if (kept := tuple(name for name in names if base_name(name) in bases)) != fog.removed_copies:
        draft.set(fog=fog.but(removed_copies=kept))


@dataclass(frozen=True)
class PlaceTokens(AtomicCommand):
    """Puts tokens anywhere, with no path and no cost. Whoever had fallen or fled is back."""

    spaces: Mapping[int, Space]

    def label(self, state: Encounter) -> str:
        return f"Place {name_in(state, *self.spaces)}"

    def run(self, draft: Draft) -> None:
        moved = []
        for key, space in self.spaces.items():
            token = draft.token(key)
            if space != token.space:
                status = token.status if token.on_map else "fighting"
                moved.append((token.space, draft.set_token(key, space=space, status=status)))
        for start, token in moved:
            draft.referee.enforce(stop_refusal(draft.state, token, token.body))
            if draft.state.battle:
                draft.log(Placed(target=token.who, start=start, end=token.space))
            if not flies(token) and over_chasm(draft.state.board, token.body):
                draft.referee.enforce(Refusal("chasm", f"{token.name} would fall into the chasm"))
                fall(draft, token.id, None)


@dataclass(frozen=True)
class EditSheet(AtomicCommand):
    """Replaces a token's sheet. An unhurt token stays unhurt, and a spent Power stays spent."""

    token: int
    sheet: Character

    def label(self, state: Encounter) -> str:
        return f"Edit {name_in(state, self.token)}"

    def run(self, draft: Draft) -> None:
        before, sheet = draft.token(self.token), self.sheet
        old = before.sheet
        if sheet == old:
            return
        token = draft.set_token(
            before.id,
            sheet=sheet,
            aliases=before.aliases_as(before.id, sheet.name),
            spent=_still_spent(before, sheet),
            met=_still_met(draft.state, before, sheet),
            altitude=before.altitude if "fly" in sheet.move_types else 0,
        )
        if draft.state.battle:
            draft.log(SheetEdited(target=token.who))
        hp = sheet.full_hp if before.hp == old.full_hp else min(before.hp, sheet.full_hp)
        if hp != before.hp:
            set_hp(draft, token.id, hp)
        if token.on_map and (token.body != before.body or flies(token) != flies(before)):
            find_room(draft, draft.token(token.id))


def _still_met(encounter: Encounter, token: Token, sheet: Character) -> bool:
    """The new value of `Token.met`, so that a name typed for a token in view is not renumbered."""
    if sheet.name == token.name:
        return token.met
    return not (sheet.is_pc or token.mask or token.id in unseen(encounter))


def _still_spent(token: Token, sheet: Character) -> tuple[int, ...]:
    """The new indexes of the spent Powers, matched by name or, if renamed, by position."""
    old = [power.name for power in token.sheet.powers]
    new = [power.name for power in sheet.powers]
    spent = set()
    for index in token.spent:
        if index >= len(old):
            continue
        if len(new) == len(old) and (new[index] == old[index] or new[index] not in old):
            spent.add(index)
        elif old[index] in new:
            spent.add(new.index(old[index]))
    return tuple(sorted(index for index in spent if not sheet.powers[index].at_will))


@dataclass(frozen=True)
class EditSettings(AtomicCommand):
    settings: Settings
    title: str | None = None

    def label(self, state: Encounter) -> str:
        return "Change the settings"

    def run(self, draft: Draft) -> None:
        title = draft.state.title if self.title is None else self.title
        if len(title) > 200:
            draft.referee.reject("A title takes at most 200 letters")
        if (self.settings, title) != (draft.state.settings, draft.state.title):
            draft.set(settings=self.settings, title=title)
