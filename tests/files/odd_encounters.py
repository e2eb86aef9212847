"""Encounters that the schema allows and no GM would make."""

import json
from base64 import b64encode
from copy import deepcopy
from functools import cache
from pathlib import Path

from atomic_desktop import api
from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.encounter.document import from_document
from atomic_desktop.files.migrations.chain import VERSION
from atomic_desktop.files.schema import schema_text
from tests.files.encounters import mid_turn, png

KEPT = Path(__file__).with_name("kept")
PICTURES = {it.name: it for it in map(Blob.of, (b"", b"no picture", png(1, 900), png(9, 9)[:50]))}
TEXTS = ["", " ", "\0", "\n\n", "Party", "Foes", "9" * 200, "Rat 1", "{0} %1 %s", "\u202e😀"]
DICE = ["0", "-999999", "1000d1000+999999", "40d20", "1d2-9", "+".join(["2d20"] * 20)]


def battle():
    """With one of most things that an encounter can hold."""
    state = mid_turn()
    area = api.Effect(dice=api.Dice.parse("2d6"), targets=api.Targets(kind="area", range=6))
    power = api.Power(name="Blast", effects=(area, api.Effect(kind="note", text="Lit", rounds=2)))
    sheet = state.tokens[1].sheet.edited(
        powers=[power, power.but(name="Nova", at_will=False, enhances={"name": "Shove"}).__dict__],
        items=[{"power": power.but(name="Flask")}] * 2,
        specialties=[{"name": "Trip"}],
        notes="Tall",
    )
    for command in (
        api.EditSheet(1, sheet),
        api.EditSheet(2, sheet.but(name="Rat 1", rank="grunt")),
        api.DropItem(1, 0),
        api.SetGroup((2, 3), "Nest"),
        api.AddToken(sheet.but(name="Cat", rank="grunt"), (2, 5), "Strays", "Alley"),
        PlaceMarker("Fire", (6, 1), 2, 2, rounds=2),
    ):
        state = api.run(state, command)
    tokens = state.tokens | {3: state.tokens[3].edited(mask={})}
    state = state.edited(tokens=tokens, fog={"mode": "sight"})
    turn = state.turn.but(action=True, free_action=True)
    return state.but(battle=state.battle.but(turn=turn))


def combat():
    return api.load(KEPT / "version-1-atlanta.atomic")


class EncounterJson:
    """An encounter as JSON, to be changed and read again."""

    def __init__(self, encounter):
        self.pictures = dict(PICTURES)
        self.json = json.loads(encounter.model_dump_json(context=self.pictures))

    def read(self):
        return from_document({"version": VERSION, "encounter": self.json}, self.pictures.get)

    def slots(self):
        """Each place that holds a value: its route, its container, its key and its schema."""
        top = "Encounter" if self.json["game"] == "atomic" else "Combat"
        return list(_slots(self.json, _definitions()[top], ()))

    def mutate(self, random):
        """Says what it changed."""
        by_field = {}
        for route, *slot in self.slots():
            field = tuple(part for part in route if not str(part).isdigit())
            by_field.setdefault(field, []).append((route, *slot))
        route, node, key, schema = random.choice(random.choice(list(by_field.values())))
        node[key] = _odd(schema, node[key], random, list(self.pictures))
        return f"{'.'.join(map(str, route))} = {node[key]!r:.300}"

    def reword(self, words):
        """Gives each text that a person can type to `words`, with its greatest length."""
        for route, node, key, schema in self.slots():
            if schema.get("maxLength") in (200, 20_000) or route[-1] in ("lead", "text"):
                node[key] = words(node[key], schema.get("maxLength", 200))
        return self


@cache
def _definitions():
    return json.loads(schema_text())["$defs"]


def _resolved(schema):
    return _definitions()[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _part(schema, key):
    if "properties" in schema:
        return _resolved(schema["properties"][key])
    if "prefixItems" in schema:
        return _resolved(schema["prefixItems"][key])
    patterned = next(iter(schema.get("patternProperties", {}).values()), None)
    return _resolved(patterned or schema.get("items") or schema["additionalProperties"])


def _of_kind(union, kind):
    return _resolved({"$ref": union["discriminator"]["mapping"][kind]})


def _slots(node, schema, route):
    schema = _resolved(schema.get("anyOf", [schema])[0])
    if "discriminator" in schema:
        schema = _of_kind(schema, node["kind"])
    for key in range(len(node)) if isinstance(node, list) else node:
        part = _part(schema, key)
        yield (*route, key), node, key, part
        if isinstance(node[key], list | dict):
            yield from _slots(node[key], part, (*route, key))


def _odd(schema, old, random, pictures):
    def fresh(key):
        return _odd(_part(schema, key), None, random, pictures)

    if "anyOf" in schema:
        return _odd(_resolved(random.choice(schema["anyOf"])), old, random, pictures)
    if "discriminator" in schema:
        kind = random.choice(list(schema["discriminator"]["mapping"]))
        return _odd(_of_kind(schema, kind), None, random, pictures) | {"kind": kind}
    if "const" in schema or "enum" in schema:
        return random.choice(schema.get("enum") or [schema["const"]])
    match schema["type"]:
        case "boolean":
            return random.random() < 0.5 if old is None else not old
        case "integer" | "number" as kind:
            low, high = schema.get("minimum", -(10**30)), schema.get("maximum", 10**30)
            between = [0.5, 1e-9, 3.000001] if kind == "number" else [2**31, 2**63]
            return min(max(random.choice([low, high, -1, 0, 1, 2, 3, 7, 99, *between]), low), high)
        case "string":
            if "64" in schema.get("pattern", ""):
                return random.choice(pictures)
            if (most := schema.get("maxLength")) == 400:
                return random.choice(DICE)
            return "#000000" if "pattern" in schema else random.choice([*TEXTS, "W" * (most or 1)])
        case "array" if "prefixItems" in schema:
            return [fresh(at) for at in range(len(schema["prefixItems"]))]
        case "array":
            more = [fresh(0) for _ in range(random.choice([1, 3]) + schema.get("minItems", 0))]
            old = old or []
            return random.choice([more, old + more, old[1:] or more, deepcopy(old) + old or more])
        case "object" if "properties" in schema:
            needed = schema.get("required", ())
            keys = [key for key in schema["properties"] if key in needed or random.random() < 0.2]
            return {key: (old or {}).get(key, fresh(key)) for key in keys}
        case "object" if "patternProperties" in schema:
            size = 256 * _part(schema, "")["maxLength"] // 400
            return {random.choice(["0,0", "99,99"]): b64encode(random.randbytes(size)).decode()}
        case "object":
            return dict(list((old or {}).items())[random.choice([1, 99]) :])
