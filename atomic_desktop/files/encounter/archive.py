"""A .atomic file: one zip that holds encounter.json, and pictures named by their hash."""

import json
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from os import PathLike
from pathlib import Path, PureWindowsPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from atomic_desktop.core.blob import Blob
from atomic_desktop.core.gc_pause import gc_paused
from atomic_desktop.files.atomic_write import replacing
from atomic_desktop.files.encounter.document import AnyEncounter, damaged, from_document
from atomic_desktop.files.encounter.log_parts import (
    PART,
    logs_of,
    parts_of,
    read_logs,
    without_logs,
)
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.limits import at, check_size, check_values
from atomic_desktop.files.migrations.chain import VERSION

SUFFIX = ".atomic"
_JSON = "encounter.json"
_LONG_LOG = 20_000
"""A log with more entries than this always goes in separate parts."""


@gc_paused()
def read_encounter(path: str | PathLike[str]) -> AnyEncounter:
    """Raises `FileError`."""
    path = Path(path)
    with worded():
        size = path.stat().st_size
        if not path.is_file():
            raise FileError("It is a folder, not a file" if path.is_dir() else "It is not a file")
        if not size:
            raise FileError("The file is empty")
        with path.open("rb") as file:
            is_zip = file.read(2) == b"PK"
            try:
                with ZipFile(file) as archive:
                    return _unpack(archive)
            except (BadZipFile, EOFError, zlib.error, NotImplementedError, ValueError, OSError):
                if is_zip:
                    raise damaged("it is cut short, or part of it cannot be read") from None
                raise FileError("It is not an Atomic Desktop encounter") from None


@gc_paused()
def write_encounter(encounter: AnyEncounter, path: str | PathLike[str]) -> None:
    """Raises `FileError`, leaving any existing file unchanged."""
    pictures: dict[str, Blob] = {}
    try:
        texts = _texts(encounter, pictures)
        # The engine's copies are not validated, and a good file must not give way to a bad one.
        _encounter(texts, texts.__getitem__, pictures.__getitem__)
    except (FileError, ValueError) as error:
        raise FileError(f"The saved file would not open again. {error}") from error
    with worded(writing=True), replacing(Path(path)) as file, ZipFile(file, "w") as archive:
        for name, text in texts.items():
            archive.writestr(_member(name), text, ZIP_DEFLATED, compresslevel=3)
        for name, blob in sorted(pictures.items()):
            archive.writestr(_member(f"pictures/{name}"), blob.data, ZIP_STORED)


def _texts(encounter: AnyEncounter, pictures: dict[str, Blob]) -> dict[str, bytes]:
    def document(state: AnyEncounter) -> bytes:
        body = state.model_dump_json(context=pictures, warnings="error")
        text = f'{{"version":{VERSION},"encounter":{body}}}'.encode()
        check_size(len(text), sum(len(blob.data) for blob in pictures.values()))
        check_values(text)
        return text

    if max(map(len, logs_of(encounter).values())) <= _LONG_LOG:
        with suppress(FileError):
            return {_JSON: document(encounter)}
    return {_JSON: document(without_logs(encounter)), **dict(parts_of(encounter))}


def _member(name: str) -> ZipInfo:
    """A zip entry with no date, so that the same encounter always makes the same bytes."""
    member = ZipInfo(name)
    member.external_attr = 0o644 << 16
    return member


def _unpack(archive: ZipFile) -> AnyEncounter:
    # Match by base name: in a file that was zipped again by hand, everything is in a folder.
    named = [(PureWindowsPath(each.filename).name, each) for each in archive.infolist()]
    members = dict(named)
    if _JSON not in members:
        raise FileError(f"It is not an Atomic Desktop encounter: there is no {_JSON} in it")
    if sum(name == _JSON for name, _ in named) > 1:
        raise FileError(f"There is more than one {_JSON} in it")
    texts = {name: each.file_size for name, each in named if name == _JSON or PART.fullmatch(name)}
    check_size(
        max(texts.values()), sum(each.file_size for name, each in named if name not in texts)
    )

    def picture(name: str) -> Blob:
        if name not in members:
            raise damaged("one of its pictures is missing")
        blob = Blob.of(_read(archive, members[name]))
        if blob.name != name:
            raise damaged("one of its pictures is not the one that was saved")
        return blob

    return _encounter(texts, lambda name: _read(archive, members[name]), picture)


def _encounter(
    names: Collection[str], read: Callable[[str], bytes], picture: Callable[[str], Blob]
) -> AnyEncounter:
    text = read(_JSON)
    check_values(text)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise damaged(f"{_JSON} is not valid JSON ({error})") from None
    plain = at(document, "encounter")
    if len(names) > 1:
        # An empty encounter of the same game gives the log fields and their entry types.
        bare = {"version": at(document, "version"), "encounter": {"game": at(plain, "game")}}
        for field, log in read_logs(type(from_document(bare, picture)), names, read).items():
            later = plain.get(field)
            plain[field] = [*log, *later] if isinstance(later, list) and later else log
    return from_document(document, picture)


def _read(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise FileError("It is locked with a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise FileError("It was zipped again in an unusual way. Use ordinary (Deflate) compression")
    with archive.open(member) as stream:
        # With a size, no more is unpacked than the zip declared.
        return stream.read(member.file_size)
