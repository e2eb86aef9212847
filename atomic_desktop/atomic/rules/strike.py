"""One roll against one target: its modifiers, and what each face of the die comes to."""

from dataclasses import dataclass, replace

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.base import Check, Outcome, Part
from atomic_desktop.atomic.model.modifiers import Modifier, ModifierKind, On, total
from atomic_desktop.atomic.model.powers import Effect, TraitName
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Ability
from atomic_desktop.atomic.rules.cover_flanking import covering_creature
from atomic_desktop.atomic.rules.draft import check_outcome
from atomic_desktop.atomic.rules.targeting import Caught
from atomic_desktop.board.sight.line_of_effect import LineOfEffect
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.text import signed

_COVER_CAUSES = {
    "one_line": "one line impeded",
    "centre_line": "a barrier between the lines",
    "opening": "through an opening",
    "low_barrier": "a low wall or window",
}


@dataclass(frozen=True, slots=True)
class Strike:
    target: Token
    trait: TraitName
    attack: int
    """The sheet's Attack. `damage` and `healing` are the sheet's bonuses too."""
    modifiers: tuple[Modifier, ...]
    effects: tuple[Effect, ...] = ()
    damage: int = 0
    healing: int = 0
    hostile: bool = False
    rolled: bool = True
    critical: int | None = 20
    """The lowest Critical face. None for a roll that is not an attack."""
    sight: LineOfEffect | None = None
    follows_roll: bool = False
    """Whether a Fumble of the Power's roll fails this strike, which has no roll of its own."""
    hit_faces: frozenset[int] | None = None
    """The faces on which the Power hits someone. None unless an effect here needs a hit."""

    @property
    def defense(self) -> int:
        return self.target.sheet.trait(self.trait).defense

    @property
    def attack_total(self) -> int:
        return self.attack + total(self.modifiers, "attack")

    @property
    def defense_total(self) -> int:
        return self.defense + total(self.modifiers, "defenses")

    def dice(self, kind: str) -> Dice:
        return sum((effect.dice for effect in self.effects if effect.kind == kind), Dice())

    def has(self, kind: str) -> bool:
        return any(effect.kind == kind for effect in self.effects)

    @property
    def push_limit(self) -> int:
        return max((e.amount for e in self.effects if e.kind == "move_enemy"), default=0)

    def outcomes(self) -> list[Outcome]:
        """What each face gives, from 1 to 20."""
        if not self.rolled:
            return ["fumble" if self.follows_roll and face == 1 else "hit" for face in range(1, 21)]
        attack, defense = self.attack_total, self.defense_total
        outcomes = [check_outcome(natural, attack, defense) for natural in range(1, 20)]
        outcomes.append("hit")
        for index in range((self.critical or 21) - 1, 20):
            if outcomes[index] == "hit":
                outcomes[index] = "critical"
        return outcomes

    def successes(self) -> list[int]:
        return [
            face
            for face, outcome in enumerate(self.outcomes(), 1)
            if outcome in ("hit", "critical")
        ]

    def on_face(self, face: int) -> "Strike":
        """This strike without the effects that need a hit, if this face hits nobody."""
        if self.hit_faces is None or face in self.hit_faces:
            return self
        return replace(self, effects=tuple(e for e in self.effects if not e.only_on_hit))

    def check(self, natural: int) -> Check:
        trait = self.trait.title()
        return Check(
            natural=natural,
            parts=((f"{trait} Attack", self.attack), *self._parts("attack")),
            against=((f"{trait} Defense", self.defense), *self._parts("defenses")),
            outcome=self.outcomes()[natural - 1],
        )

    def damage_parts(self) -> tuple[Part, ...]:
        """All that is added to the damage dice."""
        bonus = (("Damage bonus", self.damage),) if self.damage else ()
        resisted = ((label, -amount) for label, amount in self._parts("resistance"))
        return (*bonus, *self._parts("damage_bonus"), *resisted)

    def _parts(self, on: On) -> list[Part]:
        return [(m.label, m.amount) for m in self.modifiers if m.counts and m.on == on]


def modifier_note(amount: int) -> str:
    """What the app will add to a typed roll."""
    return f"{signed(amount)} in modifiers" if amount else ""


def situation(
    encounter: Encounter, user: Token, ability: Ability, caught: Caught, flanker: Token | None
) -> list[Modifier]:
    """The modifiers of an attack that come from the map and the order, and those on offer."""
    target, origin, sight = caught
    tier, guard = user.sheet.tier, target.sheet.tier
    cause = _COVER_CAUSES.get(sight.cause) if sight and sight.verdict == "cover" else None
    if origin and not cause and (screen := covering_creature(encounter, origin, target, user.id)):
        cause = f"behind {screen.name}"
    slit = bool(sight and sight.verdict == "blocked" and sight.centres_see)
    cover = f"Cover: {cause}" if cause else "Cover"
    covers: tuple[tuple[ModifierKind, str, int, bool], ...] = (
        ("cover", cover, 1, cause is not None),
        ("major_cover", "Major Cover", 2, False),
        ("superior_cover", "Superior Cover", 3, slit),
    )
    found = [
        Modifier(kind, label, tiers * guard, "combat", "defenses", suggested, target.id)
        for kind, label, tiers, suggested in covers
    ]
    if flanker:
        found.append(
            Modifier("flanking", f"Flanking with {flanker.name}", tier, "combat", "attack")
        )
    if _ambushes(encounter, user, target):
        found.append(Modifier("ambush", "Ambush", tier, "combat", "attack", target=target.id))
    larger = target.sheet.size - user.sheet.size
    if ability.key == "knock_around" and larger > 0:
        # Part of the Maneuver, with no type: it adds to everything, as the GM's modifiers do.
        found.append(
            Modifier("size", "Larger target", -5 * larger, "gm", "attack", target=target.id)
        )
    found.append(Modifier("advantage", "Tactical Advantage", tier, "combat", "attack", False))
    found.append(
        Modifier("disadvantage", "Tactical Disadvantage", -tier, "combat", "attack", False)
    )
    return found


def _ambushes(encounter: Encounter, user: Token, target: Token) -> bool:
    battle = encounter.battle
    own = battle and battle.place_of(user.id)
    other = battle and own and own.ambusher and battle.place_of(target.id)
    return bool(other and not other.ambusher and not other.has_acted)
