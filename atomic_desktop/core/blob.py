"""Encoded pictures, which models refer to but never copy."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, Self

from pydantic_core import core_schema


@dataclass(frozen=True)
class Blob:
    """Bytes named by their hash. JSON holds the name alone.

    Dump with `context=found`, a dict, to collect each Blob by name. Validate with
    `context=fetch`, a function from a name to its Blob.
    """

    name: str
    data: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, data: bytes) -> Self:
        return cls(sha256(data).hexdigest(), data)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        def fetch(name: str, info: core_schema.ValidationInfo) -> Any:
            if info.context is None:
                raise ValueError("the picture is missing")
            return info.context(name)

        def collect(blob: Blob, info: core_schema.SerializationInfo) -> str:
            if info.context is not None:
                info.context[blob.name] = blob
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
