"""Version 1 had one shape for all log entries, whose `what` and `amount` meant many things."""

import re
from typing import Any

_UNUSED: dict[str, Any] = {
    "actor": None, "target": None, "what": "", "amount": 0, "hp": 0, "parts": [], "check": None,
    "effect": None, "alone": False, "results": 0, "undoes": None, "hidden": False,
}  # fmt: skip
_WHAT = {
    "battle": "ambushers", "reaction": "name", "victory": "side", "door": "door_kind",
    "use": "power", "attack": "power", "damage": "power", "healing": "power",
    "down": "state", "skill": "skill", "aid": "skill", "drop": "item",
    "pick_up": "item", "speech": "words", "parley_judging": "side", "parley_failed": "side",
    "parley_agreed": "side", "parley_refused": "side", "status": "status", "side": "side",
    "override": "reason", "arrives": "origin", "marker": "label",
    "marker_end": "label", "reversed": "effect_name",
}  # fmt: skip
_AMOUNT = {
    "reaction": "sharers", "round": "round", "battle_end": "round", "move": "cost",
    "altitude": "altitude", "door": "open", "use": "reached", "damage": "amount",
    "healing": "amount", "pushed": "distance", "moved": "distance",
    "fall": "drop", "revive": "natural", "wakes": "new_hp", "aid": "bonus",
    "parley_judging": "successes", "parley_failed": "successes", "arrives": "new_hp",
    "marker": "rounds",
}  # fmt: skip


def typed_events(log: list[dict[str, Any]]) -> None:
    """An entry that version 1 could not have written is left for validation to refuse."""
    for entry in log:
        kind, what = entry.get("kind"), entry.get("what", "")
        if not (isinstance(kind, str) and isinstance(what, str)):
            continue
        for key, unused in _UNUSED.items():
            if entry.get(key, unused) == unused:
                entry.pop(key, None)
        if kind in _WHAT:
            entry[_WHAT[kind]] = entry.pop("what", "")
        if kind in _AMOUNT:
            entry[_AMOUNT[kind]] = entry.pop("amount", 0)
        match kind, entry.get("parts"):
            case "skill" | "aid", _:
                entry["skill"] = what.lower()
            case "parley_judging" | "parley_failed", [[_, needed]]:
                entry["needed"] = needed
                del entry["parts"]
            case "damage" | "healing", _:
                _hp_change(entry, what)
            case "edited", _:
                _edit(entry, what)
            case "reversed", _:
                _reversal(entry, what, log)


def _hp_change(entry: dict[str, Any], what: str) -> None:
    cause = None if "actor" in entry else {"the GM": "gm", "the fall": "fall"}.get(what)
    if cause:
        del entry["power"]
    entry["cause"] = cause or ("effect" if entry.get("alone") else "power")
    parts = entry.get("parts")
    for part in parts if isinstance(parts, list) else ():
        match part:
            case [str(label), _]:
                part.append(bool(re.fullmatch("[0-9]+d[0-9][-+d0-9]*( at its most)?", label)))


def _edit(entry: dict[str, Any], what: str) -> None:
    if "effect" in entry:
        entry["kind"] = "effect_edited"
    elif found := re.fullmatch("Hit Points: (-?[0-9]{1,9})", what):
        entry.update(kind="hp_edited", new_hp=int(found[1]))
    elif found := re.fullmatch("(.*): (spent|ready)", what):
        entry.update(kind="spent_edited", power=found[1], spent=found[2] == "spent")
    elif what == "The sheet":
        entry["kind"] = "sheet_edited"
    entry.pop("what", None)


def _reversal(entry: dict[str, Any], what: str, log: list[dict[str, Any]]) -> None:
    at, found = entry.get("undoes"), re.fullmatch("([0-9]{1,18}) (damage|healing)", what)
    # An effect may be named "5 damage".
    of_effect = type(at) is int and 0 <= at < len(log) and log[at].get("kind") == "effect"
    if found and not of_effect:
        entry.update(undone=found[2], amount=int(found[1]), effect_name="")
    else:
        entry["undone"] = "effect"
