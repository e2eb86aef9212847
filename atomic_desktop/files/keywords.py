"""Validation that reads a hand-edited keyword as it was meant: "Epic Boss" for "epic_boss"."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


def validated(model: type[M], plain: Any, context: Any = None) -> M:
    """Raises `ValidationError`. Keywords are respelled in `plain` itself."""
    try:
        return model.model_validate(plain, context=context)
    except ValidationError as error:
        routes = [fault["loc"] for fault in error.errors() if fault["type"] == "literal_error"]
        if not routes:
            raise
    keywords = {folded(word): word for word in _keywords(model.model_json_schema())}
    for route in routes:
        _respell(plain, route, keywords)
    return model.model_validate(plain, context=context)


def folded(word: str) -> str:
    return re.sub(r"[\s_-]", "", word).casefold()


def _keywords(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        if isinstance(words := schema.get("enum"), list):
            yield from (word for word in words if isinstance(word, str))
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from _keywords(part)


def _respell(plain: Any, route: tuple[int | str, ...], keywords: dict[str, str]) -> None:
    """Corrects the keyword at an error's location, which ends in "[key]" if it is a dict's key."""
    is_key = route[-1] == "[key]"
    *steps, last = route[:-1] if is_key else route
    try:
        for step in steps:
            plain = plain[step]
        word = keywords[folded(str(last) if is_key else plain[last])]
        if not is_key:
            plain[last] = word
        elif word not in plain:
            plain[word] = plain.pop(last)
    except (LookupError, TypeError):
        pass  # It is no keyword in any spelling, and validation will say so.
