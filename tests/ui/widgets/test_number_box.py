import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton, QToolTip, QVBoxLayout

from atomic_desktop.ui.widgets.number_box import DecimalBox, NumberBox, all_read


@pytest.fixture
def typed_in(qtbot):
    def type_in(box, text):
        dialog, ok = QDialog(), QPushButton("OK", default=True)
        layout = QVBoxLayout(dialog)
        for widget in (box, QLineEdit(), ok):
            layout.addWidget(widget)
        ok.clicked.connect(lambda: all_read(dialog) and dialog.accept())
        qtbot.addWidget(dialog)
        dialog.show()
        dialog.activateWindow()
        qtbot.waitUntil(box.hasFocus)
        box.selectAll()
        QTest.keyClicks(box, text)
        return dialog, ok

    return type_in


@pytest.mark.parametrize("tracking", [True, False])
@pytest.mark.parametrize(("text", "value"), [("12/2", 6), ("1,000", 1000), ("12 fire", 12)])
def test_a_box_reads_what_is_meant(typed_in, tracking, text, value):
    box = NumberBox(maximum=5000, prefix="Seed ", keyboardTracking=tracking)
    dialog, _ = typed_in(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert (box.value(), dialog.result()) == (value, QDialog.DialogCode.Accepted)


@pytest.mark.parametrize("text", ["2,5", "2.5", "5/2", "2.5 cm", "2.5cm"])
def test_a_decimal_box_takes_either_mark_and_its_own_unit(typed_in, text):
    box = DecimalBox(suffix=" cm")
    _dialog = typed_in(box, text)
    QTest.keyClick(box, Qt.Key.Key_Tab)
    assert (box.value(), box.text()) == (2.5, "2.50 cm")


@pytest.mark.parametrize("tracking", [True, False])
@pytest.mark.parametrize(
    ("text", "cause"),
    [("1.5", "not a whole number"), ("120", "Use 0 to 99, not 120"), ("2d6", "not dice")],
)
def test_refused_text_stays_with_its_cause_and_holds_the_dialog(typed_in, tracking, text, cause):
    box = NumberBox(value=7, keyboardTracking=tracking)
    dialog, ok = typed_in(box, text)
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Tab):
        QTest.keyClick(box, key)
        assert (box.value(), box.text()) == (7, text)
    QTest.mouseClick(ok, Qt.MouseButton.LeftButton)
    assert dialog.isVisible() and box.hasFocus() and cause in QToolTip.text()
    box.selectAll()
    QTest.keyClicks(box, "8")
    QTest.mouseClick(ok, Qt.MouseButton.LeftButton)
    assert (box.value(), dialog.isVisible()) == (8, False)
