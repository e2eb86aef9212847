"""The Adventure menu and button. All that they open is imported and made when first needed."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QToolButton

from atomic_desktop.ui.battle.adventure.handouts.menu import HandoutMenu
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import by_tab, tip, with_role

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.adventure.parts import AdventureParts

_TABS = (
    ("scenes", "Scenes", "Ctrl+3", "map-marker-path", "The maps and pictures of this adventure."),
    ("party", "Party", "Ctrl+4", "account-group", "Everyone at a glance, wherever they are."),
    ("journal", "Journal", "Ctrl+5", "book-open-variant", "Your pages, and what to read aloud."),
)


class AdventureControls(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, workspace = context, context.workspace
        self.button = by_tab(with_role(QToolButton(), "card"))
        self.button.setText("Adventure")
        self.button.setIcon(theme.icon("map-marker-path"))
        self.button.setToolTip(tip("Adventure (Ctrl+3)\nScenes, the party and the journal."))
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.setCheckable(True)
        self.button.clicked.connect(lambda shown: self.parts.dock.set_open(shown))
        for id, text, key, icon, help in _TABS:
            run = partial(self._toggle_tab, id)
            workspace.action("adventure", f"show_{id}", text, run, key, icon=icon, help=help)
        workspace.menu("adventure").addSeparator()
        self.handouts = HandoutMenu(context, lambda: self.parts.handouts)

    @cached_property
    def parts(self) -> "AdventureParts":
        from atomic_desktop.ui.battle.adventure.parts import AdventureParts

        parts = AdventureParts(self._context)
        parts.dock.opened.connect(self.button.setChecked)
        return parts

    def _toggle_tab(self, id: str) -> None:
        self.parts.dock.toggle_tab(id)
