"""The colours of fog, as small pictures that smooth scaling makes soft.

The players get two layers. The *mask* goes over floors and pictures, and ends inside the explored
ground. The *shade* goes over everything: it leaves room for the thickness of the walls, and dims
what is only remembered. The GM gets one *veil*, through which the map still reads.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.model.cells import FINE, Bits, unpacked
from atomic_desktop.board.model.grid_crossings import Floats, Mask

Pixels = NDArray[np.uint32]
Levels = NDArray[np.uint16]
_VEIL, _STRIPE = 0x141033, 0x6A62B8
_LEVELS = np.arange(65) / 64
_STEPS = np.uint16(len(_LEVELS))
_QUARTERS = {(y, x): np.uint64(0x0F0F0F0F << 32 * y + 4 * x) for y in (0, 1) for x in (0, 1)}


@dataclass(frozen=True)
class MaskAndShade:
    colour: int
    dark: bool
    fine: ClassVar[int] = FINE

    def layers(self, bits: Bits) -> list[Pixels]:
        cells = _cells(bits)
        narrow = _blurred(cells.astype(np.uint16), 1, 2)
        wide = _blurred(narrow, 4) >> 6
        narrow = narrow[:, 4:-4, 4:-4] >> np.uint16(2)
        explored = narrow[0] * _STEPS
        # The outermost cells stay covered, so that scaling brings in nothing from beyond them.
        inner = cells[0, 6:-6, 6:-6]
        inner = inner[:-2] & inner[1:-1] & inner[2:]
        inner = inner[:, :-2] & inner[:, 1:-1] & inner[:, 2:]
        seen = wide[1] if self.dark else narrow[1]
        return [
            _mask_colours(self.colour).take((explored + wide[0]) * inner),
            _shade_colours(self.dark, self.colour).take(explored + seen),
        ]


@dataclass(frozen=True)
class Veil:
    striped: bool
    fine: ClassVar[int] = FINE

    def layers(self, bits: Bits) -> list[Pixels]:
        explored, seen = _blurred(_cells(bits).astype(np.uint16), 1, 2)[:, 4:-4, 4:-4] >> 2
        index = explored * _STEPS + seen
        if self.striped:
            height, width = index.shape
            stripes = ((np.arange(height + width) - 2) % FINE < 2) * _STEPS**2
            index += np.lib.stride_tricks.sliding_window_view(stripes, width)[:height]
        return [_veil_colours().take(index)]


@dataclass(frozen=True)
class FarVeil:
    """The GM's veil for a screen on which a cell is smaller than a pixel."""

    fine: ClassVar[int] = 2

    def layers(self, bits: Bits) -> list[Pixels]:
        counts = np.empty((2, 2 * bits.shape[1], 2 * bits.shape[2]), np.uint16)
        for (y, x), quarter in _QUARTERS.items():
            counts[:, y::2, x::2] = np.bitwise_count(bits & quarter)
        explored, seen = (counts * np.uint16(4))[:, 1:-1, 1:-1]
        return [_veil_colours().take(explored * _STEPS + seen)]


Recipe = MaskAndShade | Veil | FarVeil
"""`layers` takes the explored and the seen cells of some Spaces, with a rim of one Space. It gives
`fine` pixels to each of those Spaces, with a rim of one pixel."""


def _cells(bits: Bits) -> Mask:
    return unpacked(bits.reshape(-1, bits.shape[2])).reshape(2, bits.shape[1] * FINE, -1)


def _blurred(levels: Levels, *steps: int) -> Levels:
    """A blur. Each step multiplies the values by 16, and takes that many cells off every side."""
    for step in steps * 2:
        levels = levels[:, step:] + levels[:, :-step]
        levels = levels[:, :, step:] + levels[:, :, :-step]
    return levels


def _ramp(low: float, high: float) -> Floats:
    share = ((_LEVELS - low) / (high - low)).clip(0, 1)
    smooth: Floats = share * share * (3 - 2 * share)
    return smooth


def _layered(*layers: tuple[int, Floats]) -> Pixels:
    """Colours with their opacities, the last on top, as premultiplied pixels."""
    total: Floats = np.zeros(4)
    for colour, opacity in layers:
        channels = np.array([colour & 255, colour >> 8 & 255, colour >> 16 & 255, 255])
        total = total * (1 - opacity[..., None]) + channels * opacity[..., None]
    pixels: Pixels = (total.round().astype(np.uint32) << np.arange(0, 32, 8, dtype=np.uint32)).sum(
        -1, np.uint32
    )
    return pixels


@lru_cache(4)
def _mask_colours(colour: int) -> Pixels:
    """The mask's colour table, indexed by a narrow blur and by a wide one for a penumbra."""
    return _layered((colour, 1 - _ramp(0.55, 0.99)[:, None] * _ramp(0.1, 1)[None, :]))


@lru_cache(4)
def _shade_colours(dark: bool, colour: int) -> Pixels:
    """The shade's colour table, indexed [explored, seen]."""
    dim = 0.68 * (1 - _ramp(0.02, 0.9)) if dark else 0.58 * (1 - _ramp(0.04, 0.55))
    return _layered((colour, dim[None, :]), (colour, 1 - _ramp(0, 0.1)[:, None]))


@lru_cache(1)
def _veil_colours() -> Pixels:
    """The veil's colour table, indexed [stripe, explored, seen]."""
    unknown, unseen = 1 - _ramp(0.25, 0.75)[:, None], 1 - _ramp(0.25, 0.75)[None, :]
    stripe = np.array([0, 0.2])[:, None, None]
    return _layered((_VEIL, 0.28 * unseen), (_VEIL, 0.26 * unknown), (_STRIPE, stripe * unknown))
