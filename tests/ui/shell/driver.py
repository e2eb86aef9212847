"""A GM's hands on the whole window: its keys, message boxes and file dialogs."""

import threading

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox

from atomic_desktop import api
from atomic_desktop.ui.shell.window import Window
from tests.ui.actions import titled


def process_events():
    """Also waits for a save, which a test can hold up with `slow_disk`."""
    QApplication.processEvents()
    while running := [it for it in threading.enumerate() if it.name == "save"]:
        if hasattr(running[0], "held"):
            break
        running[0].join(0.01)
        QApplication.processEvents()
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class ShellDriver:
    def __init__(self, path=None):
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        self.window = Window()
        self.window.start(path)
        process_events()

    @property
    def encounter(self):
        return self.window.document.encounter

    def showing(self, kind):
        process_events()
        return [each for each in self.window.findChildren(kind) if each.isVisible()]

    @property
    def message(self):
        return "".join(box.text() for box in self.showing(QMessageBox))

    def key(self, keys):
        self.window.activateWindow()
        process_events()
        QTest.keySequence(self.window, QKeySequence(keys))
        process_events()

    def push(self, name):
        (button,) = [
            each
            for each in self.showing(QAbstractButton)
            if name in (each.text(), each.accessibleName())
            and each.window() is (QApplication.activeModalWidget() or self.window)
        ]
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)
        process_events()

    def choose(self, name):
        titled(self.window, name).trigger()
        process_events()

    def name_file(self, path):
        (dialog,) = self.showing(QFileDialog)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        process_events()

    def perform(self, command):
        assert self.window.workspace.session.perform(command)

    def wound(self, hp):
        self.perform(api.ChangeHp((1,), f"={hp}"))

    def die(self):
        """Leaves the recovery store as a kill would: written, unlocked and not put away."""
        if document := self.window.document:
            recorder = document.autosaver.recorder()
            recorder._thread.submit(lambda it=recorder: it._store.close()).result()
            document.autosaver.close = lambda kind: None
        self.leave()

    def leave(self):
        if self.window:
            self.window.show_welcome()
            self.window.close()
            self.window.deleteLater()
            self.window = None
            process_events()
