"""`atomic-encounter forecast`."""

import json
from pathlib import Path

import pytest

from atomic_desktop import api
from atomic_desktop.cli import main
from tests.atomic.scenario import Scenario, duel

EXAMPLES = Path(__file__).parents[2] / "resources" / "examples"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    api.save(duel(full_hp=5, foe={"full_hp": 5})[0].state, "duel.atomic")
    api.save(Scenario().state, "empty.atomic")


def test_it_prints_what_the_api_gives(capsys):
    assert main(["forecast", "duel.atomic", "--fights", "4", "--seed", "3", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts == api.forecast(api.load("duel.atomic"), 4, 3).facts()
    assert facts["fights"] == sum(facts["rounds"].values()) == 4


def test_it_reports_in_words_with_a_log(capsys):
    assert main(["forecast", "duel.atomic", "--fights", "4", "--log", "worst"]) == 0
    text = capsys.readouterr().out
    for words in (
        "Win for Party",
        "goes down",
        "Real players play differently",
        "Last side standing",
    ):
        assert words in text


@pytest.mark.parametrize(
    ("file", "more", "cause"),
    [
        ("empty.atomic", [], "two sides"),
        ("duel.atomic", ["--group", "Attic"], "no group “Attic”"),
        (str(EXAMPLES / "Last Train to Five Points.atomic"), [], "Only an Atomic battle"),
    ],
)
def test_bad_input_gives_one_line(file, more, cause, capsys):
    assert main(["forecast", file, *more]) == 1
    out, error = capsys.readouterr()
    assert not out and error.count("\n") == 1 and file in error and cause in error
