"""What events carry for an animation, and how much of that the players get."""

from itertools import product
from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.commands.gm_edits import ChangeHp, SetHidden
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.events.area import area_of, spaces_in
from atomic_desktop.atomic.model.fog import Secrecy
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.public_events import public_events
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.atomic.visibility.party_sight import in_sight
from atomic_desktop.board.model.board import Board
from atomic_desktop.files.encounter.document import from_document
from tests.atomic.dungeon import FIRST, SECOND, SECRET, Dungeon
from tests.atomic.scenario import Scenario, duel, effect, power, use
from tests.board.maps import drawn


def public(table, kind):
    return [event for event in public_events(table.state.log) if event.kind == kind]


@pytest.mark.parametrize("seed", range(10))
def test_an_area_holds_each_of_its_spaces_once(seed):
    random = Random(seed)
    spaces = [space for space in product(range(9), repeat=2) if random.random() < 0.7]
    assert sorted(spaces_in(area_of(spaces))) == spaces


def test_a_large_area_takes_little_room_and_has_its_origin():
    table = Scenario(Board(width=40, height=40))
    blast = power(effect("damage", "area", count=23, reach=30, dice="1"))
    table.do(use(table.pc("Mage", (0, 0), powers=(blast,)), (5, 6)))
    used = table.last("use")
    assert (used.area, used.origins) == (((5, 6, 23, 23),), ((16, 17),))
    assert public(table, "use")[0].area == used.area
    assert len(used.model_dump_json()) < 300


def test_the_players_get_only_the_part_of_an_area_that_was_in_sight():
    table = Dungeon()
    blast = power(effect("damage", "area", count=4, reach=30, dice="1", who="enemies"))
    mage = table.pc("Mage", (5, 5), powers=(blast,))
    table.swing(FIRST)
    table.do(use(mage, (10, 1)))
    whole, shown = (set(spaces_in(it.area)) for it in (table.last("use"), *public(table, "use")))
    assert set() < shown == set(filter(in_sight(table.state).has, whole)) < whole


def test_a_walk_carries_its_path_and_each_jump_its_ledge():
    table = Scenario(drawn("44400"), falling_dice=None)
    hero = table.pc("Hero", (0, 0))
    table.start()
    table.do(Move(hero, (4, 0)), 0)
    path = tuple((x, 0) for x in range(5))
    assert table.last("move").path == path
    assert public(table, "move")[0].stretches == (path,)
    (fell,) = public(table, "fall")
    assert (fell.start, fell.end, fell.drop) == ((2, 0), (3, 0), 4)


def foe_behind_the_wall():
    table = Dungeon()
    foe = table.npc("Ghoul", (10, 1))
    table.swing(FIRST)
    table.start(foe, table.hero)
    return table, foe


def test_a_foes_path_is_cut_to_what_was_seen_and_stays_so():
    table, foe = foe_behind_the_wall()
    table.do(Move(foe, (10, 4)))
    path, (walk,) = table.last("move").path, public(table, "move")
    seen = tuple(filter(in_sight(table.state).has, path))
    assert (walk.stretches, walk.cost) == ((seen,), None) and 0 < len(seen) < len(path)
    assert not public_lines([table.last("move")])
    table.do(api.SetFog("none"))
    assert public(table, "move") == [walk]


def test_a_hidden_foes_walk_over_seen_ground_is_not_told():
    table, foe = foe_behind_the_wall()
    table.do(SetHidden((foe,), True))
    table.do(Move(foe, (10, 4)))
    assert table.last("move").path and not public(table, "move")


def test_an_attack_a_push_and_a_teleport_say_from_where_to_where():
    table = Scenario()
    lunge = power(effect("teleport_ally", "self", amount=5), effect("move_enemy", amount=2))
    hero, foe = table.pc("Hero", (1, 1), powers=(lunge,)), table.npc("Foe", (5, 1))
    table.do(use(hero, (4, 1), foe), 15, (7, 1))
    moved, hit, pushed = (public(table, kind)[0] for kind in ("moved", "attack", "pushed"))
    assert (moved.start, moved.end, moved.teleport) == ((1, 1), (4, 1), True)
    assert (hit.start, hit.end, hit.power) == ((4, 1), (5, 1), "Power")
    assert (pushed.start, pushed.end) == ((5, 1), (7, 1))


def test_the_players_hear_only_of_an_ordinary_door_in_sight():
    table = Dungeon()
    for door in SECOND, SECRET, FIRST:
        table.swing(door)
    assert table.last("door").ends == (FIRST.a, FIRST.b)
    assert [(door.ends, door.open) for door in public(table, "door")] == [
        ((FIRST.a, FIRST.b), True)
    ]


def test_no_name_is_taken_for_the_gm_or_for_dice():
    table, hero, foe = duel()
    table.give(hero, "damage", name="the GM", dice="3", rounds=1)
    table.give(hero, "resistance", name="d6", amount=1, rounds=3)
    table.state = table.state.but(secrecy=Secrecy(private="all"))
    table.skip(2)
    assert line_of(table.last("damage")).tone == "action"
    assert [(it.amount, it.ongoing) for it in public(table, "damage")] == [(2, True)]
    table.do(ChangeHp((foe,), "1d6"), 4)
    table.do(attack(hero, foe), 15, 3)
    assert [part.is_dice for part in table.last("damage").parts] == [True]
    assert len(public(table, "damage")) == 1


def test_an_unknown_kind_of_event_in_a_file_is_named():
    plain = {"game": "atomic", "log": [{"kind": "dance"}]}
    with pytest.raises(api.FileError, match="log 1: “dance” is no kind"):
        from_document({"version": 2, "encounter": plain}, {}.get)
