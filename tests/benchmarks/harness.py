"""Each figure is a ratio to a baseline timed in the same run, so it holds on any machine."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    seconds: float
    baseline_name: str
    baseline_seconds: float
    at_most: float
    unit: str = "s"
    known_gap: bool = False
    """The app is known not to reach `at_most`. A run says so, and does not fail for it."""

    @property
    def ratio(self) -> float:
        return self.seconds / self.baseline_seconds

    @property
    def met(self) -> bool:
        return self.ratio <= self.at_most

    @property
    def verdict(self) -> str:
        if self.met:
            return "met"
        return "GAP" if self.known_gap else "MISSED"

    def __str__(self) -> str:
        return (
            f"{self.verdict:6} {self.ratio:6.2f} x (at most {self.at_most:g})"
            f"  {self.name}: {self._amount(self.seconds)}\n"
            f"{'':8}against {self.baseline_name}: {self._amount(self.baseline_seconds)}"
        )

    def _amount(self, value: float) -> str:
        return f"{value * 1000:,.2f} ms" if self.unit == "s" else f"{value:,.6g} {self.unit}"


def timed(*functions: Callable[[], object], repeat: int = 9) -> list[float]:
    """The median seconds of each. They take turns, so a busy machine slows them all alike."""
    times: list[list[float]] = [[] for _ in functions]
    for _ in range(repeat):
        for function, taken in zip(functions, times, strict=True):
            start = perf_counter()
            function()
            taken.append(perf_counter() - start)
    return [median(taken) for taken in times]
