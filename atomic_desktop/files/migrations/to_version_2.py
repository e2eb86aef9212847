"""From format version 1 to 2. Each function changes parsed JSON in place."""

from math import inf
from typing import Any

from atomic_desktop.core.markdown import as_paragraphs
from atomic_desktop.files.migrations.log_to_version_2 import typed_events
from atomic_desktop.files.migrations.unchecked import objects


def encounter(plain: dict[str, Any]) -> None:
    # The default of this setting changed, and a file that leaves it out meant the old one.
    plain.setdefault("settings", {})
    for settings in objects(plain, "settings"):
        settings.setdefault("openings_give_cover", True)
    for sheet in objects(plain, "tokens", "*", "sheet"):
        character(sheet)
    # Every solid prop stopped sight, and an ambush may be waiting behind one.
    for board in objects(plain, "board") + objects(plain, "fog", "last_seen"):
        for prop in objects(board, "props", "*"):
            prop["tall"] = bool(prop.get("solid", True))
    _notes_as_pages(plain)
    counting = _turns_under_way(plain)
    for effect in objects(plain, "tokens", "*", "effects", "*"):
        _protection(effect, counting)
    for effect in objects(plain, "log", "*", "effect"):
        _protection(effect, {})
    typed_events(objects(plain, "log", "*"))


def combat(plain: dict[str, Any]) -> None:
    """Version 1 knew an Atlanta boost that nobody had named only by its default name."""
    rolls = objects(plain, "steps", "*", "roll")
    rolls += objects(plain, "log", "*", "roll") + objects(plain, "log", "*", "before")
    aspects = objects(plain, "aspects", "*") + objects(plain, "log", "*", "aspect")
    for aspect in aspects + objects(rolls, "*", "invokes", "*", "boost"):
        if (aspect.get("kind"), aspect.get("name")) == ("boost", "Boost"):
            aspect["unnamed"] = True


def _notes_as_pages(plain: dict[str, Any]) -> None:
    """A note was a label for the GM alone. Now it is a page of the journal, with a pin."""
    for seen in objects(plain, "fog", "last_seen"):
        _take_notes(seen)
    for board in objects(plain, "board"):
        for note in _take_notes(board):
            serial, text = plain.get("serial", 0), note.get("text")
            plain["serial"] = id = serial + 1 if type(serial) is int else serial
            text = as_paragraphs(text) if isinstance(text, str) else text
            for name, new in (
                ("pages", {"id": id, "text": text}),
                ("pins", {"page": id, "at": note.get("at")}),
            ):
                if isinstance(listed := plain.setdefault(name, []), list):
                    listed.append(new)


def _take_notes(board: dict[str, Any]) -> list[dict[str, Any]]:
    notes = [label for label in objects(board, "labels", "*") if label.pop("note", False)]
    if notes and isinstance(board["labels"], list):
        taken = set(map(id, notes))
        board["labels"] = [label for label in board["labels"] if id(label) not in taken]
    return notes


def _turns_under_way(plain: dict[str, Any]) -> dict[int, float]:
    """For each token whose turn has started but not ended: the serial at that start."""
    turns = objects(plain, "battle", "turn") + objects(plain, "battle", "interrupted", "*")
    pairs = [(turn.get("token"), turn.get("began")) for turn in turns]
    places = objects(plain, "battle", "order", "*")
    pairs += [(place.get("token"), inf) for place in places if place.get("delaying")]
    return {k: began for k, began in pairs if type(k) is int and isinstance(began, int | float)}


def _protection(effect: dict[str, Any], counting: dict[int, float]) -> None:
    """A benefit to Defenses, Resistance or HP counted its source's turns as they ended.

    Now they count as they start, so a turn that is under way has to be counted here.
    """
    if effect.get("clock") != "source_then_bearer":
        return
    effect["clock"] = "source_start"
    for source in objects(effect, "source"):
        token, given, left = source.get("id"), effect.get("id"), effect.get("left")
        if not (isinstance(token, int) and isinstance(given, int) and isinstance(left, int)):
            continue
        if given < counting.get(token, -inf):
            effect.update({"left": left - 1} if left > 1 else {"clock": "bearer_end"})


def character(sheet: dict[str, Any]) -> None:
    # Version 1 could not say that the ready Candle Wraith heals only when its touch hits.
    for power in objects(sheet, "powers", "*"):
        if power.get("name") == "Draining Touch":
            for effect in objects(power, "effects", "*"):
                aims = [targets.get("kind") for targets in objects(effect, "targets")]
                if effect.get("kind") == "healing" and aims == ["self"]:
                    effect["only_on_hit"] = True
