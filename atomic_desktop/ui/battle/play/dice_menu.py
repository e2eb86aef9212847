"""Who rolls: the app or the table, for each side and for one roll."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from atomic_desktop.atomic.commands.setup import EditSettings
from atomic_desktop.atomic.model.token import FOES, PARTY
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import by_tab, caption, named, tip, with_role


class DiceButton(QToolButton):
    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        by_tab(named(with_role(self, "card"), "Dice"))
        self._context = context
        self.once = context.workspace.action(
            "battle.dice",
            "swap_dice",
            "The other way for the next roll",
            lambda: context.session.use_other_dice(not context.session.other_dice),
            "T",
            help="Type a roll that the app would make, or the other way round.",
            checkable=True,
        )
        self._menu = context.workspace.menu("battle.dice")
        self._menu.aboutToShow.connect(self._list_sides)
        self.setMenu(self._menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setIcon(theme.icon("dice-d20"))
        self.setToolTip(
            tip("The app rolls, or the table rolls and you type. Choose for each side.")
        )
        context.session.prompted.connect(self.refresh)
        context.mode_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        typed, once = self._context.encounter.settings.typed_sides, self._context.session.other_dice
        self.once.setChecked(once)
        self.once.setEnabled(self._context.mode == "play")
        who = "app" if not typed else f"{typed[0][:8]} typed" if len(typed) == 1 else "typed"
        self.setText(caption("Dice: swapped" if once else f"Dice: {who}"))

    def _list_sides(self) -> None:
        encounter = self._context.encounter
        for old in self._menu.actions():
            if old is not self.once:
                old.deleteLater()
                self._menu.removeAction(old)
        typed = encounter.settings.typed_sides
        for side in dict.fromkeys(
            (PARTY, FOES, *typed, *(t.side for t in encounter.tokens.values()))
        ):
            action = self._menu.addAction(caption(f"The table rolls for {side}"))
            action.setCheckable(True)
            action.setChecked(side in typed)
            action.triggered.connect(partial(self._switch, side))

    def _switch(self, side: str, *_: object) -> None:
        settings = self._context.encounter.settings
        typed = tuple(sorted({*settings.typed_sides} ^ {side}))
        self._context.session.perform(EditSettings(settings.but(typed_sides=typed)))
