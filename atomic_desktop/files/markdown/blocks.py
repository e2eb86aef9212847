"""All the structure that a page can have. Whatever is pasted or imported is reduced to this."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby


@dataclass(frozen=True)
class Run:
    """Text in one style, or a picture."""

    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    link: str = ""
    picture: str | None = None
    """A picture's address. `text` then describes it."""


Runs = tuple[Run, ...]


@dataclass(frozen=True)
class TextBlock:
    runs: Runs
    heading: int = 0
    aloud: bool = False
    depth: int = 0
    """How deep in lists it is. 0 is no item of a list."""
    number: int | None = None
    """An item's number. None for a bullet."""

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs if run.picture is None)


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Runs, ...], ...]
    """The first is the header."""


Block = TextBlock | Table


def tidied(runs: Iterable[Run]) -> Runs:
    """The runs without white space at either end, and with neighbours of one style joined."""
    kept: list[Run] = []
    for style, alike in groupby(runs, lambda run: replace(run, text="")):
        if style.picture is not None:
            kept += alike
        elif text := "".join(run.text for run in alike):
            kept.append(replace(style, text=text))
    for at, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while kept and kept[at].picture is None:
            if text := strip(kept[at].text):
                kept[at] = replace(kept[at], text=text)
                break
            del kept[at]
    return tuple(kept)


def with_runs(blocks: Iterable[Block], change: Callable[[Run], Run]) -> list[Block]:
    return [
        replace(block, runs=tuple(map(change, block.runs)))
        if isinstance(block, TextBlock)
        else Table(tuple(tuple(tuple(map(change, cell)) for cell in row) for row in block.rows))
        for block in blocks
    ]


def runs_in(blocks: Iterable[Block]) -> Iterator[Run]:
    for block in blocks:
        if isinstance(block, TextBlock):
            yield from block.runs
        else:
            yield from (run for row in block.rows for cell in row for run in cell)


def with_headings_moved(blocks: Iterable[Block], by: int) -> list[Block]:
    return [
        replace(block, heading=min(max(block.heading + by, 1), 6))
        if isinstance(block, TextBlock) and block.heading
        else block
        for block in blocks
    ]


def left_out(picture: Run) -> Run:
    """The words that stand for a picture that the page does not hold."""
    return Run(f"[Picture: {picture.text}]" if picture.text else "[Picture]", italic=True)
