"""The words that may stand beside a typed number, because they leave it as it is.

Any other word is refused: no list could hold all that would change a number, in every language.
"""

_DAMAGE = """
    damage dmg harm hit weapon melee ranged spell attack sneak smite bite claw
    acid air arcane astral bleed bleeding blunt bludgeoning burn burning chaos cold corrosive
    crushing cutting dark darkness divine earth electric electrical electricity elemental energy
    explosive fall falling fire flame force frost heat holy ice impact kinetic laser light lightning
    magic magical mental necrotic nonmagical physical pierce piercing plasma poison psionic psychic
    radiant radiation shadow shock slash slashing sonic spirit thunder toxic unholy venom void water
    wind
    schaden feuer feuerschaden kälte kälteschaden gift giftschaden säure blitz
    dégâts feu froid acide foudre daño fuego frío veneno ácido
    dano fogo danni fuoco skada eld obrażeń урон урона огонь огнём огнем холод яд
"""
DAMAGE = frozenset(_DAMAGE.split())
HEALING = frozenset({"heal", "heals", "healed", "healing"})
LABELS = DAMAGE | HEALING | {"hp", "of", "point", "points", "pts"}
