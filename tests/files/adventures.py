"""Adventures for the tests of files and recovery."""

from atomic_desktop import api
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.walls import Wall, Walls
from tests.files.encounters import mid_turn, picture


def room(number, scale=4, walls=3):
    lattice = Walls(
        Wall(8 + at % 400 / 100, at // 400, 8 + at % 400 / 100, at // 400 + 0.5)
        for at in range(walls)
    )
    board = Board(width=12, height=8, walls=lattice, picture=picture(scale, seed=number + 10))
    state = api.Encounter(title=f"Room {number}", board=board)
    return api.run(state, api.AddToken(api.quick_npc(f"Bat {number}", 1, (1, 0, 0), 0, 30), (3, 3)))


def adventure(rooms=2, scale=4, walls=3):
    """The party is in mid-turn in The Cellar. Room 1 and so on each have a picture and a bat."""
    state = mid_turn(scale)
    for number in range(1, rooms + 1):
        state = api.run(state, api.AddScene(room(number, scale, walls)))
    return state
