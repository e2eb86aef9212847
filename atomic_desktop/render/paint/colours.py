"""Colours that mean the same on every screen and export."""

import zlib

from atomic_desktop.atomic.model.token import FOES, PARTY

GOLD = "#f2b84b"
GREEN = "#5fd38d"
RED = "#f0695f"
BLUE = "#5aa9f5"
GREY = "#9aa3b2"
_OTHER_SIDES = ("#b78cf2", "#4fd1c5", "#f29e4c", "#e879b9", "#a3d65c")


def side_colour(side: str) -> str:
    if side in (PARTY, FOES):
        return BLUE if side == PARTY else RED
    return _OTHER_SIDES[zlib.crc32(side.encode()) % len(_OTHER_SIDES)]
