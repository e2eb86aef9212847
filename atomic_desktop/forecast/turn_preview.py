"""Suggested turns as they would go with middling dice, to be seen before they are played."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.commands.move_plan import plan_move
from atomic_desktop.atomic.commands.movement import Move, ToggleDoor
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.use_plan import UsePlan
from atomic_desktop.atomic.visibility.party_sight import without_audience
from atomic_desktop.board.model.board import Door
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import Done, resolve
from atomic_desktop.forecast.policy.answers import answering, ledge_for
from atomic_desktop.forecast.policy.explanation import Explanation, explain
from atomic_desktop.forecast.policy.searches import Searches
from atomic_desktop.forecast.policy.traps import rest_of_turn
from atomic_desktop.forecast.policy.turn import suggest
from atomic_desktop.forecast.suggested_turn import TurnRun, still_running


@dataclass
class TurnPreview:
    actor: Token
    walks: list[tuple[Space, tuple[Space, ...]]] = field(default_factory=list)
    """Each walk's starting Space and path."""
    doors: list[Door] = field(default_factory=list)
    plans: list[UsePlan] = field(default_factory=list)
    pushes: list[tuple[Token, Space]] = field(default_factory=list)
    words: Explanation = field(default_factory=lambda: Explanation("", ""))


def previews(encounter: Encounter, run: TurnRun) -> Iterator[TurnPreview | None]:
    """Yields a preview of each turn on demand, and None as a pause during a long search."""
    # What the players see matters only to the turns of the party.
    if encounter.acting and not encounter.acting.in_party:
        encounter = without_audience(encounter)
    while run.takes(encounter):
        work = partial(_preview, encounter, run.searches)
        preview, encounter = yield from run.searches.in_slices(work, None)
        yield preview


def _preview(start: Encounter, searches: Searches) -> tuple[TurnPreview, Encounter]:
    """The preview of the running turn, and the encounter after that turn."""
    assert start.acting
    now, steps, plan = start, [], partial(suggest, searches=searches)
    turn = plan(start)
    while turn and still_running(start, now):
        steps.append((now, turn[0]))
        middling = answering(now, lambda dice: int(dice.average + 0.5))
        outcome = resolve(now, turn[0], oracle=middling)
        if isinstance(outcome, Done):
            now, turn = outcome.state, rest_of_turn(now, outcome.state, turn, plan)
        else:
            turn = turn[1:]
    preview = TurnPreview(start.acting, words=explain(steps, searches))
    for before, command in steps:
        _draw(preview, before, command)
    return preview, now


def _draw(preview: TurnPreview, now: Encounter, command: AtomicCommand) -> None:
    me = now.tokens[preview.actor.id]
    match command:
        case Move(to=goal, careful=careful) if way := plan_move(
            now, me, goal, careful=careful
        ).route:
            preview.walks.append((me.space, way.spaces))
        case ToggleDoor(door=door):
            preview.doors.append(door)
        case Use() if plan := command.plan(now):
            preview.plans.append(plan)
            if plan.user.space != me.space:
                preview.walks.append((me.space, (plan.user.space,)))
            for strike in plan.strikes:
                if strike.hostile and (space := ledge_for(now, strike)):
                    preview.pushes.append((strike.target, space))
