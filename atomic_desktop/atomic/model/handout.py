"""What the GM holds up for the players: a picture, a portrait or a text."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen, Name

MOST_HANDOUTS = 2000
LONGEST_HANDOUT = 100_000
HandoutKind = Literal["picture", "portrait", "text"]
_OPENING = 48


class Span(Frozen):
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False


Paragraph = tuple[Span, ...]


class Handout(Frozen):
    """All of it is public. It has no place for a link, a page's title or a file's name."""

    picture: Blob | None = None
    paragraphs: Annotated[tuple[Paragraph, ...], Field(max_length=LONGEST_HANDOUT)] = ()
    name: Name = ""
    """Under a portrait."""
    icon: Name = ""
    """The face of a portrait that has no picture."""

    @classmethod
    def of_text(cls, text: str) -> Self:
        """Each line is a paragraph."""
        lines = filter(str.strip, text.splitlines())
        return cls(paragraphs=tuple((Span(text=line),) for line in lines))

    @property
    def kind(self) -> HandoutKind:
        return "text" if self.paragraphs else "portrait" if self.name or self.icon else "picture"

    @property
    def text(self) -> str:
        return "\n".join("".join(span.text for span in spans) for spans in self.paragraphs)

    @property
    def words(self) -> str:
        """What the players would know it by: a portrait's name, or how a text begins."""
        text = " ".join(self.text.split())
        if len(text) > _OPENING:
            return text[:_OPENING].rsplit(" ", 1)[0].rstrip(",.;:") + "…"
        return text.rstrip(".") or self.name

    @model_validator(mode="after")
    def _check_content(self) -> Self:
        if bool(self.paragraphs) == bool(self.picture or self.name or self.icon):
            raise ValueError("a handout needs either a picture or some text")
        if len(self.text) > LONGEST_HANDOUT:
            raise ValueError(f"a handout can have {LONGEST_HANDOUT:,} letters at most")
        return self


class ShownHandout(Frozen):
    handout: Handout
    title: Name = ""
    """Where it came from, such as a page or a file. It is for the GM alone."""
