"""A combat while a command works on it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.model.log_entry import Entry, EntryKind
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.model.roll import Aspect, FateRoll
from atomic_desktop.atlanta.model.terms import Part
from atomic_desktop.core.commands import Referee, Refusal


class Origin(NamedTuple):
    """Where a log entry or step comes from: the two sides, the roll, and the part of its result."""

    character: int | None = None
    opponent: int | None = None
    cause: int | None = None
    part: Part | None = None

    @classmethod
    def of(cls, roll: FateRoll, part: Part | None = None) -> "Origin":
        return cls(roll.character, roll.opponent, roll.id, part)


class Draft:
    def __init__(self, combat: Combat, referee: Referee) -> None:
        self.state = combat
        self.referee = referee
        self.winner = Origin()
        """Who last won successes in this command, for the triggers that those fire."""

    def character(self, key: int | None) -> Character:
        if key is None or key not in self.state.characters:
            self.referee.reject("That character is not in this combat")
        return self.state.characters[key]

    def opponent(self, key: int | None) -> Opponent:
        if key is None or key not in self.state.opponents:
            self.referee.reject("That opponent is not in this combat")
        return self.state.opponents[key]

    def aspect(self, key: int) -> Aspect:
        if key not in self.state.aspects:
            self.referee.reject("That aspect is no longer in play")
        return self.state.aspects[key]

    def set(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def put(self, key: int, thing: Character | Opponent | Aspect) -> None:
        field = {Character: "characters", Opponent: "opponents", Aspect: "aspects"}[type(thing)]
        self.set(**{field: getattr(self.state, field) | {key: thing}})

    def add(self, thing: Character | Opponent | Aspect) -> int:
        self.put(key := self.next_serial(), thing)
        return key

    def drop_aspect(self, key: int | None) -> None:
        self.set(aspects={at: each for at, each in self.state.aspects.items() if at != key})

    def drop_opponents(self, *keys: int) -> None:
        here = self.state.opponents.items()
        self.set(
            opponents={at: each for at, each in here if at not in keys},
            departed=self.state.departed | {at: each.hidden for at, each in here if at in keys},
        )

    def next_serial(self) -> int:
        self.set(serial=self.state.serial + 1)
        return self.state.serial

    def owe(self, kind: Any, origin: Origin, **data: Any) -> None:
        """Adds a step: at the front for harm or a corrected roll's choice, else at the end."""
        step = Step(kind=kind, **origin._asdict(), **data)
        first = kind in ("absorb", "choice")
        self.set(steps=(step, *self.state.steps) if first else (*self.state.steps, step))

    def swap_step(self, old: Step, new: Step | None) -> None:
        steps = (new if each is old else each for each in self.state.steps)
        self.set(steps=tuple(filter(None, steps)))

    def steps(self, wanted: Callable[[Step], object]) -> list[Step]:
        return [each for each in self.state.steps if wanted(each)]

    def log(self, kind: EntryKind, origin: Origin = Origin(), **data: Any) -> None:  # noqa: B008
        who = None if origin.character is None else self.state.characters.get(origin.character)
        whom = None if origin.opponent is None else self.state.opponents.get(origin.opponent)
        data |= {"who": who.name if who else "", "whom": whom.name if whom else ""}
        self.record(Entry(kind=kind, **origin._asdict(), **data))

    def record(self, entry: Entry) -> None:
        self.set(log=self.state.log.plus([entry]))

    def require(self, met: object, rule: str, reason: str) -> None:
        """Refuses the command unless `met`, or the GM has waived `rule`."""
        if not met:
            self.referee.enforce(Refusal(rule, reason))
