"""What has just happened: the roll on a banner, its results at the tokens, and speech."""

from collections.abc import Mapping, Sequence
from functools import reduce

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from atomic_desktop.atomic.views.public_types import PublicLine
from atomic_desktop.atomic.views.step_summary import StepSummary, report, tallies
from atomic_desktop.render.paint.screen_marks import PAPER, faded, stroke
from atomic_desktop.render.tokens.bubbles import Bubble, bubbles, colour_of, draw_bubbles
from atomic_desktop.render.tokens.speech import SpeechStyle, draw_speech, speech_size
from atomic_desktop.ui.players.overlays import (
    CENTRE,
    MUTED,
    Overlay,
    OverlayPage,
    draw_panel,
    width_of,
    write,
)

_SPEECH = SpeechStyle(text=42, wrap_at=760, padding=(32, 18), inset=26, radius=26, outline=3)


def worth_calling(lines: Sequence[PublicLine]) -> bool:
    return any(line.shout or line.tone == "heading" for line in lines)


def callouts(
    lines: Sequence[PublicLine], page: OverlayPage, tokens: Mapping[int, QRectF], *, banner: bool
) -> list[Overlay]:
    """The overlays for these log lines. `tokens` gives the box of each token on the map."""
    overlays = []
    size = round(min(max(0.43 * page.spaces.m11(), 28), 46))
    if shown := bubbles(tallies(lines), tokens, page.room, size):
        whole = reduce(QRectF.united, (bubble.extent for bubble in shown))
        overlays.append(Overlay(whole, _draw_bubbles, tuple(shown)))
    spoken = [
        _speech(line, page, box if page.room.intersects(box) else None)
        for line in lines
        if line.kind == "speech"
        for box in (tokens.get(line.token or 0, QRectF()),)
    ]
    if not (banner and (told := report(lines))):
        return overlays + spoken
    # Covering those involved counts 20 times as much as covering an onlooker.
    concerned = [it.extent for it in shown] + [it.box.adjusted(0, 0, 0, 90) for it in spoken]
    return [*overlays, *spoken, _banner(told, page, [*tokens.values(), *concerned * 20])]


def _draw_bubbles(painter: QPainter, box: QRectF, *shown: Bubble) -> None:
    draw_bubbles(painter, shown)


def _banner(told: StepSummary, page: OverlayPage, busy: list[QRectF]) -> Overlay:
    rows = [(told.title, 42, PAPER), (told.detail, 32, MUTED)]
    rows = [row for row in rows if row[0]] + [(text, 32, PAPER) for text in told.rows]
    most, words = page.room.width() - 80, told.words
    size = 92 if len(words) == 1 and width_of(words[0], 92) < 0.42 * most else 54
    left = max((width_of(word, size) + 76 for word in words), default=0)
    left = min(left, 0.5 * most if rows else most)
    right = max((width_of(text, tall) + 68 for text, tall, _ in rows), default=0)
    high = max(sum(1.3 * tall for _, tall, _ in rows) + 40, 140)
    places = [(x, y) for x in (0.5, 0, 1) for y in (1.0, 0.0)]
    box = page.aside(min(left + right, most), high, places, busy)
    return Overlay(box, _draw_banner, (words, size, colour_of(told.mood), left, tuple(rows)))


def _draw_banner(
    painter: QPainter,
    box: QRectF,
    words: tuple[str, ...],
    size: int,
    colour: str,
    left: float,
    rows: tuple[tuple[str, int, str], ...],
) -> None:
    draw_panel(painter, box, colour, 26)
    for at, word in enumerate(words):
        down = (at - (len(words) - 1) / 2) * 1.15 * size
        write(
            painter, QRectF(box.x(), box.y() + down, left, box.height()), word, size, colour, CENTRE
        )
    x, y = box.x() + left, box.center().y() - sum(1.3 * tall for _, tall, _ in rows) / 2
    if rows and words:
        painter.setPen(stroke(faded(colour, 90), 2))
        painter.drawLine(QLineF(x, box.top() + 22, x, box.bottom() - 22))
    for text, tall, ink in rows:
        write(painter, QRectF(x + 30, y, box.right() - x - 60, 1.3 * tall), text, tall, ink)
        y += 1.3 * tall


def _speech(line: PublicLine, page: OverlayPage, speaker: QRectF | None) -> Overlay:
    words = line.shout if speaker else f"{line.text}: {line.shout}"
    words = words if len(words) <= 400 else f"{words[:399]}…"
    style = _SPEECH if len(words) < 160 else _SPEECH._replace(text=32)
    size = speech_size(words, style)
    wide, high = min(max(size.width(), 124), 964), min(size.height(), 736)
    if speaker is None:
        return Overlay(page.aside(wide, high, [(0.5, 1)], []), draw_speech, (words, style, None))
    above = speaker.top() - high - 30 >= page.room.top()
    y = speaker.top() - high - 22 if above else speaker.bottom() + 22
    box = page.kept_in(QRectF(speaker.center().x() - wide / 2, y, wide, high))
    x = min(max(speaker.center().x(), box.left() + 44), box.right() - 44)
    tip = QPointF(x, box.bottom() + 22 if above else box.top() - 22)
    return Overlay(box, draw_speech, (words, style, tip))
