"""A strip across the top of the window, for a notice that must not interrupt play."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QLabel, QMainWindow, QToolBar

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import button, label, row, tip, with_role


class Banner(QToolBar):
    """A notice with buttons. The first choice is the default, and any choice closes the banner."""

    def __init__(
        self, window: QMainWindow, icon: str, text: str, choices: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__(window, movable=False)
        self._window = window
        mark = QLabel()
        mark.setPixmap(theme.icon(icon, theme.current().accent).pixmap(22))
        self.text = label(text, wrap=True)
        self.text.setFixedHeight(2 * self.text.fontMetrics().lineSpacing() + 2)
        self.text.setToolTip(tip(text))
        line = row(mark, self.text, margin=6)
        line.setStretch(1, 1)
        for at, (name, run) in enumerate(choices.items()):
            choice = button(name, self.remove, "" if at else "primary")
            choice.clicked.connect(lambda _=False, run=run: run())
            choice.setAutoDefault(not at)
            line.addWidget(choice)
            if not at:
                self.setFocusProxy(choice)
        frame = with_role(QFrame(), "floating")
        frame.setLayout(line)
        self.addWidget(frame)
        window.addToolBarBreak()
        window.addToolBar(self)

    def remove(self) -> None:
        self._window.removeToolBar(self)
        self.deleteLater()
