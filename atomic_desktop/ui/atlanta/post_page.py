"""The next post, with its narration and preview, and the posts that went before."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QApplication,
    QListWidget,
    QPlainTextEdit,
    QTabWidget,
    QTextBrowser,
    QWidget,
)

from atomic_desktop.atlanta.commands.gm_edits import EditSettings
from atomic_desktop.atlanta.commands.posting import MarkPosted, Narrate
from atomic_desktop.atlanta.model.combat import LONGEST_NARRATION, Post
from atomic_desktop.atlanta.model.terms import Markup
from atomic_desktop.atlanta.text.markup import HTML, MARKUPS, STYLES, written
from atomic_desktop.atlanta.text.post import hidden_hits, next_post, warnings
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll.controls import Switch, show_tell_hit
from atomic_desktop.ui.atlanta.widgets.chips import (
    Chip,
    chip_flow,
)
from atomic_desktop.ui.atlanta.widgets.labels import Notice, Paragraph
from atomic_desktop.ui.atlanta.widgets.layouts import WidgetList
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.prompt import PromptBar
from atomic_desktop.ui.widgets.text import column, label, row, with_role
from atomic_desktop.ui.widgets.typed_text import HoldsText, too_long

_PAUSE_MS = 2000


class PostPage(QWidget, HoldsText):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__()
        self._context, self._stored_narration = context, context.combat.narration
        self._copied: Post | None = None
        self._markup = context.combat.settings.markup
        self.narration = QPlainTextEdit(self._stored_narration, tabChangesFocus=True)
        self.narration.moveCursor(QTextCursor.MoveOperation.End)
        self.narration.setAccessibleName("Narration")
        self.narration.setPlaceholderText("Tell the story. It opens the post, just as you type it.")
        self.narration.installEventFilter(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.keep_text)
        self.narration.textChanged.connect(self._on_text_changed)
        self.posts = QListWidget()
        self.posts.setAccessibleName("Posts")
        self.posts.setSpacing(2)
        self.posts.setFixedHeight(130)
        self.posts.currentRowChanged.connect(self._show)
        self._fault_notice = Notice("alert", "bad")
        self._warnings = WidgetList(lambda: Notice("alert", "accent"), column(spacing=6))
        self._hits, self._markups = chip_flow(), Switch()
        self._copy, self._mark = Chip("primary"), Chip("outlined")
        self._hint = Paragraph(role="muted")
        controls = column(
            self._fault_notice,
            self._warnings,
            self._hits,
            self._markups,
            row(self._copy, self._mark, spacing=4),
            self._hint,
            spacing=6,
        )
        self.preview, self.source = QTextBrowser(openLinks=False), QPlainTextEdit(readOnly=True)
        self.preview.document().setDocumentMargin(18)
        self.preview.document().setIndentWidth(20)
        self.preview.setFrameShape(QTextBrowser.Shape.NoFrame)
        tabs = QTabWidget()
        tabs.addTab(self.preview, "Preview")
        tabs.addTab(self.source, "Text to paste")
        left = QWidget()
        left.setFixedWidth(420)
        left.setLayout(
            column(
                label("Your narration", "heading"),
                self.narration,
                controls,
                PromptBar(context.session),
                label("Posts", "heading"),
                self.posts,
            )
        )
        self.setLayout(row(left, tabs, spacing=16, margin=14))
        context.session.changed.connect(self._on_session_changed)

    def copy(self, *, latest: bool = False) -> None:
        if latest:
            self.posts.setCurrentRow(0)
        post = self._post()
        QApplication.clipboard().setText(written(post.blocks, STYLES[self._markup]))
        if self.posts.currentRow() <= 0:
            self._copied = post
        self._show()

    def mark_posted(self) -> None:
        if not self.keep_text():
            self._context.session.perform(MarkPosted(self._copied))

    def keep_text(self) -> str | None:
        self._pause.stop()
        document, session = self.narration.document(), self._context.session
        if document.isModified() and not self._fault():
            if not session.perform(Narrate(self.narration.toPlainText())) and session.refusal:
                return f"Narration: {session.refusal.reason}"
            document.setModified(False)
        return self._fault()

    def show_text(self) -> None:
        self._context.post_wanted.emit()

    def _fault(self) -> str | None:
        reason = too_long(self.narration.toPlainText(), LONGEST_NARRATION)
        return reason and f"Narration: {reason}"

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Before Save or Quit can run, what has been typed is part of the combat."""
        shortcut = (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.modifiers() & Qt.KeyboardModifier.ControlModifier
        )
        leaving = event.type() in (QEvent.Type.FocusOut, QEvent.Type.Close)
        if (shortcut or leaving) and self._pause.isActive():
            self.keep_text()
        return False

    def showEvent(self, event: object) -> None:
        self.window().installEventFilter(self)
        self._on_session_changed()

    def _on_text_changed(self) -> None:
        if self.narration.toPlainText() != self._context.combat.narration:
            self._pause.start()
        self._show()

    def _post(self) -> Post:
        combat, at = self._context.combat, self.posts.currentRow()
        if 0 < at <= len(combat.posts):
            return combat.posts[-at]
        return next_post(combat.but(narration=self.narration.toPlainText()))

    def _on_session_changed(self) -> None:
        combat = self._context.combat
        self._markup = combat.settings.markup
        if combat.narration != self._stored_narration:
            self._stored_narration = combat.narration
            if self._stored_narration != self.narration.toPlainText() and not self._fault():
                with QSignalBlocker(self.narration):
                    self.narration.setPlainText(self._stored_narration)
        count = len(combat.posts)
        if self.posts.count() != count + 1:
            self._copied = None
            earlier = (f"Post {number}" for number in range(count, 0, -1))
            with QSignalBlocker(self.posts):
                self.posts.clear()
                self.posts.addItems([f"Post {count + 1}, not yet posted", *earlier])
                self.posts.setCurrentRow(0)
        self._show()

    def _show(self) -> None:
        if not self.isVisible():
            return
        post, next_one = self._post(), self.posts.currentRow() <= 0
        self.preview.document().setDefaultStyleSheet(
            f"h3 {{ color: {theme.current().accent} }} li {{ margin-bottom: 4px }}"
        )
        for view, show, style in (
            (self.preview, self.preview.setHtml, HTML),
            (self.source, self.source.setPlainText, STYLES[self._markup]),
        ):
            place = view.verticalScrollBar().value()
            show(written(post.blocks, style))
            view.verticalScrollBar().setValue(place)
        self._show_controls(next_one, copied=next_one and post == self._copied)

    def _show_controls(self, next_one: bool, *, copied: bool) -> None:
        combat, fault = self._context.combat, self._fault()
        self._fault_notice.setVisible(bool(fault))
        self._fault_notice.label.setText(fault or "")
        for notice, text in self._warnings.one_for_each(warnings(combat) if next_one else []):
            notice.label.setText(text)
        hits = [(hit, hit.cause) for hit in hidden_hits(combat) if hit.cause is not None]
        for chip, (hit, defend) in self._hits.one_for_each(hits if next_one else []):
            show_tell_hit(chip, self._context, f"Tell {hit.who}’s hit of {hit.amount}", defend)
        self._markups.display(MARKUPS, self._markup, self._choose)
        with_role(self._copy, "outlined" if copied else "primary").display(
            f"Copy as {MARKUPS[self._markup]}",
            icon="check" if copied else "content-copy",
            name="Copy",
            press=self.copy,
        )
        with_role(self._mark, "primary" if copied else "outlined")
        self._mark.display("Mark as posted", press=self.mark_posted).setVisible(next_one)
        self._hint.display(
            "Copied. Paste it on the forum, then mark it as posted."
            if copied
            else "Copying changes nothing. Mark it once it is on the forum."
        )

    def _choose(self, markup: Markup) -> None:
        combat = self._context.combat
        self._context.session.perform(
            EditSettings(combat.settings.but(markup=markup), combat.title)
        )
