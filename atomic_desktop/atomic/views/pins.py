"""The journal's pins, for the GM's view alone."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.journal import Page, Pin
from atomic_desktop.atomic.text.pages import opening_lines
from atomic_desktop.atomic.views.pin_places import pin_point, pinned
from atomic_desktop.atomic.views.types import PinView


class PinViewer:
    """Keeps the last views, so that a command that changes no page costs nothing for each."""

    def __init__(self) -> None:
        self._pins: tuple[Pin, ...] = ()
        self._pages: tuple[Page, ...] = ()
        self._known: dict[int, tuple[Pin, Page, PinView]] = {}
        self._following: list[int] = []
        self._members_here: dict[int, bool] = {}
        """For each party member who carries a pin."""
        self._views: tuple[PinView, ...] = ()

    def views(self, encounter: Encounter) -> tuple[PinView, ...]:
        known = self._known
        if encounter.pins is not self._pins or encounter.pages is not self._pages:
            self._pins, self._pages = encounter.pins, encounter.pages
        elif all(
            (key in encounter.tokens) == was for key, was in self._members_here.items()
        ) and all(
            pin_point(encounter, known[page][0]) == known[page][2].at for page in self._following
        ):
            return self._views
        members = (page.member for page in self._pages if page.member is not None)
        self._members_here = {key: key in encounter.tokens for key in members}
        self._known = {}
        for pin, page in pinned(encounter):
            old, at = known.get(page.id), pin_point(encounter, pin)
            if not old or old[0] != pin or old[1] is not page or old[2].at != at:
                text = page.title or "\n".join(opening_lines(page))
                old = pin, page, PinView(page.id, at, text, not page.title, at != pin.at)
            self._known[page.id] = old
        self._following = [key for key, it in self._known.items() if it[0].token is not None]
        self._views = tuple(view for _, _, view in self._known.values())
        return self._views
