"""Encounters for the tests of files and recovery."""

import struct
import zlib
from random import Random

from atomic_desktop import api
from atomic_desktop.atomic.model.events.base import Check
from atomic_desktop.atomic.model.events.combat import Attacked
from atomic_desktop.atomic.model.token import Token, Who
from atomic_desktop.board.model.board import Board, Door, Label, Light, Picture, Prop, Room
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.log import Log


def png(width, height, seed=0):
    """Grey noise, which does not compress."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    random = Random(seed)
    rows = b"".join(b"\0" + random.randbytes(width) for _ in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    body = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + body


def picture(scale=4, seed=0):
    width, height = 12 * scale, 8 * scale
    blob = Blob.of(png(width, height, seed))
    return Picture(blob=blob, width=width, height=height, pixels_per_space=scale)


def mid_turn(scale=4):
    """Zoë has hit Rat 1, and has moved one Space of her five."""
    board = Board(
        width=12,
        height=8,
        rooms=(Room(outline=((0, 0), (12, 0), (12, 8), (0, 8))),),
        heights=Layer().painted({(10, 6): 2, (11, 7): -128}),
        walls=Walls([Wall(8, 0, 8, 3), Wall(8, 4, 8, 6, "window"), Wall(8, 6, 8, 8, "low")]),
        doors=(Door(a=(8, 3), b=(8, 4), kind="locked"),),
        props=(Prop(outline=((5, 6), (6, 6), (6, 7), (5, 7))),),
        labels=(Label(at=(10, 1), text="Wine <racks>"),),
        lights=(Light(at=(2.5, 2.5)),),
        picture=picture(scale),
    )
    hero = api.quick_npc("Zoë", 3, (3, 1, 1), 2, 30, "pc").but(art=Blob.of(png(8, 8, 1)))
    rat = api.quick_npc("Rat 1", 1, (1, 0, 0), 0, 20)
    state = api.Encounter(title="The Cellar", board=board)
    for sheet, space in ((hero, (2, 2)), (rat, (4, 2)), (rat, (4, 4))):
        state = api.run(state, api.AddToken(sheet, space))
    state = api.run(state, api.StartBattle(), 18, 9, 4)
    bleeding = api.Effect(kind="damage", dice=api.Dice.parse("1d4"), rounds=2)
    state = api.run(state, api.AddEffect((3,), bleeding, "Bleeding"))
    state = api.run(state, api.Move(1, (3, 2)))
    return api.run(state, api.attack(1, 2), 15, 3)


def huge(walls=100_000, entries=10_000, tokens=300):
    lattice = (Wall(at % 500, at // 500 * 2, at % 500 + 0.5, at // 500 * 2) for at in range(walls))
    sheet, who = api.quick_npc("Rat", 1, (1, 0, 0), 0, 20_000), Who(id=1, name="Rat")
    check = Check(natural=12, parts=(("Body Attack", 3),), against=(("Body Defense", 11),))
    return api.Encounter(
        board=Board(width=500, height=500, walls=Walls(lattice)),
        tokens={
            n: Token(id=n, sheet=sheet, space=(n, 450), hp=20_000) for n in range(1, tokens + 1)
        },
        serial=tokens,
        log=Log(Attacked(power="", actor=who, target=who, check=check) for _ in range(entries)),
    )
