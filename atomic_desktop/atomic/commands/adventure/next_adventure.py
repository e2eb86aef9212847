"""All that a party takes from one adventure to the next."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.members import MarkAbsent, is_absent
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.travel import Arrive
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.draft import Draft


@dataclass(frozen=True)
class BringParty(AtomicCommand):
    """The members of `origin` wait on no map, with their stash. The absent stay so."""

    origin: Encounter

    def label(self, state: Encounter) -> str:
        return "Bring in the party"

    def run(self, draft: Draft) -> None:
        origin = self.origin
        title = origin.title or "the last adventure"
        arrive = Arrive(tuple(origin.party), title, placed=False, stash=origin.stash)
        ids = arrive.ids_in(draft.state)
        arrive.run(draft)
        MarkAbsent(tuple(new for old, new in ids.items() if is_absent(origin, old))).run(draft)
