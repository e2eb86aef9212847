"""Markdown files come in with the pictures beside them and no others, and go out whole."""

import pytest
from PySide6.QtGui import QImage

from atomic_desktop.atomic.model.journal import Page
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.markdown.page_files import read_writing, write_pages
from atomic_desktop.files.markdown.writing import write_blocks


def png(colour="red", size=(60, 40)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(colour)
    return pictures.encode(image)


def test_only_a_picture_beside_the_file_is_taken(tmp_path):
    folder = tmp_path / "book"
    (folder / "art").mkdir(parents=True)
    (folder / "art" / "old well.png").write_bytes(png())
    (private := tmp_path / "private.png").write_bytes(png("blue"))
    (folder / "link.png").symlink_to(private)
    others = ["../private.png", "%2e%2e/private.png", private, private.as_uri(), "link.png", "art"]
    text = "".join(f"![x]({it})\n\n" for it in ["art/old%20well.png", *others])
    (folder / "book.md").write_text(text)
    writing = read_writing(folder / "book.md")
    assert [blob.data for blob in writing.pictures.values()] == [png()]
    assert writing.missing == len(others) and "private" not in write_blocks(writing.blocks)


def test_an_export_is_read_back_with_its_pictures_and_links(tmp_path):
    blob = Blob.of(png())
    text = f"# Lid\n\n![Well](picture:{blob.name})\n\n[On](page:2) or [away](scene:5)"
    pages = [Page(id=1, title="*Crypt*", text=text, pictures=(blob,)), Page(id=2, title="2. Well")]
    write_pages(pages, tmp_path / "My (old) book.md")
    writing = read_writing(tmp_path / "My (old) book.md")
    assert write_blocks(writing.blocks) == (
        f"# \\*Crypt\\*\n\n## Lid\n\n![Well](picture:{blob.name})\n\n[On](#2-well) or away\n\n"
        "# 2\\. Well"
    )
    assert list(writing.pictures.values()) == [blob]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(tmp_path, encoding, end):
    (tmp_path / "a.md").write_bytes(f"# Café{end}{end}“Hi”{end}".encode(encoding))
    assert write_blocks(read_writing(tmp_path / "a.md").blocks) == "# Café\n\n“Hi”"


@pytest.mark.parametrize(("data", "cause"), [(b" \n", "empty"), (b"%PDF-1.7", "not a text file")])
def test_what_is_no_text_is_refused(tmp_path, data, cause):
    (tmp_path / "a.md").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_writing(tmp_path / "a.md")


def test_a_no_break_space_after_a_mark_counts_as_a_space(tmp_path):
    (tmp_path / "a.md").write_text("#\xa0Crypt\n\n-\xa010\xa0ft", "utf-8")
    assert write_blocks(read_writing(tmp_path / "a.md").blocks) == "# Crypt\n\n- 10\xa0ft"
