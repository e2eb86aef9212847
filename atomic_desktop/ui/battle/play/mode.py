"""Play mode: its docks, and which tool has the map."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.forced_movement import Where
from atomic_desktop.atomic.rules.targeting import Picked
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.players_log import players_log
from atomic_desktop.ui.battle.context import Table
from atomic_desktop.ui.battle.inspector.dock import Inspector
from atomic_desktop.ui.battle.play.ability_actions import Repertoire
from atomic_desktop.ui.battle.play.action_bar import ActionBar
from atomic_desktop.ui.battle.play.amending import SecondThoughts
from atomic_desktop.ui.battle.play.attack.aim_tool import AimTool
from atomic_desktop.ui.battle.play.attack.card import AttackCard
from atomic_desktop.ui.battle.play.callouts import Callouts
from atomic_desktop.ui.battle.play.destination_tool import WhereTool
from atomic_desktop.ui.battle.play.dice_menu import DiceButton
from atomic_desktop.ui.battle.play.keys import Keys
from atomic_desktop.ui.battle.play.move_tool import MoveTool
from atomic_desktop.ui.battle.play.order.order_dock import OrderDock
from atomic_desktop.ui.battle.play.popup_placement import area_of, head_or_foot
from atomic_desktop.ui.widgets.log_view import LogView
from atomic_desktop.ui.widgets.prompt import PromptBar
from atomic_desktop.ui.widgets.text import column, label

_ASKING = "Ctrl+Z takes back a die · Esc, the whole action"


class PlayMode(QObject):
    def __init__(self, table: Table, inspector: Inspector) -> None:
        super().__init__(table)
        self._table, workspace, session = table, table.workspace, table.session
        self.order, self.bar = OrderDock(table), ActionBar()
        self.bar.setParent(workspace)
        self.repertoire = Repertoire(table, self.bar, self.aim)
        workspace.menu("Battle").addSeparator()
        self.dice = DiceButton(table)
        workspace.action("Battle", "Override", self._override, "O", help="Waive the refusal.")
        self.tint = workspace.action(
            "View",
            "Tint Spaces in range",
            lambda: None,
            help="While aiming: green is clear, striped is Cover, dark is blocked.",
            checkable=True,
        )
        self.tint.setChecked(True)
        self.log = LogView(session, lambda encounter: encounter.log, line_of, players_log)
        for text, run, help in self.log.commands:
            workspace.action("Battle/Log", text, run, help=help)
        panel = QWidget()
        panel.setMinimumHeight(130)
        panel.setLayout(column(label("Log", "heading"), self.log, spacing=2, margin=9))
        self._docks = (
            workspace.dock("Order", self.order, Qt.DockWidgetArea.LeftDockWidgetArea),
            workspace.dock("Log", panel, Qt.DockWidgetArea.RightDockWidgetArea),
        )
        self.second_thoughts = SecondThoughts(table, self.log, self._aim_again)
        self.mover = MoveTool(table, inspector.edit_sheet)
        self.callouts = Callouts(table)
        self._card: AttackCard | None = None
        self._began: int | None = None
        self._chosen: QAction | None = None
        self._asking = self._part_way = False
        self.prompt = PromptBar(session)
        self.prompt.setParent(table.canvas)
        self.prompt.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.prompt.setCursor(Qt.CursorShape.ArrowCursor)
        self.keys = Keys(table, self.prompt)
        self.prompt.reshaped.connect(self._place_prompt)
        table.canvas.installEventFilter(self)
        table.canvas.escaped.connect(self._escape)
        table.canvas.tool_changed.connect(self._show_tool)
        table.changed.connect(self._follow)
        table.selected.connect(self._refresh)
        table.selected.connect(self.mover.find_knobs)
        table.mode_changed.connect(self._show_mode)
        session.prompted.connect(self._show_question)
        self._show_mode()

    @property
    def card(self) -> AttackCard:
        if self._card is None:
            self._card = AttackCard(self._table.canvas)
            self._card.revised.connect(self._while_aiming(AimTool.revise))
            self._card.confirmed.connect(self._while_aiming(AimTool.confirm))
            self._card.turned.connect(self._while_aiming(AimTool.show_target))
            self._card.entered.connect(self._while_aiming(AimTool.drop_unclicked))
            self._card.escaped.connect(self._escape)
        return self._card

    def _while_aiming(self, act: Callable[..., object]) -> Callable[..., None]:
        """An open list or a held button on the card can outlast the aim."""

        def slot(*arguments: object) -> None:
            if isinstance(tool := self._table.canvas.tool, AimTool):
                act(tool, *arguments)

        return slot

    def aim(self, command: Use | Plead, action: QAction | None) -> None:
        self._table.look_back(None)
        self._chosen = action
        self._take_aim(command).start()

    def _aim_again(
        self, command: Use | Plead, before: Encounter, picks: tuple[Picked, ...], dice: QWidget
    ) -> AimTool:
        self._table.look_back(before)
        self._chosen = None
        tool = self._take_aim(command)
        tool.amending = True
        self.card.show_extra(dice)
        tool.start(picks)
        return tool

    def _take_aim(self, command: Use | Plead) -> AimTool:
        table = self._table
        table.session.cancel()
        ranged = isinstance(command, Use) and isinstance(command.ability, str)
        tint = ranged and self.tint.isChecked()
        tool = AimTool(table, self.card, command, tint=tint, progressed=self._show_hint)
        table.canvas.set_tool(tool)
        table.canvas.setFocus()
        return tool

    def _back_to_moving(self) -> None:
        if isinstance(self._table.canvas.tool, AimTool | WhereTool):
            self._table.canvas.set_tool(self.mover)

    def _stop_aiming(self) -> None:
        self._back_to_moving()
        self._table.look_back(None)

    def _override(self) -> None:
        refusal = self._table.session.refusal
        if refusal and refusal.rule:
            self._table.session.override()
        else:
            reason = "That is no rule of the game, so it cannot be overridden"
            self._table.noticed.emit(reason if refusal else "There is no refusal to override")

    def _escape(self) -> None:
        table = self._table
        if table.session.pending:
            table.session.cancel()
        elif isinstance(table.canvas.tool, AimTool):
            self._stop_aiming()
        elif table.mode == "play":
            table.select([])
        table.canvas.setFocus()

    def _show_tool(self) -> None:
        aiming = isinstance(self._table.canvas.tool, AimTool)
        self.repertoire.show_chosen(self._chosen if aiming else None)
        if self._card:
            if self._card.isAncestorOf(self._card.window().focusWidget() or self.bar):
                self._table.canvas.setFocus()
            self._card.hide()
            self._card.show_extra(None)
        self._table.previewed.emit(None)
        self._show_hint()

    def _show_hint(self) -> None:
        question = self._table.session.question
        in_bar = question and not isinstance(question, Where)
        self.bar.hint.setText(_ASKING if in_bar else self._table.canvas.tool.hint)

    def _show_question(self) -> None:
        canvas, question = self._table.canvas, self._table.session.question
        so_far = question.so_far if question else None
        if so_far or self._part_way:
            self._part_way = bool(so_far)
            self._table.look_back(so_far)
        if isinstance(question, Where):
            if not (isinstance(canvas.tool, WhereTool) and canvas.tool.question is question):
                canvas.set_tool(WhereTool(self._table, question))
                canvas.setFocus()
        elif isinstance(canvas.tool, WhereTool):
            self._stop_aiming()
        if self._asking != (question is not None):
            self._refresh()

    def _show_mode(self) -> None:
        playing = self._table.mode == "play"
        self._table.look_back(None)
        for part in (*self._docks, self.bar):
            part.setVisible(playing)
        if playing:
            self._table.canvas.set_tool(self.mover)
        self._follow()

    def _follow(self) -> None:
        table, encounter = self._table, self._table.encounter
        if table.mode == "play":
            self._back_to_moving()
            self.mover.follow()
            began = encounter.turn.began if encounter.turn else None
            if began != self._began and encounter.acting:
                table.select([])
                table.canvas.ensure_visible(encounter.acting.body)
            self._began = began
        self._refresh()

    def _refresh(self) -> None:
        # Another command would throw away the dice of the one that waits, so they are disabled.
        self._asking = self._table.session.question is not None
        if self._card:
            self._card.go.setEnabled(not self._asking)
        self._show_hint()
        self.order.refresh()
        self.repertoire.refresh()
        self.second_thoughts.refresh()

    def _place_prompt(self) -> None:
        table, canvas, prompt = self._table, self._table.canvas, self.prompt
        question, wanted = table.session.question, list[QRect]()
        if isinstance(question, Where):
            body = table.encounter.tokens[question.token].body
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
        elif event.type() == QEvent.Type.FocusIn and self._table.session.question:
            # A click or a pan on the map must not take the keys from a roll that is being typed.
            QTimer.singleShot(0, self.prompt, self.prompt.take_focus)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # Space ticks and presses while there is a card or a question, whatever else wants it.
            busy = isinstance(self._table.canvas.tool, AimTool) or self._table.session.question
            if busy and event.key() == Qt.Key.Key_Space:
                event.accept()
                return True
        return False
