"""Opens the forms for what is too big to edit in place. They are imported when first needed."""

from atomic_desktop.atlanta.commands.gm_edits import Edit, Piece
from atomic_desktop.atlanta.model.character import Stunt
from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.model.opponent import Trigger
from atomic_desktop.ui.atlanta.context import Table


def put(table: Table, key: int, piece: Piece) -> None:
    table.session.perform(Edit(key, piece))


def edit_character(table: Table, key: int) -> None:
    from atomic_desktop.ui.atlanta.forms.character import CharacterForm

    CharacterForm(table.window, table.combat.characters[key], lambda new: put(table, key, new))


def edit_stunt(table: Table, key: int, at: int | None) -> None:
    from atomic_desktop.ui.atlanta.forms.character import StuntForm

    who = table.combat.characters[key]
    StuntForm(
        table.window,
        who,
        Stunt(name="New stunt", bonus=2) if at is None else who.stunts[at],
        lambda new: table.splice(key, "stunts", at, new),
        None if at is None else lambda: table.splice(key, "stunts", at),
    )


def edit_consequence(table: Table, key: int) -> None:
    from atomic_desktop.ui.atlanta.forms.opponent import ConsequenceForm

    owner = table.combat.opponents[key]
    ConsequenceForm(table.window, owner, lambda new: table.set(key, "consequence", new))


def edit_trigger(table: Table, key: int, at: int | None) -> None:
    from atomic_desktop.ui.atlanta.forms.opponent import TriggerForm

    owner = table.combat.opponents[key]
    old = Trigger(name="New trigger") if at is None else owner.triggers[at]
    TriggerForm(table, owner, old, lambda new: table.splice(key, "triggers", at, new))


def change_trigger(table: Table, waiting: Waiting) -> None:
    from atomic_desktop.ui.atlanta.forms.opponent import SpringForm

    SpringForm(table, waiting)


def edit_settings(table: Table) -> None:
    from atomic_desktop.ui.atlanta.forms.settings import SettingsForm

    SettingsForm(table)


def correct_roll(table: Table, roll: int | None = None) -> None:
    from atomic_desktop.ui.atlanta.roll.correction import CorrectionDialog

    CorrectionDialog(table, roll)
