"""Choosing the targets of an attack, a Power or a Parley."""

from collections.abc import Callable
from dataclasses import replace
from math import floor

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath

from atomic_desktop.atomic.odds import odds_of
from atomic_desktop.atomic.parley import Plead
from atomic_desktop.atomic.pushing import destinations
from atomic_desktop.atomic.strike import Strike
from atomic_desktop.atomic.targeting import Picked, verdicts_around
from atomic_desktop.atomic.use import Use
from atomic_desktop.board.measure import distance
from atomic_desktop.board.sight import Verdict
from atomic_desktop.board.spaces import Body, Point, Space
from atomic_desktop.core.words import counted
from atomic_desktop.render.colours import BLUE, GOLD, GREEN, RED
from atomic_desktop.render.marks import draw_tag, faded, fill_spaces
from atomic_desktop.ui.battle.play import drawing
from atomic_desktop.ui.battle.play.aiming import Aiming
from atomic_desktop.ui.battle.play.card import AttackCard, percent
from atomic_desktop.ui.battle.table import Table
from atomic_desktop.ui.battle.tools.base import Pointer, Tool

_FARTHEST_TINT = 40


def corner_under(at: Point, side: int) -> Space:
    """The top left Space of a square whose middle is at the pointer."""
    return floor(at[0] - side / 2 + 0.5), floor(at[1] - side / 2 + 0.5)


class AimTool(Tool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(
        self,
        table: Table,
        card: AttackCard,
        command: Use | Plead,
        *,
        tint: bool,
        progressed: Callable[[], None],
    ) -> None:
        self._table, self._card, self._tint, self._progressed = table, card, tint, progressed
        self.aiming = Aiming.of(table.encounter, command)
        self.perform: Callable[[Use | Plead], object] = table.session.perform
        self._hovered: Picked | None = None
        self._pinned = False
        self._chances: list[tuple[Strike, str]] = []
        self._shapes: dict[Verdict, QPainterPath] = {}
        self._places: list[Space] = []
        self.preview = self.aiming.preview(table.encounter)

    def start(self, picks: tuple[Picked, ...] = ()) -> None:
        """With `picks`, it starts out aimed."""
        if picks:
            self.aiming, self._hovered = replace(self.aiming, done=picks[:-1]), picks[-1]
        self._begin_aim()
        if (
            (pointer := self._table.canvas.pointer)
            and not picks
            and self._table.canvas.underMouse()
        ):
            self.hover(pointer)

    def _begin_aim(self) -> None:
        encounter, aim = self._table.encounter, self.aiming.aim
        user = self.aiming.preview(encounter).user
        self._shapes, self._places = {}, []
        if aim and user and aim.kind == "destination":
            self._places = destinations(encounter, user, aim.effects[0])
        elif aim and user and aim.targets.range and self._tint:
            reach = min(aim.targets.range, _FARTHEST_TINT)
            self._shapes = drawing.verdict_shapes(verdicts_around(encounter, user.body, reach))
        self._refresh()

    def revise(self, command: Use | Plead) -> None:
        self.aiming = replace(self.aiming, command=command)
        self._refresh(move_card=False)

    def _under(self, pointer: Pointer) -> Picked | None:
        aim, user = self.aiming.aim, self.preview.user
        if aim is None:
            return None
        if aim.kind == "creatures":
            token = self._table.token_at(pointer.space)
            return Picked((token.id,)) if token else None
        size = user.sheet.size if user and aim.kind == "destination" else 1
        space = corner_under(pointer.at, aim.targets.count if aim.kind == "area" else size)
        return None if self._places and space not in self._places else Picked(spaces=(space,))

    def hover(self, pointer: Pointer) -> None:
        # The last target stays while the pointer crosses open floor, so the card can be reached.
        under = self._under(pointer)
        if (
            under
            and under != self._hovered
            and not self._pinned
            and not self._table.session.question
        ):
            self._hovered = under
            self._refresh()

    def context_menu(self, pointer: Pointer) -> None:
        self._pinned = False if self._pinned else bool(self._hovered)
        self.hover(pointer)
        self._refresh(move_card=False)

    def press(self, pointer: Pointer) -> None:
        if self._table.session.question:
            return
        under = self._under(pointer)
        if under or self.aiming.aim is None:
            self._hovered, more = under, self.aiming.plus(under)
            if more == self.aiming or not more.more_in_reach(self._table.encounter):
                self.confirm()
            else:
                self.aiming = more
                self._refresh()

    def confirm(self) -> None:
        aiming = self.aiming.plus(self._hovered)
        if self._table.session.question or (aiming.aim and aiming.chosen == Picked()):
            return
        if aiming.next_aim().aim:
            self.aiming, self._hovered, self._pinned = aiming.next_aim(), None, False
            self._begin_aim()
        else:
            self._table.canvas.setFocus()
            self._refresh(move_card=False)
            self.perform(aiming.aimed())

    def key(self, event: QKeyEvent) -> bool:
        match event.key():
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self.confirm()
            case Qt.Key.Key_Left | Qt.Key.Key_Right:
                self._cycle(1 if event.key() == Qt.Key.Key_Right else -1)
            case Qt.Key.Key_Down | Qt.Key.Key_Up if self._card.isVisible():
                self._card.enter_by_key()
            case Qt.Key.Key_Space if self.aiming.aim and not self.aiming.plus(self._hovered).full:
                self.aiming = self.aiming.plus(self._hovered)
                self._refresh()
            case _:
                return False
        return True

    def _cycle(self, way: int) -> None:
        """Through the likely targets, nearest first."""
        encounter, aim, user = self._table.encounter, self.aiming.aim, self.preview.user
        if aim is None or aim.kind == "destination":
            return
        tokens = [token for token in encounter.tokens.values() if token.on_map]
        if user:
            wanted = user.is_ally if aim.helpful else lambda t: user.is_enemy(t) and t.standing
            tokens = sorted(
                filter(wanted, tokens), key=lambda t: distance(encounter.board, user.body, t.body)
            )
        side = aim.targets.count if aim.kind == "area" else 1
        picks = [
            Picked((t.id,))
            if aim.kind == "creatures"
            else Picked((), (corner_under(t.body.centre, side),))
            for t in tokens
        ]
        if picks:
            at = picks.index(self._hovered) + way if self._hovered in picks else 0
            self._hovered = picks[at % len(picks)]
            self._refresh()

    def _refresh(self, *, move_card: bool = True) -> None:
        encounter, aiming = self._table.encounter, self.aiming.plus(self._hovered)
        self.preview = preview = aiming.preview(encounter)
        strikes = preview.strikes
        self._chances = [
            (s, percent(odds_of(encounter, s).hit) if s.rolled else "") for s in strikes
        ]
        pointed = self._hovered.tokens if self._hovered else ()
        shown = max(strikes, key=lambda s: (s.target.id in pointed, s.hostile), default=None)
        waiting = aiming.aim and aiming.chosen == Picked()
        if shown and not waiting:
            self._card.fill(encounter, aiming.command, preview, shown)
            self._card.show()
            self._place_card(shown.target.body, move_card)
        else:
            self._card.hide()
        self.hint = self._hint()
        self._table.canvas.update()
        self._table.previewed.emit(None if waiting else aiming.aimed())
        self._progressed()

    def _hint(self) -> str:
        aim = self.aiming.aim
        if self._pinned:
            return "Aim held: Enter rolls · right-click lets go"
        if aim is None:
            return "Click or press Enter to use it · Esc cancels"
        if aim.kind in ("area", "destination"):
            what = "the area · right-click holds it" if aim.kind == "area" else "where to go first"
            return f"Click {what} · Esc cancels"
        noun = "Space" if aim.kind == "spaces" else "target"
        left = aim.targets.count - len(self.aiming.chosen.tokens + self.aiming.chosen.spaces)
        if aim.targets.count > 1:
            more = f"more {noun}" if left < aim.targets.count else noun
            return f"Click up to {counted(left, more)}, then Enter"
        return f"Click a {noun}, or ← → and Enter · ↓ for the ticks"

    def _place_card(self, target: Body, move: bool) -> None:
        """Beside the target, where it hides the least of the fight."""
        canvas, card = self._table.canvas, self._card
        card.fit()
        room = canvas.rect().adjusted(6, 6, -6 - card.width(), -6 - card.height())

        def kept_in(x: int, y: int) -> QRect:
            corner = QPoint(max(min(x, room.right()), 6), max(min(y, room.bottom()), 6))
            return QRect(corner, card.size())

        def area(body: Body) -> QRect:
            return canvas.scene.camera.area(
                (body.x, body.y, body.x + body.size, body.y + body.size)
            )

        if not move:
            card.setGeometry(kept_in(card.x(), card.y()))
            return
        near, user = area(target), self.preview.user
        for space in self.preview.spaces:
            near |= area(Body(*space))
        lines = near | area(user.body) if user else near
        others = [area(t.body) for t in self._table.encounter.tokens.values() if t.takes_room]
        ring = near.adjusted(-14, -26, 14, 26)
        xs = (ring.right(), ring.left() - card.width(), near.center().x() - card.width() // 2)
        ys = (near.center().y() - card.height() // 2, ring.top() - card.height(), ring.bottom())
        options = [kept_in(x, y) for x in (*xs, 0, room.right()) for y in (*ys, 0, room.bottom())]

        def harm(box: QRect) -> float:
            over = box & lines
            hidden = sum(box.intersects(each) for each in others)
            away = (box.center() - near.center()).manhattanLength()
            return (
                5000 * box.intersects(near)
                + 300 * hidden
                + over.width() * over.height() / 60
                + away
            )

        card.setGeometry(min(options, key=harm))

    def paint_under(self, painter: QPainter) -> None:
        drawing.draw_verdicts(painter, self._shapes)
        if self._places:
            fill_spaces(painter, self._places, BLUE)
        if self.preview.spaces:
            fill_spaces(
                painter, self.preview.spaces, faded(RED if self.preview.refusal else GOLD, 90)
            )

    def paint(self, painter: QPainter) -> None:
        user, several = self.preview.user, len(self._chances) > 1
        if user and user.space != self._table.encounter.tokens[user.id].space:
            drawing.draw_ghost(painter, user, user.space)
        for strike, _ in self._chances:
            chosen = strike.target.id in self.aiming.chosen.tokens
            colour = GOLD if chosen else RED if strike.hostile else GREEN
            drawing.draw_ring(painter, strike.target.body, colour)
            if strike.sight and not self.preview.spaces:
                drawing.draw_lines(painter, strike.sight, named=not several)
        for strike, chance in self._chances if several or self.aiming.chosen.tokens else ():
            body, mark = strike.target.body, "✓ " * (strike.target.id in self.aiming.chosen.tokens)
            if text := f"{mark}{chance}".strip():
                draw_tag(painter, (body.centre[0], body.y - 0.1), text)
        if self.preview.refusal and self._hovered and self._hovered.spaces and not self._chances:
            x, y = self._hovered.spaces[0]
            draw_tag(painter, (x + 0.5, y - 0.3), self.preview.refusal.reason, RED)
