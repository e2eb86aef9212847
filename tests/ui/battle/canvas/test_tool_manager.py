"""Every tool is taken up and put away in the same way, whatever had the map before."""

from itertools import product

import pytest

from tests.files.encounters import mid_turn

KEYS = {"ruler": "M", "marker": "L", "line": "Y", "fog": "Ctrl+Shift+B", "attack": "1"}


@pytest.fixture
def at(gm):
    return gm(mid_turn())


def test_escape_ends_any_two_tools(at):
    for first, second in product(KEYS.values(), repeat=2):
        at.key(first)
        assert at.canvas.tool is not at.workspace.play.mover, first
        at.key(second)
        at.key("Esc")
        assert at.canvas.tool is at.workspace.play.mover, (first, second)


@pytest.mark.parametrize("key", KEYS.values(), ids=KEYS)
def test_a_change_of_mode_ends_a_tool(at, key):
    at.key(key)
    tool = at.canvas.tool
    at.key("Ctrl+1")
    assert at.canvas.tool is at.workspace.build.toolbox.select
    at.key("Ctrl+2")
    assert at.canvas.tool is at.workspace.play.mover and not at.canvas.tools.holds(tool)


def test_an_aim_waits_under_the_ruler_but_not_past_its_turn(at):
    at.key("1")
    aim = at.canvas.tool
    at.key("M")
    assert at.canvas.tool is at.workspace.build.ruler
    at.key("M")
    assert at.canvas.tool is aim
    for key in "MEM":
        at.key(key)
    assert at.canvas.tool is at.workspace.play.mover
