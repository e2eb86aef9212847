"""A map as a PNG, a PDF or printed pages. The work comes in steps, so a window can stay alive."""

import errno
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from dataclasses import replace
from itertools import product
from math import isqrt
from pathlib import Path
from typing import Literal, TypeVar

from PySide6.QtCore import QBuffer, QRect, QRectF
from PySide6.QtGui import (
    QImage,
    QPagedPaintDevice,
    QPageRanges,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTransform,
)

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.atomic.views.types import View
from atomic_desktop.atomic.whole_map import battle_mat, whole_map
from atomic_desktop.board.model.board import Board
from atomic_desktop.files import pictures
from atomic_desktop.files.atomic_write import replacing
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import MOST_PIXELS
from atomic_desktop.render.export.pages import OVERLAP, draw_joins, lay_out
from atomic_desktop.render.map.painter import MapPainter
from atomic_desktop.render.paint.map_area import Look
from atomic_desktop.render.tokens.decorations import (
    ALONE,
    draw_figure,
    draw_item,
    name_rooms,
    stacking,
)
from atomic_desktop.render.tokens.markers import draw_marker
from atomic_desktop.render.tokens.pins import draw_page_pin, pin_extent

T = TypeVar("T")
Paper = Literal["A4", "Letter"]
Version = Literal["players", "whole", "mat", "gm"]
"""What the players know; all of the map without secrets, with or without tokens; or everything."""
Steps = Generator[float, None, None]
"""Yields how much is done, from 0 to 1. Closing it early leaves nothing behind."""

_DRAWN_PIXELS = 100
_PRINTED_PIXELS = 200
_PIECE = 768
_FIGURE_SCALE = 64
"""Names and badges are as large beside a token as on a screen with this scale."""


def write_png(view: View, path: Path | str) -> None:
    """Raises `OSError`, and then an older file is as it was."""
    deque(png_steps(view, Path(path)), 0)


def write_pdf(view: View, path: Path | str, page: Paper = "A4") -> None:
    """Raises `OSError`, and then an older file is as it was."""
    deque(pdf_steps(view, Path(path), QPageSize(QPageSize.PageSizeId[page])), 0)


def for_export(encounter: Encounter, version: Version, *, tokens: bool = True) -> View:
    """Raises `FileError` if there would be nothing to see."""
    if version == "gm":
        view = GmViewer().view(encounter)
    elif version == "whole":
        view = whole_map(encounter)
    elif version == "mat":
        view = battle_mat(encounter)
    elif not encounter.party_is_here:
        raise FileError("The party is not in this scene, so the players see none of it")
    else:
        view = players_view(encounter).view
        if view.fog and view.fog.explored.bounds() is None:
            raise FileError("The players have seen none of this map yet")
    if not tokens:
        return replace(view, tokens=(), items=(), markers=())
    return replace(view, tokens=tuple(replace(each, acting=False) for each in view.tokens))


def png_pixels(board: Board) -> int:
    """The pixels to a Space in an exported PNG."""
    wanted = max(round(board.picture.pixels_per_space), 32) if board.picture else _DRAWN_PIXELS
    return min(wanted, isqrt(MOST_PIXELS // (board.width * board.height)))


def png_steps(view: View, path: Path, *, grid: bool = True) -> Steps:
    pixels, artist = (
        png_pixels(view.board),
        _MapDrawer(view, Look(view.gm, grid, picture_only=view.picture_only)),
    )
    with replacing(path) as file:
        yield from artist.prepare()
        width, height = view.board.width * pixels, view.board.height * pixels
        image = QImage(width, height, QImage.Format.Format_RGB32)
        if image.isNull():
            raise OSError(errno.ENOMEM, "There is not enough memory for so large a picture")
        # Printed at its own size, it too has one inch to a Space.
        image.setDotsPerMeterX(round(pixels / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        corners = list(product(range(0, height, _PIECE), range(0, width, _PIECE)))
        for done, (y, x) in enumerate(corners):
            piece = artist.draw(QRect(x, y, _PIECE, _PIECE) & image.rect(), pixels)
            pictures.pixels(image)[y : y + _PIECE, x : x + _PIECE] = pictures.pixels(piece)
            yield 0.7 * done / len(corners)
        file.write((yield from _aside(lambda: pictures.encode(image), 0.7)))


def pdf_steps(
    view: View,
    path: Path,
    paper: QPageSize,
    *,
    sheets: QPageRanges | None = None,
    grid: bool = True,
) -> Steps:
    # Qt's writer ignores a failed write, and a `QFile` forgets it. So each sheet comes by a buffer.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)

    def drain() -> None:
        file.write(buffer.data().data())
        buffer.close()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)

    with replacing(path) as file:
        writer = QPdfWriter(buffer)
        writer.setCreator("Atomic Desktop")
        writer.setPageSize(paper)
        writer.setPageRanges(sheets or QPageRanges())
        with closing(page_steps(view, writer, grid=grid)) as steps:
            for done in steps:
                drain()
                yield done
        drain()


def page_steps(view: View, device: QPagedPaintDevice, *, grid: bool = True) -> Steps:
    """Tiles the map over the device's paper, turned whichever way needs fewer sheets."""
    artist, pages = (
        _MapDrawer(view, Look(view.gm, grid, paper=True, picture_only=view.picture_only)),
        lay_out(view.board, device),
    )
    if not (ranges := device.pageRanges()).isEmpty():
        pages = [page for number, page in enumerate(pages, 1) if ranges.contains(number)]
        if not pages:
            raise OSError("The map has no sheet with that number")
    yield from artist.prepare()
    painter, pixels = QPainter(), _PRINTED_PIXELS
    if not painter.begin(device):
        raise OSError("The printer did not answer")
    try:
        for done, page in enumerate(pages):
            if done and not device.newPage():
                raise OSError("The printer stopped")
            inch = QTransform.fromScale(device.logicalDpiX(), device.logicalDpiY())
            painter.setTransform(inch.translate(page.shift.x(), page.shift.y()))
            shown = QRectF(page.spaces).adjusted(-OVERLAP, -OVERLAP, OVERLAP, OVERLAP)
            area = QTransform.fromScale(pixels, pixels).mapRect(shown).toRect()
            painter.drawImage(shown, artist.draw(area, pixels))
            draw_joins(painter, page)
            yield done / len(pages)
    finally:
        painter.end()


def _aside(work: Callable[[], T], done: float) -> Generator[float, None, T]:
    pool = ThreadPoolExecutor(1, "export")
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while wait([future], 0.02).not_done:
        yield done
    return future.result()


class _MapDrawer:
    def __init__(self, view: View, look: Look) -> None:
        self._map, self._view = MapPainter(view.board, look, None if view.gm else view.fog), view
        self._tokens, self._name_rooms = sorted(view.tokens, key=stacking), name_rooms(view.tokens)
        # Paper cannot be clicked, so a token's pin lies open too.
        self._pins = [replace(pin, on_token=False) for pin in view.pins]

    def prepare(self) -> Steps:
        if mipmaps := self._map.mipmaps():
            yield from _aside(mipmaps.load, 0)
            if mipmaps.fault:
                raise OSError(mipmaps.fault)

    def draw(self, area: QRect, pixels: int) -> QImage:
        image = QImage(area.size(), QImage.Format.Format_RGB32)
        box = QTransform.fromScale(1 / pixels, 1 / pixels).mapRect(QRectF(area))
        spaces = QTransform(pixels, 0, 0, pixels, -area.x(), -area.y())
        with QPainter(image) as painter:
            painter.translate(-area.topLeft())
            self._map.paint_fogged(painter, area, pixels)

            def go_to(x: int, y: int, size: int = 1) -> bool:
                unit = 1 / _FIGURE_SCALE
                painter.setTransform(QTransform(unit, 0, 0, unit, x, y) * spaces)
                return box.intersects(QRectF(x - 2, y - 1, size + 4, size + 2))

            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(spaces)
            for pin in self._pins:
                if box.intersects(pin_extent(pin, _FIGURE_SCALE, open=True)):
                    draw_page_pin(painter, pin, _FIGURE_SCALE, open=True)
            for marker in self._view.markers:
                if go_to(*marker.space, max(marker.width, marker.height)):
                    draw_marker(painter, marker, _FIGURE_SCALE)
            for item in self._view.items:
                if go_to(*item.space):
                    draw_item(painter, item, _FIGURE_SCALE)
            for token in self._tokens:
                if go_to(*token.body[:3]):
                    name_room = self._name_rooms.get(token.id, ALONE)
                    draw_figure(painter, token, _FIGURE_SCALE, name_room=name_room)
        return image
