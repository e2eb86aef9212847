"""What each result is worth to the one who is acting.

A character is worth the damage that it deals, and each of its Hit Points an equal share of that.
So the dangerous and the nearly beaten are attacked first, and the badly hurt are healed.
"""

from collections.abc import Iterable
from itertools import islice

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import pool_of
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.damage import damage_to_drop
from atomic_desktop.atomic.rules.odds import Odds
from atomic_desktop.atomic.rules.targeting import sight_between
from atomic_desktop.forecast.policy.knowledge import fighters, gap
from atomic_desktop.forecast.policy.profile import profile_of
from atomic_desktop.forecast.policy.threat_maps import BOTTOMLESS
from atomic_desktop.forecast.policy.traps import push_into_harm

USUAL_HIT = 0.55
POINT = 0.05 / USUAL_HIT
"""What 1 on a d20 adds to the damage that gets through, as a share."""
SURE = Odds(1, 0, 1)
_DAMAGE_WEIGHT, _DROP_WEIGHT = 0.75, 0.25
_MOST_CONSIDERED = 8
"""Only this many of the nearest tokens on each side are considered."""
_HORIZON = 3
"""The most rounds of an effect that count, since a longer one may outlast the battle."""


class Valuation:
    def __init__(self, encounter: Encounter, me: Token, unnoticed: frozenset[int]) -> None:
        self.encounter, self.me, self.unnoticed = encounter, me, unnoticed
        known = [token for token in fighters(encounter) if token.id not in unnoticed]
        known.sort(key=lambda token: (gap(me, token), token.id != me.id))
        self.all_foes = [t for t in known if t.side != me.side and t.hp > 0]
        self.foes = _foes_to_consider(encounter, me, self.all_foes)
        self.friends = [t for t in known if t.side == me.side][:_MOST_CONSIDERED]
        """The nearest tokens of the same side, including `me` and any who are down."""
        self.profiles = {t.id: profile_of(encounter, t) for t in (me, *self.foes, *self.friends)}
        self._damage_to_drop = {t.id: damage_to_drop(t) for t in (me, *self.foes, *self.friends)}
        self.gaps = {token.id: gap(me, token) for token in (me, *self.foes, *self.friends)}
        """Each token's distance from where `me` stood when the turn was planned."""
        self.standing = [friend for friend in self.friends if friend.hp > 0]
        self._turns: dict[int, float] = {}
        self._dangers: dict[int, float] = {}

    def share(self, damage: float, token: Token) -> float:
        """The value that this much damage takes from a standing character."""
        return (
            self.profiles[token.id].best_damage
            * _DAMAGE_WEIGHT
            * min(damage / self._damage_to_drop[token.id], 1)
        )

    def turn_of(self, token: Token) -> float:
        """The expected value of the token's next attack, or 0 with no enemy near."""
        if token.id not in self._turns:
            best_damage = self.profiles[token.id].best_damage
            near = [
                self.share(best_damage, t)
                for t in self._against(token)
                if self._can_reach(token, t)
            ]
            self._turns[token.id] = USUAL_HIT * (max(near) + min(near)) / 2 if near else 0
        return self._turns[token.id]

    def danger_to(self, token: Token) -> float:
        """The token's expected loss in a round, when the other side shares out its attacks."""
        if token.id not in self._dangers:
            against = self._against(token)
            near = [t for t in against if t.id != self.me.id and self._can_reach(t, token)]
            beside = len(self._against(against[0])) if against else 1
            lost = sum(self.share(self.profiles[t.id].best_damage, token) for t in near)
            self._dangers[token.id] = USUAL_HIT * lost / max(beside, 1) ** 0.6
        return self._dangers[token.id]

    def _against(self, token: Token) -> list[Token]:
        return self.foes if token.side == self.me.side else self.standing

    def _can_reach(self, token: Token, other: Token) -> bool:
        return gap(token, other) <= token.sheet.speed + self.profiles[token.id].reach

    def of(
        self, effects: Iterable[Effect], target: Token, odds: Odds, healing: int, fall: int = 0
    ) -> float:
        """The value of these effects on the target.

        `healing` is the user's bonus to healing, and `fall` how far a push could drop the target.
        """
        if target.id not in self.profiles:
            return 0
        good = lands = 0.0
        if target.hp > 0:
            whole = self.profiles[target.id].best_damage
            worn = min(odds.damage / self._damage_to_drop[target.id], odds.hit)
            drop = odds.hit * (worn / odds.hit) ** 4 if odds.drop is None and worn else odds.drop
            good -= whole * (_DAMAGE_WEIGHT * worn + _DROP_WEIGHT * (drop or 0))
            if fall and odds.over:
                good -= odds.over * (1 - (drop or 0) / odds.hit) * self.fall(target, fall)
            lands = odds.hit - (drop or 0)
        for effect in effects:
            if effect.kind in ("healing", "raise_dead"):
                good += odds.hit * self._healing_value(effect, target, healing)
            elif lands and (effect.kind != "damage" or effect.rounds > 1):
                good += lands * self._lasting_value(effect, target)
        return good if target.side == self.me.side else -good

    def push_into_trap(self, foe: Token, limit: int) -> float:
        """The value of the best push of a foe into a known trap, once the push has hit."""
        if not self.encounter.markers or foe.id not in self.profiles or foe.hp <= 0:
            return 0
        return USUAL_HIT * self.share(push_into_harm(self.encounter, self.me, foe, limit)[0], foe)

    def fall(self, token: Token, spaces: int) -> float:
        if spaces == BOTTOMLESS:
            return self.profiles[token.id].best_damage
        dice = self.encounter.settings.falling_dice
        return self.share(dice.average * (spaces // 2), token) if dice else 0

    def _healing_value(self, effect: Effect, token: Token, bonus: int) -> float:
        whole, full = self.profiles[token.id].best_damage, token.sheet.full_hp
        if effect.kind == "raise_dead":
            return whole * (0.8 if token.dead else 0.5) if token.hp <= 0 else 0
        if token.dead:
            return 0
        hp, rounds = max(token.hp, 0), min(max(effect.rounds, 1), _HORIZON)
        healed = min(effect.dice.average * rounds + bonus, full - hp)
        return (
            whole * _DAMAGE_WEIGHT * healed / (hp + healed) * (1 - hp / full) if healed > 0 else 0
        )

    def _lasting_value(self, effect: Effect, token: Token) -> float:
        """The value of a lasting effect to its bearer. Harm is negative."""
        kind, amount = effect.kind, effect.amount
        rounds = min(max(effect.rounds, 1), _HORIZON)
        if kind == "damage":
            return -0.6 * self.share(effect.dice.average * (rounds - 1), token)
        if kind == "bonus_hp":
            amount -= max((held.amount for held in pool_of(token, effect.type)), default=0)
        elif any(e.kind == kind and e.amount * amount >= amount * amount for e in token.effects):
            return 0
        match kind:
            case "attack":
                return rounds * _capped(amount * POINT) * self.turn_of(token) * 0.8
            case "damage_bonus":
                return (
                    rounds
                    * _capped(amount / self.profiles[token.id].best_damage)
                    * self.turn_of(token)
                )
            case "defenses":
                return rounds * _capped(amount * POINT) * self.danger_to(token)
            case "resistance":
                best_damage = max(
                    (self.profiles[t.id].best_damage for t in self._against(token)), default=1
                )
                return rounds * _capped(amount / best_damage) * self.danger_to(token)
            case "bonus_hp" if amount > 0:
                return min(self.share(amount, token) / 2, rounds * self.danger_to(token))
            case "no_actions":
                return -rounds * self.turn_of(token)
            case "no_move" | "speed" if effect.harmful:
                reach = self.profiles[token.id].reach
                stranded = all(gap(token, other) > reach for other in self._against(token))
                slowed = 1 if kind == "no_move" else min(-amount / max(token.sheet.speed, 1), 1)
                return -rounds * slowed**2 * self.turn_of(token) * (0.6 if stranded else 0.05)
        return 0


def _foes_to_consider(encounter: Encounter, me: Token, foes: list[Token]) -> list[Token]:
    """The foes to consider in a crowd: the nearest, preferring any with a line of effect."""
    if len(foes) <= _MOST_CONSIDERED:
        return foes
    near, own = foes[: 3 * _MOST_CONSIDERED], me.body
    open_to_it = (t for t in near if sight_between(encounter, own, t.body).verdict != "blocked")
    first = {token.id for token in islice(open_to_it, _MOST_CONSIDERED)}
    return sorted(near, key=lambda token: token.id not in first)[:_MOST_CONSIDERED]


def _capped(share: float) -> float:
    return max(min(share, 0.8), -0.8)
