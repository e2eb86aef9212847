"""Takes the party from this file to another."""

from pathlib import Path

from atomic_desktop.atomic.commands.adventure.copies import copies_notice, same_characters
from atomic_desktop.atomic.commands.adventure.going import GoTo
from atomic_desktop.atomic.commands.adventure.next_adventure import BringParty
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.core.commands import Refusal, resolve
from atomic_desktop.core.text import listed
from atomic_desktop.ui.battle.adventure.dock import AdventureDock
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import ask
from atomic_desktop.ui.workspace import FileRequest


class NextAdventure:
    def __init__(self, context: BattleContext, dock: AdventureDock) -> None:
        self._context, self._session, self._dock = context, context.session, dock

    def choose(self) -> None:
        ask(
            self._context.workspace,
            "Take the party to the next adventure",
            "They go with their sheets, wounds, items, coins and stash. This file keeps a copy.",
            {"A saved adventure…": self._choose_file, "A new adventure": self._to_new},
        )

    def _choose_file(self) -> None:
        kinds = "Adventures and encounters (*.atomic);;All files (*)"
        window = self._context.workspace.window()
        file_dialog(window, "The next adventure", kinds, lambda name: self.go(Path(name))).open()

    def _to_new(self) -> None:
        state = self._session.state
        self.go(Encounter(fog=Fog(mode="sight"), settings=state.settings, secrecy=state.secrecy))

    def go(self, where: Path | Encounter) -> None:
        bring = BringParty(self._session.state)

        def objection(there: object) -> str | None:
            if not isinstance(there, Encounter):
                return "It is a combat of The Atlanta Files, and the party cannot go there"
            outcome = resolve(there, bring)
            return outcome.reason if isinstance(outcome, Refusal) else None

        def arrive() -> None:
            there = self._session.state
            if not self._session.perform(bring):
                return
            if isinstance(where, Path):
                self._dock.show_tab("party")
                self._session.perform(GoTo(self._session.state.party_scene))
                self._name_copies(bring.origin, there)
            else:
                self._dock.show_tab("scenes")
                self._context.noticed.emit("The party is here, on no map yet. Add a scene for them")

        self._context.workspace.file_wanted.emit(FileRequest(where, objection, arrive))

    def _name_copies(self, origin: Encounter, there: Encounter) -> None:
        """For copies with the very same sheet. A strip tells of those that differ."""
        copies = same_characters(origin.party, there.party)
        if copies and not copies_notice(there, self._session.state):
            names = listed(token.name for token in origin.party if token.id in copies)
            self._context.noticed.emit(f"This file had its own {names}. The party’s are used")
