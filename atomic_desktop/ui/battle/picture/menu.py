"""The Map > Picture menu."""

from functools import partial
from typing import Literal

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.picture.patch_tool import PatchTool


class PictureMenu(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._tool = PatchTool(context)
        action = partial(context.workspace.action, "map.picture")
        action(
            "choose_picture",
            "Choose picture…",
            partial(self._lay, "choose"),
            icon="image-plus",
            help="Put a picture under this map, and line up its grid",
        )
        align = action(
            "align_grid",
            "Align grid…",
            partial(self._lay, "align"),
            icon="grid",
            help="Correct the picture's grid size or place",
        )
        swap = action(
            "swap_picture",
            "Swap picture…",
            partial(self._lay, "swap"),
            icon="image-sync-outline",
            help="Use another version, such as night or no grid, and keep the walls",
        )
        self._patch = action(
            "tool.patch",
            "Patch picture",
            partial(context.canvas.tools.toggle, self._tool),
            icon="bandage",
            help="Cover a printed trap or secret door with a clean part of the picture",
            checkable=True,
        )
        remove = action(
            "remove_picture",
            "Remove picture",
            self._remove,
            icon="image-remove",
            help="Everything else stays",
        )
        self._needing_picture = align, swap, self._patch, remove
        context.changed.connect(self._refresh)
        context.canvas.tools.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        picture = self._context.encounter.board.picture
        for action in self._needing_picture:
            action.setEnabled(picture is not None)
        if not picture:
            self._context.canvas.tools.put_away(self._tool)
        self._patch.setChecked(self._context.canvas.tool is self._tool)

    def _lay(self, how: Literal["choose", "swap", "align"]) -> None:
        from atomic_desktop.ui.battle.picture.underlay import align, browse, choose, swap

        match how:
            case "choose":
                browse(self._context, "Choose a picture", choose)
            case "swap":
                browse(self._context, "Choose another version of the picture", swap)
            case "align":
                align(self._context)

    def _remove(self) -> None:
        board = self._context.encounter.board.but(picture=None)
        self._context.session.perform(EditBoard(board, "Remove the picture"))
