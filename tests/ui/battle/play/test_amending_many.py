from PySide6.QtTest import QTest

from tests.atomic.scenario import Scenario
from tests.ui.battle.play.driver import dialog


def test_many_rolls_fit_a_laptop_and_a_bad_one_comes_into_view(gm):
    table = Scenario()
    table.pc("Hero", (0, 0))
    for number in range(40):
        table.npc("Rat", (1 + number % 8, 1 + number // 8))
    at = gm(table.state)
    at.dice(*[1 + n * 7 % 20 for n in range(400)])
    at.key("B")
    at.key("A")
    form = dialog(at)
    assert len(form.dice.fields) == 41 and form.height() < 640
    last = form.dice.fields[-1][1]
    QTest.keyClicks(last, "99")
    at.push("Amend", form)
    assert not last.visibleRegion().isEmpty()
    assert not form.dice.fault.visibleRegion().isEmpty()
