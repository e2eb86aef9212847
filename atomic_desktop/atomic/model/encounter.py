"""Everything that an Atomic encounter file holds."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from atomic_desktop.atomic.model.battle import Battle, Turn
from atomic_desktop.atomic.model.fog import Fog, Secrecy
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.model.token import Token, base_name, copy_name
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import MOST_SPACES, Space
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Count, Frozen, Name

MOST_TOKENS = 1000
Face = Annotated[int, Field(ge=1, le=21)]


class Settings(Frozen):
    alternate_diagonals: bool = False
    creature_cover: bool = True
    openings_give_cover: bool = False
    longer_knock_around: bool = False
    falling_dice: Dice | None = Dice(((1, 6),))
    """The damage for each full 2 Spaces of a fall."""
    revive_holds_from: Face = 10
    revive_wakes_from: Face = 20
    speech_words: Count = 25
    space_length: Annotated[float, Field(gt=0, le=1_000_000)] = 5
    space_unit: Name = "ft"
    typed_sides: tuple[Name, ...] = ()
    """The sides whose dice the table rolls."""


class Dropped(Frozen):
    id: int
    item: Item
    space: Space


class Marker(Frozen):
    """A labelled area, such as a fire or a trap. It has no rule of its own."""

    id: int
    label: Name
    space: Space
    """The marker's top left Space."""
    width: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 1
    height: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 1
    hidden: bool = False
    left: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """The rounds left, or None for a marker that stays."""
    placed_in: int | None = None
    """The token in whose turn the marker was placed, and whose turns count its rounds."""


class Encounter(Frozen):
    game: Literal["atomic"] = "atomic"
    title: Name = ""
    board: Board = Field(default_factory=Board)
    tokens: Annotated[dict[int, Token], Field(max_length=MOST_TOKENS)] = Field(default_factory=dict)
    dropped: tuple[Dropped, ...] = ()
    markers: tuple[Marker, ...] = ()
    battle: Battle | None = None
    settings: Settings = Field(default_factory=Settings)
    fog: Fog = Field(default_factory=Fog)
    secrecy: Secrecy = Field(default_factory=Secrecy)
    log: Log[Entry] = Field(default_factory=Log)
    serial: int = 0
    """The last number given to a token, an effect, a dropped item, a marker or a turn."""

    @property
    def in_battle_time(self) -> bool:
        return self.battle is not None and not self.battle.paused

    @property
    def turn(self) -> Turn | None:
        """The running turn. There is none in Turn Time."""
        return self.battle.turn if self.battle and not self.battle.paused else None

    @property
    def acting(self) -> Token | None:
        turn = self.turn
        return self.tokens[turn.token] if turn else None

    def named(self, name: str) -> Token:
        """The first token with this name. Raises `KeyError`.

        Ghoul 1 is found too while it is plain Ghoul, because the players have met no other.
        """
        for token in self.tokens.values():
            if token.name == name:
                return token
        copies = [it for it in self.tokens.values() if copy_name(base_name(it.name), 1) == name]
        for token in copies:
            if len(copies) > 1 and token.name == base_name(name):
                return token
        raise KeyError(name)

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        for key, token in self.tokens.items():
            x, y = token.space
            if key != token.id or key > self.serial:
                raise ValueError(f"token {key} has the wrong id")
            if not (0 <= x < self.board.width and 0 <= y < self.board.height):
                raise ValueError(f"token {key} is off the map")
        if battle := self.battle:
            places = {place.token for place in battle.order}
            if len(places) != len(battle.order):
                raise ValueError("a token is in the order twice")
            for turn in filter(None, (battle.turn, *battle.interrupted)):
                if turn.token not in self.tokens or turn.token not in places:
                    raise ValueError(f"it is the turn of token {turn.token}, who is missing")
        return self
