"""The effects that are running on the inspected tokens."""

from atomic_desktop.atomic.commands.gm_edits import AddEffect, ChangeEffect, EndEffect
from atomic_desktop.atomic.model.token import Ongoing, Token
from atomic_desktop.atomic.text.descriptions import EFFECTS, effect_icon, effect_text, time_left
from atomic_desktop.core.macro import Macro
from atomic_desktop.core.text import counted, listed
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import attempt, subject_ids, subjects
from atomic_desktop.ui.battle.sheets.ongoing_editor import AddEffectDialog, ChangeEffectDialog
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import CardRow, Cards

Bearers = list[tuple[Token, Ongoing]]


def add_effect(context: BattleContext) -> None:
    ids, tokens = subject_ids(context), subjects(context)
    AddEffectDialog(
        context.workspace,
        tokens[0].name if len(ids) == 1 else counted(len(ids), "token"),
        context.encounter.tokens.values(),
        lambda new: attempt(context, AddEffect(ids, new.effect, new.name, new.source)),
    )


class Effects(Cards):
    """The list of running effects.

    An effect that several tokens share is one row, edited for all.
    """

    def __init__(self, context: BattleContext) -> None:
        super().__init__("Effects", "Add effect")
        self._context = context
        self._groups: list[Bearers] = []
        self.added.connect(lambda: add_effect(context))
        self.opened.connect(self._change)
        self.tool_pressed.connect(lambda at, _: self._end(at))

    def show_tokens(self, tokens: list[Token]) -> None:
        groups: dict[object, Bearers] = {}
        alone = len(tokens) == 1
        for token in tokens:
            for effect in token.effects:
                key = effect.id if alone else (effect.name, effect_text(effect))
                groups.setdefault(key, []).append((token, effect))
        self._groups = list(groups.values())
        self.show_rows([_row(group, alone) for group in self._groups])

    def _end(self, at: int) -> None:
        group = self._groups[at]
        ends = tuple(EndEffect(token.id, effect.id) for token, effect in group)
        self._context.session.perform(Macro(ends, f"End {group[0][1].name}"))

    def _change(self, at: int) -> None:
        group = self._groups[at]
        old = group[0][1]

        def done(new: Ongoing) -> str | None:
            changes = {name: value for name, value in new if value != getattr(old, name)}
            each = tuple(ChangeEffect(token.id, it.but(**changes)) for token, it in group)
            return attempt(self._context, Macro(each, f"Change {old.name}")) if changes else None

        ChangeEffectDialog(self._context.workspace, old, done)


def _row(group: Bearers, alone: bool) -> CardRow:
    token, effect = group[0]
    colours, does = theme.current(), effect_text(effect)
    left = time_left(effect, token) if alone else listed(each.name for each, _ in group[:12])
    unnamed = effect.name == EFFECTS[effect.kind][0]
    plain = unnamed or (effect.kind == "note" and not effect.text)
    return CardRow(
        effect_icon(effect),
        does if unnamed else effect.name,
        left if plain else f"{does} · {left}",
        colours.bad if effect.harmful else colours.info if effect.kind == "note" else colours.good,
        tools=(("close", "End effect"),),
    )
