"""Effects that last: how they start, and the steps of a turn that count them down."""

from atomic_desktop.atomic.model.events.combat import (
    BonusHpKept,
    EffectEnded,
    EffectGained,
    HpPart,
    dice_part,
)
from atomic_desktop.atomic.model.modifiers import adds_up, effect_total, pool_of
from atomic_desktop.atomic.model.powers import MODIFIERS, Effect
from atomic_desktop.atomic.model.token import Clock, Ongoing, Token
from atomic_desktop.atomic.rules.damage import Cause, heal, hurt
from atomic_desktop.atomic.rules.draft import Draft

LASTING = MODIFIERS | {"note", "no_actions", "no_move"}
"""Kinds that mean nothing without a duration, so an instant one lasts a round."""
_PROTECTIONS = ("defenses", "resistance", "bonus_hp")
"""Kinds that matter in the turns of others, and so last whole rounds."""


def clock_of(effect: Effect | Ongoing) -> Clock:
    if effect.kind in ("damage", "healing"):
        return "bearer_start" if effect.harmful else "bearer_end"
    if effect.harmful or effect.type == "stance" or effect.kind in ("note", *_PROTECTIONS):
        return "source_start"
    return "bearer_end"


def start_effect(
    draft: Draft,
    bearer: int,
    effect: Effect,
    rounds: int,
    name: str,
    source: Token | None,
    *,
    spares_source: bool = False,
    critical_tier: int = 0,
) -> None:
    """Starts an effect. `critical_tier` enlarges a bonus or a penalty for its first round."""
    amount, extra, giver = effect.amount, 0, source.who if source else None
    if amount and effect.kind in MODIFIERS:
        extra = critical_tier if amount > 0 else -critical_tier
    if effect.kind == "bonus_hp" and amount > 0:
        pool = pool_of(draft.token(bearer), effect.type)
        held, lasts = max(((each.amount, each.left) for each in pool), default=(0, 0))
        if (held, lasts) > (amount + extra, rounds):
            draft.log(
                BonusHpKept(actor=giver, target=draft.token(bearer).who, power=name, held=held)
            )
            return
        for each in pool:
            end_effect(draft, bearer, each)
    if not extra or rounds == 1:
        parts = [(amount + extra, rounds)]
    elif adds_up(effect.type, effect.kind):
        parts = [(extra, 1), (amount, rounds)]
    else:
        # The larger one outdoes the other for a round.
        parts = [(amount, rounds), (amount + extra, 1)]
    for size, left in parts:
        ongoing = Ongoing(
            id=draft.next_serial(),
            name=name,
            kind=effect.kind,
            clock=clock_of(effect),
            left=left,
            source=giver,
            amount=max(min(size, 1_000_000), -1_000_000),
            dice=effect.dice,
            type=effect.type,
            text=effect.text,
            spares_source=spares_source,
            given_in=_given_in(draft, effect, source),
        )
        token = draft.set_token(bearer, effects=(*draft.token(bearer).effects, ongoing))
        draft.log(EffectGained(actor=giver, target=token.who, effect=ongoing))


def _given_in(draft: Draft, effect: Effect, source: Token | None) -> int | None:
    """A protection with no source in the order counts its rounds from the running turn."""
    turn = draft.state.turn
    if not turn or effect.harmful or effect.kind not in _PROTECTIONS:
        return None
    return None if source and draft.battle.place_of(source.id) else turn.token


def counting_token(effect: Ongoing) -> int | None:
    """Whose place in the order counts the rounds of an effect on the `source_start` clock."""
    return effect.given_in or (effect.source.id if effect.source else None)


def is_from(effect: Ongoing, name: str, source: Token | None) -> bool:
    return (effect.name, effect.source and effect.source.id) == (name, source and source.id)


def clear_for_renewal(
    draft: Draft, bearer: int, name: str, source: Token | None, kinds: set[str], since: int
) -> None:
    """Removes what the same Power from the same source gave before, since a new use renews it.

    Effects with an id above `since` came from this use, and stay.
    """
    token = draft.token(bearer)
    kept = tuple(
        e
        for e in token.effects
        if e.id > since
        or e.kind not in kinds
        # A new grant of bonus HP keeps the larger, whoever gives it.
        or (e.kind == "bonus_hp" and not e.harmful)
        or not is_from(e, name, source)
    )
    if len(kept) != len(token.effects):
        draft.set_token(bearer, effects=kept)


def replace_effect(draft: Draft, bearer: int, effect: int, new: Ongoing | None) -> None:
    effects = (new if e.id == effect else e for e in draft.token(bearer).effects)
    draft.set_token(bearer, effects=tuple(e for e in effects if e))


def end_effect(draft: Draft, bearer: int, effect: Ongoing) -> None:
    replace_effect(draft, bearer, effect.id, None)
    draft.log(EffectEnded(target=draft.token(bearer).who, effect=effect))


def start_of_turn(draft: Draft, token: int, *, in_order: bool = True) -> None:
    # Penalties end first, so that what they did ends with the turn before.
    for clock in "source_start", "bearer_start":
        for bearer, effect, due in _counted_by(draft, token, in_order):
            if due == clock:
                _tick(draft, bearer, effect)


def end_of_turn(draft: Draft, token: int, began: int, *, in_order: bool = True) -> None:
    """Counts down the effects due at the end of a turn, except any given during that turn."""
    for bearer, effect, due in _counted_by(draft, token, in_order):
        if effect.id <= began and due == "bearer_end":
            _tick(draft, bearer, effect)


def _counted_by(draft: Draft, token: int, in_order: bool) -> list[tuple[int, Ongoing, Clock]]:
    """The effects whose rounds this token's turns count, each with its bearer and its clock.

    With no source in the order, an effect counts its bearer's whole turns. Ending it as one
    starts would free a stunned character before it had lost anything.
    """
    bearers = [each for each in draft.state.tokens.values() if each.effects]
    battle = draft.state.battle if in_order and bearers else None
    placed = {place.token for place in battle.order} if battle else set()
    found: list[tuple[int, Ongoing, Clock]] = []
    for bearer in bearers:
        for effect in bearer.effects:
            counter, clock = bearer.id, effect.clock
            if clock == "source_start":
                if (other := counting_token(effect)) and other in placed:
                    counter = other
                else:
                    clock = "bearer_end"
            if counter == token:
                found.append((bearer.id, effect, clock))
    return found


def _tick(draft: Draft, bearer: int, effect: Ongoing) -> None:
    token = draft.token(bearer)
    if effect.kind in ("damage", "healing") and token.on_map and not token.dead:
        source = draft.state.tokens.get(effect.source.id) if effect.source else None
        prompt = f"{effect.name}: {effect.kind} for {token.name}"
        key = f"tick:{effect.id}:{effect.left}"
        rolled = dice_part(
            effect.dice, draft.roll(key, prompt, effect.dice, (source or token).side)
        )
        if effect.kind == "healing":
            heal(draft, bearer, (rolled,), Cause("effect", effect.name, effect_id=effect.id))
        else:
            resistance = effect_total(token, "resistance")
            parts = (rolled, HpPart("Resistance", -resistance)) if resistance else (rolled,)
            hurt(draft, bearer, parts, Cause("effect", effect.name, source, effect.id))
    if effect.left > 1:
        replace_effect(draft, bearer, effect.id, effect.but(left=effect.left - 1))
    elif (
        effect.type == "stance"
        and sum(e.name == effect.name for e in draft.token(bearer).effects) > 1
    ):
        # The log tells of a Stance once, with its last part.
        replace_effect(draft, bearer, effect.id, None)
    else:
        end_effect(draft, bearer, effect)
