"""The course of a Parley: who has a say, when it is judged, and what breaks it."""

from dataclasses import dataclass

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.battle import ParleyBroken, ParleyCounted
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.rounds import delayers, resume
from atomic_desktop.core.questions import Choice


@dataclass(frozen=True)
class ParleyCount:
    members: tuple[tuple[Token, str], ...]
    """Each standing member, with "succeeded", "failed", "withheld" or "waiting"."""
    successes: int
    needed: int
    complete: bool


def tally(encounter: Encounter) -> ParleyCount | None:
    battle = encounter.battle
    if not battle or not (parley := battle.parley):
        return None
    tried = {plea.speaker: "succeeded" if plea.success else "failed" for plea in parley.pleas}
    members = tuple(
        (token, tried.get(token.id, "withheld" if token.id in parley.finished else "waiting"))
        for place in battle.order
        if (token := encounter.tokens.get(place.token))
        and token.standing
        and token.side == parley.side
    )
    return ParleyCount(
        members,
        successes=sum(result == "succeeded" for _, result in members),
        needed=len(members) // 2 + 1,
        complete=all(token.id in parley.finished for token, _ in members),
    )


def judge_if_due(draft: Draft) -> None:
    parley = draft.battle.parley
    if parley and parley.stage == "open" and (count := tally(draft.state)) and count.complete:
        has_chance = count.successes >= count.needed
        draft.set_battle(parley=parley.but(stage="judging") if has_chance else None)
        draft.log(
            ParleyCounted(
                kind="parley_judging" if has_chance else "parley_failed",
                side=parley.side,
                successes=count.successes,
                needed=count.needed,
            )
        )


def after_hostile_act(draft: Draft, offender: Token, targets: list[Token]) -> None:
    battle = draft.state.battle
    if not battle or not (parley := battle.parley):
        return
    victims = [t for t in targets if offender.is_enemy(t) and battle.place_of(t.id)]
    won_over = {plea.listener for plea in parley.pleas if plea.success}
    wronged = {t.id for t in victims if battle.paused or t.id in won_over}
    attacked = not battle.paused and any(not offender.is_ally(target) for target in targets)
    if not wronged and not (attacked and offender.side == parley.side):
        return
    draft.set_battle(
        parley=None,
        broke_parley=tuple(sorted({*battle.broke_parley, offender.side})),
        betrayed=tuple(sorted({*battle.betrayed, *(victim.side for victim in victims)})),
    )
    draft.log(ParleyBroken(actor=offender.who))
    # An act in a pause cost nothing, but takes the Action if the offender's turn now resumes.
    draft.spend(offender.id, action=False, reckless=False)
    # Each victim interrupts the one before, so the first in the order is started last.
    for victim in reversed(delayers(draft.state)):
        turn = draft.battle.turn
        if victim.id in wronged and victim.standing and turn:
            prompt = f"The Parley is broken, and {victim.name} is delaying"
            options = (f"{victim.name} steps in now", "Keep delaying")
            if draft.referee.ask(Choice(f"wronged:{victim.id}", prompt, options)) == 0:
                draft.set_battle(interrupted=(*draft.battle.interrupted, turn))
                resume(draft, victim, after=draft.battle.interrupted[0].token)
