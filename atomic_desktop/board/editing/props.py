"""Pillars, trees and furniture."""

from math import cos, pi, sin
from typing import NamedTuple

from atomic_desktop.board.editing.segments import bounds_of, rounded
from atomic_desktop.board.editing.shapes import oval
from atomic_desktop.board.model.board import Prop, PropKind
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds


class _Form(NamedTuple):
    outline: str
    margin: float
    """Left free between it and the edges of its Spaces."""
    solid: bool = True


_FORMS: dict[PropKind, _Form] = {
    "pillar": _Form("round", 0.08),
    "tree": _Form("round", 0.1),
    "rock": _Form("rough", 0.05),
    "statue": _Form("round", 0.08),
    "crate": _Form("square", 0.1),
    "barrel": _Form("round", 0.15),
    "table": _Form("square", 0.12),
    "tomb": _Form("square", 0.1),
    "console": _Form("square", 0.12),
    "bush": _Form("round", 0.08, solid=False),
    "rubble": _Form("rough", 0.05, solid=False),
    "campfire": _Form("round", 0.12, solid=False),
}


def prop_in(bounds: Bounds, kind: PropKind = "pillar") -> Prop:
    """A prop of this kind that fills the bounds."""
    form = _FORMS[kind]
    left, top, right, bottom = bounds
    margin = min(form.margin, (right - left) / 4, (bottom - top) / 4)
    box = left, top, right, bottom = left + margin, top + margin, right - margin, bottom - margin
    if form.outline == "square":
        outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
    elif form.outline == "round":
        outline = [(x, y) for x, y in oval(box).exterior.coords[:-1]]
    else:
        turns = [2 * pi * step / 9 + left + top for step in range(9)]
        lumps = [(t, 0.88 + 0.12 * sin(t * 4.3 + left * 7 + top * 13)) for t in turns]
        outline = _fitted([(r * cos(t), r * sin(t)) for t, r in lumps], box)
    return Prop(outline=tuple(map(rounded, outline)), kind=kind, solid=form.solid)


def footprint(prop: Prop) -> Bounds:
    """The bounds that the prop was made to fill."""
    return bounds_of(prop.outline, _FORMS[prop.kind].margin)


def stretched(prop: Prop, bounds: Bounds) -> Prop:
    """The prop, with its outline scaled to fill other bounds."""
    box = bounds_of(prop_in(bounds, prop.kind).outline)
    return prop.but(outline=tuple(_fitted(list(prop.outline), box)))


def _fitted(outline: list[Point], box: Bounds) -> list[Point]:
    left, top, right, bottom = bounds_of(outline)
    across, down = (box[2] - box[0]) / (right - left or 1), (box[3] - box[1]) / (bottom - top or 1)
    return [rounded((box[0] + (x - left) * across, box[1] + (y - top) * down)) for x, y in outline]
