"""Puts the parts of the Adventure dock together. Each is made when it is first used."""

from functools import cached_property

from atomic_desktop.ui.battle.adventure.dock import AdventureDock
from atomic_desktop.ui.battle.adventure.handouts.pictures import HandoutPictures
from atomic_desktop.ui.battle.adventure.handouts.recap import RecapStrip
from atomic_desktop.ui.battle.adventure.journal.panel import JournalPanel
from atomic_desktop.ui.battle.adventure.journal.search import AdventureSearch
from atomic_desktop.ui.battle.adventure.loot.panel import LootPanel
from atomic_desktop.ui.battle.adventure.loot.stash_card import StashCard
from atomic_desktop.ui.battle.adventure.party.commands import PartyCommands
from atomic_desktop.ui.battle.adventure.party.next_adventure import NextAdventure
from atomic_desktop.ui.battle.adventure.party.panel import PartyPanel
from atomic_desktop.ui.battle.adventure.scenes.arrival_tool import ArrivalPointing
from atomic_desktop.ui.battle.adventure.scenes.entrances import Entrances
from atomic_desktop.ui.battle.adventure.scenes.files import SceneFileActions
from atomic_desktop.ui.battle.adventure.scenes.panel import ScenesPanel
from atomic_desktop.ui.battle.adventure.scenes.strips import AwayStrip, CopiesStrip, PictureStrip
from atomic_desktop.ui.battle.adventure.scenes.travel import PartyTravel
from atomic_desktop.ui.battle.context import BattleContext


class AdventureParts:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self.travel = PartyTravel(context)
        self.scene_files = SceneFileActions(context)
        self.entrances = Entrances(context, self.travel)
        self.picture_strip = PictureStrip(context)
        self.copies, self.away = CopiesStrip(context), AwayStrip(context, self.travel)
        self.arrival = ArrivalPointing(context)
        self.dock = AdventureDock(context)
        self.dock.add_tab("scenes", "Scenes", lambda: self.scenes)
        self.dock.add_tab("party", "Party", lambda: self.party)
        self.dock.add_tab("journal", "Journal", lambda: self.journal)

    def new_loot_panel(self) -> LootPanel:
        return LootPanel(self._context)

    @cached_property
    def recap(self) -> RecapStrip:
        return RecapStrip(self._context)

    @cached_property
    def handouts(self) -> HandoutPictures:
        return HandoutPictures(self._context)

    @cached_property
    def scenes(self) -> ScenesPanel:
        return ScenesPanel(self._context, self.travel, self.scene_files)

    @cached_property
    def party_commands(self) -> PartyCommands:
        return PartyCommands(self._context, NextAdventure(self._context, self.dock))

    @cached_property
    def party(self) -> PartyPanel:
        panel = PartyPanel(self._context, self.party_commands)
        panel.foot.addWidget(StashCard(self._context))
        return panel

    @cached_property
    def journal(self) -> JournalPanel:
        return JournalPanel(self._context, lambda: self.dock.show_tab("journal"))

    @cached_property
    def search(self) -> AdventureSearch:
        return AdventureSearch(self._context, lambda: self.dock.show_tab("party"))
