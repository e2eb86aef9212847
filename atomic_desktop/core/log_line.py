"""A log entry in words, whichever game it is from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

E = TypeVar("E")
Tone = Literal["action", "result", "aside", "heading", "gm"]


class Line(NamedTuple):
    text: str
    detail: str = ""
    tone: Tone = "action"
    working: str = ""
    """The arithmetic behind each number in the line."""


class Section(NamedTuple):
    """A stretch of the log, such as an evening."""

    start: int
    """The index of its first entry, or the log's length while it has none."""
    title: str
    detail: str = ""
    inner: bool = False
    """It lies within another, and its first entry is its heading, as with a battle."""


def with_headings(
    entries: Sequence[E],
    sections: Iterable[Section],
    lines_of: Callable[[Sequence[E]], Iterable[Line]],
) -> Iterator[Line]:
    """The entries in words, with a heading before each outer section."""
    done = 0
    for section in sections:
        if not section.inner:
            yield from lines_of(entries[done : section.start])
            yield Line(section.title, section.detail, "heading")
            done = section.start
    yield from lines_of(entries[done:])


def plain_text(lines: Iterable[Line]) -> str:
    leads = {"heading": "\n", "result": "  "}
    return "".join(
        f"{leads.get(line.tone, '')}{line.text}{f' ({line.detail})' if line.detail else ''}\n"
        for line in lines
    ).lstrip()
