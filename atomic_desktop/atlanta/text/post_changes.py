"""What the next post has to tell: the net result of the log since the last one."""

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.text.log import PUBLIC


def unposted_entries(combat: Combat) -> list[Entry]:
    news: dict[int, Entry] = {}
    for at, entry in combat.log.since(combat.posted):
        # A negation of nothing would tell of a trigger that the players never saw at work.
        empty = entry.kind == "negated" and not entry.amount
        # An action that was taken back before any post showed it was the GM's slip.
        slip = entry.kind == "let_off" and entry.key is not None and entry.key >= combat.posted
        if entry.kind in PUBLIC and not empty and not slip:
            _add(news, at, entry)
    entries = list(news.values())
    for roll in {each.cause for each in entries if each.kind == "corrected"}:
        entries = _merge_corrections(entries, roll, shown=(roll or 0) < combat.posted)
    return entries


def _add(news: dict[int, Entry], at: int, entry: Entry) -> None:
    """Adds an entry to `news`, or merges it with an unposted one that it undoes or amends."""
    if entry.undoes is not None and entry.kind == "settled":
        for place in [
            p for p, e in news.items() if (e.kind, e.cause) == ("corrected", entry.cause)
        ]:
            del news[place]
    for place, earlier in reversed(news.items()):
        if earlier.kind == "new_combat":
            break
        if place == entry.undoes or _cancels(entry, earlier):
            del news[place]
            return
        if entry.kind == "uses" and (earlier.kind, earlier.key) == ("aspect", entry.key):
            assert earlier.aspect
            uses = max(earlier.aspect.free_uses + entry.amount, 0)
            news[place] = earlier.but(aspect=earlier.aspect.but(free_uses=uses))
            return
    news[at] = entry


def _cancels(entry: Entry, earlier: Entry) -> bool:
    if (entry.kind, entry.opponent) != (earlier.kind, earlier.opponent):
        return False
    if (entry.kind, entry.what) in (("status", "fighting"), ("result", "")):
        return earlier.what != entry.what
    return earlier.undoes is not None and earlier.but(undoes=None) == entry


def _merge_corrections(entries: list[Entry], roll: int | None, *, shown: bool) -> list[Entry]:
    """Merges a roll and its corrections. It reads as a correction only if a post had `shown` it."""
    own = [each for each in entries if each.cause == roll and each.part != "trigger"]
    heads = [each for each in own if each.roll]
    now = heads[-1].roll
    assert now
    told = [each for each in own if not each.roll]
    if not now.result.raised:
        told = [
            e.but(amount=0) if e.kind == "must_defend" and e.undoes is None else e for e in told
        ]
    settled = any(each.kind == "settled" for each in heads)
    if shown:
        head = next(each for each in heads if each.before)
        if head.before != now or told or settled:
            told.insert(0, head.but(roll=now))
    elif settled:
        told.insert(0, heads[0].but(kind="settled", roll=now, before=None))
    first = entries.index(heads[0])
    before, after = (
        [e for e in part if e not in own] for part in (entries[:first], entries[first:])
    )
    return [*before, *told, *after]
