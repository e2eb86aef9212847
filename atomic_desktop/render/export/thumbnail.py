"""A small picture of a view, without words."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter

from atomic_desktop.atomic.views.types import View
from atomic_desktop.render.map.painter import SURROUND, MapPainter
from atomic_desktop.render.paint.map_area import Look
from atomic_desktop.render.tokens.decorations import stacking
from atomic_desktop.render.tokens.disc import draw_token


def draw_thumbnail(view: View, size: QSize) -> QImage:
    """All of the map, large enough to cover `size` unless the map is very narrow."""
    board = view.board.but(labels=())
    least, most = sorted((size.width() / board.width, size.height() / board.height))
    scale = min(most, 3 * least)
    extent = QRectF(0, 0, board.width * scale, board.height * scale).toAlignedRect()
    image = QImage(extent.size(), QImage.Format.Format_RGB32)
    image.fill(SURROUND)
    ground = MapPainter(board, Look())
    if mipmaps := ground.mipmaps():
        mipmaps.load()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        ground.paint(painter, (0, 0, board.width, board.height))
        for token in sorted(view.tokens, key=stacking):
            x, y, side, _ = token.body
            draw_token(painter, token, QRectF(x, y, side, side))
    return image
