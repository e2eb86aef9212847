"""The size of the players' picture, and what part of the map it holds."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from atomic_desktop.render.camera import Camera, crisp

SHORT_SIDE = 1080
"""Text is laid out on a page this high, and so takes the same share of any display."""
BAR = 124
"""The height of the turn bar on that page."""
FEWEST_SPACES, MOST_SPACES = 5, 600


class Shot(NamedTuple):
    """The point of the map in the middle, and the Spaces across the picture's short side."""

    x: float
    y: float
    across: float


@dataclass(frozen=True)
class PlayersViewport:
    """The size of the players' picture, upright, in device pixels."""

    width: int = 1920
    height: int = 1080
    exact: float | None = None
    """The fixed pixels to a Space under real miniatures, which no shot changes."""

    @property
    def short(self) -> int:
        return min(self.width, self.height)

    @property
    def unit(self) -> float:
        return self.short / SHORT_SIDE

    @property
    def page(self) -> QRectF:
        return QRectF(0, 0, self.width / self.unit, self.height / self.unit)

    def pixels(self, shot: Shot) -> float:
        return self.exact or crisp(self.short / shot.across)

    def camera(self, shot: Shot) -> Camera:
        pixels = self.pixels(shot)
        # The ratio enlarges names and badges, as far as they can be without burying the map.
        ratio = max(round(4 * min(pixels / 27, 2.25 * self.unit)) / 4, 1)
        middle = QPointF(self.width // 2, self.height // 2) / ratio
        return Camera(pixels, ratio=ratio).holding((shot.x, shot.y), middle)

    def frame(self, shot: Shot) -> QRectF:
        """The Spaces in the picture."""
        wide, high = self.width / self.pixels(shot), self.height / self.pixels(shot)
        return QRectF(shot.x - wide / 2, shot.y - high / 2, wide, high)

    def room(self, shot: Shot, bar: bool) -> QRectF:
        """The part of `frame` that the turn bar does not cover."""
        covered = BAR * self.unit if bar else 0
        return self.frame(shot).adjusted(0, covered / self.pixels(shot), 0, 0)

    def holding(self, spaces: QRectF, bar: bool, fewest: float = FEWEST_SPACES) -> Shot:
        """The closest shot that shows all of `spaces` clear of the turn bar."""
        covered = BAR * self.unit if bar else 0
        pixels = min(self.width / spaces.width(), (self.height - covered) / spaces.height())
        shot = Shot(spaces.center().x(), spaces.center().y(), max(self.short / pixels, fewest))
        return shot._replace(y=shot.y - covered / 2 / self.pixels(shot))
