"""Only secrets change, and the players' picture stays the same, pixel for pixel."""

from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter, QRegion

from atomic_desktop.atomic.commands.adventure.journal import AddPage
from atomic_desktop.atomic.commands.fog import PaintFog, SetFog, SetMask, SetSenses
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import AddToken, EditSheet, PlaceTokens
from atomic_desktop.atomic.model.character import Trait
from atomic_desktop.atomic.model.token import Mask
from atomic_desktop.atomic.players_view import PlayersViewer, players_view
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.board.model.board import (
    CHASM,
    Board,
    Door,
    Label,
    Light,
    Material,
    Picture,
    Prop,
    Room,
)
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.render.camera import Camera
from atomic_desktop.render.map.painter import SURROUND
from atomic_desktop.render.renderer import Renderer
from tests.atomic.dungeon import FIRST, SECOND, Dungeon, rooms
from tests.atomic.scenario import sheet
from tests.board.maps import square

PIXELS = 24
AREA = QRect(0, 0, 26 * PIXELS, 14 * PIXELS)


def drawn(view, renderer=None):
    renderer = renderer or Renderer()
    renderer.camera = Camera(PIXELS)
    renderer.change_look(gm=view.gm)
    renderer.show_board(view.board)
    renderer.show_fog(view.fog)
    renderer.show_figures(view, frozenset())
    if mipmaps := renderer.mipmaps():
        mipmaps.load()
    image = QImage(AREA.size(), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.paint_map(painter, QRegion(AREA))
        renderer.paint_figures(painter, QRegion(AREA))
    return pictures.pixels(image).copy()


def at(pixels, x, y):
    return int(pixels[round(y * PIXELS), round(x * PIXELS)])


def farthest(these, those):
    """The largest difference in any channel."""
    return abs(these.view(np.uint8).astype(int) - those.view(np.uint8)).max()


def painting(random):
    """The same in the hall and the crypt, and noise everywhere else."""
    image = QImage(26 * 20, 14 * 20, QImage.Format.Format_RGB32)
    rows = pictures.pixels(image)
    rows[:] = np.random.default_rng(random.randrange(99)).integers(0xFF000000, 2**32, rows.shape)
    rows[20:180, 20:340] = 0xFFC08040
    blob = Blob.of(pictures.encode(image))
    return Picture(blob=blob, width=image.width(), height=image.height(), pixels_per_space=20)


def fight(mode, dark, pictured, random):
    """The party has been in the crypt, and is back in the hall. `random` makes only secrets."""
    board = rooms(secret=random.random() < 0.5).but(picture=painting(random) if pictured else None)
    table = Dungeon(board, mode, dark)
    table.do(SetSenses((table.hero,), light=5))
    guard, monk = table.npc("Guard", (6, 6)), table.npc("Monk", (2, 6))
    table.do(SetMask((monk,), Mask(name="Monk")))
    if mode == "hand":
        table.do(PaintFog(((square(1, 1, 9, 9),),), reveal=True))
    table.swing(FIRST)
    table.do(Move(table.hero, (13, 4)))
    table.do(Move(table.hero, (4, 4)))
    table.swing(FIRST)

    def far():
        return random.randint(10, 23), random.randint(2, 7)

    def add(name, space, **fields):
        table.do(AddToken(sheet(name, **fields), space))
        return max(table.state.tokens)

    numbers = Trait(attack=random.randint(0, 9), defense=random.randint(5, 25))
    table.do(EditSheet(guard, table[guard].sheet.but(body=numbers, notes=str(random.random()))))
    name, icon = random.choice([("Vampire", "skull"), ("Spy", "account")])
    table.do(EditSheet(monk, table[monk].sheet.but(name=name, icon=icon)))
    table.set_hp(guard, random.randint(51, 99))
    secret = []
    for _ in range(random.randint(0, 2)):
        secret.append(add("Lurker", (random.randint(1, 8), random.randint(1, 3))))
        table.do(SetHidden((secret[-1],), True))
        table.do(SetSenses((secret[-1],), light=random.randint(0, 9)))
    board = table.state.board
    doors = [
        it.but(kind=random.choice(["plain", "locked"])) if it == FIRST else it for it in board.doors
    ]
    table.edit(doors=tuple(doors))
    table.do(AddPage(text="A trap", at=(random.randint(2, 8), 3)))
    if mode != "none":
        secret += [add("Guard", far()) for _ in range(random.randint(0, 3))]
        if random.random() < 0.5:
            table.swing(SECOND)
        board, (x, y), closet = table.state.board, far(), random.randint(5, 8)
        table.edit(
            props=(
                Prop(outline=square(x, y, x + 1, y + 1)),
                Prop(outline=square(closet, 9, closet + 1, 10)),
            ),
            labels=(*board.labels, Label(at=far(), text=str(random.random()))),
            lights=(Light(at=far()),),
            walls=board.walls.changed([Wall(closet, 9, closet, 11), Wall(x, y, x + 1, y + 1)]),
            doors=(*board.doors, Door(a=(closet, 11), b=(closet, 12))),
            heights=board.heights.painted({far(): 3, (9, 2): CHASM, (closet, 9): 2}),
            ground=board.ground.painted({far(): 2, (2, 9): random.randint(0, 2)}),
            materials=board.materials.painted({(9, random.randint(1, 8)): Material.SAND}),
            rooms=(*board.rooms, Room(outline=square(9, 9, x, 12), material=Material.GRASS)),
        )
    order = [table.hero, guard, monk]
    for token in secret:
        order.insert(random.randint(1, len(order)), token)
    table.start(*order)
    table.end()
    while table.acting in secret and random.random() < 0.5:
        table.end()
    return table.state


@pytest.mark.parametrize("pictured", [False, True], ids=["drawn", "picture"])
@pytest.mark.parametrize(
    ("mode", "dark"), [("none", False), ("hand", False), ("sight", False), ("sight", True)]
)
def test_secrets_never_change_the_players_picture(qapp, mode, dark, pictured):
    states = [fight(mode, dark, pictured and mode != "none", Random(seed)) for seed in range(5)]
    first, *others = map(players_view, states)
    picture = drawn(first.view)
    assert len(np.unique(picture)) > 200
    for other in others:
        assert (drawn(other.view) == picture).all()
        assert other.view.board.but(picture=None) == first.view.board.but(picture=None)
        assert (other.view.tokens, other.view.fog) == (first.view.tokens, first.view.fog)
        assert (other.order, other.acting, other.next) == (first.order, first.acting, first.next)
        assert (other.round, other.log) == (first.round, first.log)
    assert (drawn(GmViewer().view(states[0])) != drawn(GmViewer().view(states[1]))).any()


def test_seen_is_bright_remembered_is_dim_and_the_rest_is_blank(qapp):
    state = fight("sight", False, True, Random(0))
    players, gm = drawn(players_view(state).view), drawn(GmViewer().view(state))
    assert at(players, 3.5, 2.5) == 0xFFC08040
    assert 0x40 < at(players, 12.5, 2.5) >> 16 & 255 < 0x70
    assert farthest(players[9 * PIXELS :], np.uint32([SURROUND.rgb()] * AREA.width())) <= 2
    assert at(gm, 3.5, 7.5) == 0xFFC08040 != at(gm, 16.5, 1.5)


def test_a_scene_that_follows_the_party_draws_what_a_fresh_one_does(qapp):
    table, renderer, viewer = Dungeon(dark=True), Renderer(), PlayersViewer()
    table.do(SetSenses((table.hero,), light=4))
    table.swing(FIRST)
    states = [table.state]
    for space in ((8, 4), (12, 5), (16, 2), (20, 4)):
        table.do(PlaceTokens({table.hero: space}))
        states.append(table.state)
    for state in (*states, states[1]):
        followed, fresh = drawn(viewer.view(state).view, renderer), drawn(players_view(state).view)
        assert farthest(followed, fresh) <= 6


@pytest.mark.parametrize(
    ("gm", "camera"),
    [
        (False, Camera(24, 5, 9)),
        (False, Camera(45, -310, -40, 2.25)),
        (True, Camera(24, -50, 0, 1.5)),
        (True, Camera(4.25, 40, 40)),
    ],
)
def test_repainting_only_what_a_step_reports_gives_the_fresh_picture(qapp, gm, camera):
    def painted(renderer, image, view, region):
        region = region + renderer.show_board(view.board) + renderer.show_fog(view.fog)
        region += renderer.show_figures(view, frozenset())
        with QPainter(image) as painter:
            painter.setClipRegion(region)
            renderer.paint_map(painter, region & QRegion(screen))
            renderer.paint_figures(painter, region & QRegion(screen))
        return pictures.pixels(image).copy()

    def blank():
        renderer, image = (
            Renderer(),
            QImage(screen.size() * camera.ratio, QImage.Format.Format_RGB32),
        )
        renderer.camera = camera
        renderer.change_look(gm=gm)
        image.setDevicePixelRatio(camera.ratio)
        return renderer, image

    screen, table = QRect(0, 0, 400, 240), Dungeon(dark=True)
    table.do(SetSenses((table.hero,), light=4))
    table.swing(FIRST)
    states = [table.state]
    for space in ((5, 4), (8, 4), (12, 5), (16, 2)):
        table.do(PlaceTokens({table.hero: space}))
        states.append(table.state)
    table.do(SetFog("none"))
    viewer, followed = GmViewer() if gm else PlayersViewer(), blank()
    for step, state in enumerate((*states, states[0], table.state, states[2])):
        view = viewer.view(state) if gm else viewer.view(state).view
        repainted = painted(*followed, view, QRegion() if step else QRegion(screen))
        assert farthest(repainted, painted(*blank(), view, QRegion(screen))) <= 2, step


@pytest.mark.parametrize("pixels", [3, 9, 40])
def test_no_unexplored_picture_shows_while_the_camera_roams(qapp, pixels):
    """The map is wider than one patch of fog, and the frames are hurried."""
    image = QImage(600, 80, QImage.Format.Format_RGB32)
    image.fill(0xFFFF0000)
    pictures.pixels(image)[8:72, 200:300] = 0xFF00FF00
    picture = Picture(
        blob=Blob.of(pictures.encode(image)), width=600, height=80, pixels_per_space=4
    )
    table, renderer = Dungeon(Board(width=150, height=20, picture=picture), "hand"), Renderer()
    table.do(PaintFog(((square(51, 3, 74, 17),),), reveal=True))
    view, green = players_view(table.state).view, 0
    renderer.change_look(grid=False)  # Its pale lines have red in them.
    drawn(view, renderer)
    for step, x in enumerate(range(-10, 150, 9)):
        renderer.camera, renderer.low_quality = Camera(pixels, -x * pixels, 7), step % 2 == 0
        frame = QImage(AREA.size(), QImage.Format.Format_RGB32)
        with QPainter(frame) as painter:
            renderer.paint_map(painter, QRegion(AREA))
        channels = pictures.pixels(frame).view(np.uint8)
        assert channels[:, 2::4].max() <= SURROUND.red() + 1
        green = max(green, channels[:, 1::4].max())
    assert green == 255
