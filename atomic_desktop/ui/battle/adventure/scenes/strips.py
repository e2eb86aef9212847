"""The strips above the map, which say what the GM must know of a scene without a dialog."""

from itertools import islice

from PySide6.QtCore import QObject

from atomic_desktop.atomic.commands.adventure.copies import (
    copies_notice,
    differing_copies,
    use_copies,
)
from atomic_desktop.core.text import listed
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.adventure.scenes.travel import PartyTravel
from atomic_desktop.ui.battle.adventure.strip import add_strip
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.widgets.text import Elided, button, label, tip


class AwayStrip(QObject):
    def __init__(self, context: BattleContext, travel: PartyTravel) -> None:
        super().__init__(context)
        self._context, self.text = context, Elided(role="strong")
        self._take = button(
            "Take the party here",
            lambda: travel.take_party(context.session.state.open_scene),
            "primary",
            help="The players’ screen follows them.",
        )
        back = button("Back to the party", travel.look_at_party, icon="arrow-left", help="Alt+Left")
        self.strip = add_strip(context, "eye-lock-outline", self.text, back, self._take)
        context.session.prompted.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        session = self._context.session
        state = session.state
        self.strip.setVisible(not state.party_is_here)
        if not state.party_is_here:
            self.text.setText(
                f"Only you see this. The party is in {scene_title(state, state.party_scene)}."
            )
            self.strip.setToolTip(tip(self.text.text()))
            self._take.setEnabled(session.question is None)


class PictureStrip(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._context = context
        text = Elided("This scene is just a picture. To draw on it, add its file again as a map.")
        self.strip = add_strip(context, "image-outline", text)
        context.changed.connect(self._refresh)
        context.mode_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.strip.setVisible(self._context.mode == "build" and self._context.view.picture_only)


class CopiesStrip(QObject):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self._session, self.text = context.session, label(wrap=True)
        self._copies: list[int] = []
        self._use = button(
            "Use the file’s", self._use_copies, help="The party’s own are then set aside in turn."
        )
        close = button("OK", lambda: self.strip.hide())
        self.strip = add_strip(context, "account-multiple-check", self.text, self._use, close)
        self._revision: object = None
        self._notice = ""
        """What stays true after later steps."""
        self._session.committed.connect(self._on_committed)
        self._session.closing.connect(self.strip.hide)

    def _on_committed(self) -> None:
        """The strip stays until it is answered, its step is undone, or the party travels."""
        history = self._session.history
        step, undone = history.step, history.next_step
        # An added scene with differing copies is two steps of one command.
        earlier = (each for _, each in islice(history.backwards(), 1, 2))
        first = next((each for each in earlier if each.command is step.command), step)
        before = first.before if first.command else None
        travelled = step.before and step.before.party_scene != step.state.party_scene
        if before and (notice := copies_notice(before, first.state)):
            copies = differing_copies(before, first.state)
            names, self._revision = listed(copies.values()), step.revision
            if copies.keys() <= {each.token.id for each in step.state.set_aside}:
                self._notice, self._copies = notice, list(copies)
                undo = " Undo brings back the file’s, and a second Undo takes the scene out."
                self.text.setText(notice if first is step else notice + undo)
            else:
                self._notice, self._copies = "", []
                self.text.setText(
                    f"Now using the file’s {names}, with the party’s set aside."
                    " Another Undo takes the scene out."
                )
            self._use.setVisible(bool(self._copies))
            self.strip.show()
        elif travelled or not self._notice or (undone and undone.revision is self._revision):
            self.strip.hide()
        else:
            self.text.setText(self._notice)

    def _use_copies(self) -> None:
        self._session.perform(use_copies(self._copies))
        self.strip.hide()
