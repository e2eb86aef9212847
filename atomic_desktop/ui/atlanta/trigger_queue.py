"""The triggers that have fired. Only the GM sees them, until one is applied."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from atomic_desktop.atlanta.commands.triggers import Dismiss, Spring
from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.text.descriptions import cue_words, reaction_words
from atomic_desktop.ui.atlanta import editors
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.widgets.bits import Bit
from atomic_desktop.ui.atlanta.widgets.panel import BitPanel, BitRow, line, words
from atomic_desktop.ui.widgets.cards import fill_card, scrolling
from atomic_desktop.ui.widgets.text import column

_TALLEST = 250


class TriggerQueue(BitPanel):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(margin=10, spacing=3)
        self._context = context
        self.area = scrolling(column(self))
        """Holds the queue, and scrolls a long one."""
        self.area.hide()
        context.changed.connect(self.refresh)

    def resizeEvent(self, event: object) -> None:
        super().resizeEvent(event)
        self.area.setFixedHeight(min(self.height(), _TALLEST))

    def refresh(self) -> None:
        queue = self._context.combat.queue
        self.area.setHidden(not queue)
        if queue:
            title = "Waiting triggers: only you see these"
            heading = words(title, "heading", icon="eye-off", colour="accent")
            self.show_rows([heading, *(row for each in queue for row in self._about(each))])

    def _about(self, waiting: Waiting) -> list[BitRow]:
        context, trigger = self._context, waiting.trigger
        combat, perform = context.combat, context.session.perform
        who = None if waiting.character is None else combat.characters.get(waiting.character)
        by = f", by {who.name}" if who else ""
        buttons = (
            Bit(text, "button", name=f"{text.rstrip('…')} {trigger.name}", help=help, press=press)
            for text, help, press in (
                (
                    "Apply",
                    "It happens, and the next post tells",
                    partial(perform, Spring(waiting.id)),
                ),
                (
                    "Change…",
                    "Apply it differently",
                    partial(editors.change_trigger, context, waiting),
                ),
                (
                    "Dismiss",
                    "Nothing happens, and nobody hears",
                    partial(perform, Dismiss(waiting.id)),
                ),
            )
        )
        return [
            words(f"{combat.opponents[waiting.opponent].name}: {trigger.name}", "strong", above=5),
            words(f"Fired {cue_words(trigger)}{by}. {reaction_words(trigger.reaction)}."),
            line(*buttons),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            fill_card(painter, QRectF(self.rect()), outlined=True)
