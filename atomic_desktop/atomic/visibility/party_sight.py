"""What the party sees now. It follows from the state, so it is cached and never saved."""

from collections.abc import Iterator

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog, FogView, Secrecy
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import abilities
from atomic_desktop.atomic.rules.perception import (
    any_lit,
    lights_of,
    notices,
    sees_in_dark,
    torch_of,
)
from atomic_desktop.board.fog.last_seen import as_remembered
from atomic_desktop.board.fog.lighting import FARTHEST, SightSource, seen_from
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.cells import CellPatch, Cells, around, joined
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.sight.line_of_effect import distance, sees

_NOBODY: frozenset[int] = frozenset()


def known_in_full(token: Token) -> bool:
    """Whether the players know a token's place and numbers: the party, bar NPCs the GM hides."""
    hidden_by_gm = token.hiding is not None and token.hiding.number is None
    return token.in_party and (token.sheet.is_pc or not hidden_by_gm)


def remembered_board(encounter: Encounter) -> Board:
    fog = encounter.fog
    return as_remembered(encounter.board, fog.last_seen if fog.mode == "sight" else None)


def watchers(encounter: Encounter) -> list[Token]:
    return [
        token for token in encounter.tokens.values() if token.takes_room and known_in_full(token)
    ]


def without_audience(encounter: Encounter) -> Encounter:
    """The encounter for simulated play, with no players to inform. Darkness, a rule, is kept."""
    fog = Fog(mode="sight", dark=True) if encounter.fog.is_dark else Fog()
    return encounter.but(fog=fog, secrecy=Secrecy(audience=False))


def in_sight(encounter: Encounter) -> Cells | None:
    """The cells in sight, or None with no fog.

    With fog by hand, all revealed ground is in sight.
    """
    fog = encounter.fog
    if fog.mode != "sight":
        return fog.explored if fog.mode == "hand" else None
    return _sight(encounter)[1]


def fog_view_of(encounter: Encounter) -> FogView | None:
    return None if encounter.fog.mode == "none" else _fog_view(encounter)


@owned_cache(2)
def _fog_view(encounter: Encounter) -> FogView:
    seen, fog = in_sight(encounter), encounter.fog
    assert seen is not None
    # What is in sight may not be explored yet: see `exploration`.
    explored = fog.explored.plus(patch_in_sight(encounter)) if fog.mode == "sight" else seen
    return FogView(explored, seen, fog.is_dark)


def patch_in_sight(encounter: Encounter) -> CellPatch:
    return _sight(encounter)[0]


def seen_on_the_way(encounter: Encounter, token: Token, spaces: tuple[Space, ...]) -> CellPatch:
    """What the party sees while this token, with its eyes and its light, passes these Spaces."""
    board, party = encounter.board, watchers(encounter)
    steps = [token.but(space=space) for space in spaces]
    own = [list(_eyes(step)) if known_in_full(token) else [] for step in steps]
    lights = _lights(encounter, party, token.id) if encounter.fog.dark else None
    seen = [seen_from(board, [eye for eyes in own for eye in eyes], lights)]
    if encounter.fog.dark and token.light and not _is_unnoticed(token, party):
        others = [eye for other in party if other.id != token.id for eye in _eyes(other)]
        for step, eyes in zip(steps, own, strict=True):
            looking = [SightSource(eye.at, 0) for eye in (*eyes, *others)]
            seen.append(seen_from(board, looking, [torch_of(step)]))
    return joined(seen)


def unseen(encounter: Encounter) -> frozenset[int]:
    """The tokens that the players must know nothing of."""
    if encounter.fog.mode == "none":
        for token in encounter.tokens.values():
            if token.hiding:
                break
        else:
            return _NOBODY
    return _unseen(encounter)


@owned_cache(4)
def _unseen(encounter: Encounter) -> frozenset[int]:
    strangers = [token for token in encounter.tokens.values() if not known_in_full(token)]
    if not strangers:
        return _NOBODY
    party, seen = watchers(encounter), in_sight(encounter)
    reaches = [_reach(encounter, token) for token in party] if seen is not None else []
    left, top, right, bottom = around(
        (own.space[0] - far, own.space[1] - far, own.space[0] + far, own.space[1] + far)
        for own, reach in zip(party, reaches, strict=False)
        for far in (reach + own.sheet.size,)
    ) or (0, 0, 0, 0)

    board, battle, dark = encounter.board, encounter.battle, encounter.fog.is_dark
    by_sight, lights = encounter.fog.mode == "sight", _lights(encounter, party) if dark else ()

    def spotted(token: Token) -> bool:
        if seen is None:
            return True
        body, exposure = token.body, token.exposure
        # Sight in the dark may reach the ground, and not a flier above it.
        if any(map(seen.has, body.spaces)) and not (dark and body.altitude):
            return True
        if not token.on_map:
            return False
        if exposure and exposure.space == token.space:
            return True
        # A map that is fogged by hand may have no walls, so there it takes a fight to show a foe.
        if not (by_sight or (battle and battle.place_of(token.id))):
            return False
        if exposure and (by_sight or exposure.space):
            return any(
                distance(board, own.body, body) <= FARTHEST and sees(board, own.body, body)
                for own in party
            )
        glimpsed = by_sight and any(seen[space] for space in body.spaces)
        if not (
            glimpsed or (left - body.size < body.x < right and top - body.size < body.y < bottom)
        ):
            return False
        lit = not dark or any_lit(board, lights, body)
        return any(
            (glimpsed or distance(board, own.body, body) <= reach)
            and (lit or sees_in_dark(encounter, own, token))
            and sees(board, own.body, body)
            for own, reach in zip(party, reaches, strict=True)
        )

    return frozenset(it.id for it in strangers if _is_unnoticed(it, party) or not spotted(it))


def _reach(encounter: Encounter, token: Token) -> int:
    """The range of a token's longest attack, spent or not, so no foe vanishes as a Power is used.

    Sight in the dark is drawn as a circle, but reaches as far as any range does along a diagonal.
    """
    attack = max(
        aim.reach
        for ability in abilities(token, encounter.settings)
        for aim in ability.aims
        if ability.key == "basic" or (aim.harmful and aim.kind != "self")
    )
    return max(attack, token.sheet.dark_sight, 1) if encounter.fog.is_dark else attack


def _is_unnoticed(token: Token, party: list[Token]) -> bool:
    if token.hiding is None or known_in_full(token):
        return False
    return token.hiding.number is None or not any(notices(own, token) for own in party)


def _eyes(token: Token) -> Iterator[SightSource]:
    (x, y), far = token.space, token.sheet.size - 1
    for dx, dy in dict.fromkeys(((0, 0), (far, 0), (0, far), (far, far))):
        # With no sight in the dark, one still knows one's own Space.
        yield SightSource(
            (x + dx + 0.5, y + dy + 0.5), token.sheet.dark_sight + (0.8 if far else 0.7)
        )


def _lights(
    encounter: Encounter, party: list[Token], apart_from: int = 0
) -> tuple[SightSource, ...]:
    """The lights that the party may see by. A hidden token's light is hidden with it."""
    tokens = encounter.tokens.values()
    carriers = (
        it for it in tokens if it.light and it.id != apart_from and not _is_unnoticed(it, party)
    )
    return lights_of(encounter, carriers)


@owned_cache(4)
def _sight(encounter: Encounter) -> tuple[CellPatch, Cells]:
    party = watchers(encounter)
    eyes = tuple(eye for token in party for eye in _eyes(token))
    lights = _lights(encounter, party) if encounter.fog.dark else None
    return _seen(encounter.board, eyes, lights)


@owned_cache(4)
def _seen(
    board: Board, eyes: tuple[SightSource, ...], lights: tuple[SightSource, ...] | None
) -> tuple[CellPatch, Cells]:
    patch = seen_from(board, eyes, lights)
    return patch, Cells().plus(patch)
