from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from atomic_desktop.atomic.commands.reversal import Reverse, reversal_text
from atomic_desktop.atomic.commands.use_power import attack
from tests.atomic.scenario import duel, effect, power, use


def first(table, kind):
    return next(at for at, entry in enumerate(table.state.log) if entry.kind == kind)


def test_an_attack_is_reversed_on_its_own_target_once_and_later_harm_stays():
    does = effect("damage", count=2, dice="5", rounds=3)
    table, hero, foe = duel(powers=[power(does, name="Cut")])
    other = table.npc("Other", (5, 5))
    table.do(use(hero, [other, foe]), 15)
    table.end()
    hit, whole = first(table, "attack"), first(table, "use")
    assert reversal_text(table.state, whole) == "Reverse Cut on 2 characters"
    assert reversal_text(table.state, hit) == "Reverse 5 damage and Cut on Other"
    table.do(Reverse(hit))
    assert (table[other].hp, table[other].effects, table[foe].hp) == (100, (), 90)
    assert reversal_text(table.state, hit) is reversal_text(table.state, hit + 1) is None
    table.refused(Reverse(hit))
    table.do(Reverse(whole))
    assert (table[foe].hp, table[foe].effects) == (95, ())


def test_only_the_hp_really_lost_or_gained_go_back():
    table, hero, foe = duel(damage=50, foe={"full_hp": 10})
    table.do(attack(hero, foe), 15, 1)
    table.do(Reverse(first(table, "damage")))
    assert (table[foe].hp, table[foe].standing) == (10, True)
    table.set_hp(hero, -6)
    table.do(ChangeHp((hero,), "+4"))
    table.do(Reverse(first(table, "healing")))
    assert table[hero].hp == -6


def test_other_entries_offer_nothing():
    table, hero, foe = duel()
    table.do(attack(hero, foe), 2)
    assert not any(reversal_text(table.state, at) for at in range(-1, len(table.state.log) + 1))
