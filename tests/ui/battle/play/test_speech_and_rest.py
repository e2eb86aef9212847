import pytest
from PySide6.QtTest import QTest

from atomic_desktop.atomic.commands.skills import Speak
from tests.atomic.scenario import Scenario, duel
from tests.ui.battle.play.driver import dialog


def test_the_count_of_words_includes_what_the_speaker_has_said_in_this_turn(gm):
    table, hero, _ = duel()
    table.do(Speak(hero, "word " * 23))
    at = gm(table.state)
    at.key("V")
    form = dialog(at)
    QTest.keyClicks(form.words, "Hold the line")
    assert form.count.text() == "26 of 25 words, with 23 already said: too many for a turn"
    QTest.keyClick(form.who, "F")
    assert form.count.text() == "3 of 25 words"


@pytest.mark.parametrize(
    ("rank", "side", "hp"),
    [
        ("pc", "Rebels", 100),
        ("pc", "Party", 100),
        ("grunt", "Party", 100),
        ("pc", "Foes", 40),
        ("grunt", "Rebels", 40),
    ],
)
def test_rest_restores_the_whole_party_and_nobody_else(gm, rank, side, hp):
    table = Scenario()
    table.pc("Hero", (0, 0))
    other = table.npc("Other", (2, 2), side, rank=rank)
    table.set_hp(other, 40)
    at = gm(table.state)
    at.push("Rest")
    assert at.encounter.tokens[other].hp == hp
