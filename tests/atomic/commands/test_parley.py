import pytest

from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.parley import JudgeParley, Plead
from atomic_desktop.atomic.commands.setup import RemoveTokens
from atomic_desktop.atomic.commands.turns import Delay, EndTurn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.character import Trait
from atomic_desktop.atomic.model.modifiers import Ticks
from atomic_desktop.atomic.rules.parley import tally
from tests.atomic.scenario import Scenario, duel, effect, power, use
from tests.board.maps import walled

WIN, LOSE = 15, 2


def party(size, **fields):
    """The PCs act first, then the one foe."""
    table = Scenario()
    pcs = [table.pc(f"PC {n}", (n, 0), basic_range=9, **fields) for n in range(size)]
    foe = table.npc("Foe", (0, 1), level=9)
    table.start()
    return table, pcs, foe


def stage(table):
    return table.state.battle.parley and table.state.battle.parley.stage


def agreed():
    """Paused in the foe's turn."""
    table, hero, foe = duel(
        powers=[power(effect("speed", "self", amount=1, rounds=5), at_will=False)]
    )
    table.do(use(hero))
    table.skip(2)
    table.do(Plead(hero, foe), WIN)
    table.end()
    table.do(JudgeParley(True))
    return table, hero, foe


def test_the_roll_uses_the_best_trait_or_the_one_picked():
    table, hero, foe = duel(mind=Trait(attack=6), foe={"mind": Trait(defense=18)})
    for trait, numbers in (None, (6, 18)), ("spirit", (0, 10)):
        strike = Plead(hero, foe, trait).strike(table.state)
        assert (strike.attack_total, strike.defense_total) == numbers


@pytest.mark.parametrize(
    ("bonus", "face", "outcome"),
    [(50, 1, "fumble"), (0, 19, "miss"), (0, 20, "hit"), (-50, 20, "hit")],
)
def test_a_1_fails_and_a_20_succeeds(bonus, face, outcome):
    table, hero, foe = duel(attack=bonus, critical=18, foe={"defense": 25})
    table.do(Plead(hero, foe), face)
    assert table.last("plea").check.outcome == outcome


def test_it_is_no_attack_and_reaches_any_enemy_that_perceives_the_speaker():
    table = Scenario(walled((4, 0, 4, 5.5)))
    taunter, hero = table.npc("Taunter", (2, 5)), table.pc("Hero", (1, 5))
    far = table.npc("Far", (11, 5))
    table.pc("Flanker", (3, 5))
    table.start()
    table.do(attack(taunter, hero, using="head_games"), 15)
    table.end()
    for listener in taunter, far:
        strike = Plead(hero, listener).strike(table.state)
        assert (strike.attack_total, strike.defense_total) == (0, 10)
    table.asked(Plead(hero, far))
    table.do(SetHidden((hero,), True))
    assert table.refused(Plead(hero, far)).rule == "hidden"


@pytest.mark.parametrize(
    ("faces", "chance"),
    [
        ([WIN], True),
        ([WIN, None], False),
        ([WIN, LOSE, WIN], True),
        ([WIN, None, None], False),
        ([WIN, WIN, LOSE, None], False),
        ([WIN, WIN, None, WIN], True),
    ],
)
def test_more_than_half_must_succeed_once_all_have_had_a_turn(faces, chance):
    table, pcs, foe = party(len(faces))
    for pc, face in zip(pcs, faces, strict=True):
        if face:
            table.do(Plead(pc, foe), face)
        assert stage(table) == "open"
        table.end()
    assert stage(table) == ("judging" if chance else None)


def test_a_member_who_acted_before_it_opened_needs_another_turn_and_the_downed_do_not_count():
    table, (first, second, third), foe = party(3)
    table.set_hp(third, 0)
    table.end()
    table.do(Plead(second, foe), WIN)
    assert table.skip(3) == [third, foe, first]
    assert (stage(table), tally(table.state).needed) == ("open", 2)
    table.do(Plead(first, foe), WIN)
    table.end()
    assert stage(table) == "judging"


def test_a_lost_turn_counts_as_withholding():
    table, pcs, foe = party(3)
    for pc in pcs[:2]:
        table.do(Plead(pc, foe), WIN)
        table.end()
    table.do(Delay())
    assert stage(table) == "open"
    table.end(1)
    assert stage(table) == "judging"


def test_the_count_is_made_before_the_next_turns_bleeding():
    table = Scenario()
    first, second, foe = table.pc("A", (0, 0)), table.pc("B", (1, 0)), table.npc("Foe", (0, 1))
    table.start(first, foe, second)
    table.do(Plead(first, foe), LOSE)
    table.skip(2)
    table.do(Plead(second, foe), WIN)
    table.give(first, "damage", dice="100")
    table.end()
    assert stage(table) is None


def test_play_waits_for_the_gms_answer_and_goes_on_after_a_no():
    table, hero, foe = duel()
    table.do(Plead(hero, foe), WIN)
    assert table.refused(JudgeParley(True)).rule == "parley"
    table.end()
    assert table.refused(EndTurn()).rule == table.refused(Delay()).rule == "parley"
    table.do(JudgeParley(False))
    assert table.skip(1) == [hero]


@pytest.mark.parametrize("at", ["the listener", "a latecomer"])
def test_one_attack_by_the_side_ends_the_attempt_even_a_miss(at):
    table, (first, second), foe = party(2)
    late = table.npc("Late", (5, 5))
    table.do(Plead(first, foe), LOSE)
    table.end()
    table.do(attack(second, foe if at == "the listener" else late), 1)
    assert stage(table) is None


def test_the_other_sides_attacks_do_not_end_the_attempt():
    table, (first, second), foe = party(2)
    table.end()
    table.do(Plead(second, foe), WIN)
    table.end()
    table.do(attack(foe, first), LOSE)
    assert stage(table) == "open"


def test_a_yes_pauses_the_battle_and_a_hostile_act_resumes_it_as_it_was():
    table, hero, foe = agreed()
    order, effects = table.state.battle.order, table[hero].effects
    assert not table.state.in_battle_time
    table.do(Move(hero, (20, 2)))
    table.do(Move(hero, (2, 2)))
    table.do(attack(hero, foe, using="head_games"), LOSE)
    assert (table.acting, table.round, table.state.battle.order) == (foe, 2, order)
    assert (table[hero].spent, table[hero].effects) == ((0,), effects)
    assert table.state.turn.action


def test_breaking_the_pause_in_ones_own_turn_takes_that_turns_action():
    table, hero, foe = agreed()
    table.do(attack(foe, hero), LOSE)
    assert (table.acting, table.state.turn.action) == (foe, False)


def test_no_turn_starts_during_the_pause():
    table, hero, foe = agreed()
    table.give(hero, "damage", dice="5", rounds=3)
    table.do(RemoveTokens((foe,)))
    assert table[hero].hp == 100
    table.do(JudgeParley(False))
    assert (table.acting, table[hero].hp) == (hero, 95)


def test_a_delaying_victim_steps_in_at_once_and_then_the_offenders_turn_goes_on():
    table = Scenario()
    speaker, foe = table.pc("Speaker", (0, 0)), table.npc("Foe", (1, 1))
    traitor, last = table.pc("Traitor", (2, 2)), table.pc("Last", (9, 9))
    table.start()
    table.do(Plead(speaker, foe), WIN)
    table.end()
    table.do(Delay())
    table.do(Move(traitor, (2, 1)))
    table.do(attack(traitor, foe), WIN, 3, 0)
    assert (table.acting, table[foe].hp) == (foe, 97)
    table.do(attack(foe, traitor), LOSE)
    table.end()
    turn = table.state.turn
    assert (turn.token, turn.action, turn.moved) == (traitor, False, 1)
    assert table.skip(2) == [last, speaker]


def test_the_offered_modifiers():
    table, (first, second, third), foe = party(3, level=5)

    def numbers(speaker, *ticked):
        strike = Plead(speaker, foe, ticks=Ticks(on=frozenset(ticked))).strike(table.state)
        return strike.attack_total, strike.defense_total - 10

    assert [numbers(first, key) for key in ("", "desperate", "friends")] == [(0, 0), (0, 6), (4, 0)]
    for pc in first, second:
        table.do(Plead(pc, foe), LOSE)
        table.end()
    assert numbers(third) == (4, 0), "a Minor bonus for each other member"
    table.do(attack(third, foe), LOSE)
    table.skip(2)
    table.do(Plead(first, foe), LOSE)
    assert numbers(second) == (0, 3), "they were attacked after a Parley"
