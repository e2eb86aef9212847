"""EVENTS=20000 makes it a long run, and SEED another one."""

import os

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from atomic_desktop.ui.widgets import theme
from tests.ui.monkey import Monkey, live_widgets


@pytest.mark.qt_log_ignore("Mouse event at .* occurs outside target window", extend=True)
def test_random_events_raise_nothing_and_leak_no_widgets(qapp, monkeypatch):
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    events, before = int(os.environ.get("EVENTS", 2000)), live_widgets()
    monkey = Monkey(int(os.environ.get("SEED", 1)))
    try:
        monkey.play(events)
    finally:
        monkey.go_home()
        monkey.window.close()
        monkey.window.deleteLater()
        theme.choose(qapp, light=False)
    print(f"{monkey.events} events made {monkey.steps} steps")
    assert monkey.steps > events / 100
    del monkey
    assert live_widgets() <= before
