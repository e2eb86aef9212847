"""Writing the journal, and pinning its pages to the open scene."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import DiceRolled
from atomic_desktop.atomic.model.journal import MOST_PAGES, PICTURE, Page, Pin
from atomic_desktop.atomic.model.pins import with_page_members, with_pins_carried
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import first_fault
from atomic_desktop.core.questions import Roll
from atomic_desktop.core.text import counted


def _checked(draft: Draft, pictures: tuple[Blob, ...], text: str, **fields: Any) -> Page:
    """The page, with only those pictures that its text shows."""
    shown = tuple(each for each in dict.fromkeys(pictures) if PICTURE + each.name in text)
    try:
        return Page(pictures=shown, text=text, **fields)
    except ValidationError as error:
        draft.referee.reject(f"The page’s {first_fault(error)}")


def _place_of(draft: Draft, page: int) -> int:
    for at, each in enumerate(draft.state.pages):
        if each.id == page:
            return at
    draft.referee.reject("That page is not in the journal")


@dataclass(frozen=True)
class AddPage(AtomicCommand):
    title: str = ""
    text: str = ""
    """Markdown. A block quote is text to read aloud."""
    pictures: tuple[Blob, ...] = ()
    at: Point | None = None
    """Where to pin it, if anywhere."""
    room: bool = False
    after: int | None = None
    """The page that it follows. By default, the last."""

    def label(self, state: Encounter) -> str:
        return "Add a page" if self.title or self.at is None else "Add a note"

    def run(self, draft: Draft) -> None:
        pages = draft.state.pages
        if len(pages) >= MOST_PAGES:
            draft.referee.reject(f"A journal holds at most {MOST_PAGES:,} pages")
        place = len(pages) if self.after is None else _place_of(draft, self.after) + 1
        page = _checked(draft, self.pictures, self.text, id=draft.next_serial(), title=self.title)
        draft.set(pages=(*pages[:place], page, *pages[place:]))
        if self.at is not None:
            PinPage(page.id, self.at, room=self.room).run(draft)


@dataclass(frozen=True)
class EditPage(AtomicCommand):
    page: int
    title: str | None = None
    text: str | None = None
    pictures: tuple[Blob, ...] = ()
    """Those that are new to the page."""

    def label(self, state: Encounter) -> str:
        return "Rename a page" if self.text is None else "Edit a page"

    def run(self, draft: Draft) -> None:
        pages, at = draft.state.pages, _place_of(draft, self.page)
        old = pages[at]
        new = _checked(
            draft,
            old.pictures + self.pictures,
            old.text if self.text is None else self.text,
            id=old.id,
            member=old.member,
            title=old.title if self.title is None else self.title,
        )
        if new != old:
            draft.set(pages=(*pages[:at], new, *pages[at + 1 :]))


@dataclass(frozen=True)
class AddPages(AtomicCommand):
    """Adds several pages in one step, as an import or a split does."""

    pages: tuple[AddPage, ...]
    rest: EditPage | None = None
    """What is left of the page that they were split from, which they then follow."""
    rest_at: Point | None = None
    """A room to pin that page to."""

    def label(self, state: Encounter) -> str:
        return "Split a page" if self.rest else f"Add {counted(len(self.pages), 'page')}"

    def run(self, draft: Draft) -> None:
        count = len(draft.state.pages)
        for each in self.pages:
            each.run(draft)
        if self.rest:
            self.rest.run(draft)
            pages, at = draft.state.pages, _place_of(draft, self.rest.page) + 1
            draft.set(pages=pages[:at] + pages[count:] + pages[at:count])
            if self.rest_at:
                PinPage(self.rest.page, self.rest_at, room=True).run(draft)


@dataclass(frozen=True)
class MovePage(AtomicCommand):
    page: int
    place: int
    """Counted from 0."""

    def label(self, state: Encounter) -> str:
        return "Move a page"

    def run(self, draft: Draft) -> None:
        pages = list(draft.state.pages)
        pages.insert(max(self.place, 0), pages.pop(_place_of(draft, self.page)))
        if tuple(pages) != draft.state.pages:
            draft.set(pages=tuple(pages))


@dataclass(frozen=True)
class RemovePages(AtomicCommand):
    pages: tuple[int, ...]

    def label(self, state: Encounter) -> str:
        return f"Delete {counted(len(self.pages), 'page')}"

    def run(self, draft: Draft) -> None:
        for page in self.pages:
            _place_of(draft, page)
        # Other scenes stay unread. Their pins of a deleted page are never shown.
        draft.set(
            pages=tuple(each for each in draft.state.pages if each.id not in self.pages),
            pins=tuple(pin for pin in draft.state.pins if pin.page not in self.pages),
        )


@dataclass(frozen=True)
class PinPage(AtomicCommand):
    """Pins a page to a point, the room round it, or a token. A scene has one pin for a page."""

    page: int
    at: Point = (0, 0)
    token: int | None = None
    room: bool = False

    def label(self, state: Encounter) -> str:
        return "Pin a page"

    def run(self, draft: Draft) -> None:
        page = draft.state.pages[_place_of(draft, self.page)]
        (x, y), board = self.at, draft.state.board
        if self.token is not None:
            left, top = draft.token(self.token).space
            x, y = left + 0.5, top + 0.5
        if not (0 <= x <= board.width and 0 <= y <= board.height):
            draft.referee.reject("That is off the map")
        pin = Pin(page=self.page, at=(x, y), token=self.token, room=self.room)
        if page.member in draft.state.tokens:
            if page.member == self.token:
                return
            draft.state = with_page_members(draft.state, {page.id: None})
        if pin not in draft.state.pins:
            draft.set(pins=(*(it for it in draft.state.pins if it.page != self.page), pin))
        if self.token is not None and draft.token(self.token).in_party:
            draft.state = with_pins_carried(draft.state, self.token)


@dataclass(frozen=True)
class UnpinPage(AtomicCommand):
    """Removes the page's pin in the open scene, or else takes it from its party member."""

    page: int

    def label(self, state: Encounter) -> str:
        return "Unpin a page"

    def run(self, draft: Draft) -> None:
        state = draft.state
        member = state.pages[_place_of(draft, self.page)].member
        pins = tuple(pin for pin in state.pins if pin.page != self.page)
        if len(pins) < len(state.pins) and member not in state.tokens:
            draft.set(pins=pins)
        elif member is not None:
            draft.state = with_page_members(state, {self.page: None})
        else:
            draft.referee.reject("That page is not pinned to this map")


@dataclass(frozen=True)
class RollDice(AtomicCommand):
    """A roll for the GM's log alone."""

    dice: Dice
    page: str = ""
    """The title of the page that asks for it."""

    def label(self, state: Encounter) -> str:
        return f"Roll {self.dice}"

    def run(self, draft: Draft) -> None:
        dice, page = self.dice, checked_name(draft, self.page, "a page")
        if not dice.groups:
            draft.referee.reject("Roll at least one die")
        faces = draft.referee.ask(Roll("dice", str(dice), dice.bare, dice.plus, False))
        draft.log(DiceRolled(dice=dice, total=faces + dice.plus, page=page))
