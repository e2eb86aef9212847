"""A handout made from rich text. Only its letters, bold and italics are taken."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from PySide6.QtGui import QFont, QTextBlock, QTextListFormat

from atomic_desktop.atomic.model.handout import Handout, Paragraph, Span

_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"


def text_handout(blocks: Iterable[QTextBlock]) -> Handout:
    """Unchecked, so that any text can be looked up. `ShowHandout` refuses what cannot be shown."""
    paragraphs = (_paragraph(block) for block in blocks if _letters(block.text()).strip())
    return Handout.model_construct(paragraphs=tuple(paragraphs))


def _letters(text: str) -> str:
    return text.replace(_PICTURE, "")


def _paragraph(block: QTextBlock) -> Paragraph:
    """Neighbours of one style are joined, so that nothing shows where a link was."""
    styled = groupby(_spans(block), lambda span: (span.bold, span.italic))
    return tuple(
        Span(text="".join(span.text for span in spans), bold=bold, italic=italic)
        for (bold, italic), spans in styled
    )


def _spans(block: QTextBlock) -> Iterator[Span]:
    if items := block.textList():
        numbered = items.format().style() == QTextListFormat.Style.ListDecimal
        yield Span(text=f"{items.itemText(block)} " if numbered else "• ")
    # Qt counts positions in UTF-16.
    units = block.text().encode("utf-16-le", "surrogatepass")
    for part in block.textFormats():
        cut = units[2 * part.start : 2 * (part.start + part.length)]
        if text := _letters(cut.decode("utf-16-le", "replace")):
            bold = part.format.fontWeight() > QFont.Weight.Medium
            yield Span(text=text, bold=bold, italic=part.format.fontItalic())
