"""A small table for the tests. Every approach is +0 and every target 0, so the dice decide."""

from atomic_desktop.atlanta.commands.rolling import Accept, Act
from atomic_desktop.atlanta.model.character import Character, rated
from atomic_desktop.atlanta.model.combat import Combat, Settings
from atomic_desktop.atlanta.model.ledger import all_rolls
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.model.roll import Picks
from atomic_desktop.core.commands import Done, Refusal, resolve

ANN, BO, TROLL, IMP = 1, 2, 3, 4
FLAIR, FOCUS, FORCE, GUILE, HASTE, INTELLECT = range(6)
FAIL, TIE, SUCCEED, STYLE = "-2", "0", "+1", "+3"


class CombatScenario:
    def __init__(self, ann=None, settings=None, aspects=(), **troll):
        player = Character(name="Ann", scale="Supernatural", approaches=rated(0, 0, 0, 0, 0, 0))
        foe = Opponent(name="Troll", scale="Supernatural", power=0, tactics=0, danger=0)
        self.now = Combat(
            characters={ANN: player.edited(**ann or {}), BO: player.but(name="Bo")},
            opponents={TROLL: foe.edited(**troll), IMP: foe.but(name="Imp", toughness=1)},
            aspects=dict(enumerate(aspects, 5)),
            settings=Settings(**settings or {}),
            serial=20,
        )

    def do(self, *commands):
        for command in commands:
            outcome = resolve(self.now, command)
            assert isinstance(outcome, Done), outcome
            self.now = outcome.state
        return self

    def refused(self, command):
        outcome = resolve(self.now, command)
        assert isinstance(outcome, Refusal), outcome
        return outcome.reason

    def roll(self, purpose, dice, approach=None, who=ANN, at=TROLL, picks=None, **more):
        """Rolls and takes the result. Returns the roll's id."""
        if approach is None:
            approach = next(iter(self.now.characters[who].approaches_left), 0)
        self.do(Act(who, at, purpose, approach, dice, **more), Accept(who, picks or Picks()))
        return max(all_rolls(self.now))

    def reopen(self):
        self.now = Combat.model_validate_json(self.now.model_dump_json())
        return self

    @property
    def ann(self):
        return self.now.characters[ANN]

    @property
    def troll(self):
        return self.now.opponents[TROLL]

    @property
    def owed(self):
        return [(step.kind, step.amount) for step in self.now.owed]

    @property
    def aspects(self):
        return [(each.kind, each.free_uses) for each in self.now.aspects.values()]

    @property
    def waiting(self):
        return [each.trigger.name for each in self.now.queue]
