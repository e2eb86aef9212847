"""What a roll uses up: an approach, stunts, free uses and fate points. And giving those back."""

from dataclasses import dataclass

from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.model.roll import FateRoll, Invoked
from atomic_desktop.atlanta.model.terms import MOST, PURPOSES, same_name
from atomic_desktop.atlanta.rules.draft import Draft


@dataclass(frozen=True)
class Payment:
    aspect: int | str
    """The id of an aspect in play, or the name of any other."""
    free: bool = False
    """True spends a free use, which on a bad aspect is the GM's. False spends a fate point."""


def spend_approach(draft: Draft, roll: FateRoll) -> None:
    character = draft.character(roll.character)
    if roll.spends and roll.slot is not None:
        reason = f"{character.name} has already used {roll.approach} in this combat"
        draft.require(roll.slot in character.approaches_left, "approach_spent", reason)
        draft.put(roll.character, character.with_item("approaches", roll.slot, spent=True))


def return_approach(draft: Draft, roll: FateRoll) -> None:
    if roll.spends and roll.slot is not None:
        character = draft.character(roll.character)
        draft.put(roll.character, character.with_item("approaches", roll.slot, spent=False))


def spend_stunts(draft: Draft, roll: FateRoll, stunts: tuple[int, ...]) -> None:
    for at in stunts:
        character = draft.character(roll.character)
        stunt = character.stunts[at]
        reason = f"{stunt.name} does not fit {PURPOSES[roll.purpose]} with {roll.approach}"
        draft.require(stunt.fits(roll.purpose, roll.slot), "stunt_fit", reason)
        draft.require(stunt.left != 0, "stunt_uses", f"{stunt.name} has no uses left")
        draft.put(roll.character, character.with_item("stunts", at, used=stunt.used + 1))


def return_stunts(draft: Draft, roll: FateRoll) -> None:
    for name, _ in roll.stunts:
        character = draft.character(roll.character)
        for at, stunt in enumerate(character.stunts):
            if stunt.name == name and stunt.used:
                draft.put(roll.character, character.with_item("stunts", at, used=stunt.used - 1))
                break


def paid_for(roll: FateRoll, aspect: int | str) -> bool:
    """Whether a fate point has gone on this aspect, on this roll."""
    return any(
        same_name(each.name, aspect) if isinstance(aspect, str) else each.aspect == aspect
        for each in roll.invokes
        if each.paid == "fate"
    )


def payments(combat: Combat, roll: FateRoll) -> list[tuple[str, list[Payment]]]:
    """Each aspect at hand, with the ways to invoke it on this roll. Free ones come first."""
    character = combat.characters[roll.character]

    def with_fate(aspect: int | str) -> list[Payment]:
        return [Payment(aspect)] if character.fate_points and not paid_for(roll, aspect) else []

    found = []
    for key, aspect in combat.aspects.items():
        if aspect.kind != "bad" or aspect.holder in (None, roll.character):
            free = [Payment(key, free=True)] if aspect.free_uses else []
            ally = aspect.holder != roll.character and combat.characters.get(aspect.holder or 0)
            name = f"{aspect.name} ({ally.name}’s)" if ally else aspect.name
            found.append((name, free + ([] if aspect.kind == "boost" else with_fate(key))))
    found += [(name, with_fate(name)) for name in character.aspects]
    return sorted((each for each in found if each[1]), key=lambda each: not each[1][0].free)


def pay(draft: Draft, roll: FateRoll, payment: Payment, reroll: bool = False) -> FateRoll:
    """Spends the payment, and returns the roll with the invoke added."""
    named = payment.aspect
    if isinstance(named, str):
        known = (key for key, each in draft.state.aspects.items() if same_name(each.name, named))
        key, name = next(known, None), named.strip()
    else:
        key, name = named, draft.aspect(named).name
    if not name:
        draft.referee.reject("Name the aspect that is invoked")
    aspect = None if key is None else draft.aspect(key)
    invoked = Invoked(name=name, paid="fate", reroll=reroll, aspect=key)
    if payment.free:
        if key is None or not aspect or not aspect.free_uses:
            draft.referee.reject(f"{name} has no free uses left")
        if aspect.kind == "bad" and reroll:
            draft.referee.reject("The GM’s free use adds 2 to the target. It cannot reroll")
        invoked = invoked.but(paid="gm" if aspect.kind == "bad" else "free")
        draft.put(key, aspect.but(free_uses=aspect.free_uses - 1))
        if aspect.kind == "boost" and aspect.free_uses == 1:
            draft.drop_aspect(key)
            invoked = invoked.but(boost=aspect)
    else:
        character = draft.character(roll.character)
        if aspect and aspect.kind == "boost":
            draft.referee.reject("A boost is one free use. A fate point cannot invoke it")
        reason = f"{name} has already been invoked with a fate point on this roll"
        draft.require(not paid_for(roll, name if key is None else key), "invoked_twice", reason)
        reason = f"{character.name} has no fate point to invoke {name} with"
        draft.require(character.fate_points, "fate_points", reason)
        if not character.fate_points:
            invoked = invoked.but(paid="free", aspect=None)
        draft.put(roll.character, character.but(fate_points=max(character.fate_points - 1, 0)))
    return roll.but(invokes=(*roll.invokes, invoked))


def refund(draft: Draft, roll: FateRoll, invoked: Invoked) -> None:
    key = invoked.aspect
    if invoked.paid == "fate":
        character = draft.character(roll.character)
        draft.put(roll.character, character.but(fate_points=min(character.fate_points + 1, MOST)))
    elif key is not None and key in draft.state.aspects:
        aspect = draft.aspect(key)
        draft.put(key, aspect.but(free_uses=min(aspect.free_uses + 1, MOST)))
    elif key is not None and invoked.boost and not _taken_back(draft.state, key):
        draft.put(key, invoked.boost)


def _taken_back(combat: Combat, aspect: int) -> bool:
    return any(e.kind == "aspect" and e.key == aspect and e.undoes is not None for e in combat.log)


def refund_all(draft: Draft, roll: FateRoll) -> None:
    return_approach(draft, roll)
    return_stunts(draft, roll)
    for invoked in roll.invokes:
        refund(draft, roll, invoked)


def drop_step(draft: Draft, step: Step) -> None:
    draft.swap_step(step, None)
    if step.roll and step.kind != "choice":
        refund_all(draft, step.roll)
        if step.kind == "action" and step.roll.raised:
            character = draft.character(step.character)
            draft.put(step.character, character.but(setback=character.setback + step.roll.raised))
