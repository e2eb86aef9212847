"""A token as it stands on the map: with its shadow, rings, name and badges."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QRadialGradient

from atomic_desktop.atomic.views.types import ItemView, TokenView
from atomic_desktop.render.paint.colours import BLUE, GOLD, GREEN, GREY, RED
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.paint.screen_marks import INK, PAPER, Colour, faded, font, stroke
from atomic_desktop.render.tokens.chest import draw_chest
from atomic_desktop.render.tokens.disc import draw_token

NAMED_FROM = 20
"""With fewer pixels than this to a Space, names and badges would bury the map."""
ROOMY = 3
"""The most Spaces by which a name may be wider than its token."""
_SECRET = "#c9c0ff"
_TITLES = (
    "Brother", "Sister", "Father", "Mother", "Sir", "Dame", "Lord", "Lady", "King", "Queen",
    "Captain", "Sergeant", "Doctor", "Dr.", "Master", "The",
)  # fmt: skip
_MOST_BADGES = 3
_GONE = ("out", "dead", "fallen", "fled")
"""Their names would only lie under those who still fight, so they show when selected."""


def stacking(token: TokenView) -> tuple[bool, int, int, bool, int, int]:
    """The sort key for drawing, so that names and badges lie over the neighbours they reach."""
    body = token.body
    return (
        token.acting or not token.state,
        -body.size,
        body.altitude,
        token.acting,
        -body.y,
        -body.x,
    )


class NameRoom(NamedTuple):
    """The room that a token has for its name."""

    gap: int = ROOMY
    """The free Spaces between it and the nearest token in its row."""
    beneath: bool = False
    """Someone stands where the name would hang."""
    tier: int = 0
    """1 above someone of its own size in the same Space, and -1 below one."""


ALONE = NameRoom()


def name_rooms(tokens: Collection[TokenView]) -> dict[int, NameRoom]:
    """The `NameRoom`, by token id, of each token whose name could run into a neighbour."""
    row = sorted(
        [
            (t.body.y + t.body.size, t.body.x, t.body.size, t.id)
            for t in tokens
            if t.state not in _GONE
        ]
    )
    gaps: dict[int, int] = {}
    for (y, x, size, left), (next_y, next_x, _, right) in pairwise(row):
        if y == next_y and 0 <= (gap := next_x - x - size) < ROOMY:
            gaps[left], gaps[right] = min(gap, gaps.get(left, gap)), gap
    heads = {(y - size, at) for y, x, size, _ in row for at in range(x - 1, x + size + 1)}
    over = {key for y, x, size, key in row if (y, x) in heads or (y, x + size - 1) in heads}
    tiers = _tiers(tokens)
    return {
        key: NameRoom(gaps.get(key, ROOMY), key in over, tiers.get(key, 0))
        for key in gaps.keys() | over | tiers.keys()
    }


def _tiers(tokens: Collection[TokenView]) -> dict[int, int]:
    aloft = {token.body[:3] for token in tokens if token.body.altitude}
    shared = [t for t in tokens if t.body[:3] in aloft and t.state not in _GONE] if aloft else []
    tiers: dict[int, int] = {}
    for low, high in pairwise(sorted(shared, key=lambda token: token.body)):
        if low.body[:3] == high.body[:3]:
            tiers |= {low.id: tiers.get(low.id, -1), high.id: 1}
    return tiers


def figure_extent(size: int, scale: float) -> QRectF:
    """All that `draw_figure` may touch."""
    side, ring = size * scale, 0.2 * scale + 3
    if scale < NAMED_FROM:
        return QRectF(-ring, -ring, side + 2 * ring, side + 2 * ring)
    text = text_size(scale)
    wide = max(ring, 2 * text + 4, ROOMY * scale / 2 + 1)
    top = max(ring, 0.6 * text)
    return QRectF(-wide, -top, side + 2 * wide, side + top + max(ring, 1.4 * text))


def draw_figure(
    painter: QPainter,
    token: TokenView,
    scale: float,
    *,
    selected: bool = False,
    name_room: NameRoom = ALONE,
) -> None:
    """Draws a decorated token from its top left, with `scale` painter's pixels to a Space."""
    side = token.body.size * scale
    radius, centre = side / 2 - 0.04 * scale, QPointF(side / 2, side / 2)
    if name_room.tier:
        # Each draws aside, the higher to the top left where its altitude shows.
        radius, centre = 0.68 * radius, centre - QPointF(side, side) * 0.17 * name_room.tier
    painter.setPen(Qt.PenStyle.NoPen)
    lift = (0.11 if token.body.altitude else 0.04) * scale
    _glow(painter, centre + QPointF(lift / 2, lift), radius + 0.08 * scale, faded("black", 130))
    if token.acting:
        _glow(painter, centre, radius + 0.23 * scale + 2, faded(GOLD, 230))
        painter.setBrush(QColor(GOLD))
        painter.drawEllipse(centre, radius + 0.06 * scale + 1, radius + 0.06 * scale + 1)
    draw_token(painter, token, _square(centre, 2.12 * radius))
    if selected:
        _draw_corners(painter, QRectF(0, 0, side, side), scale)
    if scale >= NAMED_FROM:
        plate, ink = faded(INK, 215), GREY if token.state else PAPER
        if token.acting:
            plate, ink = QColor(GOLD), INK
        if selected or token.state not in _GONE:
            if name_room.tier <= 0 or selected or token.acting:
                _draw_plate(painter, token, token.body.size, scale, (plate, ink), name_room)
            _draw_badges(painter, token, scale, 2 if name_room.gap else -4)


def draw_item(painter: QPainter, item: ItemView, scale: float) -> None:
    """Draws a dropped item low in its Space, where a token standing there leaves it in sight."""
    if item.chest:
        draw_chest(painter, scale, hidden=item.hidden, empty=item.empty)
        return
    centre, size = QPointF(0.24 * scale, 0.72 * scale), 0.5 * scale
    painter.setPen(stroke(GOLD, 0.03 * scale))
    painter.setBrush(faded(INK, 230))
    painter.drawRoundedRect(_square(centre, size), size / 4, size / 4)
    draw_icon(painter, "sack", _square(centre, 0.72 * size), GOLD)
    if scale >= 2 * NAMED_FROM:
        _draw_plate(painter, item, 1, scale, (faded(INK, 200), GOLD), NameRoom(1))


def text_size(scale: float) -> int:
    return round(max(10, min(6.5 + scale / 9, 13), scale / 6))


def _square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def _glow(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    glow = QRadialGradient(centre, radius)
    glow.setColorAt(0.7, colour)
    glow.setColorAt(1, faded(colour, 0))
    painter.setBrush(glow)
    painter.drawEllipse(centre, radius, radius)


def _draw_corners(painter: QPainter, box: QRectF, scale: float) -> None:
    arm, width = 0.26 * scale, max(1.5, scale / 22)
    for colour, wide in ((INK, width + 2), ("white", width)):
        painter.setPen(stroke(colour, wide))
        for x, dx in ((box.left(), arm), (box.right(), -arm)):
            for y, dy in ((box.top(), arm), (box.bottom(), -arm)):
                painter.drawPolyline([QPointF(x + dx, y), QPointF(x, y), QPointF(x, y + dy)])


def _draw_plate(
    painter: QPainter,
    thing: TokenView | ItemView,
    size: int,
    scale: float,
    colours: tuple[QColor, Colour],
    name_room: NameRoom,
) -> None:
    beneath = name_room.beneath
    gap = min(name_room.gap, 1) if beneath else name_room.gap
    text, side = text_size(scale) - (beneath or not gap), size * scale
    pad, metrics = (0.7 if gap else 0.35) * text, QFontMetricsF(font(text))
    if shown := short_name(thing, metrics, (size + gap) * scale - pad):
        width = metrics.horizontalAdvance(shown) + pad
        box = QRectF(
            (side - width) / 2, side - (0.75 if beneath else 0.2) * text, width, 1.25 * text
        )
        draw_pill(painter, box, colours[0])
        draw_text(painter, box, shown, text, colours[1])


def short_name(thing: TokenView | ItemView, metrics: QFontMetricsF, room: float) -> str:
    """The name, cut to fit. A copy's number tells it from the others, so that stays."""
    words = thing.name.split()
    number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    whole = " ".join(words)
    # "Grak the Bold" is Grak, and "Brother Tamsin" is Tamsin.
    words = [word for word in re.split(" (?:the|of) ", whole)[0].split() if word not in _TITLES]
    # The party go by their first names, and creatures by their kind.
    person = isinstance(thing, TokenView) and thing.in_party and not number
    stem = words[0 if person else -1] if words else whole
    tries = [f"{name} {number}".strip() for name in (whole, stem)]
    tries += (
        f"{stem[:letters].rstrip()}…{number}" for letters in range(24, 4 if number else 1, -1)
    )
    tries += (stem[:letters].rstrip() + number for letters in range(4, 0, -1))
    return next((each for each in tries if metrics.horizontalAdvance(each) <= room), number[-3:])


def _draw_badges(painter: QPainter, token: TokenView, scale: float, out: float) -> None:
    """`out` is how far they stand out from the token, in pixels."""
    text, side = round(0.9 * text_size(scale)), token.body.size * scale
    high = 1.25 * text
    right = [(b.icon, str(b.left or ""), RED if b.harmful else GREEN) for b in token.badges]
    fit = min(max(int(side / high), 2), _MOST_BADGES)
    if len(right) > fit:
        right[fit - 1 :] = [("plus", str(len(right) - fit + 1), PAPER)]
    left = [("eye-off", "", GOLD)] if token.hidden else []
    if token.unseen and not token.hidden:
        left.append(("weather-fog", "", _SECRET))
    if token.masked:
        left.append(("domino-mask", "", _SECRET))
    if token.body.altitude:
        left.append(("arrow-up-bold", str(token.body.altitude), BLUE))
    for x, badges in ((0.4 * high - 4 - out, left), (side - 0.4 * high + 6 + out, right)):
        for row, (icon, number, colour) in enumerate(badges):
            number = number if len(number) < 3 else "99+"
            width = high + (0.62 * text * len(number) + 0.15 * text if number else 0)
            box = QRectF(x - width / 2, (row - 0.3) * high, width, high)
            draw_pill(painter, box, QColor(colour))
            glyph = _square(box.topLeft() + QPointF(high / 2, high / 2), text)
            draw_icon(painter, icon, glyph, INK)
            draw_text(painter, box.adjusted(0.8 * high, 0, -0.15 * text, 0), number, text, INK)


def draw_pill(painter: QPainter, box: QRectF, colour: QColor) -> None:
    painter.setPen(stroke(faded(INK, 160), 0.8))
    painter.setBrush(colour)
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)


def draw_text(painter: QPainter, box: QRectF, text: str, size: int, colour: Colour) -> None:
    painter.setPen(QColor(colour))
    painter.setFont(font(size))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
