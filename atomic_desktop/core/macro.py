"""Several commands as one step."""

from dataclasses import dataclass

from atomic_desktop.core.commands import Command, Referee, S


@dataclass(frozen=True)
class Macro(Command[S]):
    """A command that applies all of `commands`, or none.

    The commands share one set of answers, so none of them should roll.
    """

    commands: tuple[Command[S], ...]
    what: str

    def label(self, state: S) -> str:
        return self.commands[0].label(state) if len(self.commands) == 1 else self.what

    def apply(self, state: S, referee: Referee) -> S:
        for command in self.commands:
            state = command.apply(state, referee)
        return state
