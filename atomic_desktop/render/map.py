from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from atomic_desktop.board.model import Board
from atomic_desktop.board.walls import Bounds
from atomic_desktop.render.marks import stroke

SURROUND = QColor("#15171c")
BORDER = 0.6


@dataclass(frozen=True)
class Look:
    gm: bool = True
    grid: bool = True
    building: bool = False


class MapPainter:
    def __init__(self, board: Board, look: Look) -> None:
        self.board, self.look = board, look

    def paint(self, painter: QPainter, bounds: Bounds) -> None:
        board = self.board
        painter.fillRect(QRectF(-9, -9, 600, 600), SURROUND)
        painter.fillRect(QRectF(0, 0, board.width, board.height), QColor("#444"))
        painter.setPen(stroke("#333", 0))
        painter.drawLines([QLineF(x, 0, x, board.height) for x in range(board.width)])
        painter.drawLines([QLineF(0, y, board.width, y) for y in range(board.height)])
        painter.setPen(stroke("black", 0.2))
        for wall in board.walls.near(bounds):
            painter.drawLine(QLineF(*wall[:4]))
