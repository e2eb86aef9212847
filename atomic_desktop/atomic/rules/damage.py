"""Damage, healing, going down, falling and waking."""

from atomic_desktop.atomic.model.log_entry import Part
from atomic_desktop.atomic.model.modifiers import bonus_hp, pool_of
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import find_room, flies
from atomic_desktop.atomic.text.descriptions import state_of
from atomic_desktop.board.sight.distance import over_chasm
from atomic_desktop.core.questions import Offer
from atomic_desktop.core.text import counted

_LOWEST_HP = -1_000_000


def damage_of(parts: tuple[Part, ...]) -> int:
    return max(sum(amount for _, amount in parts), 0)


def damage_to_drop(token: Token) -> int:
    """The least damage that takes a standing token down."""
    return bonus_hp(token) + (1 if token.sheet.rank == "minion" else token.hp)


def hurt(
    draft: Draft, target: int, parts: tuple[Part, ...], what: str, source: Token | None = None
) -> None:
    token, damage = draft.token(target), damage_of(parts)
    absorbed = min(damage, bonus_hp(token))
    hp = token.hp - (damage - absorbed)
    if damage >= damage_to_drop(token):
        hp = min(hp, 0)
    hp = max(hp, _LOWEST_HP if token.sheet.is_pc else 0)
    if absorbed:
        _lose_bonus_hp(draft, token, absorbed)
    draft.note("damage", source, token, what=what, amount=damage, hp=hp - token.hp, parts=parts)
    set_hp(draft, target, hp)


def heal(
    draft: Draft, target: int, parts: tuple[Part, ...], what: str, source: Token | None = None
) -> None:
    token = draft.token(target)
    hp = max(min(max(token.hp, 0) + damage_of(parts), token.sheet.full_hp), token.hp)
    gained = hp - max(token.hp, 0)
    draft.note("healing", source, token, what=what, amount=gained, hp=hp - token.hp, parts=parts)
    set_hp(draft, target, hp)


def set_hp(draft: Draft, target: int, hp: int) -> None:
    before = draft.token(target)
    token = draft.set_token(target, hp=max(hp, _LOWEST_HP))
    if hp > 0 >= before.hp:
        draft.note("wakes", target=token, amount=hp)
        if token.on_map:
            find_room(draft, token)
    elif hp <= 0:
        if state_of(token) != state_of(before):
            draft.note("down", target=token, what=state_of(token))
        if flies(before):
            drop_from_air(draft, token)


def drop_from_air(draft: Draft, token: Token) -> None:
    landed = draft.set_token(token.id, altitude=0)
    if not token.on_map:
        return
    if over_chasm(draft.now.board, token.body):
        fall(draft, token.id, None)
    else:
        # It may have been above a low wall.
        find_room(draft, landed)
        if token.altitude:
            fall(draft, token.id, token.altitude)


def fall(draft: Draft, target: int, drop: int | None) -> None:
    """The token is already where it lands. No drop is a chasm."""
    token, each = draft.token(target), draft.now.settings.falling_dice
    if drop is None:
        draft.set_token(target, status="fallen")
        draft.note("chasm", target=token)
        return
    draft.note("fall", target=token, amount=drop)
    if each is None or drop < 2 or token.dead:
        return
    falls = sum(e.kind == "fall" and e.target == token.who for e in draft.entries)
    key, prompt = f"fall:{target}:{falls}", f"{token.name} falls {counted(drop, 'Space')}"
    drops_at = damage_to_drop(token) if token.hp > 0 else None
    offer = Offer(f"{key}:dice", f"{prompt}. Damage", each.times(drop // 2), drops_at)
    dice = draft.referee.ask(offer)
    if dice.highest > 0:
        rolled = draft.roll(key, f"{token.name}: falling damage", dice, token.side)
        hurt(draft, target, ((str(dice), rolled),), "the fall")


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
