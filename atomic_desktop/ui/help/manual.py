"""The manual, read from the same pages that the repository shows."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QDesktopServices,
    QImage,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from atomic_desktop.files.resources import shipped
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import column, named, row

PAGES = (
    "start", "battle", "maps", "map-view", "importing", "characters", "typing", "evening",
    "adventure", "journal", "fog", "players", "forecast", "exports", "files", "rules", "atlanta",
)  # fmt: skip
_PICTURE_WIDTH = 700


def manual_folder() -> Path:
    return shipped("docs")


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Manual")
        self.resize(1000, 680)
        self._paths = [manual_folder() / f"{page}.md" for page in PAGES]
        self._texts = [path.read_text(encoding="utf-8") for path in self._paths]
        self.search = named(QLineEdit(placeholderText="Search"), "Search")
        self.pages = named(QListWidget(), "Pages")
        self.pages.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts])
        self.pages.setWordWrap(True)
        self.pages.setSpacing(3)
        for side in (self.search, self.pages):
            side.setFixedWidth(210)
        self.page = QTextBrowser(openLinks=False)
        self.setLayout(row(column(self.search, self.pages), self.page, margin=12))
        self.pages.currentRowChanged.connect(lambda index: self._show(self._paths[index]))
        self.page.anchorClicked.connect(self._on_anchor_clicked)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find)
        self.pages.setCurrentRow(0)

    def _show(self, path: Path) -> None:
        self.page.setSource(QUrl.fromLocalFile(path), QTextDocument.ResourceType.MarkdownResource)
        _lay_out(self.page.document(), path.parent, self.devicePixelRatio())
        self._find()

    def _on_anchor_clicked(self, link: QUrl) -> None:
        path = manual_folder() / link.path()
        if not link.isRelative():
            QDesktopServices.openUrl(link)
        elif path in self._paths:
            self.pages.setCurrentRow(self._paths.index(path))
        elif path.suffix == ".md" and path.is_file():
            self._show(path)

    def _filter(self, wanted: str) -> None:
        found = [wanted.casefold() in text.casefold() for text in self._texts]
        for index, has in enumerate(found):
            self.pages.setRowHidden(index, not has)
        if any(found) and not found[self.pages.currentRow()]:
            self.pages.setCurrentRow(found.index(True))
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self._find()

    def _find(self) -> None:
        if (wanted := self.search.text()) and not self.page.find(wanted):
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(wanted)


def _lay_out(document: QTextDocument, folder: Path, ratio: float) -> None:
    """Styles a page, since Qt's Markdown has no style sheet and shows pictures at full size."""
    document.setDocumentMargin(18)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            style = frame.format()
            style.setCellPadding(4)
            style.setBorderCollapse(True)
            style.setBorderBrush(QColor(theme.current().line))
            frame.setFormat(style)
    block = document.begin()
    while block.isValid():
        cursor, spacing = QTextCursor(block), block.blockFormat()
        if spacing.headingLevel():
            spacing.setTopMargin(18)
            spacing.setBottomMargin(6)
            cursor.setBlockFormat(spacing)
        for run in block.textFormats():
            if run.format.isImageFormat():
                picture = run.format.toImageFormat()
                image = QImage(str(folder / picture.name()))
                picture.setWidth(min(image.width(), _PICTURE_WIDTH))
                # Qt would shrink a screenshot by dropping pixels, which garbles its text.
                smooth = Qt.TransformationMode.SmoothTransformation
                image = image.scaledToWidth(round(picture.width() * ratio), smooth)
                kind = QTextDocument.ResourceType.ImageResource
                document.addResource(kind, QUrl(picture.name()), image)
                spacing.setTopMargin(12)
                spacing.setBottomMargin(12)
                cursor.setBlockFormat(spacing)
                cursor.setPosition(block.position() + run.start)
                cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(picture)
        block = block.next()
