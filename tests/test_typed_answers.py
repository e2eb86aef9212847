import pytest

from atomic_desktop import api
from tests.atomic.scenario import duel


def test_a_script_can_answer_a_roll_with_text():
    table, hero, _ = duel()
    trap = api.ChangeHp((hero,), "2W6 fire")
    assert api.run(table.state, trap, "6 2").tokens[hero].hp == table[hero].hp - 8
    with pytest.raises(api.Refused, match="A d6 gives 1 to 6, not 7"):
        api.run(table.state, trap, "7 1")
