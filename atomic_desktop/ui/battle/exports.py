"""The File menu's ways to take a map out: PNG, PDF and paper."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QDialog, QFrame, QProgressDialog, QWidget

from atomic_desktop.atomic.view import View
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.ui.battle.table import Table
from atomic_desktop.ui.forms.files import choose_file
from atomic_desktop.ui.messages import ask, show_error
from atomic_desktop.ui.widgets import label, row, with_role

if TYPE_CHECKING:
    from atomic_desktop.render.export import Paper, Steps, Version

_MENU = "File/Export the map"
_TILED = "One inch to a Space, tiled over sheets with marks to join them."
_VERSIONS: "dict[Version, tuple[str, str]]" = {
    "players": ("The players’ version", "What their screen shows, with its fog."),
    "whole": ("The whole map, without secrets", "No fog, as for a battle mat."),
    "gm": (
        "The GM’s version",
        "With notes, secret doors, locks, hidden tokens, and what is traced over a picture.",
    ),
}


class Exports:
    def __init__(self, table: Table) -> None:
        self._table, action = table, table.workspace.action
        for text, export, help in (
            ("PNG picture…", self._png, "All of the map as one picture."),
            ("PDF on A4…", partial(self._pdf, "A4"), _TILED),
            ("PDF on Letter…", partial(self._pdf, "Letter"), _TILED),
        ):
            action(_MENU, text, partial(self._with_view, export), help=help)
        table.workspace.menu(_MENU).addSeparator()
        self._tokens = action(
            _MENU,
            "With tokens",
            lambda: None,
            help="Exports and prints show tokens, markers and dropped items.",
            checkable=True,
        )
        table.workspace.menu(_MENU).addSeparator()
        self._version: Version = "players"
        group = QActionGroup(table)
        for version, (text, help) in _VERSIONS.items():
            choose = partial(setattr, self, "_version", version)
            group.addAction(action(_MENU, text, choose, help=help, checkable=True))
        group.actions()[0].setChecked(True)
        self._tokens.setChecked(True)
        action(
            "File", "Print the map…", partial(self._with_view, self._print), "Ctrl+P", help=_TILED
        )

    @property
    def _grid(self) -> bool:
        return self._table.canvas.scene.look.grid

    def _with_view(self, export: Callable[[View], None], version: "Version | None" = None) -> None:
        from atomic_desktop.render.export import for_export

        table, tokens = self._table, self._tokens.isChecked()
        try:
            view = for_export(table.encounter, version or self._version, tokens=tokens)
        except FileError as error:
            whole = {"Use the whole map": lambda: self._with_view(export, "whole")}
            ask(table.workspace, str(error), "The whole map has no fog and no secrets.", whole)
        else:
            export(view)

    def _png(self, view: View) -> None:
        from atomic_desktop.render.export import png_steps

        self._save("png", lambda path: png_steps(view, path, grid=self._grid))

    def _pdf(self, paper: "Paper", view: View) -> None:
        from atomic_desktop.render.export import pdf_steps

        self._save("pdf", lambda path: pdf_steps(view, path, paper, grid=self._grid))

    def _say(self, text: str) -> None:
        canvas = self._table.canvas
        notice = with_role(QFrame(canvas), "floating")
        notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        notice.setLayout(row(label(text), margin=10))
        notice.adjustSize()
        notice.move(max((canvas.width() - notice.width()) // 2, 0), 10)
        notice.show()
        QTimer.singleShot(4000, notice, notice.deleteLater)

    def _save(self, suffix: str, steps: Callable[[Path], "Steps"]) -> None:
        def write(path: Path) -> None:
            progress = _Progress(workspace, steps(path), f"{path.name} could not be written")
            progress.completed.connect(lambda: self._say(f"Exported {path.name}"))

        workspace, kind = self._table.workspace, suffix.upper()
        name = " ".join(re.findall(r"[\w'’-]+", self._table.encounter.title))[:80] or "Map"
        kinds = f"{kind} files (*.{suffix})"
        choose_file(workspace, f"Export as {kind}", kinds, write, save_as=f"{name}.{suffix}")

    def _print(self, view: View) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        from atomic_desktop.render.export import page_steps

        def start() -> None:
            printer.setFullPage(True)
            steps = page_steps(view, printer, grid=self._grid)
            _Progress(workspace, steps, "The map could not be printed", printer.abort)

        workspace, printer = self._table.workspace, QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._table.encounter.title or "Map")
        dialog = QPrintDialog(printer, workspace)
        dialog.setWindowTitle("Print the map")
        dialog.finished.connect(lambda accepted: start() if accepted else None)
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)  # PySide hides this behind an overload that takes a slot.


class _Progress(QProgressDialog):
    """Takes one step of the work between each look at the mouse."""

    completed = Signal()

    def __init__(
        self, parent: QWidget, steps: "Steps", failure: str, abort: Callable[[], object] = bool
    ) -> None:
        super().__init__(parent, minimumDuration=300, autoReset=False)
        self.setWindowTitle("Exporting")
        self.setLabel(label("Drawing the map…"))
        self.setWindowModality(Qt.WindowModality.NonModal)
        self.setValue(0)
        self._steps, self._failure = steps, failure
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self._timer.start(0)
        self.canceled.connect(lambda: abort())
        self.canceled.connect(self._end)
        self.rejected.connect(self.canceled)

    def _step(self) -> None:
        try:
            with worded(writing=True):
                self.setValue(round(100 * next(self._steps)))
        except StopIteration:
            self._end()
            self.completed.emit()
        except FileError as error:
            self._end()
            show_error(self.parentWidget(), self._failure, f"{error}.")

    def _end(self) -> None:
        self._timer.stop()
        self._steps.close()
        self.reset()
        self.hide()
        self.deleteLater()
