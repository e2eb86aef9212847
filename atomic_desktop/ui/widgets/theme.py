"""The app's colours and style sheet. Widgets ask for a role; only this file knows the colours."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QColor, QFontDatabase, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from atomic_desktop.files.resources import shipped
from atomic_desktop.render.paint import colours, icons
from atomic_desktop.ui.user_data.settings import settings


@dataclass(frozen=True)
class Theme:
    deep: str
    panel: str
    card: str
    field: str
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
    field="#131519",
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
LIGHT = Theme(
    deep="#dcdfe5",
    panel="#eef0f4",
    card="#ffffff",
    field="#ffffff",
    hover="#e2e6ee",
    line="#c3c9d4",
    text="#1a1d24",
    muted="#525b6b",
    faint="#7d8695",
    accent="#a8620a",
    on_accent="#fffdf8",
    good="#167a42",
    bad="#c0322a",
    info="#1c64b5",
)
_current = DARK


def current() -> Theme:
    """The theme in use. Call this when painting or building a widget, never at import."""
    return _current


class _ThemedIcon(QIconEngine):
    """An icon that looks up its colour when drawn, so that it follows a change of theme."""

    def __init__(self, name: str, part: str) -> None:
        super().__init__()
        self._name, self._part = name, part

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._part)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return icons.icon(self._name, getattr(_current, self._part)).pixmap(size, 1.0, mode, state)

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        drawn = icons.icon(self._name, getattr(_current, self._part))
        drawn.paint(painter, rect, mode=mode, state=state)


@cache
def _themed(name: str, part: str) -> QIcon:
    return QIcon(_ThemedIcon(name, part))


def icon(name: str, colour: str | None = None) -> QIcon:
    """An icon by name, in the text colour unless another is given."""
    parts = {value: part for part, value in vars(_current).items()}
    part = parts.get(colour or _current.text)
    return _themed(name, part) if part else icons.icon(name, colour or "")


def choose(app: QApplication, *, light: bool) -> None:
    settings.put("light", light)
    apply(app)


def apply(app: QApplication) -> None:
    global _current
    _current = theme = LIGHT if settings.flag("light") else DARK
    app.setStyle("Fusion")
    font = app.font()
    if QFontDatabase.hasFamily("Inter"):
        font.setFamilies(["Inter"])
    font.setPixelSize(13)
    app.setFont(font)
    app.setPalette(_palette(theme))
    app.setStyleSheet(_style_sheet(theme) + _chip_styles(theme))


def _palette(t: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(t.card), QColor(t.panel))
    for colour, roles in (
        (t.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (t.field, (role.Base,)),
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
    tick = (shipped("resources") / "tick.svg").as_posix()
    return f"""
    QMenuBar {{ background: {t.deep}; color: {t.muted}; }}
    QMenuBar::item {{ padding: 5px 10px; }}
    QMenuBar::item:selected {{ background: {t.card}; color: {t.text}; }}
    QMenu {{ background: {t.card}; border: 1px solid {t.line}; padding: 4px; }}
    QMenu::item {{ padding: 5px 22px 5px 12px; border-radius: 4px; }}
    QMenu::item:selected {{ background: {t.line}; color: {t.text}; }}
    QMenu::item:disabled {{ color: {t.faint}; }}
    QMenu::indicator {{ width: 12px; height: 12px; left: 6px; }}
    QMenu::indicator:unchecked {{ border: 1px solid {t.faint}; border-radius: 3px; }}
    QMenu::indicator:exclusive:unchecked {{ border-radius: 7px; }}
    QMenu::icon {{ left: 6px; }}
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
        background: {t.field}; border: 1px solid {t.line}; border-radius: 6px; padding: 4px 6px;
    }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {t.accent}; }}
    QLineEdit[role="bad"] {{ border-color: {t.bad}; }}
    QLineEdit[role="changed"] {{ color: {t.good}; font-weight: 600; }}
    QLineEdit[role="bad-text"] {{ color: {t.bad}; }}
    QLineEdit[label] {{
        background: transparent; border-color: transparent; padding: 0; font-weight: 600;
        color: {t.text};
    }}
    QLineEdit[label="accent"] {{ color: {t.accent}; }}
    QLineEdit[label]:hover {{ border-color: {t.faint}; }}
    QLineEdit[label]:focus {{ background: {t.deep}; border-color: {t.accent}; }}
    QLineEdit[label][role="bad"]:focus {{ border-color: {t.bad}; }}
    QProgressBar[role="thin"] {{ background: {t.deep}; border: none; }}
    QProgressBar[role="thin"]::chunk {{ background: {t.accent}; }}
    QAbstractSpinBox, QComboBox {{ min-height: 24px; }}
    QListView[role="plain"], QScrollArea {{ background: transparent; border: none; outline: none; }}
    QFrame[role="card"] {{ background: {t.card}; border-radius: 8px; }}
    QFrame[role="strip"] {{ background: {t.panel}; border-bottom: 2px solid {t.info}; }}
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
    QLabel[role="small"] {{ color: {t.muted}; font-size: 11px; }}
    QLabel[role="spent"], QPushButton[role="spent"] {{ color: {t.faint}; }}
    QLabel[role="good"] {{ color: {t.good}; }}
    QLabel[role="bad"] {{ color: {t.bad}; }}
    QLabel[role="accent"] {{ color: {t.accent}; }}
    QCheckBox::indicator {{
        width: 12px; height: 12px; border: 1px solid {t.faint}; border-radius: 3px;
        background: {t.deep};
    }}
    QCheckBox::indicator:checked {{
        border-color: {t.accent}; background: {colours.GOLD}; image: url("{tick}");
    }}
    QCheckBox::indicator:checked:disabled {{ border-color: {t.faint}; background: {t.faint}; }}
    QScrollBar::handle:disabled {{ background: transparent; }}
    QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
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


def _chip_styles(t: Theme) -> str:
    """For the Atlanta table. A widget's `tone` is the colour of its text or bar."""
    tones = {tone: getattr(t, tone) for tone in ("muted", "accent", "good", "bad", "info")}
    toned = "".join(
        f"""
        QLabel[tone="{tone}"], QPushButton[tone="{tone}"] {{ color: {colour}; }}
        QPushButton[tone="{tone}"]:checked, QPushButton[role="chip-avatar"][tone="{tone}"] {{
            border-color: {colour};
        }}
        QProgressBar[tone="{tone}"]::chunk {{ background: {colour}; border-radius: 2px; }}"""
        for tone, colour in tones.items()
    )
    return f"""
    QPushButton[role|="chip"], QPushButton[role|="chip"]:checked {{
        background: {t.deep}; border-radius: 6px; padding: 0; font-size: 12px;
    }}
    QPushButton[role|="chip"]:hover {{ background: {t.line}; }}
    QPushButton[role="chip"], QPushButton[role="chip"]:checked {{ padding: 0 5px; height: 18px; }}
    QPushButton[role="chip-icon"] {{ background: transparent; width: 20px; height: 20px; }}
    QPushButton[role|="chip-text"], QPushButton[role|="chip-text"]:hover {{
        background: transparent; font-size: 13px; text-align: left; height: 20px;
    }}
    QPushButton[role="chip-text-strong"] {{ font-weight: 600; }}
    QPushButton[role="chip-avatar"] {{ border: 2px solid {t.faint}; border-radius: 12px; }}
    QPushButton[role="chip-box"] {{
        border-color: {t.faint}; border-radius: 3px; width: 12px; height: 12px;
    }}
    QPushButton[role="chip-box"]:hover {{ border-color: {t.text}; }}
    QPushButton[role="chip-box"]:checked {{
        background: {t.bad}; border-color: {t.faint}; border-radius: 3px;
    }}
    QPushButton[role="outlined"] {{ border-color: {t.line}; padding: 6px 10px; }}
    QPushButton[role="outlined"]:checked {{ background: {t.card}; border-color: {t.accent}; }}
    QFrame[role="card-outlined"], QFrame[role="card-plain"] {{
        background: {t.card}; border: 1px solid {t.card}; border-radius: 8px;
    }}
    QFrame[role="card-outlined"] {{ border-color: {t.accent}; }}
    QLabel[role="stat"] {{ font-size: 16px; font-weight: 600; }}
    QLabel[role="caption"] {{ color: {t.muted}; font-size: 11px; }}
    QLabel[role="on-primary"] {{ color: {t.on_accent}; font-weight: 600; }}
    QLabel[role="outcome"], QLabel[role="die"] {{ font-size: 22px; font-weight: 600; }}
    QLabel[role="die"] {{
        background: {t.deep}; border: 1px solid {t.line}; border-radius: 6px; padding: 0 2px;
    }}
    QLabel[role="dragged"] {{
        background: {t.accent}; color: {t.on_accent}; font-weight: 600;
        border-radius: 8px; padding: 6px;
    }}
    QProgressBar[role="odds"] {{ background: {t.line}; border: none; border-radius: 2px; }}
    QProgressBar[role="successes"] {{
        background: transparent; border: none; color: {t.text};
        font-size: 12px; font-weight: 600; text-align: center;
    }}
    QProgressBar[role="successes"]::chunk {{ background: #80{t.bad[1:]}; border-radius: 5px; }}
    {toned}
    QLabel[tone="spent"], QPushButton[tone="spent"] {{
        color: {t.faint}; text-decoration: line-through;
    }}
    QPushButton[tone][role]:focus {{ border-color: {t.text}; }}
    """
