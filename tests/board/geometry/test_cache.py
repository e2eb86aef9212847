from weakref import ref

from atomic_desktop.board.geometry.cache import owned_cache


class Thing:
    pass


def test_an_owned_cache_keeps_the_latest_results_and_none_for_a_key_that_has_gone():
    result_of = owned_cache(2)(lambda _: Thing())
    things = [Thing() for _ in range(3)]
    first, second = (ref(result_of(thing)) for thing in things[:2])
    assert result_of(things[0]) is first()
    third = ref(result_of(things[2]))
    assert first() and third() and not second()
    del things[0]
    assert third() and not first()


def test_a_shared_result_serves_all_its_owners_and_goes_with_the_last():
    result_of = owned_cache(2, shared=True)(lambda owner, key: Thing())
    owners = [Thing(), Thing()]
    result = ref(result_of(owners[0], "a"))
    assert result_of(owners[1], "a") is result() is not result_of(owners[1], "b")
    del owners[0]
    assert result()
    del owners[0]
    assert not result()
