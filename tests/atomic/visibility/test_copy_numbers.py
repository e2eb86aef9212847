from itertools import permutations

import pytest

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog, SetMask
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import AddToken, EditSheet, PlaceTokens, RemoveTokens
from atomic_desktop.atomic.commands.travel import Arrive
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.token import Mask
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import CommandContext, resolve
from atomic_desktop.files.encounter.document import from_document
from tests.atomic.dungeon import FIRST, Dungeon
from tests.atomic.scenario import sheet
from tests.board.maps import square


def shown(table):
    """The NPCs on the players' screen, which the GM's map calls the same."""
    own = {token.id: token.name for token in GmViewer().view(table.state).tokens}
    assert len(set(own.values())) == len(own), "the GM can tell them all apart"
    names = {it.id: it.name for it in players_view(table.state).view.tokens if it.id != table.hero}
    assert all(own[key] == name for key, name in names.items() if not table[key].mask)
    return names


def ghouls(count=3, name="Ghoul", *, hidden=False, mode="none"):
    table = Dungeon(Board(), mode=mode)
    for at in range(count):
        table.do(AddToken(sheet(name), (5, 3 + at), hidden=hidden))
    return table, *list(table.state.tokens)[1:]


def test_hiding_the_second_of_three_leaves_no_gap():
    table, a, b, c = ghouls()
    table.do(SetHidden((b,), True))
    assert shown(table) == {a: "Ghoul 1", c: "Ghoul 2"} and table[b].name == "Ghoul 3"


@pytest.mark.parametrize("name", ["Ghoul", "Bog Rat", "Упырь", "<b>2</b>"])
@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_copies_are_numbered_as_they_are_met_and_the_first_hints_at_no_second(name, order):
    table, *copies = ghouls(name=name, hidden=True)
    a, b, c = (copies[at] for at in order)
    table.do(SetHidden((a,), False))
    assert shown(table) == {a: name} and table.state.named(f"{name} 1").id == a
    table.do(SetHidden((a,), True))
    table.do(SetHidden((b,), False))
    assert shown(table) == {b: f"{name} 2"}
    table.do(SetHidden((a, c), False))
    assert shown(table) == {a: f"{name} 1", b: f"{name} 2", c: f"{name} 3"}


def test_a_map_that_is_stocked_before_its_fog_is_numbered_by_sight():
    table = Dungeon(mode="none")
    _, gone, _, a, b = (table.npc("Ghoul", (x, 4)) for x in (22, 21, 20, 13, 14))
    table.do(Move(a, (12, 4)))
    table.do(RemoveTokens((gone,)))
    table.do(SetFog("sight"))
    table.swing(FIRST)
    assert shown(table) == {a: "Ghoul 1", b: "Ghoul 2"}


def test_fog_by_hand_numbers_what_it_reveals():
    table, a, _, c = ghouls(mode="hand")
    table.do(PaintFog(((square(5, 5, 6, 6),),), reveal=True))
    table.do(PaintFog(None, reveal=False))
    table.do(PaintFog(((square(5, 3, 6, 4),),), reveal=True))
    assert shown(table) == {a: "Ghoul 2"} and table[c].name == "Ghoul 1"


def test_setting_the_party_down_in_build_meets_nobody():
    table = Dungeon()
    near, far = table.npc("Ghoul", (13, 4)), table.npc("Ghoul", (22, 4))
    for space, seen in (((20, 4), far), ((11, 4), near)):
        place = PlaceTokens({table.hero: space})
        table.state = resolve(table.state, place, context=CommandContext(building=True)).state
        assert shown(table) == {seen: "Ghoul"}


def test_a_number_met_in_a_fight_stays_and_is_not_given_again():
    table, a, b, c = ghouls()
    table.do(SetHidden((c,), True))
    table.start()
    table.do(SetHidden((a,), True))
    assert shown(table) == {b: "Ghoul 2"}
    table.do(RemoveTokens((a, b)))
    table.do(SetHidden((c,), False))
    assert shown(table) == {c: "Ghoul 3"}


def test_a_mask_takes_no_number_until_it_comes_off():
    table, a, b, c = ghouls()
    table.do(SetMask((a,), Mask(name="Monk")))
    table.start()
    assert shown(table) == {a: "Monk", b: "Ghoul 1", c: "Ghoul 2"}
    table.do(SetMask((a,), None))
    assert shown(table)[a] == "Ghoul 3"


def test_both_logs_and_the_order_use_the_new_number():
    table, _, b, c = ghouls(hidden=True)
    table.do(SetHidden((b,), False))
    table.start(c, table.hero, b)
    table.give(table.hero, "speed", c, amount=-1, rounds=3)
    table.do(attack(c, table.hero), 2)
    assert "Ghoul 2 misses Hero" in table.lines and "Ghoul 3 is now called Ghoul 2" in table.lines
    assert "Ghoul 2 misses Hero" in [line.text for line in public_lines(table.state.log)]
    assert [it.name for it in players_view(table.state).order] == ["Ghoul 2", "Hero", "Ghoul 1"]
    assert table[table.hero].effects[0].source.name == "Ghoul 2"


def test_adding_a_copy_out_of_sight_does_not_number_one_that_they_have_met():
    table, a = ghouls(1)
    table.start()
    table.do(AddToken(sheet("Ghoul"), (9, 9), hidden=True))
    assert shown(table) == {a: "Ghoul"}
    b = table.npc("Ghoul", (8, 8))
    assert shown(table) == {a: "Ghoul 1", b: "Ghoul 2"}


def test_names_are_left_alone_with_nothing_concealed_or_no_copies():
    table, a, b, c = ghouls()
    table.do(RemoveTokens((a,)))
    table.do(AddToken(sheet("Agent 47"), (9, 9), hidden=True))
    table.start()
    table.do(SetHidden((table.state.named("Agent 47").id,), False))
    assert list(shown(table).values()) == ["Ghoul 2", "Ghoul 3", "Agent 47"]
    assert (table.state.named("Ghoul 2").id, table.state.named("Ghoul 3").id) == (b, c)


def test_a_name_typed_for_a_token_in_view_stays():
    table, a, b = ghouls(2)
    table.do(SetHidden((b,), True))
    table.do(EditSheet(a, table[a].sheet.but(name="Ghoul 9")))
    table.start()
    assert shown(table) == {a: "Ghoul 9"}


def test_a_companion_keeps_its_number_when_it_travels():
    home = Dungeon(mode="none")
    wolves = [home.npc("Wolf", (x, 6), "Party") for x in (5, 6)]
    table, wild, _ = ghouls(2, "Wolf", hidden=True)
    table.do(Arrive(tuple(home[key] for key in wolves), "Home"))
    table.do(SetHidden((wild,), False))
    assert list(shown(table).values()) == ["Wolf 3", "Wolf 1", "Wolf 2"]


def version_1(state):
    plain = state.model_dump(mode="json")
    for token in plain["tokens"].values():
        del token["met"]
    return from_document({"version": 1, "encounter": plain}, {}.get)


def test_a_version_1_fight_opens_with_no_gap_unless_the_number_was_heard():
    table, a, b, c = ghouls()
    table.start()
    quiet = table.state
    table.do(attack(table.hero, c), 2)
    for state, name in ((quiet, "Ghoul 2"), (table.state, "Ghoul 3")):
        lurker = state.tokens[b].edited(hiding={})
        table.state = version_1(state.but(tokens=state.tokens | {b: lurker}))
        assert shown(table) == {a: "Ghoul 1", c: name}
