"""A command that is being aimed, and what it would do."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.powers import Targets
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.abilities import Aim
from atomic_desktop.atomic.rules.strike import Strike
from atomic_desktop.atomic.rules.targeting import Picked, reached_by
from atomic_desktop.atomic.rules.use_plan import for_this_power_alone
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import Refusal

_A_LISTENER = Aim("creatures", Targets(range=0), ())


class AimPreview(NamedTuple):
    name: str
    user: Token | None
    strikes: tuple[Strike, ...] = ()
    spaces: tuple[Space, ...] = ()
    refusals: tuple[Refusal, ...] = ()

    @property
    def refusal(self) -> Refusal | None:
        return next(iter(self.refusals), None)


@dataclass(frozen=True)
class TargetSelection:
    command: Use | Plead
    aims: tuple[Aim, ...]
    """The aims that need a choice."""
    done: tuple[Picked, ...] = ()
    chosen: Picked = field(default_factory=Picked)
    """The picks so far for the current aim."""

    @classmethod
    def of(cls, encounter: Encounter, command: Use | Plead) -> "TargetSelection":
        if isinstance(command, Plead):
            return cls(command, (_A_LISTENER,))
        plan = command.plan(encounter)
        return cls(command, tuple(aim for aim in plan.ability.aims if aim.picked) if plan else ())

    @property
    def aim(self) -> Aim | None:
        return self.aims[len(self.done)] if len(self.done) < len(self.aims) else None

    @property
    def full(self) -> bool:
        aim, count = self.aim, len(self.chosen.tokens) + len(self.chosen.spaces)
        return not aim or count >= (aim.targets.count if aim.kind in ("creatures", "spaces") else 1)

    def more_in_reach(self, encounter: Encounter) -> bool:
        """Whether there is anything left to add to this aim."""
        aim, plan = self.aim, None
        if isinstance(command := self.aimed(), Use):
            plan = command.plan(encounter)
        if self.full or not aim or not plan or aim.kind != "creatures" or not plan.user.id:
            return not self.full
        return any(
            not reached_by(encounter, plan.user, plan.ability, aim, Picked((token.id,))).refusals
            for token in encounter.tokens.values()
            if token.id not in self.chosen.tokens and (token.standing or not aim.harmful)
        )

    def plus(self, more: Picked | None) -> "TargetSelection":
        if more is None or self.aim is None:
            return self
        tokens = tuple(dict.fromkeys(self.chosen.tokens + more.tokens))
        spaces = tuple(dict.fromkeys(self.chosen.spaces + more.spaces))
        return replace(self, chosen=Picked(tokens, spaces))

    def minus_last(self) -> "TargetSelection":
        if self.chosen == Picked():
            return replace(self, done=self.done[:-1])
        return replace(self, chosen=Picked(self.chosen.tokens[:-1], self.chosen.spaces[:-1]))

    def next_aim(self) -> "TargetSelection":
        return replace(self, done=(*self.done, self.chosen), chosen=Picked()) if self.aim else self

    def aimed(self) -> Use | Plead:
        picks = self.next_aim().done
        if isinstance(self.command, Use):
            return replace(self.command, picks=picks)
        return replace(self.command, listener=next(iter(picks[0].tokens), 0))

    def preview(self, encounter: Encounter) -> AimPreview:
        command = self.aimed()
        if isinstance(command, Plead):
            speaker = encounter.tokens[command.actor]
            if command.listener not in encounter.tokens:
                return AimPreview("Parley", speaker)
            refusals = tuple(command.refusals(encounter))
            return AimPreview("Parley", speaker, (command.strike(encounter),), (), refusals)
        plan = command.plan(encounter)
        assert plan
        # A choice that is yet to be made is no fault.
        refusals = tuple(dict.fromkeys(each for each in plan.refusals if each.rule))
        user = plan.user if plan.user.id else None
        # A bonus to this Power alone is a tick on its roll, and does not make its user a target.
        strikes = tuple(s for s in plan.strikes if not all(map(for_this_power_alone, s.effects)))
        return AimPreview(plan.ability.power.name, user, strikes, plan.spaces, refusals)
