"""The crypt: three fights, a trap and a secret room on one map."""

from examples import Sketch, after, box
from shapely import Polygon

from atomic_desktop import api
from atomic_desktop.atomic.rules.traps.ready_made import party_tier, ready_trap
from atomic_desktop.board.editing.shapes import cave, oval
from atomic_desktop.board.model.board import CHASM, Ground, Material
from morrow_chapel.stocking import CANDLE, GRAVE_LIGHT, Cast, peopled, with_chest, with_loot

CAST: Cast = {
    "": [
        ("Hedda Stonewake", (5, 4)),
        ("Pell Quickwater", (4, 2)),
        ("Brother Tamsin", (4, 6)),
        ("Oriel Vane", (3, 4)),
    ],
    "1 Ossuary": [
        ("Rattlebones", (13, 3)),
        ("Rattlebones", (13, 6)),
        ("Rattlebones", (16, 2)),
        ("Barrow Walker", (18, 5)),
    ],
    "2 Cistern": [
        ("Gloom Spider", (4, 17)),
        ("Gloom Spider", (12, 20)),
        ("Cellar Rat", (7, 15)),
        ("Cellar Rat", (11, 17)),
    ],
    "3 Sanctum": [("Sexton Morrow", (28, 16)), ("Candle Wraith", (25, 19))],
    "3 Bell ringers": [("Barrow Walker", (24, 10)), ("Rattlebones", (27, 9))],
}


def _way_in(it: Sketch) -> None:
    it.room(box(1, 1, 6, 8), Material.COBBLES)
    it.room(box(6, 4, 9, 5), Material.COBBLES)
    it.opening("locked", (1, 4.5))
    it.opening(None, (6, 4), (6, 5))
    it.paint("heights", 1, box(1, 3, 2, 6))
    it.paint("materials", Material.MARBLE, box(1, 3, 2, 6))
    it.props("statue", (1, 1), (1, 7))
    it.lights(CANDLE, 5, (3.5, 4.5))
    it.label((3.5, 0.45), "Chapel stair")


def _ossuary(it: Sketch) -> None:
    it.room(box(9, 1, 20, 9), Material.FLAGSTONE)
    it.opening("plain", (9, 4.5))
    it.paint("materials", Material.MARBLE, box(9, 4, 20, 6))
    it.props("pillar", (11, 3), (11, 6), (15, 3), (15, 6))
    it.props("tomb", (10, 1), (13, 1), (17, 1), (14, 8), (17, 8), size=(2, 1))
    it.props("statue", (19, 7))
    it.paint("ground", Ground.DIFFICULT, box(9, 7, 11, 9))
    it.props("rubble", (9, 8), (10, 7))
    it.lights(GRAVE_LIGHT, 6, (14.5, 5))
    it.label((14.5, 0.45), "1 Ossuary")

    it.room(box(20, 2, 26, 6), Material.PLANKS)
    it.opening("secret", (20, 3.5))
    it.props("table", (22, 2), size=(2, 1))
    it.props("crate", (25, 2), (20, 5))
    it.props("barrel", (25, 3))
    it.lights(CANDLE, 4, (23, 3))
    it.label((23, 1.4), "Study")


def _cistern(it: Sketch) -> None:
    north = [(3, 13.6), (6, 13.4), (8.2, 14.9), (10.4, 13.2), (14, 13.2), (14.6, 15.6), (16, 17)]
    south = [(15, 19), (14.6, 21.8), (11.6, 22.4), (9, 21.6), (5.6, 22.4), (4, 20.6), (1.2, 19.8)]
    it.room(cave([*north, *south, (1, 16.4), (2.9, 15.4), north[0]]), Material.CAVE)
    it.room(box(11, 9, 13, 14), Material.COBBLES)
    it.opening("plain", (11, 9), (13, 9))
    it.paint("ground", Ground.WATER, oval((5, 17, 11, 21)), oval((4.8, 18.6, 9, 22)))
    it.paint("ground", Ground.DIFFICULT, box(2, 16, 4, 19), box(12, 19, 14, 21))
    it.props("rock", (4, 14), (13, 15), (3, 19), (8, 18))
    it.props("rubble", (2, 17), (13, 20))
    it.lights("#8fc7ff", 6, (8, 17.5))
    it.label((5.5, 12.5), "2 Cistern")


def _sanctum(it: Sketch) -> None:
    it.room(box(19, 12, 28, 22), Material.FLAGSTONE)
    it.room(oval((25, 13, 33, 21)), Material.FLAGSTONE)
    it.room(box(14.5, 17, 19, 18), Material.COBBLES)
    it.opening("plain", (19, 17.5))
    crack = Polygon([(21, 12), (23, 12), (24.4, 15), (24, 19), (25, 22), (23, 22), (21.6, 18)])
    it.paint("heights", CHASM, crack - box(19, 16, 28, 18))
    dais = box(28, 15, 32, 19)
    it.paint("heights", 2, dais)
    it.paint("heights", 1, box(27, 16, 28, 18))
    it.paint("materials", Material.MARBLE, dais, box(19, 16, 28, 18))
    it.props("tomb", (30, 16), size=(1, 2))
    it.props("pillar", (20, 14), (20, 19), (26, 14), (26, 20))
    it.props("campfire", (29, 14), (29, 19))
    it.lights(GRAVE_LIGHT, 6, (29.5, 14.5), (29.5, 19.5))
    it.label((23.5, 22.6), "3 Sanctum")

    it.room(box(22, 8, 29, 12), Material.PLANKS)
    it.room(box(24, 6, 25, 8), Material.COBBLES)
    it.opening("locked", (24.5, 6))
    it.opening(None, (24, 8), (25, 8))
    it.opening("plain", (25.5, 12))
    it.props("barrel", (22, 8), (22, 11))
    it.props("crate", (28, 11))
    it.label((27, 7.4), "Vestry")


def crypt() -> api.Encounter:
    it = Sketch(34, 23)
    for draw in (_way_in, _ossuary, _cistern, _sanctum):
        draw(it)
    made = with_loot(
        peopled(it, "Crypt", CAST),
        {
            "Hedda Stonewake": "14 coins",
            "Pell Quickwater": "31 coins",
            "Brother Tamsin": "6 coins",
            "Oriel Vane": "22 coins",
            "Barrow Walker 1": "12 coins, a silver wedding ring",
            "Barrow Walker 2": "8 coins, a bell rope",
            "Sexton Morrow": "25 coins, a lock of fair hair",
        },
    )
    made = with_chest(made, "Sexton’s chest", (25, 5), "60 coins, the vestry key, 2 Red Tonics")
    made = with_chest(made, "Pedlar’s pack", (2, 18), "18 coins, Tar Pot", hidden=True)
    made = with_chest(made, "Offering box", (31, 17), "90 coins, a silver chalice, Blessed Water")
    darts = ready_trap("darts", party_tier(made)).but(notice=23)
    for command in (
        api.PlaceMarker("Dart trap", (11, 11), 2, 1, hidden=True, trap=darts),
        api.AddEntrance((1, 4), "Stair"),
        api.AddEntrance((23, 9), "Ladder"),
    ):
        made = after(made, command)
    return made
