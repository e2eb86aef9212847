"""Putting a picture under the open map, and aligning it there."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.files.importing.background import filling, is_bare, laid_under, swapped
from atomic_desktop.files.importing.grid import Grid
from atomic_desktop.files.importing.grid_detect import Finding, find_grid
from atomic_desktop.files.importing.maps import PICTURE_SUFFIXES, UVTT_SUFFIXES
from atomic_desktop.render.cache.mipmaps import mipmaps_of
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.importing.flow import Loaded, load_picture
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from atomic_desktop.ui.importing.job import FileJob, Step
from atomic_desktop.ui.widgets.file_dialog import file_dialog


def browse(context: BattleContext, title: str, use: Callable[[BattleContext, Path], None]) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES + UVTT_SUFFIXES)
    filters = f"Pictures ({patterns})"
    file_dialog(context.workspace, title, filters, lambda name: use(context, Path(name))).open()


def choose(context: BattleContext, path: Path) -> None:
    def ask(loaded: Loaded) -> None:
        board, finding = context.encounter.board, loaded.finding
        if not (finding.sure or is_bare(board)) and (grid := filling(board, loaded.size)):
            finding = finding.after(grid, "The picture is the same shape as this map.")
        _ask(context, loaded._replace(finding=finding), "Choose a picture")

    FileJob(context.workspace, path.name, partial(load_picture, path), ask)


def swap(context: BattleContext, path: Path) -> None:
    def replace(loaded: Loaded) -> None:
        board, what = context.encounter.board, "Swap the picture"
        if not (board.picture and (picture := swapped(board.picture, loaded.blob, loaded.size))):
            reason = f"This version is another shape. {loaded.finding.reason}"
            _ask(context, loaded._replace(finding=loaded.finding._replace(reason=reason)), what)
        elif picture != board.picture:
            context.session.perform(EditBoard(board.but(picture=picture), what))

    FileJob(context.workspace, path.name, partial(load_picture, path), replace)


def align(context: BattleContext) -> None:
    picture = context.encounter.board.picture
    assert picture

    def look(step: Step) -> Finding:
        step("Looking for the grid")
        return find_grid(mipmaps_of(picture.blob).image())

    def ask(finding: Finding) -> None:
        finding = finding.after(Grid.of(picture), "This is the grid as it is now.")
        size = picture.width, picture.height
        _ask(context, Loaded(picture.blob, size, finding), "Align the grid")

    FileJob(context.workspace, "the map's picture", look, ask)


def _ask(context: BattleContext, loaded: Loaded, what: str) -> None:
    def use(grid: Grid) -> None:
        before = context.encounter.board
        board = laid_under(before, loaded.blob, loaded.size, grid)
        if board is before:
            return
        # With nothing on it yet, the map is the picture and no more.
        if is_bare(before) and not context.encounter.tokens:
            board = grid.board(loaded.blob, loaded.size)
        context.session.perform(EditBoard(board, what))

    dialog = GridDialog(context.workspace, *loaded, under=context.encounter.board)
    dialog.chosen.connect(use)
    dialog.open()
