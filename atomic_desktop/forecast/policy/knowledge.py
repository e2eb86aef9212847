"""What one side knows of a battle."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.perception import is_lit, notices
from atomic_desktop.atomic.visibility.party_sight import unseen


def unknown_to(encounter: Encounter, me: Token) -> frozenset[int]:
    """The ids of hiding tokens that nobody standing on the side of `me` has noticed.

    A party member also knows no more than the players do, or the suggested turn would give secrets
    away.
    """
    tokens = encounter.tokens.values()
    hiders = [token for token in tokens if token.hiding]
    own = [token for token in tokens if token.side == me.side and token.standing] if hiders else []
    # Only Perception matters, so one watcher for each value is enough.
    watchers = {token.sheet.skills.get("perception"): token for token in own}.values()
    hidden = frozenset(t.id for t in hiders if not any(notices(each, t) for each in watchers))
    if me.in_party and encounter.secrecy.audience:
        return hidden | unseen(encounter) - {token.id for token in tokens if token.side == me.side}
    return hidden


def in_the_dark(encounter: Encounter, me: Token, foe: Token) -> bool:
    """Whether darkness hides the foe until `me` is near enough to use a light or dark sight."""
    if not encounter.fog.is_dark or foe.exposure:
        return False
    return not is_lit(without(encounter, frozenset({me.id})), foe, me.side)


def without(encounter: Encounter, tokens: frozenset[int]) -> Encounter:
    if not tokens:
        return encounter
    return encounter.but(tokens={k: t for k, t in encounter.tokens.items() if k not in tokens})


def placed(encounter: Encounter, token: Token) -> Encounter:
    return encounter.but(tokens=encounter.tokens | {token.id: token})


def fighters(encounter: Encounter) -> list[Token]:
    """The tokens in the order that are still in the fight, standing or not."""
    tokens, order = encounter.tokens, encounter.battle.order if encounter.battle else ()
    placed = (tokens.get(place.token) for place in order)
    return [token for token in placed if token and token.status == "fighting"]


def gap(a: Token, b: Token) -> int:
    """The Spaces between two tokens as the crow flies, which is enough to tell who is near."""
    (ax, ay), (bx, by) = a.space, b.space
    return max(max(ax - bx, ay - by) - b.sheet.size, max(bx - ax, by - ay) - a.sheet.size) + 1
