"""The looks of a page, which follow the theme, and the dice in its text."""

import re
from collections.abc import Iterator
from contextlib import suppress

from PySide6.QtGui import (
    QColor,
    QFont,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)

from atomic_desktop.core.dice import Dice
from atomic_desktop.ui.battle.adventure.journal.document import pieces
from atomic_desktop.ui.widgets import theme

_DIE = r"\d{0,3}d\d{1,4}"
_DICE = re.compile(
    rf"(?<![\w/])(?:{_DIE}|\d{{1,3}}D\d{{1,4}})(?: ?[+−-] ?(?:{_DIE}|\d{{1,6}}))*(?!\w)"
)
_HEADING_PIXELS = {1: 18, 2: 16}


def dice_in(text: str) -> Iterator[tuple[range, Dice]]:
    """Each roll, with its positions as Qt counts them, in UTF-16."""
    for found in _DICE.finditer(text):
        start = len(text[: found.start()].encode("utf-16-le", "surrogatepass")) // 2
        with suppress(ValueError):
            yield range(start, start + len(found[0])), Dice.parse(found[0].replace("−", "-"))


class Styler(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        block, colours, base = self.currentBlock(), theme.current(), QTextCharFormat()
        heading, cursor = block.blockFormat().headingLevel(), QTextCursor(block)
        table = cursor.currentTable()
        if heading or (table and table.cellAt(cursor).row() == 0):
            base.setFontWeight(QFont.Weight.DemiBold)
        if heading:
            base.setProperty(QTextFormat.Property.FontPixelSize, _HEADING_PIXELS.get(heading, 14))
        self.setFormat(0, block.length(), base)
        dice, link = QTextCharFormat(base), QTextCharFormat(base)
        dice.setForeground(QColor(colours.accent))
        dice.setFontWeight(QFont.Weight.DemiBold)
        link.setForeground(QColor(colours.info))
        link.setFontUnderline(True)
        for where, _ in dice_in(text):
            self.setFormat(where.start, len(where), dice)
        for position, words, style in pieces(block):
            if style.anchorHref():
                length = len(words.encode("utf-16-le", "surrogatepass")) // 2
                self.setFormat(position - block.position(), length, link)
