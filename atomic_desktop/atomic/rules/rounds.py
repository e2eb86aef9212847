"""How one turn leads to the next."""

from atomic_desktop.atomic.model.battle import Place, Turn
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.battle import OrderChanged, RoundStarted
from atomic_desktop.atomic.model.events.gm import MarkerChanged
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.effects import counting_token, end_of_turn, start_of_turn
from atomic_desktop.atomic.rules.perception import end_exposure
from atomic_desktop.atomic.rules.traps.springing import start_in_traps
from atomic_desktop.core.questions import Choice
from atomic_desktop.core.text import listed


def winner(encounter: Encounter) -> str | None:
    """The one side that still has someone standing in the battle.

    A battle that the whole party has left waits for them, and has none.
    """
    side, order = None, encounter.battle.order if encounter.battle else ()
    left = encounter.left_at and any(place.token in encounter.left_at for place in order)
    if left and not any(token.in_party for token in encounter.tokens.values()):
        return None
    for place in order:
        token = encounter.tokens.get(place.token)
        if token and token.side != side and token.standing:
            if side is not None:
                return None
            side = token.side
    return side


def delayers(encounter: Encounter) -> list[Token]:
    """The tokens that are delaying, and so could step in."""
    order = encounter.battle.order if encounter.battle else ()
    waiting = (encounter.tokens.get(place.token) for place in order if place.delaying)
    return [token for token in waiting if token and token.takes_turns]


def close_turn(draft: Draft, token: int, began: int) -> None:
    end_of_turn(draft, token, began)
    draft.set_place(token, has_acted=True, delaying=False, spoken=0)
    parley = draft.battle.parley
    if parley and token not in parley.finished:
        draft.set_battle(parley=parley.but(finished=(*parley.finished, token)))


def next_turn(draft: Draft) -> None:
    """Starts the next turn when none is running, ending the round first if need be."""
    if draft.battle.suspended and not draft.battle.interrupted:
        draft.set_battle(suspended=())
    while True:
        battle, tokens = draft.battle, draft.state.tokens
        if battle.interrupted:
            draft.set_battle(turn=battle.interrupted[-1], interrupted=battle.interrupted[:-1])
            return
        if not any(p.token in tokens and tokens[p.token].takes_turns for p in battle.order):
            draft.set_battle(turn=None)
            return
        place = next((place for place in battle.order if not place.started), None)
        if place is None:
            if late := _ask_delayers(draft):
                resume(draft, late, after=battle.order[-1].token)
                return
            _end_round(draft)
            continue
        draft.set_place(place.token, started=True)
        began = draft.next_serial()
        _age_markers(draft, [m for m in draft.state.markers if m.placed_in == place.token])
        end_exposure(draft, place.token)
        start_of_turn(draft, place.token)
        start_in_traps(draft, place.token)
        token = draft.state.tokens.get(place.token)
        if token and token.takes_turns:
            draft.set_battle(turn=Turn(token=token.id, began=began))
            return
        close_turn(draft, place.token, began)


def resume(draft: Draft, token: Token, after: int) -> None:
    """Starts a delayed turn, and moves the token's place in the order to follow `after`."""
    order = list(draft.battle.order)
    own = next(index for index, place in enumerate(order) if place.token == token.id)
    before = next(index for index, place in enumerate(order) if place.token == after)
    spoken = {token.id: order[own].spoken} if order[own].spoken else {}
    order.insert(before + 1, order[own].but(delaying=False, band="", spoken=0))
    del order[own + (own > before)]
    turn = Turn(token=token.id, began=draft.next_serial(), spoken=spoken)
    draft.set_battle(order=tuple(order), turn=turn)
    draft.log(OrderChanged(kind="step_in", actor=token.who))


def pass_round(draft: Draft, apart_from: set[int]) -> None:
    """Lets a round go by for the effects and markers of all tokens except `apart_from`."""
    for token in list(draft.state.tokens.values()):
        if token.id in apart_from:
            continue
        end_exposure(draft, token.id)
        if token.effects:
            in_order = draft.state.in_battle_time
            start_of_turn(draft, token.id, in_order=in_order)
            end_of_turn(draft, token.id, draft.next_serial(), in_order=in_order)
        start_in_traps(draft, token.id)
    _age_markers(draft, [m for m in draft.state.markers if m.placed_in not in apart_from])


def replace_marker(draft: Draft, old: Marker, new: Marker | None) -> None:
    if new:
        draft.set_marker(new)
    else:
        draft.set(markers=tuple(each for each in draft.state.markers if each.id != old.id))
        draft.log(MarkerChanged(kind="marker_end", label=old.label, hidden=old.hidden))


def _age_markers(draft: Draft, markers: list[Marker]) -> None:
    for marker in markers:
        if left := marker.left:
            replace_marker(draft, marker, marker.but(left=left - 1) if left > 1 else None)


def _ask_delayers(draft: Draft) -> Token | None:
    waiting = delayers(draft.state)
    if not waiting:
        return None
    names = listed(token.name for token in waiting)
    prompt = f"The round is ending, and {names} {'is' if len(waiting) == 1 else 'are'} delaying"
    options = (*(f"{token.name} steps in" for token in waiting), "End the round")
    choice = draft.referee.ask(Choice(f"last_call:{draft.battle.round}", prompt, options))
    return waiting[choice] if choice < len(waiting) else None


def _end_round(draft: Draft) -> None:
    for place in draft.battle.order:
        if place.delaying:
            if token := draft.state.tokens.get(place.token):
                draft.log(OrderChanged(kind="turn_lost", actor=token.who))
            close_turn(draft, place.token, draft.next_serial())
    pass_round(draft, {place.token for place in draft.battle.order})
    order = tuple(p.but(started=False) for p in draft.battle.order if _needed(draft.state, p))
    draft.set_battle(order=order, round=draft.battle.round + 1)
    draft.log(RoundStarted(round=draft.battle.round))


def _needed(encounter: Encounter, place: Place) -> bool:
    if place.token in encounter.tokens or place.token in encounter.elsewhere:
        return True
    return any(m.left and m.placed_in == place.token for m in encounter.markers) or any(
        counting_token(effect) == place.token
        for token in encounter.tokens.values()
        for effect in token.effects
    )
