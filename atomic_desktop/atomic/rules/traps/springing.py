"""Setting off traps: on the way somewhere, and as a turn starts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from atomic_desktop.atomic.model.character import Character, Trait
from atomic_desktop.atomic.model.events.actions import TrapMet
from atomic_desktop.atomic.model.marker import Marker, Trap
from atomic_desktop.atomic.model.modifiers import current_speed, has_effect
from atomic_desktop.atomic.model.powers import Targets
from atomic_desktop.atomic.model.token import FOES, Token
from atomic_desktop.atomic.rules.abilities import Ability
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.occupancy import stop_refusal
from atomic_desktop.atomic.rules.perception import passive_perception
from atomic_desktop.atomic.rules.resolution import Resolution
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.rules.traps.finding import NOTICED_WITHIN, find_traps
from atomic_desktop.atomic.rules.traps.hazards import (
    effects_on,
    enters,
    met_on,
    on_starting,
    traps_for,
)
from atomic_desktop.atomic.rules.use_plan import plan_of
from atomic_desktop.board.model.spaces import Body, Space
from atomic_desktop.core.questions import Choice

TRAP_KEY = "trap:"
"""The start of the key of every question that a trap asks."""
SPRING, LET_PASS, LET_ALL_PASS = range(3)
Pace = Literal["walk", "party", "forced"]


@dataclass(frozen=True)
class TrapChoice(Choice):
    """Whether a hidden trap goes off."""

    token: int
    space: Space
    """Where the token meets the trap."""


def cross(
    draft: Draft,
    key: int,
    way: Sequence[Body],
    advance: Callable[[int], None],
    pace: Pace = "forced",
) -> bool:
    """Takes a token along a way, which begins where it is. Returns whether it got to the end.

    `advance` moves it on to an index of `way`. It is called once unless a trap goes off, so that
    a trap which is passed leaves no trace.
    """
    last, done = len(way) - 1, 0

    def go_to(at: int) -> None:
        """One who is passing through an ally stops at the last free Space."""
        nonlocal done
        while done < at < last and stop_refusal(draft.state, draft.token(key), way[at]):
            at -= 1
        if at > done:
            advance(done := at)

    trapped = any(marker.trap for marker in draft.state.markers)
    for at in range(last + 1 if trapped else 0):
        ends = False
        for marker in traps_for(draft.state, draft.token(key)) if at else ():
            if enters(marker, way[at - 1 : at + 1]) and _goes_off(
                draft, marker, key, way[at], pace
            ):
                go_to(at)
                before = draft.token(key)
                _spring(draft, marker, key, "enter")
                after = draft.token(key)
                if after.body != before.body or not after.on_map:
                    return False
                ends |= marker.hidden or (pace != "forced" and _held_back(before, after))
        if ends:
            return done == last
        token = draft.token(key)
        if token.takes_room and (pace != "forced" or at == last):
            there = token.but(space=way[at].space, altitude=way[at].altitude)
            found = find_traps(draft, there, passive_perception(token), NOTICED_WITHIN)
            harmful = [it for it in found if it.trap and effects_on(it.trap, token)]
            if at < last and met_on(harmful, way[at:]):
                go_to(at)
                return False
    go_to(last)
    return True


def arrive(draft: Draft, key: int, before: Body) -> None:
    """For a token that has come to where it is by no way over the ground, as by a teleport."""
    cross(draft, key, (before, draft.token(key).body), lambda _: None)


def start_in_traps(draft: Draft, key: int) -> None:
    token = draft.state.tokens.get(key)
    for marker in filter(on_starting, traps_for(draft.state, token)) if token else ():
        body = draft.token(key).body
        if marker.holds(body) and _goes_off(draft, marker, key, body, None):
            _spring(draft, marker, key, "start")


def _held_back(before: Token, after: Token) -> bool:
    slowed = current_speed(after) < current_speed(before)
    return slowed or after.hp <= 0 or has_effect(after, "no_move") is not None


def _goes_off(draft: Draft, marker: Marker, key: int, body: Body, pace: Pace | None) -> bool:
    """Asks the GM about a hidden trap. A `pace` of None is the start of a turn."""
    token = draft.token(key)
    meeting = _meeting(marker, key, "enter" if pace else "start")
    everyone = _meeting(marker, 0, "enter")
    # A push by another trap may already have set this one off.
    if {meeting, everyone}.intersection(draft.triggered) or marker not in traps_for(
        draft.state, token
    ):
        return False
    draft.triggered.append(meeting)
    if not marker.hidden:
        return True
    options = ("Spring it", "Let them pass", "Let all pass")[: 3 if pace == "party" else 2]
    prompt = f"{token.name} {'enters' if pace else 'starts a turn in'} {marker.label}"
    question = TrapChoice(meeting, prompt, options, key, body.space, keys="SPA")
    answer = draft.referee.ask(question)
    if answer == LET_ALL_PASS:
        draft.triggered.append(everyone)
    return answer == SPRING


def _meeting(marker: Marker, token: int, when: str) -> str:
    return f"{TRAP_KEY}{marker.id}:{token}:{when}"


def _spring(draft: Draft, marker: Marker, key: int, when: str) -> None:
    token, trap = draft.token(key), marker.trap
    assert trap
    if marker.hidden or trap.once:
        draft.log(TrapMet(kind="trap_sprung", actor=token.who, label=marker.label))
        draft.set_marker(marker.but(hidden=False, trap=trap.but(armed=not trap.once)))
    effects = tuple(effect.but(targets=Targets()) for effect in effects_on(trap, token))
    ability = Ability("trap", trap.power.but(name=marker.label, effects=effects), "power")
    picks = (Picked((key,)),) * len(ability.aims)
    plan = plan_of(draft.state, None, ability, picks, stand_in=_stand_in(trap))
    user = draft.state.tokens.get(trap.user or 0)
    Resolution(draft, plan, cross, f"{_meeting(marker, key, when)}:", user).carry_out()


def _stand_in(trap: Trap) -> Token:
    """A token with the trap's numbers. The GM rolls for nobody's trap as for the Foes."""
    trait = Trait(attack=trap.attack, damage=trap.damage, healing=trap.healing)
    sheet = Character(name="", level=4 * trap.tier, body=trait, mind=trait, spirit=trait)
    return Token(id=0, sheet=sheet, space=(0, 0), hp=1, side=trap.side or FOES)
