"""Which action Amend changes, and which steps it then takes again."""

from functools import partial
from itertools import islice

from atomic_desktop.atomic.commands.adventure.handouts import ShowHandout
from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, Step, ToggleDoor
from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.skills import Speak
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.turns import Delay, EndTurn, StepIn
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core import history
from atomic_desktop.core.amend import LastAction, LaterStep

MOST_LATER_STEPS = 30
_TURN_ENDS = (EndTurn, Delay, StepIn)
_REPEATABLE = (
    *_TURN_ENDS,
    Move,
    Step,
    SetAltitude,
    ToggleDoor,
    TakeStance,
    Speak,
    ChangeHp,
    ShowHandout,
)
"""The commands that Amend replays. Others may hold an id or a log index that amending shifts."""

_StateAndStep = tuple[Encounter, history.HistoryStep[Encounter]]


def last_action(steps: history.History[Encounter]) -> LastAction[Encounter] | str:
    """The latest action that was aimed or rolled, or else the reason why none can be amended."""
    changes = (each for each in steps.backwards() if each[1].state is not each[0])
    made = list(islice(changes, MOST_LATER_STEPS + 1))
    found = next((at for at, each in enumerate(made) if _amendable(each)), None)
    if found is None:
        if len(made) > MOST_LATER_STEPS:
            return f"No action was aimed or rolled in the last {MOST_LATER_STEPS} steps"
        return "No action has been aimed or rolled since this encounter was opened"
    found = _action_of_turn(made, found)
    action = _as_action(made[found])
    assert action
    for before, step in reversed(made[:found]):
        if not isinstance(step.command, _REPEATABLE):
            return (
                f"“{step.label}” came after “{made[found][1].label}”. Undo it first,"
                " or right-click the result in the log to reverse that"
            )
        objection = partial(_another_turn, _whose_turn(before))
        later = LaterStep(step.command, step.label, objection, step.context)
        action = action.followed_by(later, before, step.answers)
    return action


def _as_action(made: _StateAndStep) -> LastAction[Encounter] | None:
    before, step = made
    return LastAction.of(before, step.command, step.answers, step.context) if step.command else None


def _aimed(made: _StateAndStep) -> bool:
    action = _as_action(made)
    return action is not None and isinstance(action.command, Use | Plead)


def _amendable(made: _StateAndStep) -> bool:
    action = _as_action(made) if made[1].answers else None
    return _aimed(made) or bool(action and action.rolls())


def _action_of_turn(made: list[_StateAndStep], found: int) -> int:
    """The index of the turn's aimed action, if `found` only ended that turn and rolled bleeding."""
    if isinstance(made[found][1].command, _TURN_ENDS):
        for at in range(found + 1, len(made)):
            command = made[at][1].command
            if _aimed(made[at]):
                return at
            if isinstance(command, _TURN_ENDS) or not isinstance(command, _REPEATABLE):
                break
    return found


def _whose_turn(encounter: Encounter) -> int | None:
    return encounter.turn.token if encounter.turn else None


def _another_turn(token: int | None, encounter: Encounter) -> str | None:
    if _whose_turn(encounter) == token:
        return None
    acting = encounter.acting
    return f"it would be {acting.name}’s turn" if acting else "it would be nobody’s turn"
