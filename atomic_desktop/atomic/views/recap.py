"""An evening in a few sentences. The players' version is made from public events alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events import (
    actions,
    battle,
    combat,
    gm,
    handouts,
    loot,
    movement,
    party,
)
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.token import Token, Who, base_name
from atomic_desktop.atomic.rules.evenings import evenings_of, last_played_evening
from atomic_desktop.atomic.text.descriptions import state_of
from atomic_desktop.atomic.text.log import handout_text
from atomic_desktop.atomic.text.loot import loot_text
from atomic_desktop.atomic.views.public_event_types import PublicAttack, PublicEvent, PublicJourney
from atomic_desktop.atomic.views.public_events import public_events
from atomic_desktop.atomic.visibility.disclosure import public_name
from atomic_desktop.atomic.visibility.party_sight import known_in_full
from atomic_desktop.core.text import counted, listed

_MOST_NAMED = 8
_MOST_LINES = 20
_MOST_ENTRIES = 5000


def gm_recap(state: Encounter, evening: int) -> list[str]:
    """`evening` is an index into `evenings_of`."""
    entries = _entries(state, evening, public=False)
    story = _Story(_known_as_party(entries) | {token.id for token in state.party})
    standing = [_standing(token, token.name) for token in state.party]
    return _recap(state, evening, story.of(entries), standing)


def players_recap(state: Encounter, evening: int) -> list[str]:
    entries = _entries(state, evening, public=True)
    story = _Story(_known_as_party(entries)).of(public_events(entries))
    standing = [_standing(it, public_name(it)) for it in state.party if known_in_full(it)]
    return _recap(state, evening, story, standing)


def _recap(state: Encounter, evening: int, story: list[str], standing: list[str]) -> list[str]:
    lines = story or ["Nothing of note happened."]
    # The sheets say how the party is now, which is no part of an earlier evening.
    if standing and evening == last_played_evening(state):
        lines.append(f"The party now: {', '.join(standing)}.")
    return lines


def _entries(state: Encounter, evening: int, *, public: bool) -> list[Entry]:
    """No more than the last `_MOST_ENTRIES`, since an old log of any length is one evening."""
    this, *later = evenings_of(state)[evening:]
    end = min(later[0].start, len(state.log)) if later else len(state.log)
    backwards = map(state.log.__getitem__, reversed(range(this.start, end)))
    kept = (entry for entry in backwards if not public or public_events([entry]))
    return list(islice(kept, _MOST_ENTRIES))[::-1]


def _known_as_party(entries: Iterable[Entry]) -> set[int]:
    return {
        who.id
        for entry in entries
        if entry.told
        for who, known in ((entry.actor, entry.told.actor), (entry.target, entry.told.target))
        if who and known and known.in_party
    }


def _standing(token: Token, name: str) -> str:
    state = state_of(token)
    hp = f"{token.hp}/{token.sheet.full_hp} HP".replace("-", "−")
    return f"{name} {hp} ({state})" if state else f"{name} {hp}"


def _some(names: Iterable[str]) -> list[str]:
    """Each name once, with how often it comes, and no more of them than a short line holds."""
    counts = [f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items()]
    rest = counts[_MOST_NAMED:]
    return [*counts[:_MOST_NAMED], f"{len(rest)} more"] if rest[1:] else counts


@dataclass
class _Fight:
    line: int
    """Its place in the story."""
    round: int = 1
    foes: dict[int, str] = field(default_factory=dict)
    winner: str = ""
    parley: bool = False


class _Story:
    """Words the GM's events or the public ones, and knows nothing but what it is given."""

    def __init__(self, ours: set[int]) -> None:
        self._ours = ours
        self._lines: list[str] = []
        self._fight: _Fight | None = None
        self._fates: dict[int, tuple[str, str]] = {}
        """The name of each who is out of the fight, and a verb for it."""
        self._places: list[str] = []
        self._items: list[str] = []
        self._coins = 0
        self._levels: dict[int, tuple[str, int]] = {}
        self._handouts: list[str] = []

    def of(self, events: Sequence[Entry | PublicEvent]) -> list[str]:
        for event in events:
            self._take(event)
        self._end_fight("broke off")
        self._end_fates()
        self._end_journey()
        cut = ["Much came before this."] if self._lines[_MOST_LINES:] else []
        return [*cut, *self._lines[-_MOST_LINES:], *self._gains()]

    def _take(self, event: Entry | PublicEvent) -> None:
        match event:
            case gm.Travelled(scene=scene) if event.origin != event.destination:
                self._go_to(scene)
            case PublicJourney():
                self._go_to(event.place)
            case battle.BattleStarted():
                self._end_fight("broke off")
                self._running()
            case battle.RoundStarted():
                self._running().round = event.round
            case battle.BattleEnded():
                self._running().round = event.round
                self._end_fight("ended")
            case battle.SideWon():
                self._running().winner = event.side
            case battle.ParleyJudged() | battle.ParleyBroken():
                self._running().parley = event.kind == "parley_agreed"
            case combat.Attacked() | PublicAttack():
                self._meet(event.actor, event.target)
            case battle.ReactionRolled():
                self._meet(event.actor)
            case combat.WentDown():
                ours = event.target.id in self._ours
                verb = "died" if event.state == "dead" else "went down" if ours else "fell"
                self._fate(event.target, verb)
            case movement.FellIntoChasm():
                self._fate(event.target, "fell into a chasm")
            case gm.StatusChanged(status="fled" | "surrendered"):
                self._fate(event.target, event.status)
            case actions.TrapMet(kind="trap_sprung"):
                self._say(f"{event.actor.name} set off {event.label or 'a trap'}.")
            case loot.Handed(origin="found"):
                self._items += event.items
                self._coins += event.coins
            case party.Levelled():
                self._levels[event.target.id] = event.target.name, event.level
            case handouts.HandoutShown():
                title = f" ({event.title})" if event.title and event.what == "picture" else ""
                what = handout_text(event) + title
                if not (event.again and what in self._handouts):
                    self._handouts.append(what)

    def _go_to(self, place: str) -> None:
        self._end_fight("broke off")
        self._end_fates()
        self._places.append(place)

    def _say(self, line: str) -> None:
        self._end_journey()
        self._lines.append(line)

    def _end_journey(self) -> None:
        if places := [place or "another scene" for place in self._places]:
            self._lines.append(f"The party went to {', then '.join(places)}.")
            self._places = []

    def _running(self) -> _Fight:
        """The battle that is on, which may have begun on an earlier evening."""
        if self._fight is None:
            self._end_fates()
            self._say("")
            self._fight = _Fight(len(self._lines) - 1)
        return self._fight

    def _meet(self, *characters: Who | None) -> None:
        for who in filter(None, characters):
            if self._fight and who.id not in self._ours:
                self._fight.foes[who.id] = base_name(who.name)

    def _fate(self, who: Who, verb: str) -> None:
        self._meet(who)
        self._fates[who.id] = who.name if who.id in self._ours else base_name(who.name), verb

    def _fates_text(self) -> str:
        fates, self._fates = self._fates.values(), {}
        return "; ".join(
            f"{listed(_some(name for name, its in fates if its == verb))} {verb}"
            for verb in dict.fromkeys(verb for _, verb in fates)
        )

    def _end_fates(self) -> None:
        if fates := self._fates_text():
            self._say(f"{fates}.")

    def _end_fight(self, how: str) -> None:
        if fight := self._fight:
            against = f" with {listed(_some(fight.foes.values()))}" if fight.foes else ""
            if fight.parley:
                end = f"ended in a Parley in round {fight.round}"
            elif fight.winner:
                end = f"was won by {fight.winner} in {counted(fight.round, 'round')}"
            else:
                end = f"{how} in round {fight.round}"
            verbs = {verb for _, verb in self._fates.values()}
            alike = len(fight.foes) > 1 and len(verbs) == 1 and set(self._fates) == set(fight.foes)
            fates = self._fates_text()
            if alike:
                fates = f"all of them {verbs.pop()}"
            self._lines[fight.line] = f"A battle{against} {end}{f': {fates}' if fates else ''}."
            self._fight = None

    def _gains(self) -> Iterator[str]:
        if self._items or self._coins:
            yield f"Found: {loot_text(_some(self._items), self._coins)}."
        levels = self._levels.values()
        for level in sorted({level for _, level in levels}):
            yield f"{listed(name for name, its in levels if its == level)} reached level {level}."
        if self._handouts:
            yield f"Handouts: {listed(_some(self._handouts))}."
