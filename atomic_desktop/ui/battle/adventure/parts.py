"""Puts the parts of the Adventure dock together. Each is made when it is first used."""

from functools import cached_property

from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.battle.adventure.dock import AdventureDock
from atomic_desktop.ui.battle.adventure.handouts.pictures import HandoutPictures
from atomic_desktop.ui.battle.context import BattleContext


class AdventureParts:
    def __init__(self, context: BattleContext) -> None:
        self._context = context
        self.dock = AdventureDock(context)
        self.dock.add_tab("scenes", "Scenes", lambda: self.scenes)
        self.dock.add_tab("party", "Party", lambda: self.party)
        self.dock.add_tab("journal", "Journal", lambda: self.journal)

    @cached_property
    def handouts(self) -> HandoutPictures:
        return HandoutPictures(self._context)

    @cached_property
    def scenes(self) -> QWidget:
        return QWidget()

    @cached_property
    def party(self) -> QWidget:
        return QWidget()

    @cached_property
    def journal(self) -> QWidget:
        return QWidget()
