"""The Adventure menu and button. All that they open is imported and made when first needed."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QToolButton

from atomic_desktop.ui.battle.adventure.handouts.menu import HandoutMenu
from atomic_desktop.ui.battle.adventure.loot.entries import LootEntries
from atomic_desktop.ui.battle.adventure.party.menu import add_party_entries
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.search_source import SearchSource
from atomic_desktop.ui.widgets.text import by_tab, tip, with_role

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.adventure.parts import AdventureParts
    from atomic_desktop.ui.battle.adventure.scenes.files import SceneFileActions

_TABS = (
    ("scenes", "Scenes", "Ctrl+3", "map-marker-path", "The maps and pictures of this adventure."),
    ("party", "Party", "Ctrl+4", "account-group", "Everyone at a glance, wherever they are."),
    ("journal", "Journal", "Ctrl+5", "book-open-variant", "Your pages, and what to read aloud."),
)
_LOAD_AFTER_MS = 50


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
        self._add_scene_entries()
        workspace.menu("adventure").addSeparator()
        add_party_entries(workspace, lambda: self.parts.party_commands)
        workspace.menu("adventure").addSeparator()
        self._add_journal_entries()
        workspace.menu("adventure").addSeparator()
        # After the first frame, which does not wait for what is drawn over the map.
        self._load_soon = QTimer(self, singleShot=True, interval=_LOAD_AFTER_MS)
        self._load_soon.timeout.connect(lambda: self.parts)
        context.changed.connect(self._load_for_scenes)
        self._load_for_scenes()
        self.loot = LootEntries(context, lambda: self.parts.new_loot_panel())
        self.handouts = HandoutMenu(context, lambda: self.parts.handouts, lambda: self.parts.recap)

    @cached_property
    def parts(self) -> "AdventureParts":
        from atomic_desktop.ui.battle.adventure.parts import AdventureParts

        parts = AdventureParts(self._context)
        parts.dock.opened.connect(self.button.setChecked)
        return parts

    def _add_scene_entries(self) -> None:
        action = self._context.workspace.action
        for id, text, icon, help, add in (
            ("grid", "A blank grid", "grid", "To draw on.", lambda it: it.add_blank()),
            (
                "map",
                "A map…",
                "map-outline",
                "A picture of a map, or a Universal VTT file.",
                lambda it: it.choose_maps(),
            ),
            (
                "picture",
                "Just a picture…",
                "image-outline",
                "For a town or a title. It has no grid, fog or tokens.",
                lambda it: it.choose_pictures(),
            ),
            (
                "encounter",
                "A saved encounter…",
                "folder-open-outline",
                "All its scenes and pages. Its file stays as it is.",
                lambda it: it.choose_encounters(),
            ),
        ):
            run = partial(self._add_scene, add)
            action("adventure.add", f"add_scene.{id}", text, run, icon=icon, help=help)
        action(
            "adventure", "place_entrance", "Place an entrance",
            lambda: self.parts.entrances.place(), icon="location-enter",
            help="The party arrives there, and it can lead to another scene.",
        )  # fmt: skip
        action(
            "adventure", "travel_to_blank", "Start a brawl", lambda: self.parts.travel.brawl(),
            "Ctrl+B", icon="sword-cross", help="Takes the party to a new blank grid, at once.",
        )  # fmt: skip
        action(
            "adventure", "travel_back", "Back", lambda: self.parts.travel.back(), "Alt+Left",
            icon="arrow-left",
            help="Takes you back to the party or, from there, the party to where it came from.",
        )  # fmt: skip

    def _add_journal_entries(self) -> None:
        workspace = self._context.workspace
        workspace.action(
            "adventure", "page_here", "The page for this room",
            lambda: self.parts.journal.open_here(), "F3", icon="book-marker",
            help="Opens the page that is pinned in the room that the party is in.",
        )  # fmt: skip
        workspace.action(
            "adventure", "new_page", "New page", lambda: self.parts.journal.new_page(),
            icon="book-plus", help="For the journal.",
        )  # fmt: skip
        workspace.action(
            "adventure", "import_markdown", "Import Markdown…",
            lambda: self.parts.journal.import_file(), icon="language-markdown",
            help="Makes pages of the journal, one for each heading or room.",
        )  # fmt: skip
        self._context.page_wanted.connect(lambda page: self.parts.journal.open_page(page))
        SearchSource(workspace, lambda words: self.parts.search.find(words))

    def _add_scene(self, add: "Callable[[SceneFileActions], object]") -> None:
        self.parts.dock.show_tab("scenes")
        add(self.parts.scene_files)

    def _load_for_scenes(self) -> None:
        state = self._context.session.state
        if (len(state.scenes) > 1 or state.entrances) and not self._load_soon.isActive():
            self._load_soon.start()

    def _toggle_tab(self, id: str) -> None:
        self.parts.dock.toggle_tab(id)
