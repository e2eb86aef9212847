"""One place in an adventure: a map or a picture, with its fog, foes and battle."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import core_schema

from atomic_desktop.atomic.model.battle import Battle
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.model.journal import Pin
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen, Name
from atomic_desktop.core.pydantic_adapter import stored_as

MOST_SCENES = 200
MOST_TOKENS = 1000


class Dropped(Frozen):
    id: int
    item: Item
    space: Space


class Exit(Frozen):
    """Where an entrance leads when the party leaves by it."""

    scene: int
    entrance: int | None = None
    """An entrance of that scene. With None, its first."""


class Entrance(Frozen):
    id: int
    name: Name = ""
    space: Space
    leads_to: Exit | None = None


class SceneContent(Frozen):
    """All that belongs to one scene, and not to the whole adventure."""

    board: Board = Field(default_factory=Board)
    tokens: Annotated[dict[int, Token], Field(max_length=MOST_TOKENS)] = Field(default_factory=dict)
    dropped: tuple[Dropped, ...] = ()
    markers: tuple[Marker, ...] = ()
    entrances: tuple[Entrance, ...] = ()
    pins: tuple[Pin, ...] = ()
    battle: Battle | None = None
    fog: Fog = Field(default_factory=Fog)


class SceneFiles(Frozen):
    """A scene's content as it is saved: JSON, and the pictures that the JSON names."""

    text: Blob
    pictures: tuple[Blob, ...] = ()

    def content(self) -> SceneContent:
        pictures = {blob.name: blob for blob in self.pictures}
        return SceneContent.model_validate_json(self.text.data, context=pictures.__getitem__)


class StoredScene:
    """The content of a scene that is not open. It is parsed, or written, only when needed."""

    def __init__(self, read: Callable[[], SceneContent], files: SceneFiles | None = None) -> None:
        self._read, self._files = read, files

    @classmethod
    def of(cls, content: SceneContent) -> Self:
        return cls(lambda: content)

    @cached_property
    def content(self) -> SceneContent:
        return self._read()

    @property
    def files(self) -> SceneFiles:
        if self._files is None:
            pictures: dict[str, Blob] = {}
            text = self.content.model_dump_json(context=pictures, warnings="error").encode()
            self._files = SceneFiles(text=Blob.of(text), pictures=tuple(pictures.values()))
        return self._files

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StoredScene):
            return NotImplemented
        same_files = self._files is not None and self._files == other._files
        return self is other or same_files or self.content == other.content

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        files = handler.generate_schema(SceneFiles)
        return stored_as(cls, files, lambda it: cls(it.content, it), lambda it: it.files)


class Scene(Frozen):
    """A scene as the adventure lists it."""

    id: int = 0
    title: Name = ""
    """Empty for the only scene of an encounter, which goes by the encounter's title."""
    kind: Literal["map", "picture"] = "map"
    """A picture, such as a town, has no grid. The party's tokens are there, but are not drawn."""
    stored: StoredScene | None = None
    """None for the open scene, whose content is the encounter's own fields."""


class Member(Frozen):
    """One of the party who is not in the open scene."""

    token: Token
    scene: int | None = None
    """Where the token stands. None for someone who is absent, or on no map yet."""
