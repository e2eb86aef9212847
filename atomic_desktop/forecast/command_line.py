"""`atomic-encounter forecast`. Every subcommand imports this, so the engine loads on demand."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from atomic_desktop.core.numbers import whole
from atomic_desktop.forecast import USUAL_FIGHTS

if TYPE_CHECKING:
    from atomic_desktop.atomic.model.encounter import Encounter


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--fights", type=_count, default=USUAL_FIGHTS, metavar="N", help="(default: %(default)s)")
    add(
        "--seed", type=_whole, default=1, metavar="N", help="one seed gives one result (default: 1)"
    )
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


def forecast_text(encounter: "Encounter", options: Namespace) -> str:
    """Runs a forecast and returns its text.

    Ctrl+C gives the result so far. Raises `ForecastError`.
    """
    from atomic_desktop.forecast.pool import ForecastRun
    from atomic_desktop.forecast.report import report
    from atomic_desktop.forecast.simulation import ForecastError, set_up

    setup, watched = set_up(encounter, options.group), sys.stderr.isatty()
    run = ForecastRun(setup, options.fights, options.seed, options.cores)
    forecast = run.forecast
    with closing(run), suppress(KeyboardInterrupt):
        while not run.finished:
            run.collect(None)
            if watched:
                wins = f"{forecast.sides[0]} {forecast.wins(forecast.sides[0])}"
                print(f"\r{forecast.fights} of {run.fights}: {wins}  ", end="", file=sys.stderr)
    if watched:
        print(file=sys.stderr)
    number = forecast.worst if options.log == "worst" else forecast.typical
    if number is None:
        raise ForecastError("It was stopped before any battle had ended")
    log = {"log": forecast.log(number)} if options.log else {}
    if options.json:
        return json.dumps(forecast.facts() | log)
    return "\n\n".join((report(forecast), *log.values()))
