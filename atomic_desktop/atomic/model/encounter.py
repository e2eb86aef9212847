"""Everything that an Atomic file holds: an adventure of one scene or many."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from atomic_desktop.atomic.model.battle import Turn
from atomic_desktop.atomic.model.evening import Evening
from atomic_desktop.atomic.model.fog import Secrecy
from atomic_desktop.atomic.model.handout import MOST_HANDOUTS, Handout, ShownHandout
from atomic_desktop.atomic.model.journal import MOST_PAGES, Page
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.loot import Loot
from atomic_desktop.atomic.model.scene import MOST_SCENES, Member, Scene, SceneContent, SetAside
from atomic_desktop.atomic.model.token import Token, base_name, copy_name
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.log import Log
from atomic_desktop.core.model import Count, Frozen, Name

Face = Annotated[int, Field(ge=1, le=21)]


class Settings(Frozen):
    alternate_diagonals: bool = False
    creature_cover: bool = True
    openings_give_cover: bool = False
    longer_knock_around: bool = False
    falling_dice: Dice | None = Dice(((1, 6),))
    """The damage for each full 2 Spaces of a fall."""
    revive_holds_from: Face = 10
    revive_wakes_from: Face = 20
    speech_words: Count = 25
    space_length: Annotated[float, Field(gt=0, le=1_000_000)] = 5
    space_unit: Name = "ft"
    typed_sides: tuple[Name, ...] = ()
    """The sides whose dice the table rolls."""


class Encounter(SceneContent):
    """An adventure. Its `board`, `tokens` and the like are those of its open scene.

    In a file and in a script, the open scene is the party's. The window also opens others.
    """

    game: Literal["atomic"] = "atomic"
    title: Name = ""
    scenes: Annotated[tuple[Scene, ...], Field(min_length=1, max_length=MOST_SCENES)] = Field(
        # `Scene()` would build a second validator for all that a scene holds, at each launch.
        default_factory=lambda: (Scene.model_construct(),)
    )
    open_scene: int = 0
    party_scene: int = 0
    """The scene that the players' screen shows."""
    elsewhere: dict[int, Member] = Field(default_factory=dict)
    """The rest of the party, by token id. No stored scene holds a party member."""
    set_aside: tuple[SetAside, ...] = ()
    pages: Annotated[tuple[Page, ...], Field(max_length=MOST_PAGES)] = ()
    """The journal."""
    stash: Loot = Field(default_factory=Loot)
    """What the party owns together."""
    settings: Settings = Field(default_factory=Settings)
    secrecy: Secrecy = Field(default_factory=Secrecy)
    log: Log[Entry] = Field(default_factory=Log)
    evenings: tuple[Evening, ...] = ()
    """How the log is divided. `rules.evenings.evenings_of` also counts play without a clock."""
    handouts: Annotated[tuple[ShownHandout, ...], Field(max_length=MOST_HANDOUTS)] = ()
    """What the players have been shown, the latest last."""
    serial: int = 0
    """The last id or turn number that was given. No two things in an adventure share one."""

    @property
    def party_is_here(self) -> bool:
        return self.open_scene == self.party_scene

    @property
    def party(self) -> list[Token]:
        """Every member, in any scene or in none, in the order that they joined."""
        here = [token for token in self.tokens.values() if token.in_party]
        return sorted(here + [each.token for each in self.elsewhere.values()], key=lambda it: it.id)

    def scene(self, id: int) -> Scene:
        """Raises `KeyError`."""
        for scene in self.scenes:
            if scene.id == id:
                return scene
        raise KeyError(id)

    def scene_of(self, member: int) -> int | None:
        """The scene that a party member stands in, if any."""
        return self.elsewhere[member].scene if member in self.elsewhere else self.open_scene

    def page(self, id: int) -> Page | None:
        return next((page for page in self.pages if page.id == id), None)

    def was_shown(self, handout: Handout) -> bool:
        return any(each.handout == handout for each in self.handouts)

    def title_of(self, scene: Scene) -> str:
        return scene.title or self.title

    @property
    def in_battle_time(self) -> bool:
        return self.battle is not None and not self.battle.paused

    @property
    def turn(self) -> Turn | None:
        """The running turn. There is none in Turn Time."""
        return self.battle.turn if self.battle and not self.battle.paused else None

    @property
    def acting(self) -> Token | None:
        turn = self.turn
        return self.tokens[turn.token] if turn else None

    def named(self, name: str) -> Token:
        """The first token with this name. Raises `KeyError`.

        Ghoul 1 is found too while it is plain Ghoul, because the players have met no other.
        """
        for token in self.tokens.values():
            if token.name == name:
                return token
        copies = [it for it in self.tokens.values() if copy_name(base_name(it.name), 1) == name]
        for token in copies:
            if len(copies) > 1 and token.name == base_name(name):
                return token
        raise KeyError(name)

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        for key, token in self.tokens.items():
            x, y = token.space
            if key != token.id or key > self.serial:
                raise ValueError(f"token {key} has the wrong id")
            if not (0 <= x < self.board.width and 0 <= y < self.board.height):
                raise ValueError(f"token {key} is off the map")
        ids = {scene.id for scene in self.scenes}
        if len(ids) < len(self.scenes) or not {self.open_scene, self.party_scene} <= ids:
            raise ValueError("a scene is missing, or is listed twice")
        if any((scene.stored is None) != (scene.id == self.open_scene) for scene in self.scenes):
            raise ValueError("every scene but the open one must be stored")
        for key, member in self.elsewhere.items():
            if key != member.token.id or key > self.serial or key in self.tokens:
                raise ValueError(f"party member {key} has the wrong id")
            if member.scene not in {None, *ids} - {self.open_scene}:
                raise ValueError(f"party member {key} is in no other scene")
        pages = {page.id for page in self.pages}
        if len(pages) < len(self.pages) or max(pages, default=0) > self.serial:
            raise ValueError("a page has the wrong id")
        if battle := self.battle:
            places = {place.token for place in battle.order}
            if len(places) != len(battle.order):
                raise ValueError("a token is in the order twice")
            for turn in filter(None, (battle.turn, *battle.interrupted)):
                if turn.token not in self.tokens or turn.token not in places:
                    raise ValueError(f"it is the turn of token {turn.token}, who is missing")
        return self
