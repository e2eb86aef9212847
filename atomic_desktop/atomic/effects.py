"""Effects that last: how they start, and the steps of a turn that count them down."""

from atomic_desktop.atomic.draft import Draft
from atomic_desktop.atomic.modifiers import effect_total
from atomic_desktop.atomic.powers import MODIFIERS, Effect
from atomic_desktop.atomic.token import Clock, Ongoing, Token
from atomic_desktop.atomic.wounds import heal, hurt

LASTING = MODIFIERS | {"note", "no_actions", "no_move"}
"""Kinds that mean nothing without a duration, so an instant one lasts a round."""


def clock_of(effect: Effect | Ongoing) -> Clock:
    if effect.kind in ("damage", "healing"):
        return "bearer_start" if effect.harmful else "bearer_end"
    if effect.harmful or effect.type == "stance" or effect.kind == "note":
        return "source_start"
    if effect.kind in ("defenses", "resistance", "bonus_hp"):
        return "source_then_bearer"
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
) -> None:
    ongoing = Ongoing(
        id=draft.next_serial(),
        name=name,
        kind=effect.kind,
        clock=clock_of(effect),
        left=rounds,
        source=source.who if source else None,
        amount=max(min(effect.amount, 1_000_000), -1_000_000),
        dice=effect.dice,
        type=effect.type,
        text=effect.text,
        spares_source=spares_source,
    )
    token = draft.set_token(bearer, effects=(*draft.token(bearer).effects, ongoing))
    draft.note("effect", source, token, effect=ongoing)


def clear_for_renewal(
    draft: Draft, bearer: int, name: str, source: Token | None, kinds: set[str], since: int
) -> None:
    """The same Power from the same source renews its effect. `since` spares what this use gave."""
    token, source_id = draft.token(bearer), source and source.id
    kept = tuple(
        e
        for e in token.effects
        if e.id > since
        or e.kind not in kinds
        or (e.name, e.source and e.source.id) != (name, source_id)
    )
    if len(kept) != len(token.effects):
        draft.set_token(bearer, effects=kept)


def replace_effect(draft: Draft, bearer: int, effect: int, new: Ongoing | None) -> None:
    effects = (new if e.id == effect else e for e in draft.token(bearer).effects)
    draft.set_token(bearer, effects=tuple(e for e in effects if e))


def end_effect(draft: Draft, bearer: int, effect: Ongoing) -> None:
    replace_effect(draft, bearer, effect.id, None)
    draft.note("effect_end", target=draft.token(bearer), effect=effect)


def start_of_turn(draft: Draft, token: int, *, in_order: bool = True) -> None:
    # Penalties end first, so that what they did ends with the turn before.
    for clock in "source_start", "bearer_start":
        for bearer, effect, due in _counted_by(draft, token, in_order):
            if due == clock:
                _tick(draft, bearer, effect)


def end_of_turn(draft: Draft, token: int, began: int, *, in_order: bool = True) -> None:
    """Only what was given before the turn began has had this turn."""
    for bearer, effect, due in _counted_by(draft, token, in_order):
        if effect.id > began or due in ("source_start", "bearer_start"):
            continue
        if due == "source_then_bearer" and effect.left == 1 and bearer != token:
            replace_effect(draft, bearer, effect.id, effect.but(clock="bearer_end"))
        else:
            _tick(draft, bearer, effect)


def _counted_by(draft: Draft, token: int, in_order: bool) -> list[tuple[int, Ongoing, Clock]]:
    """The effects whose rounds this token's turns count, each with its bearer and its clock.

    With no source in the order, an effect counts its bearer's whole turns. Ending it as one
    starts would free a stunned character before it had lost anything.
    """
    battle = draft.now.battle if in_order else None
    found: list[tuple[int, Ongoing, Clock]] = []
    for bearer in draft.now.tokens.values():
        for effect in bearer.effects:
            counter, clock, source = bearer.id, effect.clock, effect.source
            if clock in ("source_start", "source_then_bearer"):
                if source and battle and battle.place_of(source.id):
                    counter = source.id
                else:
                    clock = "bearer_end"
            if counter == token:
                found.append((bearer.id, effect, clock))
    return found


def _tick(draft: Draft, bearer: int, effect: Ongoing) -> None:
    token = draft.token(bearer)
    if effect.kind in ("damage", "healing") and token.on_map and not token.dead:
        source = draft.now.tokens.get(effect.source.id) if effect.source else None
        prompt = f"{effect.name}: {effect.kind} for {token.name}"
        key = f"tick:{effect.id}:{effect.left}"
        rolled = (str(effect.dice), draft.roll(key, prompt, effect.dice, (source or token).side))
        if effect.kind == "healing":
            heal(draft, bearer, (rolled,), effect.name)
        else:
            resistance = effect_total(token, "resistance")
            parts = (rolled, ("Resistance", -resistance)) if resistance else (rolled,)
            hurt(draft, bearer, parts, effect.name, source)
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
