"""The roll panel's page while there is nothing to roll: who may act, or how the combat ended."""

from collections.abc import Mapping
from functools import partial

from atomic_desktop.atlanta.commands.gm_edits import GiveUp, NextCombat
from atomic_desktop.atlanta.model.combat import Combat, Ending
from atomic_desktop.atlanta.text.descriptions import ENDINGS
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.atlanta.roll.page import StepPage
from atomic_desktop.ui.atlanta.widgets.chips import Chip, WrappingButton
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.atlanta.widgets.layouts import FlowList, WidgetList
from atomic_desktop.ui.widgets.text import column, with_role


class IdlePage(StepPage):
    def __init__(self, context: AtlantaContext) -> None:
        super().__init__(context)
        self._heading, self._text = Paragraph(role="title"), Paragraph()
        self._hint = Paragraph(role="muted")
        self._choices = WidgetList(WrappingButton, column(spacing=5))
        self._after_ending = FlowList(Chip)
        self.set_body(self._heading, self._text, self._hint, self._choices, self._after_ending)
        self.show_title("")

    def display(self, combat: Combat, key: int | None) -> None:
        if combat.ending:
            self._show_ending(combat, combat.ending)
        elif not (combat.characters and combat.opponents):
            self.show_message(
                "Set the table",
                "Add the players’ characters on the left and their opponents on the right.\n"
                "Click a number to change it, or double-click an approach. ⋮ has the rest.",
            )
        elif key is None:
            able = {
                at: f"{each.name} ({len(each.approaches_left)} left)"
                for at, each in combat.characters.items()
                if each.approaches_left and not each.taken_out and not combat.step_of(at)
            }
            self.show_message(
                "Who acts?",
                "Anyone may act at any time, with each approach once in the combat.",
                "Drag a character onto an opponent, or click one and then the other.",
            )
            self._offer("character", able)
        elif (who := combat.characters[key]).taken_out:
            self.show_message(f"{who.name} is taken out", "Pick someone else.")
        else:
            self.show_message(f"{who.name} acts against…")
            self._offer(
                "opponent", {at: o.name for at, o in combat.opponents.items() if o.fighting}
            )

    def show_message(self, heading: str, hint: str = "", text: str = "") -> None:
        with_role(self._heading, "title").display(heading, "")
        self._text.display(text)
        self._hint.display(hint)
        self._choices.hide()
        self._after_ending.hide()

    def _offer(self, side: str, names: Mapping[int, str]) -> None:
        for button, (key, name) in self._choices.one_for_each(list(names.items())):
            button.display(name, press=partial(self.context.pick, **{side: key}))

    def _show_ending(self, combat: Combat, ending: Ending) -> None:
        heading = "Victory" if ending == "won" else "Defeat"
        hint = "Stress clears; conditions and fate points stay."
        self.show_message(heading, hint, f"{ENDINGS[ending]}.")
        with_role(self._heading, "outcome").display(heading, "good" if ending == "won" else "bad")
        post, next_combat, fight_on = self._after_ending.take(3)
        for button, role, text, press in (
            (post, "primary", "Write the last post", self.context.post_wanted.emit),
            (next_combat, "outlined", "Start the next combat", partial(self.perform, NextCombat())),
            (fight_on, "outlined", "Fight on", partial(self.perform, GiveUp(False))),
        ):
            with_role(button, role).display(text, press=press)
        post.setVisible(not combat.ending_posted)
        fight_on.setVisible(ending == "gave_up")
