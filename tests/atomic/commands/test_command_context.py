"""Amend replays each step in the context that it was first made in."""

from dataclasses import dataclass

from atomic_desktop import api
from atomic_desktop.atomic.commands.amending import last_action
from atomic_desktop.core.commands import IN_PLAY, CommandContext, resolve
from atomic_desktop.core.history import History
from atomic_desktop.core.questions import Roll
from tests.atomic.scenario import Scenario

BUILDING, UNSEEN = CommandContext(building=True), CommandContext(shown_to_players=False)


def test_an_amended_action_and_its_later_steps_keep_their_own_contexts():
    contexts = {}

    @dataclass(frozen=True)
    class Watched(api.ChangeHp):
        def run(self, draft):
            contexts[self.tokens] = draft.referee.context
            super().run(draft)

    def do(command, context):
        done = resolve(history.state, command, oracle=lowest, context=context)
        history.push(done.state, "", command, done.answers, context)

    def lowest(question):
        return question.dice.lowest if isinstance(question, Roll) else None

    table = Scenario()
    table.pc("Ann", (2, 2))
    table.npc("Ghoul", (3, 2))
    history = History(table.state)
    do(Watched((1,), "-1d6"), UNSEEN)
    do(Watched((2,), "-1"), BUILDING)
    for _ in range(2):  # An amendment can itself be amended.
        last = last_action(history)
        contexts.clear()
        do(last.amended(last.command), IN_PLAY)
        assert contexts == {(1,): UNSEEN, (2,): BUILDING}
