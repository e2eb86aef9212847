"""The base of every Atlanta command, with what follows from any change."""

from dataclasses import dataclass

from pydantic import ValidationError

from atomic_desktop.atlanta.model.combat import Combat, Ending
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.rules.trigger_queue import fire_success_triggers
from atomic_desktop.core.commands import Command, Referee
from atomic_desktop.core.model import first_fault


@dataclass(frozen=True, kw_only=True)
class AtlantaCommand(Command[Combat]):
    def run(self, draft: Draft) -> None:
        raise NotImplementedError

    def apply(self, state: Combat, referee: Referee) -> Combat:
        draft = Draft(state, referee)
        try:
            self.run(draft)
        except ValidationError as error:
            referee.reject(first_fault(error))
        if draft.state is state:
            return state
        for each in referee.overridden:
            draft.log("override", what=each.reason)
        fire_success_triggers(draft)
        _eliminate(draft)
        _take_out(draft)
        _end(draft)
        return draft.state


def name_in(state: Combat, key: int) -> str:
    """For a command's label."""
    found = state.characters.get(key) or state.opponents.get(key) or state.aspects.get(key)
    return found.name if found else "Nobody"


def restore_stress(draft: Draft) -> None:
    """Put back what the end of the combat cleared."""
    if (cleared := draft.state.cleared) is not None:
        for key, each in draft.state.characters.items():
            if cleared.get(key):
                draft.put(key, each.but(stress=min(each.stress + cleared[key], each.stress_boxes)))
        draft.set(cleared=None)


def _take_out(draft: Draft) -> None:
    for step in draft.state.owed:
        character = draft.character(step.character)
        if step.kind == "absorb" and step.amount > character.capacity and not character.taken_out:
            draft.swap_step(step, None)
            draft.put(step.character, character.but(taken_out=True))
            draft.log("taken_out", Origin(step.character, step.opponent, step.cause, step.part))
            _eliminate(draft)


def _eliminate(draft: Draft) -> None:
    now = draft.state
    held = {each.opponent for each in now.queue}
    held |= {each.opponent for each in now.owed if each.kind == "resist"}
    for key, opponent in now.opponents.items():
        if opponent.fighting and opponent.beaten and key not in held:
            status = "eliminated"
        elif opponent.status == "eliminated" and not opponent.beaten:
            status = "fighting"
        else:
            continue
        draft.put(key, opponent.but(status=status))
        draft.log("status", Origin(opponent=key), what=status)


def _ending(now: Combat) -> Ending | None:
    if not now.opponents or not now.characters:
        return None
    if not any(each.fighting for each in now.opponents.values()):
        return "won"
    if now.gave_up:
        return "gave_up"
    able = any(each.approaches_left and not each.taken_out for each in now.characters.values())
    return None if able or now.owed or now.queue else "spent"


def _end(draft: Draft) -> None:
    ending = _ending(draft.state)
    if ending != draft.state.ending:
        draft.set(ending=ending)
        draft.log("result", what=ending or "")
    now = draft.state
    # The blow that wins may still have to be defended, with the stress that was there.
    if not ending or now.owed:
        restore_stress(draft)
    elif now.cleared is None:
        draft.set(
            cleared={key: each.stress for key, each in now.characters.items()},
            characters={key: each.but(stress=0) for key, each in now.characters.items()},
        )
