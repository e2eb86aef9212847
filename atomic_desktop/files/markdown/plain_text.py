"""Plain text as paragraphs. A PDF breaks its lines, and some words, at the edge of the column."""

import re
from unicodedata import normalize

from atomic_desktop.files.markdown.blocks import Block, Run, Table, TextBlock, tidied
from atomic_desktop.files.markdown.splitting import starts_a_room

_BULLET = re.compile(r"[•◦▪●■‣\uf0b7\uf0a7]\s*|[-*–]\s+")
_ENDED = re.compile(r"[.!?:…][\"'”’)]*$")
_WIDEST_COLUMN = 130
_NARROWEST_COLUMN = 28
_COMPOUNDS = frozenset(
    [
        "half",
        "self",
        "well",
        "ill",
        "all",
        "non",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "twenty",
        "thirty",
        "foot",
        "inch",
        "high",
        "low",
        "long",
    ]
)
"""Words that keep their hyphen at the end of a line."""


def read_plain(text: str) -> list[Block]:
    text = re.sub("[\ufb00-\ufb06]", lambda ligature: normalize("NFKC", ligature[0]), text)
    lines = text.strip("\r\n").splitlines()
    tabs = {line.count("\t") for line in lines}
    if len(lines) > 1 and len(tabs) == 1 and min(tabs) and any(it[0] != "\t" for it in lines):
        cells = [line.split("\t") for line in lines]
        return [Table(tuple(tuple(tidied([Run(cell)]) for cell in row) for row in cells))]
    lines = [line.strip() for line in lines]
    lengths = sorted(len(line) for line in lines if line)
    column = lengths[len(lengths) * 4 // 5] if lengths else 0
    words = set(re.findall(r"\w+(?:-\w+)*", text.casefold()))
    paragraphs: list[str] = []
    for last, line in zip(["", *lines], lines, strict=False):
        if line and last and _runs_on(last, line, column):
            paragraphs[-1] = _joined(paragraphs[-1], line, words)
        elif line:
            paragraphs.append(line)
    return [_paragraph(each.replace("\xad", "")) for each in paragraphs]


def _runs_on(last: str, line: str, column: int) -> bool:
    """Whether `last` ended only because the column did."""
    if _BULLET.match(line):
        return False
    if re.search(r"\w[-‐\xad]$", last):
        return True
    if not _NARROWEST_COLUMN <= column <= _WIDEST_COLUMN:
        return False
    ended = bool(_ENDED.search(last))
    filled = (len(last) + 1 + len(line.split()[0])) / column
    if starts_a_room(line) and (ended or filled < 0.85):
        return False
    if line[0].islower() and not ended:
        return filled > 0.6
    return filled > (0.97 if ended else 0.85)


def _joined(text: str, line: str, words: set[str]) -> str:
    if not (broken := re.search(r"([\w-]+)([-‐\xad])$", text[-80:])):
        return f"{text} {line}"
    head, tail = broken[1].casefold(), re.split(r"[^\w-]", line)[0].casefold()
    compound = f"{head}-{tail}" in words or (
        head + tail not in words
        and (head in _COMPOUNDS or not (head + tail).isalpha() or not line[0].islower())
    )
    return text + line if compound and broken[2] != "\xad" else text[:-1] + line


def _paragraph(text: str) -> TextBlock:
    bullet = _BULLET.match(text)
    if bullet and text[bullet.end() :]:
        return TextBlock((Run(text[bullet.end() :]),), depth=1)
    return TextBlock((Run(text),))
