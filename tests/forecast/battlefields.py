"""Seeded maps and casts, and the plain policy that the real one must beat."""

from random import Random

from atomic_desktop.atomic.commands.initiative import StartBattle
from atomic_desktop.atomic.commands.move_plan import reachable
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.model.token import FOES, PARTY, Hiding, Token
from atomic_desktop.board.model.board import CHASM, Board, Door, Ground, Light, Prop
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.board.movement.paths import Mover, route
from atomic_desktop.core.commands import Done, app_dice, resolve
from atomic_desktop.files.library.starter import starter_characters
from atomic_desktop.forecast.policy.knowledge import fighters, gap
from atomic_desktop.forecast.policy.turn import suggest
from atomic_desktop.forecast.simulation import outcome_of, set_up
from tests.atomic.random_play import RandomPlayer
from tests.atomic.scenario import play
from tests.board.maps import square

SHEETS = {sheet.name: sheet for sheet in starter_characters()}
DARK = Fog(mode="sight", dark=True)
HEROES = ("Hedda Stonewake", "Pell Quickwater", "Oriel Vane", "Brother Tamsin")
SOLDIERS = [
    sheet
    for sheet in SHEETS.values()
    if sheet.rank in ("grunt", "specialist") and 4 <= sheet.level <= 6
]


def generated(random, size=20, *, doors=True, railings=False):
    """Walls, pillars, ledges, pits and rough ground. Its right half mirrors its left.

    `railings` adds a railed balcony, which may be higher than one Move can climb.
    """
    half = size // 2
    walls, shut, props, heights, ground = [], [], [], {}, {}

    def patch(values, value):
        x, y = random.randrange(3, half), random.randrange(size)
        for dx in range(random.randint(1, 3)):
            for dy in range(random.randint(1, 4)):
                if x + dx < half and y + dy < size:
                    values[x + dx, y + dy] = values[size - 1 - x - dx, y + dy] = value

    for _ in range(size // 4):
        x, y, length = random.randrange(3, half), random.randrange(size - 5), random.randint(2, 5)
        kind = random.choice(["wall", "wall", "wall", "low", "window"])
        dx, dy = random.choice([(0, 1), (0, 1), (1, 0), (1, 1)])
        length = min(length, half - x) if dx else length
        for n in range(length):
            ends = [(x + step * dx, y + step * dy) for step in (n, n + 1)]
            for a, b in ends, [(size - across, down) for across, down in ends]:
                if doors and n == 2 and length == 5 and not dx:
                    shut.append(Door(a=a, b=b))
                else:
                    walls.append(Wall(*a, *b, kind))
    if railings:
        x, y, high = (
            random.randrange(3, half - 1),
            random.randrange(size - 4),
            random.randint(2, 12),
        )
        for left, edge in (x, x + 2), (size - 2 - x, size - 2 - x):
            heights |= {(left + dx, y + dy): high for dx in range(2) for dy in range(4)}
            walls.append(Wall(edge, y, edge, y + 4, "low"))
    for _ in range(size // 8):
        x, y = random.randrange(3, half), random.randrange(size)
        props += [Prop(outline=square(at, y, at + 1, y + 1)) for at in (x, size - 1 - x)]
        patch(heights, random.choice([1, 2, 3, -2, CHASM, CHASM]))
        patch(ground, random.choice([Ground.DIFFICULT, Ground.WATER]))
    return Board(
        width=size,
        height=size,
        walls=Walls(walls),
        doors=tuple(dict.fromkeys(shut)),
        props=tuple(props),
        heights=Layer().painted(heights),
        ground=Layer().painted(ground),
    )


def staged(board, cast):
    """`cast` has (sheet, space, side)."""
    encounter = Encounter(board=board)
    for sheet, space, side in cast:
        encounter = play(encounter, AddToken(sheet, space, side))
    return encounter


def four_against_six(seed=3):
    """On 30 x 30."""
    foes = (
        "Captain Redmane", "Barrow Walker", "Barrow Walker", "Brass Arbalest", "Gloom Spider",
        "Candle Wraith",
    )  # fmt: skip
    cast = [(SHEETS[name], (2, 10 + 3 * i), PARTY) for i, name in enumerate(HEROES)]
    cast += [(SHEETS[name], (27, 8 + 3 * i), FOES) for i, name in enumerate(foes)]
    return staged(generated(Random(seed), 30), cast)


def horde(foes, size=100, *, apart=False):
    """A battle in which all the foes act, and then four PCs who outlast them."""
    random = Random(1)
    spaces = [divmod(n, size) for n in random.sample(range(size * size), foes + 4)]
    if apart:
        spaces = [divmod(n, 30) for n in range(foes)] + [(size - 1, size - n) for n in range(1, 5)]
    sheets = [SHEETS["Barrow Walker"].but(name=f"Walker {n + 1}", reaction=99) for n in range(foes)]
    sheets += [SHEETS[name].but(full_hp=5000) for name in HEROES]
    tokens = {
        key: Token(id=key, sheet=it, space=space, hp=it.full_hp, side=PARTY if it.is_pc else FOES)
        for key, (it, space) in enumerate(zip(sheets, spaces, strict=True), 1)
    }
    encounter = Encounter(board=Board(width=size, height=size), tokens=tokens, serial=len(tokens))
    return resolve(encounter, StartBattle(tuple(tokens)), oracle=app_dice(random)).state


def mirrored(seed, first="West", *, size=20, soldiers=SOLDIERS):
    """The same NPCs at both ends of a generated map. The side `first` is added first."""
    random = Random(seed)
    board = generated(random, size, doors=False)
    rows = random.sample(range(size), random.randint(3, 4))
    team = [(random.choice(soldiers), random.randrange(3), y) for y in rows]
    west = [(sheet, (x, y), "West") for sheet, x, y in team]
    east = [(sheet, (size - 1 - x, y), "East") for sheet, x, y in team]
    return staged(board, west + east if first == "West" else east + west)


def anything(seed):
    """Starter or made-up sheets, with any settings, wounds, hiding, light and traps, on any map."""
    random = Random(seed)
    player = RandomPlayer(random)
    size, railings = player.one(12, 16, 20), player.now_and_then(0.5)
    board = (
        player.board() if player.now_and_then(0.3) else generated(random, size, railings=railings)
    )
    level, made_up = random.randint(2, 16), player.now_and_then(0.4)
    sheets = [s for s in SHEETS.values() if abs(s.level - level) <= 4 and s.full_hp < 700]
    cast = []
    for side in (PARTY, FOES, "Others")[: player.one(2, 2, 2, 3)]:
        for _ in range(random.randint(1, 3)):
            sheet = player.sheet(player.one("pc", None)) if made_up else random.choice(sheets)
            if player.now_and_then(0.2):
                types = player.one((), ("swim",), ("fly",), ("walk", "fly"), ("walk", "climb"))
                sheet = sheet.but(move_types=types)
            cast.append(
                (sheet, (random.randrange(board.width), random.randrange(board.height)), side)
            )
    encounter = Encounter(board=board, settings=player.settings())
    for sheet, space, side in cast:
        # A small map may have no room for a large one.
        outcome = resolve(encounter, AddToken(sheet, space, side))
        encounter = outcome.state if isinstance(outcome, Done) else encounter
    tokens = dict(encounter.tokens)
    for key, token in tokens.items():
        if player.now_and_then(0.1):
            token = token.but(hiding=Hiding(number=player.one(None, 12, 20)))
        if "fly" in token.sheet.move_types and player.now_and_then(0.4):
            token = token.but(altitude=random.randint(1, 6))
        # The wounded get sooner to what is rare: going down, potions, waking and raising.
        tokens[key] = token.but(hp=min(token.hp, random.randint(5, 12 + 5 * token.sheet.level)))
    encounter = encounter.but(tokens=tokens)
    encounter = _in_the_dark(encounter, player) if player.now_and_then(0.3) else encounter
    for _ in range(player.one(0, 4, 12)):
        space = random.randrange(board.width), random.randrange(board.height)
        encounter = play(encounter, player.lay_trap(space))
    return encounter


def _in_the_dark(encounter, player):
    """With a lamp or two, some torches, and some who see in the dark."""
    board, random = encounter.board, player.random
    lights = tuple(
        Light(at=(random.uniform(0, board.width), random.uniform(0, board.height)), range=4)
        for _ in range(player.one(0, 1, 2))
    )
    tokens = {
        key: token.but(
            light=player.one(0, 0, 0, 2, 5),
            sheet=token.sheet.but(dark_sight=player.one(0, 0, 3, 12)),
        )
        for key, token in encounter.tokens.items()
    }
    return encounter.but(board=board.but(lights=lights), tokens=tokens, fog=DARK)


def walk_and_hit(encounter):
    """Walks to the nearest enemy and uses Basic Attack. It stops once it can hit."""
    me = encounter.acting
    foes = [t for t in fighters(encounter) if t.standing and t.side != me.side]
    if not me.standing:
        return (EndTurn(),)
    stops, types = reachable(encounter, me), me.sheet.move_types
    mover = Mover(me.body, climbs="climb" in types, flies="fly" in types, swims="swim" in types)
    ways = [(route(encounter.board, mover, foe.space), foe) for foe in foes]
    way, foe = min(ways, key=lambda each: each[0].cost if each[0] else 1000 + gap(me, each[1]))
    hit = attack(me.id, foe.id)

    def hits_from(space):
        near = gap(me.but(space=space), foe) <= me.sheet.basic_reach
        return near and not hit.plan(play(encounter, Move(me.id, space))).refusals

    if spot := next(filter(hits_from, sorted(stops, key=stops.get)), None):
        return Move(me.id, spot), hit, EndTurn()
    along = [space for space in (way.spaces if way else ()) if space in stops]
    goal = along[-1] if along else min(stops, key=lambda s: gap(me.but(space=s), foe))
    return Move(me.id, goal), EndTurn()


def beats_walk_and_hit(seed, **options):
    """One mirrored battle. The policy takes each end, and is added first, by turns."""
    clever = ("West", "East")[seed % 2]
    setup = set_up(mirrored(seed, ("West", "East")[seed // 2 % 2], **options))

    def policy(state):
        return (suggest if state.acting.side == clever else walk_and_hit)(state)

    return outcome_of(setup, seed, 0, policy).winner == clever
