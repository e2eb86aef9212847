"""The one file dialog, whatever is opened or written."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QSplitter, QToolButton, QWidget

from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets import theme

PICTURE_PATTERNS = "*.png *.jpg *.jpeg *.jfif *.webp"
MAP_PATTERNS = f"*.dd2vtt *.df2vtt *.uvtt {PICTURE_PATTERNS}"
_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus-outline",
    "listModeButton": "view-grid-outline",
    "detailModeButton": "format-list-bulleted",
}


def file_name(title: str, suffix: str) -> str:
    """A name to offer, which every system takes."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", title)[:80].strip() + suffix


def file_dialog(
    parent: QWidget,
    title: str,
    filters: str,
    chosen: Callable[[str], object],
    *,
    save_as: str = "",
    folder: Path | None = None,
) -> QFileDialog:
    """Asks for a file that exists or, given a name to offer, for one to write."""
    dialog = QFileDialog(parent, title, str(folder or recent.usual_folder()), filters)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix[1:])
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    # Where the system has no dialog, Qt's own has black arrows and cuts off its places.
    for each in dialog.findChildren(QToolButton):
        if name := _ICONS.get(each.objectName()):
            each.setIcon(theme.icon(name))
    for splitter in dialog.findChildren(QSplitter):
        splitter.widget(0).setMinimumWidth(140)  # type: ignore[union-attr]
    dialog.resize(820, 500)
    # Not `fileSelected`, which comes while the dialog is still showing.
    dialog.accepted.connect(lambda: chosen(dialog.selectedFiles()[0]))
    return dialog
