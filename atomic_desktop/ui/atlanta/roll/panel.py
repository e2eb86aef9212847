"""The middle of the table. It shows the page for the picked player's next step."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame

from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.text.descriptions import step_title, step_words
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll.absorb_page import AbsorbPage
from atomic_desktop.ui.atlanta.roll.idle_page import IdlePage
from atomic_desktop.ui.atlanta.roll.open_page import OpenRollPage
from atomic_desktop.ui.atlanta.roll.page import StepPage
from atomic_desktop.ui.atlanta.roll.plan_page import PlanPage
from atomic_desktop.ui.atlanta.widgets.chips import chip_flow
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.widgets.text import column


class RollPanel(QFrame):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__()
        self.setAccessibleName("Roll panel")
        self._context = context
        self._idle, self._plan = IdlePage(context), PlanPage(context)
        self._open, self._absorb = OpenRollPage(context), AbsorbPage(context)
        self._pages = self._idle, self._plan, self._open, self._absorb
        self._page: StepPage = self._idle
        self._shown_step: object = None
        self._shown_character: int | None = None
        self._owed_heading, self._owed = Paragraph(role="heading", above=10), chip_flow()
        self.setLayout(
            column(*self._pages, self._owed_heading, self._owed, None, spacing=5, margin=12)
        )
        for page in self._pages:
            page.setVisible(page is self._page)
            page.changed.connect(self.refresh)
            page.focus_wanted.connect(self._focus_first_field)
            page.overridable.connect(self._on_overridable)
        context.changed.connect(self.refresh)
        context.picked.connect(self._focus_first_field)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._page.press_default()

    def refresh(self) -> None:
        context, combat = self._context, self._context.combat
        key, step = context.character, combat.step_of(context.character)
        shown = key, context.opponent, step and (step.kind, step.cause, step.roll and step.roll.id)
        if shown != self._shown_step:
            self._shown_step = shown
            for each in self._pages:
                each.reset()
            self._open.dice.clear()
        if key != self._shown_character:
            self._shown_character = key
            self._plan.dice.clear()
        focused = QApplication.focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        self._switch_to(self._display_page(combat, key, step), had_focus)
        self._show_owed(combat)
        if had_focus and focused and not (focused.isVisible() and focused.isEnabled()):
            self.setFocus()  # Qt would pass it on to some button, for the next Enter to press.

    def _display_page(self, combat: Combat, key: int | None, step: Step | None) -> StepPage:
        opponent = self._context.opponent
        if step and step.roll:
            self._open.display(step, step.roll)
            return self._open
        if step and step.kind == "absorb":
            self._absorb.display(step)
            return self._absorb
        if step:
            self._plan.display(step.character, step.opponent, step)
            return self._plan
        if key is None or opponent is None or combat.ending or combat.characters[key].taken_out:
            self._idle.display(combat, key)
            return self._idle
        if not (who := combat.characters[key]).approaches_left and self._context.approach is None:
            self._idle.show_message(f"{who.name} has no approach left", "Pick someone else.")
            return self._idle
        self._plan.display(key, opponent, None)
        return self._plan

    def _switch_to(self, page: StepPage, had_focus: bool) -> None:
        if page is not self._page:
            old, self._page = self._page, page
            if had_focus:
                self.setFocus()
            old.hide()
            page.show()

    def _show_owed(self, combat: Combat) -> None:
        """A chip for each other player who owes a step."""
        context = self._context
        first_steps = {step.character: step for step in reversed(combat.owed)}
        steps = [first_steps[key] for key in sorted(first_steps) if key != context.character]
        self._owed_heading.display("Still owed" if steps else None)
        for chip, step in self._owed.one_for_each(steps):
            chip.display(
                f"{combat.characters[step.character].name}: {step_title(step)}",
                tone="accent",
                help=f"Must {step_words(combat, step)}",
                press=partial(context.pick, character=step.character),
            )

    def _focus_first_field(self) -> None:
        fields = (each for each in self._page.fields() if each.isVisible() and each.isEnabled())
        next(fields, self).setFocus()

    def _on_overridable(self) -> None:
        self.setFocus()  # So that O overrides the rule, and is not typed as a die.
