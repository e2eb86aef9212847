"""The menu entries for handouts and evenings. What they open is made when it is first needed."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.adventure.evenings import StartEvening
from atomic_desktop.ui.battle.adventure.handouts.offer import RecapOffer
from atomic_desktop.ui.battle.context import BattleContext

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.adventure.handouts.pictures import HandoutPictures
    from atomic_desktop.ui.battle.adventure.handouts.recap import RecapStrip


class HandoutMenu(QObject):
    def __init__(
        self,
        context: BattleContext,
        pictures: "Callable[[], HandoutPictures]",
        recap: "Callable[[], RecapStrip]",
    ) -> None:
        super().__init__(context)
        workspace = context.workspace
        self.offer = RecapOffer(context, lambda: recap().open())
        file = workspace.action(
            "players", "show_picture", "Show a picture…", lambda: pictures().choose_file(),
            "Shift+F7", icon="image-outline", help="From a file. It fills the players’ screen.",
        )  # fmt: skip
        pasted = workspace.action(
            "players", "show_clipboard", "Show the copied picture", lambda: pictures().paste(),
            icon="content-paste", help="The one on the clipboard.",
        )  # fmt: skip
        again = workspace.menu("players.shown")
        again.setStyleSheet("QMenu { menu-scrollable: 1 }")
        again.aboutToShow.connect(lambda: pictures().list_shown(again))
        back = workspace.action_by_id("end_handout")
        workspace.menu("players").insertActions(back, [file, pasted, again.menuAction()])
        workspace.menu("adventure").addSeparator()
        workspace.action(
            "adventure", "recap", "Recap the last evening", self.offer.accept, icon="history",
            help="For you, and in a version that is safe to send to the players.",
        )  # fmt: skip
        workspace.action(
            "adventure", "start_evening", "Start a new evening",
            lambda: context.session.perform(StartEvening()), icon="weather-night",
            help="One also starts by itself, when you play on after six hours or more.",
        )  # fmt: skip
