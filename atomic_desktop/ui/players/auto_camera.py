"""The players' camera. It is given only the players' view, so no secret can move it."""

from collections.abc import Iterable
from functools import reduce
from math import ceil, floor
from typing import Literal

from PySide6.QtCore import QRectF

from atomic_desktop.atomic.views.public_types import PlayersView
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.ui.players.viewport import FEWEST_SPACES, MOST_SPACES, PlayersViewport, Shot

Mode = Literal["fit", "follow", "mirror", "locked"]
_ROUND_TO = 4
"""The explored area is rounded out to this many Spaces, so that the zoom seldom changes."""
_NEAREST_FIT, _FOLLOWING = 11, 15
_MARGIN = 2


class AutoCamera:
    def __init__(self, mode: Mode = "fit") -> None:
        self.mode: Mode = mode
        self.mirrored: QRectF | None = None
        self.shot: Shot | None = None
        self._last: PlayersView | None = None
        self._exact = False
        self._miniatures_shot: Shot | None = None
        """The shot that miniatures were placed on, to restore on returning to their display."""

    def aim(
        self, players: PlayersView, viewport: PlayersViewport, action: Iterable[Body] = ()
    ) -> Shot:
        """The shot to show now. `action` is where something is being done or pointed at."""
        last, self._last = self._last, players
        if self._miniatures_shot and viewport.exact and not self._exact:
            self.shot = self._miniatures_shot
        shot, bar, self._exact = self.shot, players.round is not None, bool(viewport.exact)
        if shot and last:
            dx, dy = _shift(last, players)
            shot = shot._replace(x=shot.x + dx, y=shot.y + dy)
        if viewport.exact:
            shot = shot or self._start(players, viewport)
            # The grid then stays where it is on the table, whatever part of the map is shown.
            shot = self._miniatures_shot = Shot(
                round(shot.x), round(shot.y), viewport.short / viewport.exact
            )
        elif self.mode == "follow":
            shot = _follow(players, viewport, shot, [*action] or _busy(last, players))
        elif self.mode == "mirror" and self.mirrored:
            # The GM's map also scrolls to hidden tokens by itself, so follow only public ones.
            acting = players.acting
            if last and acting and acting.body in _busy(last, players):
                box = _around([acting.body])
                if not self.mirrored.contains(box):
                    self.mirrored.moveCenter(box.center())
            shot = viewport.holding(self.mirrored, bar)
        elif self.mode == "fit" or shot is None:
            shot = viewport.holding(_known(players), bar, _NEAREST_FIT)
        self.shot = shot
        return shot

    def forget_view(self) -> None:
        """Lets go of the map. The mode and the shot stay."""
        self._last = None

    def choose(self, mode: Mode) -> None:
        self.mode = mode
        if mode == "follow":
            self.shot = self._last = None

    def steer(self, shot: Shot) -> None:
        """Moves the camera at the GM's request, and locks it there."""
        x, y, across = shot
        if self._last:
            board = self._last.view.board
            x, y = min(max(x, 0), board.width), min(max(y, 0), board.height)
        self.mode = "locked"
        self.shot = Shot(x, y, min(max(across, FEWEST_SPACES), MOST_SPACES))

    def _start(self, players: PlayersView, viewport: PlayersViewport) -> Shot:
        shot = viewport.holding(_known(players), players.round is not None)
        party = _party(players)
        if party and not viewport.frame(shot).contains(_around(party)):
            return viewport.holding(_around(party), players.round is not None)
        return shot


def _around(bodies: Iterable[Body]) -> QRectF:
    return reduce(QRectF.united, (QRectF(x, y, size, size) for x, y, size, _ in bodies))


def _party(players: PlayersView) -> list[Body]:
    return [token.body for token in players.view.tokens if token.in_party]


def _known(players: PlayersView) -> QRectF:
    board, fog = players.view.board, players.view.fog
    known = QRectF(0, 0, board.width, board.height)
    if extent := fog and fog.explored.bounds():
        left, top = (floor(edge / _ROUND_TO) * _ROUND_TO for edge in extent[:2])
        right, bottom = (ceil(edge / _ROUND_TO) * _ROUND_TO for edge in extent[2:])
        known = known & QRectF(left, top, right - left, bottom - top) or known
    return known.adjusted(-0.5, -0.5, 0.5, 0.5)


def _busy(last: PlayersView | None, now: PlayersView) -> list[Body]:
    """The bodies of the tokens that have just moved, come into sight or begun a turn."""
    if last is None:
        return [now.acting.body] if now.acting else _party(now)
    before = {(token.id, token.body) for token in last.view.tokens}
    busy = [token.body for token in now.view.tokens if (token.id, token.body) not in before]
    if now.acting and (not last.acting or last.acting.id != now.acting.id):
        busy.append(now.acting.body)
    return busy


def _follow(
    players: PlayersView, viewport: PlayersViewport, shot: Shot | None, busy: list[Body]
) -> Shot:
    bar, known = players.round is not None, _known(players)
    whole = viewport.holding(known, bar, _NEAREST_FIT)
    if whole.across <= _FOLLOWING or not busy:
        return shot if shot and whole.across > _FOLLOWING else whole
    focus = _around(busy).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)
    focus = focus & known or focus
    near = viewport.holding(focus, bar, _FOLLOWING)
    if shot and shot.across < 1.5 * near.across and viewport.room(shot, bar).contains(focus):
        return shot
    # Show as little as possible of the dark beyond the explored area.
    room, known = viewport.room(near, bar), known | focus
    dx = _inward(room.left(), room.right(), known.left(), known.right())
    dy = _inward(room.top(), room.bottom(), known.top(), known.bottom())
    return near._replace(x=near.x + dx, y=near.y + dy)


def _inward(start: float, end: float, low: float, high: float) -> float:
    if end - start >= high - low:
        return (low + high - start - end) / 2
    return max(low - start, 0) + min(high - end, 0)


def _shift(last: PlayersView, now: PlayersView) -> tuple[int, int]:
    """How far everyone moved when the map was resized at its left or top."""
    old, new = last.view, now.view
    if (old.board.width, old.board.height) == (new.board.width, new.board.height):
        return 0, 0
    was = {token.id: token.body for token in old.tokens}
    steps = [(t.body.x - was[t.id].x, t.body.y - was[t.id].y) for t in new.tokens if t.id in was]
    return max(steps, key=steps.count, default=(0, 0))
