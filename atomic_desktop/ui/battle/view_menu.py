"""The View menu's zoom, fit and grid."""

from atomic_desktop.ui.battle.context import BattleContext

_STEP = 1.25


class ViewMenu:
    def __init__(self, context: BattleContext) -> None:
        workspace, canvas = context.workspace, context.canvas
        self._canvas = canvas
        workspace.menu("view").addSeparator()
        zoom_in = workspace.action(
            "view",
            "zoom_in",
            "Zoom in",
            lambda: canvas.zoom_by(_STEP),
            *("+", "=", "Ctrl++", "Ctrl+="),
            icon="magnify-plus-outline",
            help="Or turn the wheel, or pinch. Drag with the right button to pan.",
        )
        zoom_out = workspace.action(
            "view",
            "zoom_out",
            "Zoom out",
            lambda: canvas.zoom_by(1 / _STEP),
            *("-", "Ctrl+-"),
            icon="magnify-minus-outline",
            help="Or turn the wheel, or pinch. Drag with the right button to pan.",
        )
        fit = workspace.action(
            "view",
            "fit_map",
            "Fit the map",
            canvas.fit,
            *("F", "Ctrl+0"),
            icon="fit-to-screen-outline",
            help="Show all of the map.",
        )
        self.grid = workspace.action(
            "view",
            "grid",
            "Grid",
            lambda: canvas.show_grid(self.grid.isChecked()),
            "Ctrl+G",
            icon="grid",
            help="Show the lines between Spaces, here and in exports.",
            checkable=True,
        )
        self.grid.setChecked(True)
        workspace.menu("view").addSeparator()
        workspace.toolbar.addActions([zoom_out, zoom_in, fit, self.grid])
        workspace.toolbar.addSeparator()

    def show_grid(self, shown: bool) -> None:
        self.grid.setChecked(shown)
        self._canvas.show_grid(shown)
