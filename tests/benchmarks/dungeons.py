"""Seeded encounters of any size. A room depends only on the seed and its place, not on the size."""

from itertools import cycle, islice, product
from random import Random
from typing import get_args

from atomic_desktop import api
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.editing.props import prop_in
from atomic_desktop.board.model.board import Board, Door, Ground, Light, Material, PropKind, Room
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.log import Log
from atomic_desktop.files.library.starter import starter_characters
from tests.atlanta.test_whole_combats import example
from tests.board.maps import square

SIDE = 12
ARCHER, FOES = (3, 5), ((8, 4), (8, 5), (8, 6))
"""Who stands where in the first room. The archer is token 1, and the foes follow the party."""
DOOR = Door(a=(SIDE, 5), b=(SIDE, 6))
_PARTY = (ARCHER, (2, 8), (4, 9), (6, 9))
_ENTRIES = 60
"""In the log, for each room."""


def dungeon(across, down, seed):
    """Rooms in a block, each with two doors, four props, a light, a pool, a dais and three foes."""
    sheets = {each.name: each for each in starter_characters()}
    party = sorted((s for s in sheets.values() if s.is_pc), key=lambda s: s.name[:4] != "Pell")
    small = [each for each in sheets.values() if not each.is_pc and each.size == 1]
    width, height = across * SIDE, down * SIDE
    walls = [Wall(width, 0, width, height), Wall(0, height, width, height)]
    rooms, doors, props, lights, ground, heights = [], [], [], [], {}, {}
    cast = [*zip(party, _PARTY, strict=False)]
    for x, y in product(range(0, width, SIDE), range(0, height, SIDE)):
        random, first = Random(f"{seed} {x} {y}"), x == y == 0
        floor = random.choice(list(Material)[1:])
        rooms.append(Room(outline=square(x, y, x + SIDE, y + SIDE), material=floor))
        for step in range(SIDE):
            for side in ((x, y + step), (x, y + step + 1)), ((x + step, y), (x + step + 1, y)):
                if step == 5 and 0 not in side[0]:
                    doors.append(Door(a=side[0], b=side[1]))
                else:
                    walls.append(Wall(*side[0], *side[1]))
        inside = product(range(x + 1, x + SIDE - 1), range(y + 1, y + SIDE - 1))
        # The first room keeps its middle clear for the fight.
        free = [at for at in inside if not first or at[1] in (1, 10)]
        random.shuffle(free)
        for left, top in (free.pop() for _ in range(4)):
            props.append(prop_in((left, top, left + 1, top + 1), random.choice(get_args(PropKind))))
        lights.append(Light(at=tuple(each + 0.5 for each in free.pop())))
        for layer, value in ((ground, Ground.WATER), (heights, 1)):
            left, top = free.pop()
            layer |= dict.fromkeys(product((left, left + 1), (top, top + 1)), value)
        cast += [(random.choice(small), at if first else free.pop()) for at in FOES]
    board = Board(
        width=width,
        height=height,
        rooms=tuple(rooms),
        ground=Layer().painted(ground),
        heights=Layer().painted(heights),
        walls=Walls(walls),
        doors=tuple(doors),
        props=tuple(props),
        lights=tuple(lights),
    )
    tokens = {
        n: Token(
            id=n,
            sheet=sheet.but(name=sheet.name if sheet.is_pc else f"{sheet.name} {n}"),
            side="Party" if sheet.is_pc else "Foes",
            space=space,
            hp=sheet.full_hp,
        )
        for n, (sheet, space) in enumerate(cast, 1)
    }
    encounter = api.Encounter(title="Rooms", board=board, tokens=tokens, serial=len(tokens))
    story = api.run(in_battle(encounter), api.PlaySuggested(), dice=Random(seed)).log
    told = [each for each in story if each.kind != "reaction"]
    return encounter.but(log=Log(islice(cycle(told), _ENTRIES * across * down)))


def in_battle(encounter):
    """Everyone is in the order. The archer is acting, and the first foe comes next."""
    faces = {1: 20, len(_PARTY) + 1: 19}
    quick = {
        n: token.but(sheet=token.sheet.but(reaction=30)) if n in faces else token
        for n, token in encounter.tokens.items()
    }
    rolls = (faces.get(n, 1 + n % 18) for n in quick)
    return api.run(encounter.but(tokens=quick), api.StartBattle(), *rolls)


def combat(times):
    """The Atlanta Files example, with so many times its cast, 20 posts and 500 log entries."""
    state, atlanta = example(), api.atlanta
    for piece in [*state.characters.values(), *state.opponents.values()] * (times - 1):
        state = api.run(state, atlanta.Add(piece))
    played = api.run(state, atlanta.Act(1, 7, "attack", 1, "+ - 0 +"))
    played = api.run(api.run(played, atlanta.Accept(1)), atlanta.MarkPosted())
    log = Log(islice(cycle(played.log), 500 * times))
    return state.but(log=log, posted=len(log), posts=Log([played.posts[-1]] * 20 * times))
