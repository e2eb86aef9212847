"""The roll panel's page for a hit: which stress and conditions absorb it."""

from functools import partial

from atomic_desktop.atlanta.commands.rolling import Absorb, cheapest_absorption
from atomic_desktop.atlanta.model.combat import Step
from atomic_desktop.core.text import counted
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll.controls import show_tell_hit, toggled
from atomic_desktop.ui.atlanta.roll.page import StepPage
from atomic_desktop.ui.atlanta.widgets.chips import Chip, chip_flow
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.widgets.text import row

_HINT = "The player picks what absorbs it. Stress takes what the conditions do not."


class AbsorbPage(StepPage):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(context)
        self._ticked: tuple[int, ...] | None = None
        """The conditions that the GM has ticked. None leaves it to the cheapest way."""
        self._harm, self._tell = Paragraph(role="outcome", tone="bad"), Chip()
        self._conditions, self._stress = chip_flow(), Paragraph(role="strong", above=4)
        self._absorb, self._taken_out = Chip("primary"), Chip("outlined")
        self._shortfall = Paragraph(tone="bad")
        buttons = row(self._absorb, self._taken_out, spacing=4)
        buttons.setStretch(0, 1)
        buttons.setContentsMargins(0, 6, 0, 0)
        self.set_body(
            self._harm,
            row(self._tell, None),
            Paragraph(_HINT, "muted"),
            self._conditions,
            self._stress,
            buttons,
            self._shortfall,
        )

    def reset(self) -> None:
        self._ticked = None

    def press_default(self) -> None:
        self._absorb.click()

    def display(self, step: Step) -> None:
        combat, key = self.context.combat, step.character
        who = combat.characters[key]
        spare = {at: each for at, each in enumerate(who.conditions) if not each.marked}
        wanted = cheapest_absorption(who, step.amount)[1] if self._ticked is None else self._ticked
        ticked = tuple(at for at in wanted if at in spare)
        rest = max(step.amount - sum(spare[at].absorbs for at in ticked), 0)
        stress = min(rest, who.stress_left)
        self.show_title(f"{who.name} is hit", step)
        self._harm.display(f"{counted(step.amount, 'shift')} of harm")
        self._tell.setVisible(step.cause is not None and not combat.shows(step.opponent, "danger"))
        if step.cause is not None:
            text = "Tell the size of this hit in the post"
            show_tell_hit(self._tell, self.context, text, step.cause)
        for chip, (at, condition) in self._conditions.one_for_each(list(spare.items())):
            text, tick = f"{condition.name} absorbs {condition.absorbs}", toggled(ticked, at)
            chip.tick(text, at in ticked, partial(self._tick, tick), name=condition.name)
        self._stress.display(f"Marks {stress} stress, of {who.stress_left} free")
        self._absorb.display("Absorb it", press=partial(self.perform, Absorb(key, stress, ticked)))
        out = Absorb(key, taken_out=True)
        self._taken_out.display("Be taken out", press=partial(self.perform, out))
        short = f"{counted(rest - stress, 'shift')} more must be absorbed. Tick a condition."
        self._shortfall.display(short if rest > stress else None)

    def _tick(self, conditions: tuple[int, ...]) -> None:
        self._ticked = conditions
        self.changed.emit()
