"""The odds that are shown, against every way that the dice can fall in the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.skills import AidAnother, SkillCheck, skill_chance
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.rules.forced_movement import Where
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.core.commands import Done, resolve
from tests.atomic.scenario import Scenario, duel, effect, power, use
from tests.board.maps import drawn


def endings(state, command, answers=None, chance=Fraction(1)):
    """Each state that the command can end in, with its chance. A push goes for the ledge."""
    outcome = resolve(state, command, answers)
    if isinstance(outcome, Done):
        return [(outcome.state, chance)]
    if isinstance(outcome, Where):
        ways = Counter([min(outcome.falls)])
    else:
        dice = [range(1, faces + 1) for count, faces in outcome.dice.groups for _ in range(count)]
        ways = Counter(map(sum, product(*dice)))
    return [
        ending
        for answer, count in ways.items()
        for ending in endings(
            state, command, (answers or {}) | {outcome.key: answer}, chance * count / ways.total()
        )
    ]


def mean(found, read):
    return pytest.approx(float(sum(read(state) * chance for state, chance in found)))


def entries(state, kind):
    return [entry for entry in state.log if entry.kind == kind]


@pytest.mark.parametrize(
    ("dice", "own", "other", "given"),
    [
        (["2d6"], {"attack": 3, "damage": 2}, {"full_hp": 9}, {}),
        (["2d4+1"], {"critical": 15}, {"defense": 17, "full_hp": 9}, {}),
        (["1d6"], {"attack": -30}, {"full_hp": 6}, {}),
        (["1d8"], {"attack": 30}, {"full_hp": 4}, {"resistance": 3, "defenses": 2}),
        (["1d6-2"], {}, {"rank": "minion"}, {"bonus_hp": 2}),
        (["1d4", "1d3+1"], {"damage": -4}, {"full_hp": 4}, {"resistance": -1}),
        (["5"], {}, {"full_hp": 5, "rank": "pc", "side": "Foes"}, {"bonus_hp": 1}),
    ],
)
def test_hits_criticals_damage_and_drops(dice, own, other, given):
    table = Scenario()
    hero = table.pc(
        "Hero", (0, 0), powers=[power(*(effect("damage", dice=d) for d in dice))], **own
    )
    foe = table.npc("Foe", (4, 0), **other)
    table.npc("Screen", (2, 0))
    for kind, amount in given.items():
        table.give(foe, kind, amount=amount)
    odds = odds_of(table.state, table.strike(use(hero, foe)))
    found = endings(table.state, use(hero, foe))
    checks = [(entries(state, "attack")[0].check, chance) for state, chance in found]
    assert odds.hit == mean(checks, lambda check: check.success)
    assert odds.critical == mean(checks, lambda check: check.outcome == "critical")
    assert odds.needs == min(check.natural for check, _ in checks if check.success)
    assert odds.damage == mean(found, lambda s: sum(e.amount for e in entries(s, "damage")))
    assert odds.drop == mean(found, lambda state: not state.tokens[foe].standing)
    assert odds.over is None


@pytest.mark.parametrize(("bonus", "reaction", "size"), [(4, 2, 1), (9, -3, 2), (-9, 30, 1)])
def test_the_chance_of_going_over(bonus, reaction, size):
    table = Scenario(drawn("...##", "...##"))
    hero = table.pc("Hero", (0, 0), level=5, attack=bonus)
    foe = table.npc("Foe", (1, 0), reaction=reaction, size=size)
    push = attack(hero, foe, using="knock_around")

    def falls(state):
        return state.tokens[foe].status == "fallen"

    assert odds_of(table.state, table.strike(push)).over == mean(endings(table.state, push), falls)
    after_a_hit = endings(table.state, push, {"attack": 20})
    shown = table.asked(push, 20).options[3, 0]
    assert int(shown.partition("%")[0]) / 100 == mean(after_a_hit, falls)


@pytest.mark.parametrize("number", [-5, 12, 26, 40])
def test_skill_checks_with_aid(number):
    table = Scenario()
    hero, aide = table.pc("Hero", (0, 0), skills={"nature": 4}), table.pc("Aide", (1, 0), level=5)
    table.do(AidAnother(aide, hero, "nature", 5), 10)
    found = endings(table.state, SkillCheck(hero, "nature", number))
    assert skill_chance(table[hero], "nature", number) == mean(
        found, lambda state: state.log[-1].check.success
    )


@pytest.mark.parametrize("bonus", [-20, 3, 20])
def test_parley(bonus):
    table, hero, foe = duel(attack=bonus)
    plea = Plead(hero, foe)
    assert odds_of(table.state, plea.strike(table.state)).hit == mean(
        endings(table.state, plea), lambda state: state.log[-1].check.success
    )


@pytest.mark.parametrize("rolls", [False, True])
@pytest.mark.parametrize("marks", [(False, False), (True, True), (True, False)])
def test_effects_that_follow_the_roll(marks, rolls):
    prices = [effect("damage", "self", dice="1d3", only_on_hit=mark) for mark in marks]
    gift = effect("speed", "self", amount=1, rounds=1, only_on_hit=marks[0])
    drain = power(effect("damage", dice="1"), *prices, gift)
    table, hero, foe = duel(powers=[drain], full_hp=3, defense=5)
    command = use(hero, foe, roll_benefits=rolls)
    _, price, benefit = (odds_of(table.state, each) for each in command.plan(table.state).strikes)
    found = [(state.tokens[hero], chance) for state, chance in endings(table.state, command)]
    assert price.hit == mean(found, lambda token: token.hp < 3)
    assert price.damage == mean(found, lambda token: 3 - token.hp)
    assert price.drop == mean(found, lambda token: token.hp <= 0)
    faces = 11 if marks[0] else 16 if rolls else 19
    assert benefit.hit == faces / 20
