"""`@dataclass(frozen=True)` in half the time, since a launch defines over a hundred of them.

`dataclass` compiles the source of `__eq__`, `__hash__` and `__repr__` anew for each class.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen_dataclass(cls: type[T]) -> type[T]:
    # Without a docstring, `dataclass` works out the signature to make one.
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(frozen=True, eq=False, repr=False)(cls)
    names = [each.name for each in fields(made) if each.compare]
    # With its class first, even one field comes as a tuple.
    key = attrgetter("__class__", *names) if names else lambda it: (type(it),)

    def equal(self: T, other: object) -> Any:
        return key(self) == key(other) if type(self) is type(other) else NotImplemented

    methods = {"__eq__": equal, "__hash__": lambda self: hash(key(self)[1:]), "__repr__": _repr}
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
