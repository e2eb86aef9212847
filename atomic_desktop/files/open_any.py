"""Any file that the app opens, as an encounter."""

from pathlib import Path

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import covering
from atomic_desktop.board.model.board import Board
from atomic_desktop.files.encounter.archive import SUFFIX, read_encounter
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.encounter.document import AnyEncounter


def holds_map(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return False
    # The map readers bring Qt with them, which a script on encounters should not pay for.
    from atomic_desktop.files.importing.maps import is_map

    return is_map(path)


def title_from(name: str) -> str:
    """A file's name, shortened and made valid."""
    return name.encode(errors="replace").decode()[:200]


def on_board(board: Board, title: str) -> Encounter:
    """A new encounter on the board, with a title from a file's name."""
    return Encounter(board=board, title=title_from(title), fog=covering(board))


def read_any(
    path: Path, *, pixels_per_space: float | None = None, columns: int | None = None
) -> tuple[AnyEncounter, tuple[str, ...]]:
    """The encounter, and notes on what is damaged or was left out. Raises `FileError`."""
    if not holds_map(path):
        encounter = read_encounter(path)
        return encounter, tuple(damage_in(encounter))
    from atomic_desktop.files.importing.maps import read_map

    imported = read_map(path, pixels_per_space=pixels_per_space, columns=columns)
    return on_board(imported.board, path.stem), imported.notes
