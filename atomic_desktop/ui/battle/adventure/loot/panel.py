"""The loot view: what lies here, beside the party and its stash. It floats over the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu

from atomic_desktop.atomic.commands.adventure.chests import RemoveChest, RemoveLoot
from atomic_desktop.atomic.commands.adventure.loot import Give, SplitCoins, TakeAll
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.events.loot import Handed
from atomic_desktop.atomic.rules.loot import STASH, Holder, holder_of
from atomic_desktop.atomic.text.loot import coins_text, handed_text
from atomic_desktop.atomic.visibility.found_loot import found_loot
from atomic_desktop.ui.battle.adventure.loot.holder_fields import HolderFields
from atomic_desktop.ui.battle.adventure.loot.row_list import LootList
from atomic_desktop.ui.battle.adventure.loot.rows import LootRow, party_rows, rows_here
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.cards import icon_button
from atomic_desktop.ui.widgets.text import (
    Elided,
    button,
    caption,
    column,
    label,
    row,
    shortened,
    with_role,
)

_WIDTH, _HEIGHT, _EDGE = 640, 520, 8
_HINT = "Drag a thing to someone, or press their number · Del removes it · Esc closes"
_NOTHING = "Nothing lies here. To place a chest, right-click the floor."


def _summary(handed: list[Handed]) -> str:
    """What one receiver takes from several holders is told as one hand-over."""
    if len({it.target for it in handed}) != 1:
        return " · ".join(map(handed_text, handed))
    items = tuple(item for it in handed for item in it.items)
    return handed_text(handed[0].but(items=items, coins=sum(it.coins for it in handed)))


class LootPanel(QFrame):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context.canvas)
        with_role(self, "floating")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._context = context
        self._opened: int | None = None
        self._chosen: LootRow | None = None
        self._filling = False
        self.here, self.party = LootList("What lies here", _NOTHING), LootList("The party")
        self.fields, self.status = HolderFields(context), Elided(_HINT, "muted")
        self.split = button("Split coins (S)", self._split, icon="circle-multiple")
        self.take_all = button(
            "Take all (A)",
            lambda: self._perform(TakeAll()),
            "primary",
            help="All that the party has found goes into the stash.",
        )
        close = icon_button("close", "Close the loot view", self.put_away)
        lists = row(
            column(label("Here", "heading"), self.here, spacing=2),
            column(label("The party", "heading"), self.party, spacing=2),
            spacing=14,
        )
        head = row(label("Loot", "title"), None, self.split, self.take_all, close, spacing=6)
        self.setLayout(column(head, lists, self.fields, self.status, margin=12))
        self._held = label("", "dragged")
        self._held.setParent(self)
        self._held.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._held.hide()
        for each in (self.here, self.party):
            each.installEventFilter(self)
            each.currentRowChanged.connect(partial(self._on_row_changed, each))
            each.dragged.connect(self._on_dragged)
            each.dropped.connect(self._on_dropped)
            each.customContextMenuRequested.connect(partial(self._show_menu, each))
        self.fields.left.connect(lambda: self._list_of(self._chosen).setFocus())
        self.fields.refused.connect(lambda fault: self._say(fault, "bad"))
        context.canvas.installEventFilter(self)
        context.canvas.tools.escaped.connect(self._on_escaped)
        context.canvas.tools.replacing.connect(self._make_way)
        context.changed.connect(self._refresh)
        self.hide()

    def open(self, holder: int | None = None, *, stash: bool = False) -> None:
        """Shows the view with a holder or the stash chosen, or else the first thing found."""
        self._opened, self._chosen = holder, None
        self._place()
        self.show()
        self.raise_()
        self._refresh()
        rows = [*self.here.rows, *self.party.rows]
        own = [it for it in rows if it.holder == holder and (stash or holder is not None)]
        # A PC who happens to be selected must not give away her own things in place of the loot.
        if own and not (own[0] in self.party.rows and self.take_all.isEnabled() and not stash):
            self._choose(own[min(1, len(own) - 1)])
        self._list_of(self._chosen).setFocus()
        if len(own) == 1 and not own[0].face and not stash:
            self.fields.line.setFocus()

    def put_away(self) -> None:
        self._context.canvas.setFocus()
        self.hide()

    def _on_escaped(self) -> None:
        if self.isVisible():
            self.put_away()

    def _make_way(self, _: object) -> None:
        self.hide()

    def _place(self) -> None:
        room = self._context.canvas.rect()
        width, height = min(_WIDTH, room.width() - _EDGE), min(_HEIGHT, room.height() - 2 * _EDGE)
        self.setGeometry((room.width() - width) // 2, _EDGE, width, height)

    def _list_of(self, chosen: LootRow | None) -> LootList:
        return self.here if chosen in self.here.rows else self.party

    def _holder(self, id: int | None) -> Holder:
        holder = holder_of(self._context.encounter, id)
        assert holder
        return holder

    def _refresh(self) -> None:
        if self.isHidden():
            return
        encounter, was_here = self._context.encounter, self._chosen in self.here.rows
        self._filling = True
        self.here.show_rows(rows_here(encounter, self._opened))
        self.party.show_rows(party_rows(encounter))
        self._filling = False
        self._choose(self._next_row(was_here))
        found = [each.loot for each in found_loot(encounter)]
        self.take_all.setEnabled(not all(loot.empty for loot in found))
        self.split.setEnabled(any(loot.coins for loot in (*found, encounter.stash)))
        self._say("")

    def _next_row(self, was_here: bool) -> LootRow:
        """The chosen row or, once that is handed over, the next thing: one key gives each."""
        old, rows = self._chosen, [*self.here.rows, *self.party.rows]
        own = [it for it in rows if old and it.holder == old.holder]
        same = [it for it in own if old and it.part == old.part]
        found = [it for it in self.here.rows if it.part != "all" and not it.faded]
        stash = [it for it in self.party.rows if it.holder is STASH]
        return [*same, *own[1:], *(found if was_here or not old else ()), *own, *stash][0]

    def _choose(self, chosen: LootRow) -> None:
        had_keys = self.here.hasFocus() or self.party.hasFocus()
        self._chosen, self._filling = chosen, True
        for each in (self.here, self.party):
            each.setCurrentRow(each.rows.index(chosen) if chosen in each.rows else -1)
        if had_keys:
            self._list_of(chosen).setFocus()
        self._filling = False
        self.fields.show_holder(self._holder(chosen.holder), chosen.divisible)

    def _on_row_changed(self, changed: LootList, _: int) -> None:
        if not self._filling and changed.current:
            self.fields.name.keep_text()
            if current := changed.current:
                self._choose(current)

    def _say(self, text: str, role: str = "muted") -> None:
        with_role(self.status, role if text else "muted").setText(text or _HINT)

    def _perform(self, command: AtomicCommand) -> None:
        session = self._context.session
        before = session.state.log
        if session.question:
            self._say("Answer the question on the map first", "bad")
        elif session.perform(command):
            handed = [it for it in session.state.log.added_since(before) if isinstance(it, Handed)]
            self._say(_summary(handed), "good")

    def _chosen_things(self) -> tuple[tuple[int, ...], int, int | None] | None:
        """The chosen row's items, coins and count. None if the amount cannot be read."""
        assert self._chosen
        part, amount = self._chosen.part, self.fields.amount
        items = (part,) if isinstance(part, int) else ()
        if not self._chosen.divisible:
            return items, 0, None
        if amount.refuse():
            return None
        amount.interpretText()
        return (items, 0, amount.value()) if items else ((), amount.value(), None)

    def _give(self, to: int | None) -> None:
        chosen = self._chosen
        if chosen and chosen.part == "all" and chosen in self.here.rows:
            self._perform(TakeAll((chosen.holder,), to))
        elif chosen and (things := self._chosen_things()):
            self._perform(Give(chosen.holder, to, *things))

    def _remove(self) -> None:
        chosen = self._chosen
        if chosen and chosen.part == "all" and self._holder(chosen.holder).kind == "chest":
            assert chosen.holder is not None
            self._perform(RemoveChest(chosen.holder))
        elif chosen and (things := self._chosen_things()):
            self._perform(RemoveLoot(chosen.holder, *things))

    def _split(self) -> None:
        """The coins that lie here or, when there are none, those of the stash."""
        lying = any(each.loot.coins for each in found_loot(self._context.encounter))
        self._perform(SplitCoins(None if lying else (STASH,)))

    def _on_dragged(self, at: QPoint) -> None:
        assert self._chosen
        text, part = self._chosen.text, self._chosen.part
        if part == "coins":
            text = coins_text(self.fields.amount.value())
        elif self.fields.amount.value() < self._chosen.divisible:
            text = f"{self.fields.amount.value()} of {text}"
        self._held.setText(shortened(f"All from {text}" if part == "all" else text, 240))
        self._held.adjustSize()
        self._held.move(self.mapFromGlobal(at) + QPoint(10, 6))
        self._held.show()
        self._held.raise_()
        self.party.scroll_towards(at)
        self.party.show_receiver(self.party.row_under(at))

    def _on_dropped(self, at: QPoint) -> None:
        self._held.hide()
        self.party.show_receiver(None)
        to = self.party.row_under(at)
        if to and self._chosen and to.holder != self._chosen.holder:
            self._give(to.holder)

    def _receivers(self) -> list[LootRow]:
        return [each for each in self.party.rows if each.part == "all"]

    def _show_menu(self, source: LootList, at: QPoint) -> None:
        if not (chosen := source.current):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        entries: list[tuple[str, Callable[[], None]]] = [
            (f"Give to {caption(to.text)}\t{to.key}", partial(self._give, to.holder))
            for to in self._receivers()
            if to.holder != chosen.holder
        ]
        if self._holder(chosen.holder).loot.coins and chosen.part in ("all", "coins"):
            entries.append(
                ("Split these coins", partial(self._perform, SplitCoins((chosen.holder,))))
            )
        for text, run in (*entries, ("Remove\tDel", self._remove)):
            menu.addAction(text).triggered.connect(lambda _=False, run=run: run())
        menu.popup(source.viewport().mapToGlobal(at))

    def _run_of(self, event: QKeyEvent) -> Callable[[], object] | None:
        if event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        ):
            return None
        if event.text().isdecimal():
            to = next((it for it in self._receivers() if it.key == event.text()), None)
            nobody = partial(self._say, f"Nobody has the number {event.text()}", "bad")
            return partial(self._give, to.holder) if to else nobody
        session = self._context.session
        keys: dict[int, Callable[[], object]] = {
            Qt.Key.Key_A: self.take_all.click,
            Qt.Key.Key_S: self.split.click,
            Qt.Key.Key_Delete: self._remove,
            Qt.Key.Key_Left: partial(self._cross_to, self.here),
            Qt.Key.Key_Right: partial(self._cross_to, self.party),
            Qt.Key.Key_Return: self.fields.line.setFocus,
            Qt.Key.Key_Escape: session.cancel if session.pending else self.put_away,
        }
        return keys.get(event.key())

    def _cross_to(self, other: LootList) -> None:
        if other.rows and not other.current:
            self._choose(other.rows[0])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, LootList):
            if event.type() == QEvent.Type.Resize:
                self._place()
            return False
        if not isinstance(event, QKeyEvent) or not (run := self._run_of(event)):
            return False
        # Accepted as a `ShortcutOverride`, a digit is no Power's key.
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            run()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No key that the view leaves goes on to the map, where an arrow would move a token."""
        if event.key() == Qt.Key.Key_Escape:
            self.put_away()
