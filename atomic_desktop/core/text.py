"""Small pieces of wording."""

from collections.abc import Iterable


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: float) -> str:
    """A chance as a percentage, never rounded to 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1 - 1e-9:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str]) -> str:
    *first, last = list(names) or [""]
    return f"{', '.join(first)} and {last}" if first else last
