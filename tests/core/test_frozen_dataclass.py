from dataclasses import FrozenInstanceError, dataclass, field, replace
from itertools import product

import pytest

from atomic_desktop.core.frozen_dataclass import frozen_dataclass


def values(decorate):
    @decorate
    class Empty:
        pass

    @decorate
    class One(Empty):
        number: float

    @decorate
    class Alike(One):
        pass

    @decorate
    class More(One):
        name: str = ""
        aside: object = field(default=None, compare=False, repr=False)

    ones = One(1), One(1), One(2), One(float("nan")), Alike(1)
    return Empty(), Empty(), *ones, More(1), More(1, "a"), More(1, aside=[]), (1,)


def test_it_compares_hashes_and_prints_as_a_dataclass_does():
    ours, theirs = values(frozen_dataclass), values(dataclass(frozen=True))
    assert [a == b for a, b in product(ours, ours)] == [a == b for a, b in product(theirs, theirs)]
    assert repr(ours) == repr(theirs)
    for a, b in zip(ours, theirs, strict=True):
        assert "nan" in repr(a) or hash(a) == hash(b)


def test_it_is_frozen_and_keeps_a_method_of_its_own():
    @frozen_dataclass
    class Secret:
        word: str

        def __repr__(self):
            return "hidden"

    secret = Secret("a")
    with pytest.raises(FrozenInstanceError):
        secret.word = "b"
    assert replace(secret, word="b") == Secret("b")
    assert repr(secret) == "hidden"
