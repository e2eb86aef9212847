"""The tokens that the inspector and the Token menu act on, and helpers to run commands."""

from collections.abc import Sequence

from atomic_desktop.atomic.commands.adventure.members import Rejoin
from atomic_desktop.atomic.commands.setup import AddToken, EditSheet
from atomic_desktop.atomic.model.character import Character
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.core.commands import Command
from atomic_desktop.core.macro import Macro
from atomic_desktop.core.text import listed
from atomic_desktop.ui.battle.context import BattleContext


def subjects(context: BattleContext) -> list[Token]:
    acting = context.encounter.acting
    return context.selected_tokens or ([acting] if acting else [])


def subject_ids(context: BattleContext) -> tuple[int, ...]:
    return tuple(token.id for token in subjects(context))


def attempt(context: BattleContext, command: Command[Encounter]) -> str | None:
    """Runs a command, and returns the reason for a refusal that cannot be overridden.

    A refusal that the GM can override goes to the prompt bar.
    """
    session = context.session
    session.perform(command)
    refusal = session.refusal
    if refusal and refusal.rule is None:
        session.cancel()
        return refusal.reason
    return None


def save_sheet(context: BattleContext, token: int, sheet: Character) -> str | None:
    old = context.encounter.tokens.get(token)
    return None if old and old.sheet == sheet else attempt(context, EditSheet(token, sheet))


def say_who_is_kept(context: BattleContext, kept: list[Token]) -> None:
    """After Delete, which only takes the party's PCs off the map."""
    if gone := [token.name for token in kept if token.id not in context.encounter.tokens]:
        context.noticed.emit(f"Off the map, but kept in the party (Ctrl+4): {listed(gone)}")


def add_tokens(context: BattleContext, additions: Sequence[AddToken | Rejoin]) -> bool:
    """Adds tokens, or brings members who would be doubled, as one step, and selects them."""
    before = context.encounter.tokens
    done = context.session.perform(Macro(tuple(additions), f"Add {len(additions)} tokens"))
    if done:
        members = [it for each in additions if isinstance(each, Rejoin) for it in each.members]
        context.select(it for it in context.encounter.tokens if it not in before or it in members)
    return done
