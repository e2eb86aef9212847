import re
from itertools import permutations

import pytest

from atomic_desktop.atlanta.commands.corrections import Correct
from atomic_desktop.atlanta.commands.gm_edits import Edit, GiveUp, NextCombat, Remove
from atomic_desktop.atlanta.commands.posting import MarkPosted, Narrate, TellHit
from atomic_desktop.atlanta.commands.rolling import Absorb, Accept, Act, LetOff, Prepare
from atomic_desktop.atlanta.commands.triggers import Dismiss, Spring
from atomic_desktop.atlanta.model.combat import Block
from atomic_desktop.atlanta.model.opponent import ALL, Consequence, Reaction, Trigger
from atomic_desktop.atlanta.model.roll import Aspect, Picks
from atomic_desktop.atlanta.model.terms import STATS
from atomic_desktop.atlanta.text.markup import HTML, STYLES, written
from atomic_desktop.atlanta.text.post import next_post, post_text, warnings
from tests.atlanta.scenario import (
    ANN,
    BO,
    FAIL,
    FORCE,
    IMP,
    STYLE,
    SUCCEED,
    TIE,
    TROLL,
    CombatScenario,
)


def test_a_post_tells_what_is_new_and_ends_with_each_player():
    fight = CombatScenario(aspects=[Aspect(name="Fog", free_uses=2)], danger=3)
    fight.roll("attack", SUCCEED, who=BO)
    fight.do(Narrate("Thunder."), MarkPosted())
    fight.roll("attack", "- - 0 +", FORCE)
    text = post_text(fight.do(Narrate("Rain, [i]hard[/i].")).now, "markdown")
    assert text.startswith("## Post 2\n\nRain, [i]hard[/i].\n")
    assert "Bo’s Attack" not in text and "1 of 3 successes" in text
    assert "Dice − − 0 +, Force +0 = −1 against Power 0. Ann must Defend." in text
    assert text.splitlines()[-2] == (
        "- **Ann:** Must Defend against Troll’s Danger 3. Approaches left: Flair +0, Focus +0, "
        "Guile +0, Haste +0, Intellect +0. Free compels: Fog ×2."
    )
    first = written(fight.reopen().now.posts[0].blocks, STYLES["wiki"])
    assert "Thunder." in first and "'''Bo’s Attack" in first


def test_what_came_after_the_copy_is_not_marked_as_posted():
    fight = CombatScenario()
    copied = next_post(fight.now)
    fight.roll("attack", SUCCEED)
    assert "changed since" in fight.refused(MarkPosted(copied))


def test_posts_are_the_same_whatever_the_hidden_numbers():
    def posts(more):
        numbers = {"toughness": 5 + more, "power": more, "tactics": more, "danger": 2 + more}
        fight = CombatScenario(hidden=STATS, **numbers)
        roll = fight.roll("attack", str(more - 1))
        fight.do(Act(BO, TROLL, "advantage", 0, str(more)))
        told = [post_text(fight.now)]
        fight.roll("defend", str(more))
        assert "hidden Danger" in warnings(fight.now)[0]
        fight.do(Absorb(ANN, 2), Correct(roll, str(more + 1)))
        rise = Consequence(kind="raise", stat="tactics", amount=1 + more)
        fight.do(Edit(TROLL, fight.troll.but(consequence=rise)))
        fight.roll("attack", str(more - 1))
        return [*told, post_text(fight.now), post_text(fight.do(Remove(TROLL)).now)]

    assert posts(0) == posts(2)


def hit(danger, scale="Supernatural", dice="0"):
    fight = CombatScenario(hidden=("danger",), danger=danger, scale=scale)
    fight.roll("attack", FAIL, footing="equal")
    return fight.do(Act(ANN, TROLL, "defend", 0, dice))


@pytest.mark.parametrize(("scale", "times"), [("Supernatural", 1), ("Godlike", 2)])
def test_a_player_who_knows_the_dice_learns_no_hidden_danger_from_the_harm(scale, times):
    def posts(danger):
        fight = hit(danger, scale)
        roll = fight.now.step_of(ANN).roll.id
        for command in (
            *(Accept(ANN), MarkPosted(), Absorb(ANN, danger * times), MarkPosted()),
            *(Correct(roll, "+1"), Absorb(ANN, (danger - 1) * times), Remove(TROLL)),
        ):
            yield post_text(fight.do(command).reopen().now)

    told = list(posts(2))
    assert told == list(posts(3))
    assert "Ann is hit." in told[0] and "first: stress or In Peril (4) or Doomed (6)" in told[0]
    assert "stress hidden" in told[3] and "stress 0 of 6" in told[3]


def test_a_secret_hit_names_the_condition_and_is_told_once_the_danger_is_shown():
    fight = hit(5).do(Accept(ANN), Absorb(ANN, 1, (0,)))
    assert "Ann absorbs the hit, marking In Peril." in post_text(fight.now)
    assert "stress 0 of 6, In Peril" in post_text(
        hit(5).do(Accept(ANN), Absorb(ANN, 1, (0,)), GiveUp()).now
    )
    text = post_text(fight.do(Edit(TROLL, fight.troll.but(hidden=()))).now)
    assert "5 shifts of harm" in text and "stress 1 of 6" in text and not warnings(fight.now)


def test_a_tie_that_changes_nothing_does_not_give_a_hidden_danger_away():
    tie, success = hit(2, dice="+2"), hit(1, dice="+2")
    assert post_text(tie.now) == post_text(success.now)
    assert post_text(tie.do(Accept(ANN)).now) == post_text(success.do(Accept(ANN)).now)
    assert "Troll: unharmed." in post_text(tie.now)


def test_the_stress_of_a_tie_is_no_secret():
    text = post_text(hit(0, "Godlike").do(Accept(ANN, Picks(choice=0))).now)
    assert "marks 1 stress" in text and "stress 1 of 6" in text


@pytest.mark.parametrize(
    "leave", [Remove(TROLL), NextCombat().waiving("not_over").waiving("waiting")]
)
def test_an_opponent_that_has_left_the_table_hides_only_what_it_hid(leave):
    text = post_text(hit(3).do(Accept(ANN), leave).reopen().now)
    assert "against Power 0" in text and "against a hidden Danger" in text


def test_a_roll_taken_back_is_told_only_if_a_post_showed_it():
    fight, act = CombatScenario(), Act(ANN, TROLL, "attack", 0, FAIL)
    assert post_text(fight.do(act, LetOff(ANN)).now) == post_text(CombatScenario().now)
    assert "Ann’s Attack is dropped" in post_text(fight.do(act, MarkPosted(), LetOff(ANN)).now)


def test_a_trigger_shows_only_by_what_it_does():
    reaction = Reaction(narration="It roars.", stat="danger", negate=1)
    secret = Trigger(name="Secret", kind="approach", cue="Secret", reaction=reaction)
    plain, fight = CombatScenario(), CombatScenario(triggers=(secret,))
    for each in (plain, fight):
        each.roll("advantage", SUCCEED, FORCE)
        each.roll("attack", FAIL, FORCE, who=BO)
    assert warnings(fight.now) == ["2 triggers still waiting: Secret and Secret."]
    fight.do(Dismiss(fight.now.queue[0].id))
    assert post_text(fight.now) == post_text(plain.now)
    text = post_text(fight.do(Spring(fight.now.queue[0].id)).now)
    assert "It roars. Troll’s Danger rises by 1." in text
    assert "Secret" not in text and "shrugs" not in text


def test_the_gm_may_tell_the_size_of_one_hit_and_keep_the_danger_hidden():
    fight = hit(5)
    roll = fight.now.step_of(ANN).roll.id
    assert "no hit" in fight.refused(TellHit(roll))
    hidden = post_text(fight.do(Accept(ANN), MarkPosted()).now)
    text = post_text(fight.do(TellHit(roll)).reopen().now)
    assert "Must absorb 5 shifts of harm, with stress or In Peril (4) or Doomed (6)." in text
    assert "Danger hidden" in text and post_text(fight.do(TellHit(roll, False)).now) == hidden
    assert "stress 5 of 6" in post_text(fight.do(TellHit(roll), Absorb(ANN, 5)).now)
    fight.roll("attack", FAIL)
    fight.roll("defend", "+3")
    assert "shifts" not in post_text(fight.now)


@pytest.mark.parametrize(("negate", "stake"), [(1, "1 success"), (ALL, "2 successes")])
def test_the_post_says_how_many_successes_are_at_stake(negate, stake):
    shrug = Trigger(name="Shrug", kind="approach", reaction=Reaction(negate=negate, unless="power"))
    fight = CombatScenario(triggers=(shrug,), scale="Mundane", hidden=("power",))
    fight.roll("attack", SUCCEED, FORCE, picks=Picks(choice=0))
    text = post_text(fight.do(Spring(fight.now.queue[0].id)).now)
    assert f"roll to keep {stake} against" in text and f"Troll’s Power, or lose {stake}." in text
    text = post_text(fight.do(Act(ANN, TROLL, "resist", 0, FAIL)).now)
    assert f"May still invoke, or take the result: lose {stake}." in text


def test_names_given_while_a_choice_is_owed_are_posted_and_used():
    fight = CombatScenario().do(Act(ANN, TROLL, "advantage", 0, STYLE))
    fight.do(Prepare(ANN, Picks(choice=1, names=("Fog", "Mud"), boost="Unearned"))).reopen()
    assert "The aspects are Fog and Mud. Approaches" in post_text(fight.now)
    assert [each.name for each in fight.do(Accept(ANN)).now.aspects.values()] == ["Fog", "Mud"]


@pytest.mark.parametrize("action", ["attack", "overcome", "advantage"])
@pytest.mark.parametrize("scale", ["Mundane", "Supernatural", "Godlike"])
def test_a_roll_corrected_before_any_post_is_told_as_if_it_had_been_right(action, scale):
    def sentences(first, *corrections):
        fight = CombatScenario(scale=scale, toughness=1).do(Remove(IMP))
        roll = fight.roll(action, first, picks=Picks(choice=0))
        fight.do(*(Correct(roll, dice, picks=Picks(choice=0)) for dice in corrections))
        return sorted(re.split(r"\.\s|\n", post_text(fight.now)))

    for wrong, right in permutations((FAIL, TIE, SUCCEED, STYLE), 2):
        if (scale, right) != ("Godlike", FAIL):  # Only "Over to you" gives a +2 that came late.
            assert sentences(wrong, right) == sentences(right), (wrong, right)


def test_only_what_was_posted_is_taken_back():
    fight = hit(2)
    roll = fight.now.step_of(ANN).roll.id
    fight.do(Accept(ANN), MarkPosted(), Absorb(ANN, 2), Correct(roll, "+1"), Correct(roll, "+3"))
    text = post_text(fight.now)
    assert text.count("Correction") == 1 and "unharmed, not fail" in text
    assert "Taken back: Ann is hit" in text and "absorbs" not in text


def test_a_correction_that_is_corrected_back_is_no_news():
    fight = CombatScenario()
    roll = fight.roll("attack", SUCCEED)
    quiet = post_text(fight.do(MarkPosted()).now)
    assert post_text(fight.do(Correct(roll, FAIL), Correct(roll, SUCCEED)).now) == quiet


def test_the_last_post_offers_nothing_that_can_no_longer_be_used():
    fight = CombatScenario(aspects=[Aspect(name="Fog", free_uses=2)], toughness=1, scale="Godlike")
    fight.do(Remove(IMP)).roll("attack", SUCCEED, picks=Picks(choice=0))
    owing = post_text(fight.now, "markdown").partition("### Over to you")[2]
    assert "Must Defend" in owing and "Fog ×2" in owing and "Bo" not in owing
    fight.roll("defend", STYLE)
    text = post_text(fight.now, "markdown")
    assert "Fog" not in text and text.endswith(
        "### The players win\n\n"
        "- **Ann:** stress 0 of 6, 3 fate points, Supernatural scale.\n"
        "- **Bo:** stress 0 of 6, 3 fate points, Supernatural scale.\n"
    )


NASTY = "[b]x[/b] **y** '''z''' <i>&amp; [[p]] {{t}} </nowiki>\n# h ~~~~ http://a.b"


def nasty_post(markup):
    fight = CombatScenario({"name": NASTY}, aspects=[Aspect(name=NASTY, free_uses=1)], name=NASTY)
    fight.roll("attack", FAIL)
    blocks = next_post(fight.now.but(title=NASTY)).blocks
    return written(blocks, STYLES.get(markup, HTML))


def test_names_stay_plain_in_bbcode():
    text = nasty_post("bbcode")
    assert "[b]x" not in text and "http://" not in text
    assert text.replace("\u200b", "").count(" ".join(NASTY.split())) >= 6


def test_names_stay_plain_in_markdown():
    text = re.sub(r"\\.", "", nasty_post("markdown"))
    assert not re.search(r"[][<>&~]|\*\*y|# h|://", text)
    assert written([Block(kind="item", text="1. - a")], STYLES["markdown"]) == "- 1\\. - a\n"


@pytest.mark.parametrize("markup", ["bbcode", "markdown"])
@pytest.mark.parametrize(
    "live", ["@all", ":D", ";)", ":skull:", "www.mud", "mud.com", "<b>", "&lt"]
)
def test_a_name_makes_no_mention_smiley_or_link(markup, live):
    text = written([Block(kind="item", lead=f"A {live}", text=live)], STYLES[markup])
    assert live not in re.sub(r"\\[<&]", "", text)
    assert live in re.sub(r"[\\\u200b]", "", text)


@pytest.mark.parametrize("live", ["mailto:a@b", "RFC 1"])
def test_a_name_makes_no_magic_link_in_a_wiki(live):
    text = written([Block(kind="item", text=live)], STYLES["wiki"])
    assert text == f"* <nowiki>{live}</nowiki>\n"


def test_names_stay_plain_in_wiki_text_and_the_preview():
    text = re.sub(r"<nowiki>[^<\n]*</nowiki>", "", nasty_post("wiki"))
    assert not re.search(r"[][<>{}&~#]|z'''", text)
    assert "<i>" not in nasty_post("preview")


@pytest.mark.parametrize("markup", STYLES)
def test_an_empty_table_makes_a_post(markup):
    assert "Post 1" in post_text(type(CombatScenario().now)(), markup)


def test_a_secret_hit_that_a_correction_changes_is_not_told_twice():
    fight = hit(5)
    roll = fight.now.step_of(ANN).roll.id
    text = post_text(fight.do(Accept(ANN), MarkPosted(), Correct(roll, dice="-3")).now)
    assert "The hit is worked out again." in text and "is hit" not in text


def test_a_boost_is_just_a_boost_until_it_is_named():
    table = CombatScenario()
    table.roll("advantage", TIE)
    assert "Ann gains a boost." in post_text(table.now)
    assert "Free compels: a boost" in post_text(table.now)
    ((key, boost),) = table.now.aspects.items()
    table.do(Edit(key, boost.but(name="Tailwind")))
    assert "Free compels: Tailwind (boost)" in post_text(table.now)
