"""A seeded state machine plays the example to its end, with undo and reopening at every step."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from atomic_desktop.atlanta.commands.corrections import Correct
from atomic_desktop.atlanta.commands.gm_edits import Edit
from atomic_desktop.atlanta.commands.posting import MarkPosted
from atomic_desktop.atlanta.commands.rolling import Absorb, Accept, Act, Invoke, cheapest_absorption
from atomic_desktop.atlanta.commands.triggers import Dismiss, Fire, Spring
from atomic_desktop.atlanta.model.ledger import all_rolls, standing
from atomic_desktop.atlanta.model.roll import Picks
from atomic_desktop.atlanta.rules.costs import payments
from atomic_desktop.atlanta.text.log import worded
from atomic_desktop.atlanta.text.post import post_text
from atomic_desktop.core.commands import Done, app_dice, resolve
from atomic_desktop.core.history import History
from atomic_desktop.core.questions import Choice
from atomic_desktop.files.encounter.archive import read_encounter, write_encounter
from atomic_desktop.files.encounter.examples import examples


@cache
def example():
    (path,) = (each for each in examples() if each.stem == "Last Train to Five Points")
    return read_encounter(path)


def next_command(combat, random):
    pick, chance = random.choice, random.random()
    key = pick(list(combat.characters))
    who, step = combat.characters[key], combat.step_of(key)
    foes = [at for at, each in combat.opponents.items() if each.fighting] or list(combat.opponents)
    if chance < 0.1 and (rolls := list(all_rolls(combat))):
        approach = pick([None, None, *range(6)])
        return Correct(pick(rolls), str(random.randint(-4, 4)), approach=approach, dropped=(0,))
    if chance < 0.13:
        return pick([MarkPosted(), Fire(pick(foes), pick([0, 1]), key)])
    if chance < 0.3 and combat.queue:
        return pick([Spring, Spring, Dismiss])(pick(combat.queue).id)
    if step and step.roll:
        ways = [way for _, each in payments(combat, step.roll) for way in each]
        if ways and chance < 0.5:
            return Invoke(key, pick(ways), reroll=pick([True, False]))
        return Accept(key, Picks(ends=pick([None, *combat.aspects]), lowers=pick([None, "danger"])))
    if step and step.kind == "absorb":
        return Absorb(key, *cheapest_absorption(who, step.amount))
    if step:
        return Act(key, step.opponent, step.kind, pick([None, *range(6)]))
    action = pick(["attack", "attack", "attack", "overcome", "advantage"])
    return Act(
        key, pick(foes), action, pick(who.approaches_left or [0]), stunts=pick([(), (), (0,)])
    )


def check(combat, start):
    rolls = all_rolls(combat).values()
    for key, who in combat.characters.items():
        mine = [roll for roll in rolls if roll.character == key]
        spent = [at for at, each in enumerate(who.approaches) if each.spent]
        assert sorted(roll.slot for roll in mine if roll.spends) == spent
        paid = sum(each.paid == "fate" for roll in mine for each in roll.invokes)
        assert who.fate_points == start.characters[key].fate_points - paid
        assert who.stunts[0].used == sum(len(roll.stunts) for roll in mine)
        assert 0 <= who.stress <= who.stress_boxes
    won = Counter()
    for each in standing(combat, 0).values():
        if each.kind == "successes":
            won[each.cause] += each.amount
        elif each.kind == "negated":
            won[each.key] -= each.amount
    for key, foe in combat.opponents.items():
        kept = [won[roll.id] for roll in rolls if roll.opponent == key]
        assert foe.successes == sum(kept) and min(kept, default=0) >= 0
        assert foe.status != "eliminated" or foe.successes >= foe.toughness
    assert (combat.ending == "won") == all(not each.fighting for each in combat.opponents.values())
    text = post_text(combat)
    assert not any(t.name in text for foe in combat.opponents.values() for t in foe.triggers)


@pytest.mark.parametrize(
    ("seed", "settings", "toughness", "ending"),
    [
        (1, {}, 1, "won"),
        (4, {"raises": "next_action"}, 1, "won"),
        (3, {"defend_spends": True, "raises": "power"}, 9, "spent"),
    ],
)
def test_whole_combat(seed, settings, toughness, ending, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)  # Waiting for the disk proves nothing here.
    assert play(seed, settings, toughness, tmp_path / "fight.atomic").ending == ending


def play(seed, settings, toughness, path):
    random, start = Random(seed), example()
    start = start.but(settings=start.settings.but(**settings))
    for key, foe in start.opponents.items():
        start = resolve(start, Edit(key, foe.but(toughness=toughness))).state
    dice = app_dice(random)

    def oracle(question):
        return random.randrange(2) if isinstance(question, Choice) else dice(question)

    history, was = History(start), start.model_dump_json()
    for _ in range(5000):
        before = history.state
        if before.ending and not before.owed:
            assert all(worded(entry)[0] for entry in before.log)
            return before
        command = next_command(before, random)
        outcome = resolve(before, command, oracle=oracle)
        if isinstance(outcome, Done):
            write_encounter(outcome.state, path)
            reopened = read_encounter(path)
            assert reopened == outcome.state
            check(reopened, start)
            history.push(reopened, command.label(before))
            history.undo()
        assert history.state.model_dump_json() == was
        if isinstance(outcome, Done) and random.random() < 0.95:
            history.redo()
            was = history.state.model_dump_json()
    raise AssertionError("The combat never ended")
