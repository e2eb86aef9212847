"""The base of all state: frozen models that share what did not change."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError


def one_line(text: str) -> str:
    """The text on one line, without the bidirectional controls that would reverse a sentence."""
    if text.isprintable():
        return text
    return " ".join(re.sub("[\u202a-\u202e\u2066-\u2069]", "", text).expandtabs(1).splitlines())


LONGEST_NAME = 200
LONGEST_TEXT = 20_000
Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(one_line)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Number = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]

_set = object.__setattr__
_REASONS = {
    "missing": "it is missing",
    "extra_forbidden": "this version of the app knows nothing of that name",
    "literal_error": "{value} is not one of {expected}",
    "union_tag_invalid": "“{tag:.30}” is no kind that this version of the app knows",
    "union_tag_not_found": "it does not say what kind it is",
    "enum": "{value} is not one of {expected}",
    "greater_than": "it should be more than {gt:,.12g}",
    "greater_than_equal": "it should be {ge:,.12g} or more",
    "less_than_equal": "it should be {le:,.12g} or less",
    "finite_number": "it should be an ordinary number",
    "int_from_float": "it should be a whole number",
    "string_too_long": "it can have {max_length:,} letters at most",
    "string_unicode": "it holds a broken letter",
    "string_pattern_mismatch": "{value} is not written in the right way",
    "too_long": "there can be {max_length:,} at most",
    "too_short": "there should be {min_length:,} at least",
}
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list",
    "list": "a list",
}


class Frozen(BaseModel):
    """An immutable pydantic model. The dicts inside one must not be changed either."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        # These two shorten a launch.
        defer_build=True,
        protected_namespaces=(),
    )

    def but(self, **changes: Any) -> Self:
        """A copy with values that the engine made. Nothing is checked: see `edited`."""
        copy = object.__new__(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy

    def edited(self, **changes: Any) -> Self:
        """A copy with values that a person gave. Raises `ValidationError`."""
        return self.model_validate(self.__dict__ | changes)


def first_fault(error: ValidationError) -> str:
    """One line that names the first bad value and what is wrong with it, in a GM's words."""
    fault = error.errors(include_url=False)[0]
    kind, value = fault["type"], fault["input"]
    if words := _REASONS.get(kind):
        shown = f"“{value!s:.30}”" if isinstance(value, str | int | float) else "it"
        reason = words.format_map({"value": shown, **fault.get("ctx", {})})
    elif kind.endswith(("_type", "_parsing")):
        reason = f"it should be {_KINDS.get(kind.partition('_')[0], 'a group of values')}"
    else:
        reason = fault["msg"].removeprefix("Value error, ")
    return f"{where}: {reason}" if (where := _location_text(fault["loc"])) else reason


def _location_text(route: tuple[int | str, ...]) -> str:
    """A pydantic error location in words: ("powers", 0, "at_will") is "power 1, at will"."""
    parts: list[str] = []
    for step in route:
        word = str(step + 1) if isinstance(step, int) else step.replace("_", " ")
        if "[" in word:  # Pydantic's name for a branch of a union.
            continue
        if not word.isdigit():
            parts.append(word)
        elif parts and not parts[-1][-1:].isdigit():
            one = re.sub("(?<=ch)es$|(?<!s)s$", "", re.sub("ies$", "y", parts[-1]))
            parts[-1] = f"{one} {word}"
        else:
            parts.append(f"entry {word}")
    return ", ".join(parts)
