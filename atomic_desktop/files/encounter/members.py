"""Reads the members of a zip, as far as each can be read.

`zipfile` gives nothing of a member with one wrong byte, or of a zip that is cut short.
"""

import os
import re
import struct
import zlib
from bisect import bisect_right
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path, PureWindowsPath
from threading import Lock
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from atomic_desktop.core.blob import Blob
from atomic_desktop.files.errors import FileError

BLOB_NAME = re.compile("[0-9a-f]{64}")
_HEADER = struct.Struct("<4s2xHH4xIIIHH")
_SIGNATURE = b"PK\3\4"
_LOCKED, _SIZES_FOLLOW = 1, 8
_UNREADABLE = "it is cut short, or part of it cannot be read"


class ZipEntry(NamedTuple):
    offset: int
    flags: int
    method: int
    crc: int
    packed_size: int
    declared_size: int

    @property
    def size(self) -> int:
        """The most that unpacking it gives."""
        return self.declared_size if self.method == ZIP_DEFLATED else self.packed_size


class Packed(NamedTuple):
    """A member's bytes as the zip holds them."""

    entry: ZipEntry
    data: bytes

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(ZipEntry(0, 0, ZIP_STORED, zlib.crc32(data), len(data), len(data)), data)

    def unchecked(self) -> bytes:
        """The content, or the packed bytes if they cannot all be unpacked."""
        if self.entry.method == ZIP_DEFLATED:
            with suppress(zlib.error):
                data = zlib.decompressobj(-15).decompress(self.data, max(self.entry.size, 1))
                if len(data) == self.entry.size or zlib.crc32(data) == self.entry.crc:
                    return data
        return self.data

    def unpacked(self) -> bytes:
        """Raises `FileError`."""
        if self.entry.flags & _LOCKED:
            raise FileError("It is locked with a password")
        if self.entry.method not in (ZIP_STORED, ZIP_DEFLATED):
            raise FileError(
                "It was zipped again in an unusual way. Use ordinary (Deflate) compression"
            )
        if zlib.crc32(data := self.unchecked()) != self.entry.crc:
            raise FileError(f"It is damaged: {_UNREADABLE}")
        return data


class ZipMembers:
    """An open zip, for any thread. Raises `OSError`.

    Members go by their base names: in a file that was zipped again by hand, all is in a folder.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._file, self._lock = path.absolute(), path.open("rb"), Lock()
        self.size = os.fstat(self._file.fileno()).st_size
        try:
            listed = self._listed()
        except OSError:
            self.close()
            raise
        self.names = [name for name, _ in listed]
        self.entries = dict(listed)

    def close(self) -> None:
        with self._lock:
            self._file.close()

    def packed(self, name: str) -> Packed | None:
        """None if there is no such member. Once closed, it opens the file again for a moment."""
        with self._lock:
            if not self._file.closed:
                return self._find(name)
        with closing(ZipMembers(self.path)) as again:
            return again.packed(name)

    def _listed(self) -> list[tuple[str, ZipEntry]]:
        try:
            with ZipFile(self._file) as archive:
                found = archive.infolist()
        except (BadZipFile, EOFError, NotImplementedError, ValueError, OSError):
            return list(self._walked.items())
        # No member may reach into the next, or a small file could claim any amount of memory.
        starts = sorted({self.size, *(min(each.header_offset, self.size) for each in found)})
        listed, seen = [], set()
        for each in found:
            if 0 <= (at := each.header_offset) < self.size and at not in seen:
                size = min(each.compress_size, starts[bisect_right(starts, at)] - at)
                entry = each.flag_bits, each.compress_type, each.CRC, size, each.file_size
                listed.append((PureWindowsPath(each.filename).name, ZipEntry(at, *entry)))
                seen.add(at)
        return listed

    @cached_property
    def _walked(self) -> dict[str, ZipEntry]:
        """The members by their own headers, for when the zip's directory is damaged or lost."""
        entries, at = {}, 0
        while header := self._header(at):
            name, entry, start = header
            entries[name], at = entry, start + entry.packed_size
        return entries

    def _header(self, at: int) -> tuple[str, ZipEntry, int] | None:
        """The name, the entry and the start of the data of the member at this offset."""
        self._file.seek(at)
        header = self._file.read(_HEADER.size)
        if len(header) < _HEADER.size or not header.startswith(_SIGNATURE):
            return None
        _, flags, method, crc, packed, size, name, extra = _HEADER.unpack(header)
        start = at + _HEADER.size + name + extra
        entry = ZipEntry(at, flags, method, crc, max(min(packed, self.size - start), 0), size)
        return PureWindowsPath(self._file.read(name).decode(errors="replace")).name, entry, start

    def _find(self, name: str) -> Packed | None:
        listed = self.entries.get(name)
        header = self._header(listed.offset) if listed else None
        if listed and header and (header[1] == listed or listed.flags & _SIZES_FOLLOW):
            return self._read(listed, header[2])
        # The directory and the member's own header differ, so one of them is damaged.
        choices = []
        if listed:
            self._file.seek(listed.offset + _HEADER.size - 4)
            lengths = struct.unpack("<HH", self._file.read(4).ljust(4, b"\0"))
            choices.append(self._read(listed, listed.offset + _HEADER.size + sum(lengths)))
        if (walked := self._walked.get(name)) and (header := self._header(walked.offset)):
            choices.append(self._read(walked, header[2]))
        for each in choices:
            with suppress(FileError):
                # Only what could be a real member is unpacked before its limit is checked.
                if each.entry.size <= 100 * self.size:
                    each.unpacked()
                    return each
        return choices[0] if choices else None

    def _read(self, entry: ZipEntry, start: int) -> Packed:
        self._file.seek(start)
        return Packed(entry, self._file.read(entry.packed_size))


class FileBlob(Blob):
    """A picture that is read from its file when first needed, and is then kept in memory."""

    def __init__(self, name: str, members: ZipMembers) -> None:
        super().__init__(name, b"", intact=False)
        self.path, self._members, self._reading = members.path, members, Lock()
        self._size = entry.size if (entry := members.entries.get(name)) else 0
        self._is_read = False

    @property
    def data(self) -> bytes:
        self.read()
        return self._data

    @property
    def size(self) -> int:
        return self._size

    @property
    def intact(self) -> bool:
        self.read()
        return self._intact

    def read(self) -> None:
        """While its drive is gone the picture is empty, and each use tries again."""
        with self._reading, suppress(OSError):
            if not self._is_read and (packed := self._members.packed(self.name)):
                listed = packed.entry.size <= max(self._size, packed.entry.packed_size)
                blob = Blob.found(self.name, packed.unchecked() if listed else packed.data)
                self._data, self._intact, self._is_read = blob.data, blob.intact, True
                self._size = blob.size


def read_picture(path: Path, name: str) -> Blob:
    """One picture of a file. It is empty if it cannot be read."""
    with suppress(OSError), closing(ZipMembers(path)) as members:
        return Blob.found(name, FileBlob(name, members).data)
    return Blob.found(name, b"")
