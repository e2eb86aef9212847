"""Bonuses and penalties, and how they stack."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from atomic_desktop.atomic.model.powers import EffectKind, ModifierType, TraitName
from atomic_desktop.atomic.model.token import Ongoing, Token

DEGREES = ("", "Minor", "Major", "Superior")
On = Literal["attack", "defenses", "damage_bonus", "resistance", "speed", "bonus_hp"]
ModifierKind = Literal[
    "cover", "major_cover", "superior_cover", "flanking", "ambush", "size", "advantage",
    "disadvantage", "effect", "own", "gm_attack", "gm_defenses",
    "betrayed", "desperate", "friends", "good_faith", "specialty",
]  # fmt: skip
"""`effect` is a running effect, and `own` is a Power's bonus to its own roll."""
COVERS: tuple[ModifierKind, ...] = ("cover", "major_cover", "superior_cover")
GM_DEGREES: tuple[ModifierKind, ...] = ("gm_attack", "gm_defenses")


class Modifier(NamedTuple):
    kind: ModifierKind
    label: str
    amount: int
    type: ModifierType
    on: On
    suggested: bool = True
    """False for a modifier that the app cannot detect, and only offers."""
    target: int | None = None
    """The token, for a modifier that is ticked for each target by itself."""
    effect: int | None = None
    """The id of a running effect, or for `own` the effect's index in its Power."""
    ticked: bool = True
    counts: bool = True
    """Whether the modifier applies: it is ticked, and not outdone by another of its type."""

    @property
    def key(self) -> str:
        """The modifier's name in `Ticks`, such as "flanking", "cover@2" or "effect:7"."""
        if self.target is not None:
            return f"{self.kind}@{self.target}"
        return self.kind if self.effect is None else f"{self.kind}:{self.effect}"


@dataclass(frozen=True)
class Ticks:
    """The GM's changes to the modifiers that the app suggests."""

    on: frozenset[str] = frozenset()
    off: frozenset[str] = frozenset()
    gm_attack: int = 0
    """From -3 to 3: Minor, Major or Superior, either way."""
    gm_defenses: int = 0

    def has(self, modifier: Modifier) -> bool:
        if not (self.on or self.off):
            return modifier.suggested
        return modifier.key in self.on or (modifier.suggested and modifier.key not in self.off)

    def setting(self, key: str, ticked: bool) -> "Ticks":
        on, off = self.on - {key}, self.off - {key}
        on, off = (on | {key}, off) if ticked else (on, off | {key})
        return Ticks(on, off, self.gm_attack, self.gm_defenses)

    def gm_modifiers(self, attacker: Token, defender: Token) -> list[Modifier]:
        sides: tuple[tuple[ModifierKind, On, int, Token], ...] = (
            ("gm_attack", "attack", self.gm_attack, attacker),
            ("gm_defenses", "defenses", self.gm_defenses, defender),
        )
        return [
            Modifier(kind, f"GM’s {DEGREES[min(abs(n), 3)]}", n * token.sheet.tier, "gm", on)
            for kind, on, n, token in sides
            if n
        ]


NO_TICKS = Ticks()


def adds_up(modifier_type: ModifierType, on: EffectKind) -> bool:
    """Whether modifiers of this type stack. The GM's do, except that bonus HP are one pool."""
    return modifier_type == "gm" and on != "bonus_hp"


def stacked(modifiers: Iterable[Modifier], ticks: Ticks = NO_TICKS) -> tuple[Modifier, ...]:
    """The modifiers with `ticked` and `counts` set.

    On each number, only the largest bonus and the largest penalty of each type count, unless
    `adds_up`.
    """
    found = [(m, ticks.has(m)) for m in modifiers]
    largest: dict[object, int] = {}
    for index, (modifier, ticked) in enumerate(found):
        if ticked:
            slot = (
                index
                if adds_up(modifier.type, modifier.on)
                else (*modifier[3:5], modifier.amount > 0)
            )
            if slot not in largest or abs(modifier.amount) > abs(found[largest[slot]][0].amount):
                largest[slot] = index
    counting = largest.values()
    return tuple(Modifier(*m[:-2], ticked, i in counting) for i, (m, ticked) in enumerate(found))


def total(modifiers: Iterable[Modifier], on: On) -> int:
    return sum(m.amount for m in modifiers if m.counts and m.on == on)


def from_effects(token: Token, on: On, aimed_at: Collection[int] | None = ()) -> list[Modifier]:
    """The modifiers from a token's running effects.

    `aimed_at` is None for a roll that is not an attack, which Head Games leaves alone.
    """
    return [
        Modifier("effect", _label(e, token), e.amount, e.type, on, effect=e.id)
        for e in token.effects
        if e.kind == on
        and not (e.spares_source and (aimed_at is None or (e.source and e.source.id in aimed_at)))
    ]


def _label(effect: Ongoing, bearer: Token) -> str:
    source = effect.source
    return f"{effect.name} ({source.name})" if source and source.id != bearer.id else effect.name


def effect_total(token: Token, on: On) -> int:
    return total(stacked(from_effects(token, on)), on) if token.effects else 0


def has_effect(token: Token, kind: EffectKind) -> Ongoing | None:
    return next((effect for effect in token.effects if effect.kind == kind), None)


def current_speed(token: Token) -> int:
    return max(token.sheet.speed + effect_total(token, "speed"), 0)


def current_defense(token: Token, trait: TraitName) -> int:
    return token.sheet.trait(trait).defense + effect_total(token, "defenses")


def current_attack(token: Token, trait: TraitName) -> int:
    return token.sheet.trait(trait).attack + effect_total(token, "attack")


def bonus_hp(token: Token) -> int:
    return max(effect_total(token, "bonus_hp"), 0)


def pool_of(token: Token, modifier_type: ModifierType) -> list[Ongoing]:
    """The bonus HP effects of one type. The largest is the pool; a Critical can leave a smaller."""
    return [
        e for e in token.effects if (e.kind, e.type) == ("bonus_hp", modifier_type) and e.amount > 0
    ]
