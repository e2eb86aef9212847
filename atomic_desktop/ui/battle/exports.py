"""The File menu's ways to take a map out: PNG, PDF and paper."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtGui import QActionGroup

from atomic_desktop.ui.battle.context import BattleContext

if TYPE_CHECKING:
    from atomic_desktop.render.export.images import Paper, Version

_MENU = "file.export"
_TILED = "One inch to a Space, tiled over sheets with marks to join them."
_VERSIONS: "dict[Version, tuple[str, str]]" = {
    "players": ("The players’ version", "What their screen shows, with its fog."),
    "whole": (
        "The whole map, without secrets",
        "No fog, and only the tokens that the players see.",
    ),
    "gm": (
        "The GM’s version",
        "With notes, secret doors, locks, hidden tokens, and what is traced over a picture.",
    ),
}


class Exports:
    def __init__(self, context: BattleContext) -> None:
        self._context, action = context, context.workspace.action
        for id, text, export, help in (
            (
                "export_png",
                "PNG picture…",
                partial(self._export, "png"),
                "All of the map as one picture.",
            ),
            ("export_a4", "PDF on A4…", partial(self._export, "A4"), _TILED),
            ("export_letter", "PDF on Letter…", partial(self._export, "Letter"), _TILED),
        ):
            action(_MENU, id, text, export, help=help)
        context.workspace.menu(_MENU).addSeparator()
        self._tokens = action(
            _MENU,
            "export_with_tokens",
            "With tokens",
            lambda: None,
            help="Exports and prints show tokens, markers and dropped items.",
            checkable=True,
        )
        context.workspace.menu(_MENU).addSeparator()
        self._version: Version = "players"
        group = QActionGroup(context)
        for version, (text, help) in _VERSIONS.items():
            choose = partial(setattr, self, "_version", version)
            group.addAction(
                action(_MENU, f"export_version.{version}", text, choose, help=help, checkable=True)
            )
        group.actions()[0].setChecked(True)
        self._tokens.setChecked(True)
        action(
            "file",
            "print_map",
            "Print the map…",
            partial(self._export, "printer"),
            "Ctrl+P",
            help=_TILED,
        )

    def _export(self, to: "Literal['png', 'printer'] | Paper") -> None:
        from atomic_desktop.ui.battle.exporter import Exporter

        exporter = Exporter(self._context, self._version, tokens=self._tokens.isChecked())
        match to:
            case "png":
                exporter.run(exporter.png)
            case "printer":
                exporter.run(exporter.paper)
            case paper:
                exporter.run(partial(exporter.pdf, paper))
