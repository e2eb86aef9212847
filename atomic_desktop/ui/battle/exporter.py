"""One export or print of the map, from its dialog to its progress."""

import re
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QPageSize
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


class Exporter:
    def __init__(self, context: BattleContext, version: Version, *, tokens: bool) -> None:
        self._context, self._version, self._tokens = context, version, tokens
        self._grid = context.canvas.renderer.look.grid

    def run(self, export: Callable[[View], None], version: Version | None = None) -> None:
        context, tokens = self._context, self._tokens
        try:
            view = for_export(context.encounter, version or self._version, tokens=tokens)
        except FileError as error:
            whole = {"Use the whole map": lambda: self.run(export, "whole")}
            ask(context.workspace, str(error), "The whole map has no fog and no secrets.", whole)
        else:
            export(view)

    def png(self, view: View) -> None:
        self._save("png", partial(png_steps, view, grid=self._grid))

    def pdf(self, paper: Paper, view: View) -> None:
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

    def paper(self, view: View) -> None:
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
            choices = {f"PDF on {paper}…": partial(self.pdf, paper, view) for paper in papers}
            ask(workspace, "No printer is installed", "A PDF can be printed elsewhere.", choices)
            return
        printer.setDocName("Map")  # The title may be a secret.
        dialog = QPrintDialog(printer, workspace)
        dialog.setWindowTitle("Print the map")
        dialog.finished.connect(lambda accepted: start() if accepted else None)
        dialog.finished.connect(dialog.deleteLater)
        QDialog.open(dialog)  # PySide hides this behind an overload that takes a slot.
