"""Whether one character perceives another: hiding, darkness, and giving oneself away."""

from collections.abc import Iterable

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.actions import Revealed
from atomic_desktop.atomic.model.token import Exposure, Token
from atomic_desktop.atomic.rules.cover_flanking import are_adjacent
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.board.fog.lighting import SightSource, seen_from
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.cells import MIDDLE, common
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.sight.distance import distance
from atomic_desktop.core.commands import Refusal


def perceives(encounter: Encounter, observer: Token, other: Token) -> bool:
    """Whether hiding and darkness let the observer see the other. Walls are for line of effect."""
    if not notices(observer, other):
        return False
    if not encounter.fog.is_dark or observer.side == other.side:
        return True
    return sees_in_dark(encounter, observer, other) or is_lit(encounter, other, observer.side)


def perception_refusal(encounter: Encounter, observer: Token, other: Token) -> Refusal | None:
    if perceives(encounter, observer, other):
        return None
    if notices(observer, other):
        return Refusal("dark", f"{observer.name} cannot see {other.name} in the dark")
    return Refusal("hidden", f"{observer.name} has not noticed {other.name}")


def notices(observer: Token, other: Token) -> bool:
    """Whether the observer's passive Perception beats the other's hiding."""
    if other.hiding is None or observer.side == other.side:
        return True
    number = other.hiding.number
    return number is not None and passive_perception(observer) >= number


def passive_perception(token: Token) -> int:
    return token.sheet.skills.get("perception", 0) + 10


def sees_in_dark(encounter: Encounter, observer: Token, other: Token) -> bool:
    """Whether the other is seen unlit: after attacking, when adjacent, or by sight in the dark."""
    own, body = observer.body, other.body
    return (
        other.exposure is not None
        or distance(encounter.board, own, body) <= observer.sheet.dark_sight
        or are_adjacent(encounter, own, body)
    )


def is_lit(encounter: Encounter, token: Token, side: str) -> bool:
    """Whether a token is lit, as one side sees it: a hidden token's light is hidden too."""
    tokens = encounter.tokens.values()
    carriers = (
        carrier
        for carrier in tokens
        if carrier.light
        and (
            carrier.hiding is None
            or carrier.side == side
            or any(own.side == side and own.takes_room and notices(own, carrier) for own in tokens)
        )
    )
    return any_lit(encounter.board, lights_of(encounter, carriers), token.body)


def any_lit(board: Board, lights: Iterable[SightSource], body: Body) -> bool:
    """Whether a light reaches the middle of one of the body's Spaces."""
    (x, y), extent = body.centre, (body.x, body.y, body.x + body.size, body.y + body.size)
    for light in lights:
        if max(abs(x - light.at[0]), abs(y - light.at[1])) < light.range + body.size / 2:
            lit = seen_from(board, [light], ())
            if (box := common(lit.extent, extent)) and (lit.part(box) & MIDDLE == MIDDLE).any():
                return True
    return False


def torch_of(token: Token) -> SightSource:
    return SightSource(token.body.centre, token.light + token.sheet.size / 2)


def lights_of(encounter: Encounter, carriers: Iterable[Token]) -> tuple[SightSource, ...]:
    """The lights placed on the map, and the lights that these tokens carry."""
    placed = (SightSource(light.at, light.range) for light in encounter.board.lights)
    return *placed, *(torch_of(token) for token in carriers if token.on_map)


def expose(draft: Draft, attacker: int, victims: Iterable[Token]) -> None:
    """An attack ends hiding, and shows the attacker until its next turn starts."""
    token = draft.token(attacker)
    if token.hiding:
        draft.log(Revealed(target=draft.set_token(attacker, hiding=None).who))
    if draft.state.fog.mode != "none":
        at_party = any(victim.in_party for victim in victims)
        draft.set_token(attacker, exposure=Exposure(space=token.space if at_party else None))


def end_exposure(draft: Draft, token: int) -> None:
    """Clears a token's exposure, if the token is still on the map."""
    if (found := draft.state.tokens.get(token)) and found.exposure:
        draft.set_token(token, exposure=None)
