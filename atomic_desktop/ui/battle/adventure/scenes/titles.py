"""What scenes are called in the window."""

import re

from atomic_desktop.atomic.model.encounter import Encounter

_SIZE_AT_END = re.compile(r"[ ._-]+[(\[]?\d+ ?[x×] ?\d+[)\]]?$")


def scene_title(state: Encounter, scene: int) -> str:
    return state.title_of(state.scene(scene)) or "Untitled"


def title_for_file(stem: str) -> str:
    """`cliff_village.24x36` gives `Cliff village`. A recap tells the players a scene's title."""
    words = " ".join(_SIZE_AT_END.sub("", stem).replace("_", " ").split()) or stem
    return words[:1].upper() + words[1:]
