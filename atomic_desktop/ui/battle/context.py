"""What the parts of the battle workspace share, so that none needs to know another."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.rules.occupancy import tokens_at
from atomic_desktop.atomic.rules.scenes import with_scene_open
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.commands import CommandContext
from atomic_desktop.ui.battle.canvas.canvas import Canvas
from atomic_desktop.ui.battle.canvas.tool import Pointer
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.view_state import Mode, ViewState
from atomic_desktop.ui.widgets.typed_text import HoldsText
from atomic_desktop.ui.workspace import Workspace


class BattleContext(QObject):
    changed = Signal()
    """The encounter changed. The canvas and the selection are already up to date."""
    selected = Signal()
    mode_changed = Signal()
    previewed = Signal(object)
    """The `Move`, `Use` or `Plead` that the GM is lining up, or None."""
    show_handout = Signal(object, str)
    """Emit it with a `Handout`, and the GM's title for it, to put that on the players' screen."""
    show_unlisted = Signal(object)
    """The same for a `Handout` that the adventure is not to remember, such as a recap."""
    loot_opened = Signal(object)
    """The GM opens the chest with this id, or with None the stash."""
    page_wanted = Signal(int)
    """Emit it with a page's id to open that in the journal."""
    library_wanted = Signal(str)
    """Emit it with a name to find that in the character library."""
    noticed = Signal(str)
    """Why a key or a click did nothing."""

    def __init__(self, workspace: Workspace, session: Session[Encounter]) -> None:
        super().__init__(workspace)
        self.workspace, self.session = workspace, session
        self.mode: Mode = "play"
        self.selection: tuple[int, ...] = ()
        self.token_actions: list[QAction] = []
        """The actions that the parts add to a token's right-click menu."""
        self.ground_menu: list[Callable[[QMenu, Pointer], None]] = []
        """Functions that add entries to the right-click menu of the floor."""
        self._earlier: Encounter | None = None
        self._shown: object = None
        """The revision that the players' screen last showed, whichever scene was open."""
        self._scene_views: dict[int, ViewState] = {}
        """The camera and the selection of each scene that the GM has left."""
        self._switched = False
        self._viewer = GmViewer()
        self.view = self._viewer.view(session.state)
        self.canvas = Canvas()
        self.canvas.show_view(self.view)
        session.scene_of = lambda state: state.open_scene
        session.leaving.connect(self._on_leaving)
        session.closing.connect(self._on_closing)
        session.changed.connect(lambda: self._refresh())
        self._update_command_context()

    @property
    def encounter(self) -> Encounter:
        return self._earlier or self.session.state

    def open_scene(self, scene: int) -> None:
        """Shows the GM another scene. The party, and the players' screen, stay where they are."""
        if scene != self.session.state.open_scene:
            self.session.look_at(with_scene_open(self.session.state, scene))

    def look_back(self, earlier: Encounter | None) -> None:
        """Shows another state than the session's, until the next change or a call with None.

        That is the state before an action that is being amended, or part way through a command.
        """
        if earlier is not self._earlier:
            self._refresh(earlier)

    @property
    def selected_tokens(self) -> list[Token]:
        tokens = self.encounter.tokens
        return [tokens[each] for each in self.selection if each in tokens]

    @property
    def actor(self) -> Token | None:
        """Whom the action bar speaks for: whoever is acting, or in Turn Time the selected one."""
        return self.encounter.acting or next(iter(self.selected_tokens), None)

    def token_at(self, space: Space) -> Token | None:
        return next(iter(self.tokens_at(space)), None)

    def tokens_at(self, space: Space) -> list[Token]:
        return tokens_at(self.encounter, space)

    def select(self, tokens: Iterable[int]) -> None:
        selection = tuple(each for each in dict.fromkeys(tokens) if each in self.encounter.tokens)
        if selection != self.selection:
            self.selection = selection
            self.canvas.show_selection(selection)
            self.selected.emit()

    def set_mode(self, mode: Mode) -> None:
        if mode != self.mode:
            self.session.cancel()
            self.mode = mode
            self._update_command_context()
            self.mode_changed.emit()

    @property
    def shown_to_players(self) -> bool:
        return self._shown is self.session.history.step.revision

    def mark_shown(self) -> None:
        """Records that the players' screen shows `encounter`, so that the fog remembers it."""
        current = self.encounter is self.session.state
        self._shown = self.session.history.step.revision if current else None
        self._update_command_context()

    def _update_command_context(self) -> None:
        self.session.command_context = CommandContext(
            building=self.mode == "build", shown_to_players=self.shown_to_players
        )

    def _on_leaving(self) -> None:
        view = ViewState(selection=self.selection, camera=self.canvas.steered_camera)
        self._scene_views[self.session.state.open_scene], self._switched = view, True
        self.canvas.tools.put_away_all()
        self.previewed.emit(None)
        for editor in self.canvas.findChildren(QWidget):
            if isinstance(editor, HoldsText):  # Its text was refused, or it would have closed.
                editor.hide()
                editor.deleteLater()
        self.select(())
        self._viewer = GmViewer()

    def _on_closing(self) -> None:
        self._shown, self._scene_views = None, {}

    def _refresh(self, earlier: Encounter | None = None) -> None:
        self._earlier = earlier
        self._update_command_context()
        self.view = self._viewer.view(self.encounter)
        self.canvas.show_view(self.view)
        if self._switched:
            self._switched = False
            view = self._scene_views.get(self.encounter.open_scene, ViewState())
            self.canvas.restore_camera(view.camera)
            self.select(view.selection)
        self.select(self.selection)
        self.changed.emit()
