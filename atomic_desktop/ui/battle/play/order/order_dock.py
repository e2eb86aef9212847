"""The round, the order, and the commands that move a battle along."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QWidget

from atomic_desktop.atomic.commands.adventure.elsewhere import InScene
from atomic_desktop.atomic.commands.initiative import (
    EndBattle,
    JoinBattle,
    StartBattle,
    first_in,
    waiting,
)
from atomic_desktop.atomic.commands.parley import JudgeParley
from atomic_desktop.atomic.commands.party import Rest
from atomic_desktop.atomic.commands.turns import (
    Delay,
    EndTurn,
    PassRound,
    ReviveCheck,
    StepIn,
    delay_refusal,
    may_revive,
)
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.rounds import delayers, winner
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.core.commands import Command
from atomic_desktop.core.text import signed
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.play.dialogs.reaction import ReactionDialog
from atomic_desktop.ui.battle.play.order.order_list import OrderList
from atomic_desktop.ui.battle.play.order.order_rows import OrderRow
from atomic_desktop.ui.battle.play.order.parley_panel import ParleyPanel
from atomic_desktop.ui.widgets.actions import disable_for
from atomic_desktop.ui.widgets.text import button, column, label, row, with_role


class OrderDock(QWidget):
    def __init__(self, context: BattleContext) -> None:
        super().__init__()
        self.setMinimumWidth(216)
        self._context = context
        self._add_actions()
        self.title, self.time = label("", "title"), label("", "muted")
        self.news = label("", "accent", wrap=True)
        self.list, self.parley = OrderList(context), ParleyPanel(context)
        self.list.chip_pressed.connect(self._on_chip_pressed)
        self._buttons = {
            action: self._button(text, action, role)
            for text, action, role in (
                ("Revive Check", self.revive, "primary"),
                ("End the battle", self.end_battle, "primary"),
                ("Rest", self.rest, ""),
                ("Ambush…", self.options, ""),
                ("Roll Reaction", self.start, "primary"),
                ("Delay", self.delay, ""),
                ("End turn", self.end_turn, "primary"),
            )
        }
        revive, end_battle, rest, options, start, delay, end_turn = self._buttons.values()
        turn = row(delay, end_turn, spacing=6)
        turn.setStretch(1, 1)
        parts = (self.parley, self.news, revive, end_battle, row(rest, options, spacing=6), start)
        layout = column(
            row(self.title, None, self.time), self.list, *parts, turn, spacing=6, margin=9
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return QSize(228, 500)

    def _add_actions(self) -> None:
        context = self._context
        add = partial(context.workspace.action, "battle")

        def perform(
            id: str,
            text: str,
            command: Command[Encounter],
            *keys: str,
            help: str,
            menu: str = "battle",
        ) -> QAction:
            run = partial(context.session.perform, command)
            return context.workspace.action(menu, id, text, run, *keys, help=help)

        self.start = add(
            "roll_reaction",
            "Roll Reaction",
            self._start,
            "B",
            help="d20 + Reaction sets the order.",
        )
        self.options = add(
            "reaction_options",
            "Roll Reaction with options…",
            self._ask_reaction,
            "Shift+B",
            help="An ambush, groups, NPCs who share a roll, or typed rolls.",
        )
        self.end_turn = perform(
            "end_turn", "End turn", EndTurn(), "E", help="What is unused is lost."
        )
        self.end_turn.setAutoRepeat(False)
        self.delay = perform(
            "delay",
            "Delay",
            Delay(),
            "D",
            help="Put off an unused turn, and step in later in this round.",
        )
        self.step_in = add(
            "step_in",
            "Step in",
            self._step_in,
            "I",
            help="End this turn; someone who is delaying goes next.",
        )
        self.revive = perform(
            "revive_check",
            "Revive Check",
            ReviveCheck(),
            "Z",
            help="A downed PC’s whole turn: one d20.",
        )
        self.bring_in = add(
            "bring_into_battle",
            "Bring into the battle",
            lambda: self._bring_in(context.selection),
            help="The selected latecomers roll Reaction and take their places.",
        )
        judge = partial(perform, menu="battle.parley")
        self.agree = judge(
            "agree_to_parley", "Agree to the Parley", JudgeParley(True), help="The battle pauses."
        )
        self.refuse = judge(
            "end_parley", "End the Parley", JudgeParley(False), help="The battle goes on."
        )
        self.end_battle = perform(
            "end_battle", "End the battle", EndBattle(), help="Spent Powers return."
        )
        context.workspace.menu("battle").addSeparator()
        self.rest = add(
            "rest",
            "Rest",
            self._rest,
            icon="campfire",
            help="The whole party gets all its Hit Points and Powers back.",
        )
        self.pass_round = perform(
            "let_round_pass",
            "Let a round pass",
            PassRound(),
            help="In Turn Time, running effects tick once.",
        )
        context.workspace.menu("battle").addSeparator()
        context.token_actions += [self.bring_in, self.step_in]

    def _button(self, text: str, action: QAction, role: str) -> QPushButton:
        result = button(text, action.trigger, role)
        result.setToolTip(action.toolTip())
        result.setMinimumHeight(34)
        return result

    def _start(self) -> None:
        encounter = self._context.encounter
        everyone = len(first_in(encounter)) == len(waiting(encounter))
        if everyone and not self._typed(first_in(encounter)):
            self._context.session.perform(StartBattle())
        else:
            self._ask_reaction()

    def _typed(self, tokens: tuple[int, ...]) -> bool:
        encounter = self._context.encounter
        typed = {encounter.tokens[each].side in encounter.settings.typed_sides for each in tokens}
        return (not self._context.session.other_dice) in typed

    def _ask_reaction(self, latecomers: tuple[int, ...] = ()) -> None:
        ReactionDialog(self._context, latecomers).open()

    def _bring_in(self, tokens: tuple[int, ...]) -> None:
        late = tuple(token.id for token in waiting(self._context.encounter) if token.id in tokens)
        if len(late) > 1 and self._typed(late):
            self._ask_reaction(late)
        else:
            self._context.session.perform(JoinBattle(late, "alike"))

    def _step_in(self) -> None:
        ready = delayers(self._context.encounter)
        chosen = max(ready, key=lambda token: token.id in self._context.selection)
        self._context.session.perform(StepIn(chosen.id))

    def _on_chip_pressed(self, row: OrderRow) -> None:
        if row.chip == "step_in":
            self._context.session.perform(StepIn(row.ids[0]))
        else:
            self._bring_in(row.ids)

    def _rest(self) -> None:
        state = self._context.session.state
        rest = Rest(tuple(token.id for token in state.party))
        self._context.session.perform(InScene(state.party_scene, rest))

    def refresh(self) -> None:
        context, encounter = self._context, self._context.encounter
        battle, acting, won = encounter.battle, encounter.acting, winner(encounter)
        parley = battle and battle.parley
        late = battle and any(
            t.takes_turns and not battle.place_of(t.id) for t in context.selected_tokens
        )
        possible = {
            self.start: not battle,
            self.options: not battle,
            self.rest: not at_the_party(encounter).battle,
            self.pass_round: not encounter.in_battle_time,
            self.end_turn: acting,
            self.delay: acting,
            self.step_in: acting and delayers(encounter),
            self.revive: may_revive(encounter),
            self.bring_in: late,
            self.agree: parley and encounter.in_battle_time,
            self.refuse: parley,
            self.end_battle: battle,
        }
        reasons = dict.fromkeys((self.start, self.options), "A battle is already running")
        reasons[self.rest] = "The party is in a battle"
        if acting:
            reasons[self.step_in] = "Nobody is delaying"
            reasons[self.revive] = "A Revive Check is the whole turn of a PC who is down"
        usual = "It is nobody’s turn" if battle else "No battle is running: B starts one"
        for action, can in possible.items():
            # The Party tab has Rest in Build too.
            free = (context.mode == "play" or action is self.rest) and not context.session.question
            disable_for(action, None if can and free else reasons.get(action, usual))
        over = bool(battle and (won is not None or not acting))
        shown = possible | {self.end_battle: over, self.rest: not battle}
        for action, each in self._buttons.items():
            each.setVisible(bool(shown[action]))
            each.setEnabled(action.isEnabled())
        with_role(self._buttons[self.end_turn], "" if over or may_revive(encounter) else "primary")
        with_role(self._buttons[self.delay], "spent" if delay_refusal(encounter) else "")
        self.title.setText(f"Round {battle.round}" if battle else "Turn Time")
        self.time.setText(
            "Battle Time" if encounter.in_battle_time else "Turn Time" if battle else ""
        )
        news = f"Last side standing: {won}" if won is not None else ""
        if acting and may_revive(encounter):
            news = _revive_odds(encounter, acting)
        if not encounter.tokens and not context.view.picture_only:
            news = "Drag characters onto the map from the library (Ctrl+L)."
        self.news.setText(news)
        self.news.setVisible(bool(self.news.text()))
        self.list.refresh()
        self.parley.refresh()


def _revive_odds(encounter: Encounter, token: Token) -> str:
    wakes, holds = encounter.settings.revive_wakes_from, encounter.settings.revive_holds_from
    loses = token.sheet.loses_when_dying
    fate = "die" if token.but(hp=token.hp - loses).dead else f"lose {loses} HP"
    return (
        f"{(21 - wakes) / 20:.0%} to wake with {token.sheet.wakes_with} HP\n"
        f"{(min(holds, wakes) - 1) / 20:.0%} to {fate}\n"
        f"Dies below {signed(token.sheet.dies_below)} HP"
    )
