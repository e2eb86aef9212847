"""The entrances of the open scene, and their links to other scenes."""

from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.finding import entrance_named, scene_named
from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.scene import Entrance, Exit, Scene
from atomic_desktop.atomic.rules.arrival import place_fault
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.scenes import scene_content, with_content
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.model import one_line


def checked_place(draft: Draft, space: Space) -> Space:
    if fault := place_fault(draft.state.board, space):
        draft.referee.reject(fault)
    return space[0], space[1]


def _checked_name(draft: Draft, name: str) -> str:
    return one_line(checked_name(draft, name, "an entrance"))


def replace_entrance(draft: Draft, scene: int, new: Entrance) -> None:
    old = scene_content(draft.state, scene).entrances
    entrances = tuple(new if each.id == new.id else each for each in old)
    if entrances != old:
        draft.state = with_content(draft.state, scene, entrances=entrances)


def clear_links(draft: Draft, target: Scene, entrance: int | None = None) -> None:
    """Clears the links to a scene, or only those to one of its entrances."""
    for scene in (each.id for each in draft.state.scenes if each.id in target.linked_from):
        for each in scene_content(draft.state, scene).entrances:
            link = each.leads_to
            if link and link.scene == target.id and entrance in (None, link.entrance):
                replace_entrance(draft, scene, each.but(leads_to=None))


def link_entrance(draft: Draft, scene: int, entrance: Entrance, link: Exit) -> None:
    replace_entrance(draft, scene, entrance.but(leads_to=link))
    target = draft.state.scene(link.scene)
    if scene not in target.linked_from:
        new = target.but(linked_from=(*target.linked_from, scene))
        draft.set(scenes=tuple(new if each is target else each for each in draft.state.scenes))


@dataclass(frozen=True)
class AddEntrance(AtomicCommand):
    """The first entrance is where the party arrives, unless told otherwise."""

    space: Space
    name: str = ""

    def label(self, state: Encounter) -> str:
        return "Add an entrance"

    def run(self, draft: Draft) -> None:
        name, space = _checked_name(draft, self.name), checked_place(draft, self.space)
        entrance = Entrance(id=draft.next_serial(), name=name, space=space)
        draft.set(entrances=(*draft.state.entrances, entrance))


@dataclass(frozen=True)
class ChangeEntrance(AtomicCommand):
    entrance: int | str
    space: Space | None = None
    name: str | None = None

    def label(self, state: Encounter) -> str:
        return "Move an entrance" if self.name is None else "Rename an entrance"

    def run(self, draft: Draft) -> None:
        entrance = entrance_named(draft, draft.state.entrances, self.entrance)
        if self.space is not None:
            entrance = entrance.but(space=checked_place(draft, self.space))
        if self.name is not None:
            entrance = entrance.but(name=_checked_name(draft, self.name))
        replace_entrance(draft, draft.state.open_scene, entrance)


@dataclass(frozen=True)
class RemoveEntrance(AtomicCommand):
    entrance: int | str

    def label(self, state: Encounter) -> str:
        return "Remove an entrance"

    def run(self, draft: Draft) -> None:
        gone = entrance_named(draft, draft.state.entrances, self.entrance)
        draft.set(entrances=tuple(each for each in draft.state.entrances if each is not gone))
        clear_links(draft, draft.state.scene(draft.state.open_scene), gone.id)


@dataclass(frozen=True)
class LinkEntrance(AtomicCommand):
    """Makes an entrance lead to another scene, or with None to nowhere."""

    entrance: int | str
    scene: int | str | None
    to: int | str | None = None
    """An entrance there. By default its first that is free, or else one made on arrival."""
    both_ways: bool = True

    def label(self, state: Encounter) -> str:
        return "Unlink an entrance" if self.scene is None else "Link an entrance"

    def run(self, draft: Draft) -> None:
        before, here = draft.state, draft.state.open_scene
        entrance = entrance_named(draft, before.entrances, self.entrance)
        back = Exit(scene=here, entrance=entrance.id)
        link, far = self._far_end(draft, back)
        old = entrance.leads_to
        if old and old != link and any(each.id == old.scene for each in before.scenes):
            for each in scene_content(before, old.scene).entrances:
                if each.leads_to and each.leads_to.entrance == entrance.id:
                    replace_entrance(draft, old.scene, each.but(leads_to=None))
        if link is None:
            replace_entrance(draft, here, entrance.but(leads_to=None))
            return
        link_entrance(draft, here, entrance, link)
        if far and self.both_ways:
            link_entrance(draft, link.scene, far, back)

    def _far_end(self, draft: Draft, back: Exit) -> tuple[Exit | None, Entrance | None]:
        if self.scene is None:
            return None, None
        scene = scene_named(draft, self.scene).id
        if scene == back.scene:
            draft.referee.reject("An entrance leads to another scene, not to its own")
        entrances = scene_content(draft.state, scene).entrances
        if self.to is not None:
            far: Entrance | None = entrance_named(draft, entrances, self.to)
        else:
            paired = [
                it for it in entrances if it.leads_to and it.leads_to.entrance == back.entrance
            ]
            free = (it for it in entrances if not (it.leads_to and self.both_ways))
            far = next(iter((*paired, *free)), None)
        return Exit(scene=scene, entrance=far.id if far else None, one_way=not self.both_ways), far
