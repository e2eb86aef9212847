"""What a picture's name says of its grid, as in `camp_18x13_100ppi` or `River [10 x 15]`."""

import re

from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.files.importing.grid import Grid, Size

_SMALLEST_CELL = 12
_NUMBER = r"(?<!\d)(\d{1,4})(?!\d)"
# Looks ahead only, so that `2x30x20` gives both of its pairs.
_CELLS = re.compile(rf"(?={_NUMBER}[ _-]?w?[ _-]?(?:[x×*]|by)[ _-]?{_NUMBER})")
_PIXELS = re.compile(rf"{_NUMBER}[ _-]?(?:ppi|dpi|ppg|pps|px)|(?:ppi|dpi)[ _-]?{_NUMBER}")
_SCREEN_SHAPES = {(16, 9), (21, 9), (4, 3), (3, 2), (1, 1)}


def named_grids(name: str, size: Size) -> list[Grid]:
    """The grids in the name whose cells come out square and of a sensible size, likeliest first."""
    name, (width, height) = name.lower(), size
    cells = []
    for pair in _CELLS.findall(name):
        first, second = map(int, pair)
        for columns, rows in ((first, second), (second, first)):
            if (
                min(columns, rows) > 0
                and (max(first, second), min(first, second)) not in _SCREEN_SHAPES
                and abs(height * columns / width - rows) <= 0.15
            ):
                cells.append(width / columns)
    for groups in _PIXELS.findall(name):
        cell = int("".join(groups))
        # A picture that was scaled since it was named no longer divides by it.
        if cell and all(side >= 3 * cell and min(side % cell, -side % cell) <= 2 for side in size):
            cells.append(cell)
    smallest = max(_SMALLEST_CELL, max(size) / MOST_SPACES)
    return [Grid(cell) for cell in dict.fromkeys(cells) if smallest <= cell <= min(size) / 2]
