"""Three rooms in a row, for the tests of fog and secrets.

    1         9        17       25
 1  +---------+--------+--------+
    |  hall   D  crypt D  vault |
 9  +--S------+--------+--------+
    | closet  |
13  +---------+
"""

from atomic_desktop.atomic.commands.fog import SetFog
from atomic_desktop.atomic.commands.movement import ToggleDoor
from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.board.model.board import Board, Door, Material, Room
from atomic_desktop.board.model.walls import Wall, Walls
from tests.atomic.scenario import Scenario
from tests.board.maps import square

FIRST, SECOND = Door(a=(9, 4), b=(9, 5)), Door(a=(17, 7), b=(17, 8))
SECRET = Door(a=(3, 9), b=(4, 9), kind="secret")


def rooms(*, secret=True):
    south = [(1, 9, 3, 9), (4, 9, 25, 9)] if secret else [(1, 9, 25, 9)]
    walls = [(1, 1, 25, 1), (1, 1, 1, 13), (25, 1, 25, 9), (1, 13, 9, 13), *south]
    walls += [(9, 1, 9, 4), (9, 5, 9, 13), (17, 1, 17, 7), (17, 8, 17, 9)]
    return Board(
        width=26,
        height=14,
        rooms=(
            Room(outline=square(1, 1, 25, 9)),
            Room(outline=square(1, 9, 9, 13), material=Material.PLANKS),
        ),
        walls=Walls(Wall(*wall) for wall in walls),
        doors=(FIRST, SECOND, SECRET) if secret else (FIRST, SECOND),
    )


class Dungeon(Scenario):
    """`hero` stands in the hall."""

    def __init__(self, board=None, mode="sight", dark=False, **hero):
        super().__init__(board or rooms())
        self.hero = self.pc("Hero", (4, 4), **hero)
        self.do(SetFog(mode, dark))

    def swing(self, door):
        self.do(ToggleDoor(next(it for it in self.state.board.doors if it.a == door.a)))

    def edit(self, **changes):
        self.do(EditBoard(self.state.board.but(**changes), "Edit"))

    def explored(self, space):
        return self.state.fog.explored.has(space)
