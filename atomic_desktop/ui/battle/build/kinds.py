"""The kinds of things, as the palette and the menus offer them."""

from atomic_desktop.board.editing.segments import SegmentKind
from atomic_desktop.board.model.board import PropKind
from atomic_desktop.ui.battle.build.options import ChoiceEntry

WALLS: list[ChoiceEntry[SegmentKind]] = [
    ChoiceEntry("wall", "Wall", "wall"),
    ChoiceEntry("window", "Window", "window-closed-variant"),
    ChoiceEntry("low", "Low wall", "fence"),
]
DOORS: list[ChoiceEntry[SegmentKind]] = [
    ChoiceEntry("plain", "Door", "door"),
    ChoiceEntry("locked", "Locked door", "lock"),
    ChoiceEntry("secret", "Secret door", "eye-off"),
]
PROPS: list[ChoiceEntry[PropKind]] = [
    ChoiceEntry("pillar", "Pillar", "pillar"),
    ChoiceEntry("statue", "Statue", "chess-knight"),
    ChoiceEntry("tomb", "Tomb", "coffin"),
    ChoiceEntry("table", "Table", "table-furniture"),
    ChoiceEntry("crate", "Crate", "package-variant-closed"),
    ChoiceEntry("barrel", "Barrel", "barrel"),
    ChoiceEntry("tree", "Tree", "tree"),
    ChoiceEntry("bush", "Bush", "grass"),
    ChoiceEntry("rock", "Rock", "hexagon"),
    ChoiceEntry("rubble", "Rubble", "scatter-plot"),
    ChoiceEntry("campfire", "Campfire", "campfire"),
    ChoiceEntry("console", "Console", "monitor-dashboard"),
]
LIGHTS: list[ChoiceEntry[str]] = [
    ChoiceEntry(colour, name, colour)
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
