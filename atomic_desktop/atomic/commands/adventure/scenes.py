"""New scenes: from another encounter, or as a copy."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from atomic_desktop.atomic.commands.adventure.copies import (
    differing_copies,
    same_characters,
    set_aside,
    set_stash_aside,
    use_copies,
)
from atomic_desktop.atomic.commands.adventure.finding import (
    folded,
    member_of,
    scene_named,
    title_in,
)
from atomic_desktop.atomic.commands.adventure.renumbering import fresh_ids, ids_within, renumbered
from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import FileMerged
from atomic_desktop.atomic.model.events.loot import LootEdited
from atomic_desktop.atomic.model.fog import Fog
from atomic_desktop.atomic.model.journal import LONGEST_PAGE, MOST_PAGES, Page
from atomic_desktop.atomic.model.pins import pins_here
from atomic_desktop.atomic.model.scene import (
    MOST_SCENES,
    Entrance,
    Member,
    Scene,
    SceneContent,
    StoredScene,
)
from atomic_desktop.atomic.model.token import Token, base_name, copy_name
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.loot import STASH, add_to
from atomic_desktop.atomic.rules.scenes import (
    content_of,
    scene_content,
    with_scene_open,
    without_missing_turns,
)
from atomic_desktop.atomic.text.log import log_text
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.commands import OwnChoice
from atomic_desktop.core.markdown import as_paragraphs
from atomic_desktop.core.model import LONGEST_NAME, one_line
from atomic_desktop.core.text import listed

_MOST_LOG_ENTRIES = 5000
_LOG_CUT = "*What came before is in the file that was added.*\n\n"


def blank_scene(title: str = "") -> Encounter:
    """A bare grid, for `AddScene`."""
    return Encounter(title=title, board=Board(width=22, height=16))


def picture_scene(encounter: Encounter) -> Encounter:
    """The open scene as just a picture, with no grid and no fog, for `AddScene`."""
    alone = scene_alone(encounter, encounter.open_scene)
    return alone.but(scenes=(alone.scenes[0].but(kind="picture"),), fog=Fog())


def scene_alone(state: Encounter, scene: int) -> Encounter:
    """One scene as an encounter of its own, with whoever is in it and the pages that it pins."""
    there, listed = with_scene_open(state, scene), state.scene(scene)
    if len(state.scenes) == 1:
        return there
    pinned = {pin.page for pin in pins_here(there)}
    pages = tuple(page for page in state.pages if page.id in pinned)
    return Encounter().but(
        **dict(content_of(there).but(entrances=_unlinked(there.entrances))),
        title=state.title_of(listed),
        scenes=(listed.but(title="", linked_from=(), stored=None),),
        open_scene=scene,
        party_scene=scene,
        pages=tuple(it if it.member in there.tokens else it.but(member=None) for it in pages),
        settings=state.settings,
        secrecy=state.secrecy,
        serial=state.serial,
    )


def _unlinked(entrances: tuple[Entrance, ...]) -> tuple[Entrance, ...]:
    return tuple(entrance.but(leads_to=None) for entrance in entrances)


def _check_room(draft: Draft, more: int) -> None:
    if len(draft.state.scenes) + more > MOST_SCENES:
        draft.referee.reject(f"An adventure holds at most {MOST_SCENES} scenes")


def checked_title(draft: Draft, title: str) -> str:
    return one_line(checked_name(draft, title, "a scene"))


def _distinct(title: str, scenes: Iterable[Scene]) -> str:
    """The title, or with the first number after it that no scene has."""
    taken = {folded(scene.title) for scene in scenes}
    if title and folded(title) not in taken:
        return title
    start = 2 if title else len(taken) + 1
    titles = (copy_name(base_name(title or "Scene"), number) for number in count(start))
    return next(each for each in titles if folded(each) not in taken)


def _insert(draft: Draft, scene: Scene, title: str, content: SceneContent, at: int) -> None:
    """Lists a new scene. The only one so far went by the adventure's title, and now keeps it."""
    state = draft.state
    scenes = [it.but(title=state.title_of(it).strip() or "Scene 1") for it in state.scenes]
    title = _distinct(title.strip(), scenes)
    scenes.insert(at, scene.but(title=title, stored=StoredScene.of(content)))
    draft.set(scenes=tuple(scenes))


def _without_party(content: SceneContent) -> SceneContent:
    return content.but(tokens={k: it for k, it in content.tokens.items() if not it.in_party})


@dataclass(frozen=True)
class AddScene(AtomicCommand):
    """Adds every scene of an encounter, with its journal. The party stays where it is.

    Its copies of party members are set aside. Its other PCs join the party, where they stand.
    Its log becomes a page.
    """

    encounter: Encounter
    title: str = ""
    """In place of the encounter's own."""

    def label(self, state: Encounter) -> str:
        return f"Add {self.title or self.encounter.title or 'a scene'}"

    def run(self, draft: Draft) -> None:
        other, members = self._checked(draft), {token.id for token in draft.state.party}
        contents = {it.id: _without_party(scene_content(other, it.id)) for it in other.scenes}
        copies = same_characters(other.party, draft.state.party)
        used = ids_within((*contents.values(), *other.party, other.pages, other.set_aside))
        ids = fresh_ids(draft, (used | contents.keys()) - copies.keys()) | copies
        for scene in other.scenes:
            here = [token for token in other.party if other.scene_of(token.id) == scene.id]
            content = renumbered(contents[scene.id], ids)
            content = _left_by(
                draft, content, [renumbered(it, ids) for it in here if it.id in copies]
            )
            at = len(draft.state.scenes)
            linked_from = tuple(ids[key] for key in scene.linked_from if key in contents)
            new_scene = scene.but(id=ids[scene.id], linked_from=linked_from)
            _insert(draft, new_scene, other.title_of(scene), content, at)
        draft.set(
            pages=(*draft.state.pages, *(page.renumbered(ids) for page in other.pages)),
            set_aside=(*draft.state.set_aside, *renumbered(other.set_aside, ids)),
        )
        for token in other.party:
            new = renumbered(token, ids)
            if token.id in copies:
                set_aside(draft, member_of(draft, new.id), new, other.title)
                continue
            member = other.elsewhere.get(token.id) or Member(token=token, scene=other.open_scene)
            member = member.but(
                token=new.but(aliases=token.aliases_as(new.id, new.name)),
                scene=None if member.scene is None else ids[member.scene],
            )
            draft.set(elsewhere=draft.state.elsewhere | {new.id: member})

        stash = bool(copies) and set_stash_aside(draft, other.stash, ids[other.party_scene])
        if not (copies or other.stash.empty):
            add_to(draft, STASH, other.stash)
        # The first members of an adventure are no surprise.
        joined = tuple(it.who for it in draft.state.party if members and it.id not in members)
        log = _keep_log(draft, other)
        if joined or stash or log:
            draft.log(FileMerged(origin=other.title, joined=joined, stash=stash, log=log))

    def own_choice(self, before: Encounter, after: Encounter) -> OwnChoice[Encounter] | None:
        if not (copies := differing_copies(before, after)):
            return None
        label = f"Keep the party’s {listed(copies.values())}"
        return OwnChoice(label, use_copies(copies).waiving("no_room"))

    def _checked(self, draft: Draft) -> Encounter:
        other = self.encounter
        if not isinstance(other, Encounter):
            draft.referee.reject("Only an Atomic encounter can be added as a scene")
        _check_room(draft, len(other.scenes))
        if len(draft.state.pages) + len(other.pages) + min(len(other.log), 1) > MOST_PAGES:
            draft.referee.reject(f"A journal holds at most {MOST_PAGES:,} pages")
        if not (title := checked_title(draft, self.title)):
            return other
        only = len(other.scenes) == 1
        scenes = (other.scenes[0].but(title=""),) if only else other.scenes
        return other.but(title=title, scenes=scenes)


def _keep_log(draft: Draft, other: Encounter) -> bool:
    """Its events name ids and evenings of their own file, so they are kept as words, in a page."""
    # Stocking a map is preparation, which leaves no story to keep.
    if all(isinstance(entry, LootEdited) for entry in other.log):
        return False
    first = max(len(other.log) - _MOST_LOG_ENTRIES, 0)
    text = as_paragraphs(log_text(entry for _, entry in other.log.since(first)))
    room = LONGEST_PAGE - len(_LOG_CUT)
    if first or len(text) > room:
        text = _LOG_CUT + text[-room:]
    title = f"The log of {other.title or 'an added scene'}"[:LONGEST_NAME]
    draft.set(pages=(*draft.state.pages, Page(id=draft.next_serial(), title=title, text=text)))
    return True


def _left_by(draft: Draft, content: SceneContent, copies: list[Token]) -> SceneContent:
    """The scene remembers where these stood, and takes that for its entrance if it has none."""
    copies = sorted((it for it in copies if it.on_map), key=lambda it: not it.sheet.is_pc)
    if copies and not content.entrances:
        content = content.but(entrances=(Entrance(id=draft.next_serial(), space=copies[0].space),))
    return content.but(left_at=content.left_at | {token.id: token.space for token in copies})


@dataclass(frozen=True)
class DuplicateScene(AtomicCommand):
    """Lists a copy after the scene. The party is not copied, and its entrances lead nowhere."""

    scene: int | str

    def label(self, state: Encounter) -> str:
        return f"Duplicate {title_in(state, self.scene)}"

    def run(self, draft: Draft) -> None:
        state, scene = draft.state, scene_named(draft, self.scene)
        _check_room(draft, 1)
        content = without_missing_turns(_without_party(scene_content(state, scene.id)))
        here = {it.id: it.space for it in state.party if state.scene_of(it.id) == scene.id}
        content = content.but(
            entrances=_unlinked(content.entrances), left_at=content.left_at | here
        )
        shared = {token.id for token in state.party} | {page.id for page in state.pages}
        content = renumbered(content, fresh_ids(draft, ids_within(content) - shared))
        at = [each.id for each in state.scenes].index(scene.id) + 1
        copy = scene.but(id=draft.next_serial(), linked_from=())
        _insert(draft, copy, state.title_of(scene), content, at)
