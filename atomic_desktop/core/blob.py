"""Encoded pictures, which models refer to but never copy."""

from hashlib import sha256
from typing import Any

from pydantic_core import core_schema


class Blob:
    """Bytes named by their hash. JSON holds the name alone.

    Dump with `context=found`, a dict, to collect each Blob by name. Validate with
    `context=fetch`, a function from a name to its Blob.
    """

    def __init__(self, name: str, data: bytes, *, intact: bool) -> None:
        self.name, self._data, self._intact = name, data, intact

    @staticmethod
    def of(data: bytes) -> "Blob":
        return Blob(sha256(data).hexdigest(), data, intact=True)

    @staticmethod
    def found(name: str, data: bytes) -> "Blob":
        """What was stored under a name, which may since have been damaged or lost."""
        return Blob(name, data, intact=sha256(data).hexdigest() == name)

    @property
    def data(self) -> bytes:
        return self._data

    @property
    def size(self) -> int:
        return len(self._data)

    @property
    def intact(self) -> bool:
        """Whether `data` is what `name` names."""
        return self._intact

    def add_to(self, found: dict[str, "Blob"]) -> None:
        """Of two with one name, an intact one is kept: the GM has put a damaged picture back."""
        known = found.setdefault(self.name, self)
        if known is not self and not known.intact and self.data:
            found[self.name] = self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"Blob({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Blob.found, (self.name, self.data)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        def fetch(name: str, info: core_schema.ValidationInfo) -> Any:
            if info.context is None:
                raise ValueError("the picture is missing")
            return info.context(name)

        def collect(blob: Blob, info: core_schema.SerializationInfo) -> str:
            if info.context is not None:
                blob.add_to(info.context)
            return blob.name

        name = core_schema.str_schema(pattern="^[0-9a-f]{64}$")
        by_name = core_schema.with_info_after_validator_function(fetch, name)
        return core_schema.json_or_python_schema(
            by_name,
            core_schema.no_info_wrap_validator_function(
                lambda value, validate: value if isinstance(value, cls) else validate(value),
                by_name,
            ),
            serialization=core_schema.plain_serializer_function_ser_schema(
                collect, info_arg=True, return_schema=name
            ),
        )
