"""The model of the list of scenes, and how one of its rows is drawn."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QTransform
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from atomic_desktop.atomic.model.scene import Scene
from atomic_desktop.core.text import counted, listed
from atomic_desktop.render.paint.icons import draw_icon
from atomic_desktop.ui.battle.adventure.scenes.previews import THUMBNAIL, ScenePreviews
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.cards import Index, draw_line, fill_card, sized
from atomic_desktop.ui.widgets.text import tip

_PAD, _GAP, _LINE = 6, 4, 17
_TOP = QModelIndex()


class SceneFact(NamedTuple):
    icon: str
    text: str
    colour: str


class SceneModel(QAbstractListModel):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, self.previews = context, ScenePreviews(context)
        self.ids: list[int] = []
        self.previews.changed.connect(self._show_changes)

    def refresh(self) -> None:
        ids = [scene.id for scene in self._context.session.state.scenes]
        if ids != self.ids:
            self.beginResetModel()
            self.ids = ids
            self.endResetModel()
        self._show_changes()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def scene(self, index: Index) -> Scene:
        return self._context.session.state.scene(self.ids[index.row()])

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        roles = Qt.ItemDataRole
        if role not in (roles.DisplayRole, roles.AccessibleDescriptionRole, roles.ToolTipRole):
            return None
        scene = self.scene(index)
        title = scene_title(self._context.session.state, scene.id)
        if role == roles.DisplayRole:
            return title
        preview = self.previews.of(scene)
        lines = [*(it.text for it in self.facts(scene)), preview.damage or preview.picture_fault]
        text = "\n".join(filter(None, lines))
        return tip(f"{title}\n{text}") if role == roles.ToolTipRole else text

    def facts(self, scene: Scene) -> list[SceneFact]:
        """What matters most comes first."""
        state, preview = self._context.session.state, self.previews.of(scene)
        colours, facts = theme.current(), []
        if preview.damage or preview.picture_fault:
            what = "Damaged" if preview.damage else "Damaged picture"
            facts.append(SceneFact("alert", what, colours.bad))
        if scene.id == state.party_scene:
            facts.append(SceneFact("account-group", "The party is here", colours.accent))
        elif stayed := [it.name for it in state.party if state.scene_of(it.id) == scene.id]:
            facts.append(SceneFact("account", listed(stayed), colours.info))
        if preview.round is not None:
            facts.append(SceneFact("sword-cross", f"Battle, round {preview.round}", colours.bad))
        if scene.kind == "picture":
            facts.append(SceneFact("image-outline", "Picture", colours.muted))
        elif preview.size and not preview.damage:
            tokens = f" · {counted(preview.others, 'NPC')}" if preview.others else ""
            facts.append(SceneFact("grid", "{} × {}".format(*preview.size) + tokens, colours.muted))
        return facts

    def _show_changes(self) -> None:
        if self.ids:
            self.dataChanged.emit(self.index(0), self.index(len(self.ids) - 1))


def title_box(row: QRect) -> QRect:
    left = row.x() + THUMBNAIL.width() + 2 * _PAD + 2
    return QRect(left, row.y() + _PAD, row.right() - left - _PAD, 20)


class SceneDelegate(QStyledItemDelegate):
    def __init__(self, model: SceneModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, THUMBNAIL.height() + 2 * _PAD + _GAP)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        scene, box = self._model.scene(index), option.rect.adjusted(0, 0, -2, -_GAP)
        is_open, lit = scene.stored is None, option.state & QStyle.StateFlag.State_MouseOver
        painter.save()
        fill_card(painter, QRectF(box), outlined=is_open, lit=is_open or bool(lit))
        self._draw_thumbnail(painter, QRectF(QRect(box.topLeft(), THUMBNAIL)), scene)
        line = title_box(box)
        font = sized(option.font, 13, bold=True)
        draw_line(painter, line, index.data(), font, theme.current().text)
        line = QRect(line.x(), line.bottom() + 2, line.width(), _LINE)
        for icon, text, colour in self._model.facts(scene)[:2]:
            draw_icon(painter, icon, QRectF(line.x(), line.y() + 1.5, 14, 14), colour)
            draw_line(painter, line.adjusted(19, 0, 0, 0), text, sized(option.font, 11), colour)
            line.translate(0, _LINE)
        painter.restore()

    def _draw_thumbnail(self, painter: QPainter, box: QRectF, scene: Scene) -> None:
        box, preview = box.translated(_PAD, _PAD), self._model.previews.of(scene)
        colours, damaged = theme.current(), preview.damage or preview.picture_fault
        brush = QBrush(QColor(colours.deep))
        if not (preview.image.isNull() or damaged):
            scale, brush = box.width() / preview.image.width(), QBrush(preview.image)
            brush.setTransform(QTransform(scale, 0, 0, scale, box.x(), box.y()))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(brush)
        painter.drawRoundedRect(box, 5, 5)
        if damaged:
            draw_icon(painter, "image-broken-variant", box.adjusted(28, 14, -28, -14), colours.bad)
