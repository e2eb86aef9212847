"""A page of the journal in a few words."""

from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.core.markdown import plain_lines
from atomic_desktop.core.model import one_line

_LONGEST_CAPTION = 60


def opening_lines(page: Page) -> list[str]:
    return plain_lines(page.text[:2000])


def page_title(page: Page) -> str:
    """Its title, or for a note its first words."""
    if page.title:
        return page.title
    words = one_line(" ".join(plain_lines(page.text[:400])))
    if len(words) > _LONGEST_CAPTION:
        return f"{words[:_LONGEST_CAPTION].rstrip()}…"
    return words or "Untitled"
