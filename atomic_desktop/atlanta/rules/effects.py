"""What a result or a trigger does to the table. Each effect leaves its entry in the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from atomic_desktop.atlanta.model.ledger import at_stake, consequence_met, excesses
from atomic_desktop.atlanta.model.opponent import Consequence, bounded
from atomic_desktop.atlanta.model.outcomes import RAISE
from atomic_desktop.atlanta.model.roll import Aspect, FateRoll, Picks, new_boost
from atomic_desktop.atlanta.model.terms import PURPOSES, Stat
from atomic_desktop.atlanta.rules.draft import Draft, Why
from atomic_desktop.atlanta.text.descriptions import result_words
from atomic_desktop.core.questions import Choice


def chosen(draft: Draft, roll: FateRoll, choice: int | None) -> FateRoll:
    options = roll.options
    if choice is None and len(options) > 1:
        words = tuple(result_words(each, roll.purpose).capitalize() for each in options)
        prompt = f"{roll.who} chooses the result of the {PURPOSES[roll.purpose]}"
        choice = draft.referee.ask(Choice("result", prompt, words))
    if (choice or 0) not in range(len(options)):
        draft.referee.reject("That is not one of the choices")
    return roll.but(choice=choice or 0)


def give_successes(draft: Draft, roll: FateRoll) -> None:
    if amount := roll.result.successes:
        draft.winner = Why.of(roll, "successes")
        add_successes(draft, roll.opponent, amount)
        draft.log("successes", draft.winner, amount=amount)


def add_successes(draft: Draft, key: int | None, amount: int) -> None:
    opponent = draft.opponent(key)
    assert key is not None
    draft.put(key, opponent.but(successes=max(opponent.successes + amount, 0)))


def negate(draft: Draft, why: Why, roll: int | None, stake: int) -> None:
    amount = at_stake(draft.state, roll, stake)
    add_successes(draft, why.opponent, -amount)
    draft.log("negated", why, amount=amount, key=roll, stake=stake)


def lose_excess(draft: Draft, why: Why, beyond: int) -> None:
    """`beyond` is kept even when a correction makes it 0 or less, since another may restore it."""
    add_successes(draft, why.opponent, -max(beyond, 0))
    draft.log("excess", why, amount=beyond)


@contextmanager
def recounting(draft: Draft, roll: int, opponent: int | None) -> Iterator[None]:
    """Round a change to a roll's successes, which falls first on those lost as excess."""
    lost = excesses(draft.state, roll, opponent)
    add_successes(draft, opponent, sum(max(entry.amount, 0) for entry in lost.values()))
    before = draft.opponent(opponent).successes
    yield
    change = draft.opponent(opponent).successes - before
    for at, entry in lost.items():
        if not change:
            add_successes(draft, opponent, -max(entry.amount, 0))
            continue
        beyond = entry.amount + change
        change -= max(beyond, 0) - max(entry.amount, 0)
        draft.record(entry.but(undoes=at))
        lose_excess(draft, Why(opponent=opponent), beyond)


def gifts_of(roll: FateRoll, picks: Picks) -> list[Aspect]:
    """The aspects and the boost of a result. Those left unnamed get a plain name."""
    plain = (f"{word} over {roll.whom}"[:200] for word in ("Advantage", "Another advantage"))
    gifts = [
        Aspect(name=name.strip() or default, free_uses=uses)
        for uses, name, default in zip(
            roll.result.aspects, (*picks.names, "", ""), plain, strict=False
        )
    ]
    if roll.result.boost:
        gifts.append(new_boost(roll.character, picks.boost.strip()))
    return gifts


def give_aspect(draft: Draft, why: Why, aspect: Aspect) -> None:
    draft.log("aspect", why, aspect=aspect, key=draft.add(aspect))


def remove_threat(draft: Draft, roll: FateRoll, picks: Picks) -> None:
    if not roll.result.threat:
        return
    why = Why.of(roll, "threat")
    ended = None if picks.ends is None else draft.aspect(picks.ends)
    draft.drop_aspect(picks.ends)
    name = ended.name if ended else picks.threat.strip()
    draft.log("threat", why, what=name, aspect=ended, key=picks.ends)
    if picks.lowers:
        change_stat(draft, why, picks.lowers, -1)


def shift_stat(draft: Draft, key: int | None, stat: Stat, amount: int) -> int:
    """Returns how far it could move."""
    opponent = draft.opponent(key)
    assert key is not None
    value = bounded(stat, opponent.stat(stat) + amount)
    moved = value - opponent.stat(stat)
    first = bounded(stat, opponent.stat(stat) - opponent.shifted.get(stat, 0))
    shifted = {each: by for each, by in (opponent.shifted | {stat: value - first}).items() if by}
    draft.put(key, opponent.but(**{stat: value}, shifted=shifted))
    return moved


def change_stat(draft: Draft, why: Why, stat: Stat, amount: int) -> None:
    opponent = draft.opponent(why.opponent)
    if stat == "toughness" and amount > 0 and opponent.beaten:
        lose_excess(draft, Why(opponent=why.opponent), opponent.successes - opponent.toughness)
    if moved := shift_stat(draft, why.opponent, stat, amount):
        draft.log("stat", why, stat=stat, amount=moved)


def defend_raise(draft: Draft, roll: FateRoll) -> int:
    return RAISE if roll.result.raised and draft.state.settings.raises == "defend" else 0


def face(draft: Draft, why: Why, consequence: Consequence | None, raised: int = 0) -> None:
    opponent = draft.opponent(why.opponent)
    consequence = consequence or opponent.consequence
    match consequence.kind:
        case "defend":
            draft.owe("defend", why, amount=raised)
            draft.log("must_defend", why, amount=raised)
        case "raise" if consequence.stat == "toughness" and why.part == "face" and opponent.beaten:
            pass  # The roll that eliminates it is not undone by its own consequences.
        case "raise":
            change_stat(draft, why, consequence.stat, consequence.amount)
        case "aspect":
            bad = Aspect(name=consequence.aspect, kind="bad", free_uses=1, holder=why.character)
            give_aspect(draft, why, bad)


def raise_target(draft: Draft, roll: FateRoll) -> None:
    """Any +2 but that on the Defend, which goes with the consequences."""
    why, result, raises = Why.of(roll, "raised"), roll.result, draft.state.settings.raises
    if result.raised and raises == "defend":
        met = consequence_met(draft.state, roll.id)
        raises = "defend" if met and met.kind == "defend" else "next_action"
    if result.setback or (result.raised and raises == "next_action"):
        character = draft.character(roll.character)
        draft.put(roll.character, character.but(setback=character.setback + RAISE))
        draft.log("setback", why, amount=RAISE)
    elif result.raised and raises == "power":
        change_stat(draft, why, "power", RAISE)


def hurt(draft: Draft, roll: FateRoll) -> None:
    why, result = Why.of(roll, "harm"), roll.result
    character = draft.character(roll.character)
    if result.negated:
        negate(draft, why, roll.cause, roll.stake)
    elif result.stress and character.stress_left:
        draft.put(roll.character, character.but(stress=character.stress + 1))
        draft.log("absorbed", why, amount=1, what="tie")
    elif shifts := roll.harm or int(result.stress):
        draft.owe("absorb", why, amount=shifts)
        draft.log("harm", why, amount=shifts)
