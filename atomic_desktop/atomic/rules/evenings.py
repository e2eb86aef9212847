"""When an evening begins. The engine has no clock: the time comes with a command's context."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.evening import Evening
from atomic_desktop.atomic.model.log_entry import Entry, GmEvent

LONG_PAUSE = timedelta(hours=6)
"""Longer than a meal, and shorter than a night's sleep."""
_ALSO_IN_PREPARING = (
    "placed", "altitude", "door", "hides", "revealed", "damage", "healing", "effect", "effect_end",
    "down", "woke", "drop", "pick_up",
)  # fmt: skip


def is_play(entry: Entry, party: Iterable[int]) -> bool:
    """Whether an event shows that the table is playing, and not that the GM is preparing."""
    if entry.kind == "move":
        return entry.actor.id in party
    return entry.kind not in _ALSO_IN_PREPARING and not isinstance(entry, GmEvent)


def has_play_since(state: Encounter, start: int) -> bool:
    party = {token.id for token in state.party}
    return any(is_play(entry, party) for _, entry in state.log.since(start))


def evenings_of(state: Encounter) -> tuple[Evening, ...]:
    """A log that was played without a clock is one evening."""
    return state.evenings or ((Evening(),) if has_play_since(state, 0) else ())


def with_new_evening(state: Encounter, evening: Evening) -> tuple[Evening, ...]:
    """The evenings with one more at the end of the log. It takes the place of an unplayed one."""
    earlier = evenings_of(state)
    if not earlier:
        return (evening,)
    last = earlier[-1]
    if last.last_played or has_play_since(state, last.start):
        return (*earlier, evening.but(start=len(state.log)))
    return (*earlier[:-1], evening.but(start=last.start, by_hand=last.by_hand or evening.by_hand))


def after_play(state: Encounter, now: datetime) -> tuple[Evening, ...]:
    """The evenings once a step of play is made on `state`."""
    played = state.evenings[-1].last_played if state.evenings else None
    if played and now - played < LONG_PAUSE:
        return (*state.evenings[:-1], state.evenings[-1].but(last_played=now))
    return with_new_evening(state, Evening(date=now.date(), last_played=now))
