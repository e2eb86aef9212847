"""The triggers that have fired. Only the GM sees them, until one is applied."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from atomic_desktop.atlanta.commands.triggers import Dismiss, Spring
from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.text.descriptions import cue_words, reaction_words
from atomic_desktop.ui.atlanta import editors
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.widgets.chips import Chip
from atomic_desktop.ui.atlanta.widgets.labels import Notice, Paragraph
from atomic_desktop.ui.atlanta.widgets.layouts import WidgetList
from atomic_desktop.ui.widgets.cards import scrolling
from atomic_desktop.ui.widgets.text import column, row, with_role

_TALLEST = 250


class _WaitingTrigger(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._title, self._detail = Paragraph(role="strong", above=5), Paragraph(role="muted")
        self._apply, self._change, self._dismiss = buttons = [Chip("outlined") for _ in range(3)]
        self.setLayout(column(self._title, self._detail, row(*buttons, None, spacing=4), spacing=3))

    def display(self, context: AtlantaContext, waiting: Waiting) -> None:
        combat, perform, trigger = context.combat, context.session.perform, waiting.trigger
        who = None if waiting.character is None else combat.characters.get(waiting.character)
        by = f", by {who.name}" if who else ""
        self._title.display(f"{combat.opponents[waiting.opponent].name}: {trigger.name}")
        self._detail.display(f"Fired {cue_words(trigger)}{by}. {reaction_words(trigger.reaction)}.")
        self._apply.display(
            "Apply",
            name=f"Apply {trigger.name}",
            help="It happens, and the next post tells",
            press=partial(perform, Spring(waiting.id)),
        )
        self._change.display(
            "Change…",
            name=f"Change {trigger.name}",
            help="Apply it differently",
            press=partial(editors.change_trigger, context, waiting),
        )
        self._dismiss.display(
            "Dismiss",
            name=f"Dismiss {trigger.name}",
            help="Nothing happens, and nobody hears",
            press=partial(perform, Dismiss(waiting.id)),
        )


class TriggerQueue(QFrame):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__()
        self._context = context
        heading = Notice("eye-off", "accent", "Waiting triggers: only you see these", "heading")
        self._triggers = WidgetList(_WaitingTrigger, column(spacing=3))
        with_role(self, "card-outlined")
        self.setLayout(column(heading, self._triggers, spacing=3, margin=9))
        self.area = scrolling(column(self))
        """Holds the queue, and scrolls a long one."""
        self.area.hide()
        context.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_area()

    def refresh(self) -> None:
        queue = self._context.combat.queue
        for widget, waiting in self._triggers.one_for_each(queue):
            widget.display(self._context, waiting)
        self.area.setHidden(not queue)
        if queue:
            self._fit_area()

    def _fit_area(self) -> None:
        self.area.setFixedHeight(min(self.heightForWidth(self.width()), _TALLEST))
