"""Shows a grid over a picture, for the GM to accept or correct."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QPushButton, QWidget

from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.background import laid_under
from atomic_desktop.files.importing.grid import LARGEST_CELL, Grid, Size, boxed
from atomic_desktop.files.importing.grid_detect import Finding
from atomic_desktop.render.cache.mipmaps import mipmaps_of
from atomic_desktop.ui.importing.grid_view import GridView
from atomic_desktop.ui.widgets.forms.form import Form
from atomic_desktop.ui.widgets.forms.undo import EditorHistory
from atomic_desktop.ui.widgets.number_box import DecimalBox, all_read
from atomic_desktop.ui.widgets.text import button, column, label, row, tip

_DRAG_TOLERANCE = 4
"""Screen pixels by which a dragged corner may miss the crossing that it was aimed at."""


class _Aligned(Frozen):
    grid: Grid


class GridDialog(QDialog):
    """The dialog that aligns a grid with a picture.

    The exact grid is kept. The fields show it rounded, and are read only when edited.
    """

    chosen = Signal(object)

    def __init__(
        self, parent: QWidget, blob: Blob, size: Size, finding: Finding, under: Board | None = None
    ) -> None:
        """`under` is the map that the picture goes under, if it is not to make a new one."""
        super().__init__(parent)
        self.setWindowTitle("Align the grid")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._blob, self._size, self._under = blob, size, under
        self._candidates = finding.candidates
        self._shown: dict[str, float] = {}
        self._box: tuple[QRectF, float] | None = None
        walls = [*under.walls, *(Wall(*d.a, *d.b) for d in under.doors)] if under else []
        self.view = view = GridView(mipmaps_of(blob), size, walls)
        view.boxed.connect(self._on_boxed)

        doubt = "Not sure of the grid" if finding.candidates else "No grid found"
        self._choices = [self._choice(grid) for grid in finding.candidates]
        self._fault = label(role="bad", wrap=True)
        self._use = button("Use this grid", self.accept, "primary")
        panel = QWidget()
        panel.setFixedWidth(290)
        panel.setLayout(
            column(
                label("Check the grid" if finding.sure else doubt, "title"),
                label(finding.reason, "" if finding.sure else "accent", wrap=True),
                column(*self._choices, spacing=4),
                self._make_fields(),
                self._fault,
                None,
                row(None, button("Cancel", self.reject), self._use),
            )
        )
        zoom = row(
            button("", lambda: view.zoom_by(1.6), icon="magnify-plus-outline", help="Zoom in"),
            button(
                "", lambda: view.zoom_by(1 / 1.6), icon="magnify-minus-outline", help="Zoom out"
            ),
            button("Fit", view.fit, help="Show the whole picture"),
            label("The wheel zooms, and a right drag pans. Check the far corners.", "muted"),
            None,
        )
        left = column(view, zoom)
        left.setStretch(0, 1)
        self.setLayout(row(left, panel, spacing=14, margin=12))
        self._use.setDefault(True)
        first = finding.candidates[0] if finding.candidates else Grid(max(size) / 30)
        self._form = Form(_Aligned(grid=first), self)
        self._set(first)
        EditorHistory(self).restored.connect(self._show)
        if finding.candidates:
            self._use.setFocus()
        else:
            self.columns.setFocus()
            self.columns.selectAll()
        room = self.screen().availableSize()
        self.resize(min(1500, room.width() * 9 // 10), min(950, room.height() * 7 // 8))

    @property
    def grid(self) -> Grid:
        return self._form.value.grid

    def _choice(self, grid: Grid) -> QPushButton:
        columns, rows = grid.spaces(self._size)
        text = f"{columns} × {rows} Spaces, {round(grid.cell, 2):g} pixels each"
        choice = button(text, lambda: self._set(grid))
        choice.setCheckable(True)
        return choice

    def _make_fields(self) -> QWidget:
        width, height = self._size
        far = MOST_SPACES * max(self._size)

        def field(
            name: str, low: float, high: float, decimals: int, typed: Callable[[float], object]
        ) -> DecimalBox:
            box = DecimalBox(decimals=decimals, minimum=low, maximum=high)
            box.setAccessibleName(name)
            box.setMinimumWidth(60)
            # Qt reports Enter as a change, which would round the exact value.
            box.valueChanged.connect(lambda value: value != self._shown.get(name) and typed(value))
            return box

        def count(name: str, side: int) -> DecimalBox:
            return field(name, 1, 99_999, 0, lambda n: self._set(Grid(side / n)))

        self.columns, self.rows = count("Columns", width), count("Rows", height)
        self.cell = field("Pixels to a Space", 1, LARGEST_CELL, 3, lambda v: self._edit(cell=v))
        self.cell.setSingleStep(0.1)
        self.across = field("Shift right", -far, far, 1, lambda v: self._edit(x=v))
        self.down = field("Shift down", -far, far, 1, lambda v: self._edit(y=v))
        for shift in (self.across, self.down):
            shift.setToolTip(tip("Moves the grid over the picture, in the picture's pixels"))
        self.cells = field("Cells across the box", 1, MOST_SPACES, 0, self._count_box)
        self.cells.setValue(self.view.cells)

        form = QGridLayout(fields := QWidget())
        form.setContentsMargins(0, 4, 0, 0)
        form.setVerticalSpacing(5)
        form.setColumnStretch(1, 1)
        for part in (
            "Drag a box over a few cells",
            self.cells,
            "Or type it",
            *(self.columns, self.rows, self.cell, self.across, self.down),
        ):
            at = form.rowCount()
            if isinstance(part, str):
                form.addWidget(label(part, "heading"), at, 0, 1, 2, Qt.AlignmentFlag.AlignBottom)
                form.setRowMinimumHeight(at, 24)
            else:
                form.addWidget(label(part.accessibleName()), at, 0)
                form.addWidget(part, at, 1)
        return fields

    def _on_boxed(self, box: QRectF, free: bool) -> None:
        self._box = box, 0 if free else _DRAG_TOLERANCE / self.view.scale
        self._count_box(self.cells.value())

    def _count_box(self, cells: float) -> None:
        self.view.cells = self._shown[self.cells.accessibleName()] = int(cells)
        if self._box:
            box, slack = self._box
            corners = box.left(), box.top(), box.right(), box.bottom()
            self._set(boxed(corners, int(cells), self._size, self._candidates, slack))

    def _set(self, grid: Grid) -> None:
        """Uses a grid's lines, choosing the first line so that the picture moves least."""
        old = self._under and self._under.picture
        self._use_grid(grid.near(old.origin if old else grid.origin))

    def _edit(self, **changes: float) -> None:
        self._use_grid(self.grid._replace(**changes))

    def _use_grid(self, grid: Grid) -> None:
        self._form.replace(self._form.value.but(grid=grid))
        self._show()

    def _show(self) -> None:
        grid = self.view.grid = self.grid
        self.view.update()
        fields = (self.columns, self.rows, self.cell, self.across, self.down)
        for box, value in zip(fields, (*grid.spaces(self._size), *grid), strict=True):
            # Rewriting the field that is being typed in would move its cursor.
            if box.value() != round(value, box.decimals()):
                with QSignalBlocker(box):
                    box.setValue(value)
            self._shown[box.accessibleName()] = box.value()
        for choice, each in zip(self._choices, self._candidates, strict=True):
            choice.setChecked(each.cell == grid.cell and each.miss(grid.x, grid.y) < 1e-6)
        fault = ""
        try:
            if self._under:
                laid_under(self._under, self._blob, self._size, grid)
            else:
                grid.board(self._blob, self._size)
        except FileError as error:
            fault = f"{error}."
        self._fault.setText(fault)
        self._fault.setVisible(bool(fault))
        self._use.setEnabled(not fault)

    def accept(self) -> None:
        if not all_read(self):
            return
        grid = self.grid
        super().accept()
        self.chosen.emit(grid)
