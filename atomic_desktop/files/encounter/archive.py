"""A .atomic file: one zip of encounter.json, the other scenes, and pictures named by their hash."""

import re
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack, closing, suppress
from functools import cache
from os import PathLike
from pathlib import Path
from threading import Timer
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from pydantic_core import to_json

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.scenes import at_the_party
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.gc_pause import gc_paused
from atomic_desktop.files import limits
from atomic_desktop.files.atomic_write import replacing
from atomic_desktop.files.encounter.document import AnyEncounter, from_document
from atomic_desktop.files.encounter.log_parts import (
    PART,
    logs_of,
    parts_of,
    read_logs,
    without_logs,
)
from atomic_desktop.files.encounter.members import BLOB_NAME, FileBlob, Packed, ZipMembers
from atomic_desktop.files.encounter.saved_scene import SavedScene, SceneText, parsed
from atomic_desktop.files.encounter.scene_parts import (
    SCENE_FIELDS,
    listed_scenes,
    shared_part,
    stored_scenes,
)
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.limits import at
from atomic_desktop.files.migrations.chain import VERSION

SUFFIX = ".atomic"
READ_AFTER = 0.8
"""Seconds until the other pictures are read, so that the first one has the disk and the cores."""
_JSON = "encounter.json"
_SCENE = re.compile(r"scene-[0-9]+\.json")
_LONG_LOG = 20_000
"""A log with more entries than this always goes in separate parts."""


@gc_paused()
def read_encounter(path: str | PathLike[str], *, wait: bool = True) -> AnyEncounter:
    """Raises `FileError`, but not for a damaged scene or picture, which `damage_in` names.

    Without `wait`, another thread reads the pictures into memory, and then closes the file.
    """
    path = Path(path)
    with worded(), ExitStack() as stack:
        size = path.stat().st_size
        if not path.is_file():
            raise FileError("It is a folder, not a file" if path.is_dir() else "It is not a file")
        if not size:
            raise FileError("The file is empty")
        members = stack.enter_context(closing(ZipMembers(path)))
        _check_members(members)
        pictures: list[FileBlob] = []

        @cache
        def picture(name: str) -> Blob:
            pictures.append(FileBlob(name, members))
            return pictures[-1]

        encounter = _encounter(members.entries, members.packed, picture)
        # Those too that only a scene edited by hand names.
        for name in filter(BLOB_NAME.fullmatch, members.entries):
            picture(name)
        stack.pop_all()
    if wait:
        _read_and_close(pictures, members)
    else:
        later = Timer(READ_AFTER, _read_and_close, (pictures, members))
        later.name, later.daemon = "file", True
        later.start()
    return encounter


@gc_paused()
def write_encounter(encounter: AnyEncounter, path: str | PathLike[str]) -> None:
    """Raises `FileError`, leaving any existing file unchanged."""
    try:
        contents = _Contents(encounter)
        contents.check()
    except (FileError, ValueError) as error:
        raise FileError(f"The saved file would not open again. {error}") from error
    with worded(writing=True), replacing(Path(path)) as file, ZipFile(file, "w") as archive:
        for name, text in contents.texts.items():
            archive.writestr(_member(name), text, ZIP_DEFLATED, compresslevel=3)
        for name, blob in sorted(contents.pictures.items()):
            if blob.data or blob.intact:
                folder = "damaged" if name in contents.damaged_texts else "pictures"
                archive.writestr(_member(f"{folder}/{name}"), blob.data, ZIP_STORED)


class _Contents:
    """The members of the file for one encounter."""

    def __init__(self, encounter: AnyEncounter) -> None:
        self.pictures: dict[str, Blob] = {}
        self.damaged_texts: set[str] = set()
        self._scene_texts: dict[str, bytes] = {}
        self._index: dict[int, dict[str, object]] = {}
        self._rewritten: dict[int, object] = {}
        """What `damaged` should be, for each scene whose JSON is new."""
        if isinstance(encounter, Encounter) and len(encounter.scenes) > 1:
            encounter = at_the_party(encounter)
            self._add_scenes(encounter)
            encounter = shared_part(encounter, listed_scenes(encounter))
        self.texts = self._shared_texts(encounter) | self._scene_texts

    def check(self) -> None:
        """The engine's copies are not validated, and a good file must not give way to a bad one."""
        limits.check_all_pictures(sum(blob.size for blob in self.pictures.values()))

        def packed(name: str) -> Packed | None:
            return Packed.of(self.texts[name]) if name in self.texts else None

        again = _encounter(self.texts, packed, self.pictures.__getitem__)
        if isinstance(again, Encounter):
            stored = stored_scenes(again)
            for id, expected in self._rewritten.items():
                if (found := stored[id].content.damaged) and found != expected:
                    raise FileError(f"“{again.title_of(again.scene(id))}”: {found.cause}")

    def _add_scenes(self, encounter: Encounter) -> None:
        for id, stored in stored_scenes(encounter).items():
            used: dict[str, Blob] = {}
            damage = None
            if isinstance(stored, SavedScene) and (text := stored.checked_json()):
                used = {blob.name: blob for blob in stored.pictures}
            else:
                text = stored.content.model_dump_json(context=used, warnings="error").encode()
                damage = self._rewritten[id] = stored.content.damaged
            if damage and damage.text:
                self.damaged_texts.add(damage.text.name)
            for blob in used.values():
                blob.add_to(self.pictures)
            self._scene_texts[_scene_name(id)] = text
            # With no checksum, a stand-in is parsed, and so is named, at each opening.
            crc = None if damage else _checksum(zlib.crc32(text), sorted(used))
            self._index[id] = {"crc32": crc, "pictures": sorted(used)}

    def _shared_texts(self, encounter: AnyEncounter) -> dict[str, bytes]:
        if max(map(len, logs_of(encounter).values())) <= _LONG_LOG:
            with suppress(FileError):
                return {_JSON: self._document(encounter)}
        return {_JSON: self._document(without_logs(encounter)), **dict(parts_of(encounter))}

    def _document(self, state: AnyEncounter) -> bytes:
        used: dict[str, Blob] = {}
        left_out = set(SCENE_FIELDS) if self._index else None
        body = state.model_dump_json(context=used, exclude=left_out, warnings="error").encode()
        index = b',"scenes":' + to_json(self._index) if self._index else b""
        text = b'{"version":%d,"encounter":%b%b}' % (VERSION, body, index)
        limits.check_size(len(text), sum(blob.size for blob in used.values()))
        limits.check_values(text)
        for blob in used.values():
            blob.add_to(self.pictures)
        return text


def _scene_name(id: int) -> str:
    return f"scene-{id}.json"


def _member(name: str) -> ZipInfo:
    """A zip entry with no date, so that the same encounter always makes the same bytes."""
    member = ZipInfo(name)
    member.external_attr = 0o644 << 16
    return member


def _read_and_close(pictures: Iterable[FileBlob], members: ZipMembers) -> None:
    with closing(members):
        for blob in pictures:
            blob.read()


def _check_members(members: ZipMembers) -> None:
    if not members.names:
        raise FileError("It is not an Atomic Desktop encounter")
    if members.names.count(_JSON) > 1:
        raise FileError(f"There is more than one {_JSON} in it")
    size = sum(it.size for name, it in members.entries.items() if BLOB_NAME.fullmatch(name))
    limits.check_all_pictures(size)
    # Real pictures hardly compress, so a small file has no claim to the limit of an adventure.
    if size > 2 * members.size or not any(map(_SCENE.fullmatch, members.entries)):
        limits.check_size(0, size)


def _encounter(
    names: Collection[str],
    packed: Callable[[str], Packed | None],
    picture: Callable[[str], Blob],
) -> AnyEncounter:
    def read(name: str) -> bytes:
        if (member := packed(name)) is None:
            raise KeyError(name)
        limits.check_size(member.entry.size, 0)
        return member.unpacked()

    try:
        document = parsed(read(_JSON), _JSON)
    except KeyError:
        raise FileError(
            f"It is not an Atomic Desktop encounter: there is no {_JSON} in it"
        ) from None
    plain = at(document, "encounter")
    if any(map(PART.fullmatch, names)):
        # An empty encounter of the same game gives the log fields and their entry types.
        bare = {"version": at(document, "version"), "encounter": {"game": at(plain, "game")}}
        for field, log in read_logs(type(from_document(bare, picture)), names, read).items():
            later = plain.get(field)
            plain[field] = [*log, *later] if isinstance(later, list) and later else log

    def scene_text(id: int) -> SceneText:
        member, noted = packed(_scene_name(id)), at(document, "scenes", str(id))
        pictures = _picture_names(at(noted, "pictures"))
        as_saved = bool(member and _checksum(member.entry.crc, pictures) == at(noted, "crc32"))
        return SceneText(member, pictures, as_saved)

    listed = at(plain, "scenes")
    if at(document, "scenes") is None and not (isinstance(listed, list) and len(listed) > 1):
        return from_document(document, picture)
    return from_document(document, picture, scene_text)


def _picture_names(plain: Any) -> tuple[str, ...]:
    names = plain if isinstance(plain, list) else []
    return tuple(name for name in names if isinstance(name, str) and BLOB_NAME.fullmatch(name))


def _checksum(text_crc: int, pictures: Iterable[str]) -> int:
    """It covers the list of pictures too, which a save of the unparsed scene goes by."""
    return zlib.crc32("".join(pictures).encode(), text_crc)
