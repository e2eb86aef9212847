"""Markdown files, with their pictures beside them."""

import base64
import binascii
import codecs
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from atomic_desktop.atomic.model.journal import PICTURE, Link, Page
from atomic_desktop.atomic.text.pages import page_title
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.atomic_write import replacing
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.markdown.blocks import (
    Block,
    Run,
    TextBlock,
    left_out,
    with_headings_moved,
    with_runs,
)
from atomic_desktop.files.markdown.plain_text import read_plain
from atomic_desktop.files.markdown.reading import read_blocks
from atomic_desktop.files.markdown.writing import write_blocks

_MOST_TEXT = 4 << 20
_MOST_PICTURE = 64 << 20
_FRONT_MATTER = re.compile(r"\A---\n((?:[\w-]+:.*\n)(?:.+\n)*?)(?:---|\.\.\.)\n")


@dataclass
class Writing:
    """Text from outside the app, with those of its pictures that could be taken."""

    blocks: list[Block]
    pictures: dict[str, Blob] = field(default_factory=dict)
    """By address."""
    missing: int = 0

    def take_pictures(self, folder: Path | None = None) -> None:
        """Takes those that are written out in the text, or that lie in `folder`, and no others."""
        found: dict[str, Blob | None] = dict(self.pictures)

        def taken(run: Run) -> Run:
            if run.picture is None:
                return run
            if run.picture not in found:
                found[run.picture] = _picture_at(run.picture, folder)
            if blob := found[run.picture]:
                self.pictures[PICTURE + blob.name] = blob
                return replace(run, picture=PICTURE + blob.name)
            self.missing += 1
            return left_out(run)

        self.blocks = with_runs(self.blocks, taken)


def read_writing(path: Path) -> Writing:
    """A Markdown or plain text file. Raises `FileError`."""
    text = _decoded(_read(path, _MOST_TEXT))
    if not text.strip():
        raise FileError("It is empty")
    if path.suffix.lower() == ".txt":
        return Writing(read_plain(text))
    # A word processor puts a no-break space after a mark, where Markdown needs a plain one.
    text = re.sub(r"(?m)^[ \xa0>]*(?:(?:#+|[-*+]|\d+[.)])\xa0)?", _plain_spaces, text)
    # Read as Markdown, front matter would be a heading.
    writing = Writing(read_blocks(_FRONT_MATTER.sub(r"```\n\1```\n", text)))
    writing.blocks = with_runs(
        writing.blocks, lambda run: replace(run, link="") if Link.parse(run.link) else run
    )
    writing.take_pictures(path.resolve().parent)
    return writing


def read_picture(path: Path) -> Blob:
    """Raises `FileError`."""
    return _checked_picture(_read(path, _MOST_PICTURE))


def write_pages(pages: Sequence[Page], path: Path) -> None:
    """One file with a heading for each page, and its pictures beside it. Raises `FileError`."""
    files = {
        PICTURE + blob.name: (f"{path.stem}-{blob.name[:12]}{_suffix(blob.data)}", blob)
        for page in pages
        for blob in page.pictures
    }
    titles = [page_title(page) for page in pages]
    places = {str(Link("page", it.id)): to for it, to in zip(pages, anchors(titles), strict=True)}

    def for_a_file(run: Run) -> Run:
        if run.picture in files:
            return replace(run, picture=files[run.picture][0].replace("%", "%25"))
        return replace(run, link=places.get(run.link, "")) if Link.parse(run.link) else run

    blocks: list[Block] = []
    for page, title in zip(pages, titles, strict=True):
        blocks.append(TextBlock((Run(title),), heading=1))
        blocks += with_headings_moved(with_runs(read_blocks(page.text), for_a_file), 1)
    with worded(writing=True):
        for name, blob in files.values():
            with replacing(path.with_name(name)) as file:
                file.write(blob.data)
        with replacing(path) as file:
            file.write(f"{write_blocks(blocks)}\n".encode())


def anchors(titles: Iterable[str]) -> list[str]:
    """The address of each heading inside a Markdown file, such as `#3-crypt`."""
    found: list[str] = []
    seen: dict[str, int] = {}
    for title in titles:
        slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        seen[slug] = seen.get(slug, -1) + 1
        found.append(f"#{slug}-{seen[slug]}" if seen[slug] else f"#{slug}")
    return found


def _plain_spaces(found: re.Match[str]) -> str:
    return found[0].replace("\xa0", " ")


def _suffix(picture: bytes) -> str:
    return ".jpg" if pictures.is_jpeg(picture) else ".webp" if picture[:4] == b"RIFF" else ".png"


def _read(path: Path, most: int) -> bytes:
    with worded():
        if path.stat().st_size > most:
            raise FileError(f"It is over the limit of {most >> 20} MiB")
        if not path.is_file():
            raise FileError("It is not a plain file")
        return path.read_bytes()


def _decoded(data: bytes) -> str:
    marks = (
        ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
        ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    )
    marked = [name for starts, name in marks if data.startswith(starts)]
    for encoding in marked or ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" in text:
                raise FileError("It is not a text file: it holds a zero byte")
            if not data.startswith(b"%PDF"):
                text = re.sub(r"\x1b\[[\d;]*m", "", text)  # A terminal's colours.
                return re.sub(r"\r+\n|\r", "\n", text).removesuffix("\x1a")
    raise FileError("It is not a text file. From a PDF or a word processor, copy and paste instead")


def _checked_picture(data: bytes) -> Blob:
    pictures.measure(data)
    return Blob.of(data)


def _picture_at(address: str, folder: Path | None) -> Blob | None:
    with suppress(FileError, OSError, ValueError, RuntimeError, binascii.Error):
        if inline := re.match(r"data:image/[\w.+-]+;base64,", address):
            return _checked_picture(base64.b64decode(address[inline.end() :]))
        name = unquote(address).replace("\\", "/")
        # Before any call to the system: on Windows, even looking at //host/share is a request.
        if folder and not (name.startswith("/") or ":" in name or ".." in name.split("/")):
            path = (folder / name).resolve()
            return read_picture(path) if path.is_relative_to(folder) else None
    return None
