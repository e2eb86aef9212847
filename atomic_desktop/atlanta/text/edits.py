"""What the GM changed by hand, in words for the log."""

from collections.abc import Iterator
from typing import Any

from atomic_desktop.atlanta.model.terms import STATS
from atomic_desktop.atlanta.text.descriptions import FREE

_WORDS: dict[str, str] = {stat: stat.title() for stat in STATS}
_WORDS["free_uses"] = f"{FREE}s"


def edit_words(old: Any, new: Any) -> str:
    """The difference between two versions of a character, an opponent or an aspect."""
    if new == old.but(name=new.name):
        return f"{old.name} is now called {new.name}"
    return f"{old.name}: {', '.join(_changes(old, new))}"


def _changes(old: Any, new: Any) -> Iterator[str]:
    for field, was in old:
        now, word = getattr(new, field), _WORDS.get(field, field.replace("_", " "))
        if was == now:
            continue
        if isinstance(was, bool):
            yield word if now else f"not {word}"
        elif field == "hidden":
            changed = (stat for stat in STATS if (stat in was) != (stat in now))
            yield from (f"{s.title()} {'hidden' if s in now else 'shown'}" for s in changed)
        elif isinstance(was, tuple) and all(hasattr(each, "name") for each in (*was, *now)):
            yield from _list_changes(was, now)
        elif isinstance(was, int | str) and field not in ("text", "cue", "icon"):
            yield f"{word} {was} → {now}"
        else:
            yield f"{word} changed"


def _list_changes(was: tuple[Any, ...], now: tuple[Any, ...]) -> Iterator[str]:
    if len(was) == len(now):
        pairs = (pair for pair in zip(was, now, strict=True) if pair[0] != pair[1])
        yield from (f"{old.name} {', '.join(_changes(old, new))}" for old, new in pairs)
    else:
        yield from (f"loses {each.name}" for each in was if was.count(each) > now.count(each))
        yield from (f"gains {each.name}" for each in now if now.count(each) > was.count(each))
