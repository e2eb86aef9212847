"""What a new GM runs into in a first fight on a strange map."""

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.commands.fog import SetFog
from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.walls import Wall, Walls
from tests.atomic.scenario import Scenario, sheet
from tests.ui.battle.play.driver import card, press_row, prompt
from tests.ui.shell.driver import process_events


def halves(*walls, doors=(), gap=False):
    """A wall down the middle, with room for something from y = 4 to 5."""
    middle = [Wall(10, 0, 10, 4), Wall(10, 5, 10, 12)] if gap else [Wall(10, 0, 10, 12)]
    return Scenario(Board(width=20, height=12, walls=Walls([*middle, *walls]), doors=doors))


def test_build_explores_nothing_and_play_remembers_where_the_party_began(gm):
    table = halves(Wall(0, 6, 8, 6))
    table.do(SetFog("sight"))
    at = gm(table.state)
    at.key("Ctrl+1")
    at.workspace.library.panel.placer.add(sheet("Hero", rank="pc"))
    assert at.context.view.fog.seen.has((15, 5))
    at.drag(at.encounter.tokens[1].space, (7, 5))
    at.key("Ctrl+2")
    assert at.context.view.fog.explored.has((0, 5)) and not at.context.view.fog.explored[15, 5]
    at.session.perform(api.Move(1, (8, 6)))
    at.session.perform(api.Move(1, (2, 10)))
    assert at.encounter.fog.explored.has((0, 5)) and not at.context.view.fog.seen[0, 5]


def test_a_new_pc_joins_the_party_and_a_foe_can_arrive_hidden(gm):
    table = halves()
    table.pc("Hero", (9, 1))
    at = gm(table.state)
    placer = at.workspace.library.panel.placer
    placer.add(sheet("Friend", rank="pc"))
    assert at.encounter.named("Friend").space in ((8, 0), (8, 1), (8, 2), (9, 0), (9, 2))
    placer.drop(sheet("Rat"), at.canvas.mapToGlobal(at.canvas.to_screen((3.5, 3.5))), hidden=True)
    assert at.encounter.named("Rat").hiding and at.context.view.tokens[-1].unseen


@pytest.mark.parametrize(
    ("filling", "row", "reason"),
    [
        ("plain", 4, "No path: a shut door is in the way"),
        ("window", 4, "No path: a window is in the way"),
        ("secret", 4, "No path"),
        ("plain", 9, "No path"),
    ],
)
def test_no_path_names_the_opening_that_it_was_meant_to_take(filling, row, reason):
    if filling == "window":
        table = halves(Wall(10, 4, 10, 5, "window"), gap=True)
    else:
        table = halves(doors=(Door(a=(10, 4), b=(10, 5), kind=filling),), gap=True)
    hero = table.pc("Hero", (7, row))
    assert [it.reason for it in plan_move(table.state, table[hero], (13, row)).refusals] == [reason]


def test_the_door_beside_whoever_acts_has_a_mark_that_opens_it(gm):
    table = halves(doors=(Door(a=(10, 4), b=(10, 5)),), gap=True)
    table.pc("Hero", (8, 4))
    table.npc("Foe", (15, 9))
    table.start()
    at = gm(table.state)
    assert not at.canvas.tool._knobs
    at.key("Right")
    (knob,) = at.canvas.tool._knobs
    at.click(knob)
    assert at.encounter.board.doors[0].open and not at.canvas.tool._knobs


def test_the_card_gives_every_reason_at_once(gm):
    table = halves()
    table.pc("Hero", (2, 2), basic_range=3)
    table.npc("Foe", (15, 2))
    table.start()
    at = gm(table.state)
    at.key("1")
    at.hover((15, 2))
    assert len(card(at).refusal.text().splitlines()) == 2


def test_a_revive_check_that_would_kill_says_so(gm):
    table = Scenario()
    hero = table.pc("Hero", (2, 2))
    table.npc("Foe", (5, 2))
    table.start()
    table.do(api.ChangeHp((hero,), "=-30"))
    assert "45% to die" in gm(table.state).workspace.play.order.news.text()


def test_beaten_foes_fold_into_one_row(gm):
    table = Scenario()
    table.pc("Hero", (2, 2))
    rats = [table.npc("Rat", (5, y)) for y in range(4)]
    table.start()
    table.do(api.ChangeHp(tuple(rats[:3]), "=0"))
    at = gm(table.state)
    order = at.workspace.play.order.list
    assert [row.title or row.tokens[0].name for row in order.rows] == ["Hero", "Rat 4", "Out"]
    press_row(at, 2)
    assert [row.ids for row in order.rows[3:]] == [(rat,) for rat in rats[:3]]


def test_a_typed_run_is_kept_turn_by_turn_and_a_die_can_be_taken_back(gm):
    table = Scenario(typed_sides=("Foes",))
    for space in (1, 2), (1, 4):
        table.npc("Rat", space, attack=20, basic_range=1)
    hero = table.pc("Hero", (5, 3))
    table.start()
    at = gm(before := table.state)
    at.key("Shift+Space")
    at.key("Space")
    assert prompt(at) == "Rat 1: Basic Attack roll against Hero"
    assert at.context.encounter.tokens[1].space[0] >= 4
    at.type("12")
    at.type("3")
    process_events()
    assert prompt(at) == "Rat 2: Basic Attack roll against Hero"
    assert at.session.state.tokens[hero].hp == 97
    at.type("15")
    at.key("Ctrl+Z")
    assert prompt(at) == "Rat 2: Basic Attack roll against Hero"
    at.key("Esc")
    assert at.context.encounter is at.session.state and at.context.actor.id == 2 and not prompt(at)
    at.key("Ctrl+Z")
    assert at.session.state is before


def test_in_build_the_library_key_always_goes_to_the_search(gm):
    at = gm(Scenario().state)
    at.key("Ctrl+1")
    for _ in range(2):
        at.key("Ctrl+L")
        assert at.workspace.library.panel.search.hasFocus()
