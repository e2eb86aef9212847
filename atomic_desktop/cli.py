"""`atomic-encounter`: encounters and maps from a terminal, without a display."""

import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from atomic_desktop.core.numbers import decimal, whole
from atomic_desktop.files.errors import FileError
from atomic_desktop.forecast import USUAL_FIGHTS

_NAME = "atomic-encounter"
_OUTPUTS = (".atomic", ".png", ".pdf")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {FileError(message)} (see --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # The engine is most of a run's start, and each forecast worker imports this module first.
    from atomic_desktop.subcommands import SUBCOMMANDS

    try:
        SUBCOMMANDS[options.subcommand](options)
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
    parser.set_defaults(program=_NAME)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    info = commands.add_parser("info", parents=[source], help="tell what a file holds")
    info.add_argument("--json", action="store_true", help="print one JSON object")
    info.set_defaults(subcommand="info")
    convert = commands.add_parser("convert", parents=[source], help="make a .atomic, .png or .pdf")
    convert.add_argument("out", type=_output, help="its suffix gives its kind")
    convert.add_argument("--scene", metavar="NAME", help="this scene of an adventure, alone")
    convert.add_argument("--page", choices=("A4", "Letter"), default="A4", help="for a PDF")
    convert.add_argument("--force", action="store_true", help="replace a .atomic that exists")
    version = convert.add_argument_group(
        "what a .png or .pdf shows", "By default, the whole map with no secrets and no tokens."
    ).add_mutually_exclusive_group()
    for name, shows in (("players", "what the players know now"), ("gm", "all, secrets included")):
        version.add_argument(
            f"--{name}", dest="version", action="store_const", const=name, help=shows
        )
    convert.set_defaults(subcommand="convert", version="mat")
    forecast = commands.add_parser("forecast", help="play a battle many times, and tell who wins")
    forecast.add_argument("file", type=Path, help="an Atomic encounter")
    _add_forecast_options(forecast)
    forecast.set_defaults(subcommand="forecast")
    return parser


def _add_forecast_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--fights", type=_count, default=USUAL_FIGHTS, metavar="N", help="(default: %(default)s)")
    add(
        "--seed", type=_whole, default=1, metavar="N", help="one seed gives one result (default: 1)"
    )
    add("--scene", metavar="NAME", help="as if the party went there (default: where it is)")
    add("--group", action="append", default=[], metavar="NAME", help="joins in; may be repeated")
    add("--cores", type=_count, metavar="N", help="(default: all)")
    add("--log", choices=("typical", "worst"), help="add the log of that battle")
    add("--json", action="store_true", help="print one JSON object")


def _whole(text: str) -> int:
    try:
        return whole(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def _count(text: str) -> int:
    if not 1 <= (count := _whole(text)) <= 10_000_000:
        raise ArgumentTypeError(f"{text} is not a whole number from 1 to 10000000")
    return count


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


if __name__ == "__main__":
    sys.exit(main())
