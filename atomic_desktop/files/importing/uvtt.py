"""Universal VTT, as Dungeondraft, Dungeon Alchemist, DungeonFog and Arkenforge write it."""

import json
import re
from base64 import b64decode
from math import ceil
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from atomic_desktop.board.model.board import Board, Light, Picture
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import MOST_WALLS
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import first_fault
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.grid import Grid, check_spaces
from atomic_desktop.files.importing.uvtt_walls import Portal, barriers
from atomic_desktop.files.limits import MOST_THINGS, check_board, check_values

_PIECE = 1 << 20
_Number = Annotated[float, Field(ge=-1e6, le=1e6)]


class Imported(NamedTuple):
    board: Board
    notes: tuple[str, ...] = ()
    """Sentences for the GM about what did not come across."""


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Sparse(_Part):
    @model_validator(mode="before")
    @classmethod
    def _null_is_missing(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            raise ValueError("should be an object")
        return {key: value for key, value in fields.items() if value is not None}


class _Point(_Part):
    x: _Number
    y: _Number


class _Resolution(_Sparse):
    map_origin: _Point = _Point.model_construct(x=0, y=0)
    map_size: _Point


class _Portal(_Sparse):
    bounds: Annotated[list[_Point], Field(min_length=2)]
    closed: bool = True


class _Light(_Sparse):
    position: _Point
    range: float = 6
    color: str = ""


class _File(_Sparse):
    resolution: _Resolution
    line_of_sight: list[list[_Point]] = []
    objects_line_of_sight: list[list[_Point]] = []
    portals: list[_Portal] = []
    lights: Annotated[list[_Light], Field(max_length=MOST_THINGS)] = []
    image: str = ""


def read_uvtt(data: bytes) -> Imported:
    """Imports a Universal VTT file. The picture is measured but not decoded."""
    file = _parsed(data)
    origin, size = file.resolution.map_origin, file.resolution.map_size
    if min(size.x, size.y) < 0.01:
        raise FileError(f"Its map_size is {size.x:g} × {size.y:g} cells")
    # The grid runs through the file's whole numbers, so a fraction leaves the picture inset.
    left, top = (round(each, 3) // 1 for each in (origin.x, origin.y))
    inset = max(0, origin.x - left), max(0, origin.y - top)
    width, height = ceil(inset[0] + size.x - 0.005), ceil(inset[1] + size.y - 0.005)
    check_spaces(width, height)

    def at(point: _Point) -> Point:
        return point.x - left, point.y - top

    walls, doors = barriers(
        [list(map(at, line)) for line in file.line_of_sight],
        [list(map(at, line)) for line in file.objects_line_of_sight],
        [Portal(at(each.bounds[0]), at(each.bounds[-1]), each.closed) for each in file.portals],
        (width, height),
    )
    lights = dict.fromkeys(_light(light, at(light.position)) for light in file.lights)
    picture, notes = _picture(file.image, size, inset)
    if opened := sum(door.open for door in doors):
        notes += (
            "The file does not say whether an opening is a door or a window. Those wide enough "
            f"to walk through ({opened:,}) came in as open doors. You can change them in Build.",
        )
    board = Board(
        width=width,
        height=height,
        walls=walls,
        doors=doors,
        lights=tuple(light for light in lights if _shines_on(light, width, height)),
        picture=picture,
    )
    check_board(board)
    return Imported(board, notes)


def _parsed(data: bytes) -> _File:
    check_values(data)
    try:
        plain = json.loads(data)
    except json.JSONDecodeError as error:
        raise FileError(
            f"It is cut short or is not Universal VTT: bad JSON at line {error.lineno}, "
            f"column {error.colno}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise FileError("It is not Universal VTT: it cannot be read as JSON text") from error
    if not isinstance(plain, dict) or "resolution" not in plain:
        raise FileError('It is not Universal VTT: it has no "resolution"')
    _check_count(plain)
    try:
        return _File.model_validate(plain)
    except ValidationError as error:
        raise FileError(f"It has a bad value at {first_fault(error)}") from error


def _check_count(plain: dict[str, Any]) -> None:
    """Refuses too many wall segments, before a model is built for each point."""
    groups = (plain.get(key) for key in ("line_of_sight", "objects_line_of_sight", "portals"))
    count = sum(
        max(len(line) - 1, 1) if isinstance(line, list) else 1
        for group in groups
        if isinstance(group, list)
        for line in group
    )
    if count > MOST_WALLS:
        raise FileError(f"It has {count:,} wall segments, and the limit is {MOST_WALLS:,}")


def _light(light: _Light, at: Point) -> Light:
    result = Light(at=(0, 0)).but(at=at, range=min(light.range, 1000))
    if colour := re.fullmatch("#?(?:[0-9a-f]{2})?([0-9a-f]{6})", light.color.strip().lower()):
        return result.but(colour=f"#{colour[1]}")
    return result


def _shines_on(light: Light, width: int, height: int) -> bool:
    (x, y), reach = light.at, light.range
    return reach >= 0 and -reach <= x <= width + reach and -reach <= y <= height + reach


def _from_base64(text: str) -> bytes:
    """Decodes in chunks, since 100 MB in one call would hold the GIL and freeze the window."""
    pieces, over = [], ""
    for start in range(0, len(text), _PIECE):
        piece = over + "".join(text[start : start + _PIECE].split())
        whole = len(piece) // 4 * 4
        pieces.append(b64decode(piece[:whole]))
        over = piece[whole:]
    return b"".join([*pieces, b64decode(over + "==")])


def _picture(image: str, size: _Point, inset: Point) -> tuple[Picture | None, tuple[str, ...]]:
    advice = "Only its walls came in. Map > Picture > Choose picture puts one under them."
    text = image.strip()
    if not text:
        return None, (f"There is no picture in this file. {advice}",)
    if text.startswith("data:"):
        text = text.partition(",")[2]
    # The field may hold a path, which is never opened.
    elif len(text) < 4096 and not text.startswith(("iVBOR", "/9j/", "UklGR")):
        return None, (f"There is no picture in this file, only the name of one. {advice}",)
    try:
        data = _from_base64(text)
    except ValueError as error:
        raise FileError("The picture in it is damaged: it is not base64") from error
    width, height = pictures.measure(data)
    # The picture may have been scaled down since, so pixels_per_grid is no guide.
    cell = width / size.x
    Grid(cell).check()
    picture = Picture(
        blob=Blob.of(data), width=width, height=height, pixels_per_space=cell, origin=inset
    )
    if abs(height / cell - size.y) > 0.1:
        return picture, (
            f"The picture is not the shape of the map's {size.x:g} × {size.y:g} cells, so the "
            "walls may miss it. Map > Picture > Align grid moves it.",
        )
    return picture, ()
