"""A small picture of a combat: the two sides, with four Fate dice between them."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.render.paint.colours import BLUE, GOLD, RED
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.widgets.theme import DARK

_MOST = 5


def draw_combat(combat: Combat, size: QSize) -> QImage:
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
    image.fill(QColor(DARK.deep))
    unit = min(image.width() / 6.4, image.height() / 5)
    foes = [(each.icon, each.fighting) for each in combat.opponents.values()]
    players = [(each.icon, not each.taken_out) for each in combat.characters.values()]
    dice = [(face, True) for face in ("plus-thick", "minus-thick", "", "plus-thick")]
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(image.width() / 2, image.height() / 2)
        painter.scale(unit, unit)
        for top, things, colour, corner in (
            (-2.1, foes[:_MOST], RED, 0.5),
            (-0.5, dice, GOLD, 0.18),
            (1.1, players[:_MOST], BLUE, 0.5),
        ):
            for at, (icon, fighting) in enumerate(things):
                box = QRectF(1.18 * (at - len(things) / 2) + 0.09, top, 1, 1)
                painter.setPen(QPen(QColor(colour if fighting else DARK.line), 0.06))
                painter.setBrush(QColor(DARK.card))
                painter.drawRoundedRect(box, corner, corner, Qt.SizeMode.AbsoluteSize)
                if icon:
                    ink = DARK.text if fighting else DARK.faint
                    draw_icon(painter, icon, box.adjusted(0.19, 0.19, -0.19, -0.19), ink)
    return image
