"""A scene as a file holds it. It is parsed and checked when it is first needed."""

import json
from collections.abc import Callable, Iterable, Mapping
from threading import Lock
from typing import Any, NamedTuple

from pydantic import ValidationError

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import DamagedScene, Member, SceneContent, StoredScene
from atomic_desktop.atomic.rules.scenes import with_scene_open
from atomic_desktop.board.model.board import Board
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import first_fault
from atomic_desktop.files import limits
from atomic_desktop.files.encounter.members import BLOB_NAME, Packed
from atomic_desktop.files.encounter.scene_parts import blobs_in
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.keywords import validated

_NO_SCENE = -(2**63)


class SceneText(NamedTuple):
    packed: Packed | None = None
    """None if it is missing."""
    pictures: tuple[str, ...] = ()
    """The names of the pictures that it had when it was saved."""
    as_saved: bool = False
    """Whether the app wrote it, and so has checked it, and nobody has edited it since."""


class SavedScene(StoredScene):
    def __init__(
        self, id: int, text: SceneText, picture: Callable[[str], Blob], closed: Encounter
    ) -> None:
        """`closed` is the adventure that it was saved in, with no scene open."""
        self._id, self._text, self._picture, self._closed = id, text, picture, closed
        self._parsed: SceneContent | None = None
        self._parsing = Lock()
        self.pictures = tuple(map(picture, text.pictures))
        self.fault = ""
        """Why `content` is a stand-in, once it has been asked for."""

    @property
    def content(self) -> SceneContent:
        with self._parsing:
            if self._parsed is None:
                try:
                    self._parsed = self._parse()
                except (FileError, ValidationError) as error:
                    self.fault = _cause(error)
                    self._parsed = self._stand_in()
            return self._parsed

    @property
    def as_saved(self) -> Packed | None:
        """Its member of the file, unless that is known to have been edited or damaged."""
        return self._text.packed if self._text.as_saved and not self.fault else None

    def checked_json(self) -> bytes | None:
        """Its JSON, if that can be saved again without being parsed."""
        try:
            return self._json() if self.as_saved else None
        except FileError:
            return None

    def _json(self) -> bytes:
        if self._text.packed is None:
            raise FileError("It is missing from the file")
        limits.check_size(self._text.packed.entry.size, 0)
        return self._text.packed.unpacked()

    def _parse(self) -> SceneContent:
        plain, used = parsed(self._json(), "the scene"), dict[str, Blob]()
        limits.check_counts(plain)
        content = validated(SceneContent, plain, lambda it: used.setdefault(it, self._picture(it)))
        limits.check_size(0, sum(blob.size for blob in used.values()))
        limits.check_maps(content)
        if shared := content.tokens.keys() & self._closed.elsewhere.keys():
            raise FileError(f"It is damaged: token {min(shared)} has the id of a party member")
        stored = dict.fromkeys((it.id for it in self._closed.scenes), StoredScene.of(content))
        with_scene_open(_holding(self._closed, stored), self._id).edited()
        return content

    def _stand_in(self) -> SceneContent:
        packed, text = self._text.packed, b""
        if packed:
            text = packed.unchecked() if packed.entry.size <= limits.MOST_JSON else packed.data
        named = map(self._picture, BLOB_NAME.findall(text.decode("ascii", "replace"))[:10_000])
        pictures = dict.fromkeys(blob for blob in (*self.pictures, *named) if blob.size)
        kept = Blob.of(text) if text else None
        members = self._closed.elsewhere.values()
        spaces = [each.token.space for each in members if each.scene == self._id]
        width, height = (max(each) + 1 for each in zip((29, 19), *spaces, strict=True))
        return SceneContent(
            board=Board().but(width=width, height=height),
            damaged=DamagedScene(cause=self.fault, text=kept, pictures=tuple(pictures)),
        )


def parsed(text: bytes, what: str) -> Any:
    """Raises `FileError`."""
    limits.check_values(text)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileError(f"It is damaged: {what} is not valid JSON ({error})") from None


def with_saved_scenes(
    shared: Encounter, texts: Mapping[int, SceneText], picture: Callable[[str], Blob]
) -> Encounter:
    """The adventure whose shared part and scenes these are, with the party's scene open."""
    here = {key: Member(token=it, scene=shared.open_scene) for key, it in shared.tokens.items()}
    closed = shared.but(tokens={}, open_scene=_NO_SCENE, elsewhere=shared.elsewhere | here)
    scenes = {it.id: SavedScene(it.id, texts[it.id], picture, closed) for it in shared.scenes}
    return with_scene_open(_holding(closed, scenes), shared.party_scene)


def pictures_of(stored: StoredScene) -> Iterable[Blob]:
    """A scene's pictures, without parsing it if that can be helped."""
    if isinstance(stored, SavedScene) and stored.as_saved:
        return stored.pictures
    return blobs_in(stored.content)


def _holding(closed: Encounter, stored: Mapping[int, StoredScene]) -> Encounter:
    return closed.but(scenes=tuple(each.but(stored=stored[each.id]) for each in closed.scenes))


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        error = FileError(f"It is damaged: {first_fault(error)}")
    return str(error)
