"""What the players call a token, and how it looks to them."""

from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.token import Mask, Token
from atomic_desktop.ui.battle.sheets.art import ArtField
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label, row, shortened


class MaskDialog(FormDialog[Mask]):
    guarded = False

    def __init__(self, parent: QWidget, token: Token, done: Done[Mask]) -> None:
        super().__init__(parent, "Public name and art", done)
        mask = token.mask or Mask()
        self._form = form = Form(Character(name=mask.name, icon=mask.icon, art=mask.art), self)
        who = shortened(token.name, 160)
        about = f"The players see this in place of {who}, until you unmask it."
        name = Titled(form.line("name", "Public name", named))
        self.setMinimumWidth(380)
        self.present(
            column(label(about, "muted", wrap=True), name, row(ArtField(form), None), spacing=12)
        )

    def value(self) -> Mask:
        face = self._form.value
        return Mask(name=face.name, icon=face.icon, art=face.art)
