from weakref import ref

from atomic_desktop.board.geometry.cache import ByIdentity, weak_cache


class Thing:
    pass


def test_a_weak_cache_keeps_the_latest_results_and_none_for_a_key_that_has_gone():
    result_of = weak_cache(2)(lambda _: Thing())
    things = [Thing() for _ in range(3)]
    first, second = (ref(result_of(ByIdentity(thing))) for thing in things[:2])
    assert result_of(ByIdentity(things[0])) is first()
    third = ref(result_of(ByIdentity(things[2])))
    assert first() and third() and not second()
    del things[0]
    assert third() and not first()
