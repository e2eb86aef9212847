"""A defensive Disposable Item has the range and targets on its sheet."""

import pytest

from atomic_desktop.atomic.model.powers import Item
from tests.atomic.scenario import Scenario, duel, effect, power, use


def carrying(*effects):
    """A Hero in its turn, with allies 2, 6 and 7 Spaces away. All have 50 HP."""
    table = Scenario()
    table.pc("Hero", (0, 0), items=[Item(power=power(*effects))])
    for x in 2, 6, 7:
        table.pc(f"At {x}", (x, 0))
    table.start()
    for token in table.state.tokens:
        table.set_hp(token, 50)
    return table, *table.state.tokens


def healed(table):
    assert (table.state.turn.action, table.state.turn.free_action) == (True, False)
    return [token.name for token in table.state.tokens.values() if token.hp == 55]


def test_a_wand_reaches_its_range():
    table, hero, _, six, seven = carrying(effect("healing", dice="5", reach=6))
    assert table.refused(use(hero, seven, using="item:0")).reason.endswith("reaches 6")
    table.do(use(hero, six, using="item:0"))
    assert healed(table) == ["At 6"]


@pytest.mark.parametrize(
    ("at", "count", "picks", "names"),
    [
        ("aura", 6, [], ["At 2", "At 6"]),
        ("self", 1, [], ["Hero"]),
        ("area", 2, [(6, 0)], ["At 6", "At 7"]),
        ("spaces", 1, [(7, 0)], ["At 7"]),
        ("creatures", 2, [[2, 4]], ["At 2", "At 7"]),
    ],
)
def test_an_item_has_its_own_targets(at, count, picks, names):
    table, hero, *_ = carrying(effect("healing", at, count=count, dice="5"))
    table.do(use(hero, *picks, using="item:0"))
    assert healed(table) == names


def test_an_item_with_a_note_is_offensive_when_it_catches_an_enemy():
    smoke = Item(power=power(effect("note", "area", text="Coughs")))
    table, hero, foe = duel(items=[smoke])
    table.do(use(hero, table[foe].space, using="item:0"), 10)
    assert (table.state.turn.action, table.state.turn.free_action) == (False, True)
