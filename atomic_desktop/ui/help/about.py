"""The About dialog, with the credits for the games."""

from importlib.metadata import version

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import button, column, label, row

_PARAGRAPHS = (
    "Atomic Desktop is an unofficial tool. The makers of the games that it runs have neither "
    "made nor endorsed it, and it does not replace their rules.",
    "Battle Time and the Combat Maneuvers are from the Atomic RPG System (atomicrpgsystem.com), "
    "earlier the Fyxt RPG. The Atlanta Files complex test is Thorya’s house system on "
    "wiki.rpg.net, built on Fate Accelerated and Dresden Files Accelerated by Evil Hat "
    "Productions. Each name belongs to its owner.",
    "Built with Qt for Python (LGPL 3), shapely, NumPy, pydantic, icepool and markdown-it-py. "
    "The icons are "
    "Material Design Icons by Pictogrammers (Apache 2.0).",
)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("About Atomic Desktop")
        mark = QLabel()
        mark.setPixmap(theme.icon("dice-d20", theme.current().accent).pixmap(48))
        name = column(
            label("Atomic Desktop", "big"),
            label(f"Version {version('atomic-desktop')}", "muted"),
            spacing=0,
        )
        close = button("Close", self.accept)
        close.setDefault(True)
        words = [label(text, wrap=True) for text in _PARAGRAPHS]
        layout = column(row(mark, name, None), *words, row(None, close), spacing=14, margin=22)
        self.setLayout(layout)
        self.setFixedSize(500, layout.heightForWidth(500))
