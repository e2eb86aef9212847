"""All that the players' screen is given. A field that is not here cannot reach it."""

from dataclasses import dataclass

from atomic_desktop.atomic.model.events.base import Outcome
from atomic_desktop.atomic.model.token import Who
from atomic_desktop.atomic.views.public_event_types import PublicEvent
from atomic_desktop.atomic.views.types import TokenView, View
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.sight.line_of_effect import AttackLine, Verdict
from atomic_desktop.core.log_line import Tone


@dataclass(frozen=True, slots=True)
class PublicLine:
    """A public event in words."""

    event: PublicEvent
    subject: Who | None
    """Whom the event happened to, or else who did it."""
    text: str
    detail: str = ""
    tone: Tone = "action"
    shout: str = ""
    """A word or two for a call-out, or what was said. Empty if the event deserves no call-out."""
    outcome: Outcome | None = None

    @property
    def kind(self) -> str:
        return self.event.kind

    @property
    def token(self) -> int | None:
        return self.subject.id if self.subject else None

    @property
    def name(self) -> str:
        return self.subject.name if self.subject else ""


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
    """The path's top left Spaces, from the start to where the players lose sight of the token."""
    cost: int | None = None
    left: int | None = None
    """The Move left before this move. Like the cost, it is given only for the party."""


@dataclass(frozen=True, slots=True)
class PublicCard:
    """The attack card. Text is empty, and numbers are None, where they are an enemy's."""

    user: str | Space
    """A name, or in a line test a Space that nobody stands on."""
    power: str
    """Empty in a line test that is not between two tokens."""
    name: str | Space
    """The target's, or a Space like `user`."""
    verdict: Verdict | None
    distance: int
    attack: str = ""
    defense: str = ""
    modifiers: tuple[str, ...] = ()
    chance: float | None = None
    target: int | None = None
    too_far: bool = False


@dataclass(frozen=True, slots=True)
class PublicAim:
    spaces: tuple[Space, ...] = ()
    lines: tuple[AttackLine, ...] = ()
    cards: tuple[PublicCard, ...] = ()
