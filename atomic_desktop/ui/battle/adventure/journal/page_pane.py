"""One page, to read or to edit. Its typing goes into the history, a passage to a step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QTextCursor
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from atomic_desktop.atomic.commands.adventure.journal import EditPage, RollDice
from atomic_desktop.atomic.model.events.gm import DiceRolled
from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.atomic.text.pages import page_title
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.files.markdown.writing import write_blocks
from atomic_desktop.ui.battle.adventure.journal.document import blocks_of
from atomic_desktop.ui.battle.adventure.journal.editor import PageEditor
from atomic_desktop.ui.battle.adventure.journal.link_picker import LinkPicker
from atomic_desktop.ui.battle.adventure.journal.links import describe, follow
from atomic_desktop.ui.battle.adventure.journal.pin_tool import PinTool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.text import button, by_tab, column, label, named, row, tip, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, TextLine, is_key, too_long

_KEPT_AFTER = 700
"""Milliseconds from a letter to the history, and so to the recovery copy."""
_LONGEST_STEP = 20
"""How many of those can make up one step."""


def icon_button(icon: str, name: str, run: Callable[[], object] | None = None) -> QToolButton:
    result = by_tab(named(QToolButton(), name.partition(" (")[0]))
    result.setIcon(theme.icon(icon))
    result.setToolTip(tip(name))
    if run:
        result.clicked.connect(lambda: run())
    return result


def menu_button(menu: QMenu) -> QToolButton:
    result = icon_button("dots-horizontal", "More")
    result.setMenu(menu)
    result.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return result


def _alike(first: str, second: str) -> int:
    """How many letters two texts start with in common."""
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


class PagePane(QWidget, HoldsText):
    back_wanted = Signal()
    editing_changed = Signal(bool)

    def __init__(self, context: BattleContext, menu: QMenu) -> None:
        super().__init__()
        self._context = context
        self.page: Page | None = None
        """The page as the encounter has it."""
        self._written = ""
        """The editor's text when it was last loaded or kept."""
        self._typed = self._keeping = False
        self._step: object = None
        self._joined = 0
        self._soon = QTimer(self, singleShot=True, interval=_KEPT_AFTER)
        self._soon.timeout.connect(self._keep)
        self.text = text = PageEditor(
            lambda address: describe(context.encounter, address),
            lambda handout: context.encounter.was_shown(handout),
        )
        self.heading = label("", "title", wrap=True)
        self.title = named(TextLine(hint="Title"), "Title")
        self.status = label("", "accent", wrap=True)
        self._edit = icon_button("pencil", "Edit", lambda: self.set_editing(True))
        self._done = button("Done", lambda: self.set_editing(False), "primary")
        self._pin = icon_button("pin", "Pin to the map", self.pin)
        back = icon_button("arrow-left", "All pages", self.back_wanted.emit)
        self._formats = self._format_buttons()
        self._bar = QWidget()
        self._bar.setLayout(row(*self._formats.values(), None, spacing=1))
        head = row(back, self.heading, self.title, self._pin, self._edit, self._done, spacing=2)
        head.addWidget(menu_button(menu))
        head.setStretchFactor(self.heading, 1)
        self.status.setContentsMargins(8, 0, 4, 4)
        self.setLayout(column(head, self._bar, text, self.status, spacing=4, margin=4))
        for each in (text, self.title):
            each.installEventFilter(self)
        text.page_document.contentsChange.connect(self._on_typed)
        self.title.textEdited.connect(self._on_typed)
        self.title.returnPressed.connect(text.setFocus)
        text.pausing.connect(self.keep_text)
        text.cursorPositionChanged.connect(self._show_formats)
        text.link_wanted.connect(self._pick_link)
        text.told.connect(self.say)
        text.link_clicked.connect(lambda address: self.say(follow(context, address)))
        text.dice_clicked.connect(self._roll)
        text.show_clicked.connect(lambda it: context.show_handout.emit(it, self._name))
        self._rolled = ""
        context.session.committed.connect(self._drop_roll)
        self._show_mode()

    @property
    def editing(self) -> bool:
        return not self.text.isReadOnly()

    @property
    def _name(self) -> str:
        return page_title(self.page) if self.page else ""

    def show_page(self, page: Page | None) -> None:
        """Drops any text that has not been kept."""
        self.page, self._step, self._typed = page, None, False
        self.say("")
        if page is None:
            self.set_editing(False)
        self._load()

    def follow(self, page: Page) -> None:
        """Catches up with the encounter, after Undo or any other change."""
        if self._keeping or page is self.page:
            self.page = page
            self.text.mark_shown()
        elif not self._typed:
            old, scroll = self.text.toPlainText(), self.text.verticalScrollBar().value()
            self.page = page
            self._load()
            self.text.verticalScrollBar().setValue(scroll)
            if self.editing and old != self.text.toPlainText():
                self._go_to_change(old)

    def set_editing(self, editing: bool) -> None:
        if editing == self.editing or self.keep_text():
            return
        bar = self.text.verticalScrollBar()
        share = bar.value() / max(bar.maximum(), 1)
        self.text.setReadOnly(not editing)
        self._show_mode()
        self.editing_changed.emit(editing)
        self._load()
        bar.setValue(round(share * bar.maximum()))
        if not editing:
            self._context.canvas.setFocus()
        elif self.page and not (self.page.title or self.page.text):
            self.title.setFocus()
        else:
            if not share:
                self.text.moveCursor(QTextCursor.MoveOperation.End)
            else:
                self.text.setTextCursor(self.text.cursorForPosition(self.text.rect().center()))
                self.text.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
            self.text.setFocus()

    def pin(self) -> None:
        if self.page:
            self._context.canvas.tools.take_up(PinTool(self._context, self.page.id))

    def say(self, text: str, role: str = "accent") -> None:
        with_role(self.status, role).setText(text)
        self.status.setVisible(bool(text))

    def keep_text(self) -> str | None:
        fault = self._keep()
        self._step = None
        return fault

    def show_text(self) -> None:
        if self.page:
            self._context.page_wanted.emit(self.page.id)
        self.text.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.FocusOut:
            self.keep_text()
        elif (
            kind == QEvent.Type.Leave
        ):  # On its way to a button such as Undo, which takes no focus.
            self._keep()
        elif kind == QEvent.Type.ShortcutOverride and watched is self.title:
            # In the window, Ctrl+B would take the party to a brawl.
            event.setAccepted(is_key(event, tuple(self.text.own_keys())))
            return event.isAccepted()
        elif kind == QEvent.Type.KeyPress and is_key(event, ("Esc",)):
            self.set_editing(False)
            if not self.editing:
                self._context.canvas.setFocus()
            return True
        return False

    def _keep(self) -> str | None:
        self._soon.stop()
        if not (self.page and self._typed) or self._keeping:
            return None
        session, document = self._context.session, self.text.page_document
        text, title = write_blocks(blocks_of(document)), self.title.text().strip()
        if fault := too_long(title, LONGEST_NAME):  # The text is kept all the same.
            title = self.page.title
        if (text, title) != (self._written, self.page.title):
            new_text = None if text == self._written else text
            command = EditPage(self.page.id, title, new_text, tuple(document.pictures.values()))
            last, self._keeping = session.history.step, True
            try:
                done = session.perform(command)
            finally:
                self._keeping = False
            if not done:
                reason = session.refusal.reason if session.refusal else "It could not be kept"
                session.cancel()
                self.say(f"{reason}.", "bad")
                return f"The page {self._name}: {reason}."
            self._joined = self._joined + 1 if last is self._step else 0
            if self._joined % _LONGEST_STEP and session.history.step is not last:
                session.history.join_last_two()
            self._step, self._written = session.history.step, text
        if fault:
            self.say(f"The title: {fault}.", "bad")
            return f"The title of the page: {fault}."
        if self.status.property("role") == "bad":
            self.say("")
        self._typed = False
        return None

    def _on_typed(self) -> None:
        if self.editing and not self._keeping:
            self._typed = True
            if not self._soon.isActive():
                self._soon.start()

    def _load(self) -> None:
        page, self._keeping = self.page or Page(id=0), True
        self.text.show_page(page)
        self._keeping = False
        self._written = write_blocks(blocks_of(self.text.page_document)) if self.editing else ""
        self.title.setText(page.title)
        self.heading.setText(page.title or "Note")

    def _go_to_change(self, old: str) -> None:
        new, cursor = self.text.toPlainText(), self.text.textCursor()
        start = _alike(old, new)
        same_end = _alike(old[start:][::-1], new[start:][::-1])
        cursor.setPosition(len(new[: len(new) - same_end].encode("utf-16-le")) // 2)
        self.text.setTextCursor(cursor)

    def _show_mode(self) -> None:
        for each in (self.title, self._bar, self._done):
            each.setVisible(self.editing)
        for other in (self.heading, self._edit):
            other.setVisible(not self.editing)
        hint = "Write or paste here. Type @ to link to a page, a scene or a fight."
        self.text.setPlaceholderText(hint if self.editing else "This page is empty.")
        # While the GM reads, the keys stay with the map.
        policy = Qt.FocusPolicy.StrongFocus if self.editing else Qt.FocusPolicy.TabFocus
        self.text.setFocusPolicy(policy)

    def _format_buttons(self) -> dict[str, QToolButton]:
        text = self.text
        bullets, numbers = (partial(text.toggle_list, numbered=it) for it in (False, True))
        buttons = {
            "heading": icon_button("format-header-pound", "Heading (Ctrl+H)", text.cycle_heading),
            "bold": icon_button("format-bold", "Bold (Ctrl+B)", text.toggle_bold),
            "italic": icon_button("format-italic", "Italic (Ctrl+I)", text.toggle_italic),
            "bullets": icon_button("format-list-bulleted", "Bullets", bullets),
            "numbers": icon_button("format-list-numbered", "Numbers", numbers),
            "aloud": icon_button("bullhorn-outline", "Read aloud (Ctrl+R)", text.toggle_aloud),
        }
        for each in buttons.values():
            each.setCheckable(True)
        buttons["link"] = icon_button("link-variant", "Link (Ctrl+K, or @)", self._pick_link)
        buttons["picture"] = icon_button("image-plus", "Picture", self._pick_picture)
        for key in ("aloud", "link", "picture"):
            buttons[key].setText(buttons[key].accessibleName())
            buttons[key].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return buttons

    def _show_formats(self) -> None:
        if not self.editing:
            return
        now = self.text.paragraph
        for key, on in (
            ("heading", now.heading > 0),
            ("bold", self.text.fontWeight() > QFont.Weight.Medium),
            ("italic", self.text.fontItalic()),
            ("bullets", now.depth > 0 and now.number is None),
            ("numbers", now.number is not None),
            ("aloud", now.aloud),
        ):
            self._formats[key].setChecked(on)

    def _pick_link(self) -> None:
        LinkPicker(self.text, self._context.encounter)

    def _pick_picture(self) -> None:
        choose_file(
            self,
            "Add a picture",
            "Pictures (*.png *.jpg *.jpeg *.webp)",
            self.text.insert_picture,
        )

    def _roll(self, dice: Dice) -> None:
        session = self._context.session
        if session.perform(RollDice(dice, self._name)):
            log = session.state.log
            if isinstance(roll := log[len(log) - 1], DiceRolled):
                self._rolled = f"{dice} rolls {roll.total}"
                self.say(self._rolled, "big-accent")

    def _drop_roll(self) -> None:
        """After the next step, or an Undo, it could be taken for that step's roll."""
        if self.status.text() == self._rolled:
            self.say("")
