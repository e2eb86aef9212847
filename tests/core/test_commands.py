from random import Random

from atomic_desktop.core.commands import Command, Refusal, app_dice, resolve
from atomic_desktop.core.dice import D20
from atomic_desktop.core.questions import Choice, Roll


class Gamble(Command):
    def apply(self, state, referee):
        referee.enforce(None, Refusal("broke", "No coins") if state <= 0 else None)
        won = referee.ask(Roll("roll", "Roll", D20))
        return state + won * referee.ask(Choice("keep", "Keep it?", ("No", "Yes")))


def test_a_command_is_run_again_with_each_answer():
    assert resolve(1, Gamble()).key == "roll"
    assert resolve(1, Gamble(), {"roll": 7}).key == "keep"
    assert resolve(1, Gamble(), {"roll": 7, "keep": 1}).state == 8
    assert resolve(1, Gamble(), {"roll": 7, "keep": 0}).state == 1


def test_the_app_makes_rolls_but_no_choices():
    assert resolve(1, Gamble(), oracle=app_dice(Random(1))).key == "keep"


def test_a_rule_can_be_waived_but_an_impossible_answer_cannot():
    assert resolve(0, Gamble()) == Refusal("broke", "No coins")
    assert resolve(0, Gamble().waiving("broke")).key == "roll"
    assert resolve(1, Gamble(), {"roll": 21}) == Refusal(None, "1d20 gives 1 to 20, not 21")
    assert resolve(1, Gamble(), {"roll": 2, "keep": 2}).rule is None
