"""Targets, effects and how long they last."""

import pytest

from atomic_desktop.atomic.commands.gm_edits import ChangeHp, SetStatus
from atomic_desktop.atomic.commands.movement import SetAltitude
from atomic_desktop.atomic.commands.setup import RemoveTokens
from atomic_desktop.atomic.commands.turns import Delay, PassRound
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.modifiers import bonus_hp, effect_total
from atomic_desktop.atomic.rules.targeting import Picked
from tests.atomic.scenario import Scenario, duel, effect, power, use
from tests.board.maps import drawn, walled


def caster(*effects, board=None, space=(1, 5), **fields):
    table = Scenario(board)
    return table, table.pc("Caster", space, powers=[power(*effects)], **fields)


def hurt(table):
    return {token.name: 100 - token.hp for token in table.state.tokens.values() if token.hp < 100}


def test_each_effect_has_its_own_targets_and_range():
    table, hero = caster(
        effect("damage", dice="4", reach=1), effect("speed", count=2, amount=1, rounds=1, reach=3)
    )
    foe, ally, far = table.npc("Foe", (2, 5)), table.pc("Ally", (1, 8)), table.pc("Far", (1, 9))
    assert table.refused(use(hero, foe, far)).rule == "range"
    assert table.refused(use(hero, ally, ally)).rule == "ally"
    assert table.refused(use(hero, foe, [hero, ally, far])).rule == "count"
    table.do(use(hero, foe, [hero, ally]), 2)
    assert hurt(table) == {}
    assert table[ally].effects, "a miss does not take away the benefit"


def test_an_area_hits_friend_foe_and_user():
    table, hero = caster(effect("damage", "area", count=3, dice="4"))
    table.pc("Ally", (2, 4))
    table.npc("Foe", (3, 6))
    table.npc("Outside", (4, 5))
    table.do(use(hero, (1, 4)), 15)
    assert hurt(table) == {"Caster": 4, "Ally": 4, "Foe": 4}


def test_pitfall_5_an_area_hits_a_large_creature_once_and_nobody_behind_a_wall():
    table, hero = caster(effect("damage", "area", count=3, dice="4"), board=walled((7, 0, 7, 12)))
    table.npc("Corner", (4, 3), size=2)
    table.npc("Two Spaces", (5, 6), size=2)
    table.npc("Behind", (7, 5))
    command = use(hero, (5, 4))
    assert set(command.plan(table.state).spaces) == {(x, y) for x in (5, 6) for y in (4, 5, 6)}
    table.do(command, 15)
    assert hurt(table) == {"Corner": 4, "Two Spaces": 4}


def test_an_area_spreads_from_the_most_central_space_in_line_of_effect():
    table, hero = caster(effect("damage", "area", count=3, dice="4"), board=walled((6, 0, 6, 12)))
    table.npc("This side", (5, 4))
    table.npc("Middle", (6, 5))
    assert table.refused(use(hero, (6, 4))).rule == "line_of_effect"
    table.do(use(hero, (5, 4)), 15)
    assert hurt(table) == {"This side": 4}


def test_an_area_needs_one_space_in_range_and_cover_is_measured_from_it():
    blast = effect("damage", "area", count=5, dice="4", reach=5)
    table, hero = caster(blast, board=walled((4, 6, 4, 12)))
    table.npc("Round the corner", (4, 7))
    assert table.refused(use(hero, (7, 3))).rule == "range"
    assert table.strike(use(hero, (4, 3))).defense_total == 10


def test_chosen_spaces_and_auras():
    table, hero = caster(effect("damage", "spaces", count=2, dice="4"))
    table.npc("Large", (4, 4), size=2)
    table.npc("Small", (4, 8))
    table.do(use(hero, Picked(spaces=((4, 4), (5, 5)))), 15)
    assert hurt(table) == {"Large": 4}
    table, hero = caster(effect("damage", "aura", count=2, dice="4"), board=walled((0, 6, 12, 6)))
    table.pc("Ally", (3, 3))
    table.npc("Far", (4, 5))
    table.npc("Walled off", (1, 6))
    table.do(use(hero), 15)
    assert hurt(table) == {"Ally": 4}


def test_a_trap_needs_no_user():
    table, hero, _ = duel()
    darts = power(effect("damage", "area", dice="1d6"), name="Darts")
    table.do(Use(None, darts, (Picked(spaces=((2, 2),)),), bonus=4), 6, 5)
    assert (table[hero].hp, table.state.turn.action) == (95, True)


def test_move_enemy_is_a_push_with_a_ledge_check_and_no_size_penalty():
    table, hero = caster(
        effect("move_enemy", amount=3), board=drawn("...##", "...##"), space=(0, 0)
    )
    ogre = table.npc("Ogre", (1, 0), size=2)
    table.do(use(hero, ogre), 10, (3, 0), 9)
    assert table[ogre].status == "fallen"


@pytest.mark.parametrize(("kind", "through"), [("move_ally", False), ("teleport_ally", True)])
def test_allies_are_moved_round_walls_and_teleported_through(kind, through):
    table, hero = caster(effect(kind, amount=2), board=walled((3, 0, 3, 12)))
    ally = table.pc("Ally", (2, 5))
    options = table.asked(use(hero, ally)).options
    assert ((4, 5) in options) == through
    assert (1, 5) not in options
    assert (2, 8) not in options
    table.do(use(hero, ally), (2, 7))
    assert table[ally].space == (2, 7)


def test_bonus_hp_are_lost_first():
    table, hero, _ = duel()
    table.give(hero, "bonus_hp", amount=10)
    table.do(ChangeHp((hero,), "-6"))
    assert (table[hero].hp, bonus_hp(table[hero])) == (100, 4)
    table.do(ChangeHp((hero,), "-6"))
    assert (table[hero].hp, table[hero].effects) == (98, ())


def cast(does, target, *answers, level=1, **options):
    """The order is Before, Source, After, and the Source has just used the Power."""
    table = Scenario()
    side = "Foes" if does.harmful else "Party"
    tokens = {
        "before": table.pc("Before", (0, 0), side),
        "source": table.pc(
            "Source", (1, 0), level=level, damage=5, healing=5, powers=[power(does)]
        ),
        "after": table.pc("After", (2, 0), side),
    }
    table.start()
    table.end()
    table.set_hp(tokens[target], 50)
    table.do(use(tokens["source"], tokens[target], **options), *answers)
    return table, tokens[target]


def watch(table, read, turns=8):
    """Its value now, and then in the turns of After, Before, Source, After and so on."""
    seen = [read()]
    for _ in range(turns):
        table.end()
        seen.append(read())
    return seen


def test_damage_comes_on_the_hit_and_then_as_the_targets_turns_start():
    table, foe = cast(effect("damage", dice="2", rounds=3), "before", 10)
    assert watch(table, lambda: table[foe].hp) == [43, 43, 41, 41, 41, 39, 39, 39, 39]
    assert not table[foe].effects


@pytest.mark.parametrize(
    ("target", "hp"),
    [
        ("after", [57, 57, 59, 59, 59, 61, 61, 61, 61]),
        ("source", [57, 57, 57, 57, 59, 59, 59, 61, 61]),
    ],
)
def test_healing_comes_at_once_and_then_as_the_targets_later_turns_end(target, hp):
    table, ally = cast(effect("healing", dice="2", rounds=3), target)
    assert watch(table, lambda: table[ally].hp) == hp


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.parametrize(
    ("kinds", "amount", "target", "turns"),
    [
        ("attack defenses speed damage_bonus", -1, "before", 2),
        ("attack defenses speed damage_bonus", -1, "after", 2),
        ("attack speed damage_bonus", 1, "after", 1),
        ("attack speed damage_bonus", 1, "before", 2),
        ("attack speed damage_bonus", 1, "source", 3),
        ("defenses resistance bonus_hp", 1, "source", 2),
        ("defenses resistance bonus_hp", 1, "after", 2),
        ("defenses resistance bonus_hp", 1, "before", 2),
    ],
)
def test_for_how_many_later_turns_an_effect_holds(kinds, amount, target, turns, rounds):
    for kind in kinds.split():
        does = effect(kind, amount=amount, rounds=rounds)
        table, bearer = cast(does, target, *[10] * (amount < 0))
        table.skip(turns + 3 * (rounds - 1))
        assert effect_total(table[bearer], kind) == amount
        table.end()
        assert not table[bearer].effects


@pytest.mark.parametrize("modifier_type", ["power", "gm"])
def test_a_critical_adds_tier_to_a_penalty_for_one_round(modifier_type):
    does = effect("speed", amount=-1, rounds=2, type=modifier_type)
    table, foe = cast(does, "after", 20, level=9)
    assert watch(table, lambda: effect_total(table[foe], "speed"), 6) == [-4, -4, -4, -1, -1, -1, 0]


@pytest.mark.parametrize(
    ("kind", "seen"),
    [("attack", [5, 5, 2, 2, 2, 0, 0, 0, 0]), ("bonus_hp", [5, 5, 5, 2, 2, 2, 0, 0, 0])],
)
def test_a_critical_adds_tier_to_a_benefit_for_one_round(kind, seen):
    table, ally = cast(effect(kind, amount=2, rounds=2), "after", 20, level=9, roll_benefits=True)
    assert watch(table, lambda: effect_total(table[ally], kind)) == seen


def test_an_instant_bonus_on_oneself_is_for_that_power_alone():
    aimed = power(
        effect("attack", "self", amount=3),
        effect("damage_bonus", "self", amount=2),
        effect("damage", dice="5"),
    )
    table, hero, foe = duel(powers=[aimed])
    table.do(use(hero, foe), 7)
    assert (table[foe].hp, table[hero].effects) == (93, ())


@pytest.mark.parametrize(
    "does", [effect("speed", amount=-1, rounds=2), effect("defenses", amount=1, rounds=2)]
)
@pytest.mark.parametrize("fate", ["dies", "flees", "is removed"])
def test_an_effect_outlives_its_source_by_exactly_its_length(does, fate):
    def length(gone):
        table, bearer = cast(does, "after", *[10] * does.harmful)
        source = table.acting
        table.end()
        if gone:
            fates = {"dies": ChangeHp((source,), "999"), "flees": SetStatus((source,), "fled")}
            table.do(fates.get(fate, RemoveTokens((source,))))
        while table[bearer].effects or table.acting == source:
            table.end()
        return table.round, table.acting

    assert length(gone=True) == length(gone=False)


def test_the_same_power_from_the_same_source_renews_and_others_all_tick():
    cut = power(effect("damage", dice="1", rounds=3), name="Cut")
    table = Scenario()
    hero = table.pc("Hero", (0, 0), powers=[cut, cut.but(name="Burn")])
    ally, foe = table.pc("Ally", (1, 0), powers=[cut]), table.npc("Foe", (1, 1))
    table.do(use(hero, foe), 10)
    table.do(PassRound())
    table.do(use(hero, foe), 10)
    assert [each.left for each in table[foe].effects] == [2]
    table.do(use(hero, foe, using="power:1"), 10)
    table.do(use(ally, foe), 10)
    before = table[foe].hp
    table.do(PassRound())
    assert table[foe].hp == before - 3


@pytest.mark.parametrize("source", [None, "outside the order"])
def test_a_penalty_with_no_source_in_the_order_costs_its_bearer_a_whole_turn(source):
    table, _, foe = duel()
    table.give(foe, "no_actions", source and table.pc("Sniper", (9, 9)), rounds=1)
    table.end()
    assert table[foe].effects
    table.end()
    assert not table[foe].effects


@pytest.mark.parametrize("stray", [{"amount": -3}, {"type": "stance"}])
def test_healing_stays_healing_whatever_its_unused_fields_hold(stray):
    table, ally = cast(effect("healing", dice="2", rounds=2, **stray), "after")
    assert watch(table, lambda: table[ally].hp, 2) == [57, 57, 59]


def test_a_note_on_an_enemy_takes_a_roll_and_has_a_duration():
    table, hero, foe = duel(powers=[power(effect("note", text="Sees ghosts", rounds=1))])
    table.do(use(hero, foe), 10)
    assert watch(table, lambda: [e.text for e in table[foe].effects], 2) == [
        ["Sees ghosts"]
    ] * 2 + [[]]


@pytest.mark.parametrize(("altitude", "caught"), [(3, True), (4, False)])
@pytest.mark.parametrize("space", [(6, 5), (5, 4)], ids=["over the middle", "over a corner"])
def test_an_area_reaches_as_high_as_it_is_wide(space, altitude, caught):
    table, hero = caster(effect("damage", "area", count=3, dice="4"))
    bat = table.npc("Bat", space, move_types=["fly"])
    table.do(SetAltitude(bat, altitude))
    assert bool(use(hero, (5, 4)).plan(table.state).strikes) == caught


@pytest.mark.parametrize("kind", ["defenses", "resistance", "bonus_hp"])
@pytest.mark.parametrize("bearer", [1, 2, 3])
@pytest.mark.parametrize("rounds", [1, 3])
def test_a_guard_from_nobody_covers_each_turn_once_a_round(kind, bearer, rounds):
    table = Scenario()
    for x in range(3):
        table.pc(f"At {x}", (x, 0))
    table.start()
    table.give(bearer, kind, amount=3, rounds=rounds)
    seen = watch(table, lambda: effect_total(table[bearer], kind), 3 * rounds)
    assert seen == [3] * 3 * rounds + [0]


def test_a_guard_from_nobody_outlives_the_one_in_whose_turn_it_came():
    table, hero, foe = duel()
    table.give(foe, "defenses", amount=3, rounds=3)
    table.end()
    table.do(RemoveTokens((hero,)))
    assert watch(table, lambda: effect_total(table[foe], "defenses"), 3) == [3, 3, 3, 0]


def test_delaying_does_not_stretch_a_guard_over_a_second_turn_of_the_foes():
    table, ally = cast(effect("defenses", amount=3, rounds=1), "before")
    table.skip(3)
    table.do(Delay())
    assert not table[ally].effects


@pytest.mark.parametrize(("at", "picks"), [("area", [(2, 5)]), ("spaces", [(2, 5)]), ("aura", [])])
@pytest.mark.parametrize(
    ("rank", "hp", "caught"),
    [("grunt", 0, False), ("pc", -34, False), ("pc", -33, True), ("pc", 0, True)],
)
def test_areas_pass_over_the_dead_and_catch_the_dying(at, picks, rank, hp, caught):
    table, hero = caster(effect("damage", at, dice="4"))
    table.set_hp(table.npc("Body", (2, 5), rank=rank), hp)
    assert bool(use(hero, *picks).plan(table.state).strikes) == caught


def test_an_area_that_raises_the_dead_reaches_them_with_all_its_help():
    table, hero = caster(effect("raise_dead", "aura"), effect("healing", "aura", dice="4"))
    ally = table.pc("Ally", (2, 5))
    table.set_hp(ally, -50)
    table.do(use(hero))
    assert table[ally].hp == 29


@pytest.mark.parametrize("kind", ["move_ally", "teleport_ally"])
def test_an_area_that_moves_allies_moves_no_enemy_without_a_roll(kind):
    table, hero = caster(effect(kind, "aura", amount=2))
    ally, _ = table.pc("Ally", (1, 6)), table.npc("Foe", (2, 5))
    assert [strike.target.id for strike in use(hero).plan(table.state).strikes] == [ally]
