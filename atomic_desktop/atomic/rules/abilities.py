"""All that a character can aim at someone, in the form of a Power."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.atomic.model.powers import (
    ALLY_MOVES,
    Effect,
    Item,
    Maneuver,
    Power,
    Specialty,
    Targets,
)
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.action_costs import Cost, cost_refusals
from atomic_desktop.atomic.rules.effects import LASTING
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.core.commands import Refusal

MANEUVER_NAMES: dict[Maneuver, str] = {
    "knock_around": "Knock Around",
    "exploit_weakness": "Exploit Weakness",
    "head_games": "Head Games",
    "reckless_offense": "Reckless Offense",
    "careful_defense": "Careful Defense",
    "parley": "Parley",
}


@dataclass(frozen=True)
class Aim:
    """The effects that share one choice of targets."""

    kind: Literal["self", "creatures", "area", "spaces", "aura", "destination"]
    targets: Targets
    effects: tuple[Effect, ...]

    @property
    def picked(self) -> bool:
        return self.kind not in ("self", "aura")

    @property
    def reach(self) -> int:
        return self.targets.count if self.kind == "aura" else self.targets.range

    @property
    def raises(self) -> bool:
        return any(effect.kind == "raise_dead" for effect in self.effects)

    @property
    def harmful(self) -> bool:
        return any(effect.harmful for effect in self.effects)

    @property
    def helpful(self) -> bool:
        return not self.harmful and any(effect.kind != "note" for effect in self.effects)


@dataclass(frozen=True)
class Ability:
    key: str
    power: Power
    source: Literal["basic", "maneuver", "power", "item", "other"]
    index: int = 0
    """The index into the sheet's Powers or items."""
    cost: Cost = "action"
    needs_adjacent: bool = False

    @cached_property
    def aims(self) -> tuple[Aim, ...]:
        effects, aims = self.power.effects, []
        first = effects[0] if len(effects) > 1 else None
        if (
            first
            and first.kind in ALLY_MOVES
            and first.targets.kind == "self"
            and not first.only_on_hit
        ):
            aims.append(Aim("destination", first.targets, (first,)))
            effects = effects[1:]
        harmed = {effect.targets for effect in effects if effect.harmful}
        shared: dict[tuple[Targets, bool], list[Effect]] = {}
        for effect in effects:
            targets = effect.targets
            hostile = effect.harmful or (effect.kind == "note" and targets in harmed)
            key = targets.but(who="all"), hostile and targets.kind == "creatures"
            shared.setdefault(key, []).append(effect)
        return (*aims, *(Aim(at.kind, at, tuple(does)) for (at, _), does in shared.items()))

    @cached_property
    def offensive(self) -> bool:
        return any(aim.harmful and aim.kind != "self" for aim in self.aims)

    @property
    def at_will(self) -> bool:
        return self.source != "item" and self.power.at_will


def enhancement(sheet: Character, maneuver: Maneuver) -> Specialty:
    """The sum of what Specialties, Powers and items add to a Maneuver."""
    powers = (*sheet.powers, *(item.power for item in sheet.items))
    found = [
        each
        for each in (*sheet.specialties, *(power.enhances for power in powers))
        if each and each.maneuver == maneuver
    ]
    return Specialty(maneuver=maneuver).but(
        creatures=sum(each.creatures for each in found),
        range=sum(each.range for each in found),
        amount=sum(each.amount for each in found),
    )


def abilities(token: Token, settings: Settings) -> list[Ability]:
    """The Basic Attack, the three Trait Maneuvers, then Powers and items as on the sheet."""
    return sheet_abilities(token.sheet, settings.longer_knock_around)


def ability_of(token: Token, settings: Settings, key: str) -> Ability | None:
    return next((each for each in abilities(token, settings) if each.key == key), None)


def ability_refusals(encounter: Encounter, token: Token, ability: Ability) -> list[Refusal]:
    """The reasons why an ability cannot be used now, whatever the target."""
    refusals = cost_refusals(encounter, token, ability.cost, reckless=ability.at_will)
    name = ability.power.name
    if ability.source == "power" and ability.index in token.spent:
        refusals.append(Refusal("spent", f"{token.name} has spent {name} in this battle"))
    if ability.source == "item" and token.sheet.items[ability.index].charges == 0:
        refusals.append(Refusal("charges", f"{name} has no charges left"))
    return refusals


@owned_cache(128)
def sheet_abilities(sheet: Character, longer_knock_around: bool) -> list[Ability]:
    hit = Effect(dice=sheet.basic_damage, targets=Targets(range=sheet.basic_reach))
    basic = Power(name="Basic Attack", trait=sheet.basic_trait, effects=(hit,), icon="sword")
    push = Effect(kind="move_enemy", amount=sheet.tier + longer_knock_around)
    weaken = Effect(kind="defenses", amount=-sheet.tier, rounds=1, targets=hit.targets)
    return [
        Ability("basic", basic, "basic"),
        _maneuver(sheet, "knock_around", basic.but(trait="body", icon="arrow-expand-right"), push),
        _maneuver(
            sheet, "exploit_weakness", basic.but(trait="mind", icon="bullseye-arrow"), weaken
        ),
        _maneuver(
            sheet,
            "head_games",
            basic.but(trait="spirit", icon="head-question"),
            weaken.but(kind="attack"),
        ),
        *(Ability(f"power:{i}", p, "power", i) for i, p in enumerate(sheet.powers) if p.effects),
        *(_item(sheet, item, i) for i, item in enumerate(sheet.items) if item.power.effects),
    ]


def _maneuver(sheet: Character, key: Maneuver, power: Power, effect: Effect) -> Ability:
    more = enhancement(sheet, key)
    targets = effect.targets.but(count=1 + more.creatures, range=effect.targets.range + more.range)
    amount = effect.amount + (more.amount if effect.amount > 0 else -more.amount)
    power = power.but(
        name=MANEUVER_NAMES[key], effects=(effect.but(targets=targets, amount=amount),)
    )
    return Ability(key, power, "maneuver", needs_adjacent=key == "knock_around" and not more.range)


def _item(sheet: Character, item: Item, index: int) -> Ability:
    key, power = f"item:{index}", item.power
    if item.kind == "magic":
        return Ability(key, power, "item", index)
    effects = tuple(
        e.but(rounds=sheet.tier) if e.rounds or e.kind in LASTING else e for e in power.effects
    )
    if power.leaves:
        power = power.but(leaves=power.leaves.but(rounds=sheet.tier))
    offensive = any(
        (e.harmful or e.targets.who == "enemies") and e.targets.kind != "self" for e in effects
    )
    return Ability(
        key, power.but(effects=effects), "item", index, "action" if offensive else "free_action"
    )
