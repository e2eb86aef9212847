import gc
import sys
from types import FunctionType, ModuleType

import numpy as np

from atomic_desktop.atomic.commands.movement import Step, ToggleDoor
from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.events.battle import RoundStarted
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.log import Log
from tests.atomic.scenario import duel


def held_by(root, known):
    """The bytes that `root` keeps alive beyond the `known` objects, to which it adds."""
    size, found = 0, [root]
    while found:
        thing = found.pop()
        if id(thing) not in known and not isinstance(thing, type | ModuleType | FunctionType):
            known[id(thing)] = thing
            size += sys.getsizeof(thing)
            found += gc.get_referents(thing)
    return size


def costs(side, entries):
    """The size of the encounter, of some steps of play, and of one small edit to the map."""
    door = Door(a=(9, 9), b=(9, 10))
    rough = np.random.default_rng(1).integers(1, 12, (side, side), np.int8)
    walls = [Wall(x, y, x + 1, y) for x in range(10, side, 4) for y in range(10, side, 4)]
    materials = Layer().pasted(0, 0, rough)
    board = Board(width=side, height=side, materials=materials, walls=Walls(walls), doors=[door])
    table, hero, foe = duel(board)
    table.state = table.state.but(log=Log(RoundStarted(round=n) for n in range(entries)))
    known = {}
    whole, play = held_by(table.state, known), 0
    for step in (
        (attack(hero, foe), 15, 3),
        (Step(hero, (0, 1)),),
        (ToggleDoor(door),),
        (EndTurn(),),
    ):
        table.do(*step)
        play += held_by(table.state, known)
    board = table.state.board
    edited = board.but(
        walls=board.walls.changed([Wall(12, 11, 12, 12)]), materials=materials.painted({(5, 5): 12})
    )
    table.do(EditBoard(edited, "Edit"))
    return whole, play, held_by(table.state, known)


def test_a_step_of_undo_holds_what_changed_and_not_the_map_or_the_log():
    _, small_play, _ = costs(20, 0)
    whole, play, edit = costs(300, 128 * 80)
    assert play < small_play * 1.1
    assert edit < whole / 100
