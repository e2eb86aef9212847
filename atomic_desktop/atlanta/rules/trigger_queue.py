"""When triggers enter the GM's queue, and when they leave it unsprung."""

from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.model.opponent import Trigger
from atomic_desktop.atlanta.model.roll import FateRoll
from atomic_desktop.atlanta.rules.draft import Draft, Why


def fire(draft: Draft, trigger: Trigger, why: Why) -> None:
    assert why.opponent is not None
    waiting = Waiting(
        id=draft.next_serial(),
        opponent=why.opponent,
        trigger=trigger,
        character=why.character,
        cause=why.cause,
    )
    draft.set(queue=(*draft.state.queue, waiting))
    draft.log("fired", why, what=trigger.name)


def unqueue(draft: Draft, waiting: Waiting) -> None:
    draft.set(queue=tuple(each for each in draft.state.queue if each.id != waiting.id))


def withdraw(draft: Draft, waiting: Waiting) -> None:
    unqueue(draft, waiting)
    draft.log("dismissed", Why(opponent=waiting.opponent), what=waiting.trigger.name)


def answer_approach(draft: Draft, roll: FateRoll, before: FateRoll | None = None) -> None:
    """With `before`, only the triggers that it did not fire already."""
    for trigger in draft.opponent(roll.opponent).triggers:
        had = before and trigger.answers(before.purpose, before.approach)
        if trigger.answers(roll.purpose, roll.approach) and not had:
            fire(draft, trigger, Why.of(roll))


def count_successes(draft: Draft) -> None:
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
                why = draft.winner if draft.winner.opponent == key else Why(opponent=key)
                fire(draft, trigger, why._replace(part=None))


def _set_fired(draft: Draft, key: int, trigger: Trigger, fired: bool) -> None:
    opponent = draft.opponent(key)
    triggers = (each.but(fired=fired) if each == trigger else each for each in opponent.triggers)
    draft.put(key, opponent.but(triggers=tuple(triggers)))
