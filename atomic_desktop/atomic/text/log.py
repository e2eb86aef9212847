"""Log entries in words, as the GM reads them."""

from collections.abc import Iterable
from typing import Literal, assert_never

from atomic_desktop.atomic.model.character import Skill
from atomic_desktop.atomic.model.events import actions, battle, combat, gm, handouts, loot, movement
from atomic_desktop.atomic.model.events.base import SUCCESSES, Check, Outcome, Part
from atomic_desktop.atomic.model.log_entry import (
    ActionEvent,
    BattleEvent,
    CombatEvent,
    Entry,
    GmEvent,
    MovementEvent,
    PartyEvent,
)
from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.atomic.text.descriptions import effect_text
from atomic_desktop.atomic.text.loot import handed_text, loot_edited_text
from atomic_desktop.atomic.text.party import party_line
from atomic_desktop.core.log_line import Line, Tone, plain_text
from atomic_desktop.core.text import counted, listed, signed

CheckKind = Literal["skill", "aid", "plea", "hides", "search", "ledge"]


def log_text(entries: Iterable[Entry]) -> str:
    return plain_text(map(line_of, entries))


def line_of(entry: Entry) -> Line:
    if isinstance(entry, CombatEvent):
        return _combat_line(entry)
    if isinstance(entry, MovementEvent):
        return _movement_line(entry)
    if isinstance(entry, BattleEvent):
        return _battle_line(entry)
    if isinstance(entry, ActionEvent):
        return _action_line(entry)
    if isinstance(entry, PartyEvent):
        return party_line(entry)
    return _gm_line(entry)


def merged_text(event: gm.FileMerged) -> str:
    sentences = []
    if event.joined:
        sentences.append(f"{listed(who.name for who in event.joined)} joined the party")
    if event.stash:
        sentences.append("Its stash is in a hidden chest, so that nothing is doubled")
    if event.log:
        sentences.append("Its log is a page of the journal")
    return ". ".join(sentences)


def roll_text(natural: int, total: int, number: int | None) -> str:
    roll = f"d20 {natural} {'−' if total < natural else '+'} {abs(total - natural)} = {total}"
    return roll if number is None else f"{roll} against {number}"


def walk_text(actor: Who, cost: int) -> str:
    return f"{actor.name} moves {counted(cost, 'Space')}"


def use_text(actor: Who | None, power: str, target: Who | None) -> str:
    on = f" on {target.name}" if target and target != actor else ""
    return f"{actor.name} uses {power}{on}" if actor else f"{power}{on}"


def attack_text(actor: Who | None, power: str, target: Who, outcome: Outcome) -> str:
    verb = "hits" if outcome in SUCCESSES else "misses"
    critical = ": Critical!" if outcome == "critical" else ""
    return f"{actor.name if actor else power} {verb} {target.name}{critical}"


def check_text(
    kind: CheckKind,
    roller: Who,
    success: bool,
    other: Who | None = None,
    skill: Skill | None = None,
    bonus: int = 0,
) -> str:
    """`other` is the ally who is aided, or the listener to a plea."""
    name, whom = roller.name, other.name if other else ""
    what = skill.title() if skill else "a skill"
    match kind:
        case "skill":
            return f"{name} {'succeeds' if success else 'fails'} at {what}"
        case "aid":
            return f"{name} gives {whom} {signed(bonus)} to {what}"
        case "plea":
            return f"{name} {'wins over' if success else 'fails to win over'} {whom}"
        case "hides":
            return f"{name} {'hides' if success else 'fails to hide'}"
        case "search":
            return f"{name} searches"
        case "ledge":
            return f"{name} {'stops at the ledge' if success else 'goes over the ledge'}"


def handout_text(event: handouts.HandoutShown) -> str:
    if event.what == "portrait":
        return f"a portrait of {event.words}"
    return f"“{event.words}”" if event.what == "text" else "a picture"


def reversed_text(event: gm.Reversed) -> str:
    """What is reversed: an effect's name, or such as "12 damage"."""
    return event.effect_name if event.undone == "effect" else f"{event.amount} {event.undone}"


def _sum(parts: Iterable[Part]) -> str:
    return ", ".join(f"{name} {signed(n) if i else n}" for i, (name, n) in enumerate(parts))


def _working(check: Check) -> str:
    against = f"\nagainst {_sum(check.against)}" if check.against else ""
    return _sum((("d20", check.natural), *check.parts)) + against


def _rolled(text: str, check: Check, using: str | None = None) -> Line:
    roll = roll_text(check.natural, check.total, check.number if check.against else None)
    if check.outcome == "fumble":
        roll = f"Fumble · {roll}"
    return Line(text, roll if using is None else f"{using} · {roll}", working=_working(check))


def _effect(effect: Ongoing) -> str:
    return f"{effect.name}: {effect_text(effect)}"


def _battle_line(event: BattleEvent) -> Line:
    match event:
        case battle.BattleStarted(ambushers=side):
            return Line("Battle Time", f"Ambush by {side}" if side else "", "heading")
        case battle.ReactionRolled(check=check):
            who = f"{event.name} ×{event.sharers}" if event.sharers > 1 else event.name
            return Line(f"{who}: Reaction {check.total}", "", "result", _working(check))
        case battle.RoundStarted():
            return Line(f"Round {event.round}", "", "heading")
        case battle.TimePassed():
            return Line("A round passes", "", "heading")
        case battle.OrderChanged():
            return _order_line(event)
        case battle.SideWon():
            return Line(f"Last side standing: {event.side}", "", "heading")
        case battle.BattleEnded():
            return Line(f"The battle ends in round {event.round}", "", "heading")
        case battle.Pleaded(check=check):
            text = check_text("plea", event.actor, check.success, event.target)
            return _rolled(text, check, "Parley")
        case battle.ParleyCounted():
            verdict = "has a chance" if event.kind == "parley_judging" else "fails"
            count = f"{event.successes} succeeded, {event.needed} needed"
            working = _sum([("needed", event.needed)])
            return Line(f"The Parley by {event.side} {verdict}", count, working=working)
        case battle.ParleyJudged():
            if event.kind == "parley_agreed":
                return Line("The Parley holds: Turn Time", "", "heading")
            return Line("The Parley is over: the battle goes on", "", "heading")
        case battle.ParleyBroken():
            return Line(f"{event.actor.name} breaks the Parley", "", "heading")
        case _:
            assert_never(event)


def _order_line(event: battle.OrderChanged) -> Line:
    name = event.actor.name
    match event.kind:
        case "delay":
            return Line(f"{name} delays")
        case "step_in":
            return Line(f"{name} steps in")
        case "turn_lost":
            return Line(f"{name} loses the delayed turn")
        case "reorder":
            return Line(f"GM moves {name} in the order", "", "gm")


def _movement_line(event: MovementEvent) -> Line:
    match event:
        case movement.Walked():
            return Line(walk_text(event.actor, event.cost))
        case movement.Placed():
            return Line(f"GM places {event.target.name}", "", "gm")
        case movement.AltitudeChanged(altitude=altitude):
            change = f"flies at altitude {altitude}" if altitude else "lands"
            return Line(f"{event.actor.name} {change}")
        case movement.Pushed(distance=distance):
            change = f"is pushed {counted(distance, 'Space')}" if distance else "stays put"
            return Line(f"{event.target.name} {change}", "", "result")
        case movement.Carried(distance=distance):
            return Line(f"{event.target.name} goes {counted(distance, 'Space')}", "", "result")
        case movement.LedgeReached(check=check):
            text = check_text("ledge", event.target, bool(check and check.success))
            if check is None:
                return Line(text, "No Reaction check could stop it")
            return _rolled(text, check, "Reaction")
        case movement.Fell():
            return Line(f"{event.target.name} falls {counted(event.drop, 'Space')}", "", "result")
        case movement.FellIntoChasm():
            return Line(f"{event.target.name} falls into the chasm")
        case movement.DoorSwung():
            door = "A door" if event.door_kind == "plain" else f"A {event.door_kind} door"
            return Line(f"{door} {'opens' if event.open else 'shuts'}")
        case _:
            assert_never(event)


def _combat_line(event: CombatEvent) -> Line:
    target = event.target.name if event.target else ""
    match event:
        case combat.PowerUsed():
            text = use_text(event.actor, event.power, event.target)
            return Line(text, "" if event.reached else "It reaches nobody")
        case combat.Attacked():
            text = attack_text(event.actor, event.power, event.target, event.check.outcome)
            return _rolled(text, event.check, event.power if event.actor else None)
        case combat.HpChanged():
            return _hp_line(event)
        case combat.EffectGained(effect=effect):
            text = f"{target} gets {_effect(effect)}, {counted(effect.left, 'round')}"
            return Line(text, "", "action" if event.alone else "result")
        case combat.EffectEnded(effect=effect):
            tone: Tone = "aside" if event.alone else "result"
            if effect.type == "stance":
                return Line(f"{target}’s {effect.name} ends", "", tone)
            return Line(f"{_effect(effect)} ends on {target}", "", tone)
        case combat.BonusHpKept():
            text = f"{target} keeps {event.held} bonus HP, and gains none from {event.power}"
            return Line(text, "", "result")
        case combat.WentDown():
            return Line(f"{target} is {'Dying' if event.state == 'dying' else event.state}")
        case combat.ReviveChecked(hp=hp):
            change = f"loses {-hp} HP" if hp < 0 else "wakes" if hp else "holds on"
            return Line(f"{target} {change}", f"Revive Check · d20 {event.natural}")
        case combat.Woke():
            return Line(f"{target} is up with {event.new_hp} HP")
        case combat.Rested():
            return Line(f"{target} rests", "", "result")
        case _:
            assert_never(event)


def _hp_line(event: combat.HpChanged) -> Line:
    cause = {"gm": "the GM", "fall": "the fall"}.get(event.cause, event.power)
    change = f"takes {event.amount} damage"
    if event.kind == "healing":
        change = f"regains {event.amount} HP"
    tone: Tone = "gm" if event.cause == "gm" else "action" if event.alone else "result"
    working = _sum((part.label, part.amount) for part in event.parts)
    return Line(f"{event.target.name} {change} from {cause}", "", tone, working)


def _action_line(event: ActionEvent) -> Line:
    match event:
        case actions.SkillChecked(check=check):
            text = check_text("skill", event.actor, check.success, skill=event.skill)
            return _rolled(text, check)
        case actions.Aided(check=check, skill=skill, bonus=bonus):
            text = check_text("aid", event.actor, check.success, event.target, skill, bonus)
            return _rolled(text, check, "Aid Another")
        case actions.Hid(check=check):
            if check is None:
                return Line(f"GM hides {event.actor.name}", "", "gm")
            return _rolled(check_text("hides", event.actor, check.success), check, "Subterfuge")
        case actions.Searched(check=check):
            return _rolled(check_text("search", event.actor, check.success), check, "Perception")
        case actions.Revealed(actor=finder):
            name = event.target.name
            return Line(f"{finder.name} notices {name}" if finder else f"{name} is revealed")
        case actions.TrapMet():
            verb = "finds" if event.kind == "trap_found" else "sets off"
            return Line(f"{event.actor.name} {verb} {event.label}")
        case actions.ItemHandled():
            verb = "drops" if event.kind == "drop" else "picks up"
            return Line(f"{event.actor.name} {verb} {event.item}")
        case handouts.HandoutShown():
            what = f"{handout_text(event)} again" if event.again else handout_text(event)
            return Line(f"The players are shown {what}", event.title, "aside")
        case loot.Handed(found_in=place):
            return Line(handed_text(event), f"From {place}" if place else "")
        case actions.Spoke():
            return Line(f"{event.actor.name} says", f"“{event.words}”")
        case _:
            assert_never(event)


def _gm_line(event: GmEvent) -> Line:
    target = event.target.name if event.target else ""
    changes = f"GM changes {target}"
    match event:
        case gm.StatusChanged(status=status):
            states = {"fighting": "is in the fight", "bystander": "is a bystander"}
            return Line(f"{target} {states.get(status, f'has {status}')}", "", "gm")
        case gm.SideChanged():
            return Line(f"{target} joins {event.side}", "", "gm")
        case gm.Renamed():
            return Line(f"{event.old_name} is now called {target}", "", "aside")
        case gm.Removed():
            return Line(f"GM removes {target}", "", "gm")
        case gm.Arrived():
            return Line(f"{target} arrives from {event.origin}", f"{event.new_hp} HP")
        case gm.Travelled(members=members):
            names = listed(member.name for member in members)
            return Line(f"{'The party goes' if members else 'Play turns'} to {event.scene}", names)
        case loot.LootEdited():
            return Line(loot_edited_text(event), "", "gm")
        case gm.CopySetAside():
            levels = f"Level {event.level}, and the copy {event.other_level}"
            detail = "They were alike" if event.other is None else "The copy is set aside"
            return Line(
                f"The party’s {target} is used, not the copy from {event.origin or 'the file'}",
                detail if event.level == event.other_level else f"{levels}. {detail}",
                "gm",
            )
        case gm.FileMerged():
            return Line(f"From {event.origin or 'the file'}", merged_text(event), "gm")
        case gm.SheetEdited():
            return Line(changes, "The sheet", "gm")
        case gm.HpEdited():
            return Line(changes, f"Hit Points: {event.new_hp}", "gm")
        case gm.EffectEdited():
            return Line(changes, _effect(event.effect), "gm")
        case gm.SpentEdited():
            return Line(changes, f"{event.power}: {'spent' if event.spent else 'ready'}", "gm")
        case gm.Reversed():
            change = f"{signed(event.hp)} HP" if event.hp else ""
            return Line(f"GM reverses {reversed_text(event)} on {target}", change, "gm")
        case gm.DiceRolled():
            return Line(f"GM rolls {event.dice}: {event.total}", event.page, "gm")
        case gm.Overridden():
            return Line("GM overrides", event.reason, "gm")
        case gm.MarkerChanged(rounds=rounds):
            if event.kind == "marker_end":
                return Line(f"{event.label} is gone", "", "result")
            return Line(f"GM marks {event.label}", counted(rounds, "round") if rounds else "", "gm")
        case _:
            assert_never(event)
