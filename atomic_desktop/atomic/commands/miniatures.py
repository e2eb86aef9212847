"""Tokens that a real miniature stands for, on a display that lies on the table."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.base import AtomicCommand, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.draft import Draft


@dataclass(frozen=True)
class SetMiniature(AtomicCommand):
    tokens: tuple[int, ...]
    miniature: bool

    def label(self, state: Encounter) -> str:
        who = name_in(state, *self.tokens)
        return f"Give {who} a miniature" if self.miniature else f"Take the miniature from {who}"

    def run(self, draft: Draft) -> None:
        for token in map(draft.token, self.tokens):
            if token.miniature != self.miniature:
                draft.set_token(token.id, miniature=self.miniature)
