"""How party members leave a scene, and where they stand when they come into one."""

from collections.abc import Collection, Set
from dataclasses import dataclass
from itertools import product
from math import dist, floor

from shapely import Polygon

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.pins import with_pins_carried
from atomic_desktop.atomic.model.scene import MOST_TOKENS, Member
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import taken_spaces
from atomic_desktop.atomic.rules.scenes import with_scene_open, without_missing_turns
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.movement.paths import Mover, can_stand, nearest_free, reach
from atomic_desktop.board.sight.line_of_effect import sees
from atomic_desktop.core.commands import Refusal
from atomic_desktop.core.questions import Question

ARRIVAL = "arrival"
"""The key of the question of where the party comes in."""
_TOGETHER = 4
"""How many Spaces of walking from a place still count as being there."""
_FARTHEST = 24


@dataclass(frozen=True)
class Arrival(Question[Space]):
    """Where the party comes in. `so_far` has the scene open, and nobody in it yet."""

    board: Board
    harmless: Space | None
    """A place that gives nothing away. There is none under fog."""

    def fault(self, answer: Space) -> str | None:
        return place_fault(self.board, answer)

    def default(self) -> Space | None:
        return self.harmless


def place_fault(board: Board, space: object) -> str | None:
    """Why the party cannot arrive there."""
    match space:
        case (int(x), int(y)) if 0 <= x < board.width and 0 <= y < board.height:
            return None if can_stand(board, Body(x, y)) else "Nobody can stand there"
    return f"That is not a Space of this {board.width} x {board.height} map"


def arrival_place(draft: Draft, members: Collection[int] = (), *, guess: bool = False) -> Space:
    """Where members come into the open scene, if the GM named no place.

    It may have to ask. With `guess` it does so only under fog.
    """
    here = draft.state
    scene = here.scene(here.open_scene)
    if here.entrances:
        return here.entrances[0].space
    pcs = (it for it in here.tokens.values() if it.in_party and it.sheet.is_pc and it.on_map)
    for space in (
        *(here.left_at[key] for key in members if key in here.left_at),
        *(token.space for token in pcs),
        *here.left_at.values(),
    ):
        return space
    harmless = loneliest_place(here) if here.fog.mode == "none" else None
    if harmless and (guess or scene.kind == "picture"):
        return harmless
    prompt = f"Point at where the party arrives in {here.title_of(scene) or 'this scene'}"
    x, y = draft.referee.ask(Arrival(ARRIVAL, prompt, here.board, harmless, so_far=here))
    return x, y


def loneliest_place(here: Encounter) -> Space:
    """In the room that is farthest from everyone."""
    board = here.board
    inside = (Polygon(room.outline, room.holes).representative_point() for room in board.rooms)
    points = [(point.x, point.y) for point in inside if not point.is_empty] or [
        (board.width * x / 4, board.height * y / 4) for x, y in ((1, 2), (3, 2), (2, 1), (2, 3))
    ]
    others = [token.body.centre for token in here.tokens.values()]
    x, y = max(points, key=lambda at: min((dist(at, other) for other in others), default=0))
    return _standing_place(board, (floor(x), floor(y)))


def _standing_place(board: Board, space: Space) -> Space:
    """The Space or the nearest with a floor, since the map may have been edited under it."""
    x, y = min(max(space[0], 0), board.width - 1), min(max(space[1], 0), board.height - 1)
    return nearest_free(board, Body(x, y), ()) or (x, y)


def send_away(draft: Draft, member: int, absent: bool = True) -> None:
    """Takes a member to no map. Its scene keeps its Space, and its place and turn in a battle."""
    opened, scene = draft.state.open_scene, draft.state.scene_of(member)
    if scene is None:
        token = draft.state.elsewhere[member].token
    else:
        there = with_pins_carried(with_scene_open(draft.state, scene), member)
        token = there.tokens[member]
        there = there.but(
            tokens={key: each for key, each in there.tokens.items() if key != member},
            left_at=there.left_at | {member: token.space},
        )
        draft.state = with_scene_open(without_missing_turns(there), opened)
    draft.set(elsewhere=draft.state.elsewhere | {member: Member(token=token, absent=absent)})


def gather(draft: Draft, members: Collection[int], space: Space, *, as_left: bool = False) -> None:
    """Brings members from anywhere into the open scene, together around a Space.

    If one of them left from that Space, those who stood near it get their own Spaces back. With
    `as_left` all do, however far apart.
    """
    if len({*draft.state.tokens, *members}) > MOST_TOKENS:
        draft.referee.reject(f"A map holds at most {MOST_TOKENS:,} tokens")
    remembered = {key: at for key, at in draft.state.left_at.items() if key in members}
    for member in members:
        send_away(draft, member, absent=False)
    here = draft.state
    tokens = [ready(here.elsewhere[member].token).but(altitude=0) for member in members]
    around = _around(here.board, space, _TOGETHER)
    if not as_left:
        formed = space in remembered.values()
        remembered = {key: at for key, at in remembered.items() if formed and at in around}
    trapped = {at for marker in here.markers if marker.trap for at in marker.spaces}
    around[1:] = sorted(around[1:], key=trapped.__contains__)
    taken, arrived = set(taken_spaces(here)), {}
    for token in sorted(tokens, key=lambda it: it.id not in remembered):
        wanted = [remembered[token.id], *around] if token.id in remembered else around
        arrived[token.id] = token.but(space=_room_for(draft, token, wanted, taken))
        taken.update(arrived[token.id].body.spaces)
    draft.set(
        tokens=dict(sorted((here.tokens | arrived).items())),
        elsewhere={key: each for key, each in here.elsewhere.items() if key not in arrived},
        left_at={key: at for key, at in here.left_at.items() if key not in arrived},
    )
    _resume_turns(draft)


def ready(token: Token) -> Token:
    """Exposure, flight and surrender belong to the fight that was left behind."""
    status = "fighting" if token.status in ("fled", "surrendered") else token.status
    return token.but(exposure=None, status=status)


def _around(board: Board, space: Space, steps: int) -> list[Space]:
    """The Spaces that can be walked to, best first: near, and not round a corner."""
    start = Body(*_standing_place(board, space))
    walk = reach(board, Mover(start, swims=True), steps)

    def remoteness(at: Space) -> tuple[bool, int, float, Space]:
        apart = walk[at] > _TOGETHER or not sees(board, start, Body(*at))
        return apart, walk[at], dist(at, start.space), at

    return sorted(walk, key=remoteness)


def _first_fit(board: Board, body: Body, spaces: list[Space], taken: Set[Space]) -> Space | None:
    """Where the body covers the first of these Spaces that it can."""
    offsets = list(product(range(body.size), repeat=2))
    for corner in dict.fromkeys((x - dx, y - dy) for x, y in spaces for dx, dy in offsets):
        there = body.at(corner)
        if taken.isdisjoint(there.spaces) and can_stand(board, there):
            return corner
    return None


def _room_for(draft: Draft, token: Token, near: list[Space], taken: Set[Space]) -> Space:
    """Where there is no room, travellers share a Space, and are not put beyond a wall."""
    board, body = draft.state.board, token.body
    space = (
        _first_fit(board, body, near, taken)
        or _first_fit(board, body, _around(board, near[0], _FARTHEST), taken)
        or _first_fit(board, body, near, frozenset())
    )
    if space is None:
        draft.referee.enforce(Refusal("no_room", f"{token.name} does not fit in there"))
    return space or _standing_place(board, near[0])


def _resume_turns(draft: Draft) -> None:
    battle, tokens = draft.state.battle, draft.state.tokens
    if battle and (back := tuple(turn for turn in battle.suspended if turn.token in tokens)):
        draft.set_battle(
            interrupted=(*battle.interrupted, *back),
            suspended=tuple(turn for turn in battle.suspended if turn.token not in tokens),
        )
