"""Play mode: its docks, and which tool has the map."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.arrival import Arrival
from atomic_desktop.atomic.rules.forced_movement import Where
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.log_sections import LogSections
from atomic_desktop.atomic.views.players_log import players_log
from atomic_desktop.ui.battle.canvas.tool import Tool
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.dock import Inspector
from atomic_desktop.ui.battle.play.ability_actions import AbilityActions
from atomic_desktop.ui.battle.play.action_bar import ActionBar
from atomic_desktop.ui.battle.play.amending import AmendActions
from atomic_desktop.ui.battle.play.attack.aim_tool import AimTool
from atomic_desktop.ui.battle.play.attack.card import AttackCard
from atomic_desktop.ui.battle.play.callouts import Callouts
from atomic_desktop.ui.battle.play.destination_tool import DestinationTool
from atomic_desktop.ui.battle.play.dice_menu import DiceButton
from atomic_desktop.ui.battle.play.keys import Keys
from atomic_desktop.ui.battle.play.move_tool import MoveTool
from atomic_desktop.ui.battle.play.order.order_dock import OrderDock
from atomic_desktop.ui.battle.play.popup_placement import area_of, head_or_foot
from atomic_desktop.ui.widgets.log_jump import LogJump
from atomic_desktop.ui.widgets.log_view import LogView
from atomic_desktop.ui.widgets.prompt import PromptBar
from atomic_desktop.ui.widgets.text import column, label, row

_IN_A_PICTURE = "In a picture, click names in the list at the left"
_ASKING = "Ctrl+Z takes back a die · Esc, the whole action"


class PlayMode(QObject):
    def __init__(self, context: BattleContext, inspector: Inspector) -> None:
        super().__init__(context)
        self._context, workspace, session = context, context.workspace, context.session
        self._tools = context.canvas.tools
        self._aim: AimTool | None = None
        self._destination: DestinationTool | None = None
        self.order, self.bar = OrderDock(context), ActionBar()
        self.bar.setParent(workspace)
        self.ability_actions = AbilityActions(context, self.bar, self.aim)
        workspace.menu("battle").addSeparator()
        self.dice = DiceButton(context)
        workspace.action(
            "battle", "override", "Override", self._override, "O", help="Waive the refusal."
        )
        self.tint = workspace.action(
            "view",
            "tint_spaces_in_range",
            "Tint Spaces in range",
            lambda: None,
            help="While aiming: green is clear, striped is Cover, dark is blocked.",
            checkable=True,
        )
        self.tint.setChecked(True)
        self.log = LogView(
            session, lambda encounter: encounter.log, line_of, players_log, LogSections().of
        )
        self.log_jump = LogJump(self.log)
        for id, text, run, help in self.log.commands:
            workspace.action("battle.log", id, text, run, help=help)
        panel = QWidget()
        panel.setMinimumHeight(130)
        heading = row(label("Log", "heading"), None, self.log_jump)
        panel.setLayout(column(heading, self.log, spacing=2, margin=9))
        self.log_jump.refresh()
        self._docks = (
            workspace.dock("order", "Order", self.order, Qt.DockWidgetArea.LeftDockWidgetArea),
            workspace.dock("log", "Log", panel, Qt.DockWidgetArea.RightDockWidgetArea),
        )
        self.amend_actions = AmendActions(context, self.log, self._aim_again)
        self.mover = MoveTool(context, inspector.edit_sheet)
        self.callouts = Callouts(context)
        self._card: AttackCard | None = None
        self._began: int | None = None
        self._chosen: QAction | None = None
        self._asking = self._part_way = False
        self.prompt = PromptBar(session)
        self.prompt.setParent(context.canvas)
        self.prompt.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.prompt.setCursor(Qt.CursorShape.ArrowCursor)
        self.keys = Keys(context, self.prompt, self._current_aim)
        self.prompt.noticed.connect(context.noticed)
        self.prompt.reshaped.connect(self._place_prompt)
        context.canvas.installEventFilter(self)
        self._tools.escaped.connect(self._on_escaped)
        self._tools.replacing.connect(self._on_tool_replacing)
        self._tools.changed.connect(self._on_tool_changed)
        context.changed.connect(self._on_changed)
        context.selected.connect(self._refresh)
        context.selected.connect(self.mover.mark_doors)
        context.mode_changed.connect(self._on_mode_changed)
        session.prompted.connect(self._on_prompted)
        self._on_mode_changed()
        session.leaving.connect(self._on_leaving)

    @property
    def card(self) -> AttackCard:
        if self._card is None:
            self._card = AttackCard(self._context.canvas)
            self._card.revised.connect(self._while_aiming(AimTool.revise))
            self._card.confirmed.connect(self._while_aiming(AimTool.confirm))
            self._card.turned.connect(self._while_aiming(AimTool.show_target))
            self._card.entered.connect(self._while_aiming(AimTool.drop_unclicked))
            self._card.escaped.connect(self._on_escaped)
        return self._card

    def _current_aim(self) -> AimTool | None:
        return self._aim if self._tools.current is self._aim else None

    def _while_aiming(self, act: Callable[..., object]) -> Callable[..., None]:
        """A slot that calls `act` on the aim, if any: a list on the card can outlast the aim."""

        def slot(*arguments: object) -> None:
            if tool := self._current_aim():
                act(tool, *arguments)

        return slot

    def aim(self, command: Use | Plead, action: QAction | None) -> None:
        self._context.look_back(None)
        self._chosen = action
        self._take_aim(command).start()

    def _aim_again(
        self, command: Use | Plead, before: Encounter, picks: tuple[Picked, ...], dice: QWidget
    ) -> AimTool:
        self._context.look_back(before)
        self._chosen = None
        tool = self._take_aim(command)
        tool.amending = True
        self.card.show_extra(dice)
        tool.start(picks)
        return tool

    def _take_aim(self, command: Use | Plead) -> AimTool:
        context = self._context
        context.session.cancel()
        ranged = isinstance(command, Use) and isinstance(command.ability, str)
        tint = ranged and self.tint.isChecked()
        tool = AimTool(context, self.card, command, tint=tint, progressed=self._show_hint)
        self._aim = tool
        self._tools.take_up(tool)
        return tool

    def _back_to_moving(self) -> None:
        self._tools.put_away(self._aim)
        self._tools.put_away(self._destination)

    def _on_tool_replacing(self, tool: Tool) -> None:
        """An action cannot go on once another part's tool has the map."""
        if (self._aim or self._destination) and not tool.part_of_action:
            self._context.session.cancel()
            self._stop_aiming()

    def _stop_aiming(self) -> None:
        self._back_to_moving()
        self._context.look_back(None)

    def _override(self) -> None:
        refusal = self._context.session.refusal
        if refusal and refusal.rule:
            self._context.session.override()
        else:
            reason = "That is no rule of the game, so it cannot be overridden"
            self._context.noticed.emit(reason if refusal else "There is no refusal to override")

    def _on_escaped(self) -> None:
        context = self._context
        if context.session.pending:
            context.session.cancel()
        elif self._aim:
            self._stop_aiming()
        elif context.mode == "play":
            context.select([])
        context.canvas.setFocus()

    def _on_tool_changed(self) -> None:
        if not self._tools.holds(self._aim):
            self._aim = None
        if not self._tools.holds(self._destination):
            self._destination = None
        self.ability_actions.show_chosen(self._chosen if self._current_aim() else None)
        if self._card:
            if self._card.isAncestorOf(self._card.window().focusWidget() or self.bar):
                self._context.canvas.setFocus()
            self._card.hide()
            self._card.show_extra(None)
        self._context.previewed.emit(None)
        self._show_hint()

    def _show_hint(self) -> None:
        question = self._context.session.question
        in_bar = question and not isinstance(question, Where | Arrival)
        hint = _IN_A_PICTURE if self._context.view.picture_only else self._context.canvas.tool.hint
        self.bar.hint.setText(_ASKING if in_bar else hint)

    def _on_prompted(self) -> None:
        question = self._context.session.question
        so_far = question.so_far if question else None
        if so_far or self._part_way:
            self._part_way = bool(so_far)
            self._context.look_back(so_far)
        if isinstance(question, Where):
            if not (self._destination and self._destination.question is question):
                self._destination = DestinationTool(self._context, question)
                self._tools.take_up(self._destination)
        elif self._destination:
            self._stop_aiming()
        if self._asking != (question is not None):
            self._refresh()

    def _on_mode_changed(self) -> None:
        playing = self._context.mode == "play"
        self._context.look_back(None)
        for part in (*self._docks, self.bar):
            part.setVisible(playing)
        if playing:
            self._tools.set_usual(self.mover)
        self._on_changed()

    def _on_changed(self) -> None:
        context, encounter = self._context, self._context.encounter
        if context.mode == "play":
            self._back_to_moving()
            self.mover.refresh()
            began = encounter.turn.began if encounter.turn else None
            if began != self._began and encounter.acting:
                context.select([])
                context.canvas.ensure_visible(encounter.acting.body)
            self._began = began
        self._refresh()

    def _refresh(self) -> None:
        # Another command would throw away the dice of the one that waits, so they are disabled.
        self._asking = self._context.session.question is not None
        if self._card:
            self._card.go.setEnabled(not self._asking)
        self._show_hint()
        self.order.refresh()
        self.ability_actions.refresh()
        self.amend_actions.refresh()

    def _on_leaving(self) -> None:
        card, self._card = self._card, None
        if card:
            card.hide()
            card.deleteLater()

    def _place_prompt(self) -> None:
        context, canvas, prompt = self._context, self._context.canvas, self.prompt
        question, wanted = context.session.question, list[QRect]()
        if isinstance(question, Where):
            body = context.encounter.tokens[question.token].body
            wanted += [area_of(canvas, body.at(space)) for space in question.near(body.space, 10)]
        elif canvas.pointer:
            at, room = canvas.pointer.screen.toPoint(), round(canvas.scale)
            wanted.append(QRect(at, at).adjusted(-room, -room, room, room))
        if self._card and self._card.isVisible() and not isinstance(question, Where):
            wanted.append(self._card.geometry())
        prompt.setGeometry(head_or_foot(canvas, prompt, wanted))
        prompt.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.prompt.isVisible():
            self._place_prompt()
        elif event.type() == QEvent.Type.FocusIn and self._context.session.question:
            # A click or a pan on the map must not take the keys from a roll that is being typed.
            QTimer.singleShot(0, self.prompt, self.prompt.take_focus)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Space ticks and presses while there is a card or a question, whatever else wants it.
            busy = self._current_aim() or self._context.session.question
            if busy and event.key() == Qt.Key.Key_Space:
                event.accept()
                return True
        return False
