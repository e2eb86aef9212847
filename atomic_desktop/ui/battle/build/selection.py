"""The map things that are selected, and the commands on them. Tokens are in `context.selection`."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil
from typing import Any

from pydantic import ValidationError
from PySide6.QtCore import QMimeData, QObject, Signal
from PySide6.QtGui import QGuiApplication

from atomic_desktop.atomic.commands.adventure.members import TakeOffMap
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.editing import EditError
from atomic_desktop.board.editing import selection as edits
from atomic_desktop.board.editing.objects import (
    Thing,
    became,
    everything,
    extent,
    shifted,
    still_there,
)
from atomic_desktop.board.editing.segments import SegmentKind
from atomic_desktop.board.model.board import Board, Material, PropKind
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.core.commands import Command
from atomic_desktop.ui.battle.build import MIME_TYPE
from atomic_desktop.ui.battle.build.tool import Edit
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import say_who_is_kept


class Selection(QObject):
    changed = Signal()

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self.things: list[Thing] = []
        context.changed.connect(self._on_changed)

    def set(self, things: Iterable[Thing]) -> None:
        things = list(dict.fromkeys(things))
        if things != self.things:
            self.things = things
            self._context.canvas.update()
            self.changed.emit()

    def clear(self) -> bool:
        had = bool(self.things or self._context.selection)
        self.set([])
        self._context.select([])
        return had

    def select_all(self) -> None:
        self.set(everything(self._context.encounter.board))

    def edit(
        self,
        what: str,
        change: Callable[[Board], edits.Edited],
        then: Command[Encounter] | None = None,
    ) -> None:
        """Changes the map as one undo step, and selects the things as they then are."""
        after: list[Thing] = []

        def run(board: Board) -> Board:
            board, after[:] = change(board)
            return board

        if self._context.session.perform(Edit(what, run, then)):
            self.set(after)

    def delete(self) -> None:
        things, tokens = self.things, self._context.selection
        remove = TakeOffMap(tokens) if tokens else None
        kept = remove.kept(self._context.encounter) if remove else []
        self.edit("Delete", lambda board: (edits.deleted(board, things), []), remove)
        say_who_is_kept(self._context, kept)

    def move(self, things: Sequence[Thing], by: Point) -> None:
        """Moves the selected things and tokens. Any others in `things` move but stay unselected."""
        places = self.token_places(by)
        place = PlaceTokens(places) if places else None
        chosen = self.things

        def change(board: Board) -> edits.Edited:
            board, after = edits.moved(board, things, by)
            if len(things) > len(chosen):
                after = became(board, shifted(chosen, by))
            return board, after

        self.edit("Move", change, place)

    def token_places(self, by: Point) -> dict[int, Space]:
        dx, dy = round(by[0]), round(by[1])
        tokens = self._context.selected_tokens if dx or dy else []
        return {token.id: (token.space[0] + dx, token.space[1] + dy) for token in tokens}

    def change_kind(self, kind: SegmentKind | PropKind | Material) -> None:
        things = self.things
        self.edit("Change kind", lambda board: edits.with_kind(board, things, kind))

    def change(self, kind: type[Any], **values: object) -> None:
        """Sets fields of the selected things that are of the given class."""
        things = self.things
        new = {each: each.but(**values) for each in things if isinstance(each, kind)}
        what = f"Change {kind.__name__.lower()}"
        self.edit(what, lambda board: edits.replaced(board, things, new))

    def copy(self) -> None:
        data = QMimeData()
        data.setData(MIME_TYPE, self._clip().model_dump_json().encode())
        QGuiApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        self.copy()
        self._context.select([])
        self.delete()

    def duplicate(self) -> None:
        """Puts copies beside the selected things, on whichever side has room."""
        clip = self._clip()
        left, top, right, bottom = extent(things := everything(clip))
        across, down = (ceil(span) for span in (right - left, bottom - top))
        board = self._context.encounter.board
        sides = [(max(across, 1), 0), (0, max(down, 1)), (-max(across, 1), 0), (0, -max(down, 1))]
        by = next((by for by in sides if edits.kept_on_map(board, things, by) == by), sides[0])
        self.edit("Duplicate", lambda board: edits.pasted(board, clip, by))

    def paste(self, data: bytes) -> None:
        """Adds the clipboard's things, centred on the pointer."""
        canvas = self._context.canvas
        x, y = canvas.pointer.at if canvas.pointer else _middle(canvas.visible_bounds())

        def change(board: Board) -> edits.Edited:
            try:
                clip = Board.model_validate_json(data)
            except ValidationError as error:
                raise EditError("What was copied is damaged, or from another version") from error
            from_x, from_y = _middle(extent(everything(clip)))
            return edits.pasted(board, clip, (round(x - from_x), round(y - from_y)))

        self._context.select([])
        self.edit("Paste", change)

    def _clip(self) -> Board:
        return edits.copied(self._context.encounter.board, self.things)

    def _on_changed(self) -> None:
        self.set(still_there(self._context.encounter.board, self.things))


def _middle(bounds: Bounds) -> Point:
    return (bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2
