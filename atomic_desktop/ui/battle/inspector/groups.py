"""Named groups of tokens, which wait outside a battle until the GM brings them in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.gm_edits import SetGroup
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import subject_ids, subjects
from atomic_desktop.ui.widgets.forms.name_prompt import NamePrompt
from atomic_desktop.ui.widgets.text import caption


@dataclass(frozen=True)
class _Rename(SetGroup):
    def label(self, state: Encounter) -> str:
        return f"Rename a group to {self.group}"


class GroupCommands(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self.menu = context.workspace.menu("token.group")
        action = partial(context.workspace.action, "token.group")
        self._new = action(
            "new_group",
            "New group…",
            self._ask_new,
            "Ctrl+Shift+G",
            icon="account-group",
            help="The selected tokens wait outside a battle until you pick their group.",
        )
        self._rename = action(
            "rename_group", "Rename the group…", self._ask_rename, help="For all who are in it."
        )
        self._select = action(
            "select_group",
            "Select the whole group",
            lambda: context.select(self._members()),
            help="To move, hide or reveal them together.",
        )
        self._leave = action(
            "leave_group",
            "Take out of the group",
            lambda: self._join(""),
            help="Whoever is in no group fights in every battle.",
        )
        self.menu.addSeparator()
        self.menu.aboutToShow.connect(self._list_groups)
        for signal in (context.changed, context.selected):
            signal.connect(self._refresh)
        self._refresh()

    def _own(self) -> set[str]:
        return {token.group for token in subjects(self._context)}

    def _groups(self) -> list[str]:
        tokens = self._context.encounter.tokens.values()
        return list(dict.fromkeys(token.group for token in tokens if token.group))

    def _members(self) -> tuple[int, ...]:
        own = self._own() - {""}
        return tuple(t.id for t in self._context.encounter.tokens.values() if t.group in own)

    def _refresh(self) -> None:
        own = self._own()
        self._new.setEnabled(bool(own))
        self._rename.setEnabled(len(own - {""}) == 1)
        for each in (self._select, self._leave):
            each.setEnabled(any(own))

    def _list_groups(self) -> None:
        for old in self.menu.actions():
            if old.isCheckable():
                self.menu.removeAction(old)
                old.deleteLater()
        own = self._own()
        for group in self._groups():
            entry = self.menu.addAction(caption(group[:40]))
            entry.setCheckable(True)
            entry.setChecked(own == {group})
            entry.setEnabled(bool(own))
            entry.triggered.connect(lambda _=False, group=group: self._join(group))

    def _join(self, group: str) -> None:
        self._context.session.perform(SetGroup(subject_ids(self._context), group))

    def _ask(self, title: str, name: str, done: Callable[[str], None]) -> None:
        about = "A group waits outside a battle until you bring it in."
        NamePrompt(self._context.workspace, title, about, name, done)

    def _ask_new(self) -> None:
        used = self._groups()
        free = next(name for n in count(1) if (name := f"Group {n}") not in used)
        self._ask("New group", free, self._join)

    def _ask_rename(self) -> None:
        (old,), members = self._own() - {""}, self._members()

        def rename(new: str) -> None:
            self._context.session.perform(_Rename(members, new))

        self._ask("Rename the group", old, rename)
