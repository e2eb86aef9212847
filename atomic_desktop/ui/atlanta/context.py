"""What the parts of the workspace share: the session, who is picked, and edits in place."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atlanta.commands.gm_edits import Edit, piece_of
from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.core.model import Frozen
from atomic_desktop.core.numbers import whole
from atomic_desktop.ui.atlanta.widgets.chips import Editable
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.widgets.forms.values import named, value_at, with_value
from atomic_desktop.ui.widgets.text import caption


class AtlantaContext(QObject):
    changed = Signal()
    """The combat changed, or who is picked did."""
    picking = Signal()
    """Just before the pick changes."""
    picked = Signal()
    table_wanted = Signal()
    post_wanted = Signal()
    told = Signal(str)
    """A message for the toolbar, about something that did not change the combat."""

    def __init__(self, window: QWidget, session: Session[Combat]) -> None:
        super().__init__(window)
        self.window, self.session = window, session
        self.character: int | None = None
        self.opponent: int | None = None
        self.approach: int | None = None
        session.changed.connect(self._on_session_changed)

    @property
    def combat(self) -> Combat:
        return self.session.state

    def pick(self, **who: int | None) -> None:
        """Selects any of `character`, `opponent` and `approach`, by keyword."""
        self.picking.emit()
        if who.get("character", self.character) != self.character:
            self.approach = None
        for name, value in who.items():
            setattr(self, name, value)
        self.session.cancel()
        self._reconcile_picks()
        self.picked.emit()

    def _on_session_changed(self) -> None:
        foe = None if self.opponent is None else self.combat.opponents.get(self.opponent)
        if foe and not foe.fighting:
            self.opponent = None
        self._reconcile_picks()

    def _reconcile_picks(self) -> None:
        """Unpicks whoever has left the combat, and picks the opponent of an owed step."""
        combat = self.combat
        if self.character not in combat.characters:
            self.character = self.approach = None
        if step := combat.step_of(self.character):
            self.opponent = step.opponent
            if step.roll:
                self.approach = None
        elif self.opponent not in combat.opponents:
            self.opponent = None
        self.changed.emit()

    def set(self, key: int, path: str, value: Any) -> None:
        """`path` is a field, or such as "stunts.2.used". Raises `ValueError`, fit to show."""
        if piece := piece_of(self.combat, key):
            self.session.perform(Edit(key, _with(piece, path, value)))

    def setter(self, key: int, path: str, value: Any) -> Callable[[], None]:
        return lambda: self.set(key, path, value)

    def splice(self, key: int, field: str, at: int | None, *items: object) -> None:
        """Replaces item `at` of a list field with `items`. With `at` None, appends them."""
        if piece := piece_of(self.combat, key):
            old = getattr(piece, field)
            at = len(old) if at is None else at
            self.set(key, field, (*old[:at], *items, *old[at + 1 :]))

    def editable(self, key: int, path: str, title: str) -> Editable:
        value: Any = piece_of(self.combat, key)
        for name in path.split("."):
            value = value[int(name)] if name.isdigit() else value_at(value, name)
        numeric = isinstance(value, int)
        parse = whole if numeric else named
        return Editable(title, str(value), lambda text: self.set(key, path, parse(text)), numeric)


def _with(model: Any, path: str, value: Any) -> Any:
    field, _, rest = path.partition(".")
    if rest:
        place, _, inner = rest.partition(".")
        items: list[Frozen] = list(getattr(model, field))
        items[int(place)] = with_value(items[int(place)], inner, value)
        value = tuple(items)
    return with_value(model, field, value)


def add_action(
    menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None
) -> None:
    action = menu.addAction(caption(text))
    if checked is not None:
        action.setCheckable(True)
        action.setChecked(checked)
    action.triggered.connect(lambda: run())


def submenu(menu: QMenu, title: str) -> QMenu:
    menu.addMenu(inner := QMenu(caption(title), menu))
    return inner
