"""Typing in a page, and giving its text a structure."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QTextCharFormat, QTextCursor

from atomic_desktop.files.markdown.blocks import Run, TextBlock
from atomic_desktop.files.markdown.page_files import Writing
from atomic_desktop.ui.battle.adventure.journal.document import (
    block_format,
    char_format,
    join_list,
    leave_list,
    paragraph_of,
)
from atomic_desktop.ui.battle.adventure.journal.page_view import PageView
from atomic_desktop.ui.battle.adventure.journal.pasting import OWN_FORMAT, paste_from, read_pictures
from atomic_desktop.ui.widgets.typed_text import REDO_KEYS, UNDO_KEYS, is_key

_Move, _KEEP = QTextCursor.MoveOperation, QTextCursor.MoveMode.KeepAnchor
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class PageEditor(PageView):
    pausing = Signal()
    """What was typed so far is one step, and what comes now is another."""
    link_wanted = Signal()
    told = Signal(str)

    def own_keys(self) -> dict[str, Callable[[], object]]:
        return {
            "Ctrl+B": self.toggle_bold,
            "Ctrl+I": self.toggle_italic,
            "Ctrl+H": self.cycle_heading,
            "Ctrl+R": self.toggle_aloud,
            "Ctrl+K": self.link_wanted.emit,
        }

    def toggle_bold(self) -> None:
        style, bold = QTextCharFormat(), self.fontWeight() > QFont.Weight.Medium
        style.setFontWeight(QFont.Weight.Normal if bold else QFont.Weight.Bold)
        self._merge(style)

    def toggle_italic(self) -> None:
        style = QTextCharFormat()
        style.setFontItalic(not self.fontItalic())
        self._merge(style)

    def cycle_heading(self) -> None:
        level = self.paragraph.heading
        self._restyle(heading=level + 1 if level < 2 else 0, depth=0)

    def toggle_aloud(self) -> None:
        self._restyle(aloud=not self.paragraph.aloud)

    def toggle_list(self, *, numbered: bool) -> None:
        now = self.paragraph
        leaving = now.depth and (now.number is not None) == numbered
        self._restyle(depth=0 if leaving else 1, number=1 if numbered else None, heading=0)

    @property
    def paragraph(self) -> TextBlock:
        return paragraph_of(self.textCursor().block())

    def insert_link(self, words: str, address: str) -> None:
        """Makes the selection a link, or else inserts `words`, in place of an @ just typed."""
        cursor, style = self.textCursor(), char_format(Run("", link=address))
        self.pausing.emit()
        if cursor.hasSelection():
            link = QTextCharFormat()
            link.setAnchor(bool(address))
            link.setAnchorHref(address)
            cursor.mergeCharFormat(link)
            return
        if self.page_document.characterAt(cursor.position() - 1) == "@":
            cursor.deletePreviousChar()
        cursor.insertText(words, style)

    def insert_picture(self, path: Path) -> None:
        read_pictures([path], self, self._inserter())

    def _inserter(self) -> Callable[[Writing], None]:
        """Inserts into the page that is being written now, and into no other."""
        held = self.page_document.pictures

        def insert(writing: Writing) -> None:
            if self.page_document.pictures is held and not self.isReadOnly():
                self.insert_writing(writing)
            else:
                self.told.emit("The page was closed before the picture had been read.")

        return insert

    def insert_writing(self, writing: Writing) -> None:
        self.pausing.emit()
        cursor = self.textCursor()
        self.page_document.pictures |= writing.pictures
        self.page_document.insert(cursor, writing.blocks)
        self.setTextCursor(cursor)
        self.ensureCursorVisible()
        self.pausing.emit()
        if writing.missing:
            self.told.emit("Its pictures are elsewhere, and were left out. Paste each by itself.")

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        known = source.hasText() or source.hasHtml() or source.hasImage() or source.hasUrls()
        return known or source.hasFormat(OWN_FORMAT)

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if re.fullmatch(r"https?://\S+", text) and not source.hasImage():
            self.insert_link(text, text)
        elif len(text.splitlines()) == 1 and not source.hasUrls() and text != text.strip(" "):
            self.insertPlainText(text)  # A few words, with the spaces round them.
        else:
            paste_from(source, self, self._inserter())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.isReadOnly():
            assert isinstance(event, QKeyEvent)
            if is_key(event, tuple(self.own_keys())):
                event.accept()
                return True
            if is_key(event, UNDO_KEYS + REDO_KEYS):  # They belong to the one history.
                self.pausing.emit()
                return False
            command = event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.text()
            if command or Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F12:
                self.pausing.emit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isReadOnly():
            super().keyPressEvent(event)
        elif run := next(
            (it for key, it in self.own_keys().items() if is_key(event, (key,))), None
        ):
            run()
        elif not self._changed_structure(event):
            cursor = self.textCursor()
            if cursor.hasSelection() and event.text():
                self.pausing.emit()
            self._end_link()
            before = self.page_document.characterAt(cursor.position() - 1)
            super().keyPressEvent(event)
            if event.text() == "@" and (cursor.positionInBlock() <= 1 or before.isspace()):
                self.link_wanted.emit()

    def _changed_structure(self, event: QKeyEvent) -> bool:
        """Enter, Backspace, Tab and a space after a mark of Markdown, as editors have them."""
        cursor, now, key = self.textCursor(), self.paragraph, event.key()
        if cursor.currentTable():
            if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
                self._go_to_cell(forward=key == Qt.Key.Key_Tab)
            return key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        styled, text = now.heading or now.depth or now.aloud, cursor.block().text()
        enter = key in _ENTER and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        at_start = cursor.atBlockStart() and not cursor.hasSelection()
        if styled and ((enter and not text) or (key == Qt.Key.Key_Backspace and at_start)):
            self._restyle(heading=0, depth=0, aloud=now.aloud and bool(now.heading or now.depth))
        elif enter:
            self.pausing.emit()
            ends_heading = now.heading and cursor.atBlockEnd()
            style = block_format(0, now.aloud) if ends_heading else cursor.blockFormat()
            cursor.insertBlock(style, QTextCharFormat())
            self.setTextCursor(cursor)
        elif now.depth and key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            deeper = 1 if key == Qt.Key.Key_Tab else -1
            self._restyle(depth=min(now.depth + deeper, 6), number=now.number and 1)
        elif event.text() == " " and not (now.heading or now.depth or cursor.hasSelection()):
            return self._took_mark(text[: cursor.positionInBlock()])
        else:
            return False
        return True

    def _took_mark(self, mark: str) -> bool:
        if not re.fullmatch(r"#{1,3}|>|[-*]|1\.", mark):
            return False
        cursor = self.textCursor()
        cursor.movePosition(_Move.StartOfBlock, _KEEP)
        cursor.removeSelectedText()
        if mark[0] == "#":
            self._restyle(heading=len(mark))
        elif mark == ">":
            self._restyle(aloud=True)
        else:
            self.toggle_list(numbered=mark == "1.")
        return True

    def _go_to_cell(self, *, forward: bool) -> None:
        cursor = self.textCursor()
        if not cursor.movePosition(_Move.NextCell if forward else _Move.PreviousCell) and forward:
            cursor.currentTable().appendRows(1)
            table = self.textCursor().currentTable()
            cursor = table.cellAt(table.rows() - 1, 0).firstCursorPosition()
        self.setTextCursor(cursor)

    def _end_link(self) -> None:
        """What is typed after a link's last letter is no part of it."""
        cursor, style = self.textCursor(), self.currentCharFormat()
        if style.anchorHref() and not cursor.hasSelection():
            last = cursor.atBlockEnd() or not cursor.movePosition(_Move.NextCharacter)
            if last or cursor.charFormat().anchorHref() != style.anchorHref():
                style.setAnchor(False)
                style.setAnchorHref("")
                self.setCurrentCharFormat(style)

    def _merge(self, style: QTextCharFormat) -> None:
        if self.textCursor().hasSelection():
            self.pausing.emit()
        self.mergeCurrentCharFormat(style)
        self.cursorPositionChanged.emit()

    def _selected_blocks(self) -> Iterator[QTextCursor]:
        selection = self.textCursor()
        block = self.page_document.findBlock(selection.selectionStart())
        while block.isValid() and block.position() <= selection.selectionEnd():
            if not (cursor := QTextCursor(block)).currentTable():
                yield cursor
            block = block.next()

    def _restyle(self, **changes: int | None) -> None:
        self.pausing.emit()
        for count, cursor in enumerate(self._selected_blocks()):
            new = replace(paragraph_of(cursor.block()), **changes)  # type: ignore[arg-type]
            leave_list(cursor)
            cursor.setBlockFormat(block_format(new.heading, new.aloud))
            if new.depth:
                counted_on = count if "number" in changes else 0
                join_list(cursor, new.depth, new.number and new.number + counted_on)
        self.viewport().update()
        self.cursorPositionChanged.emit()
