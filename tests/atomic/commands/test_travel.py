import pytest

from atomic_desktop.atomic.commands.adventure.copies import UseCopy, copies_notice
from atomic_desktop.atomic.commands.adventure.going import GoTo
from atomic_desktop.atomic.commands.fog import SetFog
from atomic_desktop.atomic.commands.gm_edits import SetSpent, SetStatus
from atomic_desktop.atomic.commands.initiative import waiting
from atomic_desktop.atomic.commands.setup import EditSheet
from atomic_desktop.atomic.commands.travel import Arrive
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.loot import Loot
from atomic_desktop.atomic.model.scene import MOST_TOKENS
from atomic_desktop.atomic.model.token import PARTY, Aid
from atomic_desktop.board.editing.rooms import add_room
from atomic_desktop.board.editing.shapes import rectangle
from atomic_desktop.board.model.board import Board
from tests.atomic.dungeon import rooms
from tests.atomic.scenario import Scenario, effect, power


def travel(origin, there, copies=None):
    arrive = Arrive(tuple(origin.state.party), "Elsewhere", copies or {})
    ids = arrive.ids_in(there.state)
    there.do(arrive)
    Encounter.model_validate(dict(there.state))
    return ids


@pytest.fixture
def crypt():
    """Ann is 1, Bo 2 and the Ghoul 3."""
    table = Scenario()
    table.pc("Ann", (2, 2), powers=(power(effect("damage", dice="1d6")),))
    table.pc("Bo", (3, 2))
    table.npc("Ghoul", (4, 2))
    return table


def test_the_party_arrives_as_it_is_and_replaces_its_older_copies(crypt):
    inn = Scenario()
    thug, old = inn.npc("Thug", (1, 1)), inn.pc("ann", (9, 9), full_hp=5)
    dog = crypt.npc("Dog", (2, 3), PARTY)
    crypt.set_hp(1, 37)
    crypt.do(SetSpent(1, 0, True))
    ids = travel(crypt, inn)
    assert inn[old] == crypt[1].but(id=old, space=(9, 9))
    assert set(ids) == {1, 2, dog} and set(inn.state.tokens) == {thug, *ids.values()}
    spaces = {inn[each].space for each in ids.values()}
    assert len(spaces) == 3 and all(max(abs(x - 9), abs(y - 9)) <= 1 for x, y in spaces)
    assert "Ann arrives from Elsewhere" in inn.lines


def test_a_foe_of_the_same_name_is_no_older_copy(crypt):
    inn = Scenario()
    foe = inn.npc("Ann", (1, 1))
    before = inn[foe]
    assert foe not in travel(crypt, inn).values()
    assert inn[foe] == before


def test_a_renamed_pc_still_replaces_the_copy_that_it_left(crypt):
    inn = Scenario()
    ids = travel(crypt, inn)
    inn.do(EditSheet(ids[1], inn[ids[1]].sheet.but(name="Dame Ann", level=2)))
    travel(inn, crypt, {new: old for old, new in ids.items()})
    assert [token.name for token in crypt.state.tokens.values()] == ["Dame Ann", "Bo", "Ghoul"]
    assert crypt[1].sheet.level == 2


def test_effects_and_aids_never_point_at_a_stranger_with_the_same_id(crypt):
    crypt.give(1, "defenses", 3, "Dread", amount=-2, rounds=3)
    crypt.give(1, "defenses", 2, "Guard", amount=1, rounds=3)
    aids = tuple(Aid(helper=crypt[each].who, skill="athletics", amount=2) for each in (2, 3))
    crypt.state = crypt.state.but(tokens=crypt.state.tokens | {1: crypt[1].but(aids=aids)})
    inn = Scenario()
    for x in range(5):
        inn.npc("Thug", (x, 0))
    ids = travel(crypt, inn)
    dread, guard = inn[ids[1]].effects
    assert (dread.source.name, guard.source.id) == ("Ghoul", ids[2])
    assert dread.source.id not in inn.state.tokens
    assert [aid.helper.id in inn.state.tokens for aid in inn[ids[1]].aids] == [True, False]
    assert max(inn.state.tokens) < dread.id < guard.id <= inn.state.serial


def test_a_battle_goes_on_where_it_was_left_and_an_effect_finds_its_source_again(crypt):
    crypt.start()
    crypt.give(1, "defenses", 3, "Dread", amount=-2, rounds=1)
    crypt.end()
    left, inn = crypt.state, Scenario()
    ids = travel(crypt, inn)
    inn.set_hp(ids[2], 11)
    inn.do(SetStatus((ids[2],), "fled"))
    inn.pc("Cy", (0, 0))
    travel(inn, crypt)
    assert crypt.state.battle == left.battle and crypt[1] == left.tokens[1]
    assert crypt[2] == left.tokens[2].but(hp=11)
    assert [token.name for token in waiting(crypt.state)] == ["Cy"]
    crypt.end()
    assert crypt.acting == 3 and not crypt[1].effects


def test_a_journey_on_which_nothing_happened_changes_nothing(crypt):
    crypt.give(1, "defenses", 3, "Dread", amount=-2, rounds=3)
    left, inn = crypt.state, Scenario()
    travel(crypt, inn)
    travel(inn, crypt)
    assert crypt.state is left


def test_strangers_to_a_map_gather_in_the_room_farthest_from_its_people(crypt):
    board = add_room(add_room(Board(), rectangle((1, 1, 6, 6))), rectangle((20, 12, 23, 15)))
    keep = Scenario(board)
    keep.npc("Guard", (3, 3))
    for token in travel(crypt, keep).values():
        assert keep[token].space[0] in range(20, 23) and keep[token].space[1] in range(12, 15)


def test_nobody_stays_behind_for_lack_of_room(crypt):
    cell = Scenario(Board(width=1, height=1))
    assert len(travel(crypt, cell)) == len(cell.state.tokens) == 2


def test_a_full_map_is_refused(crypt):
    crowd = {n: crypt[3].but(id=n) for n in range(1, MOST_TOKENS + 1)}
    full = Scenario()
    full.state = Encounter(tokens=crowd, serial=MOST_TOKENS)
    assert "at most 1,000" in full.refused(Arrive(tuple(crypt.state.party), "")).reason


def test_a_level_up_in_the_next_adventure_is_told_of_and_can_be_had_back(crypt):
    inn = Scenario()
    ann, _ = inn.pc("Ann", (9, 9), level=3), inn.pc("Bo", (8, 9))
    before = inn.state
    travel(crypt, inn)
    assert inn[ann].sheet.level == 1
    assert "Ann (level 3, not 1)" in copies_notice(before, inn.state)
    (copy,) = inn.state.set_aside
    inn.do(UseCopy(copy.token.id))
    assert inn[ann].sheet == before.tokens[ann].sheet


def test_under_fog_the_gm_chooses_the_place(crypt):
    keep, arrive = Scenario(rooms()), Arrive(tuple(crypt.state.party), "Crypt")
    keep.do(SetFog("sight"))
    assert keep.asked(arrive).default() is None
    keep.do(arrive, (4, 11))
    assert keep.state.fog.explored.has((2, 10)) and not keep.state.fog.explored.has((4, 4))


def test_a_party_can_wait_on_no_map_with_its_stash(crypt):
    keep = Scenario(rooms())
    keep.do(SetFog("sight"))
    keep.do(Arrive(tuple(crypt.state.party), "Crypt", placed=False, stash=Loot(coins=7)))
    assert not keep.state.tokens and keep.state.fog.explored.bounds() is None
    assert keep.state.stash.coins == 7
    keep.do(GoTo(keep.state.open_scene), (4, 4))
    assert [token.name for token in keep.state.tokens.values()] == ["Ann", "Bo"]


@pytest.mark.parametrize(("brought", "in_chests"), [(100, []), (130, [100]), (0, [100])])
def test_coming_back_to_a_file_does_not_double_the_stash(crypt, brought, in_chests):
    crypt.state = before = crypt.state.but(stash=Loot(coins=100))
    crypt.do(Arrive(tuple(before.party), "Keep", stash=Loot(coins=brought)))
    assert crypt.state.stash.coins == brought
    assert [chest.loot.coins for chest in crypt.state.chests if chest.hidden] == in_chests
    assert ("hidden chest" in copies_notice(before, crypt.state)) == bool(in_chests)
