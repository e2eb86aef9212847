"""No step in the window leaves an encounter that cannot be saved."""

from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.board.model.board import Light, Prop
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.files.limits import MOST_LISTED, MOST_SERIAL, MOST_THINGS
from atomic_desktop.ui.session import Session
from tests.atomic.scenario import Scenario, effect
from tests.files.odd_encounters import combat


def test_the_light_after_the_last_is_refused_and_the_map_still_saves(gm, tmp_path):
    lights = tuple(Light(at=(29.5, 19 + n / MOST_THINGS), range=0) for n in range(MOST_THINGS - 1))
    at = gm(api.Encounter(board=api.Board(lights=lights)))
    at.canvas.zoom_by(3, at.canvas.to_screen((0, 0)))
    at.key("Ctrl+1")
    at.key("I")
    at.click((1, 1))
    assert len(at.encounter.board.lights) == MOST_THINGS
    at.click((4, 2))
    assert "10,001 lights. The limit is 10,000" in at.session.refusal.reason
    api.save(at.encounter, tmp_path / "lit.atomic")


def scribble(count):
    random = Random(1)
    return [(random.uniform(0, 30), random.uniform(0, 20)) for _ in range(count)]


def edit(state, **changes):
    return state, api.EditBoard(state.board.but(**changes), "Paste")


def tangled_walls(state):
    ends = scribble(3000)
    walls = (Wall(*a, *b) for a, b in zip(ends[::2], ends[1::2], strict=True))
    return edit(state.but(tokens={}), walls=state.board.walls.changed(walls))


def tangled_prop(state):
    return edit(state, props=(Prop(outline=tuple(scribble(400)), solid=False),))


def many_effects(state):
    command = api.AddEffect((1,), effect("note", text="Wet", rounds=2), "Rain")
    token = api.run(state, command).tokens[1]
    many = tuple(token.effects[0].but(name=str(n)) for n in range(MOST_LISTED))
    return state.but(tokens={1: token.but(effects=many)}, serial=9), command


def last_number(state):
    return state.but(serial=MOST_SERIAL), PlaceMarker("Fire", (1, 1))


def last_atlanta_number(_):
    return combat().but(serial=1_000_000), api.atlanta.Add(api.atlanta.Aspect(name="Smoke"))


@pytest.mark.parametrize(
    "case", [tangled_walls, tangled_prop, many_effects, last_number, last_atlanta_number]
)
def test_a_step_past_a_limit_changes_nothing(qapp, case):
    table = Scenario()
    table.pc("Hero", (0, 0))
    state, command = case(table.state)
    session = Session(state)
    assert not session.perform(command) and session.state is state
    assert "could not be saved" in session.refusal.reason and session.refusal.rule is None
