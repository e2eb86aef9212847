"""Finds scenes, pages and characters by a few words."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.text.pages import page_title
from atomic_desktop.core.markdown import plain_lines
from atomic_desktop.files.library.starter import open_library
from atomic_desktop.ui.battle.adventure.journal.links import tokens_in
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.context import BattleContext
from atomic_desktop.ui.user_data.folders import data_folder
from atomic_desktop.ui.widgets.search_source import SearchHit


class PageIndex:
    """The plain words of each page, worked out once for as long as the page stays the same."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[Page, str, str]] = {}

    def find(self, pages: Sequence[Page], words: list[str]) -> list[tuple[Page, str]]:
        """The pages that have all the words, each with a passage. Those named so come first."""
        if not words:
            return [(page, "") for page in pages]
        known, self._known, found = self._known, {}, []
        for page in pages:
            if page.id not in known or known[page.id][0] is not page:
                text = " ".join(plain_lines(page.text))
                known[page.id] = page, text, f"{text} {page.title}".casefold()
            self._known[page.id] = _, text, folded = known[page.id]
            if all(word in folded for word in words):
                at = folded.find(words[0])
                start = text.rfind(" ", 0, max(at - 40, 0)) + 1 if at < len(text) else 0
                found.append((page, f"{'…' if start else ''}{text[start : start + 160]}"))
        return sorted(found, key=lambda each: not _has(each[0].title, words))


def _has(name: str, words: list[str]) -> bool:
    return all(word in name.casefold() for word in words)


class AdventureSearch:
    def __init__(self, context: BattleContext, show_party: Callable[[], object]) -> None:
        self._context, self._show_party = context, show_party
        self._library = open_library(data_folder() / "library")
        self.pages = PageIndex()

    def find(self, words: list[str]) -> Iterator[SearchHit]:
        context, encounter = self._context, self._context.session.state
        for scene in encounter.scenes:
            if _has(title := scene_title(encounter, scene.id), words):
                yield SearchHit(
                    title, "Scene", "Look at it.", partial(context.open_scene, scene.id)
                )
        for page, passage in self.pages.find(encounter.pages, words):
            yield SearchHit(
                page_title(page), "Page", passage, partial(context.page_wanted.emit, page.id)
            )
        places: list[tuple[Token, int | None]] = [
            (each.token, each.scene) for each in encounter.elsewhere.values()
        ]
        places += [(it, encounter.open_scene) for it in encounter.tokens.values() if it.in_party]
        places += [
            (it, scene.id) for scene in encounter.scenes for it in tokens_in(encounter, scene)
        ]
        for token, place in places:
            if not _has(token.name, words):
                continue
            if place is None:
                yield SearchHit(token.name, "Party", "On no map.", self._show_party)
            else:
                where = f"In {scene_title(encounter, place)}"
                yield SearchHit(token.name, where, "Go to it.", partial(self._go_to, place, token))
        self._library.refresh()
        for sheet in self._library.entries.values():
            if _has(sheet.name, words):
                show = partial(context.library_wanted.emit, sheet.name)
                yield SearchHit(sheet.name, "Library", "Find it in the character library.", show)

    def _go_to(self, scene: int, token: Token) -> None:
        self._context.open_scene(scene)
        self._context.select([token.id])
        self._context.canvas.ensure_visible(token.body)
