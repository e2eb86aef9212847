"""“Take the party to…” and Back."""

from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from atomic_desktop.atomic.commands.travel import Arrive, blank_grid, party_of, played_like
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.commands import Done, Refusal, app_dice, resolve
from atomic_desktop.files.atomic_write import stamp_of
from atomic_desktop.files.open_any import holds_map
from atomic_desktop.ui.battle.workspace import BattleWorkspace
from atomic_desktop.ui.shell.document import Document
from atomic_desktop.ui.shell.open_documents import OpenDocuments
from atomic_desktop.ui.shell.opening import MAP_PATTERNS, import_as_encounter, read_or_report
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.text import by_tab, caption, tip, with_role
from atomic_desktop.ui.widgets.typed_text import after_keeping_text
from atomic_desktop.ui.workspace import Workspace

_ICON, _WORDS = Qt.ToolButtonStyle.ToolButtonIconOnly, Qt.ToolButtonStyle.ToolButtonTextBesideIcon


class PartyTravel(QObject):
    """The commands that take the party from the current document to another."""

    def __init__(self, workspace: Workspace, documents: OpenDocuments) -> None:
        assert isinstance(workspace, BattleWorkspace)
        super().__init__(workspace)
        self._workspace, self._documents, self._session = workspace, documents, workspace.session
        workspace.menu("map").addSeparator()
        self._menu = workspace.menu("map.travel")
        self._menu.setIcon(theme.icon("map-marker-path"))
        self._menu.aboutToShow.connect(self._on_menu_about_to_show)
        self._listed: list[QAction] = []
        to = partial(workspace.action, "map.travel")
        to(
            "travel_to_blank",
            "A blank grid",
            self._to_blank,
            "Ctrl+B",
            icon="grid",
            help="For a brawl, at once.",
        )
        to(
            "travel_to_picture",
            "A picture…",
            lambda: self._choose_file("Take the party to a picture", f"Maps ({MAP_PATTERNS})"),
            icon="image-outline",
            help="A picture of a map, or a Universal VTT file.",
        )
        to(
            "travel_to_encounter",
            "A saved encounter…",
            lambda: self._choose_file(
                "Take the party to a saved encounter", "Encounters (*.atomic)"
            ),
            icon="folder-open-outline",
            help="The party replaces its older copies there.",
        )
        self._menu.addSeparator()
        self._back = workspace.action(
            "map", "travel_back", "Back", self._go_back, "Alt+Left", icon="arrow-left"
        )
        self._back.setIconText("Back")
        self._menu.menuAction().setIconText(title := self._menu.title())
        self._menu.menuAction().setToolTip(
            tip(f"{title}\nThey go as they are now. This encounter waits until they come back.")
        )
        _, self._back_slot = _add_button(workspace, self._back)
        self._take, _ = _add_button(workspace, self._menu.menuAction())
        self._take.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        documents.changed.connect(self._on_documents_changed)
        self._on_documents_changed()

    def _on_documents_changed(self) -> None:
        self._clear_listed()  # Each entry holds its document.
        back = self._documents.back
        text = f"Back to {back.name[:60]}" if back else "Back"
        self._back.setEnabled(back is not None)
        self._back.setText(caption(text))
        self._back.setToolTip(tip(f"{text} (Alt+Left)\nThe party returns as it is now."))
        # A laptop's toolbar has room for the words of only one of the two.
        self._back_slot.setVisible(back is not None)
        self._take.setToolButtonStyle(_ICON if back else _WORDS)

    @property
    def _window(self) -> QWidget:
        return self._workspace.window()

    def _on_menu_about_to_show(self) -> None:
        self._clear_listed()
        for document in self._documents.others:
            entry = self._menu.addAction(caption(document.name[:60]))
            entry.setToolTip(tip("It is still open, as the party left it."))
            entry.triggered.connect(lambda _=False, document=document: self._to_open(document))
            self._listed.append(entry)

    def _clear_listed(self) -> None:
        for old in self._listed:
            self._menu.removeAction(old)
            old.deleteLater()
        self._listed = []

    def _go_back(self) -> None:
        if back := self._documents.back:
            self._to_open(back)

    def _to_blank(self) -> None:
        used = {document.name for document in self._documents.all}
        names = (f"Brawl {n}" if n > 1 else "Brawl" for n in count(1))
        title = next(name for name in names if name not in used)
        self._to_new(blank_grid(self._session.state, title))

    def _choose_file(self, title: str, kinds: str) -> None:
        file_dialog(self._window, title, f"{kinds};;All files (*)", self._to_file).open()

    def _to_file(self, name: str) -> None:
        path, window = Path(name), self._window
        if holds_map(path):
            import_as_encounter(window, path, self._to_imported)
        elif (document := self._documents.with_path(path)) is self._documents.current:
            show_error(window, "The party is already there", f"“{path.name}” is this encounter.")
        elif document:
            self._to_open(document)
        elif isinstance(there := read_or_report(window, path), Encounter):
            self._to_new(there, path.absolute())
        elif there:
            show_error(window, "The party cannot go there", f"“{path.name}” has no map.")

    def _to_imported(self, there: Encounter) -> None:
        if self._workspace.isVisible():  # The GM may have closed the map during the import.
            self._to_new(played_like(self._session.state, there))

    def _to_new(self, there: Encounter, path: Path | None = None) -> None:
        """The party is there from the first step, so Undo cannot take it off the map."""

        def go() -> None:
            arrive = self._arrival({})
            if done := self._resolve(arrive, there):
                stamp = stamp_of(path) if path else None
                unsaved = not path or done.state is not there
                if path:
                    recent.remember(path)
                document = Document(done.state, path, stamp, unsaved=unsaved)
                self._go_to(document, arrive.ids_in(there))
                self._ready_for_setup()

        after_keeping_text(self._workspace, go)

    def _to_open(self, document: Document) -> None:
        """The arrival is one step in that document's history."""

        def go() -> None:
            assert self._documents.current
            there = document.history.state
            arrive = self._arrival(self._documents.copies(self._documents.current, document))
            if done := self._resolve(arrive, there):
                self._go_to(document, arrive.ids_in(there))
                self._session.perform(arrive, dict(done.answers))

        after_keeping_text(self._workspace, go)

    def _arrival(self, copies: dict[int, int]) -> Arrive:
        assert self._documents.current
        return Arrive(tuple(party_of(self._session.state)), self._documents.current.name, copies)

    def _resolve(self, arrive: Arrive, there: Encounter) -> Done[Encounter] | None:
        """Returns None, and tells the GM why, if the party cannot go."""
        outcome = resolve(there, arrive, oracle=app_dice(self._session.random))
        if isinstance(outcome, Done):
            return outcome
        cause = outcome.reason if isinstance(outcome, Refusal) else outcome.prompt
        show_error(self._window, "The party cannot go there", f"{cause}.")
        return None

    def _go_to(self, target: Document, ids: dict[int, int]) -> None:
        source = self._documents.current
        assert source
        self._documents.go_to(target)
        self._documents.record_copies(source, target, ids)

    def _ready_for_setup(self) -> None:
        """Selects the party, so that one drag moves it. With no foes, opens the library."""
        context = self._workspace.context
        party = party_of(context.encounter)
        if not context.encounter.battle:
            context.select(token.id for token in party)
        if len(party) == len(context.encounter.tokens):
            self._workspace.action_by_id("character_library").trigger()


def _add_button(workspace: BattleWorkspace, action: QAction) -> tuple[QToolButton, QAction]:
    """Adds a toolbar button before the dice. Also returns the action that shows and hides it."""
    bar, button = workspace.toolbar, by_tab(with_role(QToolButton(), "card"))
    button.setDefaultAction(action)
    button.setToolButtonStyle(_WORDS)
    dice = next(each for each in bar.actions() if bar.widgetForAction(each) is workspace.play.dice)
    return button, bar.insertWidget(dice, button)
