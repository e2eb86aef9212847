"""The recap of an evening. Set LEAK_SEEDS=500 to run its random test long."""

import os
from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.model.events.actions import TrapMet
from atomic_desktop.atomic.model.events.base import Known, Told
from atomic_desktop.atomic.model.events.loot import Handed
from atomic_desktop.atomic.model.events.party import Levelled
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.atomic.views.recap import gm_recap, players_recap
from atomic_desktop.core.log import Log
from tests.atomic.random_play import RandomPlayer
from tests.atomic.scenario import Scenario
from tests.atomic.views.test_no_leaks import after, opening, secret_changes

AFTER_THE_BATTLE = [
    "Ana set off a pit.",
    "Found: a key and 42 coins.",
    "Ana reached level 2.",
    "Handouts: “Come at dusk”.",
    "The party now: Ana 12/20 HP.",
]


def evening(place="The vampire’s lair", spy="Vampire", lurker="Wraith", roll=3, page="Clue"):
    table = Scenario()
    ana = table.pc("Ana", (1, 1), full_hp=20)
    table.do(api.ShowHandout(api.Handout.of_text("Come at dusk."), page))
    table.do(api.AddScene(api.Encounter(), place))
    table.do(api.GoTo(place, space=(1, 1)))
    rats = [table.npc("Rat", (x, 3)) for x in (3, 4)]
    masked, unseen = table.npc(spy, (5, 5)), table.npc(lurker, (7, 7))
    table.do(api.SetMask((masked,), api.Mask(name="Monk")))
    table.do(api.SetHidden((unseen,), True))
    table.do(api.SetSecrecy(api.Secrecy(private="next")))
    table.do(api.SkillCheck(ana, "nature", 10), roll)
    table.state = api.run(table.state, api.StartBattle(), dice=Random(roll))
    for foe in (*rats, unseen):
        table.do(api.ChangeHp((foe,), "=0"))
    table.do(api.SetStatus((masked,), "fled"))
    table.do(api.EndBattle())
    table.do(api.ChangeHp((ana,), "-8"))
    told = Told(actor=Known("Ana", in_party=True, masked=False))
    more = (
        Levelled(target=table[ana].who, level=2, told=Told(target=told.actor)),
        TrapMet(kind="trap_sprung", actor=table[ana].who, label="a pit", told=told),
        Handed(origin="found", found_in=spy, items=("a key",), coins=40, told=Told()),
        Handed(origin="found", coins=2, told=Told()),
    )
    return table.state.but(log=table.state.log.plus(more))


def test_the_gm_is_told_everything():
    assert gm_recap(evening(), 0) == [
        "The party went to The vampire’s lair.",
        "A battle with Rat ×2, Vampire and Wraith was won by Party in 1 round: "
        "Rat ×2 and Wraith fell; Vampire fled.",
        *AFTER_THE_BATTLE,
    ]


def test_the_players_are_told_what_they_know_whatever_the_secrets():
    assert players_recap(evening(), 0) == [
        "A battle with Rat ×2 and Monk ended in round 1: Rat ×2 fell; Monk fled.",
        *AFTER_THE_BATTLE,
    ]
    other = evening("Cellar", "Duke", "Ghost", 19, "The traitor")
    assert players_recap(other, 0) == players_recap(evening(), 0)


def test_a_scene_is_named_only_by_what_the_players_were_told_on_arriving(tmp_path):
    table = Scenario()
    table.pc("Ana", (1, 1))
    table.do(api.ShowHandout(api.Handout.of_text("Go.")))
    for title, public in (("Lair", "the old mill"), ("Trap", ""), ("Unvisited", "the tower")):
        table.do(api.AddScene(api.Encounter(), title))
        table.do(api.SetPublicTitle(title, public))
    api.save(table.state, tmp_path / "a.atomic")
    table.state = api.load(tmp_path / "a.atomic")
    for title in ("Lair", "Trap"):
        table.do(api.GoTo(title, space=(1, 1)))
    table.do(api.SetPublicTitle("Lair", "the vampire’s lair"))
    assert players_recap(table.state, 0)[0] == "The party went to the old mill."
    assert gm_recap(table.state, 0)[0] == "The party went to Lair, then Trap."
    assert public_lines(table.state.log)[-1].text == "The party goes to the old mill"


def test_a_handout_that_is_shown_again_is_once_in_that_evenings_recap():
    table, show = Scenario(), api.ShowHandout(api.Handout.of_text("Come at dusk."))
    for command in (show, api.StartEvening(), show, show):
        table.do(command)
    assert table.lines[-1] == "The players are shown “Come at dusk” again"
    for recap in (gm_recap, players_recap):
        assert recap(table.state, 0) == recap(table.state, 1) == ["Handouts: “Come at dusk”."]
    assert len(table.state.handouts) == 1


def test_a_battle_over_two_evenings_is_in_both():
    table = Scenario()
    table.pc("Ana", (1, 1), full_hp=9)
    rat = table.npc("Rat", (2, 1))
    table.start()
    table.skip(2)
    table.do(api.StartEvening())
    table.skip(2)
    table.do(api.SetStatus((rat,), "surrendered"))
    table.do(api.EndBattle())
    assert gm_recap(table.state, 0) == ["A battle with Rat broke off in round 2."]
    assert players_recap(table.state, 1) == [
        "A battle with Rat ended in round 3: Rat surrendered.",
        "The party now: Ana 9/9 HP.",
    ]


def test_foes_who_all_met_one_end_are_named_once():
    table = Scenario()
    table.pc("Ana", (1, 1))
    foes = table.npc("Rat", (2, 1)), table.npc("Bat", (3, 1))
    table.start()
    table.do(api.ChangeHp(foes, "=0"))
    table.do(api.EndBattle())
    ended = "A battle with Rat and Bat ended in round 1: all of them fell."
    assert players_recap(table.state, 0)[0] == ended


def test_the_recap_of_a_very_long_log_is_short():
    state = evening()
    state = state.but(log=Log(list(state.log) * 1000))
    for recap in (gm_recap(state, 0), players_recap(state, 0)):
        assert recap[0] == "Much came before this."
        assert len(recap) == 1 + 20 + 4


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEAK_SEEDS", "6"))))
def test_changing_a_secret_changes_no_letter_for_the_players(seed):
    player = RandomPlayer(Random(seed))
    state, changed = opening(player), 0
    for _ in range(3):
        for _ in range(10):
            play = api.EndTurn() if player.now_and_then(0.3) else player.in_turn(state)
            state = after(state, play, player)
        before = players_recap(state, 0)
        titles = api.RenameScene(0, "Secret"), api.SetPublicTitle(0, "Not told yet")
        for command in (*titles, *secret_changes(state, player)):
            twin = after(state, command, player)
            changed += twin is not state
            assert players_recap(twin, 0) == before, command
    assert changed > 6
