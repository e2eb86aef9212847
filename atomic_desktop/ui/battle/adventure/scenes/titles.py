"""What scenes are called in the window."""

from atomic_desktop.atomic.model.encounter import Encounter


def scene_title(state: Encounter, scene: int) -> str:
    return state.title_of(state.scene(scene)) or "Untitled"
