"""The graveyard and the chapel: a small map with a fight that can be avoided."""

from examples import Sketch, after, box

from atomic_desktop import api
from atomic_desktop.board.editing.shapes import cave, oval
from atomic_desktop.board.model.board import Ground, Material
from morrow_chapel.stocking import CANDLE, GRAVE_LIGHT, Cast, peopled, with_chest

CAST: Cast = {
    "Wolves": [("Moor Wolf", (15, 12)), ("Moor Wolf", (18, 11)), ("Moor Wolf", (20, 13))],
}


def _yard(it: Sketch) -> None:
    path = cave([(-1, 11), (4, 11), (8, 10.6), (12, 9.6), (12.5, 7)], 1.8)
    it.paint("materials", Material.DIRT, path)
    it.walls("low", (5, 10), (5, 1), (23, 1), (23, 15), (5, 15), (5, 12))
    dug = box(14, 13, 17, 15), box(17, 9, 20, 11), box(20, 12, 22, 14)
    it.paint("materials", Material.DIRT, *dug)
    it.paint("ground", Ground.DIFFICULT, *dug)
    it.props("tomb", (7, 13), (9, 13), (11, 12), (15, 9), (21, 9), (7, 7), (9, 7), size=(1, 2))
    it.props("rubble", (14, 14), (16, 13), (17, 9), (19, 10), (21, 12))
    it.props("tree", (6, 2), (1, 2), (0, 13), (1, 6), size=(2, 2))
    it.props("bush", (3, 8), (3, 14), (8, 5), (22, 14), (4, 0), (13, 14))
    it.props("pillar", (5, 9), (5, 12))
    it.props("statue", (6, 5))
    it.lights(CANDLE, 4, (5.5, 11))
    it.label((9, 15.5), "Graveyard")


def _chapel(it: Sketch) -> None:
    it.room(box(10, 2, 19, 7), Material.FLAGSTONE)
    it.room(oval((18, 2, 23, 7)) - box(10, 2, 19, 7), Material.PLANKS)
    it.opening("plain", (12.5, 7))
    it.opening("locked", (19, 4.5))
    for window in ((15.5, 7), (17.5, 7), (12.5, 2), (15.5, 2), (10, 4.5)):
        it.opening("window", window)
    it.paint("materials", Material.MARBLE, box(16, 3, 19, 6))
    it.props("table", (11, 2), (13, 2), (11, 5), (14, 5), size=(1, 2))
    it.props("statue", (18, 2), (18, 6))
    it.lights(GRAVE_LIGHT, 5, (17, 4.5))
    it.label((14.5, 1.45), "Chapel")
    it.label((21, 7.6), "Bell tower")


def graveyard() -> api.Encounter:
    it = Sketch(24, 16, Material.GRASS)
    _yard(it)
    _chapel(it)
    made = with_chest(peopled(it, "Chapel", CAST), "Poor box", (10, 6), "7 coins")
    for space, name in ((2, 11), "Lane"), ((16, 4), "Stair"), ((21, 4), "Trapdoor"):
        made = after(made, api.AddEntrance(space, name))
    return made
