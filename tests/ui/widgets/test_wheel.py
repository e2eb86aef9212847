"""Scroll events as each system sends them, on each widget that zooms."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication, QInputDevice, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from atomic_desktop.render.cache.mipmaps import mipmaps_of
from atomic_desktop.ui.battle.canvas.canvas import Canvas
from atomic_desktop.ui.importing.grid_view import GridView
from tests.render.samples import halves
from tests.ui.driver import PLAIN

AT = QPointF(310, 170)
MOUSE, PAD = QInputDevice.DeviceType.Mouse, QInputDevice.DeviceType.TouchPad
NO_PHASE, UPDATE = Qt.ScrollPhase.NoScrollPhase, Qt.ScrollPhase.ScrollUpdate


@pytest.fixture(params=["map", "grid"])
def view(request, qtbot):
    widget = Canvas() if request.param == "map" else GridView(_picture(), (240, 240), [])
    qtbot.addWidget(widget)
    widget.resize(640, 480)
    with qtbot.waitExposed(widget):
        widget.show()
    return widget


def _picture():
    mipmaps = mipmaps_of(halves().blob)
    mipmaps.load()
    return mipmaps


def corner(view):
    return view.to_screen((0, 0) if isinstance(view, Canvas) else QPointF())


def scroll(view, kind, phase, turns, time=0):
    finger, can = QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll
    device = QPointingDevice("pointer", 7, kind, finger, can, 1, 3)
    for turn in turns:
        event = QWheelEvent(
            AT, AT, QPoint(), QPoint(0, turn), Qt.NoButton, PLAIN, phase, False,
            Qt.MouseEventNotSynthesized, device,
        )  # fmt: skip
        event.setTimestamp(time)
        QApplication.sendEvent(view, event)


@pytest.mark.parametrize(
    ("system", "kind", "turns"),
    [
        ("wayland", PAD, [120]),
        ("wayland", PAD, [15] * 8),
        ("cocoa", PAD, [120]),
        ("cocoa", PAD, [2, 14, 46, 58]),
        ("windows", MOUSE, [15, 30, 15, 60]),
        ("windows", MOUSE, [40] * 3),
        ("xcb", MOUSE, [8] * 15),
    ],
)
def test_any_wheel_zooms_as_far_as_it_turns(view, monkeypatch, system, kind, turns):
    before = view.scale
    scroll(view, MOUSE, NO_PHASE, [120])
    notch = view.scale
    view.fit()
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: system)
    scroll(view, kind, NO_PHASE, turns)
    assert before < view.scale == pytest.approx(notch)


@pytest.mark.parametrize(
    ("system", "kind", "phase", "turns"),
    [
        ("wayland", PAD, UPDATE, [120]),
        ("cocoa", PAD, UPDATE, [30, 60]),
        ("xcb", PAD, NO_PHASE, [30, 60]),
        ("windows", MOUSE, NO_PHASE, [3, 17, 30, 120]),
    ],
)
def test_any_trackpad_pans(view, monkeypatch, system, kind, phase, turns):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: system)
    scale, was = view.scale, corner(view)
    scroll(view, kind, phase, turns)
    assert view.scale == scale
    assert (corner(view) - was).toTuple() == pytest.approx((0, sum(turns) / 2), abs=2)


def test_the_wheel_zooms_after_the_trackpad_has_panned(view):
    scale = view.scale
    scroll(view, MOUSE, NO_PHASE, [7, 31])
    scroll(view, MOUSE, NO_PHASE, [60, 60], time=1000)
    assert view.scale > scale
