"""How much a file may hold. Each check raises `FileError`, and names the limit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from atomic_desktop.atomic.model.scene import MOST_SCENES, MOST_TOKENS, SceneContent
from atomic_desktop.board.fog.last_seen import as_remembered
from atomic_desktop.board.model.board import Board, Ring
from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.board.model.walls import MOST_WALLS, Walls
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.migrations.unchecked import objects

MOST_BYTES = 2**30
"""The total size of one scene's pictures."""
MOST_BYTES_IN_ALL = 8 * 2**30
"""The total size of an adventure's pictures, which are all held in memory."""
MOST_JSON = 2**26
"""Bytes of JSON, which takes far more memory once parsed. The largest map needs a tenth."""
MOST_PIXELS = 300_000_000
MOST_VALUES = 5_000_000
MOST_THINGS = 10_000
"""The most objects of one kind on a map, such as doors."""
MOST_CORNERS = 200_000
MOST_LISTED = 500
"""The most entries in one list of a character, such as its Powers."""
MOST_SERIAL = 10**9
OVERLAPS_EACH = 20
"""The allowance for each segment: how many other segments' bounding boxes it may overlap."""


def check_size(text: int, pictures: int) -> None:
    if pictures > MOST_BYTES:
        raise FileError(f"Its pictures are over the limit of {MOST_BYTES >> 30} GiB")
    if text > MOST_JSON:
        raise FileError(f"Without its pictures, it is over the limit of {MOST_JSON >> 20} MiB")


def check_all_pictures(size: int) -> None:
    if size > MOST_BYTES_IN_ALL:
        raise FileError(
            f"The pictures of all its scenes are over the limit of {MOST_BYTES_IN_ALL >> 30} GiB"
        )


def values_in(text: bytes) -> int:
    return sum(map(text.count, b",[{"))


def check_values(text: bytes) -> None:
    """Counts values before JSON is parsed, since three bytes can take a hundred in memory."""
    check_value_count(values_in(text))


def check_value_count(count: int) -> None:
    if count > MOST_VALUES:
        raise FileError(f"It holds more than the limit of {MOST_VALUES:,} values")


def check_counts(plain: Any) -> None:
    """Checks the counts in an encounter's or a scene's raw JSON, before any model is built."""
    board = at(plain, "board")
    picture = at(board, "picture")
    width, height = _size(at(board, "width")), _size(at(board, "height"))
    if max(width, height) > MOST_SPACES:
        raise FileError(
            f"Its map is {width} x {height} Spaces. The limit is {MOST_SPACES} x {MOST_SPACES}"
        )
    if _size(at(picture, "width")) * _size(at(picture, "height")) > MOST_PIXELS:
        raise FileError(f"Its picture is over the limit of {MOST_PIXELS // 10**6} megapixels")
    for each in (board, at(plain, "fog", "last_seen")):
        _check(at(each, "walls"), MOST_WALLS, "wall segments")
        for things in ("rooms", "doors", "props", "labels", "lights"):
            _check(at(each, things), MOST_THINGS, things)
    _check(at(plain, "tokens"), MOST_TOKENS, "tokens")
    _check(at(picture, "patches"), MOST_THINGS, "patches")
    _check(at(plain, "markers"), MOST_THINGS, "markers")
    _check(at(plain, "dropped"), MOST_THINGS, "dropped items")
    _check(at(plain, "battle", "order"), MOST_THINGS, "places in the order")
    _check(at(plain, "serial"), MOST_SERIAL, "numbered things")
    _check(at(plain, "scenes"), MOST_SCENES, "scenes")
    _check(at(plain, "elsewhere"), MOST_TOKENS, "party members")
    members = [each.get("token") for each in objects(plain, "elsewhere", "*")]
    for token in objects(plain, "tokens", "*") + members:
        check_lists(token)
        check_lists(at(token, "sheet"))


def check_combat_counts(plain: Any) -> None:
    _check(at(plain, "aspects"), MOST_LISTED, "aspects")
    _check(at(plain, "steps"), MOST_THINGS, "owed steps")
    _check(at(plain, "queue"), MOST_LISTED, "waiting triggers")
    for each in (*objects(plain, "characters", "*"), *objects(plain, "opponents", "*")):
        check_lists(each)


def check_lists(character: Any) -> None:
    for name, value in character.items() if isinstance(character, dict) else ():
        if isinstance(value, list | tuple):
            _check(value, MOST_LISTED, f"{name} on one character")


def check_maps(scene: SceneContent) -> None:
    check_board(scene.board)
    if scene.fog.last_seen:
        check_board(as_remembered(scene.board, scene.fog.last_seen))


def check_board(board: Board) -> None:
    """Checks a map's geometry: a scribble of a few thousand lines would take minutes to draw."""
    _check(board.doors, MOST_THINGS, "doors")
    check_outlines(board, Board())
    check_walls(board.walls)


def check_outlines(board: Board, checked: Board) -> None:
    rings = _rings(board)
    _check(sum(map(len, rings)), MOST_CORNERS, "corners of rooms and props")
    known = set(map(id, _rings(checked)))
    for ring in (ring for ring in rings if len(ring) > 100 and id(ring) not in known):
        if _spare_overlaps(np.hstack([ring, np.roll(ring, 1, 0)]), 10_000) < 0:
            raise FileError("The outline of a room or a prop crosses itself too often to be drawn")


def check_walls(walls: Walls) -> int:
    """Returns how many more overlaps would be allowed, at least."""
    if (spare := _spare_overlaps([wall[:4] for wall in walls], 300_000)) < 0:
        raise FileError("Its walls cross each other too often to be drawn")
    return spare


def _rings(board: Board) -> list[Ring]:
    rings = [ring for room in board.rooms for ring in (room.outline, *room.holes)]
    return rings + [prop.outline for prop in board.props]


def _spare_overlaps(segments: Sequence[Any] | np.ndarray[Any, Any], allowed: int) -> int:
    """How many more overlaps of the segments' bounding boxes are allowed. Negative if too many."""
    if len(segments) ** 2 <= allowed:
        return allowed - len(segments) ** 2
    lines = np.asarray(shapely.linestrings(np.reshape(segments, (-1, 2, 2))))
    tree, left = shapely.STRtree(lines), allowed + OVERLAPS_EACH * len(lines)
    step = max(1, 2_000_000 // len(lines))
    for start in range(0, len(lines), step):
        left -= tree.query(lines[start : start + step]).shape[1]
        if left < 0:
            break
    return left


def at(plain: Any, *keys: str) -> Any:
    """The value at a path of keys in unchecked JSON, or None."""
    for key in keys:
        plain = plain.get(key) if isinstance(plain, dict) else None
    return plain


def _check(plain: Any, most: int, things: str) -> None:
    if (count := _size(plain)) > most:
        raise FileError(f"It has {count:,} {things}. The limit is {most:,}")


def _size(plain: Any) -> int:
    if isinstance(plain, list | tuple | dict | Walls):
        return len(plain)
    return plain if type(plain) is int else 0
