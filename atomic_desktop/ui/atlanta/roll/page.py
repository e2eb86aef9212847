"""The base of the roll panel's pages. Each page shows one kind of step."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from atomic_desktop.atlanta.commands.rolling import LetOff
from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.core.commands import Command
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.widgets.chips import Chip
from atomic_desktop.ui.atlanta.widgets.labels import text_line
from atomic_desktop.ui.widgets.text import Elided, Part, column, row, tip
from atomic_desktop.ui.widgets.typed_text import HoldsText


class StepPage(QWidget):
    changed = Signal()
    """The GM set something on the page that is not in the combat, so it needs showing again."""
    focus_wanted = Signal()
    """The focus should go to the first field of whichever page is now showing."""
    overridable = Signal()
    """A command was refused by a rule that the GM can override."""

    def __init__(self, context: AtlantaContext) -> None:
        super().__init__()
        self.context = context
        self._title, self._drop = Elided(role="title"), Chip()

    def reset(self) -> None:
        """Forgets what the GM set, because another step is about to be shown."""

    def press_default(self) -> None:
        """Enter was pressed."""

    def fields(self) -> list[QLineEdit]:
        """The fields that may take the focus when the page is shown, the best first."""
        return []

    def set_body(self, *parts: Part) -> None:
        heading = row(self._title, self._drop, spacing=4)
        heading.setStretch(0, 1)
        self.setLayout(column(heading, *parts, spacing=5))

    def show_title(self, text: str, step: Step | None = None) -> None:
        self._title.setText(text)
        self._title.setToolTip(tip(text))
        self._title.setVisible(bool(text))
        self._drop.setVisible(step is not None and step.kind != "choice")
        if step:
            self._drop.display(
                "Take back" if step.kind == "action" else "Let off",
                help="Drop this step. A roll gives back all that it cost",
                press=partial(self.perform, LetOff(step.character)),
            )

    def perform(self, command: Command[Combat]) -> bool:
        session = self.context.session
        if session.perform(command):
            self.focus_wanted.emit()
            return True
        if session.refusal and session.refusal.rule:
            self.overridable.emit()
        return False


class DicePage(StepPage, HoldsText):
    """A page with a field for the dice that a player rolled on the forum."""

    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(context)
        self.dice = text_line("Dice", "Forum’s dice: + - 0 +")
        self.dice.setToolTip("Type four dice or their sum. Leave it empty, and the app rolls")
        self.dice.textEdited.connect(self.changed)

    def typed_dice(self) -> str | None:
        return self.dice.text().strip() or None

    def fields(self) -> list[QLineEdit]:
        return [self.dice]

    def perform(self, command: Command[Combat]) -> bool:
        """The dice are cleared, unless the command is refused."""
        typed = self.dice.text()
        self.dice.clear()
        if not (done := super().perform(command)):
            self.dice.setText(typed)
            self.dice.selectAll()
        return done

    def keep_text(self) -> str | None:
        if not (self.isHidden() or self.dice.isHidden()) and self.typed_dice():
            return f"The dice “{self.dice.text():.40}” have not been used"
        return None

    def show_text(self) -> None:
        self.context.table_wanted.emit()
        self.dice.setFocus()
