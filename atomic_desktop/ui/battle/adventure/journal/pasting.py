"""What is on the clipboard, as blocks: its structure is kept, and its fonts and colours are not."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.journal import PICTURE
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.markdown.blocks import Block, Run, Table, TextBlock, tidied
from atomic_desktop.files.markdown.page_files import Writing, read_picture
from atomic_desktop.files.markdown.plain_text import read_plain
from atomic_desktop.files.markdown.reading import read_blocks
from atomic_desktop.files.markdown.writing import write_blocks
from atomic_desktop.ui.battle.adventure.journal.document import (
    PageDocument,
    block_format,
    blocks_of,
    is_aloud,
    pieces,
    text_blocks,
)
from atomic_desktop.ui.importing.flow import PASTED
from atomic_desktop.ui.importing.job import FileJob, Step

OWN_FORMAT = "application/x-atomic-page"
_MARKDOWN = re.compile(r"^(?:#{1,6} \S|> \S|\|? *:?-{3,}:? *\|)|\*\*\S[^\n]*\S\*\*|\]\(\S+\)", re.M)
_WORD_BULLET = re.compile(r"[·•§\uf0b7\uf0a7o][\xa0 ]*\xa0\s*")


def copied(selection: QTextCursor, held: dict[str, Blob]) -> QMimeData:
    """The selection for the clipboard, with its pictures, so that any page can take it."""
    scratch, data = PageDocument(), QMimeData()
    cursor, first = QTextCursor(scratch), selection.document().findBlock(selection.selectionStart())
    cursor.insertFragment(selection.selection())
    to_its_end = selection.selectionEnd() >= first.position() + first.length() - 1
    if first.position() == selection.selectionStart() and to_its_end and not first.textList():
        QTextCursor(scratch).setBlockFormat(first.blockFormat())
    text = write_blocks(blocks_of(scratch))
    data.setText(selection.selection().toPlainText().replace("\ufffc", ""))
    data.setData(OWN_FORMAT, text.encode())
    for address, blob in held.items():
        if address in text:
            data.setData(f"{OWN_FORMAT}-{blob.name}", blob.data)
    return data


def paste_from(data: QMimeData, parent: QWidget, take: Callable[[Writing], object]) -> None:
    """Text is taken at once, and pictures when they have been read."""
    files = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
    if files and not data.hasHtml():  # Files that the GM has copied, or dragged here.
        read_pictures(files, parent, take)
    elif data.hasImage() and (data.hasUrls() or not data.text().strip()):
        read_pictures([QImage(data.imageData())], parent, take)
    else:
        take(_pasted_text(data))


def read_pictures(
    sources: Sequence[Path | QImage], parent: QWidget, take: Callable[[Writing], object]
) -> None:
    """Reads them on a thread, since a large one takes seconds to check or to encode."""
    name = sources[0].name if isinstance(sources[0], Path) else PASTED
    FileJob(parent, name, partial(_of_pictures, sources), take)


def _pasted_text(data: QMimeData) -> Writing:
    if data.hasFormat(OWN_FORMAT):
        names = [it for it in data.formats() if it.startswith(f"{OWN_FORMAT}-")]
        blobs = [Blob.of(bytes(data.data(name).data())) for name in names]
        text = bytes(data.data(OWN_FORMAT).data()).decode(errors="replace")
        writing = Writing(read_blocks(text), {PICTURE + blob.name: blob for blob in blobs})
    elif data.hasHtml() and (blocks := _from_html(data.html())):
        writing = Writing(blocks)
    else:
        text = data.text()
        writing = Writing(read_blocks(text) if _MARKDOWN.search(text) else read_plain(text))
    writing.take_pictures()
    return writing


def _of_pictures(sources: Sequence[Path | QImage], step: Step) -> Writing:
    held = {}
    for each in sources:
        step("Reading the picture")
        blob = read_picture(each) if isinstance(each, Path) else Blob.of(pictures.encode(each))
        held[PICTURE + blob.name] = blob
    return Writing([TextBlock((Run("", picture=address),)) for address in held], held)


def _from_html(html: str) -> list[Block]:
    """Empty if the HTML says no more than its plain text, as that of a PDF viewer does."""
    scratch = PageDocument()
    # Google Docs wraps everything in a bold tag that its style takes back.
    scratch.setHtml(re.sub(r"<b\b(?=[^>]*docs-internal-guid)", "<span", html))
    _find_headings(scratch)
    blocks = [each for block in blocks_of(scratch) for each in _unboxed(block)]
    plain = all(
        isinstance(block, TextBlock) and block == TextBlock((Run(block.text),)) for block in blocks
    )
    return [] if plain and not re.search(r"<p\b", html, re.I) else blocks


def _find_headings(document: QTextDocument) -> None:
    """A short paragraph in letters well above the usual size is a heading."""

    def size_of(block: QTextBlock) -> float:
        found = [style.fontPointSize() for _, text, style in pieces(block) if text.strip()]
        return min(found, default=0)

    sizes: Counter[float] = Counter()
    for block in text_blocks(document):
        sizes[size_of(block)] += block.length()
    usual = sizes.most_common(1)[0][0] or 11
    for block in text_blocks(document):
        size, cursor = size_of(block) / usual, QTextCursor(block)
        ordinary = not (block.blockFormat().headingLevel() or block.textList())
        if size >= 1.2 and block.length() < 100 and ordinary and not cursor.currentTable():
            cursor.setBlockFormat(block_format(1 if size >= 1.5 else 2, is_aloud(block)))


def _unboxed(block: Block) -> list[Block]:
    """A table of one cell is boxed text, and Word writes a bullet as a letter and a gap."""
    if isinstance(block, Table):
        if len(block.rows) > 1 or len(block.rows[0]) > 1:
            return [block]
        return [TextBlock(runs, aloud=True) for runs in block.rows[0] if runs]
    first = block.runs[0]
    if first.picture is None and (bullet := _WORD_BULLET.match(first.text)):
        runs = tidied([replace(first, text=first.text[bullet.end() :]), *block.runs[1:]])
        return [replace(block, runs=runs, depth=1)]
    return [block]
