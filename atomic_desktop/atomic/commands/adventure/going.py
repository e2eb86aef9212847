"""The party goes from one scene of an adventure to another."""

from collections.abc import Collection
from dataclasses import dataclass

from atomic_desktop.atomic.commands.adventure.entrances import checked_place, link_entrance
from atomic_desktop.atomic.commands.adventure.finding import (
    entrance_named,
    member_of,
    scene_named,
    title_in,
)
from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import Travelled
from atomic_desktop.atomic.model.scene import Entrance, Exit
from atomic_desktop.atomic.rules.arrival import arrival_place, gather
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.scenes import at_the_party, with_scene_open
from atomic_desktop.atomic.visibility.exploration import explore
from atomic_desktop.board.model.spaces import Space


def _leave_for(draft: Draft, scene: int) -> None:
    """Opens the next scene. What the players saw last of this one stays explored."""
    here = draft.state
    if scene != here.party_scene:
        here = draft.state = at_the_party(here)
        if here.secrecy.audience and here.fog.mode == "sight":
            explore(here, draft)
    draft.state = with_scene_open(draft.state, scene)


def _travellers(state: Encounter, staying: Collection[int]) -> list[int]:
    """Those in the party's scene, and those on no map who are not absent."""
    absent = {key for key, member in state.elsewhere.items() if member.absent}
    present = (it.id for it in state.party if state.scene_of(it.id) in (state.party_scene, None))
    return [key for key in present if key not in absent and key not in staying]


def _arrive(draft: Draft, members: list[int], place: Space | None, as_left: bool = False) -> None:
    """Makes the open scene the party's, with these members in it."""
    here = draft.state
    if members and place:
        gather(draft, members, place, as_left=as_left)
    if members or not here.party_is_here:
        draft.set(party_scene=here.open_scene)
        who = tuple(draft.token(member).who for member in members)
        to = here.scene(here.open_scene)
        draft.log(
            Travelled(
                scene=here.title_of(to),
                public_title=to.public_title,
                origin=here.party_scene,
                destination=to.id,
                members=who,
            )
        )


@dataclass(frozen=True)
class GoTo(AtomicCommand):
    """Takes the party to a scene.

    They come in by its first entrance. If it has none, or they left a battle there, they return
    to where they stood. In a scene that has neither, the GM is asked for a Space.
    """

    title: int | str
    """The scene's title, or its id."""
    entrance: int | str | None = None
    space: Space | None = None
    staying: tuple[int, ...] = ()
    members: tuple[int, ...] | None = None
    """Who goes, from wherever they are. By default, all who are with the party."""
    back: bool = False
    """Whether they return to where they stood even in a scene with an entrance."""

    def label(self, state: Encounter) -> str:
        return f"Go to {title_in(state, self.title)}"

    def run(self, draft: Draft) -> None:
        start, scene = draft.state, scene_named(draft, self.title).id
        for member in (*self.staying, *(self.members or ())):
            member_of(draft, member)
        members = _travellers(start, self.staying)
        if self.members is not None:
            members = [key for key in dict.fromkeys(self.members) if key not in self.staying]
        _leave_for(draft, scene)
        here, place = draft.state, self._chosen_place(draft)
        if place:
            _arrive(draft, members, place)
            return
        members = [key for key in members if key not in here.tokens]
        if not members and start.party_scene == scene:
            return
        left = [here.left_at[key] for key in members if key in here.left_at]
        fighting = here.battle and any(map(here.battle.place_of, members))
        if left and (self.back or fighting or not here.entrances):
            _arrive(draft, members, left[0], as_left=True)
        else:
            _arrive(draft, members, arrival_place(draft, members) if members else None)

    def _chosen_place(self, draft: Draft) -> Space | None:
        if self.space is not None and self.entrance is not None:
            draft.referee.reject("Give an entrance or a Space, not both")
        if self.entrance is not None:
            return entrance_named(draft, draft.state.entrances, self.entrance).space
        return None if self.space is None else checked_place(draft, self.space)


@dataclass(frozen=True)
class LeaveBy(AtomicCommand):
    """Takes the party through an entrance of its scene, to wherever that leads."""

    entrance: int | str
    staying: tuple[int, ...] = ()

    def label(self, state: Encounter) -> str:
        for entrance in at_the_party(state).entrances:
            if self.entrance in (entrance.id, entrance.name) and entrance.leads_to:
                return f"Go to {title_in(state, entrance.leads_to.scene)}"
        return "Leave the scene"

    def run(self, draft: Draft) -> None:
        origin = at_the_party(draft.state)
        near = entrance_named(draft, origin.entrances, self.entrance)
        if (link := near.leads_to) is None:
            draft.referee.reject(f"{near.name or 'That entrance'} leads nowhere")
        members = _travellers(origin, self.staying)
        _leave_for(draft, scene_named(draft, link.scene).id)
        entrances = draft.state.entrances
        far = next((each for each in entrances if each.id == link.entrance), None)
        place = far.space if far else arrival_place(draft, members)
        if not entrances and not link.one_way:
            back = Exit(scene=origin.open_scene, entrance=near.id)
            far = Entrance(id=draft.next_serial(), space=place)
            draft.set(entrances=(far,))
            link_entrance(draft, link.scene, far, back)
            link_entrance(draft, back.scene, near, link.but(entrance=far.id))
        _arrive(draft, members, place)


@dataclass(frozen=True)
class ShowScene(AtomicCommand):
    """Makes a scene the party's and moves nobody, as when a split party takes turns."""

    scene: int | str

    def label(self, state: Encounter) -> str:
        return f"Turn to {title_in(state, self.scene)}"

    def run(self, draft: Draft) -> None:
        _leave_for(draft, scene_named(draft, self.scene).id)
        _arrive(draft, [], None)
