"""From typed text to a checked value inside a model. Faults are `ValueError`s fit to show."""

from typing import Any, TypeVar

from pydantic import ValidationError

from atomic_desktop.core.model import Frozen

M = TypeVar("M", bound=Frozen)
_LIMITS = {
    "greater_than": "Use more than {gt:g}",
    "greater_than_equal": "Use {ge:,} or more",
    "less_than_equal": "Use {le:,} or less",
    "string_too_long": "Use {max_length:,} letters or fewer",
}


def named(text: str) -> str:
    if not text.strip():
        raise ValueError("It cannot be empty")
    return text.strip()


def value_at(model: Any, path: str) -> Any:
    """`path` is dotted, such as "body.attack". A key that a dict lacks gives None."""
    for name in path.split("."):
        model = model.get(name) if isinstance(model, dict) else getattr(model, name)
    return model


def with_value(model: M, path: str, value: Any) -> M:
    """A validated copy with `value` at the dotted path. None removes a key from a dict."""
    name, _, rest = path.partition(".")
    inner = getattr(model, name)
    if rest and isinstance(inner, dict):
        value = {key: each for key, each in (inner | {rest: value}).items() if each is not None}
    elif rest:
        value = with_value(inner, rest, value)
    try:
        return model.edited(**{name: value})
    except ValidationError as error:
        fault = error.errors()[0]
        limit = _LIMITS.get(fault["type"])
        raise ValueError(limit.format_map(fault["ctx"]) if limit else fault["msg"]) from error
