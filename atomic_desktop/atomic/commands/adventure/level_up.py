"""A level for the group: what the app proposes for each sheet, and the step that applies them."""

from collections.abc import Mapping
from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.elsewhere import at_hand
from atomic_desktop.atomic.commands.adventure.members import members_of, named_members
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.setup import EditSheet
from atomic_desktop.atomic.model.character import Character, Trait
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.party import Levelled
from atomic_desktop.atomic.rules.damage import set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.core.dice import Dice

SKILL_POINTS = 2
"""For each level."""
_TOP_LEVEL, _MOST_RANGE, _MOST_BONUS = 100, 500, 1_000_000


def next_level(sheet: Character) -> Character:
    """The sheet one level up, with no point spent.

    In a new Tier, a typed Basic Attack grows as the usual one does. Dice that are better already
    stay, and so does a range that was shorter than the usual, as a sword's is.
    """
    new = sheet.but(level=min(sheet.level + 1, _TOP_LEVEL))
    if new.tier == sheet.tier:
        return new
    usual = new.but(basic_dice=None).basic_damage
    if (dice := sheet.basic_dice) and dice.bare.average < usual.average:
        new = new.but(basic_dice=usual + Dice(plus=dice.plus))
    if (
        sheet.basic_range is not None
        and sheet.basic_range >= sheet.but(basic_range=None).basic_reach
    ):
        new = new.but(basic_range=min(sheet.basic_range + 2, _MOST_RANGE))
    return new


def with_points(trait: Trait, points: int) -> Trait:
    """A Trait Point adds 1 to Attack, Defense, damage and healing."""
    changed = {name: number + points for name, number in trait}
    return Trait(**{name: max(min(it, _MOST_BONUS), -_MOST_BONUS) for name, it in changed.items()})


def skill_points_left(old: Character, new: Character) -> int:
    spent = sum(new.skills.values()) - sum(old.skills.values())
    return SKILL_POINTS * (new.level - old.level) - spent


@dataclass(frozen=True)
class LevelUp(AtomicCommand):
    """Gives members their new sheets, wherever they are. Whoever is up gains the new Hit Points."""

    sheets: Mapping[int, Character]

    def label(self, state: Encounter) -> str:
        return f"Level up {named_members(state, tuple(self.sheets))}"

    def run(self, draft: Draft) -> None:
        for before in members_of(draft, tuple(self.sheets)):
            old, new = before.sheet, self.sheets[before.id]
            if new.level > old.level:
                draft.log(Levelled(target=before.who.but(name=new.name), level=new.level))
            with at_hand(draft, before.id):
                EditSheet(before.id, new).run(draft)
                if 0 < before.hp < old.full_hp < new.full_hp:
                    set_hp(draft, before.id, before.hp + new.full_hp - old.full_hp)
