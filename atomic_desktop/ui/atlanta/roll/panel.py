"""The middle of the table. It shows the picked player's next step, from the odds to the harm."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from atomic_desktop.atlanta.commands.gm_edits import GiveUp, NextCombat
from atomic_desktop.atlanta.commands.rolling import (
    Absorb,
    Accept,
    Act,
    Invoke,
    LetOff,
    Prepare,
    cheapest_absorption,
    spends_approach,
)
from atomic_desktop.atlanta.model.combat import Combat, Step
from atomic_desktop.atlanta.model.ledger import at_stake
from atomic_desktop.atlanta.model.roll import FateRoll, Picks
from atomic_desktop.atlanta.model.terms import PURPOSES, Purpose
from atomic_desktop.atlanta.rules.costs import Payment
from atomic_desktop.atlanta.text.descriptions import (
    ENDINGS,
    result_words,
    sentence,
    step_title,
    step_words,
    target_words,
)
from atomic_desktop.core.commands import Command
from atomic_desktop.core.text import counted, signed
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll import rows as parts
from atomic_desktop.ui.atlanta.roll.invoke_list import InvokeList
from atomic_desktop.ui.atlanta.widgets.bits import Bit, Typing
from atomic_desktop.ui.atlanta.widgets.panel import (
    STRETCH,
    BitPanel,
    BitRow,
    line,
    popup,
    text_line,
    words,
)
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.typed_text import HoldsText

Rows = list[BitRow | None]


class RollPanel(BitPanel, HoldsText):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(margin=12, spacing=5)
        self._context = context
        self.dice = text_line(self, "Dice", "Forum’s dice: + - 0 +")
        self.dice.setToolTip("Type four dice or their sum. Leave it empty, and the app rolls")
        self.dice.textEdited.connect(self.refresh)
        self._fields = parts.PickFields(self, self._keep_picks)
        for each in self._fields.lines:
            each.editingFinished.connect(self._keep_picks)
        self._loaded: Picks | None = None
        self._unkept: dict[int, Picks] = {}
        """By roll: names that are too long for the combat to hold, until they are shortened."""
        self._laying_out = False
        self._invokes = InvokeList(self._invoke)
        self._enter: Callable[[], object] | None = None
        self._about: object = None
        self._whose: int | None = None
        self._purpose: Purpose = "attack"
        self._given: dict[str, Any] = {}
        """What the GM has set for the step that is showing."""
        context.changed.connect(self.refresh)
        context.picking.connect(self._keep_picks)
        context.picked.connect(self._take_focus)
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the gold button, if there is just one. A reroll first needs paying for."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._given.get("reroll") and self.dice.hasFocus():
            popup(
                self, self._invokes.fill_menu, self.mapToGlobal(self.dice.geometry().bottomLeft())
            )
        elif self._enter and not event.isAutoRepeat():
            self._enter()

    def fit(self, height: int) -> None:
        """It fills its scroll area, so that the next step need not resize and repaint it all."""
        self.setMinimumHeight(height)

    def refresh(self) -> None:
        context, combat = self._context, self._context.combat
        key, step = context.character, combat.step_of(context.character)
        about = key, context.opponent, step and (step.kind, step.cause, step.roll and step.roll.id)
        if about != self._about:
            self._about, self._given, self._loaded = about, {}, None
            self._invokes.clear()
        if step and step.picks != self._loaded:
            self._loaded = step.picks
            self._fields.load(
                self._unkept.get(step.roll.id, step.picks) if step.roll else step.picks
            )
        if key != self._whose:
            self._whose = key
            self.dice.clear()
        self._enter = None
        if step and step.roll:
            rows = self._open(step, step.roll)
        elif step and step.kind == "absorb":
            rows = self._absorb(step)
        elif step:
            rows = self._plan(step.character, step.opponent, step)
        elif key is None or context.opponent is None or combat.characters[key].taken_out:
            rows = self._idle(combat)
        else:
            rows = self._idle(combat) if combat.ending else self._plan(key, context.opponent, None)
        self._laying_out = True
        self.show_rows([*rows, *self._others(combat)])
        self._laying_out = False

    def _keep_picks(self) -> None:
        """Not for a field that loses the focus by being hidden, in the midst of a change."""
        step = self._context.combat.step_of(self._context.character)
        if not step or not step.roll or self._laying_out:
            return
        picks, had_fault = self._fields.picks(), self._unkept.pop(step.roll.id, None)
        if parts.name_fault(picks):
            self._unkept[step.roll.id] = picks
            self.refresh()
        elif picks != step.picks:
            self._context.session.perform(Prepare(step.character, picks))
        elif had_fault:
            self.refresh()

    def keep_text(self) -> str | None:
        self._keep_picks()
        for step in self._context.combat.owed:
            if step.roll and (picks := self._unkept.get(step.roll.id)):
                return f"{step.roll.who}’s roll: {parts.name_fault(picks)}"
        if self.dice.isVisibleTo(self) and self._typed():
            return f"The dice “{self.dice.text():.40}” have not been used"
        return None

    def show_text(self) -> None:
        self._context.table_wanted.emit()
        unkept = (s for s in self._context.combat.owed if s.roll and s.roll.id in self._unkept)
        if step := next(unkept, None):
            self._context.pick(character=step.character)
        self._take_focus()

    def _take_focus(self) -> None:
        fields = (self.dice, self._fields.threat, self._fields.first)
        next((each for each in fields if each.isVisible() and each.isEnabled()), self).setFocus()

    def _give(self, name: str, value: Any) -> None:
        self._given[name] = value
        self.refresh()

    def _perform(self, command: Command[Combat]) -> None:
        self._keep_picks()
        context = self._context
        typed = self.dice.text()
        self.dice.clear()
        if context.session.perform(command):
            self._take_focus()
        else:
            self.dice.setText(typed)
            self.dice.selectAll()
            if context.session.refusal and context.session.refusal.rule:
                self.setFocus()  # So that O overrides it, and is not typed.

    def _typed(self) -> str | None:
        return self.dice.text().strip() or None

    def _title(self, text: str, step: Step | None) -> BitRow:
        drop = None
        if step and step.kind != "choice":
            word = "Take back" if step.kind == "action" else "Let off"
            help = "Drop this step. A roll gives back all that it cost"
            drop = Bit(
                word, "chip", help=help, press=partial(self._perform, LetOff(step.character))
            )
        return line(Bit(text, "title", grow=True, help=text), drop, None if drop else STRETCH)

    def _idle(self, combat: Combat) -> Rows:
        key = self._context.character
        if combat.ending:
            won = combat.ending == "won"
            on = Bit("Fight on", "button", press=partial(self._perform, GiveUp(False)))
            more = Bit(
                "Start the next combat", "button", press=partial(self._perform, NextCombat())
            )
            last = Bit("Write the last post", "primary", press=self._context.post_wanted.emit)
            return [
                words("Victory" if won else "Defeat", "big", colour="good" if won else "bad"),
                words(f"{ENDINGS[combat.ending]}.", "text"),
                words("Stress clears; conditions and fate points stay."),
                line(
                    None if combat.ending_posted else last,
                    more,
                    on if combat.ending == "gave_up" else None,
                    above=6,
                ),
            ]
        if not (combat.characters and combat.opponents):
            return [
                words("Set the table", "title"),
                words("Add the players’ characters on the left and their opponents on the right."),
                words("Click a number to change it, or double-click an approach. ⋮ has the rest."),
            ]
        if key is not None:
            who = combat.characters[key]
            if who.taken_out:
                return [words(f"{who.name} is taken out", "title"), words("Pick someone else.")]
            foes = {at: each.name for at, each in combat.opponents.items() if each.fighting}
            return [words(f"{who.name} acts against…", "title"), *self._choices("opponent", foes)]
        able = {
            at: f"{each.name} ({len(each.approaches_left)} left)"
            for at, each in combat.characters.items()
            if each.approaches_left and not each.taken_out and not combat.step_of(at)
        }
        return [
            words("Who acts?", "title"),
            words("Drag a character onto an opponent, or click one and then the other.", "text"),
            words("Anyone may act at any time, with each approach once in the combat."),
            *self._choices("character", able),
        ]

    def _choices(self, side: str, names: dict[int, str]) -> Rows:
        return [
            line(Bit(name, "button", grow=True, press=partial(self._context.pick, **{side: key})))
            for key, name in names.items()
        ]

    def _others(self, combat: Combat) -> Rows:
        context = self._context
        waiting = {step.character: step for step in reversed(combat.owed)}
        chips = [
            Bit(
                f"{combat.characters[key].name}: {step_title(step)}",
                "chip",
                colour="accent",
                help=f"Must {step_words(combat, step)}",
                press=partial(context.pick, character=key),
            )
            for key, step in sorted(waiting.items())
            if key != context.character
        ]
        return [words("Still owed", "heading", above=10), line(*chips)] if chips else []

    def _plan(self, key: int, opponent: int, step: Step | None) -> Rows:
        context, combat, given = self._context, self._context.combat, self._given
        who = combat.characters[key]
        purpose: Purpose = self._purpose
        if step:
            purpose = "defend" if step.kind == "defend" else "resist"
        spends, slot = spends_approach(combat, purpose), context.approach
        usable = who.approaches_left if spends else range(len(who.approaches))
        if slot is None:
            slot = max(usable, key=lambda at: who.approaches[at].rating, default=None)
        if slot is None and not step:
            return [words(f"{who.name} has no approach left", "title"), words("Pick someone else.")]
        ticked = given.get("stunts", ())
        stunts = tuple(
            at for at, s in enumerate(who.stunts) if at in ticked and s.fits(purpose, slot)
        )
        act = Act(
            key, opponent, purpose, slot, None, stunts, given.get("footing"), given.get("extra", 0)
        )
        roll = act.planned(combat)
        self._enter = lambda: self._perform(replace(act, dice=self._typed()))
        if step:
            top = words(f"{who.name} must {step_words(combat, step)}.", "text")
        else:
            top = BitRow(parts.switch(parts.ACTION_NAMES, purpose, self._choose), above=2)
        joint = f"{PURPOSES[purpose]}s" if step else f"→ {roll.whom}"
        return [
            self._title(f"{who.name} {joint}", step),
            top,
            parts.approach_row(who, slot, spends, lambda at: context.pick(approach=at)),
            parts.stunt_row(who, roll, stunts, partial(self._give, "stunts")),
            line(
                parts.footing_bit(roll, partial(self._give, "footing")),
                parts.number_bit(roll, "extra", "Modifier", partial(self._give, "extra")),
                above=2,
            ),
            words(f"{signed(roll.bonus)} against {target_words(roll)}", "strong", above=6),
            *parts.odds_rows(combat, roll),
            line(
                self.dice,
                Bit(
                    "Use these dice" if self._typed() else "Roll",
                    "primary",
                    icon="dice-multiple",
                    name="Roll",
                    help="Enter",
                    press=self._enter,
                ),
                above=6,
                gap=6,
            ),
        ]

    def _choose(self, purpose: Purpose) -> None:
        self._purpose = purpose
        self.refresh()

    def _open(self, step: Step, roll: FateRoll) -> Rows:
        """All that an invoke can change in size is below the invokes, so that they stay put."""
        combat, key, results = self._context.combat, roll.character, roll.options

        def accept(choice: int) -> None:
            self._keep_picks()
            if roll.id not in self._unkept:
                self._perform(Accept(key, self._fields.picks(choice)))

        fault = parts.name_fault(self._fields.picks())
        corrected = ", as corrected" if roll.meanwhile else ""
        buttons, stake = [], at_stake(combat, roll.cause, roll.stake)
        for at, result in enumerate(results):
            does = result_words(result, roll.purpose, roll.target - roll.total, stake)
            text = sentence(does) if len(results) > 1 else f"Take the result: {does}"
            name = f"Choice {at + 1}" if len(results) > 1 else "Take the result"
            buttons.append(
                line(Bit(text, "primary", grow=True, name=name, press=partial(accept, at)))
            )
        if len(results) == 1 and not (self._given.get("reroll") and self._typed()):
            self._enter = partial(accept, 0)
        return [
            self._title(f"{roll.who} → {roll.whom}", step),
            words(f"{PURPOSES[roll.purpose]} with {roll.approach}{corrected}"),
            *parts.thrown_rows(roll),
            *self._invoke_rows(combat, roll),
            parts.working_row(roll, above=12),
            *self._fields.rows(combat, roll, results),
            words(fault, "text", colour="bad") if fault else None,
            words(f"{roll.who} chooses", "heading", above=4) if len(results) > 1 else None,
            *buttons,
        ]

    def _invoke(self, payment: Payment, gm: bool = False) -> None:
        if (key := self._context.character) is not None:
            reroll = bool(self._given.get("reroll")) and not gm
            before = self._context.combat
            self._perform(Invoke(key, payment, reroll, self._typed()))
            if reroll and self._context.combat is not before:
                self._set_reroll(False)

    def _set_reroll(self, reroll: bool) -> None:
        self.dice.clear()
        self._give("reroll", reroll)
        self._take_focus()

    def _invoke_rows(self, combat: Combat, roll: FateRoll) -> Rows:
        reroll = bool(self._given.get("reroll"))
        modes = [
            Bit(text, "chip", on=mode == reroll, press=partial(self._set_reroll, mode))
            for mode, text in ((False, "For +2"), (True, "For a reroll"))
        ]
        how = "Type the new dice, then click what pays. Leave it empty, and the app rolls."
        points = counted(combat.characters[roll.character].fate_points, "fate point")
        other = Typing("Aspect to invoke", "", lambda text: self._invoke(Payment(named(text))))
        another = Bit("Another aspect…", "chip", help="For a fate point", typing=other)
        return [
            line(Bit("Invoke, if they wish", "heading"), STRETCH, *modes, above=4),
            *([line(self.dice), words(how)] if reroll else []),
            *self._invokes.rows(combat, roll),
            line(Bit(f"{points} left", "muted", grow=True), another),
        ]

    def _absorb(self, step: Step) -> Rows:
        key, who = step.character, self._context.combat.characters[step.character]
        usual = cheapest_absorption(who, step.amount)[1]
        spare = {at: each for at, each in enumerate(who.conditions) if not each.marked}
        ticked = tuple(at for at in self._given.get("conditions", usual) if at in spare)
        rest = max(step.amount - sum(spare[at].absorbs for at in ticked), 0)
        stress = min(rest, who.stress_left)
        ticks = [
            parts.tick_bit(
                f"{each.name} absorbs {each.absorbs}",
                at in ticked,
                partial(self._give, "conditions", parts.toggled(ticked, at)),
                name=each.name,
            )
            for at, each in spare.items()
        ]
        self._enter = partial(self._perform, Absorb(key, stress, ticked))
        short = f"{counted(rest - stress, 'shift')} more must be absorbed. Tick a condition."
        out = partial(self._perform, Absorb(key, taken_out=True))
        tell = None
        if step.cause is not None and not self._context.combat.shows(step.opponent, "danger"):
            tell = parts.tell_bit(
                self._context, "Tell the size of this hit in the post", step.cause
            )
        return [
            self._title(f"{who.name} is hit", step),
            words(f"{counted(step.amount, 'shift')} of harm", "big", colour="bad"),
            line(tell),
            words("The player picks what absorbs it. Stress takes what the conditions do not."),
            line(*ticks, above=4),
            words(f"Marks {stress} stress, of {who.stress_left} free", "strong", above=4),
            line(
                Bit("Absorb it", "primary", grow=True, press=self._enter),
                Bit("Be taken out", "button", press=out),
                above=6,
            ),
            words(short, "text", colour="bad") if rest > stress else None,
        ]
