"""Builders for sheets and Powers, and a table that plays commands with scripted answers."""

from atomic_desktop.atomic.commands.gm_edits import AddEffect, ChangeHp
from atomic_desktop.atomic.commands.initiative import StartBattle
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.character import Character, Trait
from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.atomic.model.powers import Effect, Power, Targets
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import Done, Refusal, resolve
from atomic_desktop.core.questions import Question


def sheet(name, *, attack=0, defense=10, damage=0, healing=0, **fields):
    """Level 1 with 100 HP, and the same numbers in all three Traits."""
    trait = Trait(attack=attack, defense=defense, damage=damage, healing=healing)
    usual = {"body": trait, "mind": trait, "spirit": trait, "full_hp": 100}
    return Character(name=name, **usual | fields)


def effect(kind, at="creatures", *, count=1, reach=10, who="all", **fields):
    return Effect(kind=kind, targets=Targets(kind=at, count=count, range=reach, who=who), **fields)


def power(*effects, name="Power", **fields):
    return Power(name=name, effects=effects, **fields)


def use(actor, *picks, using="power:0", **options):
    """Each pick is a token, a list of tokens, a Space, or a `Picked`."""

    def picked(pick):
        if isinstance(pick, Picked):
            return pick
        if isinstance(pick, tuple):
            return Picked(spaces=(pick,))
        return Picked(tuple(pick) if isinstance(pick, list) else (pick,))

    return Use(actor, using, tuple(map(picked, picks)), **options)


def attempt(state, command, *answers):
    """Answers the questions in the order that they come. Each answer must be asked for."""
    script = list(answers)
    outcome = resolve(state, command, oracle=lambda _: script.pop(0) if script else None)
    assert not script, f"nobody asked for {script}: {outcome if type(outcome) is Refusal else ''}"
    return outcome


def play(state, command, *answers):
    outcome = attempt(state, command, *answers)
    assert isinstance(outcome, Done), outcome
    return outcome.state


class Scenario:
    """`table[token]` is that token now. PCs are the Party, and NPCs the Foes."""

    def __init__(self, board=None, **settings):
        self.state = Encounter(board=board or Board(), settings=Settings(**settings))

    def __getitem__(self, token):
        return self.state.tokens[token]

    def npc(self, name, space, side=None, **fields):
        self.do(AddToken(sheet(name, **fields), space, side))
        token = max(self.state.tokens)
        assert self[token].space == space, f"no room for {name}"
        return token

    def pc(self, name, space, side=None, **fields):
        return self.npc(name, space, side, rank="pc", **fields)

    def do(self, command, *answers):
        self.state = play(self.state, command, *answers)

    def refused(self, command, *answers):
        outcome = attempt(self.state, command, *answers)
        assert isinstance(outcome, Refusal), "it was not refused"
        return outcome

    def asked(self, command, *answers):
        """The question that follows these answers."""
        outcome = attempt(self.state, command, *answers)
        assert isinstance(outcome, Question), "nothing was asked"
        return outcome

    def start(self, *order, ambushers=None):
        """A battle in this order, or in the order that the tokens were added."""
        order = order or tuple(self.state.tokens)
        faces = [20 - order.index(token) for token in sorted(order)]
        self.do(StartBattle(order, ambushers), *faces)

    def end(self, *answers):
        self.do(EndTurn(), *answers)

    def skip(self, turns):
        """Ends turns in which nothing is rolled, and says who starts each next one."""
        started = []
        for _ in range(turns):
            self.end()
            started.append(self.acting)
        return started

    def give(self, token, kind, source=None, name="Effect", **fields):
        self.do(AddEffect((token,), Effect(kind=kind, **fields), name, source))

    def set_hp(self, token, hp, *answers):
        self.do(ChangeHp((token,), f"={hp}"), *answers)

    def strike(self, command):
        """The one roll that this use would make."""
        (strike,) = (each for each in command.plan(self.state).strikes if each.rolled)
        return strike

    def last(self, kind):
        return [entry for entry in self.state.log if entry.kind == kind][-1]

    @property
    def acting(self):
        return self.state.turn and self.state.turn.token

    @property
    def order(self):
        return [place.token for place in self.state.battle.order]

    @property
    def round(self):
        return self.state.battle.round

    @property
    def lines(self):
        return [line_of(entry).text for entry in self.state.log]


def duel(board=None, *, foe=None, settings=None, **fields):
    """A PC at (2, 2) with these fields, and an NPC beside it. It is the PC's turn."""
    table = Scenario(board, **settings or {})
    hero, other = table.pc("Hero", (2, 2), **fields), table.npc("Foe", (3, 2), **foe or {})
    table.start()
    return table, hero, other
