"""The Scenes tab: the list, and what can be done to a scene."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atomic.commands.adventure.scene_list import (
    DeleteScene,
    MoveScene,
    RenameScene,
    SetPublicTitle,
)
from atomic_desktop.atomic.commands.adventure.scenes import (
    DuplicateScene,
)
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.commands import Command
from atomic_desktop.ui.battle.adventure.scenes.files import SceneFileActions, is_plain_picture
from atomic_desktop.ui.battle.adventure.scenes.list_view import SceneList
from atomic_desktop.ui.battle.adventure.scenes.rows import SceneModel, title_box
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.adventure.scenes.travel import PartyTravel
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.inspector.target import attempt
from atomic_desktop.ui.widgets.cards import icon_button
from atomic_desktop.ui.widgets.inline_edit import OverlayEditor
from atomic_desktop.ui.widgets.text import button, column, label, row, tip
from atomic_desktop.ui.widgets.typed_text import after_keeping_text


class ScenesPanel(QWidget):
    def __init__(
        self, context: BattleContext, travel: PartyTravel, files: SceneFileActions
    ) -> None:
        super().__init__()
        self._context, self._travel, self._files = context, travel, files
        self.model = SceneModel(context)
        self.list = scenes = SceneList(self.model)
        scenes.picked.connect(travel.look_at)
        scenes.confirmed.connect(travel.take_party)
        scenes.renaming.connect(self._rename)
        scenes.deleted.connect(lambda scene: self._perform(DeleteScene(scene)))
        scenes.moved.connect(lambda scene, to: self._perform(MoveScene(scene, to)))
        scenes.dismissed.connect(context.canvas.setFocus)
        scenes.files_dropped.connect(self._on_files_dropped)
        scenes.customContextMenuRequested.connect(self._on_right_click)
        workspace = context.workspace
        add = button(
            "Add a scene",
            lambda: workspace.menu("adventure.add").popup(_under(add)),
            icon="plus",
        )
        entrance = button(
            "Entrance",
            workspace.action_by_id("place_entrance").trigger,
            icon="location-enter",
            help="Place one here. The party arrives there, and it can lead to another scene.",
        )
        more = icon_button(
            "dots-vertical",
            "More for this scene",
            lambda: self._open_menu(context.session.state.open_scene, _under(more)),
        )
        self._hint = label(
            "Drop maps, pictures or saved encounters on this list. The players’ screen stays with "
            "the party while you look at another scene.",
            "muted",
            wrap=True,
        )
        self.setLayout(
            column(row(add, entrance, None, more, spacing=6), scenes, self._hint, margin=9)
        )
        context.changed.connect(self._refresh)
        context.session.closing.connect(self._cancel_renaming)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.list.scrollTo(self.list.currentIndex())

    def _refresh(self) -> None:
        state, model = self._context.session.state, self.model
        model.refresh()
        self.list.setCurrentIndex(model.index(model.ids.index(state.open_scene)))
        self._hint.setVisible(len(model.ids) < 4)

    def _perform(self, command: Command[Encounter]) -> None:
        context = self._context
        after_keeping_text(context.workspace, lambda: context.session.perform(command))

    def _new_menu(self) -> QMenu:
        menu = QMenu(self, toolTipsVisible=True)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _on_right_click(self, at: QPoint) -> None:
        scene, where = self.list.scene_at(at), self.list.viewport().mapToGlobal(at)
        if scene is None:
            self._context.workspace.menu("adventure.add").popup(where)
        else:
            self._open_menu(scene, where)

    def _open_menu(self, scene: int, at: QPoint) -> None:
        state, menu = self._context.session.state, self._new_menu()
        if scene != state.party_scene:
            menu.addAction("Take the party here", lambda: self._travel.take_party(scene))
            menu.addAction("Show the players, and move nobody", lambda: self._travel.turn_to(scene))
            menu.addSeparator()
        menu.addAction("Rename", lambda: self._rename(scene))
        public = menu.addAction("Name it for the players", lambda: self._name_for_players(scene))
        public.setToolTip(
            tip("Their screen and their recap give this name when the party arrives.")
        )
        menu.addAction("Duplicate", lambda: self._perform(DuplicateScene(scene)))
        menu.addAction("Save as a file of its own…", lambda: self._files.save_alone(scene))
        menu.addSeparator()
        delete = menu.addAction("Delete", lambda: self._perform(DeleteScene(scene)))
        delete.setEnabled(len(state.scenes) > 1)
        menu.popup(at)

    def _on_files_dropped(self, paths: list[Path], at: QPoint) -> None:
        if not any(map(is_plain_picture, paths)):
            self._files.add_files(paths)
            return
        menu = self._new_menu()
        menu.addAction("As a map, with a grid", lambda: self._files.add_files(paths))
        menu.addAction("As just a picture", lambda: self._files.add_files(paths, grid=False))
        menu.popup(at)

    def _rename(self, scene: int) -> None:
        title = scene_title(self._context.session.state, scene)
        self._edit(scene, "Title of the scene", title, RenameScene)

    def _name_for_players(self, scene: int) -> None:
        title = self._context.session.state.scene(scene).public_title
        editor = self._edit(scene, "Title for the players", title, SetPublicTitle)
        editor.setPlaceholderText("What the players call it")

    def _edit(
        self, scene: int, name: str, title: str, command: Callable[[int, str], AtomicCommand]
    ) -> OverlayEditor:
        def take(title: str) -> None:
            if reason := attempt(self._context, command(scene, title)):
                raise ValueError(reason)

        self._cancel_renaming()
        index = self.model.index(self.model.ids.index(scene))
        self.list.scrollTo(index)
        editor = OverlayEditor(self.list.viewport(), name, title, take, 0)
        editor.setGeometry(title_box(self.list.visualRect(index)).adjusted(-6, -3, 0, 4))
        return editor

    def _cancel_renaming(self) -> None:
        for editor in self.findChildren(OverlayEditor):
            editor.cancel()


def _under(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(widget.rect().bottomLeft())
