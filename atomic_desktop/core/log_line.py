"""A log entry in words, whichever game it is from."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Tone = Literal["action", "result", "aside", "heading", "gm"]


class Line(NamedTuple):
    text: str
    detail: str = ""
    tone: Tone = "action"
    working: str = ""
    """The arithmetic behind each number in the line."""


def plain_text(lines: Iterable[Line]) -> str:
    leads = {"heading": "\n", "result": "  "}
    return "".join(
        f"{leads.get(line.tone, '')}{line.text}{f' ({line.detail})' if line.detail else ''}\n"
        for line in lines
    ).lstrip()
