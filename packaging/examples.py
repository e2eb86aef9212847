"""Makes the example encounters in resources/examples/, with the editor's own edits.

Run it with the Python of the app's environment: `python packaging/examples.py`.
After changing a cast, run `atomic-encounter forecast`: the party should usually win, at some cost.
"""

from collections.abc import Container, Iterable
from pathlib import Path

from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from atomic_desktop.atomic.commands.adventure.journal import AddPage
from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from atomic_desktop.atomic.commands.setup import AddToken, EditBoard, EditSettings
from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.atomic.model.token import PARTY
from atomic_desktop.board.editing.objects import swapped
from atomic_desktop.board.editing.openings import add_opening
from atomic_desktop.board.editing.painting import LayerName, covered, paint
from atomic_desktop.board.editing.props import prop_in
from atomic_desktop.board.editing.resizing import resized
from atomic_desktop.board.editing.rooms import add_room
from atomic_desktop.board.editing.segments import SegmentKind
from atomic_desktop.board.editing.shapes import cave, corridor, oval, rectangle
from atomic_desktop.board.editing.walls import draw_walls
from atomic_desktop.board.model.board import CHASM, Board, Ground, Label, Light, Material, PropKind
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.core.commands import Command, Done, resolve
from atomic_desktop.core.log import Log
from atomic_desktop.core.markdown import as_paragraphs
from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.library.starter import starter_characters

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "examples"


def box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return rectangle((left, top, right, bottom))


def after(encounter: Encounter, command: Command[Encounter]) -> Encounter:
    done = resolve(encounter, command)
    assert isinstance(done, Done), done
    return done.state


class Sketch:
    """A map in the making."""

    def __init__(self, width: int, height: int, backdrop: Material = Material.NONE) -> None:
        self.pages: list[AddPage] = []
        self.board = Board(width=width, height=height, backdrop=backdrop)

    def room(self, shape: BaseGeometry, material: Material) -> None:
        self.board = add_room(self.board, shape, material)

    def opening(self, kind: SegmentKind | None, at: Point, to: Point | None = None) -> None:
        self.board = add_opening(self.board, at, kind, to)

    def walls(self, kind: SegmentKind, *points: Point) -> None:
        self.board = draw_walls(self.board, points, kind)

    def paint(self, layer: LayerName, value: int, *shapes: BaseGeometry) -> None:
        for shape in shapes:
            self.board = paint(self.board, layer, covered(self.board, shape), value)

    def props(self, kind: PropKind, *spaces: Space, size: Space = (1, 1)) -> None:
        props = [prop_in((x, y, x + size[0], y + size[1]), kind) for x, y in spaces]
        self.board = swapped(self.board, add=props)

    def lights(self, colour: str, reach: float, *points: Point) -> None:
        lights = [Light(at=at, range=reach, colour=colour) for at in points]
        self.board = swapped(self.board, add=lights)

    def label(self, at: Point, text: str) -> None:
        self.board = swapped(self.board, add=[Label(at=at, text=text)])

    def note(self, at: Point, text: str) -> None:
        self.pages.append(AddPage(text=as_paragraphs(text), at=at))

    def encounter(
        self, title: str, cast: Iterable[tuple[str, Space]], allies: Container[str] = ()
    ) -> Encounter:
        sheets = {sheet.name: sheet for sheet in starter_characters()}
        encounter = Encounter(title=title, board=self.board)
        for name, space in cast:
            side = PARTY if name in allies else None
            encounter = after(encounter, AddToken(sheets[name], space, side))
            assert encounter.tokens[max(encounter.tokens)].space == space, f"{name} has no room"
        for page in self.pages:
            encounter = after(encounter, page)
        return encounter


def broken_bridge() -> Encounter:
    it = Sketch(24, 16)
    it.room(box(5, 1, 20, 15), Material.FLAGSTONE)
    it.room(oval((16, 2, 23.5, 10)), Material.FLAGSTONE)
    it.room(box(1, 6, 5, 11), Material.COBBLES)
    it.room(box(1, 1, 5, 5), Material.PLANKS)
    it.room(box(20, 11, 23, 15), Material.MARBLE)
    it.opening("plain", (5, 8.5))
    it.opening("plain", (1, 8.5))
    it.opening("locked", (5, 2.5))
    it.opening("window", (5, 3.5))
    it.opening("secret", (20, 13.5))

    rift = [(12, 1), (15, 1), (14.4, 4), (14.4, 9), (15.8, 11.5), (16, 15), (13.4, 15), (12, 11)]
    it.paint("heights", CHASM, Polygon([*rift, (11.6, 6), (11, 3)]))
    # One plank wide in the middle, where the rest has fallen in.
    bridge = box(11, 7, 15, 9) - box(13, 8, 14, 9)
    it.paint("heights", 0, bridge)
    it.paint("materials", Material.PLANKS, bridge)
    dais = box(18, 4, 22, 8)
    it.paint("heights", 2, dais)
    it.paint("heights", 1, box(17, 5, 18, 7))
    it.paint("materials", Material.MARBLE, dais, box(17, 5, 18, 7))
    it.paint("ground", Ground.WATER, oval((2, 11.2, 11.4, 19)) & box(5, 1, 20, 15))
    it.paint("ground", Ground.DIFFICULT, box(16, 13, 18, 15), box(10, 1, 11, 3))

    it.props("pillar", (7, 4), (10, 4), (7, 11), (10, 11), (15, 4), (17, 11))
    it.props("tomb", (20, 5), size=(2, 2))
    it.props("tomb", (21, 12), size=(1, 2))
    it.props("statue", (1, 6), (1, 10))
    it.props("crate", (1, 1), (2, 1))
    it.props("barrel", (1, 2), (1, 4))
    it.props("rubble", (10, 1), (16, 14), (17, 13), (11, 9))
    it.props("campfire", (19, 3), (19, 8))
    it.lights("#ffd9a0", 6, (19.5, 3.5), (19.5, 8.5))
    it.label((8.2, 2), "Hall of Wardens")
    it.note((2.5, 13), "Try Knock Around on whoever holds the bridge.")
    return it.encounter(
        "The Broken Bridge",
        [
            ("Hedda Stonewake", (8, 7)),
            ("Pell Quickwater", (8, 9)),
            ("Oriel Vane", (6, 6)),
            ("Brother Tamsin", (6, 8)),
            ("Barrow Walker", (13, 7)),
            ("Barrow Walker", (5, 4)),
            ("Barrow Walker", (6, 13)),
            ("Rattlebones", (9, 3)),
            ("Rattlebones", (11, 12)),
            ("Candle Wraith", (18, 5)),
            ("Furnace Warden", (17, 8)),
        ],
    )


def toll_ford() -> Encounter:
    it = Sketch(28, 18, Material.GRASS)
    river = cave([(13, -1), (11.5, 4), (13, 9), (12, 13), (9, 19)], 3)
    road = cave([(-1, 11), (6, 10), (13, 9), (19, 9.5), (24, 12), (29, 12)], 2.2)
    it.paint("materials", Material.SAND, river.buffer(0.9))
    it.paint("materials", Material.DIRT, road, oval((15, 11, 21, 16)), box(20, 6, 21, 10))
    it.paint("ground", Ground.WATER, river - box(0, 8, 28, 10))
    it.paint("materials", Material.COBBLES, box(11, 8, 15, 10))
    crag = oval((-5, -4, 7.5, 5.6))
    it.paint("materials", Material.CAVE, crag, box(1, 5, 3, 6))
    it.paint("heights", 2, crag)
    it.paint("heights", 1, box(1, 5, 3, 6))
    it.paint("ground", Ground.DIFFICULT, oval((4, 13, 9, 17)), oval((14, 1, 17, 4)))

    it.room(box(18, 2, 24, 7), Material.PLANKS)
    it.room(oval((22.5, 0.5, 27.5, 5.5)), Material.PLANKS)
    it.opening("plain", (20.5, 7))
    for window in ((18, 4.5), (22.5, 7)):
        it.opening("window", window)
    it.walls("low", (16, 5), (16, 8), (19, 8))
    it.walls("low", (16, 11), (16, 13))

    it.props("tree", (0, 13), (2, 16), (7, 0), (24, 15), (25, 7), (21, 16), size=(2, 2))
    it.props("tree", (7, 7), (13, 16), (27, 14), (1, 8), (16, 0))
    it.props("bush", (5, 14), (7, 15), (6, 13), (15, 2), (9, 3), (23, 9), (3, 12), (14, 13))
    it.props("rock", (0, 0), size=(2, 2))
    it.props("rock", (9, 12), (14, 6), (6, 5))
    it.props("campfire", (18, 13))
    it.props("crate", (20, 14), (18, 2))
    it.props("barrel", (20, 13), (19, 2), (23, 7))
    it.props("table", (21, 3), size=(2, 1))
    it.lights("#ffd9a0", 6, (18.5, 13.5), (22, 4.5))
    it.label((21, 1.2), "Toll house")
    it.label((4.4, 0.8), "Gallows Rock")
    it.note((25, 3), "A strongbox lies under the floor.")
    return it.encounter(
        "Toll at Heron Ford",
        [
            ("Hedda Stonewake", (9, 9)),
            ("Pell Quickwater", (4, 3)),
            ("Oriel Vane", (5, 10)),
            ("Brother Tamsin", (7, 10)),
            ("Toll Bandit", (13, 8)),
            ("Toll Bandit", (15, 11)),
            ("Toll Bandit", (19, 13)),
            ("Bandit Archer", (17, 6)),
            ("Bandit Archer", (17, 12)),
            ("Captain Redmane", (19, 10)),
            ("Moor Wolf", (4, 15)),
            ("Moor Wolf", (6, 16)),
            ("Crag Harrier", (5, 1)),
        ],
    )


def wreck() -> Encounter:
    it = Sketch(28, 17)
    hold = box(10, 5, 18, 12).buffer(2, join_style="bevel")
    it.room(hold, Material.PLATING)
    it.room(box(1, 6, 5, 11), Material.PANELS)
    it.room(corridor([(6.5, 8.5)], 3), Material.GRATING)
    it.room(oval((20.5, 5, 27.5, 12)), Material.PANELS)
    it.room(box(20, 7, 22, 10), Material.PANELS)
    it.room(box(10, 0, 14, 3), Material.PANELS)
    it.room(box(14, 0, 18, 3), Material.PANELS)
    it.room(box(11, 14, 17, 17), Material.GRATING)
    for door in ((5, 8.5), (12.5, 3), (20, 8.5), (13.5, 14)):
        it.opening("plain", door)
    it.opening(None, (8, 7), (8, 10))
    it.opening("locked", (1, 8.5))
    it.opening("locked", (15.5, 3))
    it.opening("secret", (14, 1.5))
    it.opening("window", (16, 3), (18, 3))
    it.opening("window", (26.8, 6.4), (26.8, 10.6))

    it.paint("materials", Material.GRATING, box(12, 6, 17, 11))
    it.paint("heights", CHASM, box(13, 7, 16, 10))
    it.walls("low", (13, 7), (16, 7))
    it.walls("low", (13, 10), (16, 10))
    it.paint("heights", 2, box(10, 3, 18, 5))
    it.paint("heights", 2, box(10, 0, 18, 3))
    it.paint("heights", 1, box(10, 5, 12, 6))
    it.paint("ground", Ground.WATER, oval((14, 14, 19, 19)) & box(11, 14, 17, 17))
    it.paint("ground", Ground.DIFFICULT, box(17, 11, 19, 13))

    # They leave the Brood Matron, who is three wide, a way round the shaft.
    it.props("crate", (8, 5), (8, 11), (10, 13), (19, 5), (1, 6), (1, 10), (17, 0))
    it.props("barrel", (11, 16), (12, 16), (11, 15), (16, 13))
    it.props("console", (26, 7), size=(1, 3))
    it.props("console", (10, 0), (23, 6), (23, 10), size=(2, 1))
    it.props("table", (15, 0), size=(1, 2))
    it.props("rubble", (17, 12), (18, 11))
    it.lights("#8fc7ff", 6, (14.5, 8.5), (24, 8.5))
    it.lights("#ff7a66", 4, (3, 8.5))
    it.label((3, 5.3), "Airlock")
    it.label((24, 4.3), "Flight deck")
    it.note((23, 14), "The reactor shaft drops nine decks.")
    encounter = it.encounter(
        "Wreck of the Long Patience",
        [
            ("Juno Okafor", (7, 8)),
            ("Void Marine", (9, 7)),
            ("Void Marine", (9, 9)),
            ("Void Marine", (5, 8)),
            ("Picket Drone", (14, 4)),
            ("Picket Drone", (13, 12)),
            ("Brood Matron", (17, 8)),
        ],
        allies={"Void Marine"},
    )
    margin = EditBoard(resized(it.board, top=1, right=1, bottom=1), "Resize", shift=(0, 1))
    metres = EditSettings(Settings(space_length=1.5, space_unit="m"))
    hurt_in_the_crash = ChangeHp((encounter.named("Brood Matron").id,), "=240")
    for command in margin, metres, hurt_in_the_crash:
        encounter = after(encounter, command)
    return encounter.but(log=Log())


def examples() -> list[Encounter]:
    return [broken_bridge(), toll_ford(), wreck()]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for example in examples():
        write_encounter(example, FOLDER / f"{example.title}.atomic")
