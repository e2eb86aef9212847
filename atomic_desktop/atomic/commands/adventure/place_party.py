"""Puts the whole party on the open map, where the GM points."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.going import GoTo
from atomic_desktop.atomic.commands.adventure.members import is_absent
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.arrival import ARRIVAL, Arrival
from atomic_desktop.atomic.rules.draft import Draft


@dataclass(frozen=True)
class PlaceParty(AtomicCommand):
    """Asks for a Space of the open scene, and puts the party there.

    Whoever is absent or has stayed behind is left out, unless that leaves nobody.
    """

    def label(self, state: Encounter) -> str:
        return "Put the party on the map"

    def run(self, draft: Draft) -> None:
        state, space = draft.state, None
        if not (everyone := tuple(token.id for token in state.party)):
            draft.referee.reject("There is no party yet. Put a PC on the map")
        present = tuple(each for each in everyone if not is_absent(state, each))
        scenes = state.party_scene, state.open_scene, None
        together = tuple(each for each in present if state.scene_of(each) in scenes)
        if state.scene(state.open_scene).kind == "map":
            prompt = "Point at where the party stands"
            space = draft.referee.ask(Arrival(ARRIVAL, prompt, state.board, None, so_far=state))
        GoTo(state.open_scene, space=space, members=together or present or everyone).run(draft)
