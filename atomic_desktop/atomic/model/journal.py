"""The pages of the GM's journal, their links, and the pins that put them on a map."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, Self
from urllib.parse import quote, unquote

from pydantic import Field

from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen, Name

MOST_PAGES = 10_000
LONGEST_PAGE = 1_000_000
PICTURE = "picture:"
"""With a Blob's name after it, the address of a picture that its page holds."""

_ADDRESS = re.compile(r"(page|scene|fight):(\d{1,18})(?:/(\d{1,18})/([^()\s]*))?")


class Page(Frozen):
    id: int
    title: Name = ""
    """Empty for a note, which goes by its first line."""
    text: Annotated[str, Field(max_length=LONGEST_PAGE)] = ""
    """Markdown. A block quote is text to read aloud."""
    pictures: tuple[Blob, ...] = ()
    """Those that the text shows, as `![](picture:NAME)`."""
    member: int | None = None
    """The party member whom it is pinned to, in whichever scene that member is."""

    def renumbered(self, ids: Mapping[int, int]) -> Self:
        """The page for another adventure. A link to an id that is not in `ids` leads nowhere."""

        def relink(found: re.Match[str]) -> str:
            link = Link.parse(found[1])
            if link is None:
                return found[0]
            new = Link(link.kind, ids.get(link.id, _NOWHERE), ids.get(link.token, 0), link.group)
            return f"]({new})"

        text = re.sub(r"\]\(([^()\s]+)\)", relink, self.text)
        member = None if self.member is None else ids.get(self.member)
        return self.but(id=ids[self.id], text=text, member=member)


_NOWHERE = 10**17


class Pin(Frozen):
    """A page on the GM's map."""

    page: int
    at: Point
    token: int | None = None
    """The pin follows this token. A party member's is held by `Page.member` instead."""
    room: bool = False
    """The page is about the whole room that `at` is in."""


@dataclass(frozen=True)
class Link:
    """An address inside the adventure. It holds ids, so it outlasts a change of name."""

    kind: Literal["page", "scene", "fight"]
    id: int
    """A page, or a scene."""
    token: int = 0
    """For a fight: one of the group, through whom it is found under a new name."""
    group: str = ""

    @classmethod
    def parse(cls, address: str) -> Self | None:
        if not (found := _ADDRESS.fullmatch(address)):
            return None
        kind: Literal["page", "scene", "fight"] = found[1]  # type: ignore[assignment]
        return cls(kind, int(found[2]), int(found[3] or 0), unquote(found[4] or ""))

    def __str__(self) -> str:
        group = f"/{self.token}/{quote(self.group, safe='')}" if self.kind == "fight" else ""
        return f"{self.kind}:{self.id}{group}"
