"""The one way from an encounter to the players' screen. Only public things pass.

The screen shows the party's scene, whichever scene the GM has open.
"""

from dataclasses import replace

from PySide6.QtCore import QObject, QPointF, QRectF, QTimer, Signal

from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.parley import Plead
from atomic_desktop.atomic.commands.use_power import Use
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.players_view import PlayersViewer
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.atomic.views.public_previews import public_aim, public_path
from atomic_desktop.atomic.views.public_types import PlayersView, PublicLine, PublicPath
from atomic_desktop.board.model.spaces import Body, Point
from atomic_desktop.core.log import Log
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.battle.projector.line_test_tool import LineTest
from atomic_desktop.ui.players.auto_camera import AutoCamera, Mode
from atomic_desktop.ui.players.overlay_state import Showing
from atomic_desktop.ui.players.previews import Plan, bodies_in
from atomic_desktop.ui.players.screen import PlayersScreen
from atomic_desktop.ui.players.viewport import Shot
from atomic_desktop.ui.user_data.settings import settings

_CAMERA = "players/camera"
_KEPT: dict[str, Mode] = {"follow": "follow", "mirror": "mirror"}


class Feed(QObject):
    aimed = Signal()
    """Emitted after each update of the camera, whether or not the players were shown it."""

    def __init__(self, context: BattleContext, screen: PlayersScreen) -> None:
        super().__init__(context)
        self._context, self.screen = context, screen
        self.auto_camera = _new_camera()
        self._scene = context.encounter.party_scene
        self._cameras: dict[int, AutoCamera] = {}
        """Of the scenes that the party has left."""
        self.grid, self.turn_bar, self.coordinates = True, True, False
        self._viewer = PlayersViewer()
        self._viewed: tuple[object, PlayersView] | None = None
        self._log = context.session.state.log
        self._previewed: object = None
        self._picture: object = None
        self._last_plan: Plan | None = None
        """The preview last shown, which the next change may carry out."""
        self._pointed: list[Body] = []
        self._fresh = self._looked = True
        # The GM's own map answers first, and a burst of changes costs one picture.
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self.update)
        context.changed.connect(self._soon.start)
        context.session.prompted.connect(self._soon.start)
        context.previewed.connect(self._on_previewed)
        context.mode_changed.connect(self._hold_in_build)
        context.session.switched.connect(self._hold_in_build)
        context.changed.connect(self._follow_party)
        context.canvas.steered.connect(self._on_steered)
        screen.changed.connect(self._on_screen_changed)

    @property
    def running(self) -> bool:
        return self.screen.fed is self

    @property
    def shows_gms_map(self) -> bool:
        return self._context.session.state.party_is_here

    @property
    def steerable(self) -> bool:
        """Whether the GM's map is one that the players' camera moves over."""
        return self.shows_gms_map and not self._context.view.picture_only

    @property
    def party_scene_in_build(self) -> bool:
        return self._context.mode == "build" and self._context.session.state.party_is_here

    @property
    def _encounter(self) -> Encounter:
        """A command that waits for an answer in another scene shows the players nothing yet."""
        shown = self._context.encounter
        here = self.shows_gms_map and shown.open_scene == self._scene
        return shown if here else at_the_party(self._context.session.state)

    def start(self) -> None:
        self._hold()
        self.screen.fed, self._fresh = self, True
        self._log = self._context.session.state.log
        self.screen.changed.emit()

    def stop(self) -> None:
        if self.running:
            self.screen.fed = None
            self._hold()

    def forget_adventure(self) -> None:
        """For a change of file: stops, and forgets the maps and their cameras."""
        self.stop()
        self._scene, self._cameras, self._log = self._context.encounter.party_scene, {}, Log()
        self._start_afresh(_new_camera())

    def choose(self, mode: Mode) -> None:
        settings.put(_CAMERA, mode)
        self.auto_camera.choose(mode)
        self._looked = True
        self.update()

    def steer(self, shot: Shot) -> None:
        self.auto_camera.steer(shot)
        self.update()

    def pan(self, dx: float, dy: float) -> None:
        if shot := self.auto_camera.shot:
            self.steer(shot._replace(x=shot.x + dx, y=shot.y + dy))

    def ping(self, at: Point) -> None:
        if not self.shows_gms_map:
            return
        self._pointed = [Body(int(at[0]), int(at[1]))]
        self.update()
        if self.screen.live:
            self.screen.overlay_state.ping.start(at)

    def update(self) -> None:
        self._soon.stop()
        screen, overlay_state, log = (
            self.screen,
            self.screen.overlay_state,
            self._context.session.state.log,
        )
        before, self._log = self._log, log
        planned, self._last_plan = self._last_plan, None
        if not self.running or screen.place is None:
            return
        players, plan = self._players(), self._plan()
        picture = players.view.board.picture
        was, self._picture = self._picture, picture and picture.blob
        if self._picture not in (was, None) and screen.live and not self._fresh:
            self._hold()  # A new picture is a new map.
        tokens = {token.id: token for token in players.view.tokens}
        lines = public_lines(log.added_since(before))
        self._mirror(set(tokens))
        action = [*self._pointed, *bodies_in(plan, tokens)]
        action += [tokens[line.token].body for line in lines if line.shout and line.token in tokens]
        shot, self._pointed = self.auto_camera.aim(players, overlay_state.viewport, action), []
        if screen.live:
            if self._fresh:
                overlay_state.clear()
            elif public_lines(before.added_since(log)):
                overlay_state.clear_callouts()
            real = frozenset(key for key in tokens if self._encounter.tokens[key].miniature)
            showing = Showing(players, shot, plan, real, self.grid, self.coordinates)
            overlay_state.show(showing, glide=self.auto_camera.mode == "follow")
            overlay_state.call_out(lines, _carried_out(planned, lines, players))
            self._fresh = False
            self._context.mark_shown()
        # A plan is put away while the GM answers its questions.
        self._last_plan = plan or (planned if self._context.session.pending else None)
        self.aimed.emit()

    def _players(self) -> PlayersView:
        encounter, last = self._encounter, self._viewed
        if last is None or last[0] is not encounter:
            last = self._viewed = encounter, self._viewer.view(encounter)
        return last[1] if self.turn_bar else replace(last[1], round=None)

    def _plan(self) -> Plan | None:
        encounter = self._context.encounter
        match self._previewed if self.steerable else None:
            case Move() as move:
                return public_path(encounter, move.token, move.to)
            case Use() | Plead() as use:
                return public_aim(encounter, use)
            case LineTest() as test:
                return test.in_public(encounter)
        return None

    def _mirror(self, seen: set[int]) -> None:
        """Copies the GM's camera, unless an acting or selected token is unseen by the players."""
        context, acting = self._context, self._context.encounter.acting
        attended = {*context.selection, *([acting.id] if acting else [])}
        if self._looked and self.shows_gms_map and attended <= seen:
            left, top, right, bottom = context.canvas.visible_bounds()
            self.auto_camera.mirrored = QRectF(QPointF(left, top), QPointF(right, bottom))
        self._looked = False

    def _on_previewed(self, command: object) -> None:
        if command != self._previewed:
            self._previewed = command
            self._soon.start()

    def _on_steered(self) -> None:
        if self.auto_camera.mode == "mirror":
            self._looked = True
            self._soon.start()

    def _hold_in_build(self) -> None:
        if self.running and self.party_scene_in_build:
            self._hold()

    def _follow_party(self) -> None:
        state = self._context.session.state
        if (scene := state.party_scene) != self._scene:
            deleted = all(each.id != self._scene for each in state.scenes)
            if self.running and deleted and scene not in self._cameras:
                self._hold()  # Nobody took the party to the scene that has become theirs.
            self._cameras[self._scene], self._scene = self.auto_camera, scene
            self._start_afresh(self._cameras.pop(scene, _new_camera()))
            self._hold_in_build()

    def _start_afresh(self, camera: AutoCamera) -> None:
        self.auto_camera.forget_view()
        self.auto_camera, self._viewer, self._viewed = camera, PlayersViewer(), None
        self._previewed = self._picture = self._last_plan = None
        self._pointed, self._looked, self._fresh = [], True, True

    def _on_screen_changed(self) -> None:
        # At once: the next frame must already have the camera for its new size.
        if self.running:
            self.update()

    def _hold(self) -> None:
        screen, overlay_state = self.screen, self.screen.overlay_state
        if screen.place:
            if screen.live and overlay_state.showing:
                overlay_state.show(replace(overlay_state.showing, plan=None))
            screen.hold()


def _new_camera() -> AutoCamera:
    return AutoCamera(_KEPT.get(settings.text(_CAMERA), "fit"))


def _carried_out(plan: Plan | None, lines: list[PublicLine], players: PlayersView) -> Plan | None:
    if isinstance(plan, PublicPath):
        there = {(token.id, token.body.space) for token in players.view.tokens}
        return plan if lines and (plan.token, plan.spaces[-1]) in there else None
    return plan if any(line.kind in ("attack", "use") for line in lines) else None
