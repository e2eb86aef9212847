"""The Action, the Move and the Free Action: who may spend them, and what is left."""

from typing import Literal

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.modifiers import current_speed, has_effect
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.text.descriptions import state_of
from atomic_desktop.core.commands import Refusal

Cost = Literal["action", "free_action", "move"]


def move_left(encounter: Encounter, token: Token) -> int | None:
    """The Spaces of Move that a token has left, or None where no budget applies."""
    turn = encounter.turn
    if not turn or turn.token != token.id:
        return None
    if turn.over or not token.takes_room or has_effect(token, "no_move"):
        return 0
    return max(current_speed(token) - turn.moved, 0)


def cost_refusals(
    encounter: Encounter, token: Token, cost: Cost, *, reckless: bool = False
) -> list[Refusal]:
    """The reasons why a token cannot spend this cost now.

    `reckless` means that this could be the attack that a Reckless Offense still allows.
    """
    name, refusals = token.name, []
    if not token.takes_room:
        state = state_of(token)
        verb = "has" if state in ("fled", "fallen") else "is"
        refusals.append(Refusal("down", f"{name} {verb} {state} and cannot act"))
    if cost == "action" and (effect := has_effect(token, "no_actions")):
        refusals.append(Refusal("no_actions", f"{name} can take no Action: {effect.name}"))
    if cost == "move" and (effect := has_effect(token, "no_move")):
        refusals.append(Refusal("no_move", f"{name} cannot Move: {effect.name}"))
    turn = encounter.turn
    if not turn or not encounter.battle:
        return refusals
    if turn.token != token.id or (cost != "move" and token.status != "fighting"):
        if encounter.battle.place_of(token.id) and token.status == "fighting":
            acting = encounter.tokens[turn.token].name
            refusals.append(Refusal("turn", f"It is {acting}’s turn, not {name}’s"))
        elif cost != "move":
            refusals.append(Refusal("turn", f"{name} is not in the battle"))
    elif turn.over:
        refusals.append(Refusal("revive", f"The Revive Check was {name}’s whole turn"))
    elif cost == "action" and turn.reckless:
        if not reckless:
            reason = "Reckless Offense goes on with a Basic Attack or an At-Will Power"
            refusals.append(Refusal("action", reason))
    elif cost == "action" and not turn.action:
        refusals.append(Refusal("action", f"{name} has used this turn’s Action"))
    elif cost == "free_action" and not turn.free_action:
        refusals.append(Refusal("free_action", f"{name} has used this turn’s Free Action"))
    return refusals


def pay(draft: Draft, token: Token, cost: Cost, *, reckless: bool = False) -> None:
    draft.referee.enforce(*cost_refusals(draft.state, token, cost, reckless=reckless))
    if cost == "action":
        draft.spend(token.id, action=False, reckless=False)
    elif cost == "free_action":
        draft.spend(token.id, free_action=False)
