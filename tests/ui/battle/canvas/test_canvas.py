import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QImage, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QProgressDialog, QToolTip

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.views.types import PinView, View
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.ui.battle.canvas.canvas import Canvas
from atomic_desktop.ui.battle.canvas.tool import Tool
from atomic_desktop.ui.battle.canvas.viewport import NEAREST
from tests.render.samples import everything, halves, pixels
from tests.ui.driver import LEFT, PLAIN, RIGHT

AT = QPointF(310, 170)


class Listener(Tool):
    def __init__(self):
        self.heard, self.busy = [], False

    def press(self, pointer):
        self.heard.append(("press", pointer.space))
        self.busy = True

    def release(self, pointer):
        self.heard.append(("release", pointer.space))

    def context_menu(self, pointer):
        self.heard.append(("menu", pointer.space))

    def cancel(self):
        was, self.busy = self.busy, False
        return was


@pytest.fixture
def canvas(qtbot):
    qtbot.addWidget(canvas := Canvas())
    canvas.tools.set_usual(Listener())
    canvas.resize(640, 480)
    with qtbot.waitExposed(canvas):
        canvas.show()
    return canvas


def scroll(canvas, turn, moved=(0, 0), keys=PLAIN):
    phase = Qt.ScrollPhase.ScrollUpdate if any(moved) else Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(AT, AT, QPoint(*moved), QPoint(0, turn), Qt.NoButton, keys, phase, False)
    QApplication.sendEvent(canvas, event)


def test_the_wheel_zooms_at_the_pointer_and_back(canvas):
    held, scale = canvas.to_map(AT), canvas.scale
    for turn in [120] * 8 + [-120] * 8:
        before = canvas.scale
        scroll(canvas, turn)
        assert (canvas.scale > before) == (turn > 0)
        assert (canvas.to_screen(held) - AT).manhattanLength() <= 1
    assert canvas.scale == scale


def test_a_trackpad_pans_and_zooms_with_control(canvas):
    corner, scale = canvas.to_screen((0, 0)), canvas.scale
    scroll(canvas, 120, (12, -30))
    assert (canvas.to_screen((0, 0)) - corner, canvas.scale) == (QPointF(12, -30), scale)
    scroll(canvas, 120, (0, 30), Qt.ControlModifier)
    assert canvas.scale > scale


def test_the_small_steps_of_a_pinch_add_up(canvas):
    held, scale, pad = canvas.to_map(AT), canvas.scale, QPointingDevice.primaryPointingDevice()
    for _ in range(70):
        pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, pad, 2, AT, AT, AT, 0.01, QPointF())
        QApplication.sendEvent(canvas, pinch)
    assert canvas.scale == pytest.approx(2 * scale, abs=1)
    assert (canvas.to_screen(held) - AT).manhattanLength() <= 1


@pytest.mark.parametrize("button", [RIGHT, Qt.MiddleButton])
def test_a_drag_pans_and_opens_no_menu(canvas, button):
    corner = canvas.to_screen((0, 0))
    QTest.mousePress(canvas, button, pos=QPoint(100, 100))
    QTest.mouseMove(canvas, QPoint(160, 130))
    QTest.mouseRelease(canvas, button, pos=QPoint(160, 130))
    assert canvas.to_screen((0, 0)) - corner == QPointF(60, 30)
    assert canvas.tool.heard == []
    QTest.mouseClick(canvas, RIGHT, pos=canvas.to_screen((4.5, 2.5)).toPoint())
    assert canvas.tool.heard == [("menu", (4, 2))]


def test_escape_aborts_a_drag_and_only_then_is_passed_on(canvas):
    escapes, at = [], canvas.to_screen((3.5, 3.5)).toPoint()
    canvas.tools.escaped.connect(lambda: escapes.append(1))
    QTest.mousePress(canvas, LEFT, pos=at)
    QTest.keyClick(canvas, Qt.Key_Escape)
    QTest.mouseRelease(canvas, LEFT, pos=at)
    assert (canvas.tool.heard, escapes) == ([("press", (3, 3))], [])
    QTest.keyClick(canvas, Qt.Key_Escape)
    assert escapes == [1]


def test_it_fits_until_the_gm_steers(canvas):
    small = canvas.scale
    canvas.resize(1000, 800)
    assert canvas.scale > small
    canvas.zoom_by(1000)
    canvas.resize(640, 480)
    assert canvas.scale == NEAREST
    canvas.ensure_visible(Body(28, 1))
    assert canvas.rect().contains(canvas.to_screen((28.5, 1.5)).toPoint())
    canvas.pan_by(QPointF(1e6, 1e6))
    assert canvas.rect().contains(canvas.to_screen((0, 0)).toPoint())
    canvas.fit()
    assert canvas.scale == small


def test_a_zoom_shows_at_once_and_sharpens_by_itself(canvas, qtbot):
    canvas.show_view(everything())
    canvas.flush()
    canvas.zoom_by(2.3)
    rough = pixels(canvas.grab().toImage())
    qtbot.waitUntil(lambda: not canvas.renderer.low_quality)
    QApplication.processEvents()
    sharp = pixels(canvas.screen().grabWindow(canvas.winId()).toImage())
    assert 0 < np.abs(rough - sharp).mean() < 10
    assert np.array_equal(sharp, pixels(canvas.grab().toImage()))


def test_a_picture_appears_when_it_is_decoded(canvas, qtbot):
    canvas.show_view(View(Board(width=6, height=6, picture=halves())))
    at = canvas.to_screen((4.5, 1.5)).toPoint()
    qtbot.waitUntil(lambda: canvas.grab().toImage().pixelColor(at).name() == "#0000ff")


def test_pointing_at_a_note_shows_its_text(canvas):
    canvas.show_view(View(Board(), pins=(PinView(1, (5, 5), "<b>Trap", note=True),)))
    at = canvas.to_screen((5, 5)).toPoint()
    QApplication.sendEvent(canvas, QHelpEvent(QEvent.ToolTip, at, canvas.mapToGlobal(at)))
    assert "&lt;b&gt;Trap" in QToolTip.text()
    QToolTip.hideText()


def test_keys_zoom_fit_and_hide_the_grid(gm):
    at = gm(Encounter())
    QApplication.processEvents()
    fitted = at.canvas.scale
    at.key("+")
    assert at.canvas.scale > fitted
    at.key("F")
    assert at.canvas.scale == fitted
    at.key("-")
    assert at.canvas.scale < fitted
    at.key("Ctrl+G")
    assert not at.canvas.renderer.look.grid


def export(at, qtbot, entry, path):
    at.choose(entry)
    dialog = next(each for each in at.workspace.findChildren(QFileDialog) if each.isVisible())
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.focusWidget().setText(str(path))
    dialog.accept()
    qtbot.waitUntil(lambda: not at.workspace.findChild(QProgressDialog))


def test_the_file_menu_exports_and_says_why_it_cannot(gm, qtbot, tmp_path):
    at = gm(Encounter(board=Board(width=4, height=3)))
    export(at, qtbot, "PNG picture…", tmp_path / "hall")
    assert QImage(str(tmp_path / "hall.png")).size().toTuple() == (400, 300)
    export(at, qtbot, "PDF on Letter…", tmp_path / "hall.pdf")
    assert (tmp_path / "hall.pdf").read_bytes().startswith(b"%PDF")
    (tmp_path / "hall.pdf").chmod(0o444)
    export(at, qtbot, "PDF on A4…", tmp_path / "hall.pdf")
    assert "read-only" in at.workspace.findChild(QMessageBox).text()


def test_print_sends_the_sheets_to_the_printer(gm, qtbot, tmp_path):
    from PySide6.QtPrintSupport import QPrintDialog

    at = gm(Encounter(board=Board(width=12, height=3)))
    at.choose("Print the map…")
    dialog = at.workspace.findChild(QPrintDialog)
    dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
    dialog.done(QPrintDialog.DialogCode.Accepted)
    qtbot.waitUntil(lambda: not at.workspace.findChild(QProgressDialog))
    assert (tmp_path / "printed.pdf").read_bytes().count(b"/MediaBox") == 2
