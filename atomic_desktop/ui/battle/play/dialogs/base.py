"""The frame of the small dialogs of Play."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout

from atomic_desktop.atomic.model.token import Token
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.forms.undo import EditorHistory
from atomic_desktop.ui.widgets.number_box import NumberBox, all_read
from atomic_desktop.ui.widgets.text import column, named


class PlayDialog(QDialog):
    def __init__(self, context: BattleContext, title: str, verb: str) -> None:
        super().__init__(context.workspace)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.context = context
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._submit_if_read)
        buttons.rejected.connect(self.reject)
        self.body = column(buttons, spacing=12, margin=16)
        self.body.insertLayout(0, self.form)
        self.setLayout(self.body)
        self.go.setDefault(True)

    def open(self) -> None:
        EditorHistory(self)
        super().open()

    def _submit_if_read(self) -> None:
        if all_read(self):
            self.submit()

    def submit(self) -> None:
        raise NotImplementedError

    def close_to_map(self) -> None:
        """Closes and focuses the map. Call it before performing, so a question gets the keys."""
        self.accept()
        self.context.workspace.window().activateWindow()
        self.context.canvas.setFocus()


def token_box(name: str, tokens: list[Token], chosen: Token | None) -> QComboBox:
    box = named(QComboBox(), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for token in tokens:
        box.addItem(token.name, token.id)
    box.setCurrentIndex(max(box.findData(chosen.id), 0) if chosen else 0)
    return box


def number_box(name: str, low: int, high: int, value: int) -> NumberBox:
    box = named(NumberBox(minimum=low, maximum=high), name)
    box.setValue(value)
    return box
