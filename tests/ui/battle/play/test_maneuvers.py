from atomic_desktop.atomic.model.modifiers import current_attack, current_defense
from atomic_desktop.atomic.model.powers import Specialty
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.layer import Layer
from tests.atomic.scenario import Scenario, duel
from tests.ui.battle.play.driver import card, lines, prompt, tick, ticks


def test_knock_around_over_a_ledge(gm):
    table = Scenario(
        Board(heights=Layer().painted({(x, y): CHASM for x in (6, 7, 8) for y in range(9)}))
    )
    table.pc("Hero", (2, 2), level=9, attack=10)
    ogre = table.npc("Ogre", (3, 2), size=2)
    table.start()
    at = gm(table.state)
    at.key("K")
    at.hover((3, 2))
    assert ticks(at) == ["Larger target"] and card(at).chance.text() == "80%"
    assert "to send it over the ledge" in card(at).outlook.text().replace("\xa0", " ")
    at.dice(10)
    at.click((3, 2))
    assert "Where does Ogre go?" in prompt(at)
    at.dice(14)
    at.click((7.0, 3.0))
    assert at.encounter.tokens[ogre].status == "fallen"
    assert "Ogre falls into the chasm" in lines(at)
    at.key("Ctrl+Z")
    assert at.encounter is table.state


def test_a_typed_ledge_check_shows_its_chance(gm):
    chasm = Layer().painted({(5, y): CHASM for y in range(9)})
    table, _, _ = duel(Board(heights=chasm), attack=2, level=9, settings={"typed_sides": ("Foes",)})
    at = gm(table.state)
    at.key("K")
    at.dice(14)
    at.click((3, 2))
    at.click((5, 2))
    assert "Reaction at the ledge, against 16" in prompt(at)
    assert at.workspace.play.prompt.detail.text().startswith("25% to succeed. ")


def test_a_specialty_pushes_two_one_at_a_time(gm):
    table = Scenario()
    table.pc("Hero", (4, 4), specialties=(Specialty(creatures=1, amount=1),))
    one, two = table.npc("A", (5, 4)), table.npc("B", (4, 5))
    table.start()
    at = gm(table.state)
    at.dice(15)
    at.key("K")
    at.click((5, 4))
    at.click((4, 5))
    at.click((7, 4))
    for key in ("Down", "Down", "Return"):
        at.key(key)
    assert [at.encounter.tokens[each].space for each in (one, two)] == [(7, 4), (4, 7)]


def test_exploit_weakness(gm):
    table, _, foe = duel(level=13)
    at = gm(table.state)
    at.dice(12)
    at.push("Exploit")
    at.click((3, 2))
    assert current_defense(at.encounter.tokens[foe], "body") == 6
    at.key("E")
    at.key("E")
    assert not at.encounter.tokens[foe].effects


def test_head_games_spares_its_source(gm):
    table = Scenario()
    table.pc("Hero", (2, 2), level=5)
    foe = table.npc("Foe", (3, 2))
    table.pc("Friend", (3, 3))
    table.start()
    at = gm(table.state)
    at.dice(12)
    at.key("G")
    at.click((3, 2))
    assert current_attack(at.encounter.tokens[foe], "body") == -2
    at.key("E")
    at.key("1")
    at.hover((3, 3))
    assert ticks(at) == ["Head Games (Hero)"]
    at.hover((2, 2))
    assert ticks(at) == []


def test_reckless_offense_then_a_move_and_the_attack(gm):
    table, _, foe = duel(level=5, speed=4)
    at = gm(table.state)
    at.key("R")
    bar = at.workspace.play.bar
    assert (bar.action.text(), bar.move_left.text()) == ("● Reckless attack", "● Move 6 of 6 left")
    at.key("Down")
    at.dice(8, 1, 1)
    at.key("1")
    at.click((3, 2))
    assert at.encounter.tokens[foe].hp == 98 and bar.action.text() == "○ Action"


def test_careful_defense(gm):
    table, hero, _ = duel(level=17)
    at = gm(table.state)
    at.push("Careful")
    assert current_defense(at.encounter.tokens[hero], "spirit") == 15
    bar = at.workspace.play.bar
    assert (bar.action.text(), bar.free_action.text()) == ("○ Action", "● Free Action")


def test_parley_to_turn_time_and_what_breaks_it(gm):
    table = Scenario()
    for name, space in (("A", (2, 2)), ("B", (2, 4)), ("C", (2, 6))):
        table.pc(name, space)
    table.npc("Wolf", (4, 4))
    table.start()
    at = gm(table.state)
    panel = at.workspace.play.order.parley
    at.key("P")
    at.hover((4, 4))
    tick(at, "They are desperate")
    assert card(at).needs.text() == "to succeed, on 12 or more"
    at.dice(12, 9)
    at.click((4, 4))
    at.key("E")
    at.key("P")
    at.hover((4, 4))
    assert ticks(at) == ["Good faith: 1 other Parleyed"]
    at.click((4, 4))
    assert panel.members.text() == "✓ A: succeeded\n✓ B: succeeded\n… C: waiting"
    at.key("E")
    at.key("E")
    assert panel.count.text() == "2 succeeded, 2 needed. Do they agree?"
    at.push("Yes")
    assert not at.encounter.in_battle_time and at.workspace.play.order.time.text() == "Turn Time"
    at.click((2, 4))
    at.dice(2)
    at.key("1")
    at.click((4, 4))
    assert at.encounter.in_battle_time and "B breaks the Parley" in lines(at)
    assert not panel.isVisible()


def test_with_nobody_else_in_reach_one_click_is_enough(gm):
    table, _, _ = duel(specialties=(Specialty(creatures=2),))
    table.npc("Far", (9, 9))
    at = gm(table.state)
    at.dice(2)
    at.key("K")
    at.click((3, 2))
    assert lines(at)[-1] == "Hero misses Foe"
