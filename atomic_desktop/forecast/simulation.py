"""One battle, played out by the policy with the engine's own commands."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.initiative import JoinBattle, StartBattle, first_in, waiting
from atomic_desktop.atomic.commands.parley import JudgeParley
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.visibility.party_sight import without_audience
from atomic_desktop.core.commands import Done, Refusal, resolve
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.log import Log
from atomic_desktop.core.text import listed
from atomic_desktop.forecast.policy.answers import answering
from atomic_desktop.forecast.policy.knowledge import fighters, gap, without
from atomic_desktop.forecast.policy.traps import rest_of_turn
from atomic_desktop.forecast.policy.turn import Turn, suggest

MOST_ROUNDS = 200
IDLE_ROUNDS = 4
"""So many rounds with no attack, and nobody anywhere new, are a stalemate."""
Policy = Callable[[Encounter], Turn]


class ForecastError(Exception):
    """A forecast cannot run. The message is one line, in a GM's words."""


@dataclass(frozen=True)
class BattleSetup:
    """Where each battle of a forecast starts."""

    encounter: Encounter
    joining: tuple[int, ...]
    """The ids of the tokens that have still to roll Reaction."""

    @property
    def cast(self) -> list[Token]:
        """Who fights, in the order that they were added."""
        ids = {*self.joining, *(token.id for token in fighters(self.encounter))}
        return [self.encounter.tokens[each] for each in sorted(ids)]


class BattleResult(NamedTuple):
    number: int
    winner: str | None
    """None when nobody won."""
    stalemate: bool
    rounds: int
    """The rounds played, including the one that the forecast started in."""
    down: tuple[int, ...]
    """PCs who were down or fell into a chasm, at any time."""
    dead: tuple[int, ...]
    fallen: tuple[int, ...]
    damage: dict[int, int]
    """The Hit Points of damage dealt to enemies, by token id."""
    thrown: dict[int, int]
    """The number of enemies pushed into a chasm, by the pusher's id."""
    party_hp: int


def optional_groups(encounter: Encounter) -> list[str]:
    """The groups that fight only if they are chosen."""
    anyway = set(first_in(encounter))
    return list(dict.fromkeys(t.group for t in waiting(encounter) if t.id not in anyway))


def groups_to_fight(encounter: Encounter, chosen: set[str]) -> set[str]:
    """The chosen groups if they make a battle, or else the nearest to the party that does."""
    anyway, idle = set(first_in(encounter)), waiting(encounter)
    sides = standing_sides(encounter) | {t.side for t in idle if t.id in anyway and t.standing}
    party = [token for token in encounter.tokens.values() if token.in_party]
    brings: dict[str, set[str]] = {}
    for token in sorted(idle, key=lambda t: min((gap(t, each) for each in party), default=0)):
        if token.id not in anyway and token.standing:
            brings.setdefault(token.group, set()).add(token.side)
    for tried in chosen.intersection(brings), *({group} for group in brings):
        if len(sides.union(*(brings[group] for group in tried))) > 1:
            return tried
    return chosen


def set_up(encounter: Encounter, groups: Collection[str] = ()) -> BattleSetup:
    """The setup for the running battle, or the one that would start, with `groups` joining in."""
    others = listed(f"“{name}”" for name in optional_groups(encounter) if name not in groups)
    more = f". Choose from the groups {others}" if others else ""
    for group in groups:
        if not any(token.group == group for token in encounter.tokens.values()):
            raise ForecastError(f"There is no group “{group}”{more}")
    anyway, idle = set(first_in(encounter)), waiting(encounter)
    joining = tuple(t.id for t in idle if t.id in anyway or t.group in groups)
    encounter = without(encounter, frozenset(t.id for t in idle).difference(joining))
    setup = BattleSetup(_stripped(encounter), joining)
    if len({token.side for token in setup.cast if token.standing}) < 2:
        raise ForecastError(f"A forecast needs someone standing on each of two sides{more}")
    return setup


def _stripped(encounter: Encounter) -> Encounter:
    """The encounter without pictures, log, audience or other scenes, to be sent to each worker."""
    tokens = {k: t.but(sheet=t.sheet.but(art=None)) for k, t in encounter.tokens.items()}
    board = encounter.board.but(picture=None)
    alone = encounter.but(
        scenes=(encounter.scene(encounter.open_scene),),
        party_scene=encounter.open_scene,
        elsewhere={},
        pages=(),
    )
    return without_audience(alone).but(board=board, tokens=tokens, log=Log())


def play(
    setup: BattleSetup, seed: int, number: int, policy: Policy = suggest
) -> Iterator[Encounter]:
    """The encounter before each turn, and at the end. A seed and a number fix every die."""
    random = Random(f"{seed}:{number}")

    def roll(dice: Dice) -> int:
        return dice.roll(random)

    def after(state: Encounter, command: AtomicCommand) -> Encounter:
        outcome = resolve(state, command, oracle=answering(state, roll))
        if not isinstance(outcome, Done):
            reason = outcome.reason if isinstance(outcome, Refusal) else outcome.prompt
            raise ForecastError(reason)
        return outcome.state

    state = setup.encounter
    if state.battle and state.battle.parley:
        state = after(state, JudgeParley(yes=False))
    if setup.joining:
        state = after(state, (JoinBattle if state.battle else StartBattle)(setup.joining))
    watch = _StalemateCheck(state)
    yield state
    while state.turn and len(standing_sides(state)) > 1 and not watch.stalled(state):
        began = state.turn.began
        turn = policy(state)
        while turn and state.turn and state.turn.began == began:
            before, state = state, after(state, turn[0])
            turn = rest_of_turn(before, state, turn, policy)
        yield state


def standing_sides(encounter: Encounter) -> set[str]:
    return {token.side for token in fighters(encounter) if token.hp > 0}


class _StalemateCheck:
    def __init__(self, state: Encounter) -> None:
        self.first = self.round = _round(state)
        self.idle, self.read = 0, 0
        self.seen: set[object] = set()

    def stalled(self, state: Encounter) -> bool:
        if _round(state) > self.round:
            self.round, log = _round(state), state.log
            places = tuple((t.space, t.altitude, t.hp) for t in state.tokens.values())
            tried = any(log[i].kind in ("attack", "door") for i in range(self.read, len(log)))
            searched = any(log[i].kind == "search" for i in range(self.read, len(log)))
            busy = tried or places not in self.seen
            # A search may need a high roll, so it gets ten times as long.
            self.idle = 0 if busy else self.idle + (1 if searched else 10)
            self.seen.add(places)
            self.read = len(log)
        return self.idle >= 10 * IDLE_ROUNDS or self.round - self.first >= MOST_ROUNDS


def _round(state: Encounter) -> int:
    return state.battle.round if state.battle else 1


def outcome_of(
    setup: BattleSetup, seed: int, number: int, policy: Policy = suggest
) -> BattleResult:
    last = end = setup.encounter
    for state in play(setup, seed, number, policy):
        last, end = end, state
    cast = {token.id: token for token in setup.cast}
    down = {key for key, token in cast.items() if not token.standing}
    damage, thrown, pusher = Counter[int](), Counter[int](), {}
    for entry in end.log:
        if entry.target is None or entry.target.id not in cast:
            continue
        target, actor = cast[entry.target.id], entry.actor and cast.get(entry.actor.id)
        if entry.kind in ("down", "chasm"):
            down.add(target.id)
        elif entry.kind == "pushed":
            pusher[target.id] = actor
        if entry.kind == "chasm" or (entry.kind == "damage" and entry.actor is None):
            actor = pusher.pop(target.id, None)
        if actor and actor.side != target.side:
            if entry.kind == "damage":
                damage[actor.id] -= entry.hp
            elif entry.kind == "chasm":
                thrown[actor.id] += 1
    sides, pcs = standing_sides(end), [end.tokens[k] for k, t in cast.items() if t.sheet.is_pc]
    return BattleResult(
        number,
        winner=next(iter(sides)) if len(sides) == 1 else None,
        stalemate=len(sides) > 1,
        rounds=_round(last) - _round(setup.encounter) + 1,
        down=tuple(pc.id for pc in pcs if pc.id in down),
        dead=tuple(pc.id for pc in pcs if pc.dead),
        fallen=tuple(pc.id for pc in pcs if pc.status == "fallen"),
        damage=dict(damage),
        thrown=dict(thrown),
        party_hp=sum(t.hp for t in fighters(end) if t.in_party and t.hp > 0),
    )
