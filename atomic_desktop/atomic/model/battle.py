"""The state of a running battle."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from atomic_desktop.core.model import Count, Frozen, Name, Number


class Place(Frozen):
    """A place in the order. It outlives a removed token while effects still count rounds by it."""

    token: int
    total: Number
    reaction: Number = 0
    band: Name = ""
    """A name shared by the NPCs who made one roll."""
    ambusher: bool = False
    started: bool = False
    """Whether this place's turn has come up in this round."""
    delaying: bool = False
    has_acted: bool = False
    spoken: NonNegativeInt = 0
    """The words said before delaying, which count when the turn is resumed."""


class Turn(Frozen):
    token: int
    began: int
    """The value of `Encounter.serial` when the turn began."""
    action: bool = True
    free_action: bool = True
    moved: Count = 0
    odd_diagonal: bool = False
    """With 1, 2, 1, 2 diagonals: whether the next diagonal costs 2."""
    reckless: bool = False
    """Whether the attack of a Reckless Offense is still to be made."""
    touched: bool = False
    over: bool = False
    """Whether a Revive Check took the whole turn."""
    spoken: dict[int, NonNegativeInt] = Field(default_factory=dict)
    """The number of words that each token has said in this turn."""


class Plea(Frozen):
    speaker: int
    listener: int
    success: bool


class Parley(Frozen):
    side: Name
    stage: Literal["open", "judging", "agreed"] = "open"
    pleas: tuple[Plea, ...] = ()
    finished: tuple[int, ...] = ()
    """The members who have ended or lost a turn since the Parley opened."""


class Battle(Frozen):
    order: tuple[Place, ...]
    round: Annotated[int, Field(ge=0)] = 1
    turn: Turn | None = None
    """The running turn, or None when nobody is left who can take one."""
    interrupted: tuple[Turn, ...] = ()
    """Turns that go on once the victim of a broken Parley has acted."""
    suspended: tuple[Turn, ...] = ()
    """Turns of party members who left the scene. They go on if no other starts first."""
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
