"""When an evening begins. The engine has no clock: the time comes with a command's context."""

from datetime import datetime, timedelta

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.evening import Evening
from atomic_desktop.atomic.model.log_entry import BattleEvent, Entry
from atomic_desktop.atomic.rules.draft import Draft

LONG_PAUSE = timedelta(hours=6)
"""Longer than a meal, and shorter than a night's sleep."""
_ONLY_IN_PLAY = (
    "use", "attack", "revive", "skill", "aid", "search", "speech", "handout", "trap_sprung",
    "trap_found", "move",
)  # fmt: skip
"""A GM also rests the party, levels it up and shares out loot between evenings."""


def _is_play(entry: Entry) -> bool:
    """Whether an event shows that the table is playing, and not that the GM is preparing."""
    return entry.kind in _ONLY_IN_PLAY or isinstance(entry, BattleEvent)


def is_step_of_play(draft: Draft) -> bool:
    """What the GM does in Build, or tries out in another scene, is not."""
    state, context = draft.state, draft.referee.context
    if context.building:
        return False
    party = {token.id for token in state.party}
    # Before the first evening, a journey only puts the party where it starts.
    if state.evenings and any(entry.kind == "travels" for entry in draft.entries):
        return True
    # A walk in Turn Time is not logged. With nobody watching, it may be the GM's tidying.
    walked = any(token in party for token, _ in draft.trails)
    if walked and state.party_is_here and context.shown_to_players:
        return True
    return any(_is_play(it) and (state.party_is_here or it.told) for it in draft.entries)


def has_play_since(state: Encounter, start: int) -> bool:
    return any(_is_play(entry) for _, entry in state.log.since(start))


def evenings_of(state: Encounter) -> tuple[Evening, ...]:
    """A log that was played without a clock is one evening."""
    return state.evenings or ((Evening(),) if has_play_since(state, 0) else ())


def last_played_evening(state: Encounter) -> int | None:
    """An index into `evenings_of`. Only the last evening can be without play."""
    evenings = evenings_of(state)
    played = len(evenings) if evenings and _was_played(state, evenings[-1]) else len(evenings) - 1
    return played - 1 if played > 0 else None


def _was_played(state: Encounter, last: Evening) -> bool:
    return last.last_played is not None or has_play_since(state, last.start)


def with_new_evening(state: Encounter, evening: Evening) -> tuple[Evening, ...]:
    """The evenings with one more at the end of the log. It takes the place of an unplayed one."""
    earlier = evenings_of(state)
    if not earlier:
        return (evening,)
    last = earlier[-1]
    if _was_played(state, last):
        return (*earlier, evening.but(start=len(state.log)))
    return (*earlier[:-1], evening.but(start=last.start, by_hand=last.by_hand or evening.by_hand))


def after_play(state: Encounter, now: datetime) -> tuple[Evening, ...]:
    """The evenings once a step of play is made on `state`."""
    played = state.evenings[-1].last_played if state.evenings else None
    if played and now - played < LONG_PAUSE:
        return (*state.evenings[:-1], state.evenings[-1].but(last_played=now))
    return with_new_evening(state, Evening(date=now.date(), last_played=now))
