"""Adds scenes from files, and saves a scene as a file of its own."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from math import ceil
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from atomic_desktop.atomic.commands.adventure.scenes import (
    AddScene,
    blank_scene,
    picture_scene,
    scene_alone,
)
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.model.board import Board, Picture
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.text import counted, listed
from atomic_desktop.files import pictures
from atomic_desktop.files.encounter.archive import SUFFIX, read_encounter, write_encounter
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.maps import is_uvtt, read_bytes
from atomic_desktop.files.open_any import holds_map, on_board, title_from
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title, title_for_file
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.importing.flow import import_map
from atomic_desktop.ui.importing.job import FileJob, Step
from atomic_desktop.ui.widgets.file_dialog import (
    MAP_PATTERNS,
    PICTURE_PATTERNS,
    file_dialog,
    file_name,
)
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.messages import ask, offer_retry, show_error
from atomic_desktop.ui.widgets.typed_text import after_keeping_text

_PICTURE_SPACES = 30
"""Along the longer side of a picture scene, where the party's tokens stand unseen."""


class SceneFileActions(QObject):
    _written = Signal(object, object, object)
    """Has the encounter, the path and the finished `Future`."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        self._maps: list[Path] = []
        """Those that wait for their turn, since each may ask its grid."""
        self._writer = ThreadPoolExecutor(1, "scene")
        self._written.connect(self._on_written)
        context.session.closing.connect(self._maps.clear)

    @property
    def _parent(self) -> QWidget:
        """The workspace, which closes its dialogs and so their work when the file is closed."""
        return self._context.workspace

    def add_blank(self) -> None:
        after_keeping_text(self._parent, lambda: self._add(blank_scene()))

    def choose_maps(self) -> None:
        self._choose("Add a map", f"Maps ({MAP_PATTERNS})", self.add_files)

    def choose_pictures(self) -> None:
        self._choose(
            "Add a picture", f"Pictures ({PICTURE_PATTERNS})", partial(self.add_files, grid=False)
        )

    def choose_encounters(self) -> None:
        self._choose("Add a saved encounter", f"Encounters (*{SUFFIX})", self.add_files)

    def add_files(self, paths: Sequence[Path], *, grid: bool = True) -> None:
        """Without `grid`, a picture is just a picture. Maps come last, as each may ask its grid."""
        maps = [path for path in paths if holds_map(path) and (grid or is_uvtt(path))]
        others = [path for path in paths if path not in maps]

        def add(results: list[Encounter | str]) -> None:
            faults = [each for each in results if isinstance(each, str)]
            for each in results:
                if isinstance(each, Encounter) and (fault := self._add_or_word(each)):
                    faults.append(fault)
            self._go_on_after(faults)

        def start() -> None:
            self._maps[:] = maps
            if others:
                job = FileJob(self._parent, others[0].name, partial(_read_all, others), add)
                job.failed.connect(lambda box: box.finished.connect(lambda _: self._go_on()))
            else:
                self._import_next()

        after_keeping_text(self._parent, start)

    def save_alone(self, scene: int) -> None:
        def choose() -> None:
            state = self._context.session.state
            name = file_name(scene_title(state, scene), SUFFIX)
            write = partial(self._write, scene_alone(state, scene))
            choose_file(
                self._parent, "Save a scene", f"Encounters (*{SUFFIX})", write, save_as=name
            )

        after_keeping_text(self._parent, choose)

    def _choose(self, title: str, kinds: str, use: Callable[[list[Path]], None]) -> None:
        def chosen(_: str) -> None:
            use([Path(name) for name in dialog.selectedFiles()])

        dialog = file_dialog(self._parent, title, f"{kinds};;All files (*)", chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.open()

    def _write(self, encounter: Encounter, path: Path) -> None:
        future = self._writer.submit(write_encounter, encounter, path)
        future.add_done_callback(partial(self._written.emit, encounter, path))

    def _on_written(self, encounter: Encounter, path: Path, future: Future[None]) -> None:
        try:
            future.result()
        except FileError as error:
            again = partial(self._write, encounter, path)
            offer_retry(self._parent, f"{path.name} could not be written", error, again)
        else:
            self._context.noticed.emit(f"Saved {path.name}")

    def _import_next(self) -> None:
        def done(board: Board, title: str) -> None:
            fault = self._add_or_word(on_board(board, title_for_file(title)))
            self._go_on_after([fault] if fault else [])

        if self._maps:
            path = self._maps.pop(0)
            offer = partial(QTimer.singleShot, 0, self, partial(self._offer_rest, path))
            import_map(self._parent, path, done, failed=self._go_on, cancelled=offer)

    def _go_on(self) -> None:
        """Not at once: a dialog also closes when its file does, which then empties `_maps`."""
        QTimer.singleShot(0, self, self._import_next)

    def _go_on_after(self, faults: Sequence[str]) -> None:
        if faults:
            box = show_error(self._parent, "Not everything could be added", "\n".join(faults))
            box.finished.connect(lambda _: self._go_on())
        else:
            self._go_on()

    def _offer_rest(self, skipped: Path) -> None:
        if maps := self._maps:
            text = f"Still to add: {listed(path.name for path in maps)}."
            go_on = {f"Add {counted(len(maps), 'more map')}": self._go_on}
            ask(self._parent, f"{skipped.name} was not added", text, go_on)

    def _add_or_word(self, encounter: Encounter) -> str:
        """Adds it, or returns the reason why it was refused."""
        session = self._context.session
        if self._add(encounter) or not (refusal := session.refusal):
            return ""
        session.cancel()
        return f"“{encounter.title}”: {refusal.reason}."

    def _add(self, encounter: Encounter) -> bool:
        """Adds its scenes, and looks at the first."""
        session = self._context.session
        first = len(session.state.scenes)
        if done := session.perform(AddScene(encounter)):
            self._context.open_scene(session.state.scenes[first].id)
        return done


def is_plain_picture(path: Path) -> bool:
    return holds_map(path) and not is_uvtt(path)


def _read_all(paths: Sequence[Path], step: Step) -> list[Encounter | str]:
    """The encounters, and what could not be read. One bad file does not cost the rest."""
    results: list[Encounter | str] = []
    for path in paths:
        step(f"Reading {path.name[:60]}")
        try:
            encounter = _read_picture(path) if holds_map(path) else _read_saved(path)
            results += [encounter, *(f"“{path.name}”: {line}" for line in damage_in(encounter))]
        except FileError as error:
            results.append(f"“{path.name}”: {error}.")
    return results


def _read_saved(path: Path) -> Encounter:
    encounter = read_encounter(path)
    if not isinstance(encounter, Encounter):
        raise FileError("It is an Atlanta Files combat, which has no map")
    return encounter if encounter.title else encounter.but(title=title_from(path.stem))


def _read_picture(path: Path) -> Encounter:
    data = read_bytes(path)
    width, height = pictures.measure(data)
    pictures.verify(data)
    longer = max(width, height)
    picture = Picture(
        blob=Blob.of(data), width=width, height=height, pixels_per_space=longer / _PICTURE_SPACES
    )
    across, down = (ceil(side * _PICTURE_SPACES / longer) for side in (width, height))
    board = Board(width=across, height=down, picture=picture)
    return picture_scene(on_board(board, title_for_file(path.stem)))
