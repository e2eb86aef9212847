"""All that the players' screen is given. A field that is not here cannot reach it."""

from dataclasses import dataclass

from atomic_desktop.atomic.model.log_entry import EntryKind, Outcome
from atomic_desktop.atomic.views.types import TokenView, View
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.sight.line_of_effect import AttackLine, Verdict
from atomic_desktop.core.log_line import Tone


@dataclass(frozen=True, slots=True)
class PublicLine:
    """A log entry as the players are told it."""

    kind: EntryKind
    text: str
    detail: str = ""
    tone: Tone = "action"
    token: int | None = None
    """Whom it happened to."""
    shout: str = ""
    """A word or two for a call-out, or what was said. Empty if it deserves none."""
    outcome: Outcome | None = None
    name: str = ""
    """Of whom it happened to."""
    by: str = ""
    """Who or what made an attack."""
    amount: int | None = None
    """The damage or healing, unless it is a secret."""
    ongoing: bool = False
    """The damage came from an effect that lasts."""
    effect: str = ""


@dataclass(frozen=True, slots=True)
class PlayersView:
    view: View
    order: tuple[TokenView, ...] = ()
    acting: TokenView | None = None
    next: TokenView | None = None
    round: int | None = None
    """None in Turn Time."""
    log: tuple[PublicLine, ...] = ()
    """The last few lines, the newest last."""


@dataclass(frozen=True, slots=True)
class PublicPath:
    token: int
    spaces: tuple[Space, ...]
    """Top left Spaces, from where it stands. It stops where the players lose sight of it."""
    cost: int | None = None
    left: int | None = None
    """The Move left before it. Like the cost, it is told only for the party."""


@dataclass(frozen=True, slots=True)
class PublicCard:
    """The attack card. Text is empty, and numbers are None, where they are an enemy's."""

    title: str
    verdict: Verdict | None
    distance: int
    attack: str = ""
    defense: str = ""
    modifiers: tuple[str, ...] = ()
    chance: float | None = None
    target: int | None = None
    too_far: bool = False
    name: str = ""
    """The target's."""


@dataclass(frozen=True, slots=True)
class PublicAim:
    spaces: tuple[Space, ...] = ()
    lines: tuple[AttackLine, ...] = ()
    cards: tuple[PublicCard, ...] = ()
