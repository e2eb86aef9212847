"""Types a label right where it goes on the map."""

from atomic_desktop.board.editing.objects import swapped
from atomic_desktop.board.model.board import Label
from atomic_desktop.ui.battle.build.tool import Edit
from atomic_desktop.ui.battle.canvas.map_field import MapField
from atomic_desktop.ui.battle.context import BattleContext


class LabelField(MapField):
    """Empty text deletes the label."""

    def __init__(self, context: BattleContext, label: Label) -> None:
        def keep(text: str) -> None:
            new = [label.but(text=text)] if text else []
            context.session.perform(Edit("Write label", lambda board: swapped(board, [label], new)))

        hint = "A name for this place"
        super().__init__(
            context.canvas, label.at, label.text, keep, noun="label", hint=hint, width=220
        )
