"""A log too long for encounter.json is saved beside it, in parts such as `log-2-of-9.json`.

Each part is read by itself, so the limits on one text do not limit the length of a log.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar, get_args

from pydantic import TypeAdapter, ValidationError

from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Frozen, first_fault
from atomic_desktop.files.encounter.document import damaged
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.limits import check_values

M = TypeVar("M", bound=Frozen)
PART = re.compile(r"([a-z]+)-([0-9]{1,6})-of-([0-9]{1,6})\.json")
_PART_BYTES = 2**20
_MOST_ENTRIES, _MOST_BYTES = 5_000_000, 2**32
"""Limits against a zip bomb. Play would fill the memory long before it made such a log."""


def logs_of(state: Frozen) -> dict[str, Log[Any]]:
    return {name: value for name, value in state.__dict__.items() if isinstance(value, Log)}


def without_logs(state: M) -> M:
    return state.but(**dict.fromkeys(logs_of(state), Log()))


def parts_of(state: Frozen) -> Iterator[tuple[str, bytes]]:
    """The file name and the JSON of each part of the state's logs."""
    for field, log in logs_of(state).items():
        texts = list(_lists(log))
        for number, text in enumerate(texts, 1):
            yield f"{field}-{number}-of-{len(texts)}.json", text


def read_logs(
    model: type[Frozen], names: Iterable[str], read: Callable[[str], bytes]
) -> dict[str, Log[Any]]:
    """The logs whose parts are among these names. Raises `FileError`."""
    counts = {found[1]: int(found[3]) for name in names if (found := PART.fullmatch(name))}
    logs, size = {}, 0
    for field in counts.keys() & logs_of(model()).keys():
        (entry,) = get_args(model.model_fields[field].annotation)
        entries, log = TypeAdapter(list[entry]), Log[Any]()  # type: ignore[valid-type]
        for number in range(1, counts[field] + 1):
            name = f"{field}-{number}-of-{counts[field]}.json"
            try:
                text = read(name)
            except KeyError:
                raise damaged("part of its log is missing") from None
            check_values(text)
            size += len(text)
            if len(log) > _MOST_ENTRIES or size > _MOST_BYTES:
                raise FileError("Its log is too long to be held in memory")
            try:
                log = log.plus(entries.validate_json(text.removeprefix(b"\xef\xbb\xbf")))
            except ValidationError as error:
                raise damaged(f"{name}: {first_fault(error)}") from None
        logs[field] = log
    return logs


def _lists(log: Log[Frozen]) -> Iterator[bytes]:
    texts: list[bytes] = []
    size = 0
    for count, entry in enumerate(log, 1):
        texts.append(entry.model_dump_json(warnings="error").encode())
        size += len(texts[-1])
        if size > _PART_BYTES or count == len(log):
            yield b"[%b]" % b",".join(texts)
            texts, size = [], 0
