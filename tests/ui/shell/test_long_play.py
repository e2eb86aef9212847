"""Whatever a session accepts, a step at a time, can be saved and opened again."""

from dataclasses import dataclass
from random import Random
from zipfile import ZipFile

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.model.events.battle import BattleStarted
from atomic_desktop.atomic.model.events.gm import Overridden
from atomic_desktop.board.fog.last_seen import LastSeen
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.commands import Command
from atomic_desktop.core.log import Log
from atomic_desktop.files import limits
from atomic_desktop.ui.session import Session
from tests.files.encounters import huge, mid_turn
from tests.files.odd_encounters import combat

pytestmark = pytest.mark.usefixtures("qapp")


@dataclass(frozen=True)
class Become(Command):
    state: object

    def label(self, state):
        return "Step"

    def apply(self, state, referee):
        return self.state


def reopened(state, folder):
    api.save(state, folder / "long.atomic")
    return api.load(folder / "long.atomic")


def until_refused(state, step, folder, most=600):
    session = Session(state)
    for at in range(most):
        if not session.perform(Become(step(session.state, at))):
            break
    assert reopened(session.state, folder) == session.state
    assert at > 1
    return session.refusal.reason


def test_a_very_long_log_is_played_on_and_saved_whole(tmp_path):
    session = Session(huge(walls=0, entries=160_000, tokens=1))
    assert session.perform(api.ChangeHp((1,), "-1"))
    assert reopened(session.state, tmp_path).log == session.state.log


@pytest.mark.parametrize("game", [mid_turn, combat])
def test_a_log_of_long_entries_is_saved_whole_and_a_lost_part_is_noticed(game, tmp_path):
    state = game()
    field = "ambushers" if state.game == "atomic" else "what"
    first = BattleStarted() if state.game == "atomic" else state.log[0]
    entries = (first.but(**{field: f"{n}{',' * 19_000}"}) for n in range(300))
    state = state.but(log=state.log.plus(entries))
    assert reopened(state, tmp_path) == state
    with ZipFile(tmp_path / "long.atomic") as old, ZipFile(tmp_path / "cut.atomic", "w") as cut:
        for name in old.namelist():
            if not name.startswith("log-2-"):
                cut.writestr(name, old.read(name))
    with pytest.raises(api.FileError, match="part of its log is missing"):
        api.load(tmp_path / "cut.atomic")


def stroke(random):
    return Wall(*(random.uniform(0, 20) for _ in range(4)))


@pytest.mark.parametrize("count", [1, 40])
def test_walls_tangled_a_stroke_at_a_time(tmp_path, count):
    def step(state, _):
        walls = state.board.walls.changed(stroke(random) for _ in range(count))
        return state.but(board=state.board.but(walls=walls))

    random = Random(1)
    state = api.Encounter(board=api.Board(walls=Walls(stroke(random) for _ in range(700))))
    assert "walls cross" in until_refused(state, step, tmp_path)


def test_walls_tangled_in_what_the_players_remember(tmp_path):
    def step(state, _):
        walls = state.fog.last_seen.walls.changed(stroke(random) for _ in range(40))
        return state.but(fog=state.fog.but(last_seen=LastSeen(walls=walls)))

    random, state = Random(1), api.Encounter()
    state = state.but(fog=state.fog.but(last_seen=LastSeen(walls=Walls())))
    assert "walls cross" in until_refused(state, step, tmp_path)


def test_erasing_the_plain_walls_that_made_a_tangle_bearable(tmp_path):
    def step(state, at):
        walls = state.board.walls.changed(remove=plain[at * 200 : at * 200 + 200])
        return state.but(board=state.board.but(walls=walls))

    random = Random(1)
    plain = [Wall(at % 100, 30 + at // 100, at % 100 + 0.5, 30 + at // 100) for at in range(8000)]
    walls = Walls([*plain, *(stroke(random) for _ in range(900))])
    state = api.Encounter(board=api.Board(width=120, height=120, walls=walls))
    assert "walls cross" in until_refused(state, step, tmp_path, 40)


def with_token(state, **changes):
    key, token = state.serial + 1, state.tokens[2]
    token = token.but(id=key, sheet=token.sheet.but(**changes))
    return state.but(tokens=state.tokens | {key: token}, serial=key)


def test_values_added_a_token_at_a_time(tmp_path):
    def step(state, _):
        return with_token(state, notes="," * 20_000)

    assert "5,000,000 values" in until_refused(mid_turn(), step, tmp_path, 300)


@pytest.mark.parametrize(
    ("limit", "changes", "words"),
    [
        ("MOST_JSON", lambda at: {"notes": "龍" * 20_000}, "Without its pictures"),
        ("MOST_BYTES", lambda at: {"art": Blob.of(bytes([at]) * 90_000)}, "pictures are over"),
    ],
)
def test_size_added_a_token_at_a_time(tmp_path, monkeypatch, limit, changes, words):
    def step(state, at):
        return with_token(state, **changes(at))

    monkeypatch.setattr(limits, limit, 2**20)
    assert words in until_refused(mid_turn(), step, tmp_path, 50)


@pytest.mark.parametrize(
    "changes",
    [
        {"log": Log([Overridden(reason="").but(reason="x" * 20_001)])},
        {"board": api.Board(walls=Walls([Wall(0, 0, 1e9, 0)]))},
    ],
)
def test_an_entry_or_a_wall_that_would_not_open_is_refused(changes):
    session = Session(api.Encounter())
    assert not session.perform(Become(session.state.but(**changes)))
