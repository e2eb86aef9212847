"""Suggested turns at the table: seen beforehand, and then played as one step."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from atomic_desktop.atomic.command import AtomicCommand, name_in
from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.movement import Move, ToggleDoor, plan_move
from atomic_desktop.atomic.plan import Plan
from atomic_desktop.atomic.token import Token
from atomic_desktop.atomic.use import Use
from atomic_desktop.board.model import Door
from atomic_desktop.board.spaces import Space
from atomic_desktop.core.commands import Command, Done, Referee, Refusal, resolve
from atomic_desktop.core.questions import Question
from atomic_desktop.forecast.answers import answering, ledge_for, own_answer
from atomic_desktop.forecast.battles import standing_sides
from atomic_desktop.forecast.policy import suggest
from atomic_desktop.forecast.reasons import Words, words_for

Perform = Callable[[Encounter, AtomicCommand], Encounter]


def _played(encounter: Encounter, whole_run: bool, perform: Perform) -> Iterator[Encounter]:
    """The encounter after each turn."""
    first, had = encounter.acting, set[int]()
    while first and (turn := encounter.turn):
        had.add(turn.token)
        for command in suggest(encounter):
            if encounter.turn and encounter.turn.began == turn.began and not _judging(encounter):
                encounter = perform(encounter, command)
        yield encounter
        if not (whole_run and run_goes_on(encounter, first.side, had)):
            return


def run_goes_on(encounter: Encounter, side: str, had: Collection[int]) -> bool:
    """A run is the NPCs of one side who act one after another, each once."""
    after = encounter.acting
    if not after or after.id in had or after.sheet.is_pc or after.side != side:
        return False
    return len(standing_sides(encounter)) > 1 and not _judging(encounter)


def _judging(encounter: Encounter) -> bool:
    """No turn can end until the GM has said yes or no to the Parley."""
    parley = encounter.battle and encounter.battle.parley
    return bool(parley and parley.stage == "judging")


def why_not(encounter: Encounter) -> str | None:
    """Why no turn can be suggested now."""
    if encounter.turn is None:
        return "Nobody is taking a turn"
    return "The Parley is waiting for your yes or no" if _judging(encounter) else None


@dataclass(frozen=True)
class PlaySuggested(Command[Encounter]):
    """Each turn after the first is worked out once the dice before it have fallen."""

    whole_run: bool = False

    def label(self, state: Encounter) -> str:
        name = name_in(state, state.turn.token if state.turn else None)
        return f"Suggested turns from {name} on" if self.whole_run else f"{name}’s suggested turn"

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        if reason := why_not(state):
            referee.reject(reason)
        steps = 0

        def perform(now: Encounter, command: AtomicCommand) -> Encounter:
            nonlocal steps
            steps += 1
            answers: dict[str, Any] = {}
            while True:
                outcome = resolve(now, command, answers, lambda asked: own_answer(now, asked))
                if isinstance(outcome, Done):
                    return outcome.state
                if isinstance(outcome, Refusal):
                    referee.reject(outcome.reason)
                # Every attack asks for "attack", so each step's questions get keys of their own.
                question: Question[Any] = replace(outcome, key=f"{steps}:{outcome.key}", so_far=now)
                answers[outcome.key] = referee.ask(question)

        *_, last = _played(state, self.whole_run, perform)
        return last


@dataclass
class Preview:
    """One suggested turn, as it would go with middling dice."""

    actor: Token
    walks: list[tuple[Space, tuple[Space, ...]]] = field(default_factory=list)
    """Each from its start."""
    doors: list[Door] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    pushes: list[tuple[Token, Space]] = field(default_factory=list)
    words: Words = field(default_factory=lambda: Words("", ""))


def previews(encounter: Encounter, whole_run: bool = False) -> list[Preview]:
    steps: list[tuple[Encounter, AtomicCommand]] = []

    def perform(now: Encounter, command: AtomicCommand) -> Encounter:
        steps.append((now, command))
        outcome = resolve(now, command, oracle=answering(now, lambda dice: int(dice.average + 0.5)))
        return outcome.state if isinstance(outcome, Done) else now

    found = []
    for _ in _played(encounter, whole_run, perform):
        actor = steps[0][0].acting
        assert actor
        preview = Preview(actor, words=words_for(steps))
        for now, command in steps:
            _draw(preview, now, command)
        found.append(preview)
        steps.clear()
    return found


def _draw(preview: Preview, now: Encounter, command: AtomicCommand) -> None:
    me = now.tokens[preview.actor.id]
    match command:
        case Move(to=goal) if way := plan_move(now, me, goal).route:
            preview.walks.append((me.space, way.spaces))
        case ToggleDoor(door=door):
            preview.doors.append(door)
        case Use() if plan := command.plan(now):
            preview.plans.append(plan)
            if plan.user.space != me.space:
                preview.walks.append((me.space, (plan.user.space,)))
            for strike in plan.strikes:
                if strike.hostile and (space := ledge_for(now, strike)):
                    preview.pushes.append((strike.target, space))
