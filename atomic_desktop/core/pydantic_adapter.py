"""Lets a class of ours be a pydantic field, which is saved as plain data."""

from collections.abc import Callable
from typing import Any

from pydantic_core import core_schema


def stored_as(
    cls: type,
    plain: core_schema.CoreSchema,
    load: Callable[[Any], Any],
    dump: Callable[[Any], Any],
) -> core_schema.CoreSchema:
    from_plain = core_schema.no_info_after_validator_function(load, plain)
    return core_schema.json_or_python_schema(
        from_plain,
        core_schema.no_info_wrap_validator_function(
            lambda value, validate: value if isinstance(value, cls) else validate(value), from_plain
        ),
        serialization=core_schema.plain_serializer_function_ser_schema(dump, return_schema=plain),
    )
