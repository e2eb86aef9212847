"""A map with one of everything on it."""

from math import cos, sin, tau
from typing import get_args

import numpy as np
from PySide6.QtGui import QImage, QPainter

from atomic_desktop.atomic.views.types import Badge, ItemView, MarkerView, TokenView, View
from atomic_desktop.board.model.board import (
    CHASM,
    Board,
    Door,
    Ground,
    Label,
    Light,
    Material,
    Picture,
    Prop,
    PropKind,
    Room,
)
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.pictures import encode


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    flat = np.frombuffer(image.constBits(), np.uint8)
    return flat.reshape(image.height(), image.width(), 4).astype(int)


def box(x, y, width, height):
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def circle(x, y, radius):
    return tuple(
        (x + radius * cos(n * tau / 20), y + radius * sin(n * tau / 20)) for n in range(20)
    )


def block(x, y, width, height, value):
    return {(x + dx, y + dy): value for dx in range(width) for dy in range(height)}


def token(number, x, y, name="Rat", size=1, altitude=0, **more):
    plain = {"side": "Foes", "icon": "skull", "art": None, "health": 1.0}
    return TokenView(number, name, Body(x, y, size, altitude), **plain | more)


def everything():
    materials = {}
    for n, material in enumerate(list(Material)[1:]):
        materials |= block(n % 6 * 3, 16 + n // 6 * 3, 3, 3, material)
    for y in range(22):
        materials |= block(21 + y // 5, y, 2, 1, Material.DIRT)
    heights = block(13, 1, 4, 4, 2) | block(14, 5, 2, 1, 1) | block(2, 11, 3, 2, -2)
    heights |= block(9, 1, 2, 6, CHASM) | block(9, 9, 3, 5, CHASM) | block(26, 1, 4, 4, 3)
    ground = block(24, 15, 6, 4, Ground.WATER) | block(26, 13, 4, 8, Ground.WATER)
    ground |= block(13, 11, 3, 2, Ground.DIFFICULT) | block(6, 11, 2, 3, Ground.WATER)
    square = {"crate": (0.8, 0.8), "table": (1.8, 0.9), "tomb": (0.9, 1.8), "console": (1.6, 0.8)}
    props = [
        Prop(kind=kind, outline=box(x, y, *square[kind]) if kind in square else circle(x, y, 0.45))
        for n, kind in enumerate(get_args(PropKind))
        for x, y in [(18.5 + n % 3 * 2, 1.5 + n // 3 * 2)]
    ]
    walls = [
        *(Wall(1, 1, 17, 1), Wall(1, 1, 1, 14), Wall(1, 14, 4, 14), Wall(6, 14, 17, 14)),
        *(Wall(17, 1, 17, 7), Wall(17, 7, 17, 9, "window"), Wall(17, 9, 17, 11)),
        *(Wall(17, 12, 17, 14), Wall(1, 5, 3, 5), Wall(4, 5, 6, 5), Wall(6, 5, 6, 3)),
        *(Wall(6, 2, 6, 1), Wall(12, 9, 15, 9, "low")),
    ]
    board = Board(
        width=30,
        height=22,
        backdrop=Material.GRASS,
        rooms=(Room(outline=box(1, 1, 16, 13)),),
        materials=Layer().painted(materials | block(9, 7, 2, 2, Material.PLANKS)),
        heights=Layer().painted(heights),
        ground=Layer().painted(ground),
        walls=Walls(walls),
        doors=(
            Door(a=(3, 5), b=(4, 5), open=True),
            Door(a=(6, 2), b=(6, 3), kind="secret"),
            Door(a=(17, 11), b=(17, 12), kind="locked"),
            Door(a=(4, 14), b=(6, 14)),
        ),
        props=(*props, Prop(kind="tree", outline=circle(27, 9, 1))),
        labels=(
            Label(at=(3.5, 2), text="Vestry"),
            Label(at=(20, 13), text="Key under the mat"),
        ),
        lights=(Light(at=(7, 7), range=3),),
    )
    badges = Badge("water", "Bleeding", 2, True), Badge("shield", "Defenses +2", 3, False)
    tokens = (
        token(1, 3, 7, "Maren", side="Party", icon="sword", health=0.7, acting=True),
        token(2, 4, 7, "Old Tobiah the Grey", side="Party", icon="magic-staff"),
        token(3, 6, 8, "Cellar Rat King 12", health=0.4, badges=badges),
        token(4, 14, 6, "Troll", size=2, health=0.9, badges=badges * 2),
        token(5, 15, 2, hidden=True),
        token(6, 10, 11, "Bat", altitude=2, side="Beasts", icon="bat"),
        *(
            token(7 + n, 2 + n * 2, 15, state, state=state, health=0)
            for n, state in enumerate(
                ["dying", "dead", "unconscious", "surrendered", "fled", "fallen"]
            )
        ),
    )
    markers = (
        MarkerView(1, "Burning oil", (2, 9), 3, 2, left=2),
        MarkerView(2, "Dart trap", (8, 5), hidden=True),
    )
    return View(board, tokens, (ItemView(1, "Potion", (7, 3)),), markers=markers)


def halves():
    """Six Spaces each way: red on the left and blue on the right."""
    image = QImage(240, 240, QImage.Format.Format_RGB32)
    image.fill("red")
    with QPainter(image) as painter:
        painter.fillRect(120, 0, 120, 240, "blue")
    return Picture(blob=Blob.of(encode(image)), width=240, height=240, pixels_per_space=40)
