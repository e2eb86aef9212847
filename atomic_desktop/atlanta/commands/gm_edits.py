"""The GM's direct edits: adding, changing and removing things, and ending the combat."""

from dataclasses import dataclass
from itertools import count

from atomic_desktop.atlanta.commands.base import AtlantaCommand, name_in
from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atlanta.model.combat import Combat, Settings
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.model.roll import Aspect
from atomic_desktop.atlanta.rules.costs import drop_step
from atomic_desktop.atlanta.rules.draft import Draft, Origin
from atomic_desktop.atlanta.text.edits import edit_words

Piece = Character | Opponent | Aspect
MOST_ON_A_SIDE = 100


def piece_of(combat: Combat, key: int) -> Piece | None:
    return combat.characters.get(key) or combat.opponents.get(key) or combat.aspects.get(key)


def _piece(draft: Draft, key: int) -> Piece:
    return piece_of(draft.state, key) or draft.referee.reject("That is no longer in this combat")


@dataclass(frozen=True)
class Add(AtlantaCommand):
    """Add a character, opponent or aspect. A name that is taken gets a number.

    The new id is the combat's `serial` afterwards, unless a trigger fires at once.
    """

    piece: Piece

    def label(self, state: Combat) -> str:
        return f"Add {self.piece.name}"

    def run(self, draft: Draft) -> None:
        piece = self.piece
        if not isinstance(piece, Aspect):
            side = draft.state.characters if isinstance(piece, Character) else draft.state.opponents
            if len(side) >= MOST_ON_A_SIDE:
                draft.referee.reject(f"A side can have {MOST_ON_A_SIDE} at most")
            taken = {each.name for each in side.values()}
            if piece.name in taken:
                stem = piece.name.rstrip("0123456789").rstrip()[:190]
                names = (f"{stem} {number}" for number in count(2))
                piece = piece.but(name=next(name for name in names if name not in taken))
        draft.add(piece)
        draft.log("edit", what=f"{piece.name} is added")


@dataclass(frozen=True)
class Edit(AtlantaCommand):
    key: int
    piece: Piece

    def label(self, state: Combat) -> str:
        return f"Edit {name_in(state, self.key)}"

    def run(self, draft: Draft) -> None:
        old, new = _piece(draft, self.key), self.piece
        if type(old) is not type(new):
            draft.referee.reject(f"{old.name} cannot become something else")
        if new == old:
            return
        if isinstance(new, Character):
            new = new.but(stress=min(new.stress, new.stress_boxes))
        if isinstance(new, Opponent) and isinstance(old, Opponent):
            if old.beaten and new.toughness > old.toughness and new.successes == old.successes:
                new = new.but(successes=old.toughness)  # The excess was lost.
            if new.status != old.status:
                draft.log("status", Origin(opponent=self.key), what=new.status)
        what = edit_words(old, new)[:2000]
        if isinstance(new, Aspect) and new.name != old.name:
            new = new.but(unnamed=False)
        draft.put(self.key, new)
        draft.log("edit", what=what)


@dataclass(frozen=True)
class Remove(AtlantaCommand):
    key: int

    def label(self, state: Combat) -> str:
        return f"Remove {name_in(state, self.key)}"

    def run(self, draft: Draft) -> None:
        name, key = _piece(draft, self.key).name, self.key
        for step in draft.steps(lambda each: key in (each.character, each.opponent)):
            drop_step(draft, step)
        draft.drop_opponents(key)
        now = draft.state
        draft.set(
            characters={at: each for at, each in now.characters.items() if at != key},
            aspects={at: each for at, each in now.aspects.items() if key not in (at, each.holder)},
            queue=tuple(each for each in now.queue if each.opponent != key),
        )
        draft.log("edit", what=f"{name} is removed")


@dataclass(frozen=True)
class EditSettings(AtlantaCommand):
    settings: Settings
    title: str

    def label(self, state: Combat) -> str:
        return "Change the settings"

    def run(self, draft: Draft) -> None:
        title = Combat(title=self.title.strip()).title
        if (self.settings, title) != (draft.state.settings, draft.state.title):
            draft.set(settings=self.settings, title=title)


@dataclass(frozen=True)
class GiveUp(AtlantaCommand):
    """The players choose to stop, or think better of it."""

    stop: bool = True

    def label(self, state: Combat) -> str:
        return "Give up" if self.stop else "Fight on"

    def run(self, draft: Draft) -> None:
        now = draft.state
        if self.stop:
            if now.ending or not (now.characters and now.opponents):
                draft.referee.reject("There is no fight to give up")
            reason = "A Defend, a choice or a trigger is still waiting"
            draft.require(not now.owed and not now.queue, "waiting", reason)
        if self.stop != now.gave_up:
            draft.set(gave_up=self.stop)


@dataclass(frozen=True)
class NextCombat(AtlantaCommand):
    """Clear the table but for the characters, who keep their conditions and fate points."""

    def label(self, state: Combat) -> str:
        return "Start the next combat"

    def run(self, draft: Draft) -> None:
        now = draft.state
        draft.require(now.ending, "not_over", "This combat is not over")
        draft.require(not now.owed, "waiting", "A player still owes a step")
        draft.require(now.ending_posted, "unposted", "The end of this combat has not been posted")
        draft.drop_opponents(*now.opponents)
        draft.set(
            characters={key: each.rested() for key, each in now.characters.items()},
            aspects={},
            steps=(),
            queue=(),
            gave_up=False,
            ending=None,
            cleared=None,
            began=len(now.log),
        )
        draft.log("new_combat")
