"""The base of all state: frozen models that share what did not change."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

Name = Annotated[str, Field(max_length=200)]
Text = Annotated[str, Field(max_length=20_000)]
Number = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]

_set = object.__setattr__


class Frozen(BaseModel):
    """Never changed in place, and that goes for the dicts inside it too."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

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
    """One line that names the first bad value and what is wrong with it."""
    fault = error.errors(include_url=False, include_input=False)[0]
    reason = fault["msg"].removeprefix("Value error, ")
    where = ".".join(map(str, fault["loc"]))
    return f"{where}: {reason}" if where else reason
