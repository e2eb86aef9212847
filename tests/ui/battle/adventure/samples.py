"""A small adventure, and a GM at it with the players' screen open."""

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.scenes import picture_scene
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import resolve
from tests.atomic.scenario import Scenario
from tests.render.samples import halves


def adventure():
    """The party is on the Road, whose Gate leads to the Crypt. The Cave has no entrance."""
    road = Scenario(Board(width=24, height=16))
    road.pc("Ann", (3, 3))
    road.pc("Bo", (3, 4))
    road.npc("Bandit", (8, 3))
    state = road.state.but(title="Road")
    for title, width in (("Crypt", 20), ("Cave", 18)):
        table = Scenario(Board(width=width, height=12))
        table.npc(f"{title} ghoul", (9, 9))
        state = _after(state, api.AddScene(table.state.but(fog=Fog(mode="sight")), title))
    town = Encounter(title="Town", board=Board(width=6, height=6, picture=halves()))
    return _after(
        state,
        api.AddScene(picture_scene(town)),
        api.InScene("Crypt", api.AddEntrance((2, 6), "Stairs")),
        api.AddEntrance((12, 10), "Gate"),
        api.LinkEntrance("Gate", "Crypt"),
    )


def _after(state, *commands):
    for command in commands:
        state = resolve(state, command).state
    return state
