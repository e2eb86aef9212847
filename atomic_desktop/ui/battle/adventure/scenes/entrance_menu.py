"""The menu of an entrance: going through it, linking it, naming it and removing it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from atomic_desktop.atomic.commands.adventure.entrances import (
    ChangeEntrance,
    LinkEntrance,
    RemoveEntrance,
)
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import Entrance, Scene
from atomic_desktop.atomic.rules.scenes import scene_content
from atomic_desktop.core.commands import Command
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.adventure.scenes.travel import PartyTravel
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.forms.name_prompt import NamePrompt
from atomic_desktop.ui.widgets.text import caption


def entrance_name(entrances: Sequence[Entrance], entrance: Entrance) -> str:
    number = f" {entrances.index(entrance) + 1}" if len(entrances) > 1 else ""
    return entrance.name or f"Entrance{number}"


class EntranceMenu:
    def __init__(self, context: BattleContext, travel: PartyTravel) -> None:
        self._context, self._travel = context, travel

    def fill(self, menu: QMenu, entrance: Entrance) -> None:
        state, link, travel = self._context.encounter, entrance.leads_to, self._travel
        if not state.party_is_here:
            come = partial(travel.take_party, state.open_scene, entrance.id)
            menu.addAction("Bring the party in here", lambda: come())
        if link:
            title = caption(scene_title(state, link.scene))
            if state.party_is_here:
                menu.addAction(f"Take the party to {title}", lambda: travel.leave_by(entrance.id))
            menu.addAction(f"Look at {title}", lambda: travel.look_at(link.scene))
        menu.addSeparator()
        menu.addMenu(links := QMenu("Leads to", menu))
        self._add(links, "Nowhere", LinkEntrance(entrance.id, None), link is None)
        for scene in state.scenes:
            if scene.id != state.open_scene:
                self._add_scene(links, entrance, scene)
        menu.addAction("Rename…", lambda: self._rename(entrance))
        menu.addAction("Remove", lambda: self._perform(RemoveEntrance(entrance.id)))

    def _add_scene(self, menu: QMenu, entrance: Entrance, scene: Scene) -> None:
        state, link = self._context.encounter, entrance.leads_to
        title, linked = scene_title(state, scene.id), bool(link and link.scene == scene.id)
        if scene.kind == "picture":
            self._add(menu, title, LinkEntrance(entrance.id, scene.id), linked)
            return

        def fill() -> None:
            """Only now, since the scene must be read for its entrances."""
            inner.clear()
            entrances = scene_content(state, scene.id).entrances
            for far in entrances:
                chosen = bool(link and link.entrance == far.id)
                command = LinkEntrance(entrance.id, scene.id, far.id)
                self._add(inner, entrance_name(entrances, far), command, chosen)
            if not entrances:
                command = LinkEntrance(entrance.id, scene.id)
                self._add(inner, "Wherever they first arrive", command, linked)

        menu.addMenu(inner := QMenu(caption(title), menu))
        inner.aboutToShow.connect(fill)

    def _add(self, menu: QMenu, text: str, command: LinkEntrance, chosen: bool) -> None:
        action = menu.addAction(caption(text), lambda: self._perform(command))
        action.setCheckable(True)
        action.setChecked(chosen)

    def _perform(self, command: Command[Encounter]) -> None:
        self._context.session.perform(command)

    def _rename(self, entrance: Entrance) -> None:
        def done(name: str) -> None:
            self._perform(ChangeEntrance(entrance.id, name=name))

        about = "Only you see its name."
        NamePrompt(self._context.workspace, "Name the entrance", about, entrance.name, done)
