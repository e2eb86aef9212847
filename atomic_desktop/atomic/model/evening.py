"""An evening of play: a stretch of the log."""

import datetime

from pydantic import AwareDatetime

from atomic_desktop.core.model import Count, Frozen


class Evening(Frozen):
    start: Count = 0
    """The index in the log of its first entry."""
    date: datetime.date | None = None
    """The day on which it began. None if it was played without a clock."""
    last_played: AwareDatetime | None = None
    by_hand: bool = False
