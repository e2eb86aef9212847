"""Remembering what the players have been shown."""

from dataclasses import dataclass

from pydantic import ValidationError

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.base import Told
from atomic_desktop.atomic.model.events.handouts import HandoutShown
from atomic_desktop.atomic.model.handout import MOST_HANDOUTS, Handout, ShownHandout
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.core.model import LONGEST_NAME, first_fault


@dataclass(frozen=True)
class ShowHandout(AtomicCommand):
    """A handout is listed once, and logged each time."""

    handout: Handout
    title: str = ""
    """For the GM's list. The players never get it."""

    def label(self, state: Encounter) -> str:
        return f"Show a {self.handout.kind}"

    def run(self, draft: Draft) -> None:
        earlier = (each for each in draft.state.handouts if each.handout == self.handout)
        old = next(earlier, None)
        shown = old or self._remember(draft)
        handout, again = shown.handout, old is not None
        event = HandoutShown(what=handout.kind, words=handout.words, title=shown.title, again=again)
        # The players see it whichever scene the GM has open.
        draft.log(event.but(told=Told()))

    def _remember(self, draft: Draft) -> ShownHandout:
        if len(draft.state.handouts) >= MOST_HANDOUTS:
            draft.referee.reject(f"An adventure can have {MOST_HANDOUTS:,} handouts at most")
        try:
            handout = self.handout.edited()
        except ValidationError as error:
            draft.referee.reject(f"That cannot be shown: {first_fault(error)}")
        shown = ShownHandout(handout=handout, title=self.title[:LONGEST_NAME])
        draft.set(handouts=(*draft.state.handouts, shown))
        return shown
