"""The File menu's ways to take a map out: PNG, PDF and paper."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog

from atomic_desktop.atomic.views.types import View
from atomic_desktop.files.errors import FileError
from atomic_desktop.render.export.images import (
    Paper,
    Steps,
    Version,
    for_export,
    page_steps,
    pdf_steps,
    png_steps,
)
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.export_progress import ExportProgress
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.messages import ask

_MENU = "file.export"
_TILED = "One inch to a Space, tiled over sheets with marks to join them."
_VERSIONS: dict[Version, tuple[str, str]] = {
    "players": ("The players’ version", "What their screen shows, with its fog."),
    "whole": (
        "The whole map, without secrets",
        "No fog, and only the tokens that the players see.",
    ),
    "gm": (
        "The GM’s version",
        "With notes, secret doors, locks, hidden tokens, and what is traced over a picture.",
    ),
}


class Exports:
    def __init__(self, context: BattleContext) -> None:
        self._context, action = context, context.workspace.action
        for id, text, export, help in (
            ("export_png", "PNG picture…", self._png, "All of the map as one picture."),
            ("export_a4", "PDF on A4…", partial(self._pdf, "A4"), _TILED),
            ("export_letter", "PDF on Letter…", partial(self._pdf, "Letter"), _TILED),
        ):
            action(_MENU, id, text, partial(self._with_view, export), help=help)
        context.workspace.menu(_MENU).addSeparator()
        self._tokens = action(
            _MENU,
            "export_with_tokens",
            "With tokens",
            lambda: None,
            help="Exports and prints show tokens, markers and dropped items.",
            checkable=True,
        )
        context.workspace.menu(_MENU).addSeparator()
        self._version: Version = "players"
        group = QActionGroup(context)
        for version, (text, help) in _VERSIONS.items():
            choose = partial(setattr, self, "_version", version)
            group.addAction(
                action(_MENU, f"export_version.{version}", text, choose, help=help, checkable=True)
            )
        group.actions()[0].setChecked(True)
        self._tokens.setChecked(True)
        action(
            "file",
            "print_map",
            "Print the map…",
            partial(self._with_view, self._print),
            "Ctrl+P",
            help=_TILED,
        )

    @property
    def _grid(self) -> bool:
        return self._context.canvas.renderer.look.grid

    def _with_view(self, export: Callable[[View], None], version: Version | None = None) -> None:
        context, tokens = self._context, self._tokens.isChecked()
        try:
            view = for_export(context.encounter, version or self._version, tokens=tokens)
        except FileError as error:
            whole = {"Use the whole map": lambda: self._with_view(export, "whole")}
            ask(context.workspace, str(error), "The whole map has no fog and no secrets.", whole)
        else:
            export(view)

    def _png(self, view: View) -> None:
        self._save("png", partial(png_steps, view, grid=self._grid))

    def _pdf(self, paper: Paper, view: View) -> None:
        size = QPageSize(QPageSize.PageSizeId[paper])
        self._save("pdf", partial(pdf_steps, view, paper=size, grid=self._grid))

    def _save(self, suffix: str, steps: Callable[[Path], Steps]) -> None:
        workspace, kind = self._context.workspace, suffix.upper()
        name = " ".join(re.findall(r"[\w'’-]+", self._context.encounter.title))[:80] or "Map"
        kinds, write = f"{kind} files (*.{suffix})", partial(self._write, steps)
        choose_file(workspace, f"Export as {kind}", kinds, write, save_as=f"{name}.{suffix}")

    def _write(self, steps: Callable[[Path], Steps], path: Path) -> None:
        success, failure = f"Exported {path.name}", f"{path.name} could not be written"
        ExportProgress(self._context.workspace.window(), partial(steps, path), success, failure)

    def _print(self, view: View) -> None:
        def start() -> None:
            if printer.outputFormat() == QPrinter.OutputFormat.PdfFormat:
                # The printer would write straight over the file, and check nothing.
                paper, sheets = printer.pageLayout().pageSize(), printer.pageRanges()
                to_file = partial(pdf_steps, view, paper=paper, sheets=sheets, grid=self._grid)
                self._write(to_file, Path(printer.outputFileName()))
            else:
                printer.setFullPage(True)
                steps = partial(page_steps, view, printer, grid=self._grid)
                success, failure = "Sent the map to the printer", "The map could not be printed"
                ExportProgress(workspace.window(), steps, success, failure, printer.abort)

        workspace, printer = self._context.workspace, QPrinter(QPrinter.PrinterMode.HighResolution)
        if sys.platform in ("win32", "darwin") and not printer.printerName():
            # Their print dialogs do not open without a printer.
            papers: tuple[Paper, ...] = "A4", "Letter"
            choices = {f"PDF on {paper}…": partial(self._pdf, paper, view) for paper in papers}
            ask(workspace, "No printer is installed", "A PDF can be printed elsewhere.", choices)
            return
        printer.setDocName("Map")  # The title may be a secret.
        dialog = QPrintDialog(printer, workspace)
        dialog.setWindowTitle("Print the map")
        dialog.finished.connect(lambda accepted: start() if accepted else None)
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)  # PySide hides this behind an overload that takes a slot.
