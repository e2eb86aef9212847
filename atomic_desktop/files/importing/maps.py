"""Maps that other programs made: Universal VTT files and plain pictures."""

from pathlib import Path

from atomic_desktop.board.model.spaces import MOST_SPACES
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.importing.grid import Grid, Size, UnsureGrid
from atomic_desktop.files.importing.grid_detect import find_grid
from atomic_desktop.files.importing.uvtt import Imported, read_uvtt

__all__ = [
    "PICTURE_SUFFIXES", "UVTT_SUFFIXES", "Imported", "is_map", "is_uvtt",
    "read_bytes", "read_map",
]  # fmt: skip

UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp")
_MOST_BYTES = 1 << 30


def is_uvtt(path: Path) -> bool:
    return path.suffix.lower() in UVTT_SUFFIXES


def is_map(path: Path) -> bool:
    return is_uvtt(path) or path.suffix.lower() in PICTURE_SUFFIXES


def read_map(
    path: Path, *, pixels_per_space: float | None = None, columns: int | None = None
) -> Imported:
    """Imports a map. Either option gives a picture's grid from its top left, skipping detection."""
    data = read_bytes(path)
    if is_uvtt(path):
        imported = read_uvtt(data)
        if imported.board.picture:
            pictures.verify(imported.board.picture.blob.data)
        return imported
    size = pictures.measure(data)
    if grid := _given(size, pixels_per_space, columns):
        pictures.verify(data)
    else:
        finding = find_grid(pictures.decode(data), path.stem)
        if not finding.sure:
            raise UnsureGrid(finding.candidates)
        grid = finding.candidates[0]
    return Imported(grid.board(Blob.of(data), size))


def _given(size: Size, pixels_per_space: float | None, columns: int | None) -> Grid | None:
    if pixels_per_space is not None:
        return Grid(pixels_per_space)
    if columns is not None and not 1 <= columns <= MOST_SPACES:
        raise FileError(f"A map has from 1 to {MOST_SPACES} columns")
    return Grid(size[0] / columns) if columns else None


def read_bytes(path: Path) -> bytes:
    with worded():
        if path.stat().st_size > _MOST_BYTES:
            raise FileError("It is larger than the limit of 1 GiB")
        if not path.is_file():
            raise FileError("It is a folder or a device, not a file")
        data = path.read_bytes()
    if not data:
        raise FileError("It is empty")
    return data
