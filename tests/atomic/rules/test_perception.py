import pytest

from atomic_desktop.atomic.commands.fog import SetFog, SetSenses
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.initiative import EndBattle
from atomic_desktop.atomic.commands.movement import Move, SetAltitude
from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.turns import PassRound
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.board.model.board import Board, Light
from tests.atomic.dungeon import FIRST, Dungeon
from tests.atomic.scenario import effect, power, use
from tests.board.maps import walled


def night(space=(14, 4), board=None, **foe):
    """Hero stands at (4, 4), and both have a bow."""
    blast = power(effect("damage", "area", count=3, reach=20, dice="5"))
    table = Dungeon(board or Board(), dark=True, basic_range=20, powers=(blast,))
    return table, table.hero, table.npc("Ghoul", space, basic_range=20, **foe)


def shown(table, token):
    return token in [each.id for each in players_view(table.state).view.tokens]


def rules(table, actor, target):
    return [refusal.rule for refusal in attack(actor, target).plan(table.state).refusals]


@pytest.mark.parametrize("space", [(14, 4), (6, 4), (6, 6), (20, 18)])
def test_in_the_dark_neither_side_sees_or_can_choose_the_other(space):
    table, hero, foe = night(space)
    assert not shown(table, foe)
    assert table.refused(attack(hero, foe)).reason == "Hero cannot see Ghoul in the dark"
    assert rules(table, hero, foe) == rules(table, foe, hero) == ["dark"]
    table.do(attack(hero, foe).waiving("dark"), 15, 3)
    assert table[foe].hp == 97 and not shown(table, foe)
    table.do(SetFog("sight"))
    assert shown(table, foe) and not rules(table, hero, foe)


def test_an_area_still_hits_and_names_nobody():
    table, hero, foe = night()
    table.do(use(hero, (13, 3)), 15)
    assert table[foe].hp == 95 and "Ghoul" not in repr(players_view(table.state))


def test_the_adjacent_are_perceived():
    table, hero, foe = night((5, 5))
    assert shown(table, foe) and not rules(table, hero, foe) and not rules(table, foe, hero)


@pytest.mark.parametrize("space", [(10, 4), (10, 10)])
def test_sight_in_the_dark_is_the_attackers_own_and_is_a_range(space):
    table, hero, foe = night(space)
    table.do(SetSenses((hero,), dark_sight=5))
    assert not shown(table, foe) and rules(table, hero, foe) == ["dark"]
    table.do(SetSenses((hero,), dark_sight=6))
    assert shown(table, foe) and not rules(table, hero, foe)
    assert rules(table, foe, hero) == ["dark"]
    assert rules(table, table.pc("Friend", (4, 5), basic_range=20), foe) == ["dark"]


def test_a_flier_can_be_above_sight_in_the_dark():
    table, hero, foe = night((6, 4), move_types=("fly",))
    table.do(SetSenses((hero,), dark_sight=5))
    table.do(SetAltitude(foe, 9))
    assert not shown(table, foe) and rules(table, hero, foe) == ["dark"]


def test_a_light_shows_whom_it_reaches_and_a_hidden_one_nobody():
    table, hero, foe = night()
    table.do(SetSenses((hero,), light=3))
    assert rules(table, hero, foe) == ["dark"] and not rules(table, foe, hero)
    bearer = table.npc("Imp", (16, 4))
    table.do(SetSenses((bearer,), light=2))
    assert shown(table, foe) and not rules(table, hero, foe)
    table.do(SetHidden((bearer,), True))
    assert not shown(table, foe) and rules(table, hero, foe) == ["dark"]


def test_a_lit_foe_who_can_be_shot_round_a_corner_is_shown():
    table, hero, foe = night((7, 5), walled((6, 0, 6, 5)))
    table.do(Move(hero, (3, 3)))
    table.edit(lights=(Light(at=(5.5, 0.5), range=7),))
    assert not shown(table, foe) and rules(table, hero, foe) == ["dark"], "a wall stops light"
    table.edit(lights=(Light(at=(8.5, 4.5), range=2),))
    assert shown(table, foe) and not rules(table, hero, foe)


def test_an_ally_can_be_helped_in_the_dark():
    table = Dungeon(Board(), dark=True, powers=(power(effect("healing", dice="5")),))
    assert not use(table.hero, table.pc("Friend", (12, 4))).plan(table.state).refusals


def test_a_parley_needs_a_listener_who_perceives_the_speaker():
    table, hero, foe = night()
    table.start()
    assert table.refused(Plead(hero, foe)).rule == "dark"


def test_whoever_attacks_is_shown_until_its_next_turn_starts():
    table, hero, foe = night(dark_sight=12)
    table.start(foe, hero)
    table.do(attack(foe, hero), 2)
    assert public_lines(table.state.log)[-1].text == "Ghoul misses Hero"
    table.do(Move(foe, (16, 6)))
    table.end()
    assert shown(table, foe) and not rules(table, hero, foe)
    table.end()
    assert table.acting == foe and not shown(table, foe) and "dark" in rules(table, hero, foe)


def test_in_turn_time_an_attacker_is_shown_until_a_round_passes():
    table, hero, foe = night(dark_sight=12)
    table.do(attack(foe, hero), 2)
    assert shown(table, foe)
    table.do(PassRound())
    assert not shown(table, foe)


def test_an_attacker_is_shown_under_fog_by_hand():
    table = Dungeon(Board(), mode="hand")
    foe = table.npc("Ghoul", (14, 4), basic_range=20)
    table.do(attack(foe, table.hero), 2)
    assert shown(table, foe)


def test_walls_hide_an_attacker_who_leaves_and_a_fight_in_another_room():
    table = Dungeon(dark=True)
    foe = table.npc("Ghoul", (13, 4), basic_range=20, dark_sight=12)
    table.swing(FIRST)
    table.do(attack(foe, table.hero), 2)
    table.do(Move(foe, (10, 8)))
    assert not shown(table, foe)
    table.do(attack(foe, table.npc("Rat", (11, 8), "Vermin")), 2)
    assert not shown(table, foe)


def test_the_end_of_the_battle_lets_an_attacker_fade():
    table, hero, foe = night(dark_sight=12)
    table.start(foe, hero)
    table.do(attack(foe, hero), 2)
    table.do(EndBattle())
    assert not shown(table, foe)
