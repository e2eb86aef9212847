"""What the GM can do with the party and with each member, whichever scene is open."""

from functools import partial

from PySide6.QtWidgets import QMenu

from atomic_desktop.atomic.commands.adventure.copies import UseCopy
from atomic_desktop.atomic.commands.adventure.elsewhere import ForMember, InScene
from atomic_desktop.atomic.commands.adventure.group_check import able_to_check
from atomic_desktop.atomic.commands.adventure.level_up import LevelUp
from atomic_desktop.atomic.commands.adventure.members import (
    LeaveParty,
    MarkAbsent,
    Rejoin,
    is_absent,
)
from atomic_desktop.atomic.commands.adventure.place_party import PlaceParty
from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from atomic_desktop.atomic.commands.setup import EditSheet
from atomic_desktop.atomic.model.character import Character, Skill
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.ui.battle.adventure.party.check_dialog import GroupCheckDialog
from atomic_desktop.ui.battle.adventure.party.level_dialog import LevelUpDialog
from atomic_desktop.ui.battle.adventure.party.next_adventure import NextAdventure
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import attempt
from atomic_desktop.ui.battle.sheets.sheet_editor import SheetEditor
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.messages import ask
from atomic_desktop.ui.widgets.text import caption
from atomic_desktop.ui.widgets.typed_text import after_keeping_text


class PartyCommands:
    def __init__(self, context: BattleContext, next_adventure: NextAdventure) -> None:
        self._next_adventure = next_adventure
        self._context, self._perform = context, context.session.perform

    @property
    def _state(self) -> Encounter:
        return self._context.session.state

    def _member(self, member: int) -> Token:
        return next(token for token in self._state.party if token.id == member)

    def has_party(self) -> bool:
        """If there is none, says so."""
        if not self._state.party:
            self._context.noticed.emit("There is no party yet: add a PC from the library (Ctrl+L)")
        return bool(self._state.party)

    def place(self) -> None:
        if self.has_party():
            self._context.set_mode("play")
            self._perform(PlaceParty())

    def move_on(self) -> None:
        if self.has_party():
            after_keeping_text(self._context.workspace, self._next_adventure.choose)

    def check(self, skill: Skill = "perception", number: int | None = None) -> None:
        if able_to_check(at_the_party(self._state)):
            GroupCheckDialog(self._context, skill, number).open()
        elif self.has_party():
            self._context.noticed.emit("Nobody of the party is there, and up, to make a check")

    def level_up(self) -> None:
        def done(sheets: dict[int, Character]) -> str | None:
            return attempt(self._context, InScene(self._state.party_scene, LevelUp(sheets)))

        if self.has_party():
            LevelUpDialog(self._context.workspace, self._state, done)

    def choose(self, member: int) -> None:
        """Selects a member who is on the open map, and opens the sheet of any other."""
        context, token = self._context, self._state.tokens.get(member)
        if token is None:
            self.edit_sheet(member)
        elif not context.canvas.tools.current.click_token(token):
            context.select((member,))
            context.canvas.ensure_visible(token.body)
            context.canvas.setFocus()

    def edit_sheet(self, member: int) -> None:
        def done(sheet: Character) -> str | None:
            return attempt(self._context, ForMember(member, EditSheet(member, sheet)))

        SheetEditor(self._context.workspace, self._member(member).sheet, done)

    def change_hp(self, member: int, text: str) -> None:
        """Raises `ValueError` if the text cannot be read."""
        command = ForMember(member, ChangeHp((member,), text))
        if text.strip() and (fault := attempt(self._context, command)):
            raise ValueError(fault)

    def rejoin(self, member: int) -> None:
        self._send(member, self._state.party_scene)

    def menu(self, member: int) -> QMenu:
        """A member's menu, which deletes itself when it closes."""
        state, menu = self._state, QMenu(self._context.workspace)
        menu.aboutToHide.connect(menu.deleteLater)
        scene = state.scene_of(member)
        menu.addAction(theme.icon("pencil"), "Edit sheet…", partial(self.edit_sheet, member))
        if scene is not None and scene != state.open_scene:
            menu.addAction("Look at their scene", partial(self._context.open_scene, scene))
        menu.addSeparator()
        if scene != state.party_scene:
            menu.addAction("Rejoin the party", partial(self.rejoin, member))
        if not is_absent(state, member):
            menu.addAction("Absent tonight", lambda: self._perform(MarkAbsent((member,))))
        if others := [it for it in state.scenes if it.id not in (scene, state.party_scene)]:
            behind = menu.addMenu("Stays behind in")
            for each in others:
                behind.addAction(
                    caption(scene_title(state, each.id)), partial(self._send, member, each.id)
                )
        menu.addSeparator()
        for copy in (each for each in state.set_aside if each.member == member):
            text = f"Use the level {copy.token.sheet.level} sheet from {copy.origin or 'the file'}"
            menu.addAction(caption(text), partial(self._perform, UseCopy(copy.token.id)))
        menu.addAction(
            theme.icon("delete"), "Remove from the party…", partial(self._remove, member)
        )
        return menu

    def _send(self, member: int, scene: int) -> None:
        self._perform(InScene(scene, Rejoin((member,))))

    def _remove(self, member: int) -> None:
        ask(
            self._context.workspace,
            f"Remove {self._member(member).name} from the party?",
            "The sheet leaves this adventure, with its items. Undo brings it back.",
            {"Remove": lambda: self._perform(LeaveParty(member))},
        )
