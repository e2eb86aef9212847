"""The base class of every Atomic command, with the steps that follow any change."""

from dataclasses import dataclass

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.battle import SideWon
from atomic_desktop.atomic.model.events.gm import Overridden
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.evenings import after_play, is_step_of_play
from atomic_desktop.atomic.rules.parley import judge_if_due
from atomic_desktop.atomic.rules.rounds import next_turn, winner
from atomic_desktop.atomic.rules.scenes import with_scene_open
from atomic_desktop.atomic.visibility.copy_numbers import number_copies
from atomic_desktop.atomic.visibility.disclosure import tell
from atomic_desktop.atomic.visibility.exploration import explore
from atomic_desktop.core.commands import Command, Referee


@dataclass(frozen=True, kw_only=True)
class AtomicCommand(Command[Encounter]):
    def run(self, draft: Draft) -> None:
        raise NotImplementedError

    def apply(self, state: Encounter, referee: Referee) -> Encounter:
        draft = Draft(state, referee)
        self.run(draft)
        # After a journey, the step is compared with how the new scene was.
        before = with_scene_open(state, draft.state.open_scene)
        if draft.state.battle:
            if draft.state.in_battle_time and draft.state.turn is None and not _left(draft.state):
                next_turn(draft)
            judge_if_due(draft)
            # Coming back to a battle that is already won does not win it again.
            side = winner(draft.state) if draft.state.party_scene == state.party_scene else None
            if side is not None and before.battle and side != winner(before):
                draft.log(SideWon(side=side))
        # Nothing is explored or told in a scene that the party is not in.
        audience = draft.state.secrecy.audience and draft.state.party_is_here
        if audience and draft.state.fog.mode == "sight" and draft.state is not state:
            explore(before, draft)
        if audience and (draft.state is not state or draft.entries):
            number_copies(before, draft)
        if draft.entries:
            _mark_alone(draft.entries)
            if audience:
                tell(before, draft)
        if (now := referee.context.now) and is_step_of_play(draft):
            draft.set(evenings=after_play(state, now))
        overrides = [Overridden(reason=each.reason) for each in referee.overridden]
        if draft.entries or overrides:
            draft.set(log=state.log.plus([*overrides, *draft.entries]))
        return draft.state


def _left(state: Encounter) -> bool:
    """Whether the whole party has left this battle in mid-turn, which then waits for them."""
    suspended = state.battle and state.battle.suspended
    return bool(suspended) and not any(token.in_party for token in state.tokens.values())


def _mark_alone(entries: list[Entry]) -> None:
    """Marks the results that come before any action that could have led to them."""
    for at, entry in enumerate(entries):
        if entry.kind in ("attack", "use", "fall"):
            return
        if entry.kind in ("damage", "healing", "effect", "effect_end"):
            entries[at] = entry.but(alone=True)


def checked_name(draft: Draft, name: str, what: str) -> str:
    if len(name) > 200:
        draft.referee.reject(f"The name of {what} takes at most 200 letters")
    return name.strip()


def name_in(state: Encounter, *tokens: int | None) -> str:
    """The token's name, or a count of several, for a command's label."""
    if len(tokens) != 1:
        return f"{len(tokens)} characters"
    return state.tokens[tokens[0]].name if tokens[0] in state.tokens else "Nobody"
