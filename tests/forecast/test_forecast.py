"""Whole battles, and what they add up to."""

import pickle
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from atomic_desktop.atomic.commands.gm_edits import SetGroup
from atomic_desktop.atomic.commands.parley import JudgeParley, Plead
from atomic_desktop.core.text import percent
from atomic_desktop.forecast.pool import ForecastRun, forecast
from atomic_desktop.forecast.simulation import BattleResult, ForecastError, outcome_of, play, set_up
from atomic_desktop.forecast.statistics import Forecast, chance_of
from tests.atomic.scenario import Scenario, duel
from tests.board.maps import drawn, walled
from tests.forecast.battlefields import anything, beats_walk_and_hit, four_against_six, mirrored

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def tallied(encounter, fights, seed=1, groups=()):
    setup = set_up(encounter, groups)
    found = Forecast(setup, seed)
    for number in range(fights):
        found.add(outcome_of(setup, seed, number))
    return found


def sure_duel():
    """Both miss only on a 1, so no Maneuver pays, and there is nowhere to go."""
    table = Scenario(drawn(".."))
    table.pc("Hero", (0, 0), attack=20, full_hp=6, reaction=3)
    table.npc("Foe", (1, 0), attack=20, full_hp=7)
    return table.state


def solved_duel():
    """The hero's chance, worked out from the rules without the engine."""
    # A Fumble misses, a natural 20 deals the most, and 18 faces roll the d4.
    damages = {damage: 0.9 / 4 + 0.05 * (damage == 4) for damage in range(1, 5)}

    @cache
    def wins(own, other):
        """For the one who is about to strike."""

        def by_hitting(own, other):
            return sum(
                p * (1 if d >= other else 1 - wins(other - d, own)) for d, p in damages.items()
            )

        # After two misses it is the same again.
        return (by_hitting(own, other) + 0.05 * (1 - by_hitting(other, own))) / (1 - 0.05**2)

    first = sum(a + 3 >= b for a in range(1, 21) for b in range(1, 21)) / 400
    return first * wins(6, 7) + (1 - first) * (1 - wins(7, 6))


def test_a_duel_that_can_be_solved_falls_inside_the_interval():
    found = tallied(sure_duel(), 600)
    wins = found.wins("Party")
    assert wins.low < solved_duel() < wins.high and wins.high - wins.low < 0.09
    assert found.fates[0].down.chance == found.wins("Foes").chance
    assert found.wins("Party").chance + found.wins("Foes").chance == pytest.approx(1)


def test_a_mirrored_battle_added_in_both_orders_is_even():
    setups = [set_up(mirrored(0, first, size=10)) for first in ("West", "East")]
    outcomes = [outcome_of(setups[number % 2], 1, number) for number in range(40)]
    winners = [outcome.winner for outcome in outcomes]
    west = chance_of(winners.count("West"), len(winners))
    assert west.low < 0.5 < west.high and not any(outcome.stalemate for outcome in outcomes)


def test_a_win_of_pcs_on_any_side_is_not_the_worst_battle():
    table = Scenario()
    for x, side in enumerate(("Party", "Rebels")):
        table.pc(side, (x, 0), side)
    table.npc("Ghoul", (5, 5))
    tally = Forecast(set_up(table.state), 1)
    tally.add(BattleResult(0, "Rebels", False, 3, (1,), (1,), (), {}, {}, 50))
    tally.add(BattleResult(1, "Foes", False, 3, (1, 2), (), (), {}, {}, 0))
    assert tally.worst == 1


def test_it_beats_walking_to_the_nearest_enemy_and_hitting_it():
    assert sum(beats_walk_and_hit(seed, size=16) for seed in range(16)) >= 0.75 * 16


def test_battles_on_generated_maps_end_with_nothing_refused():
    outcomes = [outcome_of(set_up(anything(seed)), seed, 0) for seed in range(20)]
    assert sum(outcome.winner is not None for outcome in outcomes) >= 18


def test_the_interval_is_wilsons():
    assert chance_of(81, 263) == pytest.approx((0.3080, 0.2553, 0.3662), abs=1e-4)
    assert chance_of(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)
    assert [percent(n / 1000) for n in (0, 1, 999, 1000)] == ["0%", "<1%", ">99%", "100%"]


def test_a_battle_that_cannot_end_is_a_stalemate():
    table = Scenario(walled((6, 0, 6, 12)))
    table.pc("Hero", (1, 1))
    table.npc("Foe", (9, 9))
    found = tallied(table.state, 2)
    assert found.stalemate.chance == 1 and found.wins("Party").chance == 0
    assert found.results[-1][0] == "Stalemate" and found.typical == 0 and not found.lengths


def test_it_goes_on_from_the_middle_of_a_fight():
    table, hero, foe = duel(attack=20, foe={"attack": 20, "damage": 200})
    table.skip(4)
    table.set_hp(foe, 1)
    outcome = outcome_of(set_up(table.state), 1, 0)
    assert (outcome.winner, outcome.rounds, outcome.damage) == ("Party", 1, {hero: 1})
    table.end()
    outcome = outcome_of(set_up(table.state), 1, 0)
    assert (outcome.winner, outcome.down, outcome.dead) == ("Foes", (hero,), (hero,))


def test_a_paused_battle_is_forecast_as_if_the_parley_ended():
    table, hero, foe = duel(full_hp=3, foe={"full_hp": 3})
    table.do(Plead(hero, foe), 19)
    table.end()
    table.do(JudgeParley(True))
    assert outcome_of(set_up(table.state), 1, 0).winner


def test_a_push_into_a_chasm_is_counted_for_both():
    table = Scenario(drawn("..#"))
    ogre, hero = table.npc("Ogre", (0, 0), attack=40, defense=60), table.pc("Hero", (1, 0))
    found = tallied(table.state, 3)
    (fate,) = found.fates
    assert (fate.down.chance, fate.dies.chance, fate.falls.chance) == (1, 0, 1)
    assert {each.token.id: each.thrown for each in found.dealt} == {ogre: 1, hero: 0}


def test_only_the_chosen_groups_fight():
    table = Scenario()
    table.pc("Hero", (0, 0))
    for x, group in enumerate(("Crypt", "Gate"), 1):
        table.do(SetGroup((table.npc(group, (x, 0)),), group))
    assert [token.name for token in set_up(table.state, ["Gate"]).cast] == ["Hero", "Gate"]
    with pytest.raises(
        ForecastError, match=r"two sides\. Choose from the groups “Crypt” and “Gate”"
    ):
        set_up(table.state)
    with pytest.raises(ForecastError, match="There is no group “Attic”"):
        set_up(table.state, ["Attic"])
    table.start(1, 2)
    first = next(play(set_up(table.state, ["Gate"]), 1, 0))
    assert len(first.battle.order) == 3


def test_the_typical_and_the_worst_battle_can_be_read():
    found = tallied(sure_duel(), 30)
    likeliest = max(found.sides, key=found.wins)
    assert f"Last side standing: {likeliest}" in found.log(found.typical)
    assert "Last side standing: Foes" in found.log(found.worst)
    outcomes = [outcome_of(found.setup, 1, number) for number in range(30)]
    assert len(outcomes[found.worst].dead) == max(len(each.dead) for each in outcomes)


def test_a_forecast_keeps_nothing_for_each_battle():
    found = tallied(sure_duel(), 0)
    outcomes = [outcome_of(found.setup, 1, number) for number in range(10)]
    sizes = []
    for _ in range(2):
        for number in range(3000):
            found.add(outcomes[number % 10]._replace(number=number))
        sizes.append(len(pickle.dumps(found)))
    assert sizes[0] == sizes[1]


def test_one_seed_gives_one_result_on_any_number_of_cores():
    encounter = mirrored(1, size=10)
    here, there = tallied(encounter, 6, seed=7), forecast(encounter, 6, 7, cores=2)
    assert (here.facts(), here.typical, here.worst) == (there.facts(), there.typical, there.worst)
    assert tallied(encounter, 6, seed=8).facts()["damage"] != here.facts()["damage"]


def test_a_worker_that_is_killed_is_reported():
    with closing(ForecastRun(set_up(four_against_six()), 1000, 1, cores=1)) as run:
        run.workers[0].kill()
        with pytest.raises(ForecastError, match="was stopped"):
            run.collect(None)


PARENT = """
import pickle, sys, PySide6.QtCore
from atomic_desktop.forecast.pool import ForecastRun
run = ForecastRun(pickle.loads(sys.stdin.buffer.read()), 10**6, 1, cores=1)
run.collect(None)
print(run.workers[0].pid, flush=True)
while True:
    run.collect(None)
"""


@linux
def test_a_worker_never_imports_qt_and_dies_with_its_parent(tmp_path):
    script = tmp_path / "app.py"
    script.write_text(PARENT)
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, script], stdin=pipe, stdout=pipe) as parent:
        try:
            parent.stdin.write(pickle.dumps(set_up(sure_duel())))
            parent.stdin.close()
            maps = Path(f"/proc/{int(parent.stdout.readline())}/maps")
            loaded = maps.read_text()
        finally:
            parent.kill()
    assert "shapely" in loaded and "PySide6" not in loaded
    for _ in range(300):
        if not _text_of(maps):
            break
        time.sleep(0.1)
    assert not _text_of(maps)


def _text_of(path):
    try:
        return path.read_text()
    except OSError:
        return ""
