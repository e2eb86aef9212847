from random import Random

import pytest

from atomic_desktop.atomic.commands.fog import SetMask
from atomic_desktop.atomic.commands.gm_edits import ChangeHp, SetHidden
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.token import Mask
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.public_log import lines_in_full, public_lines
from atomic_desktop.atomic.views.public_previews import public_aim
from atomic_desktop.atomic.views.step_summary import report, seconds_for, tallies
from atomic_desktop.board.model.board import Board
from tests.atomic.dungeon import Dungeon
from tests.atomic.scenario import Scenario, duel, effect, power, use


def heard(table, start=0):
    return public_lines(entry for _, entry in table.state.log.since(start))


def pack(rolls):
    """Wolves take a turn each at Hero, who has 20 HP. Each roll is its dice."""
    table = Scenario()
    hero = table.pc("Hero", (5, 5), full_hp=90)
    table.set_hp(hero, 20)
    wolves = [table.npc(f"Wolf {n + 1}", (3 + n, 4), basic_range=6) for n in range(len(rolls))]
    table.start(*wolves, hero)
    start = len(table.state.log)
    for wolf, dice in zip(wolves, rolls, strict=True):
        table.do(attack(wolf, hero), *dice)
        if wolf != wolves[-1]:
            table.end()
    return table, hero, heard(table, start)


def test_a_run_of_turns_is_one_summary_for_each_target():
    _, _, lines = pack([(15, 4), (15, 3), (16, 2), (2,), (1,)])
    assert [tally.shouts for tally in tallies(lines)] == [["−9", "3 hits, 2 misses"]]
    told = report(lines)
    assert (told.words, told.title) == (("3 hits", "2 misses"), "Wolf 1 and 4 others attack")
    assert told.rows == ("Hero: 3 hits, 2 misses · 9 damage",)
    assert seconds_for(lines, 4) == 12


@pytest.mark.parametrize("seed", range(5))
def test_the_bubble_is_what_was_lost(seed):
    random = Random(seed)
    table, hero, lines = pack([(15, 4), *(random.choice([(2,), (15, 3)]) for _ in range(5))])
    assert tallies(lines)[0].shouts[0] == f"−{20 - table[hero].hp}"


def crowd(size=3):
    table = Scenario()
    blast = power(effect("damage", "area", count=size, dice="2d10"), name="Blast")
    mage = table.pc("Mage", (1, 1), powers=(blast,))
    table.pc("Friend", (5, 5), defense=30)
    return table, mage


def test_an_area_power_counts_its_hits_and_names_the_fallen_first():
    table, mage = crowd()
    table.npc("Ogre", (6, 5))
    table.npc("Rat", (6, 6), full_hp=5)
    aim = public_aim(table.state, use(mage, (5, 5)))
    assert {card.name for card in aim.cards} == {"Friend", "Ogre", "Rat"} and not aim.lines
    table.do(use(mage, (5, 5)), 15, 12)
    told = report(heard(table))
    assert (told.words, told.title) == (("2 hits", "1 miss"), "Mage attacks")
    assert told.detail == "Blast · d20 15 + 0 = 15"
    assert told.rows == ("Rat: Hit · 12 damage · Out", "Ogre: Hit · 12 damage", "Friend: Miss")


def test_those_that_there_is_no_room_for_are_counted():
    table, mage = crowd(5)
    for n in range(9):
        table.npc("Rat", (5 + n % 3, 6 + n // 3), full_hp=5)
    table.do(use(mage, (5, 5)), 15, 12)
    assert report(heard(table)).rows[5:] == ("and 5 more · 4 Out",)


def test_two_who_go_by_one_name_have_a_row_each():
    table, mage = crowd()
    table.do(SetMask((table.npc("Ogre", (6, 5)), table.npc("Rat", (6, 6))), Mask()))
    table.do(use(mage, (5, 5)), 15, 12)
    assert report(heard(table)).rows.count("Stranger: Hit · 12 damage") == 2


def test_a_sum_holds_no_secret():
    table, hero, foe = duel()
    lurker = table.npc("Lurker", (9, 9))
    table.do(SetHidden((lurker,), True))
    start = len(table.state.log)
    table.do(attack(hero, foe), 15, 3)
    table.do(ChangeHp((foe, lurker), "-41"))
    assert [tally.shouts for tally in tallies(heard(table, start))] == [["Hurt"]]
    assert report(heard(table, start)).rows == ("Foe: takes damage",)
    ours = tallies(lines_in_full(entry for _, entry in table.state.log.since(start)))
    assert [tally.shouts for tally in ours] == [["−44"], ["−41"]]


def test_whoever_is_up_again_is_not_called_dying():
    table, hero, _ = duel()
    table.do(ChangeHp((hero,), "-105"))
    assert tallies(heard(table))[0].shouts == ["−105", "Dying"]
    table.do(ChangeHp((hero,), "+9"))
    assert tallies(heard(table))[0].shouts == ["−105 +9", "Up"]


def test_an_enemys_effects_read_without_their_numbers():
    table, _, foe = duel()
    table.end()
    start = len(table.state.log)
    table.do(TakeStance(foe, "reckless_offense"))
    assert report(heard(table, start)).rows == (
        "Foe gets Attack bonus, Speed bonus and Defenses penalty",
    )
    table.give(foe, "speed", amount=-7, rounds=1)
    table.skip(4)
    assert {"Foe’s Stance ends", "Foe’s Speed penalty ends"} <= {it.text for it in heard(table)}


def test_ongoing_damage_does_not_read_as_more_hits():
    fangs = power(effect("damage", dice="1d8", rounds=3), name="Fangs")
    table, hero, foe = duel(foe={"powers": (fangs,)})
    table.end()
    start = len(table.state.log)
    table.do(use(foe, hero), 15, 7)
    table.end(5)
    assert report(heard(table, start)).rows == (
        "Hero: 12 damage (5 ongoing)",
        "Hero gets 1d8 damage a round",
    )


def test_only_effects_that_count_have_a_badge_and_none_betrays_a_hidden_number():
    table, hero, foe = duel()

    def badges():
        return [[it.text for it in token.badges] for token in players_view(table.state).view.tokens]

    for name, amount in (("A", -2), ("B", -3), ("C", -3)):
        table.give(hero, "speed", foe, name, amount=amount, rounds=2, type="power")
        table.give(foe, "speed", foe, name, amount=amount, rounds=2, type="power")
    table.give(foe, "speed", hero, amount=-1, rounds=2, type="power")
    assert badges() == [["Speed −3"], ["Speed penalty", "Speed −1"]]


def test_a_number_that_was_told_stays_when_the_twin_is_gone():
    table = Dungeon(Board(), mode="none")
    first, second, third = (table.npc("Ghoul", (5, y)) for y in (4, 5, 6))
    table.do(attack(first, table.hero), 2)
    table.do(Move(second, (6, 5)))

    def names(*hidden):
        shown = table.state
        table.do(SetHidden(hidden, True))
        names, table.state = [it.name for it in players_view(table.state).view.tokens], shown
        return names[1:]

    assert names(second, third) == ["Ghoul 1"]
    assert names(first, third) == ["Ghoul 2"]
