"""The main window: it opens and closes documents, and shows the open one in a workspace."""

import gc
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.files.atomic_write import stamp_of
from atomic_desktop.files.encounter.archive import read_encounter
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.open_any import holds_map
from atomic_desktop.ui import games
from atomic_desktop.ui.shell import saving
from atomic_desktop.ui.shell.autosave import recovery_folder
from atomic_desktop.ui.shell.damage_notice import DamageNotice
from atomic_desktop.ui.shell.document import Document
from atomic_desktop.ui.shell.menus import Menus
from atomic_desktop.ui.shell.opening import import_as_encounter, read_or_report
from atomic_desktop.ui.shell.welcome import Welcome
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.user_data.settings import settings
from atomic_desktop.ui.widgets.banner import Banner
from atomic_desktop.ui.widgets.export_progress import quit_after_exports
from atomic_desktop.ui.widgets.file_dialog import MAP_PATTERNS, file_dialog
from atomic_desktop.ui.widgets.messages import show_error
from atomic_desktop.ui.widgets.pasted import files_in, source_in
from atomic_desktop.ui.workspace import FileRequest, Workspace

_FILTERS = f"Encounters and maps (*.atomic {MAP_PATTERNS});;Encounters (*.atomic);;All files (*)"
_COLLECT_AFTER = 300
"""Milliseconds, so that the next map's first frame does not wait."""


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document: Document | None = None
        self._workspaces: dict[games.Game, Workspace] = {}
        self._autosave_banner: Banner | None = None
        self._told_of_settings = False
        self._may_close = False
        self._damage_notice = DamageNotice(self)
        self.menus = Menus(self, self)
        self._update_title()
        settings.failed.connect(self._on_settings_failed)
        if not self.restoreGeometry(settings.data("geometry")):
            room = self.screen().availableSize()
            self.resize(room.boundedTo(QSize(1600, 940)))
            if room.width() <= 1600:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    @property
    def workspace(self) -> Workspace | None:
        """The one that shows `document`."""
        return self._workspaces[self.document.encounter.game] if self.document else None

    def start(self, path: Path | None = None) -> None:
        """Shows the window, with this file or the welcome page."""
        if path and not holds_map(path):
            # Before the first frame, so that the welcome page is not built for nothing.
            with suppress(FileError):  # `open_file` says why, once there is a window to say it in.
                self._open_saved(read_encounter(path, wait=False), path)
        if not self.document:
            self.show_welcome()
        self.show()
        if path and not self.document:
            self.open_file(path)
        if any(recovery_folder().glob("*.open")):
            from atomic_desktop.ui.shell.recovery.offer import RecoveryOffer

            RecoveryOffer(
                self, lambda: self.document, self.show_document, self.browse_copies
            ).start()

    def open_encounter(
        self, encounter: AnyEncounter, *, unsaved: bool = False, building: bool = False
    ) -> None:
        """Opens an encounter that has no file in the place of whatever is open, without asking."""
        self.show_document(Document(encounter, unsaved=unsaved, building=building))

    def confirm_discard(self, then: saving.Then) -> None:
        """Runs `then` once the GM has saved, or given up, the changes to the open encounter."""
        saving.confirm_discard(self, self.document, then)

    def save(self) -> None:
        if self.document:
            saving.save(self, self.document)

    def save_as(self) -> None:
        if self.document:
            saving.save_as(self, self.document)

    def close_encounter(self) -> None:
        self.confirm_discard(self.show_welcome)

    def show_welcome(self) -> None:
        self.show_document(None)
        self._show_page(Welcome(self.menus.starts, self.open_example, self.open_file))

    def new_map(self) -> None:
        blank = Encounter(fog=Fog(mode="sight"))
        self.confirm_discard(lambda: self.open_encounter(blank, building=True))

    def new_combat(self) -> None:
        self.confirm_discard(lambda: self.open_encounter(self._workspace_of("atlanta").blank()))

    def choose_file(self) -> None:
        file_dialog(self, "Open", _FILTERS, lambda name: self.open_file(Path(name))).open()

    def open_file(self, path: Path) -> None:
        """Opens an encounter, or imports a map of any kind."""
        if holds_map(path):
            self._import(path)
        else:
            self._read_and_open(path, FileRequest(path, lambda _: None, lambda: None))

    def _open_for_workspace(self, request: FileRequest) -> None:
        source, own = request.source, self.document and self.document.path

        def open_new() -> None:
            self.open_encounter(source, unsaved=True)
            request.then()

        if not isinstance(source, Path):
            self.confirm_discard(open_new)
        elif own and own.resolve() == source.resolve():
            show_error(self, f"“{source.name}” is open already", "Choose another file.")
        else:
            self._read_and_open(source, request)

    def _read_and_open(self, path: Path, request: FileRequest) -> None:
        stamp, encounter = stamp_of(path), read_or_report(self, path)

        def go_on() -> None:
            # The answer to "Save?" may have written this very file.
            if newest := encounter if stamp_of(path) == stamp else read_or_report(self, path):
                self._open_saved(newest, path)
                request.then()

        if encounter and (reason := request.objection(encounter)):
            show_error(self, f"“{path.name}” cannot be used", f"{reason}.")
        elif encounter:
            self.confirm_discard(go_on)

    def open_example(self, path: Path) -> None:
        if encounter := read_or_report(self, path):
            self.confirm_discard(lambda: self.open_encounter(encounter))

    def paste(self) -> None:
        """Opens the picture or the file that is on the clipboard."""
        if source := source_in(QApplication.clipboard().mimeData()):
            self._open_source(source)
        else:
            show_error(self, "Nothing to paste", "Copy a picture of a map first.")

    def browse_copies(self) -> None:
        from atomic_desktop.ui.shell.recovery.browser import CopyBrowser

        def restore(encounter: AnyEncounter) -> None:
            self.confirm_discard(lambda: self.open_encounter(encounter, unsaved=True))

        recorder = self.document.autosaver.recorder() if self.document else None
        CopyBrowser(self, recorder, restore).open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if files_in(event.mimeData()) or event.mimeData().hasImage():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        if source := source_in(event.mimeData()):
            # Never a move, which would let the file manager delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self._open_source(source)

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
            self.show_document(None)

    def _open_source(self, source: Path | QImage) -> None:
        if isinstance(source, Path):
            self.open_file(source)
        else:
            self._import(source)

    def _import(self, source: Path | QImage) -> None:
        def done(encounter: Encounter) -> None:
            if isinstance(source, Path):
                recent.remember(source)
            self.open_encounter(encounter, unsaved=True, building=True)

        import_as_encounter(self, source, done, self.confirm_discard)

    def _open_saved(self, encounter: AnyEncounter, path: Path) -> None:
        self.show_document(Document(encounter, path.absolute(), stamp_of(path)))
        recent.remember(path)

    def _workspace_of(self, game: games.Game) -> Workspace:
        """Each is built once, when an encounter of its game is first opened."""
        if game not in self._workspaces:
            workspace = games.new_workspace(game)
            workspace.setParent(self)
            workspace.paste_other.connect(self.paste)
            workspace.file_wanted.connect(self._open_for_workspace)
            self._workspaces[game] = workspace
        return self._workspaces[game]

    def show_document(self, new: Document | None) -> None:
        """Closes the open document, without asking, and shows this one."""
        if (old := self.document) and (workspace := self.workspace):
            workspace.leave()
            self._damage_notice.cancel()
            old.changed.disconnect(self._update_title)
            old.close()
            self.document = None
            self._on_autosave_error_changed("")
            # A closed map's caches refer to each other, so only the collector frees them.
            QTimer.singleShot(_COLLECT_AFTER, self, gc.collect)
        if new:
            workspace = self._workspace_of(new.encounter.game)
            self.document = new
            new.changed.connect(self._update_title)
            new.autosaver.error_changed.connect(self._on_autosave_error_changed)
            workspace.enter(new.history, new.view)
            new.attach(workspace.session)
            self._show_page(workspace)
            self._damage_notice.check(new.name, new.encounter)

    def _show_page(self, page: QWidget) -> None:
        """`page` is a workspace or the welcome page."""
        if (old := self.centralWidget()) is not page:
            if isinstance(old, Workspace):
                old.set_visible_with_docks(False)
                self.takeCentralWidget()  # Qt deletes a central widget that is replaced.
                old.setParent(self)
            self.menus.show_for(self.workspace)
            self.setCentralWidget(page)
            if isinstance(page, Workspace):
                page.set_visible_with_docks(True)
        self._update_title()
        page.setFocus()

    def _update_title(self) -> None:
        document = self.document
        # Qt puts the modified mark in place of [*], and shows a doubled one as it is.
        busy = " (saving…)" if document and document.saving else ""
        name = f"{document.name.replace('[*]', '[*][*]')}[*]{busy} – " if document else "[*]"
        self.setWindowTitle(f"{name}Atomic Desktop")
        self.setWindowModified(bool(document and document.modified))

    def _on_autosave_error_changed(self, cause: str) -> None:
        if self._autosave_banner:
            self._autosave_banner.remove()
        self._autosave_banner = None
        if cause:
            text = f"Recovery copies are not being kept, so save often. {cause}."
            dismiss = partial(self._on_autosave_error_changed, "")
            self._autosave_banner = Banner(self, "alert", text, {"OK": dismiss})

    def _on_settings_failed(self, cause: str) -> None:
        if not self._told_of_settings:
            self._told_of_settings = True
            text = f"Your settings could not be saved. They hold until you quit. {cause}."
            Banner(self, "alert", text, {"OK": lambda: None})
