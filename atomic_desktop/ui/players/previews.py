"""A move or an attack that is being lined up: its path, area, lines and card."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF, QTransform

from atomic_desktop.atomic.views.public_types import PublicAim, PublicCard, PublicPath
from atomic_desktop.atomic.views.types import TokenView
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.board.sight.line_of_effect import AttackLine
from atomic_desktop.core.text import counted
from atomic_desktop.render.paint.colours import GOLD, GREEN, RED
from atomic_desktop.render.paint.screen_marks import INK, PAPER, faded, fill_spaces, stroke
from atomic_desktop.render.tokens.coordinates import space_name
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.players.overlays import (
    MUTED,
    Overlay,
    OverlayPage,
    draw_panel,
    tag,
    width_of,
    write,
)

Plan = PublicPath | PublicAim
VERDICTS = {"clear": ("Clear", GREEN), "cover": ("Cover", GOLD), "blocked": ("Blocked", RED)}
_Row = tuple[str, str, int, str]
"""A row of a card: left text, right text, font size, and the colour of the right text."""
_MOST_CARDS = 8


def bodies_in(plan: Plan | None, tokens: Mapping[int, TokenView]) -> list[Body]:
    """The bodies that a following camera should keep in view for this plan."""
    if isinstance(plan, PublicPath):
        return [Body(*space) for space in plan.spaces]
    if plan is None:
        return []
    ends = [Body(int(x), int(y)) for line in plan.lines for x, y in line[:2]]
    targets = _targets(plan, tokens)
    return [*ends, *targets, *(Body(*space) for space in plan.spaces)]


def _targets(aim: PublicAim, tokens: Mapping[int, TokenView]) -> list[Body]:
    return [tokens[card.target].body for card in aim.cards if card.target and card.target in tokens]


def plan_overlays(
    plan: Plan, page: OverlayPage, tokens: Mapping[int, TokenView], *, done: bool
) -> list[Overlay]:
    """The overlays for a plan. Once the plan is `done`, only its path, area and lines are left."""
    if isinstance(plan, PublicPath):
        token = tokens.get(plan.token)
        return _path(plan, page, token, done) if token and len(plan.spaces) > 1 else []
    overlays = []
    if plan.spaces:
        xs, ys = zip(*plan.spaces, strict=True)
        area = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs) + 1, max(ys) + 1))
        overlays.append(Overlay(page.spaces.mapRect(area), _draw_area, (plan.spaces, page.spaces)))
    overlays += [_line(line, page) for line in plan.lines]
    if plan.cards and not done:
        aimed_at = _targets(plan, tokens)
        overlays += [ring(page, body, PAPER) for body in aimed_at]
        others = [page.box_of(token.body) for token in tokens.values()]
        overlays.append(
            _card(plan.cards, page, [overlay.extent for overlay in overlays] * 20 + others)
        )
    return overlays


def ring(page: OverlayPage, body: Body, colour: str) -> Overlay:
    return Overlay(page.box_of(body).adjusted(-5, -5, 5, 5), _draw_ring, (colour,))


def _draw_ring(painter: QPainter, box: QRectF, colour: str) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (stroke(faded(INK, 150), 9), stroke(colour, 5)):
        painter.setPen(pen)
        painter.drawEllipse(box)


def _path(path: PublicPath, page: OverlayPage, token: TokenView, done: bool) -> list[Overlay]:
    boxes = [page.box_of(token.body.at(space)) for space in path.spaces]
    points, end = [box.center() for box in boxes], boxes[-1]
    # Start and end at the token's rim, so that the line does not cross a face.
    for tip, before in ((0, 1), (-1, -2)):
        spoke = QLineF(points[tip], points[before])
        spoke.setLength(min(end.width() / 2, spoke.length() / 2))
        points[tip] = spoke.p2()
    line = QPolygonF(points)
    overlays = [Overlay(line.boundingRect(), _draw_path, (tuple(points),))]
    if not done:
        overlays.append(Overlay(end, _draw_ghost, (token,)))
        if path.cost is not None:
            text, far = counted(path.cost, "Space"), False
            if path.left is not None:
                far = path.cost > path.left
                text += " · too far" if far else f" · {path.left - path.cost} left"
            overlays.append(tag(page, end, text, 32, RED if far else PAPER))
    return overlays


def _draw_path(painter: QPainter, box: QRectF, points: tuple[QPointF, ...]) -> None:
    for pen in (stroke(faded(INK, 170), 13), stroke(PAPER, 7)):
        painter.setPen(pen)
        painter.drawPolyline(list(points))
    painter.setPen(stroke(PAPER, 17))
    painter.drawPoints(QPolygonF(list(points[1:-1])))


def _draw_ghost(painter: QPainter, box: QRectF, token: TokenView) -> None:
    painter.setOpacity(0.75)
    draw_token(painter, token, box)


def _draw_area(
    painter: QPainter, box: QRectF, spaces: tuple[Space, ...], place: QTransform
) -> None:
    painter.setTransform(place, combine=True)
    fill_spaces(painter, spaces, faded(GOLD, 90))


def _line(line: AttackLine, page: OverlayPage) -> Overlay:
    drawn = page.spaces.map(QLineF(*line.start, *line.end))
    return Overlay(QRectF(drawn.p1(), drawn.p2()).normalized(), _draw_line, (drawn, line.impeded))


def _draw_line(painter: QPainter, box: QRectF, line: QLineF, impeded: bool) -> None:
    painter.setPen(stroke(faded(INK, 130), 10))
    painter.drawLine(line)
    pen = stroke(RED if impeded else GREEN, 5.5)
    if impeded:
        pen.setDashPattern([3, 2.5])
    painter.setPen(pen)
    painter.drawLine(line)


def _chance(card: PublicCard) -> str:
    return "" if card.chance is None else f"{card.chance:.0%}"


def _named(end: str | Space) -> str:
    return end if isinstance(end, str) else space_name(end)


def _attacker(card: PublicCard) -> str:
    return f"{_named(card.user)}: {card.power}" if card.power else _named(card.user)


def _title_rows(card: PublicCard) -> list[str]:
    halves = [_attacker(card), f"→ {_named(card.name)}"]
    title = " ".join(halves)
    return halves if width_of(title, 36) > 520 else [title]


def _card(cards: tuple[PublicCard, ...], page: OverlayPage, busy: list[QRectF]) -> Overlay:
    rows: list[_Row] = []
    if len(cards) > 1:
        rows.append((_attacker(cards[0]), "", 36, PAPER))
    for card in cards[:_MOST_CARDS]:
        verdict, colour = VERDICTS[card.verdict] if card.verdict else ("", PAPER)
        if card.too_far:
            verdict, colour = f"{verdict}, but too far" if colour != RED else verdict, RED
        if len(cards) > 1:
            rows.append((_named(card.name), f"{verdict} {_chance(card)}".strip(), 32, colour))
            continue
        rows += [
            *((part, "", 36, PAPER) for part in _title_rows(card)),
            (counted(card.distance, "Space"), verdict, 46, colour),
        ]
        if card.chance is not None:
            rows.append(("To hit", _chance(card), 46, PAPER))
        details = filter(None, (card.attack, card.defense, *card.modifiers[:8]))
        rows += [(text, "", 30, MUTED) for text in details]
    if len(cards) > _MOST_CARDS:
        rows.append((f"and {len(cards) - _MOST_CARDS} more", "", 30, MUTED))
    wide = max(width_of(left, size) + width_of(right, size) + 30 for left, right, size, _ in rows)
    high = sum(1.36 * size for _, _, size, _ in rows) + 40
    box = page.aside(min(max(wide, 380), 900) + 60, high, [(1, 1), (0, 1), (1, 0), (0, 0)], busy)
    return Overlay(box, _draw_card, (tuple(rows),))


def _draw_card(painter: QPainter, box: QRectF, rows: tuple[_Row, ...]) -> None:
    draw_panel(painter, box, "#59617a")
    y = box.y() + 20
    for left, right, size, colour in rows:
        line, taken = QRectF(box.x() + 30, y, box.width() - 60, 1.36 * size), width_of(right, size)
        write(painter, line.adjusted(0, 0, -taken, 0), left, size, PAPER if right else colour)
        write(painter, line.adjusted(line.width() - taken, 0, 0, 0), right, size, colour)
        y += line.height()
