"""The GM's side of a handout: putting it up, turning its pages, and taking it down."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt

from atomic_desktop.atomic.commands.adventure.handouts import ShowHandout
from atomic_desktop.atomic.model.handout import Handout
from atomic_desktop.atomic.views.portrait import portrait_of
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.actions import disable_for

if TYPE_CHECKING:
    from atomic_desktop.ui.players.screen import PlayersScreen


class HandoutActions(QObject):
    def __init__(
        self,
        context: BattleContext,
        screen: "Callable[[], PlayersScreen]",
        open_screen: Callable[[], None],
    ) -> None:
        """`screen` makes the players' screen when it is first called."""
        super().__init__(context)
        self._context, self._screen, self._open_screen = context, screen, open_screen
        self._up: Handout | None = None
        self._logged = 0
        """The log's length with the showing in it, so that Undo takes the handout down."""
        action = context.workspace.action
        self.back = action(
            "players", "end_handout", "Back to the map", self._take_down, "F7",
            icon="map-outline", help="Takes the handout down. A frozen map stays frozen.",
        )  # fmt: skip
        self.next_page = action(
            "players", "handout_next_page", "Next page of the handout",
            lambda: screen().overlay_state.handout.turn(1), "F8", icon="chevron-right",
        )  # fmt: skip
        self.previous_page = action(
            "players", "handout_previous_page", "Previous page of the handout",
            lambda: screen().overlay_state.handout.turn(-1), "Shift+F8", icon="chevron-left",
        )  # fmt: skip
        for each in (self.back, self.next_page, self.previous_page):
            each.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            disable_for(each, "No handout is up")
        self._portrait = action(
            "token", "show_portrait", "Show the portrait to the players", self._show_portrait,
            icon="account-box-outline", help="Of a masked token, they see only the mask.",
        )  # fmt: skip
        context.token_actions.append(self._portrait)
        context.show_handout.connect(self.show)
        context.show_unlisted.connect(self.put_up)
        context.selected.connect(self._on_changed)
        context.changed.connect(self._on_changed)
        context.session.closing.connect(self._take_down)
        self._on_changed()

    def show(self, handout: Handout, title: str = "") -> None:
        session = self._context.session
        # A second look must not cancel an action that waits for its answer.
        unlogged = session.state.was_shown(handout) and (session.question or handout == self._up)
        if unlogged or session.perform(ShowHandout(handout, title)):
            self.put_up(handout)

    def put_up(self, handout: Handout) -> None:
        """Shows it without a record in the adventure. A closed screen opens."""
        state = self._context.session.state
        self._logged = len(state.log) if state.was_shown(handout) else 0
        screen = self._screen()
        screen.overlay_state.handout.show(handout)
        self._open_screen()
        if screen.black:
            self._context.noticed.emit("The handout waits behind the blackout, which F9 ends")

    def refresh(self, screen: "PlayersScreen") -> None:
        shown = screen.overlay_state.handout
        self._up = shown.handout
        disable_for(self.back, None if self._up else "No handout is up")
        more = shown.page + 1 < len(shown.pages)
        disable_for(self.next_page, None if more else "There is no next page")
        disable_for(self.previous_page, None if shown.page else "There is no earlier page")

    def _take_down(self) -> None:
        if self._up:
            self._screen().overlay_state.handout.show(None)

    def _show_portrait(self) -> None:
        for token in self._context.selected_tokens[:1]:
            self.show(portrait_of(token))

    def _on_changed(self) -> None:
        self._portrait.setEnabled(len(self._context.selection) == 1)
        if self._up and len(self._context.session.state.log) < self._logged:
            self._take_down()
