"""A cache that lives as long as its module keeps closed maps alive. Use `owned_cache` instead."""

import ast
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "atomic_desktop"
ALLOWED = {
    "atlanta/model/outcomes": ["chances"],
    "atomic/rules/odds": ["damage_odds", "_chances"],
    "atomic/visibility/disclosure": ["_told"],
    "board/model/cells": ["_disc"],
    "board/movement/dijkstra": ["_moves"],
    "board/sight/line_of_effect": ["_all_pairs"],
    "core/dice": ["_parsed"],
    "files/library/starter": ["starter_characters"],
    "forecast/policy/positions": ["_risks"],
    "render/cache/mipmaps": ["_living"],
    "render/cache/tiles": ["_box", "_extent"],
    "render/map/fog_layers": ["_mask_colours", "_shade_colours", "_veil_colours"],
    "render/map/props": ["_foliage"],
    "render/map/relief": ["_tint", "_height_mark"],
    "render/map/texture_tile": ["_made_at", "_noise"],
    "render/paint/icons": ["icon_codes", "icon_path", "_font", "icon"],
    "render/paint/screen_marks": ["font"],
    "render/tokens/disc": ["_star"],
    "render/tokens/sprites": ["_extent"],
    "ui/battle/build/options": ["swatch"],
    "ui/widgets/theme": ["_themed", "_current"],
}
"""Constants with small keys, by module."""
CACHES = {"cache", "lru_cache"}
CONTAINERS = {"Memo", "dict", "list", "set", "defaultdict", "OrderedDict", "deque"}


def name_of(node):
    while isinstance(node, ast.Call | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", None) or getattr(node, "attr", "")


def is_store(value):
    """An empty container that is made at import can only be there to be filled later."""
    if isinstance(value, ast.Dict | ast.List):
        return ast.unparse(value) in ("{}", "[]")
    if not isinstance(value, ast.Call):
        return False
    name = name_of(value)
    filled = value.args and name in ("dict", "list", "set")
    return name in CACHES or name.startswith("Weak") or (name in CONTAINERS and not filled)


def caches_in(body):
    for node in body:
        if isinstance(node, ast.ClassDef):
            # A model's fields have annotations, and each instance gets a copy of their defaults.
            yield from caches_in(it for it in node.body if not isinstance(it, ast.AnnAssign))
        elif isinstance(node, ast.FunctionDef):
            if CACHES.intersection(map(name_of, node.decorator_list)):
                yield node.name
            for inner in ast.walk(node):
                if isinstance(inner, ast.Global):
                    yield from inner.names
        elif isinstance(node, ast.Assign | ast.AnnAssign) and is_store(node.value):
            yield ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)


def test_only_the_listed_caches_live_as_long_as_their_modules():
    new = [
        f"{module}: {name}"
        for path in sorted(SOURCE.rglob("*.py"))
        if (module := path.relative_to(SOURCE).with_suffix("").as_posix())
        for name in caches_in(ast.parse(path.read_text("utf-8")).body)
        if name not in ALLOWED.get(module, ())
    ]
    assert new == []


def test_every_form_of_cache_is_noticed():
    source = """
@functools.lru_cache(4)
def a(): global b
c = lru_cache(8)(a)
d: Memo[int, int] = Memo(3)
e = {}
f = WeakKeyDictionary()
class Holder:
    @cache
    def g(self): ...
TABLE = dict(zip("ab", "cd"))
@owned_cache(2)
def owned(board): ...
"""
    assert list(caches_in(ast.parse(source).body)) == list("abcdefg")
