from random import Random

import pytest

from atomic_desktop.atomic.commands.fog import FindDoor, PaintFog, SetFog, SetSenses
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.party import MoveParty
from atomic_desktop.atomic.commands.setup import EditBoard, PlaceTokens
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.players_view import PlayersViewer, players_view
from atomic_desktop.atomic.visibility import exploration, party_sight
from atomic_desktop.atomic.visibility.party_sight import in_sight, unseen
from atomic_desktop.board.editing.openings import add_opening
from atomic_desktop.board.editing.resizing import resized
from atomic_desktop.board.fog import lighting
from atomic_desktop.board.geometry.room_at import enclosure
from atomic_desktop.board.model.board import Board, Label, Light, Prop
from atomic_desktop.board.model.cells import unpacked
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.board.sight.line_of_effect import line_of_effect
from atomic_desktop.files.encounter.archive import read_encounter, write_encounter
from atomic_desktop.files.open_any import on_board
from tests.atomic.dungeon import FIRST, SECOND, SECRET, Dungeon, rooms
from tests.board.maps import cluttered, square, walled


def test_opening_a_door_reveals_at_once_and_shutting_it_leaves_a_memory():
    table = Dungeon()
    foe = table.npc("Ghoul", (13, 4))
    assert table.explored((8, 8)) and not table.state.fog.explored[9, 4]
    assert unseen(table.state) == {foe}
    table.swing(FIRST)
    assert table.explored((13, 4)) and not table.explored((10, 1))
    assert not unseen(table.state)
    table.swing(FIRST)
    assert table.explored((13, 4)) and not in_sight(table.state).has((13, 4))
    assert unseen(table.state) == {foe}


def test_all_of_a_walk_explores_but_the_gms_hand_does_not():
    def after(command):
        table = Dungeon()
        table.do(PlaceTokens({table.hero: (8, 1)}))
        table.swing(FIRST)
        table.do(command(table.hero, (8, 8)))
        return table.explored((16, 4))

    assert after(Move)
    assert not after(lambda hero, goal: PlaceTokens({hero: goal}))


def test_followers_explore_on_their_way():
    table = Dungeon()
    table.do(PlaceTokens({table.hero: (7, 8)}))
    friend = table.pc("Friend", (8, 1))
    table.swing(FIRST)
    table.do(MoveParty((table.hero, friend), table.hero, (6, 8)))
    assert table.explored((16, 4))


def test_whoever_the_party_can_attack_is_shown():
    table = Dungeon(walled((6, 0, 6, 5)), basic_range=6)
    foe = table.npc("Ghoul", (7, 5))
    table.do(PlaceTokens({table.hero: (3, 3)}))
    line = line_of_effect(table.state.board, table[table.hero].body, table[foe].body)
    assert line.verdict == "cover" and not line.centres_see
    assert foe in [token.id for token in players_view(table.state).view.tokens]


@pytest.mark.parametrize("dark", [False, True])
def test_no_foe_is_open_to_attack_and_unseen(dark):
    shown = 0
    for seed in range(10):
        random, table = Random(seed), Dungeon(Board(width=10, height=10), dark=dark, basic_range=5)
        for number in range(8):
            table.npc("Ghoul", (number, random.choice([0, 1, 2, 6, 7, 8, 9])))
        table.do(EditBoard(cluttered(random), "Edit"))
        table.edit(lights=(Light(at=(random.uniform(1, 9), random.uniform(1, 9)), range=5),))
        table.do(SetSenses((table.hero,), dark_sight=seed % 4))
        for foe in table.state.tokens.keys() - {table.hero}:
            if not attack(table.hero, foe).plan(table.state).refusals:
                assert foe not in unseen(table.state)
                shown += 1
    assert shown > 20


def test_darkness_and_lights():
    table = Dungeon(Board(), dark=True)
    foe = table.npc("Ghoul", (14, 4))
    assert table.explored((4, 4)) and not table.explored((5, 4))
    table.do(SetSenses((table.hero,), dark_sight=3))
    assert table.explored((7, 4)) and not table.explored((8, 4))
    table.do(SetSenses((table.hero,), light=6))
    assert table.explored((10, 4)) and not table.explored((11, 4))
    assert unseen(table.state) == {foe}
    table.do(SetSenses((foe,), light=2))
    assert not unseen(table.state)
    table.do(SetHidden((foe,), True))
    assert not in_sight(table.state).has((15, 4))
    table.edit(lights=(Light(at=(25, 15), range=3),))
    assert table.explored((25, 15)) and not table.explored((20, 15))
    table.do(Move(table.hero, (4, 19)))
    assert table.explored((10, 12)) and not in_sight(table.state).has((10, 12))
    assert "0 to 60" in table.refused(SetSenses((foe,), light=61)).reason


def test_fog_by_hand():
    table = Dungeon(mode="none", basic_range=20)
    foe = table.npc("Ghoul", (7, 7))
    table.do(PaintFog(((square(0, 0, 6, 6),),), reveal=True))
    assert table.state.fog.mode == "hand"
    assert table.explored((5, 5)) and unseen(table.state) == {foe}
    table.start()
    assert not unseen(table.state), "in a fight, whoever can be attacked is shown"
    crypt = tuple(tuple(map(tuple, ring)) for ring in enclosure(table.state.board, (12, 3)))
    table.do(PaintFog((crypt,), reveal=True))
    explored = table.state.fog.explored
    assert explored[9, 1] == explored[16, 8] == 2**64 - 1
    assert not (explored[8, 7] or explored[17, 7] or explored[12, 9])
    table.do(PaintFog(None, reveal=False))
    assert not table.state.fog.explored.tiles


def test_what_changes_out_of_sight_is_shown_as_it_was_until_it_is_seen(tmp_path):
    table = Dungeon()
    table.swing(FIRST)
    table.do(Move(table.hero, (14, 5)))
    table.do(Move(table.hero, (4, 4)))
    table.swing(FIRST)
    before = players_view(table.state)
    table.swing(SECOND)
    table.edit(
        props=(Prop(outline=square(12, 2, 13, 3)),),
        labels=(Label(at=(12, 6), text="Blood"),),
        heights=Layer().painted({(14, 2): 3}),
        walls=table.state.board.walls.changed([Wall(14, 1, 14, 3)]),
        rooms=(*table.state.board.rooms, rooms().rooms[1].but(outline=square(10, 6, 12, 8))),
    )
    assert players_view(table.state) == before
    write_encounter(table.state, tmp_path / "saved.atomic")
    assert read_encounter(tmp_path / "saved.atomic") == table.state
    table.swing(FIRST)
    table.do(Move(table.hero, (15, 5)))
    board = players_view(table.state).view.board
    assert board.props and board.labels and board.heights[14, 2] == 3
    assert all(door.open for door in board.doors) and table.state.fog.last_seen is None


def test_a_secret_door_is_plain_wall_until_it_is_found():
    for mode in ("none", "sight"):
        table, without = Dungeon(mode=mode), Dungeon(rooms(secret=False), mode=mode)
        assert players_view(table.state) == players_view(without.state)
        table.do(FindDoor(SECRET))
        assert SECRET.but(kind="plain") in players_view(table.state).view.board.doors


@pytest.mark.parametrize("far_end", [(29, 9), (29, 19), (25.3, 13.7)])
def test_cutting_a_secret_door_into_any_wall_shows_nothing(far_end):
    wall = Wall(1, 9, *far_end)
    table = Dungeon(Board(walls=Walls([wall])), dark=True, dark_sight=8)
    table.do(Move(table.hero, (20, 8)))
    before = players_view(table.state)
    for share in (0.3, 0.7):
        a, b = ((1 + s * (far_end[0] - 1), 9 + s * (far_end[1] - 9)) for s in (share, share + 0.04))
        table.do(EditBoard(add_opening(table.state.board, a, "secret", b), "Edit"))
        now = players_view(table.state).view
        assert now.board == before.view.board
        # The editor rounds a door's ends, so a cell that a slanted wall all but touches can flip.
        old, new = (view.fog.explored.under((0, 0, 30, 20)) for view in (before.view, now))
        assert unpacked(old ^ new).sum() <= (far_end[1] != 9)
    assert len(table.state.board.doors) == 2 and len(table.state.board.walls) == 3


def test_a_door_found_behind_the_party_is_shown():
    table = Dungeon()
    table.swing(FIRST)
    table.do(Move(table.hero, (15, 8)))
    table.do(FindDoor(SECRET))
    assert SECRET.but(kind="plain") in players_view(table.state).view.board.doors
    assert table.state.fog.last_seen is None


def test_a_viewer_that_follows_agrees_with_a_fresh_one():
    random, viewer = Random(3), PlayersViewer()
    table = Dungeon(rooms().but(heights=Layer().painted({(x, 2): 1 for x in range(26)})), dark=True)
    table.do(SetSenses((table.hero,), light=3))
    states = []
    for _ in range(25):
        table.do(PlaceTokens({table.hero: (random.randrange(26), random.randrange(14))}))
        states.append(table.state)
    for state in (*states, *random.sample(states, 10)):
        assert viewer.view(state) == players_view(state)


def test_the_explored_ground_moves_with_a_map_that_grows():
    table = Dungeon()
    table.swing(FIRST)
    table.swing(FIRST)
    table.do(EditBoard(resized(table.state.board, left=5, top=2), "Resize", (5, 2)))
    assert table.explored((18, 6)) and not table.explored((4, 4))


def test_imported_maps_start_covered():
    for board, mode in ((rooms(), "sight"), (Board(), "hand")):
        encounter = on_board(board, "Imported")
        assert encounter.fog.mode == mode
        shown = players_view(encounter).view
        assert not (shown.fog.explored.tiles or shown.board.walls.pieces or shown.board.rooms)


def test_sight_is_worked_out_only_when_what_sees_has_changed(monkeypatch):
    table = Dungeon()
    foe = table.npc("Ghoul", (6, 6))
    monkeypatch.setattr(lighting, "vision_polygon", None)
    fog = table.state.fog
    table.do(Move(foe, (7, 2)))
    table.set_hp(table.hero, 50)
    assert table.state.fog is fog
    table.do(SetFog("none"))
    monkeypatch.setattr(exploration, "in_sight", None)
    monkeypatch.setattr(party_sight, "_unseen", None)
    table.start()
    table.do(Move(table.hero, (2, 2)))
