"""The text that `atomic-encounter forecast` prints, and its progress on the terminal."""

import json
import sys
from argparse import Namespace
from contextlib import closing, suppress

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.forecast.pool import ForecastRun
from atomic_desktop.forecast.report import report
from atomic_desktop.forecast.simulation import ForecastError, set_up


def forecast_text(encounter: Encounter, options: Namespace) -> str:
    """Runs a forecast and returns its text.

    Ctrl+C gives the result so far. Raises `ForecastError`.
    """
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
