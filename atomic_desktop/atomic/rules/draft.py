"""An encounter while a command works on it."""

from collections.abc import Callable
from typing import Any

from atomic_desktop.atomic.model.battle import Battle
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.base import Check, Outcome, Part
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import Referee
from atomic_desktop.core.dice import D20, Dice
from atomic_desktop.core.questions import DamageAhead, Roll


def check_outcome(natural: int, bonus: int, number: int) -> Outcome:
    """The outcome of any d20 roll but an attack, so a natural 20 is nothing special."""
    if natural == 1:
        return "fumble"
    return "hit" if natural + bonus >= number else "miss"


def check_chance(bonus: int, number: int) -> float:
    return sum(check_outcome(face, bonus, number) == "hit" for face in range(1, 21)) / 20


class Draft:
    def __init__(self, encounter: Encounter, referee: Referee) -> None:
        self.state = encounter
        self.referee = referee
        self.entries: list[Entry] = []
        self.trails: list[tuple[int, tuple[Space, ...]]] = []
        """Tokens that moved, with each Space on their way, for the fog."""
        self.triggered: list[str] = []
        """A key for each meeting of a trap and a token, so that none happens twice in a step."""

    def token(self, token: int) -> Token:
        if token not in self.state.tokens:
            self.referee.reject("That character is not on the map")
        return self.state.tokens[token]

    @property
    def battle(self) -> Battle:
        if self.state.battle is None:
            self.referee.reject("No battle is running")
        return self.state.battle

    def set(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def set_token(self, token: int, **changes: Any) -> Token:
        changed = self.token(token).but(**changes)
        self.set(tokens=self.state.tokens | {token: changed})
        return changed

    def set_marker(self, marker: Marker) -> None:
        self.set(markers=tuple(marker if it.id == marker.id else it for it in self.state.markers))

    def set_battle(self, **changes: Any) -> None:
        self.set(battle=self.battle.but(**changes))

    def set_place(self, token: int, **changes: Any) -> None:
        order = list(self.battle.order)
        for at, place in enumerate(order):
            if place.token == token:
                order[at] = place.but(**changes)
                break
        self.set_battle(order=tuple(order))

    def spend(self, token: int, **changes: Any) -> None:
        """Change the running turn, if it is this token's."""
        turn = self.state.turn
        if turn and turn.token == token:
            self.set_battle(turn=turn.but(touched=True, **changes))

    def next_serial(self) -> int:
        self.set(serial=self.state.serial + 1)
        return self.state.serial

    def log(self, event: Entry) -> None:
        self.entries.append(event)

    def roll(
        self,
        key: str,
        prompt: str,
        dice: Dice,
        side: str,
        bonus: int = 0,
        note: str = "",
        chance: float | None = None,
        ahead: Callable[[], DamageAhead] | None = None,
    ) -> int:
        """Asks for a roll. The result includes the dice's own plus, but not `bonus`."""
        if not dice.groups:
            return dice.plus
        typed = side in self.state.settings.typed_sides
        question = Roll(key, prompt, dice.bare, dice.plus + bonus, typed, note, chance, ahead)
        return self.referee.ask(question) + dice.plus

    def check(
        self, key: str, prompt: str, roller: Token, parts: tuple[Part, ...], against: Part | None
    ) -> Check:
        """Asks for a d20 roll that is not an attack. The first of `parts` is the sheet's bonus."""
        note = ", ".join(name for name, _ in parts[1:])
        bonus = sum(amount for _, amount in parts)
        chance = check_chance(bonus, against[1]) if against else None
        natural = self.roll(key, prompt, D20, roller.side, parts[0][1], note, chance)
        return Check(
            natural=natural,
            parts=parts,
            against=(against,) if against else (),
            outcome=check_outcome(natural, bonus, against[1] if against else natural + bonus),
        )
