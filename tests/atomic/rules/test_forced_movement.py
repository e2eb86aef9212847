"""Pushes at ledges, railings and walls, and teleports."""

from itertools import product
from random import Random

import pytest

from atomic_desktop.atomic.commands.movement import SetAltitude
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.rules.occupancy import flies, stop_refusal
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.sight.distance import distance, over_chasm
from tests.atomic.scenario import Scenario, effect, play, power, sheet, use
from tests.board.maps import cluttered, drawn

WINGS = {"move_types": ["walk", "fly"]}
RAILING = [(3, 0, 3, 2, "low")]


def knock(*tokens):
    return attack(*tokens, using="knock_around")


def in_a_row(row, walls=(), hero=None, **foe):
    """A Tier 3 pusher with Attack +4 at the left end, and its target beside it."""
    table = Scenario(drawn(*[row] * foe.get("size", 1), walls=walls), falling_dice=None)
    pusher = table.pc("Hero", (0, 0), **{"level": 9, "attack": 4} | (hero or {}))
    return table, pusher, table.npc("Foe", (1, 0), **foe)


@pytest.mark.parametrize(("row", "altitude"), [("..###", 0), ("44400", 4), ("33###", 3)])
def test_a_flier_at_altitude_0_does_not_fall(row, altitude):
    table, hero, foe = in_a_row(row, **WINGS)
    assert odds_of(table.state, table.strike(knock(hero, foe))).over is None
    assert not table.asked(knock(hero, foe), 10).falls
    table.do(knock(hero, foe), 10, (4, 0))
    assert (table[foe].standing, table[foe].altitude) == (True, altitude)


@pytest.mark.parametrize("hp", [0, -3])
@pytest.mark.parametrize("types", [["walk"], ["fly"]])
def test_the_downed_get_no_check(hp, types):
    table, hero, foe = in_a_row("..#", rank="pc", side="Foes", reaction=30, move_types=types)
    table.set_hp(foe, hp)
    assert table.asked(knock(hero, foe), 10).options[2, 0] == "100% to fall into the chasm"
    table.do(knock(hero, foe), 10, (2, 0))
    assert table[foe].status == "fallen"


@pytest.mark.parametrize("damage_first", [True, False])
def test_whoever_that_power_killed_gets_no_check(damage_first):
    table, hero, foe = in_a_row("..#", full_hp=3, reaction=30)
    effects = effect("damage", dice="1d4"), effect("move_enemy", amount=1)
    blast = use(hero, foe, using=power(*effects[:: 1 if damage_first else -1]))
    table.do(blast, 10, 3, (2, 0))
    assert table[foe].status == "fallen"


def test_the_odds_count_the_check_that_the_killed_do_not_get():
    table, hero, foe = in_a_row("..#", full_hp=3, reaction=30)
    blast = power(effect("damage", dice="1d4"), effect("move_enemy", amount=1))
    odds = odds_of(table.state, table.strike(use(hero, foe, using=blast)))
    assert odds.over == pytest.approx(0.7 * (0.5 + 0.5 * 0.05) + 0.05)


@pytest.mark.parametrize(("face", "rolled"), [(18, True), (19, False)])
def test_a_check_that_cannot_succeed_is_not_rolled(face, rolled):
    table, hero, foe = in_a_row("..#", reaction=2)
    table.do(knock(hero, foe), face, (2, 0), *[20] if rolled else [])
    assert table[foe].standing == rolled


@pytest.mark.parametrize(("level", "face"), [(1, 11), (9, 9), (17, 7)])
@pytest.mark.parametrize("row", ["444000", "...###"])
def test_a_railing_at_a_ledge_adds_the_targets_tier_to_the_check(row, level, face):
    table, hero, foe = in_a_row(row, RAILING, level=level, reaction=2)
    assert table.asked(knock(hero, foe), 10).options[3, 0].startswith(f"{5 * (face - 1)}% to fall")
    assert play(table.state, knock(hero, foe), 10, (3, 0), face).tokens[foe].space == (2, 0)
    table.do(knock(hero, foe), 10, (3, 0), face - 1)
    assert table[foe].space == (3, 0)


def test_the_odds_count_the_railing():
    table, hero, foe = in_a_row("444000", RAILING, level=9, reaction=2)
    bare, _, _ = in_a_row("444000", level=9, reaction=5)
    railed, plain = (odds_of(t.state, t.strike(knock(hero, foe))).over for t in (table, bare))
    assert railed == plain > 0


def test_a_large_character_goes_over_a_railing_whole_or_not_at_all():
    table, hero, foe = in_a_row("444000", RAILING, size=2)
    assert table.asked(knock(hero, foe), 15).falls == {(3, 0)}
    assert play(table.state, knock(hero, foe), 15, (3, 0), 20).tokens[foe].space == (1, 0)
    table, hero, foe = in_a_row("444000", RAILING, {"level": 1}, size=2)
    assert list(table.asked(knock(hero, foe), 15).options) == [(1, 0)]


@pytest.mark.parametrize(
    ("row", "kind"), [("....##", "low"), ("444300", "low"), ("444000", "window")]
)
def test_a_low_wall_away_from_the_ledge_stops_a_push_as_does_a_window(row, kind):
    table, hero, foe = in_a_row(row, [(3, 0, 3, 1, kind)])
    assert max(table.asked(knock(hero, foe), 10).options) == (2, 0)


@pytest.mark.parametrize(
    ("row", "walls", "reason"),
    [
        ("....", [(2, 0, 2, 1)], "a barrier is in the way"),
        ("....", [(2, 0, 2, 1, "low")], "a low wall is in the way"),
        ("..55", [], "a ledge going up is in the way"),
    ],
)
def test_a_push_that_can_go_nowhere_says_why_and_can_be_overridden(row, walls, reason):
    table, hero, foe = in_a_row(row, walls)
    prompt = table.asked(knock(hero, foe), 10).prompt
    assert "Foe cannot be pushed" in prompt and "Hero" in prompt
    refusal = table.refused(knock(hero, foe), 10, (3, 0))
    assert reason in refusal.reason and reason.removesuffix(" is in the way") in prompt
    table.do(knock(hero, foe).waiving(refusal.rule), 10, (3, 0))
    assert (table[foe].space, table.last("override").reason) == ((3, 0), refusal.reason)


def test_an_overridden_push_still_has_its_check_at_the_ledge():
    table, hero, foe = in_a_row("...##", [(3, 0, 3, 1, "window")])
    through = knock(hero, foe).waiving("push")
    assert play(table.state, through, 10, (3, 0), 14).tokens[foe].space == (2, 0)
    assert play(table.state, through, 10, (3, 0), 13).tokens[foe].status == "fallen"


def test_a_push_passes_under_a_flier_and_over_a_walker():
    table, hero, foe = in_a_row(".....", **WINGS)
    bat = table.npc("Bat", (3, 0), **WINGS)
    for low, high in (foe, bat), (bat, foe):
        table.do(SetAltitude(low, 0))
        table.do(SetAltitude(high, 1))
        assert {(3, 0), (4, 0)} <= set(table.asked(knock(hero, foe), 10).options)


def test_a_flier_pushes_a_flier_up_or_down_as_far_as_there_is_room():
    table, hero, foe = in_a_row("...", hero=WINGS, **WINGS)
    for token in hero, foe:
        table.do(SetAltitude(token, 2))
    assert set(table.asked(knock(hero, foe), 10).altitudes) == {0, 1, 3, 4, 5}
    assert play(table.state, knock(hero, foe), 10, 5).tokens[foe].altitude == 5
    table.refused(knock(hero, foe), 10, 6)
    table.npc("Below", (1, 0))
    assert set(table.asked(knock(hero, foe), 10).altitudes) == {1, 3, 4, 5}


@pytest.mark.parametrize(("hero", "foe"), [(WINGS, {}), ({}, WINGS)])
def test_up_or_down_takes_two_fliers(hero, foe):
    table, pusher, target = in_a_row("...", hero=hero, **foe)
    table.refused(knock(pusher, target), 10, 1)


@pytest.mark.parametrize("seed", range(12))
def test_a_teleport_offers_each_free_space_in_range(seed):
    random = Random(seed)
    table = Scenario(cluttered(random))
    for size in random.choice([1, 2]), 1, 2, 1:
        types = random.choice([["walk"], ["fly"]])
        table.do(AddToken(sheet("A", size=size, move_types=types), (4, 4)))
        if types == ["fly"]:
            table.do(
                SetAltitude(max(table.state.tokens), random.choice([0, 2])).waiving("occupied")
            )
    board, me, limit = table.state.board, table[1], random.choice([2, 4, 500])
    blink = use(2, 1, using=power(effect("teleport_ally", amount=limit, reach=99)))
    blink = blink.waiving("line_of_effect", "slit")
    offered = set(table.asked(blink).options)
    for space in product(range(10), repeat=2):
        if space == me.space:
            assert space in offered
        elif space in offered:
            there = play(table.state, blink, space).tokens[1]
            assert distance(board, me.body, there.body) <= limit
            assert not stop_refusal(table.state, me, there.body)
        elif not flies(me):
            body = me.body.at(space)
            no_room = stop_refusal(table.state, me, body) or over_chasm(board, body)
            steps = max(abs(body.x - me.body.x), abs(body.y - me.body.y))
            assert no_room or max(steps, distance(board, me.body, body)) > limit


def test_a_teleport_across_a_huge_map_does_not_try_its_spaces_one_by_one(monkeypatch):
    table = Scenario(Board(width=500, height=500))
    hero, ally = table.pc("Hero", (0, 0)), table.pc("Ally", (1, 0))
    made, at = [], type(table[ally].body).at
    monkeypatch.setattr(
        "atomic_desktop.board.model.spaces.Body.at", lambda *args: made.append(1) or at(*args)
    )
    table.do(use(hero, ally, using=power(effect("teleport_ally", amount=500))), (499, 499))
    assert table[ally].space == (499, 499) and len(made) < 100
