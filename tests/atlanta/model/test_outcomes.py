"""Every cell of the three tables, written out from the rules, and judged by what it does."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from atomic_desktop.atlanta.commands.rolling import Accept, Act, odds_of
from atomic_desktop.atlanta.model.character import Stunt, rated
from atomic_desktop.atlanta.model.fate_dice import Throw
from atomic_desktop.atlanta.model.roll import Aspect, Picks
from atomic_desktop.core.commands import resolve
from tests.atlanta.scenario import ANN, FAIL, STYLE, SUCCEED, TIE, TROLL, CombatScenario

# Fail | Tie | Succeed | With style. A failure is by two shifts.
RULES = """
equal  overcome  | face | threat face | threat | threat boost
equal  attack    | face | face boost | success | success boost
equal  advantage | face | boost | aspect1 | aspect2 OR aspect1 aspect1
equal  defend    | harm2 | | | boost
higher overcome  | threat face | threat | threat boost | threat success
higher attack    | face | success face OR boost | success success OR success boost
                 | success success aspect1 OR success success boost
higher advantage | | aspect1 | aspect2 | aspect2 success
higher defend    | harm2 | | boost | success
lower  overcome  | face target+2 | face | threat face | threat
lower  attack    | face target+2 | face | success face OR boost | success
lower  advantage | face | face boost | boost OR aspect1 face | aspect1
lower  defend    | harm4 | stress OR next+2 | |
""".replace("\n                 |", " |")
SCALE_OF_TROLL = {"equal": "Supernatural", "higher": "Mundane", "lower": "Godlike"}
CELLS = [
    (*head.split(), dice, cell.split("OR"))
    for head, *cells in (line.split("|") for line in RULES.strip().splitlines())
    for dice, cell in zip((FAIL, TIE, SUCCEED, STYLE), cells, strict=True)
]


def test_there_are_48_outcomes_and_7_choices():
    assert len(CELLS) == 48
    assert sum(len(branches) == 2 for *_, branches in CELLS) == 7


@pytest.mark.parametrize(
    ("scale", "action", "dice", "choice", "branches"),
    [(*cell, at, branches) for *cell, branches in CELLS for at in range(len(branches))],
)
def test_outcome(scale, action, dice, choice, branches):
    fight = CombatScenario(scale=SCALE_OF_TROLL[scale], aspects=[Aspect(name="Fire", kind="bad")])
    if action == "defend":
        fight.roll("attack", FAIL, footing="equal")
    fight.do(Act(ANN, TROLL, action, 5, dice))
    asked = getattr(resolve(fight.now, Accept(ANN)), "options", ("no choice",))
    assert len(asked) == len(branches)
    fight.do(Accept(ANN, Picks(choice=choice, ends=5)))

    seen = ["success"] * fight.troll.successes + ["stress"] * fight.ann.stress
    seen += [] if 5 in fight.now.aspects else ["threat"]
    seen += [f"next+{fight.ann.setback}"] if fight.ann.setback else []
    seen += [
        kind if kind == "boost" else f"{kind}{n}" for kind, n in fight.aspects if kind != "bad"
    ]
    for kind, amount in fight.owed:
        if kind == "absorb":
            seen.append(f"harm{amount}")
        else:
            seen += ["face", *([f"target+{amount}"] if amount else [])]
    assert sorted(seen) == sorted(branches[choice].split())
    assert fight.ann.approaches[5].spent == (action != "defend")


@pytest.mark.parametrize("power", range(-3, 12))
def test_the_odds_match_all_81_rolls(power):
    ann = {"approaches": rated(3, 2, 2, 1, 1, 0), "stunts": (Stunt(name="Knack", bonus=2),)}
    fight = CombatScenario(ann, power=power)
    by_rule, by_engine = Counter(), Counter()
    for faces in product((-1, 0, 1), repeat=4):
        over = sum(faces) + 3 + 2 - power
        by_rule[
            "fail" if over < 0 else "tie" if not over else "succeed" if over < 3 else "style"
        ] += 1
        act = Act(ANN, TROLL, "attack", 0, ",".join(map(str, faces)), (0,))
        by_engine[resolve(fight.now, act).state.step_of(ANN).roll.outcome] += 1
    assert by_engine == by_rule
    assert odds_of(act.planned(fight.now)) == {
        outcome: Fraction(by_rule[outcome], 81) for outcome in ("fail", "tie", "succeed", "style")
    }


@pytest.mark.parametrize(
    "text",
    ["+ - 0 +", "+-0+", "[+][-][ ][+]", "[+] [−] [] [+]", "1,-1,0,1", "1, -1, 0, +1", "[1,-1,0,1]"],
)
def test_dice_as_forums_write_them(text):
    assert Throw.parse(text) == Throw(sum=1, faces=(1, -1, 0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "4dF: [-1, 0, 1, 1] = 1",
        "- 0 + + = +1",
        "[-, , +, +]",
        "[4dF=-1, 0, 1, 1]",
        "Rolled 4dF: **(–, blank, +, +)** → 1",
        "[b]－０＋＋[/b] (+1)",
        "1 [-1, 0, 1, 1]",
        "4dF -1 0 1 1",
        "4dF (- 0 + +) Total: 1",
        "Result: -;0;+;+ -> 1",
        "(-1+0+1+1) = 1",
        "[-][_][+][+] = 1",
    ],
)
def test_a_dice_rollers_whole_line(text):
    assert Throw.parse(text) == Throw(sum=1, faces=(-1, 0, 1, 1))


@pytest.mark.parametrize(
    ("text", "total"),
    [("4dF = -2", -2), ("0", 0), ("1", 1), ("-1", -1), ("+4", 4), ("−3", -3), ("0000", 0)],
)
def test_the_sum_alone(text, total):
    assert Throw.parse(text).sum == total


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("+ - 0 + +", "four dice, not 5"),
        ("[+][-][ ]", "four dice, not 3"),
        ("+", "four dice, not 1"),
        ("5", "not 5"),
        ("1,2,0,1", "“2” is not a face"),
        ("4dF", "Type four dice"),
        ("4dF: [-1, 0, 1, 1] = 2", "add up to +1, not +2"),
        ("- 0 + + = -1", "add up to +1, not −1"),
        ("2 (- 0 + +)", "add up to +1, not +2"),
        ("4dF+2", "without the modifier"),
        ("4dF+2: [-1, 0, 1, 1] = 3", "without the modifier"),
        ("[-1, 0, 1, 1] + 2 = 3", "without the modifier"),
        ("1, , 1, 1", "four dice, not 3"),
        ("3dF: + + -", "not a face"),
        ("+ - + 1", "a die or their sum"),
        ("++++ = ----", "two rolls"),
        ("", "Type four dice"),
    ],
)
def test_bad_dice_are_refused(text, reason):
    assert reason in CombatScenario().refused(Act(ANN, TROLL, "attack", 0, text))
