"""The Map > Picture menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.files.importing.maps import PICTURE_SUFFIXES, UVTT_SUFFIXES
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.picture.patch_tool import PatchTool
from atomic_desktop.ui.battle.picture.underlay import align, choose, swap
from atomic_desktop.ui.widgets.file_dialog import file_dialog


class PictureMenu(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._tool = PatchTool(context)
        action = partial(context.workspace.action, "map.picture")
        action(
            "choose_picture",
            "Choose picture…",
            self._choose,
            icon="image-plus",
            help="Put a picture under this map, and line up its grid",
        )
        align = action(
            "align_grid",
            "Align grid…",
            self._align,
            icon="grid",
            help="Correct the picture's grid size or place",
        )
        swap = action(
            "swap_picture",
            "Swap picture…",
            self._swap,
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

    def _choose(self) -> None:
        self._browse("Choose a picture", choose)

    def _swap(self) -> None:
        self._browse("Choose another version of the picture", swap)

    def _align(self) -> None:
        align(self._context)

    def _browse(self, title: str, use: Callable[[BattleContext, Path], None]) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES + UVTT_SUFFIXES)
        context, filters = self._context, f"Pictures ({patterns})"
        file_dialog(context.workspace, title, filters, lambda name: use(context, Path(name))).open()

    def _remove(self) -> None:
        board = self._context.encounter.board.but(picture=None)
        self._context.session.perform(EditBoard(board, "Remove the picture"))
