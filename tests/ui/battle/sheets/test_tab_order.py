from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from atomic_desktop.ui.widgets.forms.form import tab_in_layout_order
from atomic_desktop.ui.widgets.text import column, row
from tests.ui.monkey import item_wrappers


def test_tab_follows_the_layout_and_leaves_no_wrapper_to_dangle(qtbot):
    qtbot.addWidget(page := QWidget())
    last, middle, first = [QLineEdit(page) for _ in range(3)]
    page.setLayout(column(row(first, None, column(middle)), last))
    tab_in_layout_order(page)
    page.show()
    for here, then in (first, middle), (middle, last):
        here.setFocus()
        qtbot.keyClick(here, Qt.Key.Key_Tab)
        assert page.focusWidget() is then
    assert not item_wrappers()
