"""Movement that a Power or a Maneuver makes someone do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from atomic_desktop.atomic.draft import Draft, check_outcome
from atomic_desktop.atomic.encounter import Encounter
from atomic_desktop.atomic.entries import Check
from atomic_desktop.atomic.footing import mover_of, taken_spaces
from atomic_desktop.atomic.powers import Effect
from atomic_desktop.atomic.token import Token
from atomic_desktop.atomic.wounds import fall
from atomic_desktop.board.measure import distance
from atomic_desktop.board.paths import can_stand, push, reach
from atomic_desktop.board.spaces import DIRECTIONS, Space
from atomic_desktop.core.questions import Question
from atomic_desktop.core.words import counted


@dataclass(frozen=True)
class Where(Question[Space]):
    """Answered with the top left Space that a token goes to."""

    token: int
    options: Mapping[Space, str]
    """Each with what going there means."""
    falls: frozenset[Space] = frozenset()

    def fault(self, answer: Space) -> str | None:
        return None if answer in self.options else "Pick one of the marked Spaces"


class Landing(NamedTuple):
    steps: int
    safe: Space
    """The Space itself, or the last one before the ledge."""
    over: bool = False
    drop: int | None = None


def landings(encounter: Encounter, token: Token, limit: int) -> dict[Space, Landing]:
    taken = taken_spaces(encounter, (token.id,))
    found = {token.space: Landing(0, token.space)}
    for direction in DIRECTIONS:
        line = push(encounter.board, token.body, direction, limit, taken)
        found |= {space: Landing(steps, space) for steps, space in enumerate(line.spaces, 1)}
        if line.over:
            safe = line.spaces[-1] if line.spaces else token.space
            found[line.over] = Landing(len(line.spaces) + 1, safe, True, line.drop)
    return found


def chance_to_fall(token: Token, push_total: int) -> float:
    reaction = token.sheet.reaction
    return sum(check_outcome(face, reaction, push_total) != "hit" for face in range(1, 21)) / 20


def destinations(encounter: Encounter, token: Token, effect: Effect) -> list[Space]:
    """Where Move Ally or Teleport Ally can take a token."""
    board, body, limit = encounter.board, token.body, max(effect.amount, 0)
    if effect.kind == "move_ally":
        return list(dict.fromkeys((token.space, *reach(board, mover_of(encounter, token), limit))))
    taken = taken_spaces(encounter, (token.id,))
    there = (
        body.at((x, y))
        for y in range(max(body.y - limit, 0), min(body.y + limit + 1, board.height))
        for x in range(max(body.x - limit, 0), min(body.x + limit + 1, board.width))
    )
    free = (
        each.space
        for each in there
        if taken.isdisjoint(each.spaces)
        and can_stand(board, each)
        and distance(board, body, each) <= limit
    )
    return list(dict.fromkeys((token.space, *free)))


def push_token(
    draft: Draft, key: str, pusher: Token | None, token: Token, limit: int, roll: Check | None
) -> None:
    """With no roll, as when a Power pushes its own user, there is no total to meet at a ledge."""
    total = roll.total if roll else 0
    found = landings(draft.now, token, limit)
    chance = chance_to_fall(token, total)
    options = {space: _describe(landing, chance) for space, landing in found.items()}
    falls = frozenset(space for space, landing in found.items() if landing.over)
    prompt = f"Where does {token.name} go?"
    if roll:
        prompt = f"A {'Critical' if roll.outcome == 'critical' else 'hit'}, with {total}. {prompt}"
    question = Where(key, prompt, token.id, options, falls)
    space = draft.referee.ask(question) if len(found) > 1 else token.space
    landing = found[space]
    if not landing.over:
        draft.set_token(token.id, space=space)
        draft.note("pushed", pusher, token, amount=landing.steps)
        return
    check = draft.check(
        f"ledge:{key}",
        f"{token.name}: Reaction at the ledge, against {total}",
        token,
        (("Reaction", token.sheet.reaction),),
        ("the push", total),
    )
    draft.set_token(token.id, space=landing.safe if check.success else space)
    draft.note("pushed", pusher, token, amount=landing.steps - check.success)
    draft.note("ledge", target=token, check=check)
    if not check.success:
        fall(draft, token.id, landing.drop)


def move_ally(draft: Draft, key: str, user: Token | None, token: Token, effect: Effect) -> None:
    options = dict.fromkeys(destinations(draft.now, token, effect), "") | {token.space: "Stay"}
    question = Where(key, f"Where does {token.name} go?", token.id, options)
    space = draft.referee.ask(question) if len(options) > 1 else token.space
    carry(draft, user, token, space)


def carry(draft: Draft, user: Token | None, token: Token, space: Space) -> None:
    if space != token.space:
        draft.set_token(token.id, space=space)
        steps = max(abs(space[0] - token.space[0]), abs(space[1] - token.space[1]))
        draft.note("moved", user, token, amount=steps)


def _describe(landing: Landing, chance: float) -> str:
    if not landing.over:
        return counted(landing.steps, "Space") if landing.steps else "Stay"
    where = "into the chasm" if landing.drop is None else counted(landing.drop, "Space")
    return f"{chance:.0%} to fall {where}"
