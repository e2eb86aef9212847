"""The entries that the window adds to Help and View."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMainWindow

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.actions import new_action


def help_actions(window: QMainWindow) -> list[QAction]:
    def show_manual() -> None:
        from atomic_desktop.ui.help.manual import Manual

        manual = window.findChild(Manual) or Manual(window)
        manual.show()
        manual.raise_()
        manual.activateWindow()

    def show_commands() -> None:
        from atomic_desktop.ui.help.command_palette import CommandPalette

        CommandPalette(window).open()

    return [
        new_action(window, "manual", "Manual", show_manual, "F1", icon="book-open-variant"),
        new_action(
            window,
            "command_palette",
            "Commands and keys…",
            show_commands,
            "Ctrl+/",
            "F2",
            icon="magnify",
            help="Find any command, scene, page or character by a few letters.",
        ),
    ]


def theme_action(window: QMainWindow) -> QAction:
    def switch() -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        theme.choose(app, light=action.isChecked())

    action = new_action(window, "light_theme", "Light theme", switch, help="For a bright room.")
    action.setCheckable(True)
    action.setChecked(theme.current() is theme.LIGHT)
    return action
