"""Starting and ending a battle, and who stands where in its order."""

from dataclasses import dataclass
from typing import Literal

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.battle import Battle, Place
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.base import Check
from atomic_desktop.atomic.model.events.battle import (
    BattleEnded,
    BattleStarted,
    OrderChanged,
    ReactionRolled,
    RoundStarted,
)
from atomic_desktop.atomic.model.token import Token, base_name
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.perception import end_exposure
from atomic_desktop.core.dice import D20
from atomic_desktop.core.questions import Choice, Roll

Sharing = Literal["each", "alike", "all"]
"""How NPCs roll Reaction: one by one, once for each kind, or once for each side."""


def waiting(encounter: Encounter) -> list[Token]:
    """The tokens that could fight, but have no place in the order."""
    placed = {place.token for place in encounter.battle.order} if encounter.battle else set()
    return [t for t in encounter.tokens.values() if t.id not in placed and t.takes_turns]


def first_in(encounter: Encounter) -> tuple[int, ...]:
    """The ids that a battle starts with by default: the party, and all who are in no group."""
    return tuple(t.id for t in waiting(encounter) if not t.group or t.in_party)


def reaction_rolls(
    encounter: Encounter, tokens: tuple[int, ...], sharing: Sharing
) -> list[tuple[Roll, list[Token]]]:
    """Each roll that the order needs, with the tokens that share it at their best Reaction."""
    bands: dict[object, list[Token]] = {}
    for token in (encounter.tokens[each] for each in sorted(set(tokens))):
        alone = token.sheet.is_pc or sharing == "each"
        kind = base_name(token.name) if sharing == "alike" else ""
        bands.setdefault(token.id if alone else (token.side, kind), []).append(token)
    rolls = []
    for band in bands.values():
        first = band[0]
        name = first.side if sharing == "all" else base_name(first.name)
        roll = Roll(
            f"reaction:{first.id}",
            first.name if len(band) == 1 else name,
            D20,
            max(token.sheet.reaction for token in band),
            first.side in encounter.settings.typed_sides,
        )
        rolls.append((roll, band))
    return rolls


def _roll_places(
    draft: Draft, tokens: tuple[int, ...], sharing: Sharing, ambushers: str | None
) -> list[Place]:
    for token in map(draft.token, tokens):
        if draft.state.battle and draft.state.battle.place_of(token.id):
            draft.referee.reject(f"{token.name} is already in the order")
    if not tokens:
        draft.referee.reject(
            "There is nobody to roll Reaction for. Put characters on the map first"
        )
    places = []
    for roll, band in reaction_rolls(draft.state, tokens, sharing):
        check = Check(natural=draft.referee.ask(roll), parts=(("Reaction", roll.bonus),))
        draft.log(
            ReactionRolled(actor=band[0].who, name=roll.prompt, sharers=len(band), check=check)
        )
        shared = Place(
            token=0,
            total=max(min(check.total, 1_000_000), -1_000_000),
            reaction=roll.bonus,
            band=roll.prompt if len(band) > 1 else "",
            ambusher=band[0].side == ambushers,
        )
        places += [shared.but(token=token.id) for token in band]
    # The sort is stable, so ties go to whoever was added first and bands stay whole.
    return sorted(places, key=lambda place: _rank(draft.state, place))


def _rank(encounter: Encounter, place: Place) -> tuple[bool, int, int, bool]:
    token = encounter.tokens.get(place.token)
    return not place.ambusher, -place.total, -place.reaction, not (token and token.sheet.is_pc)


@dataclass(frozen=True)
class StartBattle(AtomicCommand):
    tokens: tuple[int, ...] | None = None
    """By default, the party and all who are in no group."""
    ambushers: str | None = None
    """The side that ambushes, if any."""
    sharing: Sharing = "each"

    def label(self, state: Encounter) -> str:
        return "Roll Reaction"

    def run(self, draft: Draft) -> None:
        if draft.state.battle:
            draft.referee.reject("A battle is already running")
        tokens = first_in(draft.state) if self.tokens is None else self.tokens
        draft.log(BattleStarted(ambushers=self.ambushers or ""))
        order = _roll_places(draft, tokens, self.sharing, self.ambushers)
        draft.set(battle=Battle(order=tuple(order)))
        draft.log(RoundStarted(round=1))


@dataclass(frozen=True)
class JoinBattle(AtomicCommand):
    """Adds tokens to the order. One whose place has gone by in this round acts in the next."""

    tokens: tuple[int, ...]
    sharing: Sharing = "each"

    def label(self, state: Encounter) -> str:
        return f"Bring in {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        order, turn = list(draft.battle.order), draft.battle.turn
        for place in _roll_places(draft, self.tokens, self.sharing, None):
            rank = _rank(draft.state, place)
            slower = (i for i, other in enumerate(order) if _rank(draft.state, other) > rank)
            index = next(slower, len(order))
            passed = turn is not None and any(p.token == turn.token for p in order[index:])
            order.insert(index, place.but(started=passed))
        draft.set_battle(order=tuple(order))


@dataclass(frozen=True)
class Reorder(AtomicCommand):
    """Moves tokens in the order. Nobody gets a second turn in the round, and nobody loses one."""

    tokens: tuple[int, ...]
    before: int | None
    """The token to put them before, or None for the end of the order."""

    def label(self, state: Encounter) -> str:
        return f"Reorder {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        old = draft.battle.order
        moved = [place for place in old if place.token in self.tokens]
        rest = [place for place in old if place.token not in self.tokens]
        index = next((i for i, p in enumerate(rest) if p.token == self.before), len(rest))
        order = (*rest[:index], *moved, *rest[index:])
        if order != old and self.before not in self.tokens:
            draft.set_battle(order=order)
            for place in moved:
                draft.log(OrderChanged(kind="reorder", actor=draft.token(place.token).who))


@dataclass(frozen=True)
class EndBattle(AtomicCommand):
    def label(self, state: Encounter) -> str:
        return "End the battle"

    def run(self, draft: Draft) -> None:
        battle, tokens = draft.battle, draft.state.tokens
        fought = [tokens[place.token] for place in battle.order if place.token in tokens]
        keep = False
        areas = [it for it in draft.state.markers if it.trap and it.trap.user is not None]
        if areas or any(e.type != "stance" for t in fought if not t.dead for e in t.effects):
            options = ("End them", "Keep them running")
            keep = draft.referee.ask(Choice("effects", "Some effects are running", options)) == 1
        for token in tokens.values():
            end_exposure(draft, token.id)
            kept = token.effects
            if battle.place_of(token.id):
                kept = tuple(e for e in kept if keep and e.type != "stance")
            if token.spent or kept != token.effects:
                draft.set_token(token.id, spent=(), effects=kept)
        markers = (it for it in draft.state.markers if keep or it not in areas)
        draft.set(battle=None, markers=tuple(it.but(placed_in=None) for it in markers))
        draft.log(BattleEnded(round=battle.round))
