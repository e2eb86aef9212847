"""From format version 1 to 2. Each function changes parsed JSON in place."""

from typing import Any

from atomic_desktop.files.migrations.unchecked import objects


def encounter(plain: dict[str, Any]) -> None:
    # The default of this setting changed, and a file that leaves it out meant the old one.
    plain.setdefault("settings", {})
    for settings in objects(plain, "settings"):
        settings.setdefault("openings_give_cover", True)
    for sheet in objects(plain, "tokens", "*", "sheet"):
        character(sheet)


def character(sheet: dict[str, Any]) -> None:
    # Version 1 could not say that the ready Candle Wraith heals only when its touch hits.
    for power in objects(sheet, "powers", "*"):
        if power.get("name") == "Draining Touch":
            for effect in objects(power, "effects", "*"):
                aims = [targets.get("kind") for targets in objects(effect, "targets")]
                if effect.get("kind") == "healing" and aims == ["self"]:
                    effect["only_on_hit"] = True
