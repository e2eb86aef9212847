"""What the GM can do to tokens, in the Token menu and by a right click."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from atomic_desktop.atomic.commands.adventure.members import TakeOffMap
from atomic_desktop.atomic.commands.gm_edits import SetHidden, SetSide, SetStatus
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.model.token import FOES, PARTY, Status
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.effects import add_effect
from atomic_desktop.ui.battle.inspector.groups import GroupCommands
from atomic_desktop.ui.battle.inspector.target import (
    add_tokens,
    save_sheet,
    say_who_is_kept,
    subject_ids,
    subjects,
)
from atomic_desktop.ui.battle.markers.controls import offer_reveal
from atomic_desktop.ui.battle.sheets.sheet_editor import SheetEditor
from atomic_desktop.ui.widgets.forms.name_prompt import NamePrompt
from atomic_desktop.ui.widgets.text import caption

STATUSES: dict[Status, str] = {
    "fighting": "Fighting",
    "bystander": "Bystander",
    "surrendered": "Surrendered",
    "fled": "Fled",
    "fallen": "Fallen",
}
_STATUS_HELP: dict[Status, str] = {
    "fighting": "It takes turns, and is an ally or an enemy.",
    "bystander": "Neither ally nor enemy. It takes no turns, but is in the way.",
    "surrendered": "Neither ally nor enemy. It takes no turns, but is in the way.",
    "fled": "It takes no turns and blocks nothing.",
}


def token_menu(context: BattleContext) -> QMenu:
    """The context menu for the selected tokens. The menu deletes itself when it closes."""
    commands = context.findChild(TokenCommands)
    assert commands
    return commands.context_menu()


class TokenCommands(QObject):
    def __init__(self, context: BattleContext, harm: QAction) -> None:
        super().__init__(context)
        self._context, self._harm = context, harm
        workspace = context.workspace
        menu, action = workspace.menu("token"), partial(workspace.action, "token")
        self._effect = action(
            "add_effect",
            "Add effect…",
            lambda: add_effect(context),
            "Ctrl+Shift+E",
            icon="auto-fix",
            help="A bonus, a penalty, damage each round or a note, for some rounds.",
        )
        self.sides = workspace.menu("token.side")
        self.sides.aboutToShow.connect(lambda: self._list_sides(self.sides))
        self.groups = GroupCommands(context)
        self.statuses = workspace.menu("token.status")
        self._statuses = {
            status: workspace.action(
                "token.status",
                f"status.{status}",
                STATUSES[status],
                partial(self._set_status, status),
                help=help,
                checkable=True,
            )
            for status, help in _STATUS_HELP.items()
        }
        self._put_back = workspace.action(
            "token.status",
            "put_back",
            "Put back on the map",
            self._put_back_on_map,
            icon="arrow-up-bold",
            help="Bring whoever fell into a chasm back to the nearest free Space.",
        )
        self.hide = action(
            "toggle_hidden",
            "Hidden",
            self._toggle_hidden,
            help="Enemies cannot choose it as a target, though an area still hits it.",
            checkable=True,
        )
        menu.addSeparator()
        self.edit = action(
            "edit_sheet",
            "Edit sheet…",
            lambda: self.edit_sheet(subject_ids(context)[0]),
            "Ctrl+E",
            icon="pencil",
            help="Every number, Power and item of this token.",
        )
        self._duplicate = action(
            "duplicate_tokens",
            "Duplicate",
            self._copy,
            "Ctrl+D",
            icon="content-copy",
            help="A fresh copy beside it.",
        )
        self._remove = action(
            "remove_tokens",
            "Remove",
            self._take_off_map,
            "Del",
            icon="delete",
            help="Take the selected tokens off the map. A PC stays in the party, as absent.",
        )
        menu.addSeparator()
        for signal in (context.changed, context.selected):
            signal.connect(self._refresh)
        self._refresh()

    def context_menu(self) -> QMenu:
        context = self._context
        menu = QMenu(context.workspace, toolTipsVisible=True)
        menu.aboutToHide.connect(menu.deleteLater)
        offer_reveal(context, menu)
        menu.addActions([self._harm, self._effect])
        menu.addActions([each for each in context.token_actions if each.isEnabled()])
        menu.addSeparator()
        self._list_sides(menu, "Side: ", clear=False)
        menu.addMenu(self.groups.menu)
        menu.addSeparator()
        menu.addActions([*self._statuses.values(), self.hide])
        if self._put_back.isEnabled():
            menu.addAction(self._put_back)
        menu.addSeparator()
        menu.addActions([self.edit, context.workspace.action_by_id("update_library")])
        menu.addActions([self._duplicate, self._remove])
        return menu

    def edit_sheet(self, token: int) -> None:
        context = self._context
        sheet = context.encounter.tokens[token].sheet
        SheetEditor(context.workspace, sheet, partial(save_sheet, context, token))

    def _refresh(self) -> None:
        tokens = subjects(self._context)
        statuses = {token.status for token in tokens}
        for each in (self._harm, self._effect, self.hide, self._duplicate):
            each.setEnabled(bool(tokens))
        for status, each in self._statuses.items():
            each.setEnabled(bool(tokens))
            each.setChecked(statuses == {status})
        self.sides.setEnabled(bool(tokens))
        self._put_back.setEnabled("fallen" in statuses)
        self.hide.setChecked(bool(tokens) and all(token.hiding for token in tokens))
        self.edit.setEnabled(len(tokens) == 1)
        # A stray Del must not remove whoever happens to be acting.
        self._remove.setEnabled(bool(self._context.selection))

    def _list_sides(self, menu: QMenu, prefix: str = "", *, clear: bool = True) -> None:
        if clear:
            menu.clear()
        own = {token.side for token in subjects(self._context)}
        used = (token.side for token in self._context.encounter.tokens.values())
        for side in dict.fromkeys((PARTY, FOES, *used)):
            entry = menu.addAction(caption(prefix + side[:40]))
            entry.setCheckable(True)
            entry.setChecked(own == {side})
            entry.triggered.connect(lambda _=False, side=side: self._set_side(side))
        menu.addAction("New side…").triggered.connect(self._ask_side)

    def _ask_side(self) -> None:
        about = "Those on one side are allies, and enemies of all other sides."
        NamePrompt(self._context.workspace, "New side", about, "", self._set_side)

    def _set_side(self, side: str) -> None:
        if ids := tuple(it.id for it in subjects(self._context) if it.side != side):
            self._context.session.perform(SetSide(ids, side))

    def _set_status(self, status: Status) -> None:
        if ids := tuple(it.id for it in subjects(self._context) if it.status != status):
            self._context.session.perform(SetStatus(ids, status))
        self._refresh()

    def _put_back_on_map(self) -> None:
        ids = tuple(token.id for token in subjects(self._context) if token.status == "fallen")
        self._context.session.perform(SetStatus(ids, "fighting"))

    def _toggle_hidden(self) -> None:
        hidden = all(token.hiding for token in subjects(self._context))
        self._context.session.perform(SetHidden(subject_ids(self._context), not hidden))

    def _take_off_map(self) -> None:
        command = TakeOffMap(self._context.selection)
        kept = command.kept(self._context.encounter)
        self._context.session.perform(command)
        say_who_is_kept(self._context, kept)

    def _copy(self) -> None:
        copies = [AddToken(it.sheet, it.space, it.side, it.group) for it in subjects(self._context)]
        add_tokens(self._context, copies)
