"""The commands that play suggested turns."""

from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import Any

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.rounds import winner
from atomic_desktop.core.commands import Command, Done, Referee, Refusal, resolve
from atomic_desktop.core.questions import Question
from atomic_desktop.forecast.policy.answers import own_answer
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.traps import rest_of_turn
from atomic_desktop.forecast.policy.turn import Turn, suggest


class TurnRun:
    """The running turn and, if `whole`, those of the NPCs of its side who act straight after."""

    def __init__(self, encounter: Encounter, whole: bool) -> None:
        assert encounter.acting and encounter.battle
        first, tokens = encounter.acting, encounter.tokens
        self.side, self.whole, self.searches = first.side, whole, Searches()
        self.had: set[int] = set()
        places = sorted(encounter.battle.order, key=lambda place: place.started)
        coming = (tokens[p.token] for p in places if p.token in tokens and p.token != first.id)
        members = takewhile(self._belongs, (token for token in coming if token.takes_turns))
        self.length = 1 + len(list(members)) if whole else 1
        """The number of turns in the run, unless the battle ends first."""

    def _belongs(self, token: Token) -> bool:
        return token.side == self.side and not token.sheet.is_pc

    def takes(self, encounter: Encounter) -> bool:
        """Whether the turn that is now running belongs to this run. Call once for each turn."""
        token = encounter.acting
        if token is None or token.id in self.had or _judging(encounter):
            return False
        if self.had and not (self.whole and self._belongs(token) and winner(encounter) is None):
            return False
        self.had.add(token.id)
        return True


def still_running(start: Encounter, now: Encounter) -> bool:
    """Whether the turn that was running at `start` can be played on."""
    same = start.turn and now.turn and now.turn.began == start.turn.began
    return bool(same) and not _judging(now)


def _judging(encounter: Encounter) -> bool:
    """Whether a Parley awaits the GM's yes or no, which stops any turn from ending."""
    parley = encounter.battle and encounter.battle.parley
    return bool(parley and parley.stage == "judging")


def why_not(encounter: Encounter) -> str | None:
    """Why no turn can be suggested now."""
    if encounter.turn is None:
        return "Nobody is taking a turn"
    return "The Parley is waiting for your yes or no" if _judging(encounter) else None


def _label(state: Encounter, several: bool) -> str:
    name = name_in(state, state.turn.token if state.turn else None)
    return f"Suggested turns from {name} on" if several else f"{name}’s suggested turn"


@dataclass(frozen=True)
class PlayTurn(Command[Encounter]):
    """A turn that `suggest` gave, as one step."""

    commands: Turn

    def label(self, state: Encounter) -> str:
        return _label(state, several=False)

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        assert state.turn
        now, turn, steps = state, self.commands, count()
        while turn and still_running(state, now):
            # Every attack asks for "attack", so each step's questions get keys of their own.
            key = f"{state.turn.began}:{next(steps)}"
            before, now = now, _perform(now, turn[0].waiving(*self.waived), referee, key)
            turn = rest_of_turn(before, now, turn, suggest)
        return now


def _perform(now: Encounter, command: AtomicCommand, referee: Referee, key: str) -> Encounter:
    answers: dict[str, Any] = {}
    while True:
        outcome = resolve(
            now, command, answers, lambda asked: own_answer(now, asked), referee.context
        )
        if isinstance(outcome, Done):
            return outcome.state
        if isinstance(outcome, Refusal):
            referee.reject(outcome.reason)
        question: Question[Any] = replace(outcome, key=f"{key}:{outcome.key}", so_far=now)
        answers[outcome.key] = referee.ask(question)


@dataclass(frozen=True)
class PlaySuggested(Command[Encounter]):
    """Plays suggested turns. Each after the first is planned once the dice before it are known."""

    whole_run: bool = False

    def label(self, state: Encounter) -> str:
        return _label(state, self.whole_run)

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        if reason := why_not(state):
            referee.reject(reason)
        run = TurnRun(state, self.whole_run)
        while run.takes(state):
            run.searches.trim()
            state = PlayTurn(suggest(state, run.searches), waived=self.waived).apply(state, referee)
        return state


@dataclass(frozen=True)
class KeepTurns(Command[Encounter]):
    """Makes one step of the turns that were played, a few at a time, from `before` to `after`."""

    before: Encounter
    after: Encounter

    def label(self, state: Encounter) -> str:
        return _label(state, several=True)

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        if state is not self.before:
            referee.reject("The encounter has changed since these turns were played")
        return self.after
