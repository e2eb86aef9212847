import pytest

from atomic_desktop.atomic.commands.adventure.level_up import (
    LevelUp,
    next_level,
    skill_points_left,
    with_points,
)
from atomic_desktop.atomic.commands.adventure.members import MarkAbsent
from atomic_desktop.atomic.model.character import Trait
from tests.atomic.scenario import Scenario, sheet


@pytest.mark.parametrize(
    ("level", "typed", "dice", "reach"),
    [
        (3, {}, "1d4", 2),
        (4, {}, "2d6", 4),
        (3, {"basic_dice": "1d6+1", "basic_range": 5}, "1d6+1", 5),
        (4, {"basic_dice": "1d6+1", "basic_range": 5}, "2d6+1", 7),
        (4, {"basic_dice": "4d6", "basic_range": 1}, "4d6", 1),
    ],
)
def test_the_basic_attack_grows_with_a_new_tier(level, typed, dice, reach):
    new = next_level(sheet("Ann", level=level, **typed))
    assert (new.level, str(new.basic_damage), new.basic_reach) == (level + 1, dice, reach)


def test_points():
    assert with_points(Trait(attack=4, defense=14, damage=2), 1) == Trait(
        attack=5, defense=15, damage=3, healing=1
    )
    old = sheet("Ann", skills={"nature": 3})
    assert skill_points_left(old, next_level(old).but(skills={"nature": 3, "social": 1})) == 1


def test_wounds_stay_and_the_absent_level_too():
    table = Scenario()
    whole, hurt, down, absent = (table.pc(name, (x, 0)) for x, name in enumerate("ABCD"))
    table.set_hp(hurt, 60)
    table.set_hp(down, -3)
    table.do(MarkAbsent((absent,)))
    table.do(LevelUp({it.id: next_level(it.sheet).but(full_hp=110) for it in table.state.party}))
    assert [(it.sheet.level, it.hp) for it in table.state.party] == [
        (2, 110),
        (2, 70),
        (2, -3),
        (2, 110),
    ]
    assert list(table.state.tokens) == [whole, hurt, down]
    assert table.lines[-1] == "D reaches level 2"


def test_only_members_level():
    table = Scenario()
    wolf = table.npc("Wolf", (0, 0))
    assert "not in the party" in table.refused(LevelUp({wolf: table[wolf].sheet})).reason
