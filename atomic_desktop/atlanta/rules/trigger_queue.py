"""When triggers enter the GM's queue, and when they leave it without being applied."""

from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.model.opponent import Trigger
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.rules.draft import Draft, Origin


def fire(draft: Draft, trigger: Trigger, origin: Origin) -> None:
    assert origin.opponent is not None
    waiting = Waiting(
        id=draft.next_serial(),
        opponent=origin.opponent,
        trigger=trigger,
        character=origin.character,
        cause=origin.cause,
    )
    draft.set(queue=(*draft.state.queue, waiting))
    draft.log("fired", origin, what=trigger.name)


def unqueue(draft: Draft, waiting: Waiting) -> None:
    draft.set(queue=tuple(each for each in draft.state.queue if each.id != waiting.id))


def withdraw(draft: Draft, waiting: Waiting) -> None:
    unqueue(draft, waiting)
    draft.log("dismissed", Origin(opponent=waiting.opponent), what=waiting.trigger.name)


def fire_approach_triggers(draft: Draft, roll: FateRoll, before: FateRoll | None = None) -> None:
    """Fires the triggers that this roll sets off, less any that `before` had set off."""
    for trigger in draft.opponent(roll.opponent).triggers:
        had = before and trigger.answers(before.purpose, before.approach)
        if trigger.answers(roll.purpose, roll.approach) and not had:
            fire(draft, trigger, Origin.of(roll))


def fire_success_triggers(draft: Draft) -> None:
    """Fire the success triggers that are due. One whose count fell back is set again."""
    for waiting in draft.state.queue:
        opponent, trigger = draft.opponent(waiting.opponent), waiting.trigger
        if trigger.kind == "success" and opponent.successes < trigger.successes:
            withdraw(draft, waiting)
            _set_fired(draft, waiting.opponent, trigger.but(fired=True), False)
    for key, opponent in draft.state.opponents.items():
        for trigger in opponent.triggers if opponent.fighting else ():
            due = trigger.kind == "success" and opponent.successes >= trigger.successes
            if due and not trigger.fired:
                _set_fired(draft, key, trigger, True)
                origin = draft.winner if draft.winner.opponent == key else Origin(opponent=key)
                fire(draft, trigger, origin._replace(part=None))


def _set_fired(draft: Draft, key: int, trigger: Trigger, fired: bool) -> None:
    opponent = draft.opponent(key)
    triggers = (each.but(fired=fired) if each == trigger else each for each in opponent.triggers)
    draft.put(key, opponent.but(triggers=tuple(triggers)))
