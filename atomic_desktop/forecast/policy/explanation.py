"""A suggested turn in words: what it does, and why."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.commands.movement import Move, SetAltitude, ToggleDoor
from atomic_desktop.atomic.commands.skills import Search
from atomic_desktop.atomic.commands.stances import TakeStance
from atomic_desktop.atomic.commands.turns import ReviveCheck
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import MANEUVER_NAMES
from atomic_desktop.atomic.rules.odds import odds_of
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.rules.targeting import sight_between
from atomic_desktop.atomic.rules.use_plan import UsePlan, for_this_power_alone
from atomic_desktop.atomic.text.descriptions import effect_text
from atomic_desktop.board.movement.dijkstra import UNREACHED
from atomic_desktop.core.text import listed
from atomic_desktop.forecast.policy.answers import drop_to, ledge_for
from atomic_desktop.forecast.policy.approach import way_to_foes
from atomic_desktop.forecast.policy.knowledge import placed, unknown_to
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.threat_maps import BOTTOMLESS
from atomic_desktop.forecast.policy.valuation import Valuation

Steps = Sequence[tuple[Encounter, AtomicCommand]]
"""Each command, with the encounter before it."""
_NAMED = 3


class Explanation(NamedTuple):
    what: str
    why: str


def explain(steps: Steps, searches: Searches) -> Explanation:
    start, end = steps[0][0], steps[-1][0]
    assert start.acting
    me, what, why = start.acting, [], list[str]()
    hidden, acted = unknown_to(start, me), False
    for now, command in steps:
        match command:
            case Move(to=goal, careful=careful):
                plan = plan_move(now, now.tokens[me.id], goal, careful=careful)
                cost = plan.route.cost if plan.route else 0
                verb = "draws back" if acted else "moves"
                what.append(f"jumps {plan.jump}" if plan.jump else f"{verb} {cost}")
                why += (f"it risks {marker.label}" for marker in plan.hazards)
            case SetAltitude(altitude=altitude):
                way = "up" if altitude > now.tokens[me.id].altitude else "down"
                what.append(f"flies {way} to altitude {altitude}")
            case ToggleDoor():
                what.append("opens the door")
            case TakeStance(stance=stance):
                what.append(MANEUVER_NAMES[stance])
            case Search():
                what.append("searches")
                why.append("it has noticed no enemy")
            case ReviveCheck():
                what.append("Revive Check")
            case Use() if use := command.plan(now):
                known = [s for s in use.strikes if s.target.id not in hidden and _shown(s)]
                names = _names(list({s.target.id: s.target for s in known}.values()), me)
                power = use.ability.power.name
                what.append(f"{power} on {names}" if names else power)
                why += _reasons(now, use, known)
                acted |= use.ability.cost == "action"
    if me.standing:
        moved = any(isinstance(command, Move | SetAltitude) for _, command in steps)
        why += _position(
            end, end.tokens[me.id], hidden, searches, acted=acted or bool(why), moved=moved
        )
    else:
        why.append("it is down" if me.hp <= 0 else "it is not in the fight")
        if me.dying and not what:
            what.append("Revive Check")
    return Explanation(_sentence(what or ["holds its ground"], ", then "), _sentence(why, "; "))


def _sentence(parts: list[str], joint: str) -> str:
    text = joint.join(dict.fromkeys(parts) if joint == "; " else parts)
    return text[:1].upper() + text[1:]


def _shown(strike: Strike) -> bool:
    gone = strike.target.dead and not strike.has("raise_dead")
    return not gone and not all(map(for_this_power_alone, strike.effects))


def _names(tokens: list[Token], me: Token) -> str:
    names = [token.name for token in tokens if token.id != me.id]
    return listed(names if len(names) <= _NAMED else [*names[:2], f"{len(names) - 2} others"])


def _reasons(now: Encounter, plan: UsePlan, strikes: list[Strike]) -> Iterator[str]:
    hostile = [strike for strike in strikes if strike.hostile]
    if len(hostile) > 1 and any(aim.kind in ("area", "aura") for aim in plan.ability.aims):
        yield f"catches {len(hostile)} enemies and no friend"
    now = placed(now, plan.user)
    for strike in hostile[:_NAMED]:
        yield from _attack(now, strike, alone=len(hostile) == 1)
    for strike in [strike for strike in strikes if not strike.hostile][:_NAMED]:
        target = strike.target
        if target.hp <= 0:
            yield f"gets {target.name} back up"
        elif strike.has("healing") and target.hp < target.sheet.full_hp:
            yield f"heals {target.name}, at {target.hp} of {target.sheet.full_hp} HP"
        elif not hostile:
            yield listed(effect_text(e) for e in strike.effects if e.kind != "healing")
    if hostile and now.battle and now.battle.parley:
        yield "this may break the Parley"


def _attack(now: Encounter, strike: Strike, *, alone: bool) -> Iterator[str]:
    target, odds = strike.target, odds_of(now, strike)
    name, counting = target.name, {m.kind for m in strike.modifiers if m.counts}
    if "flanking" in counting and alone:
        yield f"flanks {name}"
    if odds.over and (odds.drop or 0) < odds.over and (ledge := ledge_for(now, strike)):
        chasm = drop_to(now, target, ledge) == BOTTOMLESS
        yield f"{odds.over:.0%} to push {name} {'into the chasm' if chasm else 'off the ledge'}"
    elif odds.drop and odds.drop >= 0.2:
        yield f"{odds.drop:.0%} to take {name} down"
    else:
        hit = f"{odds.hit:.0%} to hit {name}" + (" through Cover" if "cover" in counting else "")
        does = [f"about {odds.damage / odds.hit:.0f} damage"] if odds.damage else []
        does += [effect_text(e) for e in strike.effects if e.kind not in ("damage", "move_enemy")]
        yield f"{hit}, for {listed(does)}" if alone and does else hit


def _position(
    end: Encounter,
    me: Token,
    hidden: frozenset[int],
    searches: Searches,
    *,
    acted: bool,
    moved: bool,
) -> Iterator[str]:
    valuation = Valuation(end, me, hidden)
    foes = valuation.foes
    if not foes:
        if not acted:
            yield "no enemy is standing"
        return
    if not acted:
        way = way_to_foes(end, me, valuation, valuation.profiles[me.id].reach, searches)
        if moved and (way.length < UNREACHED or way.jump_route()):
            yield "no enemy is in reach yet, so it closes in"
        else:
            yield "it cannot get at any enemy" + (", so it takes shelter" if moved else "")
    elif moved:
        verdicts = [(foe, sight_between(end, foe.body, me.body).verdict) for foe in foes]
        covered = [
            f for f, seen in verdicts if seen == "cover" and valuation.profiles[f.id].reach > 2
        ]
        if all(verdict == "blocked" for _, verdict in verdicts):
            yield "ends out of every enemy’s sight"
        elif covered:
            yield f"ends in Cover from {_names(covered, me)}"
