"""A character sheet. Every number is the player's own, so none is derived unless left empty."""

from typing import Annotated, Literal

from pydantic import Field

from atomic_desktop.atomic.model.powers import Item, Power, Reach, Specialty, TraitName
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import Count, Frozen, Name, Number, Text

Rank = Literal["pc", "minion", "grunt", "specialist", "champion", "epic_boss"]
MoveType = Literal["walk", "climb", "swim", "fly"]
Skill = Literal[
    "athletics", "crafting", "nature", "perception", "religion", "scholar", "social", "subterfuge"
]  # fmt: skip
Range = Annotated[int, Field(ge=0, le=60)]
"""A range of light or sight, in Spaces."""
TRAITS: tuple[TraitName, ...] = ("body", "mind", "spirit")
RANK_NAMES: dict[Rank, str] = {
    "pc": "PC",
    "minion": "Minion",
    "grunt": "Grunt",
    "specialist": "Specialist",
    "champion": "Champion",
    "epic_boss": "Epic Boss",
}


def tier_of(level: int) -> int:
    return (level + 3) // 4


class Trait(Frozen):
    attack: Number = 0
    defense: Number = 10
    damage: Number = 0
    healing: Number = 0


class Character(Frozen):
    name: Name
    rank: Rank = "grunt"
    level: Annotated[int, Field(ge=1, le=100)] = 1
    body: Trait = Field(default_factory=Trait)
    mind: Trait = Field(default_factory=Trait)
    spirit: Trait = Field(default_factory=Trait)
    full_hp: Annotated[int, Field(ge=1, le=1_000_000)] = 20
    speed: Reach = 4
    move_types: tuple[MoveType, ...] = ("walk",)
    reaction: Number = 0
    size: Annotated[int, Field(ge=1, le=20)] = 1
    critical: Annotated[int, Field(ge=2, le=20)] = 20
    skills: dict[Skill, Number] = Field(default_factory=dict)
    basic_trait: Literal["body", "mind"] = "body"
    basic_dice: Dice | None = None
    basic_range: Reach | None = None
    dying_rate: Count | None = None
    death_limit: Annotated[int, Field(ge=-1_000_000, le=0)] | None = None
    revived_hp: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    powers: tuple[Power, ...] = ()
    items: tuple[Item, ...] = ()
    coins: Count = 0
    specialties: tuple[Specialty, ...] = ()
    dark_sight: Range = 0
    icon: Name = "account"
    art: Blob | None = None
    notes: Text = ""

    @property
    def tier(self) -> int:
        return tier_of(self.level)

    @property
    def is_pc(self) -> bool:
        return self.rank == "pc"

    def trait(self, name: TraitName) -> Trait:
        return self.body if name == "body" else self.mind if name == "mind" else self.spirit

    @property
    def basic_damage(self) -> Dice:
        tier = min(self.tier, 5)
        return self.basic_dice or Dice(((tier, 2 + 2 * tier),))

    @property
    def basic_reach(self) -> int:
        return 2 * self.tier if self.basic_range is None else self.basic_range

    @property
    def loses_when_dying(self) -> int:
        return max(self.full_hp // 10, 1) if self.dying_rate is None else self.dying_rate

    @property
    def dies_below(self) -> int:
        return -(self.full_hp // 3) if self.death_limit is None else self.death_limit

    @property
    def wakes_with(self) -> int:
        return min(self.revived_hp or max(self.full_hp // 4, 1), self.full_hp)


def quick_npc(
    name: str, level: int, traits: tuple[int, int, int], bonus: int, hp: int, rank: Rank = "grunt"
) -> Character:
    """A whole sheet from Body, Mind, Spirit and one bonus."""
    body, mind, spirit = (
        Trait(attack=n + bonus, defense=10 + n + bonus, damage=n + bonus, healing=n + bonus)
        for n in traits
    )
    return Character(
        name=name,
        rank=rank,
        level=level,
        body=body,
        mind=mind,
        spirit=spirit,
        full_hp=hp,
        speed=4 + tier_of(level),
        reaction=max(traits),
        basic_trait="body" if traits[0] >= traits[1] else "mind",
    )
