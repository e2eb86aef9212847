"""What the players' screen shows now: the view, and the temporary overlays on top of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QEasingCurve, QObject, QPointF, QRectF, QSizeF, QTimer, QVariantAnimation
from PySide6.QtGui import QPainter, QTransform

from atomic_desktop.atomic.views.public_types import PlayersView, PublicAim, PublicLine
from atomic_desktop.atomic.views.step_summary import seconds_for
from atomic_desktop.board.model.board import Board
from atomic_desktop.render.paint.colours import GOLD
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.render.tokens.coordinates import draw_coordinates
from atomic_desktop.ui.players.callouts import callouts, worth_calling
from atomic_desktop.ui.players.framebuffer import Framebuffer
from atomic_desktop.ui.players.handout import HandoutDisplay
from atomic_desktop.ui.players.overlays import Overlay, OverlayPage
from atomic_desktop.ui.players.pings import Ping, draw_ping, ping_box
from atomic_desktop.ui.players.previews import Plan, plan_overlays, ring
from atomic_desktop.ui.players.turn_bar import turn_bar
from atomic_desktop.ui.players.viewport import BAR, PlayersViewport, Shot

_GLIDE = 320


@dataclass(frozen=True)
class Showing:
    players: PlayersView
    shot: Shot
    plan: Plan | None = None
    miniatures: frozenset[int] = frozenset()
    """The ids of the tokens that are not drawn, because real miniatures stand there."""
    grid: bool = True
    coordinates: bool = False


class OverlayState(QObject):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.framebuffer, self.ping = Framebuffer(self), Ping(self)
        self.handout = HandoutDisplay(self)
        self.handout.resize(self.viewport.page)
        self.showing: Showing | None = None
        self.called: tuple[PublicLine, ...] = ()
        self._trace: Plan | None = None
        self._pattern: Overlay | None = None
        self._from: Shot | None = None
        self._quiet = QTimer(self, singleShot=True)
        self._quiet.timeout.connect(self.clear_callouts)
        self._glide = QVariantAnimation(self)
        self._glide.setDuration(_GLIDE)
        self._glide.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._glide.setStartValue(0.0)
        self._glide.setEndValue(1.0)
        self._glide.valueChanged.connect(self._show_map)
        self.ping.changed.connect(self._show_overlays)
        self.handout.changed.connect(self._show_overlays)
        self._show_overlays()

    @property
    def viewport(self) -> PlayersViewport:
        return self.framebuffer.viewport

    def resize(self, viewport: PlayersViewport) -> None:
        self.framebuffer.resize(viewport)
        self.handout.resize(viewport.page)
        self._show_map()

    def clear(self) -> None:
        self.showing = self._from = None
        self.framebuffer.clear()
        self.ping.end()
        self.clear_callouts()

    def show(self, showing: Showing, *, glide: bool = False) -> None:
        old, was = self.showing, self._shot()
        self.showing = showing
        if old and old.shot != showing.shot:
            self._glide.stop()
            self._from = was if glide and old.shot.across == showing.shot.across else None
            if self._from:
                self._glide.start()
        self._show_map()

    def call_out(self, lines: Sequence[PublicLine], trace: Plan | None = None) -> None:
        """Shows call-outs for a while. `trace` is the plan that was just carried out."""
        if worth_calling(lines):
            self.called = tuple(lines)
        elif not trace:
            return
        self._trace = trace
        self._quiet.start(round(1000 * seconds_for(self.called, 4)) if self.called else 2000)
        self._show_overlays()

    def clear_callouts(self) -> None:
        self.called, self._trace = (), None
        self._show_overlays()

    def show_pattern(self, pattern: Overlay | None) -> None:
        """Shows a calibration pattern in place of everything else. None removes it."""
        self._pattern = pattern
        self._show_overlays()

    def flush(self) -> None:
        """Finishes the camera's animation and all deferred drawing. Call-outs stay."""
        self._glide.stop()
        self._from = None
        self._show_map()
        self.handout.flush()
        self.framebuffer.flush()

    def _shot(self) -> Shot | None:
        to = self.showing.shot if self.showing else None
        start, done = self._from, self._glide.currentValue()
        if not (to and start) or done == 1:
            return to
        return Shot(start.x + (to.x - start.x) * done, start.y + (to.y - start.y) * done, to.across)

    def _show_map(self) -> None:
        if (showing := self.showing) and (shot := self._shot()):
            view = showing.players.view
            if self.viewport.exact and showing.miniatures:
                drawn = tuple(token for token in view.tokens if token.id not in showing.miniatures)
                view = replace(view, tokens=drawn)
            viewport = self.viewport
            if view.picture_only:
                viewport = replace(viewport, exact=None)
                shot = viewport.holding(_extent_of(view.board), bar=False, fewest=0)
            self.framebuffer.show_map(view, viewport.camera(shot), showing.grid)
        self._show_overlays()

    def _show_overlays(self) -> None:
        cover = self._pattern or self.handout.overlay()
        self.framebuffer.show_overlays([cover] if cover else self._overlays())

    def _overlays(self) -> list[Overlay]:
        showing, renderer, whole = self.showing, self.framebuffer.renderer, self.viewport.page
        if not showing or not renderer:
            return [Overlay(ping_box(whole.center(), 110), _draw_waiting)]
        players, grow = showing.players, renderer.camera.ratio / self.viewport.unit
        room = whole.adjusted(0, 0 if players.round is None else BAR, 0, 0)
        page = OverlayPage(room, renderer.camera.transform * QTransform.fromScale(grow, grow))
        tokens, overlays = {token.id: token for token in players.view.tokens}, []
        if self.viewport.exact and players.acting and players.acting.id in showing.miniatures:
            overlays.append(ring(page, players.acting.body, GOLD))
        if showing.coordinates and not players.view.picture_only:
            size = players.view.board.width, players.view.board.height
            overlays.append(Overlay(room, draw_coordinates, (page.spaces, size, 26)))
        if plan := showing.plan or self._trace:
            overlays += plan_overlays(plan, page, tokens, done=not showing.plan)
        if self.called:
            boxes = {key: page.box_of(token.body) for key, token in tokens.items()}
            # With both a card and a banner, there would be no room left for the fight.
            carded = isinstance(showing.plan, PublicAim) and bool(showing.plan.cards)
            overlays += callouts(self.called, page, boxes, banner=not carded)
        if self.ping.at:
            box = ping_box(page.spaces.map(QPointF(*self.ping.at)), 130)
            overlays.append(Overlay(box, draw_ping, (self.ping.phase,)))
        return overlays + turn_bar(players, whole.width())


def _extent_of(board: Board) -> QRectF:
    """The Spaces that its picture covers."""
    whole = QRectF(0, 0, board.width, board.height)
    if not (picture := board.picture):
        return whole
    size = QSizeF(picture.width, picture.height) / picture.pixels_per_space
    return QRectF(QPointF(*picture.origin), size) & whole or whole


def _draw_waiting(painter: QPainter, box: QRectF) -> None:
    draw_icon(painter, "dice-d20", box, "#2b2f39")
