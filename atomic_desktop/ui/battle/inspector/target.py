"""Whom the inspector and the Token menu speak of, and their way to the engine."""

from atomic_desktop.atomic.commands.setup import AddToken, EditSheet
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.core.commands import Command
from atomic_desktop.core.macro import Together
from atomic_desktop.ui.battle.context import Table


def subjects(table: Table) -> list[Token]:
    acting = table.encounter.acting
    return table.selected_tokens or ([acting] if acting else [])


def subject_ids(table: Table) -> tuple[int, ...]:
    return tuple(token.id for token in subjects(table))


def attempt(table: Table, command: Command[Encounter]) -> str | None:
    """The reason, if the command makes no sense. What the GM can override goes to the prompt."""
    session = table.session
    session.perform(command)
    refusal = session.refusal
    if refusal and refusal.rule is None:
        session.cancel()
        return refusal.reason
    return None


def save_sheet(table: Table, token: int, sheet: Character) -> str | None:
    old = table.encounter.tokens.get(token)
    return None if old and old.sheet == sheet else attempt(table, EditSheet(token, sheet))


def add_tokens(table: Table, additions: list[AddToken]) -> bool:
    """As one step. The new tokens are selected."""
    before = table.encounter.tokens
    done = table.session.perform(Together(tuple(additions), f"Add {len(additions)} tokens"))
    if done:
        table.select(each for each in table.encounter.tokens if each not in before)
    return done
