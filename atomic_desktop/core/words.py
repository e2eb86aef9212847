"""Small pieces of wording."""

from collections.abc import Iterable


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(names: Iterable[str]) -> str:
    *first, last = list(names) or [""]
    return f"{', '.join(first)} and {last}" if first else last
