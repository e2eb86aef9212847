"""Asks how many Spaces to add to each side of the map."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout

from atomic_desktop.board.editing.resizing import resized
from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.ui.battle.build.tool import Edit
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.forms.undo import EditorHistory
from atomic_desktop.ui.widgets.number_box import NumberBox, all_read
from atomic_desktop.ui.widgets.text import column, label, with_role

_SIDES = {"Left": (1, 0), "Top": (0, 1), "Right": (1, 2), "Bottom": (2, 1)}


class ResizeDialog(QDialog):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context.workspace)
        self._context = context
        self.setWindowTitle("Resize map")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        grid = QGridLayout()
        grid.setSpacing(12)
        self.sides: dict[str, NumberBox] = {}
        for name, place in _SIDES.items():
            spin = self.sides[name] = NumberBox()
            spin.setAccessibleName(name)
            spin.setRange(-MOST_SPACES, MOST_SPACES)
            spin.valueChanged.connect(self._show_size)
            grid.addLayout(column(label(name, "heading"), spin, spacing=2), *place)
        for index in range(3):
            grid.setColumnMinimumWidth(index, 120)
            grid.setColumnStretch(index, 1)
        self._size = label("", "title")
        self._size.setAlignment(Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(self._size, 1, 1)
        self._remark = label("", "muted")
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._ok = buttons.button(standard.Ok)
        heading = label("Add Spaces to any side. A negative number crops.")
        self.setLayout(layout := column(heading, self._remark, buttons, spacing=14, margin=18))
        layout.insertLayout(1, grid)
        self._show_size()
        EditorHistory(self)

    def accept(self) -> None:
        if not all_read(self):
            return
        left, top, right, bottom = self._values()
        self._context.session.perform(
            Edit("Resize map", lambda it: resized(it, left, top, right, bottom), shift=(left, top))
        )
        self._context.canvas.fit()
        super().accept()

    def _values(self) -> list[int]:
        return [spin.value() for spin in self.sides.values()]

    def _show_size(self) -> None:
        board = self._context.encounter.board
        left, top, right, bottom = self._values()
        width, height = board.width + left + right, board.height + top + bottom
        fits = 1 <= width <= MOST_SPACES and 1 <= height <= MOST_SPACES
        self._size.setText(f"{width} × {height}")
        self._ok.setEnabled(fits)
        limit = f"A map is 1 to {MOST_SPACES} Spaces each way."
        self._remark.setText(f"It is {board.width} × {board.height} now." if fits else limit)
        with_role(self._remark, "muted" if fits else "bad")
