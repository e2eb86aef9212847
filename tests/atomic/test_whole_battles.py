"""Battles played at random with every command. BATTLES=2000 in the environment runs it long."""

import os
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from pydantic import TypeAdapter

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.initiative import Sharing, StartBattle
from atomic_desktop.atomic.commands.move_plan import reachable
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, Step
from atomic_desktop.atomic.commands.parley import JudgeParley
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.commands.turns import EndTurn, PassRound
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.rules.action_costs import move_left
from atomic_desktop.atomic.rules.occupancy import flies, taken_spaces
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.atomic.text.descriptions import time_left
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.board.geometry.cubes import meet
from atomic_desktop.board.movement.paths import Mover, can_stand, reach
from atomic_desktop.core.commands import Done, Refusal, resolve
from atomic_desktop.core.history import History
from atomic_desktop.files.encounter.archive import read_encounter, write_encounter
from atomic_desktop.files.encounter.step_limits import past_a_limit
from tests.atomic.event_kinds import CLASSES
from tests.atomic.random_play import RandomPlayer

ENTRY = TypeAdapter(Entry)
CROWDING = {"occupied", "barrier", "no_room"}
BETWEEN_SCENES = {"travels", "copy_set_aside", "file_merged"}
"""The kinds of event that test_whole_adventures.py reaches."""
seeds = st.integers(0, 2**32)


def frozen(state):
    """Its content now, to tell whether anything changes it in place. The log is checked apart."""
    return state.model_dump_json(exclude={"log"}, warnings="error")


def walled_in(state, token):
    """Whether a traveller shares a Space, with no other on its side of the walls."""
    board, body = state.board, token.body
    taken = taken_spaces(state, (token.id,))
    places = map(body.at, (body.space, *reach(board, Mover(body, swims=True), 24)))
    return not any(can_stand(board, it) and set(it.spaces).isdisjoint(taken) for it in places)


class Battles(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.seen = Counter()
        self.history = None

    @property
    def state(self):
        return self.history.state

    @initialize(seed=seeds, wild=st.booleans())
    def lay_the_table(self, seed, wild):
        self.player = player = RandomPlayer(Random(seed), wild=wild)
        self.history = History(Encounter(board=player.board(), settings=player.settings()))
        self.contents = [frozen(self.state)]
        self.crowded = False
        self.viewer = GmViewer()
        for rank in "pc", "pc", "grunt", None, None:
            self.perform(AddToken(player.sheet(rank), player.space(self.state)))

    @rule(seed=seeds)
    def play_on(self, seed):
        """Hypothesis turns rules off at random, so this one plays a whole turn by itself."""
        player = self.player
        player.random.seed(seed + player.random.getrandbits(64))
        if len(self.state.tokens) < 3:
            self.perform(AddToken(player.sheet(), player.space(self.state)))
            return
        battle = self.state.battle
        if not battle and player.now_and_then(0.7):
            self.perform(StartBattle(None, player.one(None, "Foes"), player.of(Sharing)))
        elif battle and battle.parley and battle.parley.stage != "open":
            self.perform(JudgeParley(player.now_and_then(0.7)))
        for _ in range(3):
            self.perform(player.in_turn(self.state))
        self.perform(EndTurn() if self.state.in_battle_time else PassRound())
        if self.state.tokens:
            self.perform(player.by_hand(self.state))

    @rule(steps=st.integers(1, 4), redo=st.booleans())
    def undo(self, steps, redo):
        steps = min(steps, len(self.contents) - 1)
        for back in range(1, steps + 1):
            self.history.undo()
            assert frozen(self.state) == self.contents[-1 - back]
        for _ in range(steps):
            self.history.redo() if redo else self.contents.pop()
        assert frozen(self.state) == self.contents[-1]

    @rule()
    def save_and_reopen(self):
        with TemporaryDirectory() as folder:
            write_encounter(self.state, Path(folder, "battle.atomic"))
            reopened = read_encounter(Path(folder, "battle.atomic"))
        assert reopened == self.state
        self.history.push(reopened, "Reopen")
        self.contents.append(self.contents[-1])

    def teardown(self):
        """Each effect ends, if play only goes on."""
        if self.history is None:
            return
        state = self.state
        running = {e.id: e.left for token in state.tokens.values() for e in token.effects}
        longest = min(max(running.values(), default=-2), 3)
        rounds = 0
        while rounds < longest + 2:
            if state.in_battle_time and not state.turn:
                return
            command = EndTurn() if state.turn else PassRound()
            outcome = resolve(state, command.waiving("parley", "no_room"), None, self.player.answer)
            rounds += outcome.state.battle.round - state.battle.round if state.turn else 1
            state = outcome.state
        traps = {marker.label for marker in self.state.markers if marker.trap}
        for token in state.tokens.values():
            for effect in token.effects:
                if effect.id in running:
                    assert running[effect.id] > longest
                else:
                    assert effect.name in traps

    def perform(self, command):
        before, player = self.state, self.player
        assert isinstance(command.label(before), str)
        while True:
            outcome = resolve(before, command, None, player.answer)
            if isinstance(outcome, Done):
                break
            assert isinstance(outcome, Refusal)
            assert outcome.reason
            assert outcome.rule not in command.waived
            if not (outcome.rule and player.wild and player.now_and_then(0.6)):
                assert frozen(before) == self.contents[-1], "a refusal changed something"
                return
            command = command.waiving(outcome.rule)
        after = outcome.state
        assert frozen(before) == self.contents[-1], "a command changed the past"
        assert resolve(before, command, outcome.answers).state == after
        self.history.push(after, "Step")
        self.contents.append(frozen(after))
        assert Encounter.model_validate_json(self.contents[-1]).but(log=after.log) == after
        assert past_a_limit(before, after) is None
        entries = [after.log[index] for index in range(len(before.log), len(after.log))]
        arrived = (after.tokens.get(it.target.id) for it in entries if it.kind == "arrives")
        self.crowded |= bool(command.waived & CROWDING)
        self.crowded |= any(walled_in(after, token) for token in arrived if token)
        self.seen.update([type(command), *(entry.kind for entry in entries)])
        self.check_words(before, command, entries)
        self.check_tokens(after)
        self.check_turns(before, command, after, entries)

    def check_words(self, before, command, entries):
        for entry in entries:
            assert ENTRY.validate_json(entry.model_dump_json()) == entry
            assert "None" not in "".join(line_of(entry))
        for token in self.state.tokens.values():
            assert all(time_left(each, token) for each in token.effects)
        assert len(self.viewer.view(self.state).tokens) == len(self.state.tokens)
        if isinstance(command, Use):
            for strike in command.plan(before).strikes:
                odds = odds_of(before, strike)
                assert 0 <= odds.critical <= odds.hit <= 1

    def check_tokens(self, state):
        tokens = [token for token in state.tokens.values() if token.on_map]
        for token in tokens:
            assert token.hp <= token.sheet.full_hp
            assert all((item.charges or 0) >= 0 for item in token.sheet.items)
            assert self.crowded or can_stand(state.board, token.body, flies(token)), token.body
            assert self.player.wild or token.hp > 0 or not token.altitude
            self.seen.update({"large": token.sheet.size > 1, "dying": token.dying})
        for a, b in combinations((token for token in tokens if token.hp > 0), 2):
            assert self.crowded or not meet(state.board, a.body, b.body)

    def check_turns(self, before, command, after, entries):
        old, new = before.turn, after.turn
        # A battle waits for a party that has all left it in the middle of a turn.
        left = not any(token.in_party for token in after.tokens.values())
        if after.in_battle_time and not new and not (left and after.battle.suspended):
            assert not any(
                token.takes_turns and after.battle.place_of(token.id)
                for token in after.tokens.values()
            )
        if not (old and new):
            return
        assert move_left(after, after.acting) >= 0
        self.seen["interrupted"] += len(after.battle.interrupted)
        if new.began > old.began and before.battle.round == after.battle.round:
            place = before.battle.place_of(new.token)
            assert not place.started or place.delaying or new.token == old.token, "a second turn"
            assert new.token != old.token or any(entry.kind == "step_in" for entry in entries)
        if new.began != old.began or command.waived:
            return
        assert (old.action or not new.action) and (old.free_action or not new.free_action)
        if isinstance(command, Move | Step | SetAltitude):
            assert 0 <= new.moved - old.moved <= move_left(before, before.acting)
        else:
            assert new.moved == old.moved
        kinds, spent = {entry.kind for entry in entries}, new.moved - old.moved
        if isinstance(command, Move) and spent and kinds.isdisjoint({"fall", "chasm"}):
            whole = reachable(before, before.acting)[command.to]
            # A trap ends a move early, and the rest of the way is not paid for.
            assert spent <= whole if "trap_sprung" in kinds else spent == whole


def test_the_invariants_hold():
    battles = int(os.environ.get("BATTLES", 8))
    run_state_machine_as_test(
        Battles,
        settings=settings(
            max_examples=battles,
            stateful_step_count=30,
            # A smaller seed is no simpler a battle, so shrinking would only take minutes.
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )


def test_the_battles_reach_every_command_and_every_kind_of_event():
    """With fixed seeds, since what Hypothesis draws changes with its version and the source."""
    seen = Counter()
    for seed in range(60):
        battles = Battles()
        battles.lay_the_table(seed, wild=seed % 3 == 2)
        for turn in range(40):
            battles.play_on(turn)
        # Most of these need a page, a chest or an absence that one before them made.
        for _ in range(15 if battles.state.tokens else 0):
            battles.perform(battles.player.about_the_journal(battles.state, None))
            battles.perform(battles.player.about_loot(battles.state))
        for _ in range(8):
            if battles.state.tokens:
                battles.perform(battles.player.about_the_party(battles.state))
        # Of two hidden copies of a foe, the one that is revealed takes the lower number.
        for foe in [token for token in battles.state.tokens.values() if token.met][:1]:
            for _ in range(2):
                battles.perform(AddToken(foe.sheet, foe.space, hidden=True))
            battles.perform(SetHidden((max(battles.state.tokens),), False))
        battles.save_and_reopen()
        battles.teardown()
        seen += battles.seen
        # Each new command makes every other one rarer, so this plays on until all have come up.
        if seed >= 19 and not not_reached(seen):
            break
    assert not_reached(seen) == set()


def not_reached(seen):
    modules = {each.__module__ for each in seen if isinstance(each, type)}
    commands = (each for each in AtomicCommand.__subclasses__() if each.__module__ in modules)
    wanted = {*commands, *CLASSES, "large", "dying", "interrupted"}
    return wanted - set(seen) - BETWEEN_SCENES
