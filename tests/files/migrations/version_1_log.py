"""A typed event written back as the entry of version 1, to show that migration lost nothing."""

from atomic_desktop.atomic.text.log import reversed_text

WHAT = ("ambushers", "name", "side", "door_kind", "power", "state", "item", "words", "status")
WHAT += ("reason", "origin", "label", "effect_name")
AMOUNT = ("sharers", "round", "cost", "altitude", "open", "reached", "amount", "distance")
AMOUNT += ("drop", "natural", "new_hp", "bonus", "successes", "rounds")
UNUSED = {"actor": None, "target": None, "hp": 0, "parts": [], "check": None, "effect": None}
UNUSED |= {"alone": False, "results": 0, "undoes": None, "hidden": False}


def as_version_1(event):
    new = event.model_dump(mode="json")
    old = UNUSED | new
    old["what"] = next((new[key] for key in WHAT if key in new), "")
    old["amount"] = next((int(new[key]) for key in AMOUNT if key in new), 0)
    match event.kind:
        case "skill" | "aid":
            old["what"] = event.skill.title()
        case "damage" | "healing":
            old["what"] = {"gm": "the GM", "fall": "the fall"}.get(event.cause, event.power)
            old["parts"] = [part[:2] for part in new["parts"]]
        case "parley_judging" | "parley_failed":
            old["parts"] = [["needed", event.needed]]
        case "reversed":
            old.update(what=reversed_text(event), amount=0)
        case "sheet_edited":
            old.update(kind="edited", what="The sheet")
        case "hp_edited":
            old.update(kind="edited", what=f"Hit Points: {event.new_hp}", amount=0)
        case "effect_edited":
            old.update(kind="edited", what=event.effect.name)
        case "spent_edited":
            old.update(kind="edited", what=f"{event.power}: {'spent' if event.spent else 'ready'}")
    return old
