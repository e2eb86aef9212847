from typing import Literal, get_args, get_origin

import pytest

from atomic_desktop.atomic.commands.fog import SetMask, SetSecrecy
from atomic_desktop.atomic.commands.gm_edits import ChangeHp, SetHidden
from atomic_desktop.atomic.commands.initiative import EndBattle
from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import EditSheet, RemoveTokens
from atomic_desktop.atomic.commands.skills import SkillCheck
from atomic_desktop.atomic.commands.turns import PassRound
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.events.base import Check, Known, Told
from atomic_desktop.atomic.model.events.combat import HpPart
from atomic_desktop.atomic.model.fog import Secrecy
from atomic_desktop.atomic.model.token import Mask, Ongoing, Who
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.public_events import public_events
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.atomic.views.public_previews import public_aim, public_path, public_test
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import resolve
from tests.atomic.dungeon import FIRST, Dungeon
from tests.atomic.event_kinds import CLASSES
from tests.atomic.scenario import Scenario, duel, effect, power, use


def told(table):
    return [f"{line.text}|{line.detail}" for line in public_lines(table.state.log)]


def ambush(*order):
    """A fight in which Lurker hides between Hero and Ghoul. `order` is by name."""
    table = Dungeon(Board(), mode="none", basic_range=8)
    table.foe, table.lurker = table.npc("Ghoul", (8, 4)), table.npc("Lurker", (6, 4))
    table.do(SetHidden((table.lurker,), True))
    table.start(*(table.state.named(name).id for name in order))
    return table


def turn(table):
    view = players_view(table.state)
    return [token.name for token in view.order], view.acting.name, view.next.name, view.round


def test_a_hidden_token_leaves_no_gap_in_the_order():
    table = ambush("Hero", "Lurker", "Ghoul")
    assert turn(table) == (["Hero", "Ghoul"], "Hero", "Ghoul", 1)
    table.end()
    during = players_view(table.state)
    assert turn(table) == (["Hero", "Ghoul"], "Ghoul", "Hero", 1)
    table.do(Move(table.lurker, (6, 7)))
    assert players_view(table.state) == during
    table.end()
    assert players_view(table.state) == during
    assert "Lurker" not in repr(during)


def test_a_hidden_turn_at_the_end_of_the_round_changes_nothing():
    table = ambush("Hero", "Ghoul", "Lurker")
    table.end()
    before = players_view(table.state)
    table.end()
    assert table.acting == table.lurker and players_view(table.state) == before


def test_a_path_makes_no_detour_round_the_hidden():
    table = ambush("Hero", "Lurker", "Ghoul")
    path = public_path(table.state, table.hero, (7, 4))
    assert path.spaces == ((4, 4), (5, 4), (6, 4), (7, 4)) and (path.cost, path.left) == (3, 4)
    assert public_path(table.state, table.lurker, (6, 6)) is None
    assert public_path(table.state, table.foe, (8, 6)).cost is None
    assert public_aim(table.state, attack(table.lurker, table.hero)) is None
    assert public_aim(table.state, attack(table.hero, table.lurker)) is None
    assert "Lurker" not in repr(public_test(table.state, (4, 4), (6, 4)))


def test_no_path_or_line_leads_into_the_unknown():
    table = Dungeon()
    foe = table.npc("Ghoul", (7, 4))
    table.swing(FIRST)
    assert public_path(table.state, table.hero, (11, 1)) is None
    assert public_test(table.state, (4, 4), (11, 1)) is None
    assert public_path(table.state, foe, (11, 1)).spaces[-1] != (11, 1)
    assert public_test(table.state, (4, 4), (2, 2)).cards[0].verdict == "clear"


def test_the_card_has_no_enemy_number_and_no_cover_from_the_unseen():
    table = Dungeon(Board(), dark=True, dark_sight=2, basic_range=2, attack=3)
    foe = table.npc("Ghoul", (6, 4), defense=17, attack=9)
    (card,) = public_aim(table.state, attack(table.hero, foe)).cards
    assert (card.attack, card.defense, card.chance) == ("Body Attack +3", "", None)
    (card,) = public_aim(table.state, attack(foe, table.hero)).cards
    assert (card.attack, card.defense, card.chance) == ("", "Body Defense 10", None)
    screen = table.npc("Wight", (5, 4))
    table.do(SetMask((screen,), Mask(name="Monk")))
    assert public_aim(table.state, attack(table.hero, foe)).cards[0].modifiers == (
        "Cover: behind Monk",
    )
    assert public_aim(table.state, attack(table.hero, foe)).cards[0].verdict == "cover"
    table.do(SetHidden((screen,), True))
    assert public_aim(table.state, attack(table.hero, foe)).cards[0].modifiers == ()


def test_enemy_rolls_show_only_their_outcome_unless_the_gm_chooses():
    table, hero, foe = duel(attack=2, foe={"attack": 7, "defense": 13})
    table.do(attack(hero, foe), 15, 3)
    assert told(table)[-2:] == [
        "Hero hits Foe|Basic Attack · d20 15 + 2 = 17",
        "Foe takes 3 damage|",
    ]
    table.end()
    table.do(attack(foe, hero), 2)
    assert told(table)[-1] == "Foe misses Hero|Basic Attack"
    table.skip(2)
    table.do(SetSecrecy(Secrecy(enemy_rolls=True)))
    table.do(attack(foe, hero), 2)
    assert told(table)[-1] == "Foe misses Hero|Basic Attack · d20 2 + 7 = 9 against 10"
    assert "Foe misses Hero|Basic Attack" in told(table)


def test_the_next_roll_can_be_private():
    table, hero, foe = duel()
    table.do(SetSecrecy(Secrecy(private="next")))
    table.do(ChangeHp((hero,), "-4"))
    before = told(table)
    assert before[-1].startswith("Hero takes 4")
    table.do(attack(hero, foe), 15, 3)
    assert told(table) == before and table.state.secrecy.private == "none"


def test_what_was_told_is_settled_when_it_happens():
    table = ambush("Lurker", "Hero", "Ghoul")
    table.do(Move(table.lurker, (5, 4)))
    table.do(SetMask((table.lurker,), Mask(name="Shadow")))
    table.do(attack(table.lurker, table.hero), 2)
    table.do(SetMask((table.lurker,), None))
    assert [line for line in told(table) if "Shadow" in line] == ["Shadow misses Hero|"]
    assert "Lurker" not in "".join(told(table))
    assert "Lurker" in [token.name for token in players_view(table.state).view.tokens]


def test_harm_from_the_dark_names_nobody():
    table = Dungeon(Board(), dark=True)
    sniper = table.npc("Sniper", (12, 4))
    table.give(table.hero, "speed", sniper, "Bolt", amount=-1, rounds=2)
    table.give(table.hero, "damage", sniper, "Bolt", dice="4", rounds=2)
    table.do(PassRound())
    assert {"Hero gets Speed −1|", "Hero takes 4 damage|"} <= set(told(table))
    assert "Sniper" not in (shown := repr(players_view(table.state))) and "Bolt" not in shown


def test_enemy_health_is_rough_unless_the_gm_chooses():
    table, _, foe = duel()

    def health(hp):
        table.set_hp(foe, hp)
        shown = players_view(table.state).view.tokens[1]
        return shown.health, shown.health_text

    assert health(99) == health(51) == (0.75, "Hurt")
    assert health(50) == health(26) == (0.5, "Badly hurt")
    assert health(1) == (0.25, "Nearly down") and health(100) == (1, "Unhurt")
    table.do(SetSecrecy(Secrecy(enemy_health=True)))
    assert health(37) == (0.37, "37 / 100")


def test_a_copy_that_they_cannot_see_does_not_number_the_one_they_can():
    table = Dungeon()
    table.npc("Ghoul", (6, 6))
    before = players_view(table.state)
    table.npc("Ghoul", (20, 6))
    assert players_view(table.state) == before


def test_only_markers_that_are_shown_and_seen_are_passed_on():
    table = Dungeon()
    table.do(PlaceMarker("Fire", (7, 2), width=6, height=2))
    table.do(PlaceMarker("Trap", (3, 3), hidden=True))
    table.do(PlaceMarker("Gas", (20, 3)))
    shown = players_view(table.state)
    assert [(it.label, it.space, it.width) for it in shown.view.markers] == [("Fire", (7, 2), 2)]
    assert not shown.log


def test_no_kind_of_entry_tells_an_enemys_numbers_or_true_name():
    who, known = Who(id=1, name="Vampire"), Known("Monk", in_party=False, masked=True)
    check = Check(natural=17, parts=(("Attack", 777),), against=(("Defense", 777),))
    effect = Ongoing(id=1, name="Bite", kind="attack", clock="bearer_end", left=777, amount=777)
    secrets = {"actor": who, "target": who, "check": check, "effect": effect.but(source=who)}
    secrets |= dict.fromkeys(("hp", "new_hp", "amount", "cost", "held", "bonus", "natural"), 777)
    secrets |= {"power": "Bite", "name": "Vampire", "parts": (HpPart("Bite", 777),)}
    others = {"state": "out", "status": "fled", "skill": "nature", "cause": "power"}
    others |= {"undone": "damage", "open": True, "spent": True, "dice": "1d6"}

    def any_value(kind):
        if get_origin(kind) is Literal:
            return get_args(kind)[0]
        return () if get_origin(kind) is tuple else "" if kind is str else 1

    def filled(kind, event):
        required = {key: it for key, it in event.model_fields.items() if it.is_required()}
        fields = {key: any_value(it.annotation) for key, it in required.items()}
        fields |= {key: it for key, it in (secrets | others).items() if key in event.model_fields}
        return event(**fields | {"kind": kind})

    entries = [filled(kind, event) for kind, event in CLASSES.items()]
    assert not public_lines(entries)
    told = [entry.but(told=Told(actor=known, target=known)) for entry in entries]
    lines = public_lines(told)
    assert len(lines) > 20
    assert not any(
        secret in repr((lines, public_events(told))) for secret in ("Vampire", "777", "17", "Bite")
    )


def test_harm_that_no_action_led_to_stands_alone_in_the_log():
    table, hero, foe = duel()
    table.do(attack(hero, foe), 15, 3)
    assert line_of(table.last("damage")).tone == "result"
    table.do(ChangeHp((foe,), "-4"))
    assert line_of(table.last("damage")).tone == "gm"
    table.give(foe, "damage", dice="3", rounds=1)
    table.end()
    assert line_of(table.last("damage")).tone == "action"


def test_the_card_says_too_far_for_the_party_and_keeps_an_enemys_range():
    table, hero, foe = duel()
    assert not public_aim(table.state, attack(hero, foe)).cards[0].too_far
    table.do(Move(hero, (2, 6)))
    assert public_aim(table.state, attack(hero, foe)).cards[0].too_far
    assert not public_aim(table.state, attack(foe, hero)).cards[0].too_far


def blessing():
    """Lurker can give Ghoul a bonus, and heal it now and in the next round."""
    gift = power(
        effect("attack", amount=3, rounds=1),
        effect("healing", dice="1", rounds=2),
        name="Dark Gift",
    )
    table = ambush("Lurker", "Ghoul", "Hero")
    table.do(EditSheet(table.lurker, table[table.lurker].sheet.but(powers=(gift,))))
    table.set_hp(table.foe, 60)
    return table


def test_a_buff_from_a_hidden_foe_is_not_told_when_it_starts_ticks_or_ends():
    table = blessing()
    view, lines = players_view(table.state), told(table)
    table.do(use(table.lurker, table.foe))
    assert len(table[table.foe].effects) == 2 and players_view(table.state) == view
    table.skip(2)
    assert not table[table.foe].effects and table[table.foe].hp == 62 and told(table) == lines


def test_a_buff_stays_secret_when_its_hidden_source_is_removed():
    table = blessing()
    table.do(use(table.lurker, table.foe))
    table.do(RemoveTokens((table.lurker,)))
    assert not players_view(table.state).view.tokens[1].badges


def test_a_buff_that_they_saw_given_stays_when_its_source_hides():
    table = blessing()
    table.do(SetHidden((table.lurker,), False))
    table.do(use(table.lurker, table.foe))
    table.do(SetHidden((table.lurker,), True))
    badges = players_view(table.state).view.tokens[1].badges
    assert [badge.text for badge in badges] == ["Attack bonus", "ongoing healing"]
    table.skip(2)
    assert "Ghoul’s Attack bonus ends|" in told(table)


def test_a_note_from_a_hidden_foe_is_not_shown_on_a_pc():
    table = ambush("Lurker", "Hero", "Ghoul")
    before = players_view(table.state)
    table.give(table.hero, "note", table.lurker, text="Marked by the Lurker", rounds=1)
    assert players_view(table.state) == before
    table.skip(3)
    assert not table[table.hero].effects and "Lurker" not in "".join(told(table))


def test_a_battle_among_the_unseen_is_not_announced():
    table = Dungeon()
    before = players_view(table.state)
    table.start(table.npc("Ghoul", (20, 4)), table.npc("Rat", (21, 4), "Vermin"))
    table.skip(2)
    table.do(EndBattle())
    assert players_view(table.state) == before


@pytest.mark.parametrize("kind", ["damage", "healing"])
@pytest.mark.parametrize("corner", [(6, 4), (5, 3)])
def test_an_area_is_told_the_same_whether_or_not_it_catches_the_hidden(kind, corner):
    def lines(*lurker):
        table = Dungeon(Board(), "none", powers=(power(effect(kind, "area", count=2, dice="4")),))
        table.npc("Ghoul", (7, 5))
        for space in lurker:
            table.do(SetHidden((table.npc("Lurker", space),), True))
        table.state = resolve(table.state, use(table.hero, corner), oracle=lambda _: 15).state
        return told(table)

    assert lines() == lines((6, 4)) != []


def test_a_masked_characters_skill_goes_unnamed_in_a_whole_sentence():
    table = Scenario()
    vampire = table.npc("Vampire", (1, 1))
    table.do(SetMask((vampire,), Mask(name="Monk")))
    table.do(SkillCheck(vampire, "nature", 5), 15)
    assert public_lines(table.state.log)[-1].text == "Monk succeeds at a skill"
