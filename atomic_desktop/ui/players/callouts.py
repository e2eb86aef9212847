"""What has just happened: the roll on a banner, its results over the tokens, and speech."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPolygonF

from atomic_desktop.atomic.public import PublicLine
from atomic_desktop.render.colours import GOLD, GREEN, RED
from atomic_desktop.render.marks import INK, PAPER, faded, font, stroke
from atomic_desktop.ui.players.pieces import (
    CENTRE,
    MUTED,
    Page,
    Piece,
    draw_panel,
    tag,
    width_of,
    write,
)

_WRAPPED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
_MOST_TAGS, _MOST_ROWS = 24, 3
_RESULTS = ("damage", "healing")
_UNLISTED = ("reaction", "use", "round")


def seconds_for(lines: Sequence[PublicLine]) -> float:
    """Long enough to read."""
    words = sum(len(line.shout.split()) for line in lines if line.kind == "speech")
    return 4 + min(0.35 * words, 12)


def worth_calling(lines: Sequence[PublicLine]) -> bool:
    return any(line.shout or line.tone == "heading" for line in lines)


def callouts(
    lines: Sequence[PublicLine], page: Page, tokens: Mapping[int, QRectF], *, banner: bool
) -> list[Piece]:
    """`tokens` are the boxes of those on the map."""
    pieces, shouts, told = [], dict[int, list[PublicLine]](), []
    for line in lines:
        box = tokens.get(line.token or 0, QRectF())
        here = page.room.intersects(box)
        if line.kind == "speech":
            pieces.append(_speech(line, page, box if here else None))
            continue
        told.append(line)
        if line.token and here and line.shout and line.kind not in ("use", "reaction"):
            shouts.setdefault(line.token, []).append(line)
    for token, its in list(shouts.items())[:_MOST_TAGS]:
        # The banner says that it hit. Here, the damage says so.
        its = [line for line in its if line.shout != "Hit"] or its
        text = " ".join(line.shout for line in its[-2:])
        pieces.append(_clear_of(pieces, tag(page, tokens[token], text, 46, _colour(its[-1])), page))
    # Those concerned count for more than the onlookers.
    busy = [*tokens.values(), *[piece.box.adjusted(0, 0, 0, 90) for piece in pieces] * 20]
    return pieces + _banner(told if banner else [], page, busy)


def _clear_of(others: list[Piece], piece: Piece, page: Page) -> Piece:
    """Nudged, if a neighbour's would cover it."""
    box = piece.box
    steps = (0, 0), (0.5, 0), (-0.5, 0), (0, -1), (1, 0), (-1, 0), (0, -2)
    tries = (page.kept_in(box.translated(x * box.width(), y * box.height())) for x, y in steps)
    free = (each for each in tries if not any(each.intersects(other.box) for other in others))
    return piece._replace(box=next(free, box))


def _colour(line: PublicLine) -> str:
    if line.kind in _RESULTS:
        return RED if line.kind == "damage" else GREEN
    return {"critical": GOLD, "hit": GREEN, "fumble": RED}.get(line.outcome or "", PAPER)


def _banner(lines: list[PublicLine], page: Page, busy: list[QRectF]) -> list[Piece]:
    rolls = [line for line in lines if line.shout and line.kind not in _RESULTS]
    # A roll before the Power that it was made for, and the start of a battle before its rolls.
    rolls = [line for line in rolls if line.kind not in ("use", "reaction")] or [
        line for line in rolls if line.kind == "use"
    ]
    headings = [line for line in lines if line.tone == "heading"]
    if not (lead := next(iter(rolls or headings or [it for it in lines if it.shout]), None)):
        return []
    word, colour, rows = lead.shout, _colour(lead), [(lead.text, 42, PAPER)]
    if lead.tone == "heading":
        word, colour, rows = lead.text, GOLD, []
    if lead.detail:
        rows.append((lead.detail, 32, MUTED))
    rest = [it for it in lines[lines.index(lead) + 1 :] if it.kind not in _UNLISTED]
    if len(rest) > _MOST_ROWS:
        # Each target's number is over its token, so rolls and falls come first.
        rest = [it for it in rest if it.kind not in _RESULTS][:_MOST_ROWS]
    rows += [(line.text, 32, PAPER) for line in rest]
    most = page.room.width() - 80
    size = 92 if width_of(word, 92) < 0.42 * most else 54
    left = min(width_of(word, size) + 76, 0.5 * most if rows else most)
    right = max((width_of(text, tall) + 68 for text, tall, _ in rows), default=0)
    high = max(sum(1.3 * tall for _, tall, _ in rows) + 40, 140)
    box = page.aside(min(left + right, most), high, [(0.5, 1), (0.5, 0), (0, 1), (1, 1)], busy)
    return [Piece(box, _draw_banner, (word, size, colour, left, tuple(rows)))]


def _draw_banner(
    painter: QPainter,
    box: QRectF,
    word: str,
    size: int,
    colour: str,
    left: float,
    rows: tuple[tuple[str, int, str], ...],
) -> None:
    draw_panel(painter, box, colour, 26)
    write(painter, QRectF(box.x(), box.y(), left, box.height()), word, size, colour, CENTRE)
    x, y = box.x() + left, box.center().y() - sum(1.3 * tall for _, tall, _ in rows) / 2
    if rows:
        painter.setPen(stroke(faded(colour, 90), 2))
        painter.drawLine(QLineF(x, box.top() + 22, x, box.bottom() - 22))
    for text, tall, ink in rows:
        write(painter, QRectF(x + 30, y, box.right() - x - 60, 1.3 * tall), text, tall, ink)
        y += 1.3 * tall


def _speech(line: PublicLine, page: Page, speaker: QRectF | None) -> Piece:
    words = line.shout if speaker else f"{line.text}: {line.shout}"
    words = words if len(words) <= 400 else f"{words[:399]}…"
    size = 42 if len(words) < 160 else 32
    text = QFontMetricsF(font(size)).boundingRect(QRectF(0, 0, 760, 0), _WRAPPED, words)
    wide, high = min(max(text.width(), 60), 900) + 64, min(text.height(), 700) + 36
    if speaker is None:
        return Piece(page.aside(wide, high, [(0.5, 1)], []), _draw_speech, (words, size, None))
    above = speaker.top() - high - 30 >= page.room.top()
    y = speaker.top() - high - 22 if above else speaker.bottom() + 22
    box = page.kept_in(QRectF(speaker.center().x() - wide / 2, y, wide, high))
    x = min(max(speaker.center().x(), box.left() + 44), box.right() - 44)
    tip = QPointF(x, box.bottom() + 22 if above else box.top() - 22)
    return Piece(box, _draw_speech, (words, size, tip))


def _draw_speech(
    painter: QPainter, box: QRectF, words: str, size: int, tip: QPointF | None
) -> None:
    bubble, tail = QPainterPath(), QPainterPath()
    bubble.addRoundedRect(box, 26, 26)
    if tip is not None:
        y = box.bottom() - 4 if tip.y() > box.bottom() else box.top() + 4
        tail.addPolygon(QPolygonF([QPointF(tip.x() - 18, y), tip, QPointF(tip.x() + 18, y)]))
    painter.setPen(stroke(INK, 3))
    painter.setBrush(QColor(PAPER))
    painter.drawPath(bubble.united(tail))
    painter.setFont(font(size))
    painter.drawText(box.adjusted(26, 0, -26, 0), _WRAPPED, words)
