"""Pins on tokens. A party member's are held by their pages, so that they cross scenes."""

from collections.abc import Collection, Mapping

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.journal import Pin
from atomic_desktop.atomic.model.token import Token


def pins_here(state: Encounter) -> list[Pin]:
    """The open scene's pins and those of the members in it, with one for a page."""
    carried = [
        Pin(page=page.id, at=(0, 0), token=page.member)
        for page in state.pages
        if page.member in state.tokens
    ]
    return list({pin.page: pin for pin in (*state.pins, *carried)}.values())


def with_page_members(state: Encounter, members: Mapping[int, int | None]) -> Encounter:
    """Sets `Page.member`, by page."""
    pages = tuple(
        it.but(member=members[it.id]) if members.get(it.id, it.member) != it.member else it
        for it in state.pages
    )
    return state if pages == state.pages else state.but(pages=pages)


def with_pins_carried(state: Encounter, member: int) -> Encounter:
    """Hands the open scene's pins on this token over to their pages."""
    if not (carried := {pin.page: member for pin in state.pins if pin.token == member}):
        return state
    pins = tuple(pin for pin in state.pins if pin.token != member)
    return with_page_members(state.but(pins=pins), carried)


def without_pins_on(state: Encounter, gone: Collection[Token]) -> Encounter:
    """A removed member's pages are unpinned. Anyone else's stay where the token last stood."""
    places = {token.id: (token.space[0] + 0.5, token.space[1] + 0.5) for token in gone}
    if any(pin.token in places for pin in state.pins):
        pins = (
            pin.but(at=places[pin.token], token=None) if pin.token in places else pin
            for pin in state.pins
        )
        state = state.but(pins=tuple(pins))
    return with_page_members(state, {it.id: None for it in state.pages if it.member in places})
