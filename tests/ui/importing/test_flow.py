from threading import Event

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QMessageBox

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.model.board import Board, Patch
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.importing.grid import Grid
from atomic_desktop.render.cache.mipmaps import mipmaps_of
from atomic_desktop.ui.importing.flow import import_map
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from atomic_desktop.ui.importing.job import FileJob
from tests.files.importing.made_maps import encoded, flat, ground, ruled, saved, uvtt, written
from tests.ui.actions import titled
from tests.ui.driver import LEFT, RIGHT

WALLS = Walls([Wall(1, 1, 5, 1)])


@pytest.fixture
def shown(qtbot):
    def wait(at, kind):
        def found():
            return [each for each in at.workspace.findChildren(kind) if each.isVisible()]

        qtbot.waitUntil(lambda: bool(found()), timeout=20_000)
        return found()[0]

    return wait


@pytest.fixture
def bring(gm):
    def start(source):
        at, results = gm(Encounter()), []
        import_map(at.workspace, source, lambda *result: results.append(result))
        return at, results

    return start


@pytest.fixture
def pick(shown):
    def choose(at, entry, path):
        at.choose(entry)
        dialog = shown(at, QFileDialog)
        dialog.selectFile(str(path))
        dialog.accept()

    return choose


def traced(grid=None, **changes):
    """A map over a picture with a red trap in the Space (2, 2)."""
    image = flat(600, 400, marks=[((110, 110, 30, 30), "red")])
    board = (grid or Grid(50)).board(Blob.of(encoded(image)), (600, 400))
    mipmaps_of(board.picture.blob).load()
    return Encounter(board=board.but(walls=WALLS, picture=board.picture.but(**changes)))


def words(dialog):
    return " ".join(each.text() for each in dialog.findChildren(QLabel) if each.isVisible())


def retype(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)


def drag(view, start, end, button=LEFT):
    start, end = (view.to_screen(QPointF(*pixel)).toPoint() for pixel in (start, end))
    QTest.mousePress(view, button, pos=start)
    QTest.mouseMove(view, end)
    view.grab()
    QTest.mouseRelease(view, button, pos=end)


def test_a_found_grid_is_accepted_with_enter(bring, shown, tmp_path):
    at, results = bring(saved(tmp_path, "Glade.png", ruled(ground(800, 600), 50)))
    dialog = shown(at, GridDialog)
    assert "The picture shows this grid" in words(dialog) and not results
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    ((board, title),) = results
    assert (board.width, board.height, title) == (16, 12, "Glade")


def test_when_unsure_it_offers_a_choice(bring, shown):
    at, results = bring(ruled(ground(1080, 840), 40, width=3, within=(240, 120, 600, 480)))
    dialog = shown(at, GridDialog)
    assert "Not sure" in words(dialog)
    at.push("9 × 7 Spaces, 120 pixels each", dialog)
    at.push("Use this grid", dialog)
    assert results[0][0].picture.pixels_per_space == 120


def test_typing_columns_or_rows(bring, shown):
    at, results = bring(flat(1200, 600))
    dialog = shown(at, GridDialog)
    assert "No grid found" in words(dialog)
    retype(dialog.columns, "600")
    assert "limit is 500" in words(dialog) and not at.button("Use this grid").isEnabled()
    retype(dialog.columns, "24")
    assert dialog.rows.value() == 12
    retype(dialog.rows, "14")
    QTest.keyClick(dialog.rows, Qt.Key.Key_Return)
    assert (results[0][0].width, results[0][0].picture.pixels_per_space) == (28, 600 / 14)


def test_dragging_over_cells_and_then_saying_how_many(bring, shown):
    at, _ = bring(flat(610, 430))
    dialog = shown(at, GridDialog)
    drag(dialog.view, (120, 75), (300, 255))
    assert dialog.grid.cell == pytest.approx(60, abs=0.4) and dialog.grid.miss(120, 75) < 1
    retype(dialog.cells, "4")
    assert dialog.grid.cell == pytest.approx(45, abs=0.3)


def test_zooming_and_panning_leave_the_grid_alone_and_esc_imports_nothing(bring, shown):
    at, results = bring(flat(600, 400))
    dialog = shown(at, GridDialog)
    view, grid, spot = dialog.view, dialog.grid, QPointF(100, 120)
    scale, pixel = view.scale, view.to_picture(spot)
    turn = QPoint(), QPoint(0, 240), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(
        view, QWheelEvent(spot, spot, *turn, Qt.ScrollPhase.NoScrollPhase, False)
    )
    assert view.scale > scale and view.to_picture(spot) == pixel
    drag(view, (100, 100), (130, 100), RIGHT)
    assert view.to_picture(spot).x() == pytest.approx(pixel.x() - 30, abs=1)
    assert dialog.grid == grid
    QTest.keyClick(view, Qt.Key.Key_Escape)
    assert not dialog.isVisible() and not results


def test_universal_vtt_comes_straight_in_with_its_notes(bring, shown, tmp_path):
    at, results = bring(written(tmp_path, uvtt([(1, 1), (5, 1)])))
    assert "There is no picture" in shown(at, QMessageBox).text()
    assert results[0][0].walls == WALLS


def test_a_bad_file_names_itself_and_the_cause(bring, shown, tmp_path):
    (path := tmp_path / "<b>notes.png").write_text("hello")
    at, results = bring(path)
    text = shown(at, QMessageBox).text()
    assert "<b>notes.png" in text and "not a PNG" in text and not results


def test_long_work_shows_progress_and_stops_when_cancelled(gm, shown, qtbot):
    at, go, ended, reached = gm(Encounter()), Event(), Event(), []

    def work(step):
        try:
            step("Thinking")
            go.wait(20)
            step("More")
            reached.append("more")
        finally:
            ended.set()

    FileJob(at.workspace, "big.png", work, reached.append)
    dialog = shown(at, FileJob)
    qtbot.waitUntil(lambda: "Thinking" in words(dialog))
    at.push("Cancel", dialog)
    go.set()
    assert ended.wait(20)
    qtbot.waitUntil(lambda: not at.workspace.findChildren(FileJob))
    assert not reached


@pytest.mark.parametrize("grid", [Grid(69.4), Grid(1024 / 22, 13.337, 40.123456)])
def test_ok_on_an_unchanged_grid_changes_nothing(gm, shown, grid):
    at = gm(before := traced(grid))
    at.choose("Align grid…")
    dialog = shown(at, GridDialog)
    for _ in range(12):
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
    QTest.keyClick(dialog.cell, Qt.Key.Key_Return)
    assert not dialog.isVisible()
    assert at.encounter is before and at.session.history.undo_label is None


def test_aligning_keeps_walls_in_their_spaces_and_patches_on_their_pixels(gm, shown):
    at = gm(before := traced(patches=(Patch(at=(2, 2), size=(1, 1), source=(4, 2)),)))
    at.choose("Align grid…")
    retype(shown(at, GridDialog).cell, "25")
    at.push("Use this grid")
    board = at.encounter.board
    assert (board.width, board.height, board.walls) == (24, 16, WALLS)
    assert board.picture.patches == (Patch(at=(4, 4), size=(2, 2), source=(8, 4)),)
    at.session.undo()
    assert at.encounter is before


def test_a_picture_goes_under_walls_that_came_without_one(gm, shown, pick, tmp_path):
    at = gm(Encounter(board=Board(width=10, height=8, walls=WALLS)))
    assert not titled(at.workspace, "Align grid…").isEnabled()
    pick(at, "Choose picture…", saved(tmp_path, "cave.jpg", ground(730, 584)))
    at.push("Use this grid", shown(at, GridDialog))
    board = at.encounter.board
    assert (board.width, board.walls, board.picture.pixels_per_space) == (10, WALLS, 73)


def test_an_empty_map_takes_the_size_of_its_picture(gm, shown, pick, tmp_path):
    at = gm(Encounter())
    pick(at, "Choose picture…", saved(tmp_path, "cave 10x8.webp", ground(500, 400)))
    at.push("Use this grid", shown(at, GridDialog))
    assert (at.encounter.board.width, at.encounter.board.height) == (10, 8)


def test_swapping_in_another_resolution_keeps_everything_in_place(gm, pick, qtbot, tmp_path):
    patches = (Patch(at=(2, 2), size=(1, 1), source=(4, 2)),)
    at = gm(before := traced(Grid(50, 20, 20), patches=patches))
    pick(at, "Swap picture…", night := saved(tmp_path, "night.png", flat(900, 600, "navy")))
    qtbot.waitUntil(lambda: at.encounter is not before)
    blob = Blob.of(night.read_bytes())
    picture = before.board.picture.but(blob=blob, width=900, height=600, pixels_per_space=75)
    assert at.encounter.board == before.board.but(picture=picture)


def test_swapping_in_another_shape_asks_for_its_grid(gm, shown, pick, tmp_path):
    at = gm(before := traced())
    pick(at, "Swap picture…", saved(tmp_path, "wide.png", flat(900, 400)))
    dialog = shown(at, GridDialog)
    assert "another shape" in words(dialog)
    at.push("Cancel", dialog)
    assert at.encounter is before


def test_patching_hides_a_trap_and_a_click_brings_it_back(gm):
    at = gm(traced(), mode="build")

    def trap():
        pixel = at.canvas.to_screen((2.5, 2.5)).toPoint()
        return at.canvas.grab().toImage().pixelColor(pixel).red() > 200

    at.choose("Patch picture")
    assert trap()
    at.drag((2.1, 2.1), (2.9, 2.9))
    at.hover((5.3, 3.6))
    assert not trap()
    at.click((5.3, 3.6))
    (patch,) = at.encounter.board.picture.patches
    assert (patch.source[0] - patch.at[0], patch.source[1] - patch.at[1]) == pytest.approx((3, 1))
    assert not trap()
    at.click((2, 2))
    assert trap() and not at.encounter.board.picture.patches


def test_a_cover_comes_from_inside_the_picture(gm):
    at = gm(traced())
    at.choose("Patch picture")
    at.drag((2.1, 2.1), (4.9, 2.9))
    at.click((11.9, 7.9))
    assert at.encounter.board.picture.patches[0].source == pytest.approx((9.1, 7.1), abs=0.03)


def test_esc_drops_a_patch_and_then_the_tool_as_does_removing_the_picture(gm):
    at = gm(before := traced())
    usual = at.canvas.tool
    at.choose("Patch picture")
    at.click((2, 2))
    at.key("Esc")
    assert at.canvas.tool is not usual
    at.key("Esc")
    assert at.canvas.tool is usual and at.encounter is before
    at.choose("Patch picture")
    at.choose("Remove picture")
    assert at.canvas.tool is usual and at.encounter.board == before.board.but(picture=None)


def test_undo_takes_back_a_correction_of_the_grid(bring, shown, tmp_path):
    at, _ = bring(saved(tmp_path, "Glade.png", ruled(ground(800, 600), 50)))
    dialog = shown(at, GridDialog)
    assert QTest.qWaitForWindowActive(dialog)
    found = dialog.grid
    dialog.columns.setFocus()
    retype(dialog.columns, "8")
    at.key("Ctrl+Z")
    assert dialog.grid == found and dialog.columns.value() == 16
    at.key("Ctrl+Y")
    assert dialog.grid.cell == 100
