"""What the GM reads while typing dice."""

from tests.atomic.scenario import duel, effect, power, use


def test_the_damage_prompt_says_whom_the_roll_hit():
    table, hero, foe = duel(attack=3, powers=[power(effect("damage", count=2, dice="1d6"))])
    tough = table.npc("Tough", (2, 3), defense=30)
    assert table.asked(use(hero, foe), 12).prompt == "A hit, with 15. Hero: Power damage"
    both = use(hero, [foe, tough])
    assert table.asked(both, 12).prompt == "It hits Foe only. Hero: Power damage"
