import pytest

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.scenes import blank_scene
from atomic_desktop.atomic.model.scene import Member
from atomic_desktop.atomic.rules.rounds import winner
from atomic_desktop.atomic.rules.scenes import (
    at_the_party,
    scene_content,
    with_content,
    with_scene_open,
)
from atomic_desktop.atomic.rules.traps.ready_made import ready_trap
from tests.atomic.dungeon import rooms
from tests.atomic.scenario import Scenario, effect, power


@pytest.fixture
def road():
    """Ann is 1, Bo 2 and a Wolf 3. The Inn is bare, and the Crypt has fog and two Ghouls."""
    table, crypt = Scenario(), Scenario(rooms())
    table.state = table.state.but(title="Road")
    hit = power(effect("damage", dice="1d6"))
    table.pc("Ann", (2, 2), powers=(hit,), items=(api.Item(power=hit),))
    table.pc("Bo", (12, 2))
    table.npc("Wolf", (4, 2))
    crypt.do(api.SetFog("sight"))
    crypt.npc("Ghoul", (20, 4))
    crypt.npc("Ghoul", (12, 4))
    table.do(api.AddScene(blank_scene("Inn")))
    table.do(api.AddScene(crypt.state, "Crypt"))
    return table


def where(table):
    return table.state.title_of(table.state.scene(table.state.party_scene))


def spaces(table):
    return [token.space for token in table.state.tokens.values() if token.in_party]


def test_a_script_is_asked_only_where_there_is_fog(road):
    assert road.asked(api.GoTo("Inn")).so_far.board.width == 22
    assert len({token.space for token in api.run(road.state, api.GoTo("inn")).party}) == 2
    with pytest.raises(api.Unanswered, match="Point at where the party arrives in Crypt"):
        api.run(road.state, api.GoTo("Crypt"))
    assert api.run(road.state, api.GoTo("Crypt"), [4, 4]).named("Ann").space == (4, 4)


@pytest.mark.parametrize("place", [(26, 0), (-1, 3), (1.5, 2), "hall", 7, (1, 2, 3)])
def test_a_place_that_is_no_space_is_refused(road, place):
    assert "not a Space" in road.refused(api.GoTo("Crypt"), place).reason
    assert "not a Space" in road.refused(api.GoTo("Crypt", space=place)).reason


def test_an_unknown_title_or_entrance_is_refused_with_those_that_exist(road):
    assert "“Cript”, only “Road”, “Inn” and “Crypt”" in road.refused(api.GoTo("Cript")).reason
    road.do(api.InScene("Inn", api.AddEntrance((1, 1), "Door")))
    assert "“Roof”, only “Door”" in road.refused(api.GoTo("Inn", "Roof")).reason


def test_only_the_place_of_arrival_is_explored_and_only_those_seen_are_numbered(road):
    crypt = road.state.scenes[2].id
    road.do(api.InScene("Crypt", api.AddEntrance((4, 4))))
    assert scene_content(road.state, crypt).fog.explored.bounds() is None
    road.do(api.GoTo("Crypt", space=(10, 4)))
    explored = road.state.fog.explored
    assert explored.has((12, 4)) and not explored.has((4, 4)) and not explored.has((20, 4))
    assert road.state.named("Ghoul").space == (12, 4)


@pytest.mark.parametrize(("count", "size"), [(9, 1), (4, 2), (40, 1)])
def test_the_party_stands_together_and_never_beyond_a_wall(road, count, size):
    for n in range(count - 2):
        road.pc(f"P{n}x", (n % 10 * 2, 6 + n // 10 * 2), size=size)
    road.do(api.GoTo("Crypt", space=(8, 9)))
    covered = [at for token in road.state.party for at in token.body.spaces]
    assert all(1 <= x < 9 and 9 <= y < 13 for x, y in covered)
    assert len(set(covered)) == min(len(covered), 32)


def test_nobody_is_put_on_a_trap_that_the_gm_did_not_point_at(road):
    pit = api.Marker(id=99, label="Pit", space=(4, 4), width=3, height=3, trap=ready_trap("pit"))
    road.state = with_content(road.state, road.state.scenes[1].id, markers=(pit,))
    road.do(api.GoTo("Inn", space=(5, 5)))
    assert [space in pit.spaces for space in spaces(road)] == [True, False]


def test_wounds_travel_and_the_battle_waits_in_mid_turn_even_if_the_gm_looks(road):
    road.start(1, 3, 2)
    road.do(api.Move(1, (2, 3)))
    road.do(api.AddEntrance((20, 15)))
    left = road.state
    road.do(api.GoTo("Inn"), (5, 5))
    road.set_hp(1, 40)
    road.give(1, "defenses", amount=2, rounds=3)
    road.do(api.SetSpent(1, 0, True))
    road.state = with_scene_open(road.state, left.open_scene)
    road.do(api.PlaceMarker("Fire", (9, 9)))
    road.state = at_the_party(road.state)
    assert road.state.battle is None
    road.do(api.GoTo("Road"))
    assert road.state.battle == left.battle and spaces(road) == [(2, 3), (12, 2)]
    assert (road[1].hp, road[1].spent, len(road[1].effects)) == (40, (0,), 1)


def test_a_battle_that_the_party_left_is_not_won_by_the_foes(road):
    road.start(1, 3, 2)
    left = road.state.open_scene
    road.do(api.GoTo("Inn"), (5, 5))
    assert winner(with_scene_open(road.state, left)) is None


def test_coming_back_to_a_won_battle_does_not_win_it_again(road):
    road.start(1, 3, 2)
    road.do(api.ChangeHp((3,), "=0"))
    road.do(api.GoTo("Inn"), (5, 5))
    road.do(api.GoTo("Road"))
    assert [entry.side for entry in road.state.log if entry.kind == "victory"] == ["Party"]
    assert winner(road.state) == "Party"


def test_a_member_keeps_its_place_in_a_battle_that_goes_on_without_it(road):
    road.start(1, 3, 2)
    road.do(api.GoTo("Inn", staying=(2,)), (5, 5))
    assert list(road.state.tokens) == [1]
    road.do(api.ShowScene("Road"))
    assert (where(road), road.acting, road.skip(3)) == ("Road", 3, [2, 3, 2])
    road.do(api.GoTo("Road", members=(1,)))
    assert (road.order, road.acting, road.skip(1)) == ([1, 3, 2], 2, [1])


def test_the_absent_and_those_left_behind_do_not_go(road):
    cy = road.pc("Cy", (1, 1))
    tokens = dict(road.state.tokens)
    absent = {cy: Member(token=tokens.pop(cy), absent=True)}
    road.state = road.state.but(tokens=tokens, elsewhere=absent)
    road.do(api.GoTo("Inn", staying=(2,)), (5, 5))
    road.do(api.GoTo("Crypt"), (4, 4))
    scenes = road.state.scenes
    assert [road.state.scene_of(it) for it in (1, 2, cy)] == [scenes[2].id, scenes[0].id, None]
    for member in 2, cy:
        road.do(api.ForMember(member, api.ChangeHp((member,), "-5")))
    assert [token.hp for token in road.state.party] == [100, 95, 95] and where(road) == "Crypt"


def test_what_needs_a_map_is_refused_for_a_member_on_none(road):
    road.do(api.DeleteScene("Road"))
    for command in api.DropItem(1, 0), api.Move(1, (1, 1)), api.SetSide((1,), "Foes"):
        assert "Ann must be on the map" in road.refused(api.ForMember(1, command)).reason


def test_an_entrance_wins_over_where_they_left_unless_they_go_back(road):
    road.do(api.AddEntrance((20, 15)))
    road.do(api.ChangeEntrance("", (20, 10), "Gate"))
    road.do(api.GoTo("Inn"), (5, 5))
    assert api.run(road.state, api.GoTo("Road")).named("Ann").space == (20, 10)
    road.do(api.GoTo("Road", back=True))
    assert spaces(road) == [(2, 2), (12, 2)]


def test_the_party_takes_the_formation_of_its_copies_but_not_their_scatter(road):
    keep = Scenario(rooms())
    for name, space in ("Bo", (2, 2)), ("Ann", (4, 3)), ("Cy", (20, 4)):
        keep.pc(name, space)
    road.pc("Cy", (1, 1))
    road.do(api.AddScene(keep.state, "Keep"))
    road.do(api.GoTo("Keep"))
    assert spaces(road)[:2] == [(4, 3), (2, 2)] and spaces(road)[2][0] < 4


def test_links_are_two_way_and_a_scene_with_no_entrance_gets_one_on_arrival(road):
    road.do(api.AddEntrance((9, 9), "Stairs"))
    assert "leads nowhere" in road.refused(api.LeaveBy("Stairs")).reason
    road.do(api.LinkEntrance("Stairs", "Crypt"))
    road.do(api.LeaveBy("Stairs"), (4, 4))
    road.do(api.LeaveBy(road.state.entrances[0].id))
    assert (where(road), road[1].space) == ("Road", (9, 9))
    road.do(api.LeaveBy("Stairs"))
    assert (where(road), road[1].space) == ("Crypt", (4, 4))
    road.do(api.RemoveEntrance(road.state.entrances[0].id))
    assert scene_content(road.state, road.state.scenes[0].id).entrances[0].leads_to is None


def test_a_link_can_be_one_way_and_a_new_link_undoes_the_old(road):
    def leads_back(scene):
        return bool(scene_content(road.state, road.state.scenes[scene].id).entrances[0].leads_to)

    for scene in "Road", "Inn", "Crypt":
        road.do(api.InScene(scene, api.AddEntrance((4, 4), "Door")))
    road.do(api.LinkEntrance("Door", "Inn"))
    assert leads_back(1)
    road.do(api.LinkEntrance("Door", "Crypt", both_ways=False))
    assert not leads_back(1) and not leads_back(2)


def test_where_they_left_moves_with_a_map_that_grows(road):
    grown = road.state.board.but(width=33)
    road.do(api.GoTo("Inn"), (5, 5))
    road.do(api.InScene("Road", api.EditBoard(grown, "Grow", (3, 0))))
    road.do(api.GoTo("Road"))
    assert spaces(road) == [(5, 2), (15, 2)]


def test_going_nowhere_changes_nothing(road):
    for command in api.GoTo("Road"), api.ShowScene("Road"):
        assert api.run(road.state, command) is road.state
