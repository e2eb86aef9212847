"""A page to read: its boxes of read-aloud text, its Show buttons, its links and its dice."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QPushButton, QTextEdit, QToolTip

from atomic_desktop.atomic.model.handout import Handout
from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.core.dice import Dice
from atomic_desktop.files.markdown.reading import read_blocks
from atomic_desktop.render.paint.screen_marks import faded, font
from atomic_desktop.ui.battle.adventure.handouts.sources import text_handout
from atomic_desktop.ui.battle.adventure.journal.document import (
    PageDocument,
    is_aloud,
    pieces,
    text_blocks,
)
from atomic_desktop.ui.battle.adventure.journal.pasting import copied
from atomic_desktop.ui.battle.adventure.journal.styler import Styler, dice_in
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import button, named, tip

_FOOT = 30
"""The room under read-aloud text for its button, in pixels."""
_PADDING = 7


class PageView(QTextEdit):
    link_clicked = Signal(str)
    dice_clicked = Signal(object)
    show_clicked = Signal(object)
    """Has a `Handout`."""

    def __init__(
        self, describe: Callable[[str], str], was_shown: Callable[[Handout], bool] | None
    ) -> None:
        """Without `was_shown` it is a preview, and has no buttons."""
        super().__init__(readOnly=True)
        self._describe, self._was_shown = describe, was_shown
        self.page_document = PageDocument(self)
        self.page_document.setDocumentMargin(8)
        self.setDocument(self.page_document)
        self.page_document.images.decoded.connect(lambda _: self.viewport().update())
        self._styler = Styler(self.page_document)
        self._buttons: list[tuple[QPushButton, Handout, Callable[[], QPoint]]] = []
        self._placing = QTimer(self, singleShot=True)
        self._placing.timeout.connect(self._place_buttons)
        self.page_document.documentLayout().documentSizeChanged.connect(
            lambda: self._placing.start()
        )
        self.setFrameShape(QFrame.Shape.NoFrame)
        # Always there, so that a picture's width does not depend on the page's length.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setStyleSheet("QTextEdit { font-size: 14px; }")
        self.viewport().setMouseTracking(True)
        named(self, "Page")

    def show_page(self, page: Page) -> None:
        for old, _, _ in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = []
        self.page_document.show_blocks(read_blocks(page.text), page.pictures)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.viewport().setAutoFillBackground(not self.isReadOnly())
        if self.isReadOnly():
            self._add_buttons()
            self.mark_shown()
            self._place_buttons()

    def mark_shown(self) -> None:
        for each, handout, _ in self._buttons:
            shown = bool(self._was_shown and self._was_shown(handout))
            if shown != each.property("shown"):
                each.setProperty("shown", shown)
                each.setIcon(theme.icon("check" if shown else "monitor-share"))
                again = "They have seen it. Show it again." if shown else ""
                each.setToolTip(tip(again or "Put this on the players’ screen."))

    def _aloud_passages(self) -> list[list[QTextBlock]]:
        groups = groupby(text_blocks(self.page_document), is_aloud)
        return [list(blocks) for aloud, blocks in groups if aloud]

    def _add_buttons(self) -> None:
        for blocks in self._aloud_passages():
            style = blocks[-1].blockFormat()
            style.setBottomMargin(style.bottomMargin() + _FOOT)
            QTextCursor(blocks[-1]).setBlockFormat(style)
            if (handout := text_handout(blocks)).paragraphs:
                self._add_button(handout, partial(self._foot_of, blocks))
        for block in text_blocks(self.page_document):
            for position, text, letters in pieces(block):
                address = letters.toImageFormat().name() if letters.isImageFormat() else ""
                for at in range(position, position + len(text)) if address else ():
                    picture = Handout(picture=self.page_document.pictures[address])
                    self._add_button(picture, partial(self._corner_of, at, address))

    def _add_button(self, handout: Handout, corner: Callable[[], QPoint]) -> None:
        if self._was_shown is None:
            return
        new = button("Show", lambda: self.show_clicked.emit(handout), icon="monitor-share")
        new.setStyleSheet("QPushButton { padding: 3px 9px; font-size: 12px; }")
        new.setParent(self.viewport())
        new.setCursor(Qt.CursorShape.ArrowCursor)
        new.adjustSize()
        new.show()
        self._buttons.append((new, handout, corner))

    def _place_buttons(self) -> None:
        for each, _, corner in self._buttons:
            at = corner() - QPoint(each.width() + 5, each.height() + 5)
            each.move(max(at.x(), 0), at.y())

    def _box_of(self, blocks: list[QTextBlock]) -> QRectF:
        layout = self.page_document.documentLayout()
        top, bottom = layout.blockBoundingRect(blocks[0]), layout.blockBoundingRect(blocks[-1])
        height = bottom.bottom() - top.top() + 2 * _PADDING + (_FOOT if self.isReadOnly() else 0)
        y = top.top() - _PADDING - self.verticalScrollBar().value()
        return QRectF(8, y, self.viewport().width() - 14, height)

    def _foot_of(self, blocks: list[QTextBlock]) -> QPoint:
        return self._box_of(blocks).bottomRight().toPoint()

    def _corner_of(self, position: int, address: str) -> QPoint:
        cursor = QTextCursor(self.page_document)
        cursor.setPosition(position)
        width, height = self.page_document.picture_size(address)
        return self.cursorRect(cursor).topLeft() + QPoint(round(width), round(height))

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._place_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.page_document.fit_pictures(self.viewport().width() - 18, self.devicePixelRatioF())
        super().resizeEvent(event)
        self._placing.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._styler.rehighlight()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box in map(self._box_of, self._aloud_passages()):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(faded(colours.accent, 34))
                painter.drawRoundedRect(box, 5, 5)
                painter.fillRect(QRectF(box.x(), box.y(), 3, box.height()), colours.accent)
                if self.isReadOnly():
                    painter.setPen(colours.accent)
                    painter.setFont(font(11))
                    foot = QRectF(box.x() + 14, box.bottom() - _FOOT - 2, 120, _FOOT)
                    painter.drawText(foot, Qt.AlignmentFlag.AlignVCenter, "READ ALOUD")
        super().paintEvent(event)

    def _target_at(self, point: QPoint) -> str | Dice | None:
        if address := self.anchorAt(point):
            return address
        scrolled = QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        layout = self.page_document.documentLayout()
        position = layout.hitTest(point + scrolled, Qt.HitTestAccuracy.ExactHit)
        block = self.page_document.findBlock(position)
        rolls = dice_in(block.text()) if position >= 0 else ()
        return next((dice for where, dice in rolls if position - block.position() in where), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        live = self.isReadOnly() and self._target_at(event.position().toPoint())
        shape = Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton
        target = self._target_at(event.position().toPoint())
        if clicked and target and self.isReadOnly() and not self.textCursor().hasSelection():
            (self.link_clicked if isinstance(target, str) else self.dice_clicked).emit(target)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click on dice is a second roll, and selects nothing."""
        if not (
            self.isReadOnly() and isinstance(self._target_at(event.position().toPoint()), Dice)
        ):
            super().mouseDoubleClickEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            target = self._target_at(event.pos())
            words = self._describe(target) if isinstance(target, str) else f"Roll {target}"
            QToolTip.showText(event.globalPos(), tip(words) if target else "", self)
            return True
        return super().viewportEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        return copied(self.textCursor(), self.page_document.pictures)
