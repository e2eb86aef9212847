"""Putting a picture under the open map, and aligning it there."""

from functools import partial
from pathlib import Path

from atomic_desktop.atomic.commands.setup import EditBoard
from atomic_desktop.files.importing.background import filling, is_bare, laid_under, swapped
from atomic_desktop.files.importing.grid import Grid
from atomic_desktop.files.importing.grid_detect import Finding, find_grid
from atomic_desktop.render.cache.mipmaps import pyramid_of
from atomic_desktop.ui.battle.context import Table
from atomic_desktop.ui.importing.flow import Loaded, load_picture
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from atomic_desktop.ui.importing.job import Job, Step


def choose(table: Table, path: Path) -> None:
    def ask(loaded: Loaded) -> None:
        board, finding = table.encounter.board, loaded.finding
        if not (finding.sure or is_bare(board)) and (grid := filling(board, loaded.size)):
            finding = finding.after(grid, "The picture is the same shape as this map.")
        _ask(table, loaded._replace(finding=finding), "Choose a picture")

    Job(table.workspace, path.name, partial(load_picture, path), ask)


def swap(table: Table, path: Path) -> None:
    def replace(loaded: Loaded) -> None:
        board, what = table.encounter.board, "Swap the picture"
        if not (board.picture and (picture := swapped(board.picture, loaded.blob, loaded.size))):
            reason = f"This version is another shape. {loaded.finding.reason}"
            _ask(table, loaded._replace(finding=loaded.finding._replace(reason=reason)), what)
        elif picture != board.picture:
            table.session.perform(EditBoard(board.but(picture=picture), what))

    Job(table.workspace, path.name, partial(load_picture, path), replace)


def align(table: Table) -> None:
    picture = table.encounter.board.picture
    assert picture

    def look(step: Step) -> Finding:
        step("Looking for the grid")
        return find_grid(pyramid_of(picture.blob).image())

    def ask(finding: Finding) -> None:
        finding = finding.after(Grid.of(picture), "This is the grid as it is now.")
        size = picture.width, picture.height
        _ask(table, Loaded(picture.blob, size, finding), "Align the grid")

    Job(table.workspace, "the map's picture", look, ask)


def _ask(table: Table, loaded: Loaded, what: str) -> None:
    def use(grid: Grid) -> None:
        before = table.encounter.board
        board = laid_under(before, loaded.blob, loaded.size, grid)
        if board is before:
            return
        # With nothing on it yet, the map is the picture and no more.
        if is_bare(before) and not table.encounter.tokens:
            board = grid.board(loaded.blob, loaded.size)
        table.session.perform(EditBoard(board, what))

    dialog = GridDialog(table.workspace, *loaded, under=table.encounter.board)
    dialog.chosen.connect(use)
    dialog.open()
