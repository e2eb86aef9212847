"""The GM's direct edits to tokens, which cost nothing and need no rule."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name, name_in
from atomic_desktop.atomic.commands.typed_hp import read_hp
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.actions import Hid, Revealed
from atomic_desktop.atomic.model.events.combat import dice_part
from atomic_desktop.atomic.model.events.gm import (
    EffectEdited,
    HpEdited,
    SideChanged,
    SpentEdited,
    StatusChanged,
)
from atomic_desktop.atomic.model.powers import Effect
from atomic_desktop.atomic.model.token import Hiding, Ongoing, Status, Token
from atomic_desktop.atomic.rules.damage import Cause, heal, hurt, set_hp
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.effects import (
    LASTING,
    clock_of,
    end_effect,
    replace_effect,
    start_effect,
)
from atomic_desktop.atomic.rules.occupancy import find_room


@dataclass(frozen=True)
class ChangeHp(AtomicCommand):
    """`-12`, `12` and `2d6` harm; `+5` and `+2d6` heal; `=20` sets; `-5-3` is two hits.

    Dice are rolled once for all the tokens.
    """

    tokens: tuple[int, ...]
    text: str

    def label(self, state: Encounter) -> str:
        return f"{self.text.strip()} HP for {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        try:
            changes = read_hp(self.text)
        except ValueError as fault:
            draft.referee.reject(f"{fault}. Here -12 harms, +5 heals and =20 sets")
        for at, (kind, dice) in enumerate(changes):
            key, prompt = f"hp:{at}" if at else "hp", "Healing" if kind == "heal" else "Damage"
            amount = draft.roll(key, prompt, dice, "")
            for token in map(draft.token, dict.fromkeys(self.tokens)):
                if kind == "set":
                    lowest = -999_999 if token.sheet.is_pc else 0
                    hp = max(min(amount, token.sheet.full_hp), lowest)
                    draft.log(HpEdited(target=token.who, new_hp=hp, hp=hp - token.hp))
                    set_hp(draft, token.id, hp)
                else:
                    change = heal if kind == "heal" else hurt
                    change(draft, token.id, (dice_part(dice, amount),), Cause("gm"))


@dataclass(frozen=True)
class AddEffect(AtomicCommand):
    """Starts an effect on tokens. Damage and healing first apply on the bearer's next turn."""

    tokens: tuple[int, ...]
    effect: Effect
    name: str
    source: int | None = None

    def label(self, state: Encounter) -> str:
        return f"{self.name} on {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        effect, name = self.effect, checked_name(draft, self.name, "an effect")
        if effect.kind not in LASTING | {"damage", "healing"}:
            draft.referee.reject(
                "That kind of effect is over at once, so it cannot be left running"
            )
        source = None if self.source is None else draft.token(self.source)
        for token in dict.fromkeys(self.tokens):
            start_effect(draft, token, effect, max(effect.rounds, 1), name, source)


def _running(draft: Draft, token: Token, effect: int) -> Ongoing:
    for each in token.effects:
        if each.id == effect:
            return each
    draft.referee.reject(f"That effect is not running on {token.name}")


@dataclass(frozen=True)
class ChangeEffect(AtomicCommand):
    token: int
    effect: Ongoing
    """Replaces the running effect that has the same id."""

    def label(self, state: Encounter) -> str:
        return f"Change {self.effect.name}"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.token)
        old, new = _running(draft, token, self.effect.id), self.effect
        if old != new:
            if clock_of(old) != clock_of(new):
                new = new.but(clock=clock_of(new))
            replace_effect(draft, token.id, new.id, new)
            draft.log(EffectEdited(target=token.who, effect=new))


@dataclass(frozen=True)
class EndEffect(AtomicCommand):
    token: int
    effect: int

    def label(self, state: Encounter) -> str:
        return f"End an effect on {name_in(state, self.token)}"

    def run(self, draft: Draft) -> None:
        end_effect(draft, self.token, _running(draft, draft.token(self.token), self.effect))


@dataclass(frozen=True)
class SetStatus(AtomicCommand):
    tokens: tuple[int, ...]
    status: Status

    def label(self, state: Encounter) -> str:
        return f"Mark {name_in(state, *self.tokens)} as {self.status}"

    def run(self, draft: Draft) -> None:
        for before in map(draft.token, self.tokens):
            if before.status != self.status:
                token = draft.set_token(before.id, status=self.status)
                draft.log(StatusChanged(target=token.who, status=self.status))
                if token.on_map and not before.on_map:
                    find_room(draft, token)


@dataclass(frozen=True)
class SetSide(AtomicCommand):
    tokens: tuple[int, ...]
    side: str

    def label(self, state: Encounter) -> str:
        return f"Put {name_in(state, *self.tokens)} with {self.side}"

    def run(self, draft: Draft) -> None:
        if not (side := checked_name(draft, self.side, "a side")):
            draft.referee.reject("A side needs a name")
        for token in map(draft.token, self.tokens):
            if token.side != side:
                draft.log(SideChanged(target=draft.set_token(token.id, side=side).who, side=side))


@dataclass(frozen=True)
class SetGroup(AtomicCommand):
    tokens: tuple[int, ...]
    group: str
    """The group's name, or empty to ungroup."""

    def label(self, state: Encounter) -> str:
        return f"{'Group' if self.group else 'Ungroup'} {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        group = checked_name(draft, self.group, "a group")
        for token in map(draft.token, self.tokens):
            if token.group != group:
                draft.set_token(token.id, group=group)


@dataclass(frozen=True)
class SetHidden(AtomicCommand):
    tokens: tuple[int, ...]
    hidden: bool

    def label(self, state: Encounter) -> str:
        return f"{'Hide' if self.hidden else 'Reveal'} {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        for before in map(draft.token, self.tokens):
            if (before.hiding is not None) != self.hidden:
                token = draft.set_token(before.id, hiding=Hiding() if self.hidden else None)
                if self.hidden:
                    draft.log(Hid(actor=token.who))
                else:
                    draft.log(Revealed(target=token.who))


@dataclass(frozen=True)
class SetSpent(AtomicCommand):
    token: int
    power: int
    spent: bool

    def label(self, state: Encounter) -> str:
        return f"{'Spend' if self.spent else 'Return'} a Power of {name_in(state, self.token)}"

    def run(self, draft: Draft) -> None:
        token = draft.token(self.token)
        if self.power not in range(len(token.sheet.powers)):
            draft.referee.reject(f"{token.name} has no such Power")
        if (self.power in token.spent) != self.spent:
            draft.set_token(token.id, spent=tuple(sorted({*token.spent} ^ {self.power})))
            name = token.sheet.powers[self.power].name
            draft.log(SpentEdited(target=token.who, power=name, spent=self.spent))
