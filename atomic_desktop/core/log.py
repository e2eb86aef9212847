"""A log that grows without copying: snapshots share its full chunks."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, Generic, TypeVar, get_args

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from atomic_desktop.core.pydantic_adapter import stored_as

E = TypeVar("E")
_CHUNK = 128


class Log(Generic[E]):
    __slots__ = ("_full", "_tail")

    def __init__(self, entries: Iterable[E] = (), _full: tuple[tuple[E, ...], ...] = ()) -> None:
        tail = tuple(entries)
        cut = len(tail) - len(tail) % _CHUNK
        self._full = _full + tuple(tail[at : at + _CHUNK] for at in range(0, cut, _CHUNK))
        self._tail = tail[cut:]

    def plus(self, entries: Iterable[E]) -> "Log[E]":
        return Log((*self._tail, *entries), self._full)

    @property
    def chunks(self) -> tuple[tuple[E, ...], ...]:
        return (*self._full, self._tail)

    def since(self, start: int) -> Iterator[tuple[int, E]]:
        """The entries from this index on, each with its index."""
        chunk, at = divmod(start, _CHUNK)
        return enumerate(islice(chain.from_iterable(self.chunks[chunk:]), at, None), start)

    def added_since(self, old: "Log[E]") -> list[E]:
        return [entry for _, entry in self.since(self.shared_with(old))]

    def shared_with(self, old: "Log[E]") -> int:
        """The length up to the last entry that both logs hold, as the same object in one place."""
        shared = min(len(self), len(old))
        while shared and self[shared - 1] is not old[shared - 1]:
            shared -= 1
        return shared

    def __len__(self) -> int:
        return len(self._full) * _CHUNK + len(self._tail)

    def __getitem__(self, index: int) -> E:
        chunk, at = divmod(range(len(self))[index], _CHUNK)
        return self._full[chunk][at] if chunk < len(self._full) else self._tail[at]

    def __iter__(self) -> Iterator[E]:
        return chain.from_iterable(self.chunks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and self.chunks == other.chunks

    def __repr__(self) -> str:
        return f"<Log of {len(self)}>"

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        entries = core_schema.list_schema(handler.generate_schema(get_args(source)[0]))
        return stored_as(cls, entries, cls, list)
