"""Ending, delaying and resuming turns, and the turn of the Dying."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.battle import Turn
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.battle import OrderChanged, TimePassed
from atomic_desktop.atomic.model.events.combat import ReviveChecked
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.damage import set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.parley import judge_if_due
from atomic_desktop.atomic.rules.rounds import close_turn, delayers, next_turn, pass_round, resume
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.dice import D20


def _running_turn(draft: Draft) -> Turn:
    if draft.state.turn is None:
        draft.referee.reject("Nobody is taking a turn")
    return draft.state.turn


def _acting_name(state: Encounter) -> str:
    return name_in(state, state.turn.token if state.turn else None)


def may_revive(encounter: Encounter) -> bool:
    """Whether the acting PC began the turn down, and has not made a Revive Check."""
    token, turn = encounter.acting, encounter.turn
    return bool(token and turn and token.hp <= 0 and token.takes_turns and not turn.touched)


def delay_refusal(encounter: Encounter) -> Refusal | None:
    token, turn = encounter.acting, encounter.turn
    if not token or not turn:
        return Refusal(None, "Nobody is taking a turn")
    if not token.standing:
        return Refusal(None, f"{token.name} is not standing, and cannot delay")
    if turn.touched:
        return Refusal("delay", f"{token.name} has already used part of this turn")
    return _parley_refusal(encounter)


def _revive_check(draft: Draft, token: Token) -> None:
    settings = draft.state.settings
    face = draft.roll("revive", f"{token.name}: Revive Check", D20, token.side)
    if face >= settings.revive_wakes_from:
        hp = token.sheet.wakes_with
    elif face >= settings.revive_holds_from:
        hp = token.hp
    else:
        hp = token.hp - token.sheet.loses_when_dying
    draft.spend(token.id, over=True, action=False, free_action=False)
    draft.log(ReviveChecked(target=token.who, natural=face, hp=hp - token.hp))
    set_hp(draft, token.id, hp)


def _parley_refusal(encounter: Encounter) -> Refusal | None:
    parley = encounter.battle and encounter.battle.parley
    if parley and parley.stage == "judging":
        return Refusal("parley", "The Parley is waiting for your yes or no")
    return None


def _finish(draft: Draft) -> int:
    turn = _running_turn(draft)
    draft.referee.enforce(_parley_refusal(draft.state))
    token = draft.token(turn.token)
    if token.dying and may_revive(draft.state):
        _revive_check(draft, token)
    close_turn(draft, turn.token, turn.began)
    # Judge before the next turn starts, since bleeding then could change the count.
    judge_if_due(draft)
    return turn.token


@dataclass(frozen=True)
class EndTurn(AtomicCommand):
    def label(self, state: Encounter) -> str:
        return f"End {_acting_name(state)}’s turn"

    def run(self, draft: Draft) -> None:
        _finish(draft)
        next_turn(draft)


@dataclass(frozen=True)
class Delay(AtomicCommand):
    def label(self, state: Encounter) -> str:
        return f"{_acting_name(state)} delays"

    def run(self, draft: Draft) -> None:
        draft.referee.enforce(delay_refusal(draft.state))
        turn = _running_turn(draft)
        token = draft.token(turn.token)
        draft.set_place(token.id, delaying=True, spoken=turn.spoken.get(token.id, 0))
        draft.log(OrderChanged(kind="delay", actor=token.who))
        next_turn(draft)


@dataclass(frozen=True)
class StepIn(AtomicCommand):
    """Ends the running turn, and gives the next to someone who is delaying."""

    token: int

    def label(self, state: Encounter) -> str:
        return f"{name_in(state, self.token)} steps in"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.token)
        if token not in delayers(draft.state):
            draft.referee.reject(f"{token.name} is not delaying")
        resume(draft, token, after=_finish(draft))


@dataclass(frozen=True)
class ReviveCheck(AtomicCommand):
    def label(self, state: Encounter) -> str:
        return f"{_acting_name(state)}’s Revive Check"

    def run(self, draft: Draft) -> None:
        token = draft.token(_running_turn(draft).token)
        if token.hp > 0 or token.dead:
            draft.referee.reject(f"{token.name} is neither unconscious nor Dying")
        if not may_revive(draft.state):
            draft.referee.enforce(Refusal("revive", "A Revive Check takes a whole turn"))
        _revive_check(draft, token)


@dataclass(frozen=True)
class PassRound(AtomicCommand):
    """In Turn Time, lets a round go by for every running effect."""

    def label(self, state: Encounter) -> str:
        return "Let a round pass"

    def run(self, draft: Draft) -> None:
        if draft.state.in_battle_time:
            draft.referee.reject("In Battle Time, rounds pass by taking turns")
        draft.log(TimePassed())
        pass_round(draft, set())
