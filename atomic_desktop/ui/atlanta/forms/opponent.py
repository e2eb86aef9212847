"""Forms for an opponent's consequences and triggers, and for changing a trigger that waits."""

from PySide6.QtWidgets import QWidget

from atomic_desktop.atlanta.commands.triggers import NEEDS_PLAYER, Spring
from atomic_desktop.atlanta.model.combat import Waiting
from atomic_desktop.atlanta.model.opponent import ALL, Consequence, Opponent, Reaction, Trigger
from atomic_desktop.atlanta.model.terms import ACTIONS, APPROACHES, PURPOSES, STATS, TARGETS
from atomic_desktop.atlanta.text.descriptions import successes
from atomic_desktop.core.model import LONGEST_TEXT
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.forms.character import prose
from atomic_desktop.ui.widgets.forms.dialog import Done, FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled, pick
from atomic_desktop.ui.widgets.forms.values import named
from atomic_desktop.ui.widgets.text import column, label, row
from atomic_desktop.ui.widgets.typed_text import too_long

_STATS = {stat: stat.title() for stat in STATS}


class ConsequenceForm(FormDialog[Consequence]):
    def __init__(self, parent: QWidget, owner: Opponent, done: Done[Consequence]) -> None:
        super().__init__(parent, f"{owner.name}’s consequences", done)
        self._form = form = Form(owner.consequence, self)
        kinds = {
            "defend": "must Defend against its Danger",
            "raise": "gives it an advantage, which raises a stat",
            "aspect": "is stuck with a bad aspect",
        }
        self._parts = [
            ("raise", Titled(form.pick("stat", "Stat", _STATS))),
            ("raise", Titled(form.number("amount", "By"), 70)),
            ("aspect", Titled(form.line("aspect", "Bad aspect", named))),
        ]
        kind = Titled(form.pick("kind", "A player who faces its consequences", kinds))
        self.setMinimumWidth(420)
        form.changed.connect(self._show_parts)
        self.present(column(kind, row(*(part for _, part in self._parts)), None))
        self._show_parts()

    def _show_parts(self) -> None:
        for kind, part in self._parts:
            part.setVisible(kind == self._form.value.kind)

    def value(self) -> Consequence:
        return self._form.value


class ReactionFields(QWidget):
    def __init__(self, reaction: Reaction) -> None:
        super().__init__()
        self._form = form = Form(reaction, self)
        self._narration = prose(
            "Narration, for the post once you apply it", reaction.narration, "What the players see"
        )
        some = {count: successes(count) for count in sorted({1, 2, reaction.negate} - {0, ALL})}
        negate = form.pick("negate", "Negate the successes just won", {0: "No", **some, ALL: "All"})
        rolls = {each: f"Unless a roll reaches {each.title()}" for each in TARGETS}
        self._unless = Titled(form.pick("unless", "How", {None: "Outright", **rolls}))
        self._amount = Titled(form.number("amount", "By"), 70)
        leaves = {None: "Fights on", "fled": "Flees", "surrendered": "Surrenders"}
        stat = Titled(form.pick("stat", "Change a stat", {None: "No", **_STATS}))
        aspect = form.line("aspect", "Add an aspect, with a free compel for you")
        aspect.setPlaceholderText("None")
        self.setLayout(
            column(
                row(Titled(negate), self._unless),
                row(stat, self._amount, Titled(form.pick("leaves", "The opponent", leaves))),
                Titled(aspect),
                form.tick("face", "The player faces its consequences"),
                Titled(self._narration),
                spacing=10,
            )
        )
        form.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self._unless.setEnabled(bool(self._form.value.negate))
        self._amount.setEnabled(bool(self._form.value.stat))

    def value(self) -> Reaction:
        return self._form.value.but(narration=self._narration.toPlainText().strip())

    def objection(self) -> str | None:
        reason = too_long(self.value().narration, LONGEST_TEXT)
        return reason and f"Narration: {reason}"


class TriggerForm(FormDialog[Trigger]):
    def __init__(
        self, context: AtlantaContext, owner: Opponent, trigger: Trigger, done: Done[Trigger]
    ) -> None:
        super().__init__(context.window, f"{owner.name}’s trigger", done)
        self._form = form = Form(trigger, self)
        self._reaction = ReactionFields(trigger.reaction)
        kinds = {
            "success": "the successes reach a number",
            "approach": "a player uses an approach",
            "fiction": "you say so",
        }
        used = (each.name for who in context.combat.characters.values() for each in who.approaches)
        approaches: dict[str, str] = {name: name for name in (*APPROACHES, *used, trigger.approach)}
        actions = {None: "Any but Defend"} | {each: PURPOSES[each] for each in ACTIONS}
        self._parts = [
            ("success", Titled(form.number("successes", "Successes"))),
            ("approach", Titled(form.pick("approach", "Approach", approaches))),
            ("approach", Titled(form.pick("action", "With the action", actions))),
            ("fiction", Titled(form.line("cue", "Watch for"))),
        ]
        kind = Titled(form.pick("kind", "It fires when", kinds))
        self.setMinimumWidth(560)
        form.changed.connect(self._show_parts)
        self.present(
            column(
                Titled(form.line("name", "Name, which only you see", named)),
                row(kind, *(part for _, part in self._parts)),
                label("What it does", "heading"),
                self._reaction,
                spacing=10,
            )
        )
        self._show_parts()

    def _show_parts(self) -> None:
        for kind, part in self._parts:
            part.setVisible(kind == self._form.value.kind)

    def value(self) -> Trigger:
        trigger = self._form.value
        fired = trigger.fired and trigger.kind == "success"
        return trigger.but(reaction=self._reaction.value(), fired=fired)

    def objection(self, value: Trigger) -> str | None:
        return self._reaction.objection()


class SpringForm(FormDialog[Spring]):
    def __init__(self, context: AtlantaContext, waiting: Waiting) -> None:
        def done(command: Spring) -> str | None:
            refusal = None if context.session.perform(command) else context.session.refusal
            context.session.cancel()
            return refusal.reason if refusal else None

        owner = context.combat.opponents[waiting.opponent]
        super().__init__(context.window, f"{owner.name}: {waiting.trigger.name}", done)
        self._context = context
        self._waiting, self._reaction = waiting, ReactionFields(waiting.trigger.reaction)
        names = {key: each.name for key, each in context.combat.characters.items()}
        self._players = {None: "Nobody"} | names
        self._player = pick("The player", self._players, waiting.character)
        self.setMinimumWidth(560)
        note = label("This time only. The opponent’s trigger stays as it is.", "muted")
        self.present(column(note, Titled(self._player), self._reaction, spacing=10), "Apply")

    def value(self) -> Spring:
        player = list(self._players)[max(self._player.currentIndex(), 0)]
        return Spring(self._waiting.id, self._reaction.value(), player)

    def objection(self, value: Spring) -> str | None:
        if value.lacks_player(self._context.combat, self._waiting):
            return NEEDS_PLAYER
        return self._reaction.objection()
