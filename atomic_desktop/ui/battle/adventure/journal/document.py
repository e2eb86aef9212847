"""Between blocks and Qt's rich text. The document holds structure, and `Styler` its looks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextLength,
    QTextListFormat,
    QTextTable,
    QTextTableFormat,
)

from atomic_desktop.atomic.model.journal import PICTURE
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.markdown.blocks import (
    Block,
    Run,
    Runs,
    Table,
    TextBlock,
    left_out,
    tidied,
)
from atomic_desktop.ui.battle.adventure.journal.page_images import PageImages

LINE_BREAK = "\N{LINE SEPARATOR}"
_QUOTE = QTextFormat.Property.BlockQuoteLevel
_Style = QTextListFormat.Style
_BULLETS = (_Style.ListDisc, _Style.ListCircle, _Style.ListSquare)


class PageDocument(QTextDocument):
    """Its only resources are the pictures that it is handed: it reads no file and no address."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.pictures: dict[str, Blob] = {}
        """By address."""
        self.images = PageImages(self)
        self.images.decoded.connect(self._fit)
        self._room = 250, 1.0
        self.setUndoRedoEnabled(False)
        self.setIndentWidth(22)

    def loadResource(self, type: int, name: QUrl | str) -> QImage:
        # Never None: given nothing, Qt would open the file of that name itself.
        return self._fitted(name.toString() if isinstance(name, QUrl) else name)

    def fit_pictures(self, width: int, ratio: float) -> None:
        if (width, ratio) != self._room:
            self._room = width, ratio
            for address in self.images.addresses:
                self._fit(address)
            if self.images.addresses:
                self.markContentsDirty(0, self.characterCount())

    def _fitted(self, address: str) -> QImage:
        return self.images.fitted(address, self.pictures.get(address), *self._room)

    def _fit(self, address: str) -> None:
        kind = QTextDocument.ResourceType.ImageResource
        self.addResource(kind, QUrl(address), self._fitted(address))

    def picture_size(self, address: str) -> tuple[float, float]:
        image = self.resource(QTextDocument.ResourceType.ImageResource, QUrl(address))
        return image.width() / image.devicePixelRatio(), image.height() / image.devicePixelRatio()

    def show_blocks(self, blocks: Sequence[Block], blobs: Sequence[Blob]) -> None:
        self.clear()
        self.pictures = {PICTURE + blob.name: blob for blob in blobs}
        self.images.keep_only(self.pictures)
        margins = self.rootFrame().frameFormat()
        margins.setBottomMargin(40)
        self.rootFrame().setFrameFormat(margins)
        cursor = QTextCursor(self)
        cursor.setBlockFormat(block_format())
        self.insert(cursor, blocks)

    def insert(self, cursor: QTextCursor, blocks: Sequence[Block]) -> None:
        """Plain paragraphs take the style of the one that the cursor is in."""
        cursor.beginEditBlock()
        cursor.removeSelectedText()
        aloud, fresh = is_aloud(cursor.block()), not cursor.block().text()
        for at, block in enumerate(blocks):
            if isinstance(block, Table):
                self._insert_table(cursor, block)
                fresh = True
                continue
            if at or block.heading or block.depth or block.aloud:
                style = block_format(block.heading, aloud or block.aloud)
                if not fresh:
                    cursor.insertBlock(style, QTextCharFormat())
                leave_list(cursor)
                cursor.setBlockFormat(style)
                if block.depth:
                    join_list(cursor, block.depth, block.number)
            self._insert_runs(cursor, block.runs)
            fresh = False
        cursor.endEditBlock()

    def _insert_table(self, cursor: QTextCursor, block: Table) -> None:
        style = QTextTableFormat()
        style.setCellPadding(4)
        style.setBorder(1)
        style.setBorderCollapse(True)
        style.setBorderBrush(QColor(128, 134, 148, 110))
        style.setBottomMargin(10)
        style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
        table = cursor.insertTable(len(block.rows), max(map(len, block.rows)), style)
        for y, row in enumerate(block.rows):
            for x, cell in enumerate(row):
                self._insert_runs(table.cellAt(y, x).firstCursorPosition(), cell)
        cursor.setPosition(table.lastPosition() + 1)

    def _insert_runs(self, cursor: QTextCursor, runs: Runs) -> None:
        for run in runs:
            if run.picture in self.pictures:
                image = QTextImageFormat()
                image.setName(run.picture)
                image.setProperty(QTextFormat.Property.ImageAltText, run.text)
                cursor.insertImage(image)
            else:
                run = run if run.picture is None else left_out(run)
                cursor.insertText(run.text.replace("\n", LINE_BREAK), char_format(run))


def block_format(heading: int = 0, aloud: bool = False) -> QTextBlockFormat:
    style = QTextBlockFormat()
    style.setHeadingLevel(heading)
    style.setProperty(_QUOTE, int(aloud))
    style.setTopMargin(14 if heading or aloud else 0)
    style.setBottomMargin(14 if aloud else 4 if heading else 8)
    style.setLeftMargin(14 if aloud else 0)
    style.setRightMargin(8 if aloud else 0)
    style.setLineHeight(3, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    return style


def char_format(run: Run) -> QTextCharFormat:
    style = QTextCharFormat()
    if run.bold:
        style.setFontWeight(QFont.Weight.Bold)
    style.setFontItalic(run.italic)
    style.setFontStrikeOut(run.struck)
    if run.code:
        style.setFontFamilies(["monospace"])
        style.setFontFixedPitch(True)
    if run.link:
        style.setAnchor(True)
        style.setAnchorHref(run.link)
    return style


def is_aloud(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().intProperty(_QUOTE) > 0


def leave_list(cursor: QTextCursor) -> None:
    if items := cursor.currentList():
        items.remove(cursor.block())
        style = cursor.blockFormat()
        style.setIndent(0)
        cursor.setBlockFormat(style)


def join_list(cursor: QTextCursor, depth: int, number: int | None) -> None:
    """Makes the block an item, of the list above if it continues that one."""
    above = cursor.block().previous()
    while above.isValid() and above.textList() and _item(above)[0] > depth:
        above = above.previous()
    if above.isValid() and above.textList():
        its_depth, its_number = _item(above)
        if (its_depth, None if its_number is None else its_number + 1) == (depth, number):
            above.textList().add(cursor.block())
            return
    style = QTextListFormat()
    style.setIndent(depth)
    style.setStyle(_BULLETS[(depth - 1) % 3] if number is None else _Style.ListDecimal)
    style.setStart(1 if number is None else number)
    cursor.createList(style)


def _item(block: QTextBlock) -> tuple[int, int | None]:
    """Its depth in lists, and its number."""
    if not (items := block.textList()):
        return 0, None
    style = items.format()
    number = None if style.style() in _BULLETS else max(style.start() + items.itemNumber(block), 0)
    return max(style.indent(), 1), number


def text_blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def pieces(block: QTextBlock) -> Iterator[tuple[int, str, QTextCharFormat]]:
    """Each stretch of one format, with its position in the document."""
    at = block.begin()
    while not at.atEnd():
        fragment = at.fragment()
        yield fragment.position(), fragment.text(), fragment.charFormat()
        at += 1


def runs_of(block: QTextBlock) -> Iterator[Run]:
    heading = block.blockFormat().headingLevel() > 0
    for _, text, style in pieces(block):
        if style.isImageFormat():
            words = style.stringProperty(QTextFormat.Property.ImageAltText)
            yield from [Run(words, picture=style.toImageFormat().name())] * len(text)
            continue
        text = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffc\ufffe\uffff\ud800-\udfff]", "", text)
        yield Run(
            text.replace(LINE_BREAK, "\n"),
            style.fontWeight() > QFont.Weight.Medium and not heading,
            style.fontItalic(),
            style.fontStrikeOut(),
            style.fontFixedPitch(),
            style.anchorHref(),
        )


def paragraph_of(block: QTextBlock) -> TextBlock:
    heading = min(block.blockFormat().headingLevel(), 6)
    return TextBlock(tidied(runs_of(block)), heading, is_aloud(block), *_item(block))


def blocks_of(document: QTextDocument) -> list[Block]:
    blocks: list[Block] = []
    tables = [it for it in document.rootFrame().childFrames() if isinstance(it, QTextTable)]
    starts, end = {table.firstPosition(): table for table in tables}, -1
    for block in text_blocks(document):
        if table := starts.get(block.position()):
            blocks.append(_table_of(table))
            end = table.lastPosition()
        elif block.position() > end and (paragraph := paragraph_of(block)).runs:
            blocks.append(paragraph)
    return blocks


def _table_of(table: QTextTable) -> Table:
    def cell_at(y: int, x: int) -> Runs:
        cell, runs = table.cellAt(y, x), []
        if (cell.row(), cell.column()) != (y, x):  # Part of a merged cell.
            return ()
        block = cell.firstCursorPosition().block()
        while block.isValid() and block.position() <= cell.lastPosition():
            runs += [*runs_of(block), Run("\n")]
            block = block.next()
        return tidied(replace(run, bold=False) if y == 0 else run for run in runs)

    columns = range(table.columns())
    return Table(tuple(tuple(cell_at(y, x) for x in columns) for y in range(table.rows())))
