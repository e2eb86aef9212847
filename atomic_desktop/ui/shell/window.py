"""The main window: it shows one workspace, and opens and closes encounters."""

import gc
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.board.model.board import Board
from atomic_desktop.files.atomic_write import Stamp, stamp_of
from atomic_desktop.files.encounter.archive import read_encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.open_any import holds_map, on_board
from atomic_desktop.ui import games
from atomic_desktop.ui.shell import saving
from atomic_desktop.ui.shell.document import Opened
from atomic_desktop.ui.shell.menus import Menus
from atomic_desktop.ui.shell.open_documents import OpenDocument, OpenDocuments
from atomic_desktop.ui.shell.recovery.autosave import Autosaver, recovery_folder
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets.banner import Banner
from atomic_desktop.ui.widgets.export_progress import quit_after_exports
from atomic_desktop.ui.widgets.file_dialog import file_dialog
from atomic_desktop.ui.widgets.messages import show_error, waiting

_FILTERS = f"Encounters and maps (*.atomic {saving.MAPS});;Encounters (*.atomic);;All files (*)"
_COLLECT_AFTER = 300
"""Milliseconds, so that the next map's first frame does not wait."""


class Window(QMainWindow):
    travelled = Signal()
    """Another stop of the journey is showing, or the way back is another."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.journey = OpenDocuments()
        self._trouble: Banner | None = None
        self._told_of_settings = False
        self._may_close = False
        self.menus = Menus(self)
        self._show_title()
        settings.failed.connect(self._show_unsaved_settings)
        if not self.restoreGeometry(settings.data("geometry")):
            room = self.screen().availableSize()
            self.resize(room.boundedTo(QSize(1600, 940)))
            if room.width() <= 1600:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def opened(self) -> Opened | None:
        """The encounter that is showing."""
        return self.journey.here.opened if self.journey.here else None

    @property
    def autosaver(self) -> Autosaver | None:
        return self.journey.here.autosaver if self.journey.here else None

    def start(self, path: Path | None = None) -> None:
        """Shows the window, with this file or the welcome page."""
        if path and not holds_map(path):
            # Before the first frame, so that the welcome page is not built for nothing.
            encounter = self.read(path, quietly=True)
            if encounter:
                self._host_file(encounter, path)
        if not self.opened:
            self.show_welcome()
        self.show()
        if path and not self.opened:
            self.open_file(path)
        if any(recovery_folder().glob("*.open")):
            from atomic_desktop.ui.shell.recovery.offer import offer_recovery

            offer_recovery(self)

    def host(
        self,
        encounter: AnyEncounter,
        path: Path | None = None,
        stamp: Stamp | None = None,
        *,
        unsaved: bool = False,
        building: bool = False,
    ) -> None:
        """Puts an encounter in the place of whatever is open, without asking."""
        stop = self.new_stop(encounter, path, stamp, unsaved=unsaved, building=building)
        self._let_go()
        self.go_to(stop)

    def new_stop(
        self,
        encounter: AnyEncounter,
        path: Path | None = None,
        stamp: Stamp | None = None,
        *,
        unsaved: bool = False,
        building: bool = False,
    ) -> OpenDocument:
        """Opens an encounter out of sight, for the journey to take in."""
        workspace = games.workspace_for(encounter, building=building)
        workspace.setParent(self)
        opened = Opened(workspace, path, stamp, unsaved=unsaved)
        stop = OpenDocument(opened, Autosaver(opened))
        stop.autosaver.troubled.connect(self._show_trouble)
        opened.session.changed.connect(self._show_title)
        opened.saved.connect(self._show_title)
        workspace.paste_other.connect(self.paste)
        if isinstance(encounter, Encounter):
            from atomic_desktop.ui.shell.party_travel import Travel

            Travel(self, stop)
        return stop

    def go_to(self, stop: OpenDocument) -> None:
        """Whatever was showing waits, as it is."""
        if left := self.journey.here:
            left.hide()
            self.takeCentralWidget()
            left.opened.workspace.setParent(self)
        self.journey.go(stop)
        self._show_page(stop.opened.workspace)
        stop.show()
        self.travelled.emit()

    def confirm_discard(self, then: saving.Then) -> None:
        """Runs `then` once the GM has saved, or given up, the changes to each open encounter."""
        stops = filter(None, (self.journey.here, *self.journey.elsewhere))
        saving.confirm_discard([stop.opened for stop in stops], then)

    def show_welcome(self) -> None:
        from atomic_desktop.ui.shell.welcome import Welcome

        self._let_go()
        self._show_page(Welcome(self.menus.starts, self.open_example, self.open_file))

    def new_map(self) -> None:
        self.confirm_discard(lambda: self.host(Encounter(fog=Fog(mode="sight")), building=True))

    def new_combat(self) -> None:
        from atomic_desktop.atlanta.model.combat import Combat

        self.confirm_discard(lambda: self.host(Combat()))

    def choose_file(self) -> None:
        file_dialog(self, "Open", _FILTERS, lambda name: self.open_file(Path(name))).open()

    def open_file(self, path: Path) -> None:
        """An encounter, or a map of any kind."""
        if holds_map(path):
            self._import(path)
            return
        stamp, encounter = stamp_of(path), self.read(path)

        def go_on() -> None:
            # The answer to "Save?" may have written this very file.
            if newest := encounter if stamp_of(path) == stamp else self.read(path):
                self._host_file(newest, path)

        if encounter:
            self.confirm_discard(go_on)

    def open_example(self, path: Path) -> None:
        if encounter := self.read(path):
            self.confirm_discard(lambda: self.host(encounter))

    def paste(self) -> None:
        """A picture or a file from the clipboard."""
        if source := _source(QApplication.clipboard().mimeData()):
            self._take(source)
        else:
            show_error(self, "Nothing to paste", "Copy a picture of a map first.")

    def browse_copies(self) -> None:
        from atomic_desktop.ui.shell.recovery.browser import CopyBrowser

        def restore(encounter: AnyEncounter) -> None:
            self.confirm_discard(lambda: self.host(encounter, unsaved=True))

        CopyBrowser(self, self.autosaver.recorder() if self.autosaver else None, restore).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _files(event.mimeData()) or event.mimeData().hasImage():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if source := _source(event.mimeData()):
            # Never a move, which would let the file manager delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._take(source)

    def closeEvent(self, event: QCloseEvent) -> None:
        def close_now() -> None:
            self._may_close = True
            if not event_is_open:
                self.close()

        if not self._may_close and not quit_after_exports(self):
            event_is_open = True
            self.confirm_discard(close_now)
            event_is_open = False
        event.setAccepted(self._may_close)
        if self._may_close:
            settings.put("geometry", self.saveGeometry())
            self._let_go()

    def _take(self, source: Path | QImage) -> None:
        if isinstance(source, Path):
            self.open_file(source)
        else:
            self._import(source)

    def _import(self, source: Path | QImage) -> None:
        from atomic_desktop.ui.importing.flow import import_map

        def done(board: Board, title: str) -> None:
            encounter = on_board(board, title)
            if isinstance(source, Path):
                recent.remember(source)
            self.host(encounter, unsaved=True, building=True)

        import_map(self, source, done, self.confirm_discard)

    def read(self, path: Path, *, quietly: bool = False) -> AnyEncounter | None:
        try:
            with waiting():
                return read_encounter(path)
        except FileError as error:
            if not quietly:
                show_error(self, f"“{path.name}” could not be opened", f"{error}.")
            return None

    def _host_file(self, encounter: AnyEncounter, path: Path) -> None:
        self.host(encounter, path.absolute(), stamp_of(path))
        recent.remember(path)

    def _let_go(self) -> None:
        if self.journey.stops:
            # A closed workspace's parts refer to each other, and hold its map.
            QTimer.singleShot(_COLLECT_AFTER, self, gc.collect)
        self.journey.end()
        self._show_trouble("")

    def _show_page(self, page: QWidget) -> None:
        self.menus.show_for(self.opened)
        self.setCentralWidget(page)  # Qt deletes the old one.
        self._show_title()
        page.setFocus()

    def _show_title(self) -> None:
        opened = self.opened
        # Qt puts the modified mark in place of [*], and shows a doubled one as it is.
        name = f"{opened.name.replace('[*]', '[*][*]')}[*] – " if opened else "[*]"
        self.setWindowTitle(f"{name}Atomic Desktop")
        self.setWindowModified(bool(opened and opened.modified))

    def _show_trouble(self, cause: str) -> None:
        if self._trouble:
            self._trouble.remove()
        self._trouble = None
        if cause:
            text = f"Recovery copies are not being kept, so save often. {cause}."
            self._trouble = Banner(self, "alert", text, {"OK": lambda: self._show_trouble("")})

    def _show_unsaved_settings(self, cause: str) -> None:
        if not self._told_of_settings:
            self._told_of_settings = True
            text = f"Your settings could not be saved. They hold until you quit. {cause}."
            Banner(self, "alert", text, {"OK": lambda: None})


def _files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _source(data: QMimeData | None) -> Path | QImage | None:
    if data is None:
        return None
    if files := _files(data):
        return files[0]
    image = data.imageData() if data.hasImage() else None
    return image if isinstance(image, QImage) and not image.isNull() else None
