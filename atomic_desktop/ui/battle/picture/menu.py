"""The Map > Picture menu. What its entries need is imported when one is first chosen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.ui.battle.canvas.tool import Tool
from atomic_desktop.ui.battle.context import Table
from atomic_desktop.ui.widgets.file_dialog import file_dialog


class Backdrop(QObject):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table
        self._tool: Tool | None = None
        self._lender = table.canvas.tool
        """The tool that gets the canvas back after patching."""
        action = partial(table.workspace.action, "Map/Picture")
        action(
            "Choose picture…",
            self._choose,
            icon="image-plus",
            help="Put a picture under this map, and line up its grid",
        )
        align = action(
            "Align grid…", self._align, icon="grid", help="Correct the picture's grid size or place"
        )
        swap = action(
            "Swap picture…",
            self._swap,
            icon="image-sync-outline",
            help="Use another version, such as night or no grid, and keep the walls",
        )
        self._patch = action(
            "Patch picture",
            self._toggle_patching,
            icon="bandage",
            help="Cover a printed trap or secret door with a clean part of the picture",
            checkable=True,
        )
        remove = action(
            "Remove picture", self._remove, icon="image-remove", help="Everything else stays"
        )
        self._needing_picture = align, swap, self._patch, remove
        table.changed.connect(self._refresh)
        table.canvas.tool_changed.connect(self._refresh)
        table.canvas.escaped.connect(self._stop_patching)
        self._refresh()

    def _refresh(self) -> None:
        picture = self._table.encounter.board.picture
        for action in self._needing_picture:
            action.setEnabled(picture is not None)
        if not picture:
            self._stop_patching()
        self._patch.setChecked(self._table.canvas.tool is self._tool)

    def _choose(self) -> None:
        from atomic_desktop.ui.battle.picture.underlay import choose

        self._browse("Choose a picture", choose)

    def _swap(self) -> None:
        from atomic_desktop.ui.battle.picture.underlay import swap

        self._browse("Choose another version of the picture", swap)

    def _align(self) -> None:
        from atomic_desktop.ui.battle.picture.underlay import align

        align(self._table)

    def _browse(self, title: str, use: Callable[[Table, Path], None]) -> None:
        from atomic_desktop.files.importing.maps import PICTURE_SUFFIXES, UVTT_SUFFIXES

        patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES + UVTT_SUFFIXES)
        table, filters = self._table, f"Pictures ({patterns})"
        file_dialog(table.workspace, title, filters, lambda name: use(table, Path(name))).open()

    def _remove(self) -> None:
        board = self._table.encounter.board.but(picture=None)
        self._table.session.perform(EditBoard(board, "Remove the picture"))

    def _toggle_patching(self) -> None:
        from atomic_desktop.ui.battle.picture.patch_tool import PatchTool

        canvas = self._table.canvas
        if canvas.tool is self._tool:
            self._stop_patching()
        else:
            self._lender, self._tool = canvas.tool, PatchTool(self._table)
            canvas.set_tool(self._tool)
            canvas.setFocus()

    def _stop_patching(self) -> None:
        if self._table.canvas.tool is self._tool:
            self._table.canvas.set_tool(self._lender)
