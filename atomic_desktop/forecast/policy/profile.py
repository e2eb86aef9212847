"""A character's fighting profile (damage, range and pushes), cached for each sheet."""

from dataclasses import replace
from typing import NamedTuple

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Ability, Aim, sheet_abilities
from atomic_desktop.atomic.rules.odds import Odds, odds_of
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.board.geometry.cache import owned_cache

_NEARLY_AS_GOOD = 0.75


class Shove(NamedTuple):
    ability: Ability
    spaces: int
    reach: int


class Profile:
    def __init__(self, sheet: Character, known: list[Ability]) -> None:
        self.sheet, self.abilities = sheet, known
        damages = [
            (self._average_damage(ability, aim), aim.reach)
            for ability in known
            if ability.at_will
            for aim in ability.aims
            if aim.kind != "self" and any(effect.kind == "damage" for effect in aim.effects)
        ]
        self.best_damage = max(best_damage for best_damage, _ in damages)
        """The average damage of the best At-Will hit, which is also the character's value."""
        self.reach = max(
            reach
            for best_damage, reach in damages
            if best_damage >= _NEARLY_AS_GOOD * self.best_damage
        )
        """The preferred range: the longest of any attack that is nearly as good as the best."""
        self.shoves = [
            Shove(ability, effect.amount, aim.reach)
            for ability in known
            for aim in ability.aims
            for effect in aim.effects
            if effect.kind == "move_enemy" and effect.amount > 0 and aim.kind != "self"
        ]
        self._odds: dict[tuple[int, int], Odds] = {}

    def _average_damage(self, ability: Ability, aim: Aim) -> float:
        dice = sum(
            e.dice.average * max(e.rounds, 1) ** 0.5 for e in aim.effects if e.kind == "damage"
        )
        several = aim.kind != "creatures" or aim.targets.count > 1
        return max(dice + self.sheet.trait(ability.power.trait).damage, 1) * (1.3 if several else 1)

    def plain_odds(self, encounter: Encounter, ability: Ability, aim: Aim, target: Token) -> Odds:
        """The odds from the two sheets alone, which is enough to choose what gets a full plan."""
        power = ability.power
        key = id(aim), target.sheet.trait(power.trait).defense
        if key not in self._odds:
            trait = self.sheet.trait(power.trait)
            strike = Strike(
                target,
                power.trait,
                trait.attack,
                (),
                tuple(effect for effect in aim.effects if effect.kind == "damage"),
                trait.damage,
                critical=min(power.critical, self.sheet.critical),
            )
            self._odds[key] = replace(odds_of(encounter, strike), drop=None)
        return self._odds[key]


def profile_of(encounter: Encounter, token: Token) -> Profile:
    return _profile(token.sheet, encounter.settings.longer_knock_around)


@owned_cache(128)
def _profile(sheet: Character, longer_knock_around: bool) -> Profile:
    # The sheet owns the profile, so the profile gets a shallow copy of it.
    return Profile(sheet.but(), sheet_abilities(sheet, longer_knock_around))
