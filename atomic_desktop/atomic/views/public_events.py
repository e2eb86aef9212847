"""The allow-list: each event as the players may know it.

A public event is built from nothing, one named field at a time. It has the class of the GM's
event, unless it must be able to say that a number is a secret. Names are those that the players
know, and a Space that they did not see is left out.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

from atomic_desktop.atomic.model.events import (
    actions,
    battle,
    combat,
    gm,
    handouts,
    loot,
    movement,
    party,
)
from atomic_desktop.atomic.model.events.base import Check, FromTo, Known, Told
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.token import Ongoing, Who
from atomic_desktop.atomic.views.public_event_types import (
    PublicAttack,
    PublicCheck,
    PublicEffect,
    PublicEvent,
    PublicGroupCheck,
    PublicHpChange,
    PublicJourney,
    PublicRoll,
    PublicUse,
    PublicWalk,
)


def public_events(entries: Iterable[Entry]) -> list[PublicEvent]:
    return [event for entry in entries if entry.told and (event := _allowed(entry, entry.told))]


def _allowed(entry: Entry, told: Told) -> PublicEvent | None:
    actor, target = _named(entry.actor, told.actor), _named(entry.target, told.target)
    our_actor, our_target = _ours(told.actor), _ours(told.target)
    masked = bool(told.actor and told.actor.masked)
    start = end = None
    if isinstance(entry, FromTo):
        start, end = (it if it and told.saw(it) else None for it in (entry.start, entry.end))

    def roll(check: Check, ours: bool = our_actor, *, number: bool = False) -> PublicRoll:
        if not (ours or told.enemy_rolls):
            return PublicRoll(check.outcome)
        to_meet = check.number if number and check.against else None
        return PublicRoll(check.outcome, check.natural, check.total, to_meet)

    match entry:
        case combat.HpChanged():
            damage = entry.kind == "damage"
            amount = entry.amount if our_target or (damage and our_actor) else None
            ongoing = damage and amount is not None and entry.cause == "effect"
            return PublicHpChange(entry.kind, target, amount, ongoing) if target else None
        case combat.Attacked():
            if target is None or (entry.actor and actor is None):
                return None
            power, rolled = "" if masked else entry.power, roll(entry.check, number=our_target)
            return PublicAttack(actor, target, power, rolled, start, end)
        case combat.PowerUsed():
            area = entry.area if told.seen is None else told.seen
            origins = tuple(filter(told.saw, entry.origins))
            if actor is None:
                return None
            return PublicUse(actor, target, None if masked else entry.power, area, origins)
        case combat.EffectGained() | combat.EffectEnded():
            return _effect(entry, target, numbers=our_actor or our_target) if target else None
        case combat.WentDown():
            return combat.WentDown(target=target, state=entry.state) if target else None
        case combat.ReviveChecked():
            if not (target and our_target):
                return None
            return combat.ReviveChecked(target=target, natural=entry.natural, hp=entry.hp)
        case combat.Woke():
            return (
                combat.Woke(target=target, new_hp=entry.new_hp) if target and our_target else None
            )
        case combat.Rested():
            return combat.Rested(target=target) if target and our_target else None

        case movement.Walked():
            stretches = tuple(tuple(part) for saw, part in groupby(entry.path, told.saw) if saw)
            if actor is None:
                return None
            return PublicWalk(actor, stretches, entry.cost if our_actor else None)
        case movement.AltitudeChanged():
            if actor is None:
                return None
            return movement.AltitudeChanged(
                actor=actor, altitude=entry.altitude, old_altitude=entry.old_altitude
            )
        case movement.Pushed():
            if target is None:
                return None
            return movement.Pushed(
                actor=actor, target=target, distance=entry.distance, start=start, end=end
            )
        case movement.Carried(distance=far, teleport=teleport):
            if target is None:
                return None
            return movement.Carried(
                actor=actor, target=target, distance=far, teleport=teleport, start=start, end=end
            )
        case movement.LedgeReached(check=check):
            if not (target and check):
                return None
            return PublicCheck("ledge", target, roll(check, our_target))
        case movement.Fell():
            if target is None:
                return None
            return movement.Fell(target=target, drop=entry.drop, start=start, end=end)
        case movement.FellIntoChasm():
            return movement.FellIntoChasm(target=target, start=start, end=end) if target else None
        case movement.DoorSwung():
            # Whether a door is locked is a secret too, so its kind is left out.
            seen = entry.door_kind != "secret" and any(map(told.saw, entry.spaces))
            return movement.DoorSwung(open=entry.open, ends=entry.ends) if seen else None

        case battle.BattleStarted():
            return battle.BattleStarted()
        case battle.RoundStarted():
            return battle.RoundStarted(round=entry.round)
        case battle.TimePassed():
            return battle.TimePassed()
        case battle.BattleEnded():
            return battle.BattleEnded(round=entry.round)
        case battle.OrderChanged(kind=kind):
            return (
                battle.OrderChanged(kind=kind, actor=actor) if actor and kind != "reorder" else None
            )
        case battle.Pleaded():
            return PublicCheck("plea", actor, roll(entry.check), target) if actor else None
        case battle.ParleyJudged():
            return battle.ParleyJudged(kind=entry.kind)
        case battle.ParleyBroken():
            return battle.ParleyBroken(actor=actor) if actor else None

        case battle.ReactionRolled() | actions.Hid() | actions.Searched():
            if not (actor and our_actor and entry.check):
                return None
            return PublicCheck(entry.kind, actor, roll(entry.check))
        case actions.SkillChecked():
            skill = None if masked else entry.skill
            return PublicCheck("skill", actor, roll(entry.check), skill=skill) if actor else None
        case actions.Aided():
            if not (actor and our_actor):
                return None
            skill = None if masked else entry.skill
            return PublicCheck("aid", actor, roll(entry.check), target, skill, entry.bonus)
        case actions.Revealed():
            return actions.Revealed(actor=actor, target=target) if actor and target else None
        case actions.TrapMet():
            # What another side finds stays hidden from the players.
            if actor is None or not (our_actor or entry.kind == "trap_sprung"):
                return None
            return actions.TrapMet(kind=entry.kind, actor=actor, label=entry.label)
        case actions.ItemHandled():
            if actor is None:
                return None
            return actions.ItemHandled(kind=entry.kind, actor=actor, item=entry.item)
        case handouts.HandoutShown():
            return handouts.HandoutShown(what=entry.what, words=entry.words, again=entry.again)
        case loot.Handed(origin=origin, items=items, coins=coins):
            if entry.actor and actor is None:
                return None
            if entry.target and not (our_actor or our_target or origin == "stash"):
                return None
            return loot.Handed(origin=origin, actor=actor, target=target, items=items, coins=coins)
        case actions.Spoke():
            return actions.Spoke(actor=actor, words=entry.words) if actor else None
        case party.GroupChecked():
            return PublicGroupCheck(entry.skill)
        case party.Levelled():
            return (
                party.Levelled(target=target, level=entry.level) if target and our_target else None
            )
        case gm.Travelled(public_title=place):
            went = place and entry.members and entry.origin != entry.destination
            return PublicJourney(place) if went else None
        case gm.StatusChanged(status=status):
            plain = status in ("surrendered", "fled")
            return gm.StatusChanged(target=target, status=status) if target and plain else None

        case (
            battle.SideWon()
            | battle.ParleyCounted()
            | movement.Placed()
            | combat.BonusHpKept()
            | party.AttendanceChanged()
            | gm.SideChanged()
            | gm.Renamed()
            | gm.Removed()
            | gm.Arrived()
            | loot.LootEdited()
            | gm.CopySetAside()
            | gm.FileMerged()
            | gm.SheetEdited()
            | gm.HpEdited()
            | gm.EffectEdited()
            | gm.SpentEdited()
            | gm.Reversed()
            | gm.Overridden()
            | gm.DiceRolled()
            | gm.MarkerChanged()
        ):
            return None
        case _:
            assert_never(entry)


def _named(who: Who | None, known: Known | None) -> Who | None:
    return who.but(name=known.name) if who and known else None


def _ours(known: Known | None) -> bool:
    return bool(known and known.in_party)


def _effect(
    entry: combat.EffectGained | combat.EffectEnded, target: Who, *, numbers: bool
) -> PublicEffect | None:
    effect, shown = entry.effect, None
    # Dice in an ending would read as one more hit.
    if numbers and not (entry.kind == "effect_end" and effect.kind in ("damage", "healing")):
        shown = Ongoing(
            id=0,
            name="",
            kind=effect.kind,
            clock=effect.clock,
            left=effect.left,
            amount=effect.amount,
            dice=effect.dice,
            text=effect.text,
        )
    elif effect.kind == "note":
        return None
    stance = effect.type == "stance"
    return PublicEffect(entry.kind, target, effect.kind, effect.harmful, stance, shown)
