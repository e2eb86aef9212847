"""`atomic-encounter`: encounters and maps from a terminal, without a display."""

import json
import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from atomic_desktop.core.numbers import decimal, whole
from atomic_desktop.files.atomic_write import stamp_of
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.forecast.command_line import add_options, forecast_text

if TYPE_CHECKING:
    from atomic_desktop.files.encounter.document import AnyEncounter

_NAME = "atomic-encounter"
_OUTPUTS = (".atomic", ".png", ".pdf")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {FileError(message)} (see --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except FileError as error:
        print(f"{_NAME}: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> ArgumentParser:
    source = _Parser(add_help=False)
    source.add_argument("file", type=Path, help="an encounter, a Universal VTT map or a picture")
    grid = source.add_argument_group("a picture's grid").add_mutually_exclusive_group()
    grid.add_argument("--pixels-per-space", type=_above_zero, metavar="N", help="such as 69.4")
    grid.add_argument("--columns", type=_whole, metavar="N", help="Spaces across the whole picture")

    parser = _Parser(prog=_NAME, description="Inspects, converts and forecasts encounters.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    info = commands.add_parser("info", parents=[source], help="tell what a file holds")
    info.add_argument("--json", action="store_true", help="print one JSON object")
    info.set_defaults(run=_info)
    convert = commands.add_parser("convert", parents=[source], help="make a .atomic, .png or .pdf")
    convert.add_argument("out", type=_output, help="its suffix gives its kind")
    convert.add_argument("--page", choices=("A4", "Letter"), default="A4", help="for a PDF")
    convert.add_argument("--force", action="store_true", help="replace a .atomic that exists")
    version = convert.add_argument_group(
        "what a .png or .pdf shows", "By default, the whole map with no secrets and no tokens."
    ).add_mutually_exclusive_group()
    for name, shows in (("players", "what the players know now"), ("gm", "all, secrets included")):
        version.add_argument(
            f"--{name}", dest="version", action="store_const", const=name, help=shows
        )
    convert.set_defaults(run=_convert, version="mat")
    forecast = commands.add_parser("forecast", help="play a battle many times, and tell who wins")
    forecast.add_argument("file", type=Path, help="an Atomic encounter")
    add_options(forecast)
    forecast.set_defaults(run=_forecast)
    return parser


def _whole(text: str) -> int:
    try:
        return whole(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def _above_zero(text: str) -> float:
    try:
        number = decimal(text)
    except ValueError:
        number = 0
    if number <= 0:
        raise ArgumentTypeError(f"{text} is not a number above 0")
    return number


def _output(text: str) -> Path:
    if Path(text).suffix.lower() not in _OUTPUTS:
        raise ArgumentTypeError(f"{text} must end in .atomic, .png or .pdf")
    return Path(text)


@contextmanager
def _naming_errors(path: Path) -> Iterator[None]:
    """Adds the file's name to an error, and mutes libpng and Qt so that the error is one line."""
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    except FileError as error:
        raise FileError(f"{path}: {error}") from error
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def _read(options: Namespace) -> tuple["AnyEncounter", tuple[str, ...]]:
    from atomic_desktop.files.open_any import holds_map, read_any

    size, columns = options.pixels_per_space, options.columns
    with _naming_errors(options.file):
        try:
            return read_any(options.file, pixels_per_space=size, columns=columns)
        except FileError as error:
            if holds_map(options.file):
                from atomic_desktop.files.importing.maps import UnsureGrid

                if isinstance(error, UnsureGrid):
                    raise FileError(f"{error}. Give --pixels-per-space or --columns") from error
            raise


def _info(options: Namespace) -> None:
    encounter, notes = _read(options)
    facts = _facts(encounter)
    if options.json:
        print(json.dumps(facts))
    else:
        lines = (f"{name.replace('_', ' ')}: {value}" for name, value in facts.items())
        _print("\n".join(lines))
    _print_notes(options.file, notes)


def _print(text: str) -> None:
    encoding = sys.stdout.encoding  # A name may hold what this terminal cannot show.
    print(text.encode(encoding, "replace").decode(encoding))


def _forecast(options: Namespace) -> None:
    from atomic_desktop.files.encounter.archive import read_encounter
    from atomic_desktop.forecast.simulation import ForecastError

    with _naming_errors(options.file):
        encounter = read_encounter(options.file)
        if encounter.game != "atomic":
            raise FileError("Only an Atomic battle can be forecast")
    try:
        _print(forecast_text(encounter, options))
    except ForecastError as error:
        raise FileError(f"{options.file}: {error}") from error


def _facts(encounter: "AnyEncounter") -> dict[str, object]:
    facts: dict[str, object] = {"game": encounter.game, "title": encounter.title}
    match encounter.game:
        case "atomic":
            board = encounter.board
            windows = sum(wall.kind == "window" for wall in board.walls)
            return facts | {
                "width": board.width,
                "height": board.height,
                "pixels_per_space": board.picture.pixels_per_space if board.picture else None,
                "walls": len(board.walls) - windows,
                "doors": len(board.doors),
                "windows": windows,
                "lights": len(board.lights),
                "tokens": len(encounter.tokens),
                "round": encounter.battle.round if encounter.battle else None,
            }
        case "atlanta":
            return facts | {
                "characters": len(encounter.characters),
                "opponents": len(encounter.opponents),
                "posts": len(encounter.posts),
                "owed": len(encounter.owed),
                "ending": encounter.ending,
            }


def _convert(options: Namespace) -> None:
    from atomic_desktop.files.encounter.archive import SUFFIX, write_encounter

    encounter, notes = _read(options)
    out: Path = options.out
    if out.suffix.lower() == SUFFIX:
        with _naming_errors(out):
            if options.version == "players":
                raise FileError("An encounter keeps its secrets. --players is for a .png or .pdf")
            if stamp_of(out) and not options.force:
                raise FileError("It is already there. Give another name, or --force to replace it")
            write_encounter(encounter, out)
    else:
        _draw(encounter, options)
    _print_notes(options.file, notes)


def _draw(encounter: "AnyEncounter", options: Namespace) -> None:
    from PySide6.QtGui import QGuiApplication

    from atomic_desktop.files.pictures import verify
    from atomic_desktop.render.export.images import for_export, write_pdf, write_png

    out: Path = options.out
    _app = QGuiApplication.instance() or QGuiApplication([_NAME, "-platform", "offscreen"])
    with _naming_errors(options.file):
        if encounter.game == "atlanta":
            raise FileError("It is an Atlanta Files combat, which has no map to draw")
        if os.path.realpath(out) == os.path.realpath(options.file):
            raise FileError("It would be written over. Give the result another name")
        if picture := encounter.board.picture:
            verify(picture.blob.data)
        view = for_export(encounter, options.version)
    with _naming_errors(out), worded(writing=True):
        if out.suffix.lower() == ".png":
            write_png(view, out)
        else:
            write_pdf(view, out, options.page)


def _print_notes(path: Path, notes: Sequence[str]) -> None:
    for note in notes:
        print(f"{_NAME}: {path}: {note}", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())
