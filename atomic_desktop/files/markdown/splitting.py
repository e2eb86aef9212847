"""Cuts a long text into pages, at its headings or at its room numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from atomic_desktop.core.model import LONGEST_NAME
from atomic_desktop.files.markdown.blocks import Block, Run, TextBlock, tidied, with_headings_moved

_NUMBER = r"(?i:(area|room|location)\s+|#)?((?:[A-Z]{1,2}-?)?\d{1,3}[A-Za-z]?)(?![\w,%]|[.:]\d)"
_LONGEST_TITLE = 60


@dataclass(frozen=True)
class Cut:
    """Where a page begins."""

    title: str
    rest: TextBlock | None = None
    """What follows the title in its paragraph."""


def room_number(title: str) -> str | None:
    """The number that a title or a map's label starts with: "B4" for "Area b4: Crypt"."""
    found = re.match(_NUMBER, title.strip().upper())
    return found and re.sub(r"-|(?<!\d)0+(?=\d)", "", found[2])


def starts_a_room(line: str) -> bool:
    """Whether running text starts as "3. Crypt", "Area 12:" or "B4" do, and not as "3 rats"."""
    if not (found := re.match(_NUMBER, line)):
        return False
    rest = line[found.end() :]
    words = rest.lstrip(".:)–—- \t")
    if words[:1].islower() or words[:1].isdigit() or re.match(r"(?:DC|AC|HP|XP|D)\d\d", found[2]):
        return False
    return bool(found[1] or found[2][0].isalpha() or (words and re.match(r"[.:)]| [–—-] ", rest)))


def heading_levels(blocks: Sequence[Block]) -> list[int]:
    return sorted({it.heading for it in blocks if isinstance(it, TextBlock) and it.heading})


def at_headings(blocks: Sequence[Block], level: int) -> dict[int, Cut]:
    """The cuts at each heading of this level or a higher one, by the index of its block."""
    return {
        at: _cut(block, len(block.text))
        for at, block in enumerate(blocks)
        if isinstance(block, TextBlock) and 0 < block.heading <= level and block.text
    }


def at_rooms(blocks: Sequence[Block]) -> dict[int, Cut]:
    cuts: dict[int, Cut] = {}
    listed: dict[int, Cut] = {}
    for at, block in enumerate(blocks):
        if not isinstance(block, TextBlock) or block.aloud or block.depth > 1:
            continue
        if block.number is not None:
            bold = bool(block.runs) and block.runs[0].bold
            runs = tidied((Run(f"{block.number}. ", bold), *block.runs))
            block = replace(block, runs=runs, depth=0, number=None)
        if room_number(block.text) if block.heading else starts_a_room(block.text):
            # A numbered list inside a room is no row of rooms.
            in_list = _is_numbered(blocks, at) and (
                _is_numbered(blocks, at - 1) or _is_numbered(blocks, at + 1)
            )
            (listed if in_list else cuts)[at] = _cut(block, _title_length(block))
    return cuts or listed


def sections(
    blocks: Sequence[Block], cuts: Mapping[int, Cut]
) -> tuple[list[Block], list[tuple[str, list[Block]]]]:
    """What comes before the first cut, and each page's title and blocks."""
    starts, pages = sorted(cuts), []
    for at, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
        body = [*filter(None, [cuts[at].rest]), *blocks[at + 1 : end]]
        top = min(heading_levels(body), default=1)
        pages.append((cuts[at].title, with_headings_moved(body, 1 - top)))
    return list(blocks[: min(starts, default=len(blocks))]), pages


def _is_numbered(blocks: Sequence[Block], at: int) -> bool:
    block = blocks[at] if 0 <= at < len(blocks) else None
    return isinstance(block, TextBlock) and block.number is not None


def _title_length(block: TextBlock) -> int:
    """How much of a room's first paragraph is its title."""
    text, first = block.text, block.runs[0]
    if block.heading:
        return len(text)
    if first.bold and len(first.text) <= _LONGEST_TITLE:
        return len(first.text)
    number = re.match(rf"{_NUMBER}[.:)–—\- \t]*", text)
    start = number.end() if number else 0
    end = re.compile(r"[.:](?=\s)|\n|$").search(text, start)
    return end.end() if end and end.end() <= _LONGEST_TITLE else start


def _cut(block: TextBlock, length: int) -> Cut:
    length = min(length, LONGEST_NAME)
    title, rest = " ".join(block.text[:length].split()), []
    for run in block.runs:
        taken = min(length, len(run.text)) if run.picture is None else 0
        length -= taken
        rest.append(replace(run, text=run.text[taken:]))
    runs = tidied(rest)
    return Cut(
        title if block.heading else title.rstrip(".:–— -"), TextBlock(runs) if runs else None
    )
