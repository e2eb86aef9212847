import gc
from weakref import ref

import pytest

from atomic_desktop.atomic.commands.fog import SetFog
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.board import Board
from tests.atomic.scenario import Scenario
from tests.render.samples import halves
from tests.ui.players.driver import skirmish


@pytest.fixture
def uncollected():
    """In the app, Python's own search for garbage may be many maps away."""
    gc.disable()
    yield
    gc.enable()


def pictured():
    table = Scenario(Board(width=6, height=6, picture=halves()))
    table.pc("Hero", (1, 1), basic_range=10)
    table.npc("Foe", (4, 1))
    table.do(SetFog("sight"))
    table.start()
    return table.state


def test_a_closed_map_leaves_memory(open_screen, qtbot, uncollected):
    at = open_screen(pictured())
    at.canvas.renderer.mipmaps().load()
    at.drag((1, 1), (2, 2))
    at.key("1")
    at.hover((4, 1))
    at.seen()
    held = {
        "encounter": ref(at.encounter),
        "board": ref(at.encounter.board),
        "walls": ref(at.encounter.board.walls),
        "index": ref(index_of(at.encounter.board)),
        "token": ref(at.encounter.tokens[1]),
        "sheet": ref(at.encounter.tokens[1].sheet),
        "picture": ref(at.encounter.board.picture.blob),
        "decoded picture": ref(at.canvas.renderer.mipmaps()),
        "our tiles": ref(at.canvas.renderer.tiles),
        "their tiles": ref(at.overlay_state.framebuffer.renderer.tiles),
    }
    at.host(skirmish()[0].state)
    at.key("F6")
    at.seen()

    def gone():
        assert [name for name, each in held.items() if each() is not None] == []

    qtbot.waitUntil(gone)
