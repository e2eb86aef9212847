"""Adds scenes from files, and saves a scene as a file of its own."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from pathlib import Path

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
from atomic_desktop.files import pictures
from atomic_desktop.files.encounter.archive import SUFFIX, read_encounter, write_encounter
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.maps import is_uvtt, read_bytes
from atomic_desktop.files.open_any import holds_map, on_board, title_from
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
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
from atomic_desktop.ui.widgets.messages import show_error, waiting
from atomic_desktop.ui.widgets.typed_text import after_keeping_text

_PICTURE_SPACES = 30
"""Along the longer side of a picture scene, where the party's tokens stand unseen."""


class SceneFileActions:
    def __init__(self, context: BattleContext) -> None:
        self._context = context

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
            added = all(self._add(each) for each in results if isinstance(each, Encounter))
            if faults:
                show_error(self._parent, "Not everything could be added", "\n".join(faults))
            if added:
                self._import(maps)

        def start() -> None:
            if others:
                FileJob(self._parent, others[0].name, partial(_read_all, others), add)
            else:
                self._import(maps)

        after_keeping_text(self._parent, start)

    def save_alone(self, scene: int) -> None:
        def ask() -> None:
            state = self._context.session.state
            name = file_name(scene_title(state, scene), SUFFIX)
            write = partial(_write, scene_alone(state, scene))
            choose_file(
                self._parent, "Save a scene", f"Encounters (*{SUFFIX})", write, save_as=name
            )

        after_keeping_text(self._parent, ask)

    def _choose(self, title: str, kinds: str, use: Callable[[list[Path]], None]) -> None:
        def chosen(_: str) -> None:
            use([Path(name) for name in dialog.selectedFiles()])

        dialog = file_dialog(self._parent, title, f"{kinds};;All files (*)", chosen)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.open()

    def _import(self, maps: Sequence[Path]) -> None:
        def done(board: Board, title: str) -> None:
            if self._add(on_board(board, title)):
                self._import(maps[1:])

        if maps:
            import_map(self._parent, maps[0], done)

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
    return picture_scene(on_board(Board(width=across, height=down, picture=picture), path.stem))


def _write(encounter: Encounter, path: Path) -> None:
    with waiting():
        write_encounter(encounter, path)
