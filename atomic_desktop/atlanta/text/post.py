"""The forum post: what has happened since the last one, the fight, and what each player owes."""

from collections.abc import Iterator

from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.combat import Block, Combat, Post, Step
from atomic_desktop.atlanta.model.ledger import standing
from atomic_desktop.atlanta.model.log_entry import Entry
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.atlanta.model.terms import TARGETS, Markup
from atomic_desktop.atlanta.text.descriptions import (
    ENDINGS,
    FREE,
    FREE_EXPLAINED,
    attempt_words,
    consequence_words,
    number,
    sentence,
    step_words,
    successes,
)
from atomic_desktop.atlanta.text.log import (
    is_secret_hit,
    outcome_words,
    roll_words,
    worded,
)
from atomic_desktop.atlanta.text.markup import STYLES, written
from atomic_desktop.atlanta.text.post_changes import unposted_entries
from atomic_desktop.core.text import counted, listed, signed


def next_post(combat: Combat) -> Post:
    count = len(combat.posts) + 1
    title = f"{combat.title}: post {count}" if combat.title else f"Post {count}"
    blocks = [Block(kind="title", text=title)]
    if combat.narration.strip():
        blocks.append(Block(kind="narration", text=combat.narration.strip()))
    secret = {each.character for each in _secret_hits(combat) if each.kind == "absorbed"}
    over = bool(combat.ending and not combat.owed)
    players = combat.characters.items()
    for heading, items in (
        ("What happened", list(_events(combat))),
        ("The opposition", [_opponent(each) for each in combat.opponents.values()]),
        ("Aspects", [] if over else list(_aspects(combat))),
        (
            ENDINGS[combat.ending] if combat.ending else "The players",
            [_health(each, key in secret, over) for key, each in players],
        ),
        (
            "Over to you",
            [
                _turn(combat, *each)
                for each in players
                if not combat.ending or combat.step_of(each[0])
            ],
        ),
    ):
        if items:
            blocks += [Block(kind="heading", text=heading), *items]
    return Post(blocks=tuple(blocks))


def post_text(combat: Combat, markup: Markup | None = None) -> str:
    return written(next_post(combat).blocks, STYLES[markup or combat.settings.markup])


def players_log(combat: Combat) -> str:
    """Every post so far, and what has happened since, without the narration being drafted."""
    posts = [*combat.posts, next_post(combat.but(narration=""))]
    return "\n".join(written(post.blocks, STYLES[combat.settings.markup]) for post in posts)


def warnings(combat: Combat) -> list[str]:
    """What the GM should know before copying the next post."""
    found = []
    if combat.queue:
        names = listed(each.trigger.name for each in combat.queue)
        found.append(f"{counted(len(combat.queue), 'trigger')} still waiting: {names}.")
    if names := listed(
        {each.whom: 0 for each in unposted_entries(combat) if is_secret_hit(each, combat)}
    ):
        found.append(
            f"The post leaves out the size of hits from {names}, and the stress of those hit, "
            "since either would give away the hidden Danger."
        )
    return found


def _secret_hits(combat: Combat) -> list[Entry]:
    """The hits whose size is hidden. Until stress clears, a post must hide stress as well."""
    entries = standing(combat, combat.began).values() if combat.cleared is None else ()
    return [each for each in entries if is_secret_hit(each, combat)]


def hidden_hits(combat: Combat) -> list[Entry]:
    """The harm that a hidden Danger has done in this combat, whether it is told or not."""
    entries = standing(combat, combat.began).values()
    return [e for e in entries if e.kind == "harm" and not combat.shows(e.opponent, "danger")]


def _item(lead: str, *sentences: str) -> Block:
    parts = (each if each.endswith((*".!?…”",)) else f"{each}." for each in sentences if each)
    return Block(kind="item", lead=lead, text=" ".join(parts))


def _events(combat: Combat) -> Iterator[Block]:
    """The items of “What happened”. A roll and its effects make one item."""
    parts: list[str] = []
    lead, thread, foe = "", None, None
    undone_hits: dict[tuple[str, int | None], int] = {}  # Where each one's words are in `parts`.
    for entry in unposted_entries(combat):
        text, detail = worded(entry, combat)
        opens = entry.undoes is None and entry.kind in (
            "settled",
            "corrected",
            "result",
            "narration",
        )
        loose = entry.undoes is not None or entry.kind == "status"
        follows = entry.opponent == foe and (loose or entry.cause == thread)
        if opens or not follows or entry.kind == "new_combat":
            if lead or parts:
                yield _item(lead, *parts)
            lead, parts, thread, foe = "", [], entry.cause, entry.opponent
            undone_hits = {}
        if opens and entry.kind != "narration":
            lead, parts = f"{text}.", [sentence(detail)]
        elif entry.kind == "harm" and entry.undoes is not None:
            undone_hits.setdefault(_as_heard(entry, combat), len(parts))
            parts.append(text)
        elif entry.kind == "harm" and _as_heard(entry, combat) in undone_hits:
            # Its size is hidden, so the old hit and the new one read alike.
            parts[undone_hits.pop(_as_heard(entry, combat))] = "The hit is worked out again"
        else:
            parts.append(text)
    if lead or parts:
        yield _item(lead, *parts)


def _as_heard(hit: Entry, combat: Combat) -> tuple[str, int | None]:
    """All that a post tells of a hit: who took it, and its size unless that is hidden."""
    return hit.who, None if is_secret_hit(hit, combat) else hit.amount


def _opponent(opponent: Opponent) -> Block:
    lead = f"{opponent.name}:"
    if not opponent.fighting:
        return _item(lead, opponent.status)
    hidden, won = opponent.hidden, opponent.successes
    progress = f"{min(won, opponent.toughness)} of {successes(opponent.toughness)}"
    stats = (
        f"{s.title()} {'hidden' if s in hidden else number(opponent.stat(s))}" for s in TARGETS
    )
    consequence = opponent.consequence
    return _item(
        lead,
        f"{successes(won)} so far, Toughness hidden" if "toughness" in hidden else progress,
        ", ".join([*stats, f"{opponent.scale} scale"]),
        f"Consequences: {consequence_words(consequence, numbers=consequence.stat not in hidden)}",
    )


def _aspects(combat: Combat) -> Iterator[Block]:
    for aspect in combat.aspects.values():
        holder = None if aspect.holder is None else combat.characters.get(aspect.holder)
        on = f" on {holder.name}" if holder else ""
        uses = counted(aspect.free_uses, FREE) if aspect.free_uses else f"no {FREE}s"
        if aspect.kind == "bad":
            gm = f", {uses} for the GM" if aspect.free_uses else ""
            yield _item(f"{aspect.name}:", f"bad aspect{on}{gm}")
        elif aspect.kind == "aspect":
            yield _item(f"{aspect.name}:", f"{uses}{on}")
    if not combat.posts and combat.aspects:
        yield _item("", FREE_EXPLAINED)


def _health(character: Character, secret: bool, over: bool) -> Block:
    stress = f"stress {character.stress} of {character.stress_boxes}"
    parts = [
        *(["taken out"] if character.taken_out else []),
        "stress hidden" if secret else stress,
        *(each.name for each in character.conditions if each.marked),
        counted(character.fate_points, "fate point"),
        *(f"{s.name} ({s.left} left)" for s in character.stunts if s.uses is not None and not over),
        f"{character.scale} scale",
    ]
    return _item(f"{character.name}:", ", ".join(parts))


def _asked(combat: Combat, step: Step) -> Iterator[str]:
    words = step_words(combat, step, public=True)
    if roll := step.roll:
        yield f"{attempt_words(roll)}: {outcome_words(roll, combat)} ({roll_words(roll, combat)})"
        yield f"Must {words}" if len(roll.options) > 1 else f"May still invoke, or {words}"
        picks, options = step.picks, roll.options
        ended = combat.aspects.get(picks.ends or 0)
        for noun, names, count in (
            ("aspect", picks.names, max(len(each.aspects) for each in options)),
            ("boost", [picks.boost], any(each.boost for each in options)),
            ("threat", [ended.name if ended else picks.threat], any(e.threat for e in options)),
        ):
            if given := [name.strip() for name in names[:count] if name.strip()]:
                yield f"The {noun}{'s are' if given[1:] else ' is'} {listed(given)}"
    elif step.kind == "absorb":
        spare = (each for each in combat.characters[step.character].conditions if not each.marked)
        ways = " or ".join(["stress", *(f"{each.name} ({each.absorbs})" for each in spare)])
        if combat.shows_hit(step.opponent, step.cause):
            yield f"Must {words}, with {ways}"
        else:
            yield f"Must say what takes the hit first: {ways}"
            yield "Its size is hidden, so the GM marks whatever more it needs"
    else:
        yield f"Must {words}"


def _turn(combat: Combat, key: int, character: Character) -> Block:
    lead = f"{character.name}:"
    owed = [each for step in combat.owed if step.character == key for each in _asked(combat, step)]
    if character.taken_out:
        return _item(lead, *owed or ["taken out"])
    left = [character.approaches[at] for at in character.approaches_left]
    free = [
        _free_use(each)
        for each in combat.aspects.values()
        if each.kind != "bad" and each.free_uses and each.holder in (None, key)
    ]
    return _item(
        lead,
        *owed or ["May act" if left else "Owes nothing"],
        f"The next action’s target is +{character.setback}" if character.setback else "",
        f"Approaches left: {', '.join(f'{a.name} {signed(a.rating)}' for a in left) or 'none'}",
        f"Free compels: {', '.join(free) or 'none'}",
    )


def _free_use(aspect: Aspect) -> str:
    if aspect.kind != "boost":
        return f"{aspect.name} ×{aspect.free_uses}"
    return "a boost" if aspect.unnamed else f"{aspect.name} (boost)"
