"""The title of the combat, and the two rulings that a table may play either way."""

from atomic_desktop.atlanta.commands.gm_edits import EditSettings
from atomic_desktop.ui.atlanta.context import AtlantaContext
from atomic_desktop.ui.widgets.forms.dialog import FormDialog
from atomic_desktop.ui.widgets.forms.form import Form, Titled
from atomic_desktop.ui.widgets.text import column


class SettingsForm(FormDialog[EditSettings]):
    def __init__(self, context: AtlantaContext) -> None:
        def done(command: EditSettings) -> None:
            context.session.perform(command)

        super().__init__(context.window, "Combat settings", done)
        self._form = form = Form(context.combat, self)
        spends = {False: "No: any approach can Defend", True: "Yes, and with none left it is +0"}
        raises = {
            "defend": "the Defend that it causes, or with none the next action",
            "next_action": "that player’s next action",
            "power": "the opponent’s Power, for the rest of the combat",
        }
        self.setMinimumWidth(460)
        self.present(
            column(
                Titled(form.line("title", "Title, at the top of each post")),
                Titled(form.pick("settings.defend_spends", "Defend spends an approach", spends)),
                Titled(
                    form.pick(
                        "settings.raises", "“Target +2” on an outscaled failure raises", raises
                    )
                ),
                spacing=12,
            )
        )

    def value(self) -> EditSettings:
        return EditSettings(self._form.value.settings, self._form.value.title)
