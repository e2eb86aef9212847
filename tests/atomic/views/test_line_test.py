"""The line test means the same token on the players' screen as on the GM's map."""

from atomic_desktop.atomic.rules.occupancy import tokens_at
from atomic_desktop.atomic.views.public_previews import public_test
from tests.atomic.scenario import Scenario


def test_of_several_on_a_space_the_highest_standing_one_is_meant():
    table = Scenario()
    table.pc("Ada", (2, 2))
    rat, bat, crow = (table.npc(name, (5, y)) for y, name in enumerate(("Rat", "Bat", "Crow"), 2))
    stacked = {
        bat: table[bat].but(space=(5, 2), altitude=1),
        crow: table[crow].but(space=(5, 2), altitude=2, hp=0),
    }
    state = table.state.but(tokens={**table.state.tokens, **stacked})
    assert [token.id for token in tokens_at(state, (5, 2))] == [bat, rat, crow]
    shown = repr(public_test(state, (2, 2), (5, 2)))
    assert "Bat" in shown and "Rat" not in shown
