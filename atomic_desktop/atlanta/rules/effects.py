"""What a result or a trigger does to the table. Each effect leaves its entry in the log."""

from collections.abc import Iterator
from contextlib import contextmanager

from atomic_desktop.atlanta.model.ledger import at_stake, consequence_met, excesses
from atomic_desktop.atlanta.model.opponent import Consequence, bounded
from atomic_desktop.atlanta.model.outcomes import RAISE
from atomic_desktop.atlanta.model.roll import Aspect, FateRoll, Picks, new_boost
from atomic_desktop.atlanta.model.terms import PURPOSES, Stat
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.text.descriptions import result_words
from atomic_desktop.core.questions import Choice


def with_choice(draft: Draft, roll: FateRoll, choice: int | None) -> FateRoll:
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
        draft.winner = Origin.of(roll, "successes")
        add_successes(draft, roll.opponent, amount)
        draft.log("successes", draft.winner, amount=amount)


def add_successes(draft: Draft, key: int | None, amount: int) -> None:
    opponent = draft.opponent(key)
    assert key is not None
    draft.put(key, opponent.but(successes=max(opponent.successes + amount, 0)))


def negate(draft: Draft, origin: Origin, roll: int | None, stake: int) -> None:
    amount = at_stake(draft.state, roll, stake)
    add_successes(draft, origin.opponent, -amount)
    draft.log("negated", origin, amount=amount, key=roll, stake=stake)


def lose_excess(draft: Draft, origin: Origin, beyond: int) -> None:
    """Drops successes beyond Toughness. Logs even 0 or less, which a correction may raise."""
    add_successes(draft, origin.opponent, -max(beyond, 0))
    draft.log("excess", origin, amount=beyond)


@contextmanager
def recounting(draft: Draft, roll: int, opponent: int | None) -> Iterator[None]:
    """Wraps a change to a roll's successes, so that it comes first out of any lost excess."""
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
        lose_excess(draft, Origin(opponent=opponent), beyond)


def aspects_won(roll: FateRoll, picks: Picks) -> list[Aspect]:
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


def give_aspect(draft: Draft, origin: Origin, aspect: Aspect) -> None:
    draft.log("aspect", origin, aspect=aspect, key=draft.add(aspect))


def remove_threat(draft: Draft, roll: FateRoll, picks: Picks) -> None:
    if not roll.result.threat:
        return
    origin = Origin.of(roll, "threat")
    ended = None if picks.ends is None else draft.aspect(picks.ends)
    draft.drop_aspect(picks.ends)
    name = ended.name if ended else picks.threat.strip()
    draft.log("threat", origin, what=name, aspect=ended, key=picks.ends)
    if picks.lowers:
        change_stat(draft, origin, picks.lowers, -1)


def shift_stat(draft: Draft, key: int | None, stat: Stat, amount: int) -> int:
    """Changes a stat within its bounds, with no log entry. Returns the actual change."""
    opponent = draft.opponent(key)
    assert key is not None
    value = bounded(stat, opponent.stat(stat) + amount)
    moved = value - opponent.stat(stat)
    first = bounded(stat, opponent.stat(stat) - opponent.shifted.get(stat, 0))
    shifted = {each: by for each, by in (opponent.shifted | {stat: value - first}).items() if by}
    draft.put(key, opponent.but(**{stat: value}, shifted=shifted))
    return moved


def change_stat(draft: Draft, origin: Origin, stat: Stat, amount: int) -> None:
    opponent = draft.opponent(origin.opponent)
    if stat == "toughness" and amount > 0 and opponent.beaten:
        lose_excess(
            draft, Origin(opponent=origin.opponent), opponent.successes - opponent.toughness
        )
    if moved := shift_stat(draft, origin.opponent, stat, amount):
        draft.log("stat", origin, stat=stat, amount=moved)


def defend_raise(draft: Draft, roll: FateRoll) -> int:
    return RAISE if roll.result.raised and draft.state.settings.raises == "defend" else 0


def face_consequences(
    draft: Draft, origin: Origin, consequence: Consequence | None, raised: int = 0
) -> None:
    opponent = draft.opponent(origin.opponent)
    consequence = consequence or opponent.consequence
    match consequence.kind:
        case "defend":
            draft.owe("defend", origin, amount=raised)
            draft.log("must_defend", origin, amount=raised)
        case "raise" if (
            consequence.stat == "toughness" and origin.part == "face" and opponent.beaten
        ):
            pass  # The roll that eliminates it is not undone by its own consequences.
        case "raise":
            change_stat(draft, origin, consequence.stat, consequence.amount)
        case "aspect":
            bad = Aspect(name=consequence.aspect, kind="bad", free_uses=1, holder=origin.character)
            give_aspect(draft, origin, bad)


def raise_target(draft: Draft, roll: FateRoll) -> None:
    """Applies a result's “target +2”, unless that goes on a Defend: see `defend_raise`."""
    origin, result, raises = Origin.of(roll, "raised"), roll.result, draft.state.settings.raises
    if result.raised and raises == "defend":
        met = consequence_met(draft.state, roll.id)
        raises = "defend" if met and met.kind == "defend" else "next_action"
    if result.setback or (result.raised and raises == "next_action"):
        character = draft.character(roll.character)
        draft.put(roll.character, character.but(setback=character.setback + RAISE))
        draft.log("setback", origin, amount=RAISE)
    elif result.raised and raises == "power":
        change_stat(draft, origin, "power", RAISE)


def apply_harm(draft: Draft, roll: FateRoll) -> None:
    origin, result = Origin.of(roll, "harm"), roll.result
    character = draft.character(roll.character)
    if result.negated:
        negate(draft, origin, roll.cause, roll.stake)
    elif result.stress and character.stress_left:
        draft.put(roll.character, character.but(stress=character.stress + 1))
        draft.log("absorbed", origin, amount=1, what="tie")
    elif shifts := roll.harm or int(result.stress):
        draft.owe("absorb", origin, amount=shifts)
        draft.log("harm", origin, amount=shifts)
