"""Walking through JSON that may have any shape."""

from typing import Any


def objects(plain: Any, *keys: str) -> list[dict[str, Any]]:
    """The JSON objects at the end of a route. `*` stands for each member of a list or an object."""
    found = [plain]
    for key in keys:
        if key == "*":
            found = [member for each in found for member in _members(each)]
        else:
            found = [each.get(key) for each in found if isinstance(each, dict)]
    return [each for each in found if isinstance(each, dict)]


def _members(plain: Any) -> list[Any]:
    if isinstance(plain, dict):
        return list(plain.values())
    return plain if isinstance(plain, list) else []
