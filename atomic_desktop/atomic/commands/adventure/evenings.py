"""Starting an evening by hand."""

import datetime
from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.evening import Evening
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.evenings import with_new_evening


@dataclass(frozen=True)
class StartEvening(AtomicCommand):
    date: datetime.date | None = None
    """In the window, None is today."""

    def label(self, state: Encounter) -> str:
        return "Start a new evening"

    def run(self, draft: Draft) -> None:
        now = draft.referee.context.now
        evening = Evening(date=self.date or (now.date() if now else None), by_hand=True)
        evenings = with_new_evening(draft.state, evening)
        if evenings != draft.state.evenings:
            draft.set(evenings=evenings)
