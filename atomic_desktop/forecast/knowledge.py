"""What one side knows of a battle."""

from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.fog import Fog, Secrecy
from atomic_desktop.atomic.tactics import perceives
from atomic_desktop.atomic.token import Token


def unnoticed(encounter: Encounter, side: str) -> frozenset[int]:
    """The hidden, whom nobody standing on this side perceives."""
    tokens = encounter.tokens.values()
    return frozenset(
        token.id
        for token in tokens
        if token.hiding
        and not any(t.side == side and t.standing and perceives(t, token) for t in tokens)
    )


def without(encounter: Encounter, tokens: frozenset[int]) -> Encounter:
    if not tokens:
        return encounter
    return encounter.but(tokens={k: t for k, t in encounter.tokens.items() if k not in tokens})


def unwatched(encounter: Encounter) -> Encounter:
    """For steps that are only tried: or each would work out what the players see and are told."""
    return encounter.but(fog=Fog(), secrecy=Secrecy(audience=False))


def fighters(encounter: Encounter) -> list[Token]:
    """Those in the order who are still in the fight, standing or not."""
    tokens, order = encounter.tokens, encounter.battle.order if encounter.battle else ()
    placed = (tokens.get(place.token) for place in order)
    return [token for token in placed if token and token.status == "fighting"]


def gap(a: Token, b: Token) -> int:
    """The Spaces between two tokens as the crow flies, which is enough to tell who is near."""
    (ax, ay), (bx, by) = a.space, b.space
    return max(max(ax - bx, ay - by) - b.sheet.size, max(bx - ax, by - ay) - a.sheet.size) + 1
