"""Keys that must wait while the GM aims or answers, and the reason when a key does nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFrame, QMenu

from atomic_desktop.core.dice import D20
from atomic_desktop.core.questions import Roll
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.ability_actions import ITEM_KEYS, POWER_KEYS
from atomic_desktop.ui.battle.play.amending import KeptDice
from atomic_desktop.ui.battle.play.attack.aim_tool import AimTool
from atomic_desktop.ui.battle.play.move_tool import STEP_KEYS
from atomic_desktop.ui.widgets.actions import title_of, why_disabled
from atomic_desktop.ui.widgets.prompt import PromptBar
from atomic_desktop.ui.widgets.text import column, label, with_role

_DIGITS = frozenset("0123456789")
_NATURALS = {"C": 20, "F": 1}
_ROLL_KEYS = frozenset("CR")
"""They answer a roll, and are also Maneuvers that spend the Action at once."""
_WHILE_AMENDING = frozenset("OT")
_NEEDS = {
    "edit": "has nothing to work on",
    "token": "needs a selected token that it applies to",
    "battle": "needs someone who is acting or selected, and able to",
    "players": "does not apply to the players’ screen as it is now",
}
_ANSWER_FIRST = "Answer the question on the map first. Esc takes the action back"
_NOTICE_MS = 6000


class KeyNotice(QFrame):
    """A line at the foot of the map. Unlike a refusal, it leaves a waiting action as it is."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context.canvas)
        with_role(self, "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._canvas, self.text = context.canvas, label("", "accent", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.text, margin=10))
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()
        context.noticed.connect(self._on_noticed)
        for signal in (context.session.prompted, context.canvas.tools.changed):
            signal.connect(self.hide)

    def _on_noticed(self, text: str) -> None:
        self.text.setText(text)
        room, bar = self._canvas.rect(), self._canvas.findChild(PromptBar)
        width = min(self.fontMetrics().horizontalAdvance(text) + 60, room.width() - 24, 620)
        height = self.heightForWidth(width)
        self.setGeometry((room.width() - width) // 2, room.height() - height - 12, width, height)
        if bar and bar.isVisible() and bar.geometry().intersects(self.geometry()):
            self.move(self.x(), bar.y() - height - 6)
        self.show()
        self.raise_()
        self._timer.start()


class Keys(QObject):
    """An event filter for the keys that no field, list or tool has used."""

    def __init__(
        self, context: BattleContext, prompt: PromptBar, aim: Callable[[], AimTool | None]
    ) -> None:
        super().__init__(context)
        self._context, self._prompt, self._aim = context, prompt, aim
        self.notice = KeyNotice(context)
        context.workspace.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        key = QKeySequence(QKeyCombination(held, Qt.Key(event.key()))).toString()
        # Some layouts need Shift for a digit.
        key = event.text() if event.text() in _DIGITS and "Alt" not in key else key
        if event.type() == QEvent.Type.ShortcutOverride:
            # Accepted, it is no shortcut, and comes here again as a key press.
            event.setAccepted(self._intercepts(key))
            return event.isAccepted()
        if reason := self._use(key, event) if self._intercepts(key) else self._why_not(key, event):
            self._context.noticed.emit(reason)
        return False

    def _intercepts(self, key: str) -> bool:
        """Whether the key's usual command would spend, or throw away, what the GM did not mean."""
        aim = self._aim()
        if self._context.session.question:
            return key in _ROLL_KEYS or self._in_menus(key, "token", "map")
        if aim is None:
            return False
        if aim.amending:
            acts = key not in _WHILE_AMENDING and self._in_menus(key, "battle", "token")
            return acts or key in _DIGITS or key in _NATURALS
        if key in _DIGITS:
            return aim.takes_digits
        return key in _ROLL_KEYS or (key in _NATURALS and aim.typed_roll() is not None)

    def _use(self, key: str, event: QKeyEvent) -> str | None:
        aim = self._aim()
        if self._context.session.question or aim is None:
            self._prompt.take_focus()
            return _ANSWER_FIRST
        if aim.amending:
            dice = next(
                filter(KeptDice.isVisible, self._context.canvas.findChildren(KeptDice)), None
            )
            if dice and key in _DIGITS and dice.start_typing(key):
                return None
            if dice and key in _NATURALS and dice.set_natural(_NATURALS[key]):
                return None
            return "You are amending: Enter confirms it, and Esc leaves it as it was"
        if event.isAutoRepeat():  # The key that chose the ability is still down.
            return None
        roll = aim.typed_roll()
        if roll is None or (key in _NATURALS and roll.dice != D20):
            return f"You are aiming {aim.preview.name}: finish that, or press Esc first"
        aim.confirm()
        if isinstance(self._context.session.question, Roll):
            again = QKeyEvent(event.type(), event.key(), event.modifiers(), event.text())
            QApplication.sendEvent(self._prompt.field, again)
        return None

    def _why_not(self, key: str, event: QKeyEvent) -> str | None:
        context, action = self._context, next(iter(self._actions(key)), None)
        if action and action.isEnabled():  # It is held down, and does not repeat.
            return None
        slot, step = key in (*POWER_KEYS, *ITEM_KEYS), event.key() in STEP_KEYS
        if context.session.question and (action or slot):
            return _ANSWER_FIRST
        if context.mode == "build":
            if slot or self._in_menus(key, "battle"):
                return "That key is for Play (Ctrl+2)"
        elif slot and context.actor:
            return f"{context.actor.name} has no {'item' if key in ITEM_KEYS else 'Power'} on {key}"
        elif (slot or step) and not context.actor:
            return "Nobody is acting: click a token first"
        if action is None:
            return None
        needs = next((text for menu, text in _NEEDS.items() if self._in_menus(key, menu)), None)
        name = title_of(action).rstrip("…")
        return why_disabled(action) or f"“{name}” {needs or 'cannot be used just now'}"

    def _actions(self, key: str) -> list[QAction]:
        keys = QKeySequence(key)
        found = [each for each in self._context.workspace.actions() if keys in each.shortcuts()]
        return sorted(found, key=lambda action: not action.isEnabled())

    def _in_menus(self, key: str, *ids: str) -> bool:
        tops = [self._context.workspace.menu(id) for id in ids]
        menus = [each for top in tops for each in (top, *top.findChildren(QMenu))]
        return any(action in menu.actions() for action in self._actions(key) for menu in menus)
