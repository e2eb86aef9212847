import pytest
from pydantic import TypeAdapter

from atomic_desktop.core.log import Log


@pytest.mark.parametrize("length", [0, 1, 127, 128, 129, 256, 300])
def test_it_reads_like_a_list_however_it_grew(length):
    entries, log = list(range(length)), Log()
    for at in range(0, length, 50):
        log = log.plus(entries[at : at + 50])
    assert log == Log(entries) != log.plus([0])
    assert (list(log), len(log)) == (entries, length)
    assert [log[index] for index in range(-length, length)] == entries * 2
    with pytest.raises(IndexError):
        log[length]
    stored = TypeAdapter(Log[int])
    assert stored.validate_json(stored.dump_json(log)) == log


def test_growing_leaves_the_old_log_alone_and_shares_its_full_chunks():
    old = Log(range(300))
    new = old.plus(range(200))
    assert list(old) == list(range(300))
    assert [a is b for a, b in zip(old.chunks, new.chunks, strict=False)] == [True, True, False]


def test_since_gives_the_rest_with_their_indexes():
    entries = [f"entry {n}" for n in range(300)]
    for start in (0, 1, 127, 128, 256, 299, 300, 999):
        assert list(Log(entries).since(start)) == list(enumerate(entries))[start:]


def test_added_since_finds_what_replaced_an_undone_entry():
    start = Log(object() for _ in range(130))
    undone, first, second = object(), object(), object()
    old, new = start.plus([undone]), start.plus([first, second])
    assert (new.added_since(old), old.added_since(new)) == ([first, second], [undone])
    assert start.added_since(new) == new.added_since(new) == []
