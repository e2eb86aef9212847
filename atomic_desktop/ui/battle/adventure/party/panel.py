"""The Party tab: every member at a glance, whichever scene is open."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from atomic_desktop.atomic.commands.adventure.members import is_absent
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.ui.battle.adventure.party.commands import PartyCommands
from atomic_desktop.ui.battle.adventure.party.member_card import MemberCard
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.cards import scrolling, sized
from atomic_desktop.ui.widgets.text import button, by_tab, column, label, row, with_role

_BUTTONS = {
    "place_party": "Put here",
    "group_check": "Check",
    "rest": "Rest",
    "level_up": "Level up",
}


def whereabouts(encounter: Encounter, member: int) -> str:
    """Empty for a member who is with the party."""
    scene = encounter.scene_of(member)
    if scene is None:
        return "Absent" if is_absent(encounter, member) else "On no map"
    if scene == encounter.party_scene:
        return ""
    return f"In {scene_title(encounter, scene)}"


class PartyPanel(QWidget):
    def __init__(self, context: BattleContext, commands: PartyCommands) -> None:
        super().__init__()
        self._context, self._commands = context, commands
        self.cards: dict[int, MemberCard] = {}
        """By token id."""
        self.foot = column()
        """For what belongs to the party as a whole."""
        self._list = column(spacing=4)
        self._fault = label("", "bad", wrap=True)
        self._fault.hide()
        self._nobody = QWidget()
        self._nobody.setLayout(
            column(
                label("Nobody is in the party yet. Put a PC on any map.", "muted", wrap=True),
                button(
                    "Character library", context.workspace.action_by_id("character_library").trigger
                ),
                margin=8,
            )
        )
        tools = row(*(self._tool(id, text) for id, text in _BUTTONS.items()), spacing=4)
        members = scrolling(column(self._nobody, self._list, None, spacing=0))
        self.setLayout(column(tools, self._fault, members, self.foot, spacing=6, margin=6))
        context.changed.connect(self._refresh)
        context.selected.connect(self._refresh)
        context.session.closing.connect(lambda: self._keep_cards(set()))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _tool(self, id: str, text: str) -> QToolButton:
        action, tool = self._context.workspace.action_by_id(id), QToolButton()
        action.setIconText(text)
        tool.setDefaultAction(action)
        tool.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tool.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        tool.setFont(sized(tool.font(), 11))
        tool.setFixedHeight(46)
        return by_tab(with_role(tool, "card"))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        encounter, selection = self._context.encounter, self._context.selection
        party = encounter.party
        self._keep_cards({token.id for token in party})
        for at, token in enumerate(party):
            if token.id not in self.cards:
                self.cards[token.id] = self._new_card(token.id)
                self._list.insertWidget(at, self.cards[token.id])
            where = whereabouts(encounter, token.id)
            self.cards[token.id].show_member(token, where, selected=token.id in selection)
        self._nobody.setVisible(not party)

    def _keep_cards(self, members: set[int]) -> None:
        for member in self.cards.keys() - members:
            card = self.cards.pop(member)
            card.hp.rest()  # Or losing the focus would apply what is half typed.
            card.hide()
            self._list.removeWidget(card)
            card.deleteLater()
            self._show_fault("")

    def _new_card(self, member: int) -> MemberCard:
        commands = self._commands
        card = MemberCard(partial(commands.change_hp, member))
        card.clicked.connect(partial(commands.choose, member))
        card.opened.connect(partial(commands.edit_sheet, member))
        card.rejoin_pressed.connect(partial(commands.rejoin, member))
        card.menu_wanted.connect(partial(self._show_menu, member))
        card.hp.left.connect(self._context.canvas.setFocus)
        card.hp.refused.connect(self._show_fault)
        return card

    def _show_menu(self, member: int, at: QPoint) -> None:
        self._commands.menu(member).popup(at)

    def _show_fault(self, fault: str) -> None:
        self._fault.setText(fault)
        self._fault.setVisible(bool(fault))
