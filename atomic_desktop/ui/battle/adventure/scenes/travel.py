"""Takes the party to another scene, and back."""

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.adventure.going import GoTo, LeaveBy, ShowScene
from atomic_desktop.atomic.commands.adventure.scenes import AddScene, blank_scene
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import Travelled
from atomic_desktop.core.commands import Command, Done, resolve
from atomic_desktop.core.macro import Macro
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.typed_text import after_keeping_text


class PartyTravel(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context, self._session = context, context.session

    def take_party(self, scene: int, entrance: int | None = None) -> None:
        self._go(GoTo(scene, entrance))

    def leave_by(self, entrance: int) -> None:
        self._go(LeaveBy(entrance))

    def turn_to(self, scene: int) -> None:
        """Shows the players a scene where some of the party stayed behind."""
        self._go(ShowScene(scene))

    def look_at(self, scene: int) -> None:
        after_keeping_text(self._context.workspace, lambda: self._context.open_scene(scene))

    def look_at_party(self) -> None:
        self.look_at(self._session.state.party_scene)

    def back(self) -> None:
        """Takes the GM back to the party or, from there, the party to where it came from."""
        state = self._session.state
        if not state.party_is_here:
            self.look_at_party()
        elif (scene := came_from(state)) is None:
            self._context.noticed.emit("The party has not come here from another scene")
        else:
            self._go(GoTo(scene, back=True))

    def brawl(self) -> None:
        """Adds a blank grid and takes the party there, as one step, ready for foes to be added."""
        after_keeping_text(self._context.workspace, self._start_brawl)

    def _start_brawl(self) -> None:
        context, add = self._context, AddScene(blank := blank_scene("Brawl"))
        added = resolve(self._session.state, add)
        if not isinstance(added, Done):
            self._session.perform(add)  # It shows the refusal.
            return
        space = blank.board.width // 4, blank.board.height // 2
        go = GoTo(added.state.scenes[-1].id, space=space)
        context.set_mode("play")
        if self._session.perform(Macro((add, go), "Start a brawl")):
            context.select(context.encounter.tokens)
            library = context.workspace.action_by_id("character_library")
            library.trigger()

    def _go(self, command: Command[Encounter]) -> None:
        def go() -> None:
            self._context.set_mode("play")
            self._session.perform(command)

        after_keeping_text(self._context.workspace, go)


def came_from(state: Encounter) -> int | None:
    """The scene before the party's on its way here. A return to a scene cuts the way short."""
    trail: list[int] = []
    for event in state.log:
        if isinstance(event, Travelled):
            trail = trail or [event.origin]
            if event.destination in trail:
                del trail[trail.index(event.destination) :]
            trail.append(event.destination)
    others = {scene.id for scene in state.scenes} - {state.party_scene}
    return next((scene for scene in reversed(trail) if scene in others), None)
