"""The state of a running battle."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from atomic_desktop.core.model import Count, Frozen, Name, Number


class Place(Frozen):
    """A place in the order. It outlives its token while effects still count rounds by it."""

    token: int
    total: Number
    reaction: Number = 0
    band: Name = ""
    """Shared by NPCs who made one roll."""
    ambusher: bool = False
    started: bool = False
    """Its turn has come up in this round."""
    delaying: bool = False
    has_acted: bool = False
    spoken: NonNegativeInt = 0
    """The words said before delaying, which count when the turn is resumed."""


class Turn(Frozen):
    token: int
    began: int
    """From `Encounter.serial`."""
    action: bool = True
    free_action: bool = True
    moved: Count = 0
    odd_diagonal: bool = False
    """With 1, 2, 1, 2 diagonals: the next one costs 2."""
    reckless: bool = False
    """The attack of a Reckless Offense is still to be made."""
    touched: bool = False
    over: bool = False
    """A Revive Check took all of it."""
    spoken: dict[int, NonNegativeInt] = Field(default_factory=dict)
    """How many words each token has said in it."""


class Plea(Frozen):
    speaker: int
    listener: int
    success: bool


class Parley(Frozen):
    side: Name
    stage: Literal["open", "judging", "agreed"] = "open"
    pleas: tuple[Plea, ...] = ()
    finished: tuple[int, ...] = ()
    """Members who have ended or lost a turn since it opened."""


class Battle(Frozen):
    order: tuple[Place, ...]
    round: Annotated[int, Field(ge=0)] = 1
    turn: Turn | None = None
    """None when nobody is left who can take one."""
    interrupted: tuple[Turn, ...] = ()
    """Turns that go on once the victim of a broken Parley has acted."""
    parley: Parley | None = None
    broke_parley: tuple[Name, ...] = ()
    betrayed: tuple[Name, ...] = ()
    """Sides that were attacked after a Parley."""

    @property
    def paused(self) -> bool:
        return self.parley is not None and self.parley.stage == "agreed"

    def place_of(self, token: int) -> Place | None:
        for place in self.order:
            if place.token == token:
                return place
        return None
