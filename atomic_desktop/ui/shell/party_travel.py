"""“Take the party to…” and Back."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton

from atomic_desktop.atomic.commands.travel import Arrive, blank_grid, party_of, played_like
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import Done, Refusal, app_dice, resolve
from atomic_desktop.files.atomic_write import stamp_of
from atomic_desktop.files.open_any import holds_map, on_board
from atomic_desktop.ui.battle.workspace import BattleWorkspace
from atomic_desktop.ui.shell import saving
from atomic_desktop.ui.shell.open_documents import OpenDocument
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.text import by_tab, caption, tip, with_role
from atomic_desktop.ui.widgets.typed_text import keep_typed_text

if TYPE_CHECKING:
    from atomic_desktop.ui.shell.window import Window

_ICON, _WORDS = Qt.ToolButtonStyle.ToolButtonIconOnly, Qt.ToolButtonStyle.ToolButtonTextBesideIcon


class Travel(QObject):
    """The commands for leaving one stop."""

    def __init__(self, window: "Window", stop: OpenDocument) -> None:
        workspace = _workspace(stop)
        super().__init__(workspace)
        self._window, self._stop, self._context = window, stop, workspace.context
        workspace.menu("map").addSeparator()
        self._menu = workspace.menu("map.travel")
        self._menu.setIcon(theme.icon("map-marker-path"))
        self._menu.aboutToShow.connect(self._list_stops)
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
            lambda: self._choose("Take the party to a picture", f"Maps ({saving.MAPS})"),
            icon="image-outline",
            help="A picture of a map, or a Universal VTT file.",
        )
        to(
            "travel_to_encounter",
            "A saved encounter…",
            lambda: self._choose("Take the party to a saved encounter", "Encounters (*.atomic)"),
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
        window.travelled.connect(self._name_way_back)
        self._name_way_back()

    def _name_way_back(self) -> None:
        back = self._window.journey.back
        text = f"Back to {back.opened.name[:60]}" if back else "Back"
        self._back.setEnabled(back is not None)
        self._back.setText(caption(text))
        self._back.setToolTip(tip(f"{text} (Alt+Left)\nThe party returns as it is now."))
        # A laptop's toolbar has room for the words of only one of the two.
        self._back_slot.setVisible(back is not None)
        self._take.setToolButtonStyle(_ICON if back else _WORDS)

    def _list_stops(self) -> None:
        for old in self._listed:
            self._menu.removeAction(old)
            old.deleteLater()
        self._listed = []
        for stop in self._window.journey.elsewhere:
            entry = self._menu.addAction(caption(stop.opened.name[:60]))
            entry.setToolTip(tip("It is still open, as the party left it."))
            entry.triggered.connect(lambda _=False, stop=stop: self._return_to(stop))
            self._listed.append(entry)

    def _go_back(self) -> None:
        if back := self._window.journey.back:
            self._return_to(back)

    def _to_blank(self) -> None:
        used = {stop.opened.name for stop in self._window.journey.stops}
        names = (f"Brawl {n}" if n > 1 else "Brawl" for n in count(1))
        title = next(name for name in names if name not in used)
        self._set_out(blank_grid(self._context.session.state, title))

    def _choose(self, title: str, kinds: str) -> None:
        file_dialog(self._window, title, f"{kinds};;All files (*)", self._to_file).open()

    def _to_file(self, name: str) -> None:
        path, window = Path(name), self._window
        if holds_map(path):
            from atomic_desktop.ui.importing.flow import import_map

            import_map(window, path, self._to_map)
        elif (stop := window.journey.holding(path)) is self._stop:
            show_error(window, "The party is already there", f"“{path.name}” is this encounter.")
        elif stop:
            self._return_to(stop)
        elif isinstance(there := window.read(path), Encounter):
            self._set_out(there, path.absolute())
        elif there:
            show_error(window, "The party cannot go there", f"“{path.name}” has no map.")

    def _to_map(self, board: Board, title: str) -> None:
        self._set_out(played_like(self._context.session.state, on_board(board, title)))

    def _set_out(self, there: Encounter, path: Path | None = None) -> None:
        """The party is there from the first step, so Undo cannot take it off the map."""

        def go(_: Arrive, done: Done[Encounter]) -> OpenDocument:
            stamp = stamp_of(path) if path else None
            changed = not path or done.state is not there
            if path:
                recent.remember(path)
            return self._window.new_stop(done.state, path, stamp, unsaved=changed)

        if stop := self._travel(there, {}, go):
            _welcome(_workspace(stop))

    def _return_to(self, stop: OpenDocument) -> None:
        """One step in the history of that stop."""

        def go(arrive: Arrive, done: Done[Encounter]) -> OpenDocument:
            stop.opened.session.perform(arrive, dict(done.answers))
            return stop

        self._travel(stop.opened.session.state, self._stop.copies_in(stop), go)

    def _travel(
        self,
        there: Encounter,
        copies: dict[int, int],
        go: Callable[[Arrive, Done[Encounter]], OpenDocument],
    ) -> OpenDocument | None:
        keep_typed_text(self._context.workspace)
        arrive = Arrive(
            tuple(party_of(self._context.session.state)), self._stop.opened.name, copies
        )
        outcome = resolve(there, arrive, oracle=app_dice(self._context.session.random))
        if not isinstance(outcome, Done):
            cause = outcome.reason if isinstance(outcome, Refusal) else outcome.prompt
            show_error(self._window, "The party cannot go there", f"{cause}.")
            return None
        self._context.session.cancel()
        self._context.canvas.tools.dismiss()  # Puts away an attack that was being aimed.
        stop = go(arrive, outcome)
        self._stop.sent(stop, arrive.ids_in(there))
        self._window.go_to(stop)
        return stop


def _add_button(workspace: BattleWorkspace, action: QAction) -> tuple[QToolButton, QAction]:
    """With its place in the toolbar, which is before the dice."""
    bar, button = workspace.toolbar, by_tab(with_role(QToolButton(), "card"))
    button.setDefaultAction(action)
    button.setToolButtonStyle(_WORDS)
    dice = next(each for each in bar.actions() if bar.widgetForAction(each) is workspace.play.dice)
    return button, bar.insertWidget(dice, button)


def _workspace(stop: OpenDocument) -> BattleWorkspace:
    workspace = stop.opened.workspace
    assert isinstance(workspace, BattleWorkspace)
    return workspace


def _welcome(workspace: BattleWorkspace) -> None:
    """One drag puts the party elsewhere, and with nobody to fight, the library is at hand."""
    context = workspace.context
    party = party_of(context.encounter)
    if not context.encounter.battle:
        context.select(token.id for token in party)
    if len(party) == len(context.encounter.tokens):
        workspace.action_by_id("character_library").trigger()
