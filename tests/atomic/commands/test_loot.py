from collections import Counter
from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.api import AddLoot, ChangeChest, Give, PlaceChest, SplitCoins, TakeAll
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.rules.abilities import abilities
from atomic_desktop.atomic.rules.loot import STASH, holder_of
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.core.commands import Done, resolve
from tests.atomic.dungeon import Dungeon
from tests.atomic.scenario import Scenario, effect, power

POTION = api.Item(power=power(effect("healing", "self", dice="1d4"), name="Potion"), charges=2)


def chest(table, space, *lines, **fields):
    table.do(PlaceChest(space, **fields))
    placed = table.state.chests[-1].id
    for line in lines:
        table.do(AddLoot(placed, line))
    return placed


def held(table, holder):
    loot = holder_of(table.state, holder).loot
    return [item.power.name for item in loot.items], loot.coins


@pytest.mark.parametrize(
    ("line", "rolls", "items", "coins"),
    [
        ("2d6 x 10 coins", [7], [], 70),
        ("2W6×10 GP", [7], [], 70),
        ("(2d6+1) x 10 gold", [7], [], 80),
        ("3d6 gold pieces", [9], [], 9),
        ("40gp", [], [], 40),
        ("4 x 10", [], [], 40),
        ("1,200 coins", [], [], 1200),
        ("3 torches", [], ["3 torches"], 0),
        ("1d4 Gems", [3], ["3 Gems"], 0),
        ("3 gems worth 50 gp", [], ["3 gems worth 50 gp"], 0),
        ("a bar of gold", [], ["a bar of gold"], 0),
        ("40 gp, a ring (old, bent); ½ a map", [], ["a ring (old, bent)", "½ a map"], 40),
    ],
)
def test_a_typed_line_fills_a_chest(line, rolls, items, coins):
    table = Scenario()
    box = chest(table, (1, 1))
    table.do(AddLoot(box, line), *rolls)
    assert held(table, box) == (items, coins)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("2d6+1 x 10 coins", "Use brackets"),
        ("a ring, -5 gp", "The stash has only 0 of those 5 coins"),
        ("1d4-3 gp", "at least 1 coin"),
        ("2.5 gp", "not a whole number"),
        ("4o gp", "“o” is not a number"),
        ("999999 gp, 2 gp", "at most 1,000,000 coins"),
        ("x" * 300, "at most 190 letters"),
        (" ; ", "Type some coins or an item"),
    ],
)
def test_a_bad_line_is_refused_whole(line, cause):
    assert cause in Scenario().refused(AddLoot(STASH, line)).reason


def test_a_line_can_pay_and_can_name_a_known_item():
    table = Scenario()
    ann = table.pc("Ann", (1, 1), coins=50)
    table.do(AddLoot(ann, "-15 gp, 2 potions, a potion of ink", (POTION,)))
    assert table[ann].sheet.items[:2] == (POTION, POTION)
    assert held(table, ann) == (["Potion", "Potion", "a potion of ink"], 35)


def test_adding_paying_and_removing_are_in_the_gms_log_alone():
    table = Scenario()
    ann = table.pc("Ann", (1, 1), coins=50)
    table.do(AddLoot(ann, "-15 gp, a ring"))
    table.do(api.RemoveLoot(ann, (0,)))
    table.do(api.RemoveChest(chest(table, (2, 2), "9 gp", name="Mimic")))
    assert [line_of(entry).text for entry in table.state.log] == [
        "GM takes 15 coins from Ann",
        "GM adds a ring to Ann",
        "GM takes a ring from Ann",
        "GM adds 9 coins to Mimic",
        "GM takes 9 coins from Mimic",
    ]
    assert public_lines(table.state.log) == []


def test_counted_treasure_is_divided():
    table = Scenario()
    ann, bo = table.pc("Ann", (1, 1)), table.pc("Bo", (2, 1))
    box = chest(table, (1, 2), "6 torches, a ring")
    for items, count in (((0,), 7), ((0,), 0), ((1,), 2), ((0, 1), 1)):
        table.refused(Give(box, ann, items, count=count))
    table.do(Give(box, ann, (0,), count=4))
    table.do(api.RemoveLoot(box, (0,), count=1))
    table.do(api.DropItem(ann, 0))
    floor = table.state.dropped[0].id
    table.do(Give(floor, bo, (0,), count=2))
    assert [held(table, it)[0] for it in (box, floor, bo)] == [
        ["1 of the torches", "a ring"], ["2 torches"], ["2 torches"],
    ]  # fmt: skip


def test_treasure_is_no_ability_and_takes_no_items_key():
    table = Scenario()
    ann = table.pc("Ann", (1, 1))
    table.do(AddLoot(ann, "a ring, 3 torches"))
    table.do(AddLoot(ann, POTION))
    assert [it.key for it in abilities(table[ann], table.state.settings)][4:] == ["item:0"]


def test_coins_are_split_evenly_among_the_living_pcs_and_the_rest_is_stashed():
    table = Scenario()
    pcs = [table.pc(name, (x, 1)) for x, name in enumerate(["Ann", "Bo", "Cy", "Di"])]
    mule, foe = table.npc("Mule", (0, 2), "Party"), table.npc("Ghoul", (5, 5), coins=7)
    table.set_hp(foe, 0)
    table.set_hp(pcs[3], -90)
    chest(table, (3, 3), "40 gp")
    table.do(SplitCoins())
    assert [held(table, it)[1] for it in (*pcs, mule, STASH, foe)] == [15, 15, 15, 0, 0, 2, 0]
    assert table.lines[-2:] == ["Cy takes 15 coins", "The party puts 2 coins in the stash"]
    assert "too few" in table.refused(SplitCoins((STASH,))).reason


@pytest.mark.parametrize("fog", ["sight", "none"])
def test_take_all_leaves_what_the_party_has_not_found(fog):
    table = Dungeon()
    table.do(api.SetFog(fog))
    far, hidden = chest(table, (10, 1), "a crown"), chest(table, (2, 1), "a key", hidden=True)
    guard = table.npc("Guard", (3, 3), coins=5)
    chest(table, (1, 1), "a ring, 3 gp")
    table.do(TakeAll())
    assert [held(table, it) for it in (STASH, far, hidden, guard)] == [
        (["a ring"], 3), (["a crown"], 0), (["a key"], 0), ([], 5),
    ]  # fmt: skip


def test_the_players_see_a_chest_in_sight_and_nothing_of_what_it_holds():
    table = Dungeon()
    before = players_view(table.state)
    chest(table, (10, 1), "a crown")
    box = chest(table, (1, 1), name="Mimic", hidden=True)
    assert players_view(table.state) == before
    table.do(ChangeChest(box, hidden=False))
    empty = players_view(table.state)
    assert [(it.name, it.space) for it in empty.view.items] == [("Chest", (1, 1))]
    table.do(AddLoot(box, "a ring, 3 gp"))
    assert players_view(table.state) == empty
    table.do(Give(box, table.hero, (0,)))
    (line,) = public_lines([table.last("handed")])
    assert line.text.endswith("takes a ring") and "Mimic" not in repr(line)


def test_in_battle_time_handing_over_takes_the_free_action_and_a_neighbour():
    table = Scenario()
    ann, bo = table.pc("Ann", (1, 1), items=(POTION,) * 3), table.pc("Bo", (2, 1))
    cy, foe = table.pc("Cy", (8, 1)), table.npc("Ghoul", (5, 5))
    box = chest(table, (3, 1), "9 gp")
    table.start()
    assert table.refused(Give(ann, cy, (0,))).rule == "range"
    assert table.refused(Give(box, bo, coins=1)).rule == "turn"
    for command in TakeAll(), SplitCoins(), Give(box, STASH, coins=1):
        assert table.refused(command).rule == "battle"
    table.do(Give(ann, bo, (0,)))
    assert table.lines[-1] == "Ann gives Potion to Bo" and table[bo].sheet.items == (POTION,)
    assert table.refused(Give(ann, STASH, (0,))).rule == "free_action"
    table.do(Give(ann, STASH, (0,)).waiving("free_action"))
    table.set_hp(foe, 0)
    table.do(Give(STASH, cy, (0,)))
    assert table.lines[-1] == "Cy takes Potion from the stash"


def test_a_chest_moves_with_a_map_that_grows():
    table = Scenario()
    chest(table, (1, 1))
    table.do(api.EditBoard(table.state.board.but(width=40), "Grow", (2, 0)))
    assert table.state.chests[0].space == (3, 1)


def holders(state):
    things = (*state.tokens.values(), *state.chests, *state.dropped)
    return [STASH, *state.elsewhere, *(each.id for each in things)]


def everything(state):
    loots = [holder_of(state, each).loot for each in holders(state)]
    items = Counter(item.model_dump_json() for loot in loots for item in loot.items)
    return items, sum(loot.coins for loot in loots)


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_ever_doubled_or_lost(seed):
    random, table = Random(seed), Scenario()
    for x in range(6):
        add = table.pc if x < 4 else table.npc
        token = add(f"N{x}", (x, 1), items=(POTION,) * (x % 3), coins=random.randrange(50))
    table.set_hp(token, 0)
    for x in range(3):
        chest(table, (x, 2), f"{random.randint(1, 99)} gp, ring {x}, 3 torches", hidden=not x)
    away = table.state.tokens[1]
    tokens = {key: it for key, it in table.state.tokens.items() if it is not away}
    table.state = table.state.edited(tokens=tokens, elsewhere={1: {"token": away}})
    if seed % 2:
        table.start()
    state, start, done = table.state, everything(table.state), 0
    for _ in range(250):
        one, other, third = (random.choice([*holders(state), 999]) for _ in range(3))
        items = tuple(random.choices(range(-1, 3), [1, 20, 5, 2], k=random.randrange(3)))
        give = Give(one, other, items, random.choice([0, 0, 1, 7, -1, 500]))
        some = random.choice([None, (one,), (one, third, one)])
        drop, pick_up = api.DropItem(one or 0, 0), api.PickUp(one or 0, third or 0)
        command = random.choice(
            [*[give] * 4, TakeAll(some, other), SplitCoins(some), drop, pick_up]
        )
        waived = "apart", "battle", "range", "turn", "free_action"
        if isinstance(outcome := resolve(state, command.waiving(*waived[seed % 4 :])), Done):
            state, done = outcome.state, done + 1
            assert everything(state) == start, command
    assert done > 10
    assert api.Encounter.model_validate_json(state.model_dump_json()) == state
