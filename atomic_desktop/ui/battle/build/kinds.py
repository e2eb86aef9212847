"""The kinds of things, as the palette and the menus offer them."""

from atomic_desktop.board.editing.segments import SegmentKind
from atomic_desktop.board.model.board import PropKind
from atomic_desktop.ui.battle.build.options import Entry

WALLS: list[Entry[SegmentKind]] = [
    Entry("wall", "Wall", "wall"),
    Entry("window", "Window", "window-closed-variant"),
    Entry("low", "Low wall", "fence"),
]
DOORS: list[Entry[SegmentKind]] = [
    Entry("plain", "Door", "door"),
    Entry("locked", "Locked door", "lock"),
    Entry("secret", "Secret door", "eye-off"),
]
PROPS: list[Entry[PropKind]] = [
    Entry("pillar", "Pillar", "pillar"),
    Entry("statue", "Statue", "chess-knight"),
    Entry("tomb", "Tomb", "coffin"),
    Entry("table", "Table", "table-furniture"),
    Entry("crate", "Crate", "package-variant-closed"),
    Entry("barrel", "Barrel", "barrel"),
    Entry("tree", "Tree", "tree"),
    Entry("bush", "Bush", "grass"),
    Entry("rock", "Rock", "hexagon"),
    Entry("rubble", "Rubble", "scatter-plot"),
    Entry("campfire", "Campfire", "campfire"),
    Entry("console", "Console", "monitor-dashboard"),
]
LIGHTS: list[Entry[str]] = [
    Entry(colour, name, colour)
    for name, colour in (
        ("Torch", "#ffd9a0"),
        ("White", "#ffffff"),
        ("Blue", "#8fc7ff"),
        ("Green", "#9dffb0"),
        ("Red", "#ff7a66"),
        ("Violet", "#cf9dff"),
    )
]
NAMES: dict[str, str] = {
    **{entry.value: entry.name.lower() for entry in (*WALLS, *DOORS)},
    **{entry.value: entry.name.lower() for entry in PROPS},
}
