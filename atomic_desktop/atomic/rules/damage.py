"""Damage, healing, going down, falling and waking."""

from typing import Literal, NamedTuple

from atomic_desktop.atomic.model.events.combat import (
    CauseKind,
    HpChanged,
    HpPart,
    WentDown,
    Woke,
    dice_part,
)
from atomic_desktop.atomic.model.events.movement import Fell, FellIntoChasm
from atomic_desktop.atomic.model.modifiers import bonus_hp, pool_of
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import find_room, flies
from atomic_desktop.atomic.text.descriptions import down_state, state_of
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.board.sight.distance import over_chasm
from atomic_desktop.core.questions import Offer
from atomic_desktop.core.text import counted

_LOWEST_HP = -1_000_000


class Cause(NamedTuple):
    """Where damage or healing comes from. `name` is the Power's or the effect's."""

    kind: CauseKind
    name: str = ""
    source: Token | None = None
    effect_id: int | None = None


def damage_of(parts: tuple[HpPart, ...]) -> int:
    return max(sum(part.amount for part in parts), 0)


def damage_to_drop(token: Token) -> int:
    """The least damage that takes a standing token down."""
    return bonus_hp(token) + (1 if token.sheet.rank == "minion" else token.hp)


def hurt(draft: Draft, target: int, parts: tuple[HpPart, ...], cause: Cause) -> None:
    token, damage = draft.token(target), damage_of(parts)
    absorbed = min(damage, bonus_hp(token))
    hp = token.hp - (damage - absorbed)
    if damage >= damage_to_drop(token):
        hp = min(hp, 0)
    hp = max(hp, _LOWEST_HP if token.sheet.is_pc else 0)
    if absorbed:
        _lose_bonus_hp(draft, token, absorbed)
    draft.log(_hp_changed("damage", cause, token, damage, hp, parts))
    set_hp(draft, target, hp)


def heal(draft: Draft, target: int, parts: tuple[HpPart, ...], cause: Cause) -> None:
    token = draft.token(target)
    hp = max(min(max(token.hp, 0) + damage_of(parts), token.sheet.full_hp), token.hp)
    gained = hp - max(token.hp, 0)
    draft.log(_hp_changed("healing", cause, token, gained, hp, parts))
    set_hp(draft, target, hp)


def _hp_changed(
    kind: Literal["damage", "healing"],
    cause: Cause,
    token: Token,
    amount: int,
    new_hp: int,
    parts: tuple[HpPart, ...],
) -> HpChanged:
    return HpChanged(
        kind=kind,
        actor=cause.source.who if cause.source else None,
        target=token.who,
        cause=cause.kind,
        power=cause.name,
        effect_id=cause.effect_id,
        amount=amount,
        hp=new_hp - token.hp,
        parts=parts,
    )


def set_hp(draft: Draft, target: int, hp: int) -> None:
    before = draft.token(target)
    token = draft.set_token(target, hp=max(hp, _LOWEST_HP))
    if hp > 0 >= before.hp:
        draft.log(Woke(target=token.who, new_hp=hp))
        if token.on_map:
            find_room(draft, token)
    elif hp <= 0:
        if state_of(token) != state_of(before):
            draft.log(WentDown(target=token.who, state=down_state(token)))
        if flies(before):
            drop_from_air(draft, token)


def drop_from_air(draft: Draft, token: Token) -> None:
    landed = draft.set_token(token.id, altitude=0)
    if not token.on_map:
        return
    if over_chasm(draft.state.board, token.body):
        fall(draft, token.id, None)
    else:
        # The flier may have been above a low wall.
        find_room(draft, landed)
        if token.altitude:
            fall(draft, token.id, token.altitude)


def fall(
    draft: Draft,
    target: int,
    drop: int | None,
    *,
    start: Space | None = None,
    end: Space | None = None,
) -> None:
    """Applies a fall to a token that has already been moved. A `drop` of None is a chasm."""
    token, each = draft.token(target), draft.state.settings.falling_dice
    start, end = start or token.space, end or token.space
    if drop is None:
        draft.set_token(target, status="fallen")
        draft.log(FellIntoChasm(target=token.who, start=start, end=end))
        return
    draft.log(Fell(target=token.who, drop=drop, start=start, end=end))
    if each is None or drop < 2 or token.dead:
        return
    falls = sum(e.kind == "fall" and e.target == token.who for e in draft.entries)
    key, prompt = f"fall:{target}:{falls}", f"{token.name} falls {counted(drop, 'Space')}"
    drops_at = damage_to_drop(token) if token.hp > 0 else None
    offer = Offer(f"{key}:dice", f"{prompt}. Damage", each.times(drop // 2), drops_at)
    dice = draft.referee.ask(offer)
    if dice.highest > 0:
        rolled = draft.roll(key, f"{token.name}: falling damage", dice, token.side)
        hurt(draft, target, (dice_part(dice, rolled),), Cause("fall"))


def _lose_bonus_hp(draft: Draft, token: Token, lost: int) -> None:
    left: dict[int, int] = {}
    for modifier_type in dict.fromkeys(e.type for e in token.effects if e.kind == "bonus_hp"):
        pool = pool_of(token, modifier_type)
        held = max((each.amount for each in pool), default=0)
        taken = min(lost, held)
        lost -= taken
        left |= {each.id: min(each.amount, held - taken) for each in pool}
    kept = (
        e.but(amount=left[e.id]) if e.id in left else e
        for e in token.effects
        if left.get(e.id) != 0
    )
    draft.set_token(token.id, effects=tuple(kept))
