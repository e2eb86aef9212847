"""Runs the benchmarks, and exits with 1 if a target is missed that is not a known gap.

Each bench_<topic>.py yields its figures from `figures()`, and its docstring gives the method.
"""

import argparse
import os
import sys
from collections import Counter
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory


def main() -> int:
    files = Path(__file__).parent.glob("bench_*.py")
    topics = sorted(file.stem.removeprefix("bench_") for file in files)
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("topic", nargs="*", help=f"{', '.join(topics)}; all if none is named")
    chosen = parser.parse_args().topic or topics
    if unknown := set(chosen).difference(topics):
        parser.error(f"no topic {min(unknown)}; choose from {', '.join(topics)}")

    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    verdicts = Counter()
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["ATOMIC_DESKTOP_HOME"] = home
        for topic in chosen:
            print(f"\n{topic}", flush=True)
            for figure in import_module(f"tests.benchmarks.bench_{topic}").figures():
                print(figure, flush=True)
                verdicts[figure.verdict] += 1
    print(f"\nMet: {verdicts['met']}. Known gaps: {verdicts['GAP']}. Missed: {verdicts['MISSED']}.")
    return int(verdicts["MISSED"] > 0)


if __name__ == "__main__":
    sys.exit(main())
