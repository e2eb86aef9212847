"""A move with the players' screen open, with and without fog.

The main window (1366 x 768) and the players' window (1920 x 1080, following the action) show a dark
hall of 160 x 160 Spaces, with a pillar every six Spaces, six PCs and 20 lights. One PC walks along
an aisle, a Space further each time. A move is timed from its command until both windows have been
painted sharply, which leaves out any glide of the players' camera. The same walk is made without
fog, with fog and nothing else explored, and with fog and nearly all of the map explored.
"""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog, SetSenses
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.board.model.board import Board, Light, Material
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.ui.widgets import theme
from tests.atomic.scenario import Scenario
from tests.benchmarks.frames import sharpen_both
from tests.benchmarks.harness import Figure, timed
from tests.ui.players.driver import PlayersDriver

SIDE, MOVES = 160, 25


def _hall(*, fog: bool, explored: bool = False):
    corners = ((0, 0), (2, 0), (2, 2), (0, 2), (0, 0))
    walls = [
        Wall(x + a[0], y + a[1], x + b[0], y + b[1])
        for x in range(0, SIDE - 2, 6)
        for y in range(0, SIDE - 2, 6)
        for a, b in pairwise(corners)
    ]
    lights = tuple(Light(at=(10 + 12 * (n % 5), 10 + 6 * (n // 5)), range=6) for n in range(20))
    table = Scenario(
        Board(
            width=SIDE, height=SIDE, backdrop=Material.FLAGSTONE, walls=Walls(walls), lights=lights
        )
    )
    party = [table.pc(f"PC {n}", (8 + 2 * n, 15 + (n > 0))) for n in range(6)]
    table.do(SetSenses((party[0],), light=5))
    if fog:
        table.do(SetFog("sight", dark=True))
    if explored:
        rest = ((0, 40), (SIDE, 40), (SIDE, SIDE), (0, SIDE))
        table.do(PaintFog(((rest,),), reveal=True))
    return table.state


def _walker(room: PlayersDriver):
    room.screen.players_window.resize(1920, 1080)
    room.choose("Follows the action")
    room.seen()
    room.canvas.flush()

    def move() -> None:
        x, y = room.encounter.tokens[1].space
        assert room.session.perform(Move(1, (x + 1, y)))
        room.projector.feed.update()
        QApplication.sendPostedEvents()
        sharpen_both(room)

    return move


def figures() -> Iterable[Figure]:
    theme.apply(QApplication.instance() or QApplication([]))
    halls = _hall(fog=False), _hall(fog=True), _hall(fog=True, explored=True)
    rooms = [PlayersDriver(hall) for hall in halls]
    plain, fogged, explored = timed(*map(_walker, rooms), repeat=MOVES)
    for room in rooms:
        room.leave()
    yield Figure("A move with its fog, on both screens", fogged, "the same without fog", plain, 3)
    yield Figure("That move with most of the map explored", explored, "with little", fogged, 1.25)
