"""Which tool has the canvas."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.battle.canvas.tool import Tool


class ToolManager(QObject):
    """Each mode has a usual tool. Any other is taken up for a while, and then put away."""

    changed = Signal()
    """The current tool, or its hint, is another."""
    replacing = Signal(object)
    """The tool that is about to replace those taken up before it."""
    escaped = Signal()
    """Esc, when the current tool had no gesture to abort. No tool has been put away yet."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.usual = Tool()
        self._taken_up: list[Tool] = []
        """The current one is last."""

    @property
    def current(self) -> Tool:
        return self._taken_up[-1] if self._taken_up else self.usual

    def holds(self, tool: Tool | None) -> bool:
        """Whether the tool is taken up, even if a suspending one has the canvas just now."""
        return tool in self._taken_up

    def set_usual(self, tool: Tool) -> None:
        """Makes the tool current, and puts all others away."""
        self._switch(tool, [])

    def take_up(self, tool: Tool) -> None:
        """Makes the tool current until it is put away, and gives the canvas the keyboard."""
        if not tool.suspends:
            self.replacing.emit(tool)
        waiting = [each for each in self._taken_up if tool.suspends and each is not tool]
        self._switch(self.usual, [*waiting, tool])
        self._canvas.setFocus()

    def put_away(self, tool: Tool | None) -> None:
        """Does nothing unless the tool is taken up."""
        if self.holds(tool):
            self._switch(self.usual, [each for each in self._taken_up if each is not tool])

    def put_away_all(self) -> None:
        self._switch(self.usual, [])

    def toggle(self, tool: Tool) -> None:
        if tool is self.current:
            self._canvas.setFocus()
            self.put_away(tool)
        else:
            self.take_up(tool)

    def escape(self) -> None:
        """Aborts the current gesture, or if there is none, dismisses."""
        if not self.current.cancel():
            self.dismiss()

    def dismiss(self) -> None:
        """Lets the mode back out of what it is doing, and puts away what is not the mode's."""
        self.escaped.emit()
        for tool in self._taken_up[:]:
            if not tool.part_of_action:
                self.put_away(tool)

    def _switch(self, usual: Tool, taken_up: list[Tool]) -> None:
        self.current.cancel()
        self.usual, self._taken_up = usual, taken_up
        self._canvas.setCursor(self.current.cursor)
        self._canvas.update()
        self.changed.emit()
