"""The GM's commands for masks, lights, secret doors and private rolls."""

from collections.abc import Callable
from functools import partial

import shapely
from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QInputDialog, QMenu

from atomic_desktop.atomic.commands.fog import FindDoor, SetMask, SetSecrecy, SetSenses
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.visibility.party_sight import watchers
from atomic_desktop.board.fog.lighting import FARTHEST
from atomic_desktop.board.model.board import Door
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.text import counted
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.fog.mask_dialog import MaskDialog
from atomic_desktop.ui.battle.inspector.target import attempt, subject_ids, subjects
from atomic_desktop.ui.widgets import theme

_LIGHTS = {0: "None", 2: "Candle", 6: "Torch", 10: "Lantern"}
_SIGHTS = {0: "None", 3: "Short", 6: "Good", 12: "Keen"}
_DOOR_REACH = 0.8


class Ranges:
    """A submenu of the Token menu that sets one range on the selected tokens."""

    def __init__(
        self,
        context: BattleContext,
        menu: str,
        usual: dict[int, str],
        read: Callable[[Token], int],
        command: Callable[[tuple[int, ...], int], SetSenses],
    ) -> None:
        self._context, self._usual = context, usual
        self._read, self._command = read, command
        self.menu = context.workspace.menu(menu)
        self.menu.aboutToShow.connect(self._list)

    def _list(self) -> None:
        own = {self._read(token) for token in subjects(self._context)}
        self.menu.clear()
        for far in sorted({*self._usual, *own}):
            parts = self._usual.get(far), counted(far, "Space") if far else None
            entry = self.menu.addAction(", ".join(filter(None, parts)))
            entry.setCheckable(True)
            entry.setChecked(own == {far})
            entry.triggered.connect(partial(self._set, far))
        self.menu.addAction("Another range…").triggered.connect(
            partial(self._ask, max(own, default=0))
        )

    def _set(self, far: int, *_: object) -> None:
        self._context.session.perform(self._command(subject_ids(self._context), far))

    def _ask(self, far: int, *_: object) -> None:
        dialog = QInputDialog(self._context.workspace)
        dialog.setWindowTitle(self.menu.title())
        dialog.setLabelText("Range, in Spaces:")
        dialog.setIntRange(0, FARTHEST)
        dialog.setIntValue(far)
        dialog.intValueSelected.connect(self._set)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


class Secrets(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, action = context, context.workspace.action
        self._mask = action(
            "token",
            "edit_mask",
            "Public name and art…",
            self._edit_mask,
            icon="domino-mask",
            help="What the players see in its place, until you unmask it.",
        )
        self._unmask = action(
            "token",
            "unmask",
            "Unmask",
            lambda: context.session.perform(SetMask(subject_ids(context), None)),
            "Ctrl+Shift+M",
            icon="eye",
            help="Show the players its own name and art.",
        )
        self._ranges = (
            Ranges(context, "token.light", _LIGHTS, lambda token: token.light, SetSenses),
            Ranges(
                context,
                "token.dark_sight",
                _SIGHTS,
                lambda token: token.sheet.dark_sight,
                lambda tokens, far: SetSenses(tokens, dark_sight=far),
            ),
        )
        senses = [each.menu.menuAction() for each in self._ranges]
        context.token_actions += [self._unmask, self._mask, *senses]
        self.door = action(
            "map.fog",
            "unmask_door",
            "Unmask the nearest secret door",
            lambda: (
                context.session.perform(FindDoor(door))
                if (door := self._door_to_unmask())
                else None
            ),
            icon="door",
            help="The one nearest to the selected token, or to the party. Or right-click the door.",
        )
        context.ground_menu.append(self._offer_door)
        context.workspace.menu("map.fog").addSeparator()
        self._switches: list[tuple[QAction, str, object]] = []
        self.next_roll = self._switch(
            "next_roll_private",
            "Next roll is private",
            "private",
            "next",
            "The players are told nothing of it.",
            "Ctrl+Shift+P",
        )
        self._switch(
            "all_rolls_private",
            "All rolls are private",
            "private",
            "all",
            "Until you turn this off.",
        )
        self._switch(
            "show_enemy_rolls",
            "Show enemy rolls",
            "enemy_rolls",
            True,
            "The die and its bonus, with the outcome.",
        )
        self._switch(
            "show_enemy_health",
            "Show enemy health as numbers",
            "enemy_health",
            True,
            "In place of a rough state.",
        )
        for signal in (context.changed, context.selected, context.mode_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _switch(self, id: str, text: str, field: str, on: object, help: str, *keys: str) -> QAction:
        def flip() -> None:
            secrecy = self._context.encounter.secrecy
            off = type(secrecy).model_fields[field].default
            value = off if getattr(secrecy, field) == on else on
            self._context.session.perform(SetSecrecy(secrecy.but(**{field: value})))
            self._refresh()

        action = self._context.workspace.action(
            "map.fog", id, text, flip, *keys, help=help, checkable=True
        )
        self._switches.append((action, field, on))
        return action

    def _refresh(self) -> None:
        context, tokens = self._context, subjects(self._context)
        for each in (self._mask, *(ranges.menu.menuAction() for ranges in self._ranges)):
            each.setEnabled(bool(tokens))
        self._unmask.setEnabled(any(token.mask for token in tokens))
        self.door.setEnabled(any(door.kind == "secret" for door in context.encounter.board.doors))
        self.next_roll.setEnabled(context.mode == "play")
        for action, field, on in self._switches:
            action.setChecked(getattr(context.encounter.secrecy, field) == on)

    def _edit_mask(self) -> None:
        context, tokens = self._context, subject_ids(self._context)
        MaskDialog(
            context.workspace,
            subjects(context)[0],
            lambda mask: attempt(context, SetMask(tokens, mask)),
        )

    def _nearest(self, points: list[Point], within: float) -> Door | None:
        doors = [door for door in self._context.encounter.board.doors if door.kind == "secret"]
        if not (doors and points):
            return None
        lines = shapely.linestrings([(door.a, door.b) for door in doors])
        away = shapely.distance(lines, shapely.MultiPoint(points))
        return doors[int(away.argmin())] if away.min() <= within else None

    def _door_to_unmask(self) -> Door | None:
        finders = subjects(self._context) or watchers(self._context.encounter)
        return self._nearest([token.body.centre for token in finders], float("inf"))

    def _offer_door(self, menu: QMenu, pointer: Pointer) -> None:
        if door := self._nearest([pointer.at], _DOOR_REACH):
            entry = menu.addAction(theme.icon("eye"), "Unmask this secret door")
            entry.triggered.connect(lambda: self._context.session.perform(FindDoor(door)))
