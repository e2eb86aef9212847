"""Opens the forms for what is too big to edit in place."""

from atomic_desktop.atlanta.commands.gm_edits import Edit, Piece
from atomic_desktop.atlanta.model.character import Stunt
from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.model.opponent import Trigger
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.forms.character import CharacterForm, StuntForm
from atomic_desktop.ui.atlanta.forms.opponent import ConsequenceForm, SpringForm, TriggerForm
from atomic_desktop.ui.atlanta.forms.settings import SettingsForm
from atomic_desktop.ui.atlanta.roll.correction import CorrectionDialog


def put(context: AtlantaContext, key: int, piece: Piece) -> None:
    context.session.perform(Edit(key, piece))


def edit_character(context: AtlantaContext, key: int) -> None:
    CharacterForm(
        context.window, context.combat.characters[key], lambda new: put(context, key, new)
    )


def edit_stunt(context: AtlantaContext, key: int, at: int | None) -> None:
    who = context.combat.characters[key]
    StuntForm(
        context.window,
        who,
        Stunt(name="New stunt", bonus=2) if at is None else who.stunts[at],
        lambda new: context.splice(key, "stunts", at, new),
        None if at is None else lambda: context.splice(key, "stunts", at),
    )


def edit_consequence(context: AtlantaContext, key: int) -> None:
    owner = context.combat.opponents[key]
    ConsequenceForm(context.window, owner, lambda new: context.set(key, "consequence", new))


def edit_trigger(context: AtlantaContext, key: int, at: int | None) -> None:
    owner = context.combat.opponents[key]
    old = Trigger(name="New trigger") if at is None else owner.triggers[at]
    TriggerForm(context, owner, old, lambda new: context.splice(key, "triggers", at, new))


def change_trigger(context: AtlantaContext, waiting: Waiting) -> None:
    SpringForm(context, waiting)


def edit_settings(context: AtlantaContext) -> None:
    SettingsForm(context)


def correct_roll(context: AtlantaContext, roll: int | None = None) -> None:
    CorrectionDialog(context, roll)
