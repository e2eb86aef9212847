"""Carrying out a planned use of a Power: its rolls, and what they do to each target."""

from functools import partial

from atomic_desktop.atomic.model.events.area import area_of
from atomic_desktop.atomic.model.events.base import Check
from atomic_desktop.atomic.model.events.combat import Attacked, HpPart, PowerUsed, dice_part
from atomic_desktop.atomic.model.powers import ALLY_MOVES, Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import pay
from atomic_desktop.atomic.rules.damage import Cause, heal, hurt, set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.effects import LASTING, clear_for_renewal, start_effect
from atomic_desktop.atomic.rules.forced_movement import Crossing, carry, move_ally, push_token
from atomic_desktop.atomic.rules.strike import Strike, modifier_note
from atomic_desktop.atomic.rules.use_plan import UsePlan, for_this_power_alone
from atomic_desktop.core.dice import D20, Dice
from atomic_desktop.core.questions import DamageAhead, Roll
from atomic_desktop.core.text import counted, listed


class Resolution:
    def __init__(
        self,
        draft: Draft,
        plan: UsePlan,
        cross: Crossing,
        prefix: str = "",
        credited: Token | None = None,
    ) -> None:
        """For a trap, `prefix` sets its questions apart, and `credited` is who left it there."""
        self.draft, self.plan, self.cross, self.prefix = draft, plan, cross, prefix
        self.name = plan.ability.power.name
        self.source = plan.user if plan.user.id else None
        self.cause = Cause("power", self.name, self.source or credited)
        self.since = draft.state.serial
        self.moves = 0
        self.result = ""
        """How the roll went, for the GM to tell the player before asking for more dice."""

    def carry_out(self) -> bool:
        """Returns whether the Power took effect."""
        draft, plan, source = self.draft, self.plan, self.source
        actor = source.who if source else None
        first = len(draft.entries)
        rolled = [strike for strike in plan.strikes if strike.rolled]
        # An area is logged the same way whomever it catches, or the log would reveal the hidden.
        announced = bool(plan.spaces) or len(rolled) != 1 or len(plan.strikes) != 1
        if announced:
            draft.log(
                PowerUsed(
                    actor=actor,
                    power=self.name,
                    reached=len(plan.strikes),
                    area=area_of(plan.spaces),
                    origins=plan.origins,
                )
            )
        if source:
            self._pay(source)
            before = draft.token(source.id)
            there = carry(draft, self.cross, source, before, source.body, teleport=plan.teleports)
            if not there or draft.token(source.id).hp <= 0 < before.hp:
                # A trap has stopped the user short of where the Power was aimed from.
                self._claim_results(first if announced else None)
                return False
        natural = self._roll_attack(rolled) if rolled else 0
        checks = {id(strike): strike.check(natural) for strike in rolled}
        self.result = _result([(strike.target.name, checks[id(strike)]) for strike in rolled])
        for strike in plan.strikes:
            if not strike.rolled:
                if len(plan.strikes) == 1 and not plan.spaces:
                    draft.entries[first] = draft.entries[first].but(target=strike.target.who)
                if not strike.follows_roll or natural in strike.successes():
                    self._apply_strike(strike.on_face(natural), None)
                continue
            check = checks[id(strike)]
            draft.log(
                Attacked(
                    actor=actor,
                    target=strike.target.who,
                    power=self.name,
                    check=check,
                    start=draft.token(source.id).space if source else None,
                    end=draft.token(strike.target.id).space,
                )
            )
            if check.success:
                at = len(draft.entries) - 1
                self._apply_strike(strike.on_face(natural), check)
                self._claim_results(at)
        self._claim_results(first if announced else None)
        return True

    def _claim_results(self, at: int | None) -> None:
        entries = self.draft.entries
        if at is not None:
            entries[at] = entries[at].but(results=len(entries) - at - 1)

    def _pay(self, user: Token) -> None:
        ability, sheet = self.plan.ability, user.sheet
        pay(self.draft, user, ability.cost, reckless=ability.at_will)
        if ability.source == "power" and not ability.at_will:
            self.draft.set_token(user.id, spent=tuple(sorted({*user.spent, ability.index})))
        elif ability.source == "item" and (item := sheet.items[ability.index]).charges:
            items = list(sheet.items)
            items[ability.index] = item.but(charges=item.charges - 1)
            self.draft.set_token(user.id, sheet=sheet.but(items=tuple(items)))

    def _prompt(self, what: str) -> str:
        return f"{self.source.name}: {self.name} {what}" if self.source else f"{self.name} {what}"

    def _roll_attack(self, strikes: list[Strike]) -> int:
        extra = {strike.attack_total - strike.attack for strike in strikes}
        note = "each target’s modifiers" if len(extra) > 1 else modifier_note(extra.pop())
        first, side = strikes[0], self.plan.user.side
        whom, chance = counted(len(strikes), "target"), None
        if len(strikes) == 1:
            whom = first.target.name
            chance = len(first.successes()) / 20
        prompt = self._prompt(f"roll against {whom}")
        ahead = partial(self._damage_ahead, strikes)
        return self.draft.roll(
            f"{self.prefix}attack", prompt, D20, side, first.attack, note, chance, ahead
        )

    def _damage_ahead(self, strikes: list[Strike]) -> DamageAhead:
        rolls: dict[str, Roll] = {}
        for strike in strikes:
            for at, (key, dice) in enumerate(self._keyed_dice(strike, "damage")):
                if dice.groups:
                    bonus = dice.plus + (0 if at else strike.damage)
                    rolls.setdefault(key, Roll(key, "damage", dice.bare, bonus))
        faces = list(enumerate(zip(*(strike.outcomes() for strike in strikes), strict=True), 1))
        return DamageAhead(
            tuple(rolls.values()),
            frozenset(face for face, ends in faces if not {"hit", "critical"} & set(ends)),
            frozenset(face for face, ends in faces if "critical" in ends and "hit" not in ends),
        )

    def _keyed_dice(self, strike: Strike, kind: str) -> list[tuple[str, Dice]]:
        """The dice of the strike's effects of this kind, each with the key of its question."""
        return [
            (f"{self.prefix}{kind}:{index}", effect.dice)
            for index, effect in enumerate(self.plan.ability.power.effects)
            if effect.kind == kind and any(effect is each for each in strike.effects)
        ]

    def _dice(
        self, strike: Strike, kind: str, bonus: int, more: int, critical: bool
    ) -> list[HpPart]:
        """Rolls the dice of each effect of this kind. One roll serves every target."""
        parts, side = [], self.plan.user.side
        for key, dice in self._keyed_dice(strike, kind):
            if critical:
                most = dice_part(dice, dice.highest)
                parts.append(most._replace(label=f"{dice} at its most"))
            else:
                prompt = self.result + self._prompt(kind)
                rolled = self.draft.roll(key, prompt, dice, side, bonus, modifier_note(more))
                parts.append(dice_part(dice, rolled))
            bonus = more = 0
        return parts

    def _apply_strike(self, strike: Strike, check: Check | None) -> None:
        draft, target = self.draft, strike.target.id
        critical = check is not None and check.outcome == "critical"
        if not draft.token(target).on_map:
            return
        kinds: set[str] = {effect.kind for effect in strike.effects}
        clear_for_renewal(draft, target, self.name, self.source, kinds, self.since)
        if "raise_dead" in kinds and strike.target.hp <= 0:
            set_hp(draft, target, strike.target.sheet.wakes_with)
        if "damage" in kinds:
            added = [HpPart(*part) for part in strike.damage_parts()]
            more = sum(part.amount for part in added) - strike.damage
            dice = self._dice(strike, "damage", strike.damage, more, critical)
            aloft = draft.token(target).body
            hurt(draft, target, (*dice, *added), self.cause)
            if aloft.altitude > draft.token(target).altitude:
                self.cross(draft, target, (aloft, draft.token(target).body), lambda _: None)
        if "healing" in kinds and (strike.target.dead or not draft.token(target).dead):
            dice = self._dice(strike, "healing", strike.healing, 0, critical)
            bonus = [HpPart("Healing bonus", strike.healing)] if strike.healing else []
            heal(draft, target, (*dice, *bonus), self.cause)
        for effect in strike.effects:
            token = draft.token(target)
            if not token.on_map:
                return
            if effect.kind == "move_enemy":
                push_token(
                    draft,
                    self.cross,
                    self._where(),
                    self.source,
                    token,
                    max(effect.amount, 0),
                    check,
                )
            elif effect.kind in ALLY_MOVES:
                move_ally(draft, self.cross, self._where(), self.source, token, effect)
            elif token.dead:
                continue
            elif effect.kind in LASTING and not for_this_power_alone(effect):
                self._lasting(target, effect, critical)
            elif effect.kind in ("damage", "healing") and effect.rounds > 1:
                start_effect(draft, target, effect, effect.rounds - 1, self.name, self.source)

    def _where(self) -> str:
        self.moves += 1
        return f"{self.prefix}where:{self.moves}"

    def _lasting(self, target: int, effect: Effect, critical: bool) -> None:
        start_effect(
            self.draft,
            target,
            effect,
            max(effect.rounds, 1),
            self.name,
            self.source,
            spares_source=self.plan.ability.key == "head_games",
            critical_tier=self.plan.user.sheet.tier if critical else 0,
        )


def _result(checks: list[tuple[str, Check]]) -> str:
    hit = [name for name, check in checks if check.success]
    if not hit:
        return ""
    if len(checks) == 1:
        return f"A hit, with {checks[0][1].total}. "
    names = listed(hit) if len(hit) <= 4 else f"{len(hit)} of {len(checks)}"
    return f"It hits {names}{'' if len(hit) == len(checks) else ' only'}. "
