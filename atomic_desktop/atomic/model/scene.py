"""One place in an adventure: a map or a picture, with its fog, foes and battle."""

from typing import Annotated, Any, Literal

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import core_schema

from atomic_desktop.atomic.model.battle import Battle
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.model.journal import Pin
from atomic_desktop.atomic.model.loot import MOST_CHESTS, Chest
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen, Name, Text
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
    one_way: bool = False
    """Otherwise, arriving in a scene with no entrance makes one that leads back."""


class Entrance(Frozen):
    id: int
    name: Name = ""
    space: Space
    leads_to: Exit | None = None


class DamagedScene(Frozen):
    """What is left of a scene that could not be read. It is kept so that it can be mended."""

    cause: Text
    text: Blob | None = None
    """The scene's JSON as it was found."""
    pictures: tuple[Blob, ...] = ()


class SceneContent(Frozen):
    """All that belongs to one scene, and not to the whole adventure."""

    board: Board = Field(default_factory=Board)
    tokens: Annotated[dict[int, Token], Field(max_length=MOST_TOKENS)] = Field(default_factory=dict)
    dropped: tuple[Dropped, ...] = ()
    chests: Annotated[tuple[Chest, ...], Field(max_length=MOST_CHESTS)] = ()
    markers: tuple[Marker, ...] = ()
    entrances: tuple[Entrance, ...] = ()
    pins: tuple[Pin, ...] = ()
    left_at: dict[int, Space] = Field(default_factory=dict)
    """Where each party member who has left last stood, by token id."""
    battle: Battle | None = None
    fog: Fog = Field(default_factory=Fog)
    damaged: DamagedScene | None = None
    """Set on the empty map that stands in for a scene that could not be read."""


class StoredScene:
    """The content of a scene that is not open. A file's subclass parses it only when needed."""

    def __init__(self, content: SceneContent) -> None:
        self._content = content

    @staticmethod
    def of(content: SceneContent) -> "StoredScene":
        return StoredScene(content)

    @property
    def content(self) -> SceneContent:
        """Never raises: a scene that cannot be read is an empty one, with `damaged` set."""
        return self._content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredScene) and (self is other or self.content == other.content)

    def __reduce__(self) -> tuple[Any, ...]:
        return StoredScene, (self.content,)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return stored_as(cls, handler.generate_schema(SceneContent), cls, lambda it: it.content)


class Scene(Frozen):
    """A scene as the adventure lists it."""

    id: int = 0
    title: Name = ""
    """Empty for the only scene of an encounter, which goes by the encounter's title."""
    public_title: Name = ""
    """What the players are told when the party arrives. Empty tells them nothing."""
    kind: Literal["map", "picture"] = "map"
    """A picture, such as a town, has no grid. The party's tokens are there, but are not drawn."""
    linked_from: tuple[int, ...] = ()
    """The scenes that have led here, so that clearing those links need not read every scene."""
    stored: StoredScene | None = None
    """None for the open scene, whose content is the encounter's own fields."""


class Member(Frozen):
    """One of the party who is not in the open scene."""

    token: Token
    scene: int | None = None
    """Where the token stands. None for someone who is absent, or on no map yet."""
    absent: bool = False
    """Whether the member sits out. Anyone else on no map comes along on the next journey."""


class SetAside(Frozen):
    """Another file's copy of a party member, kept in case it was the one to use."""

    member: int
    token: Token
    origin: Name = ""
    """The title of the adventure that it came from."""
