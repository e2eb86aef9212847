"""Many battles on generated maps. None may raise, or have a command refused.

`python -m tests.forecast.soak` plays 10,000 of them. The tests play the first few.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from atomic_desktop.forecast.simulation import outcome_of, set_up
from tests.forecast.battlefields import anything

ON_EACH_MAP = 5


def battles_on(seed):
    encounter = anything(seed)
    if len({token.side for token in encounter.tokens.values()}) < 2:
        # A small map may have no room for the second side.
        return []
    setup = set_up(encounter)
    return [outcome_of(setup, seed, number) for number in range(ON_EACH_MAP)]


def _told(seed):
    try:
        return ["stalemate" if each.stalemate else "ended" for each in battles_on(seed)]
    except Exception as error:
        print(f"map {seed}: {error!r}", flush=True)
        return ["FAILED"]


if __name__ == "__main__":
    maps = int(sys.argv[1] if sys.argv[1:] else 10_000) // ON_EACH_MAP
    ends = Counter()
    with ProcessPoolExecutor() as pool:
        for count, told in enumerate(pool.map(_told, range(maps), chunksize=10), 1):
            ends.update(told)
            if count % 100 == 0 or count == maps:
                print(dict(ends), flush=True)
    sys.exit("FAILED" in ends)
