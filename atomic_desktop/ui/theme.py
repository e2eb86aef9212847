"""The look of the frame. Widgets ask for a role; only this file knows the colours."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from atomic_desktop.render import colours, icons


@dataclass(frozen=True)
class Theme:
    deep: str
    panel: str
    card: str
    hover: str
    line: str
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    good: str
    bad: str
    info: str


DARK = Theme(
    deep="#131519",
    panel="#1d2027",
    card="#282c35",
    hover="#333845",
    line="#3a404d",
    text="#eceef2",
    muted=colours.GREY,
    faint="#6b7382",
    accent=colours.GOLD,
    on_accent="#1b1505",
    good=colours.GREEN,
    bad=colours.RED,
    info=colours.BLUE,
)
_current = DARK


def current() -> Theme:
    """Read it when painting or building a widget, never at import."""
    return _current


def icon(name: str, colour: str | None = None) -> QIcon:
    return icons.icon(name, colour or _current.text)


def apply(app: QApplication, theme: Theme = DARK) -> None:
    global _current
    _current = theme
    app.setStyle("Fusion")
    font = app.font()
    font.setFamilies(["Inter", *font.families()])
    font.setPixelSize(13)
    app.setFont(font)
    app.setPalette(_palette(theme))
    app.setStyleSheet(_style_sheet(theme))


def _palette(t: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(t.card), QColor(t.panel))
    for colour, roles in (
        (t.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (t.deep, (role.Base,)),
        (t.card, (role.AlternateBase, role.ToolTipBase)),
        (t.accent, (role.Highlight, role.Accent, role.Link)),
        (t.on_accent, (role.HighlightedText,)),
        (t.faint, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(t.faint))
    return palette


def _style_sheet(t: Theme) -> str:
    return f"""
    QMenuBar {{ background: {t.deep}; color: {t.muted}; }}
    QMenuBar::item {{ padding: 5px 10px; }}
    QMenuBar::item:selected {{ background: {t.card}; color: {t.text}; }}
    QMenu {{ background: {t.card}; border: 1px solid {t.line}; padding: 4px; }}
    QMenu::item {{ padding: 5px 22px 5px 12px; border-radius: 4px; }}
    QMenu::item:selected {{ background: {t.line}; color: {t.text}; }}
    QMenu::item:disabled {{ color: {t.faint}; }}
    QMenu::separator {{ height: 1px; background: {t.line}; margin: 4px 6px; }}
    QToolTip {{ background: {t.card}; color: {t.text}; border: 1px solid {t.line}; padding: 5px; }}
    QToolBar {{ background: {t.panel}; border: none; padding: 4px 8px; spacing: 3px; }}
    QToolBar::separator {{ background: {t.line}; width: 1px; margin: 7px 6px; }}
    QMainWindow::separator {{ background: {t.deep}; width: 3px; height: 3px; }}
    QPushButton, QToolButton {{
        background: {t.card}; border: 1px solid transparent; border-radius: 7px; padding: 6px 12px;
    }}
    QToolButton {{ background: transparent; padding: 5px; }}
    QPushButton:hover, QToolButton:hover {{ background: {t.hover}; }}
    QPushButton:focus, QToolButton:focus {{ border-color: {t.muted}; outline: none; }}
    QPushButton:checked, QToolButton:checked {{ background: {t.hover}; border-color: {t.accent}; }}
    QToolButton::menu-indicator, QPushButton::menu-indicator {{ image: none; width: 0; }}
    QToolButton[role="card"] {{ background: {t.card}; }}
    QToolButton[role="card"]:hover {{ background: {t.hover}; }}
    QPushButton[role="primary"], QPushButton:default, QToolButton[role="mode"]:checked {{
        background: {t.accent}; color: {t.on_accent}; font-weight: 600;
    }}
    QToolButton[role="mode"] {{ background: {t.card}; font-weight: 600; padding: 5px 16px; }}
    QPushButton:disabled {{ background: {t.card}; color: {t.faint}; }}
    QLineEdit, QPlainTextEdit {{
        background: {t.deep}; border: 1px solid {t.line}; border-radius: 6px; padding: 4px 6px;
    }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {t.accent}; }}
    QLineEdit[role="bad"] {{ border-color: {t.bad}; }}
    QAbstractSpinBox, QComboBox {{ min-height: 24px; }}
    QListView[role="plain"], QScrollArea {{ background: transparent; border: none; outline: none; }}
    QFrame[role="card"] {{ background: {t.card}; border-radius: 8px; }}
    QFrame[role="panel"] {{ background: {t.panel}; border-radius: 10px; }}
    QFrame[role="floating"] {{
        background: {t.panel}; border: 1px solid {t.line}; border-radius: 10px;
    }}
    QLabel[role="title"] {{ font-size: 17px; font-weight: 600; }}
    QLabel[role|="big"] {{ font-size: 24px; font-weight: 600; }}
    QLabel[role="big-good"] {{ color: {t.good}; }}
    QLabel[role="big-accent"] {{ color: {t.accent}; }}
    QLabel[role="big-spent"] {{ color: {t.faint}; }}
    QLabel[role="strong"] {{ font-weight: 600; }}
    QLabel[role="heading"] {{ color: {t.muted}; font-weight: 600; }}
    QLabel[role="muted"] {{ color: {t.muted}; font-size: 12px; }}
    QLabel[role="spent"], QPushButton[role="spent"] {{ color: {t.faint}; }}
    QLabel[role="good"] {{ color: {t.good}; }}
    QLabel[role="bad"] {{ color: {t.bad}; }}
    QLabel[role="accent"] {{ color: {t.accent}; }}
    QCheckBox::indicator:unchecked {{
        border: 1px solid {t.faint}; border-radius: 2px; background: {t.deep};
    }}
    QTabWidget::pane {{ border: none; }}
    QTabBar::tab {{ color: {t.muted}; padding: 6px 12px; border-bottom: 2px solid transparent; }}
    QTabBar::tab:selected {{ color: {t.text}; border-color: {t.accent}; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 9px; }}
    QScrollBar:horizontal {{ height: 9px; }}
    QScrollBar::handle {{ background: {t.line}; border-radius: 3px; margin: 1px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    """
