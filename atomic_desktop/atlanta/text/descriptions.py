"""Results, rolls, steps and triggers in words."""

from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.model.ledger import at_stake
from atomic_desktop.atlanta.model.opponent import ALL, Consequence, Reaction, Trigger
from atomic_desktop.atlanta.model.outcomes import Result
from atomic_desktop.atlanta.model.roll import FateRoll, Invoked
from atomic_desktop.atlanta.model.terms import PURPOSES, Purpose
from atomic_desktop.core.text import counted, listed, signed

FREE = "free compel"
"""What Atlanta players call Fate's free invoke."""
FREE_EXPLAINED = "A free compel is Fate’s free invoke: +2 or a reroll, without a fate point."
ENDINGS = {
    "won": "The players win",
    "spent": "The players lose: nobody in the fight has an approach left",
    "gave_up": "The players give up",
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def successes(number: int) -> str:
    return "1 success" if number == 1 else f"{number} successes"


def stake_words(stake: int) -> str:
    return successes(stake) if stake else "the successes"


def result_words(result: Result, purpose: Purpose, shifts: int = 0, stake: int = 0) -> str:
    if purpose == "resist":
        return f"{'lose' if result.negated else 'keep'} {stake_words(stake)}"
    harm = "harm of twice the shifts" if result.harm == 2 else "harm equal to the shifts"
    aspects = [f"an aspect with {counted(uses, FREE)}" for uses in result.aspects]
    hurt = result.harm or result.stress or result.setback
    parts = (
        (purpose == "defend" and not hurt, "unharmed"),
        (result.threat, "remove a threat"),
        (result.successes, successes(result.successes)),
        (aspects, f"two aspects with 1 {FREE} each" if len(aspects) > 1 else "".join(aspects)),
        (result.boost, "a boost"),
        (result.face, "face the consequences"),
        (result.raised, "target +2"),
        (result.harm, f"{counted(shifts * result.harm, 'shift')} of harm" if shifts else harm),
        (result.stress, "1 stress"),
        (result.setback, "+2 to the next action’s target"),
    )
    return ", ".join(words for applies, words in parts if applies) or "nothing"


def options_words(options: tuple[Result, ...], purpose: Purpose, stake: int = 0) -> str:
    return "; or ".join(result_words(each, purpose, stake=stake) for each in options)


def attempt_words(roll: FateRoll) -> str:
    return f"{PURPOSES[roll.purpose]} with {roll.approach} against {roll.whom}"


def invoke_words(invoked: Invoked) -> str:
    if invoked.paid == "gm":
        return f"{invoked.name} (the GM’s +2 to the target)"
    paid = "fate point" if invoked.paid == "fate" else "free"
    return f"{invoked.name} {'reroll' if invoked.reroll else '+2'} ({paid})"


def payment_words(aspect: str, free: bool) -> str:
    return f"{aspect}, with a {FREE if free else 'fate point'}"


def bonus_parts(roll: FateRoll) -> list[str]:
    return [
        f"{roll.approach} {signed(roll.rating)}",
        *(f"{name} {signed(bonus)}" if bonus else name for name, bonus in roll.stunts),
        *map(invoke_words, roll.invokes),
        *([f"modifier {signed(roll.extra)}"] if roll.extra else []),
    ]


def target_words(roll: FateRoll) -> str:
    more = roll.target - roll.base
    words = f"{roll.stat.title()} {number(roll.base)}"
    return f"{words} {signed(more)} = {number(roll.target)}" if more else words


def working(roll: FateRoll) -> str:
    parts = ", ".join([f"dice {roll.dice}", *bonus_parts(roll)])
    return f"{parts} = {number(roll.total)} against {target_words(roll)}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def step_words(combat: Combat, step: Step, *, public: bool = False) -> str:
    """What a step asks of its player, worded to follow "must"."""
    opponent, roll = combat.opponents[step.opponent], step.roll
    stake = at_stake(combat, step.cause, step.amount) if step.kind == "resist" else 0
    if roll:
        verb = "choose" if len(roll.options) > 1 else "take the result"
        return f"{verb}: {options_words(roll.options, roll.purpose, stake)}"
    if step.kind == "absorb":
        return f"absorb {counted(step.amount, 'shift')} of harm"
    target = f"{opponent.name}’s {step.stat.title()}"
    if not public or combat.shows(step.opponent, step.stat):
        target += f" {number(opponent.stat(step.stat))}"
    if step.kind == "resist":
        return f"roll any approach against {target}, or lose {stake_words(stake)}"
    return f"Defend against {target}" + (f", raised by {step.amount}" if step.amount else "")


def step_title(step: Step) -> str:
    if step.roll:
        return "Owes a choice" if len(step.roll.options) > 1 else "Roll is open"
    return f"Must absorb {step.amount}" if step.kind == "absorb" else f"Must {step.kind.title()}"


def consequence_words(consequence: Consequence, *, numbers: bool = True) -> str:
    match consequence.kind:
        case "defend":
            return "Defend against Danger"
        case "raise":
            by = f" by {consequence.amount}" if numbers else ""
            return f"its {consequence.stat.title()} rises{by}"
        case "aspect":
            return f"the aspect {consequence.aspect}"


def cue_words(trigger: Trigger) -> str:
    match trigger.kind:
        case "success":
            return f"at {successes(trigger.successes)}"
        case "approach":
            action = PURPOSES[trigger.action] if trigger.action else "any action"
            return f"on {action} with {trigger.approach}"
        case "fiction":
            return f"when {trigger.cue}" if trigger.cue else "when you say so"


def reaction_words(reaction: Reaction) -> str:
    parts = []
    if reaction.negate:
        taken = "the successes" if reaction.negate == ALL else successes(reaction.negate)
        unless = f" unless a roll reaches {reaction.unless.title()}" if reaction.unless else ""
        parts.append(f"negates {taken} just won{unless}")
    if reaction.stat:
        parts.append(f"{reaction.stat.title()} {signed(reaction.amount)}")
    if reaction.aspect:
        parts.append(f"adds the aspect {reaction.aspect}")
    if reaction.face:
        parts.append("the player faces its consequences")
    if reaction.leaves:
        parts.append("it flees" if reaction.leaves == "fled" else "it surrenders")
    return sentence(listed(parts) or "only narrates")
