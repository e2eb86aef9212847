"""The players' view, built from an allow-list: nothing is in it unless it is named here."""

from itertools import chain
from typing import get_args

import numpy as np

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.area import area_of
from atomic_desktop.atomic.model.fog import FogView
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.model.loot import CHEST
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.modifiers import On, from_effects, stacked
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.text.descriptions import effect_icon, hp_text, state_of
from atomic_desktop.atomic.views.picture import picture_view
from atomic_desktop.atomic.views.public_log import public_effect, public_lines
from atomic_desktop.atomic.views.public_types import PlayersView, PublicLine
from atomic_desktop.atomic.views.types import Badge, ItemView, MarkerView, TokenView, View
from atomic_desktop.atomic.visibility.disclosure import known_effects, public_name
from atomic_desktop.atomic.visibility.party_sight import (
    fog_view_of,
    known_in_full,
    remembered_board,
    unseen,
)
from atomic_desktop.board.fog.known_board import KnownBoard
from atomic_desktop.board.model.cells import MIDDLE
from atomic_desktop.core.log import Log

LINES = 8
_ROUGHLY = ((0.25, "Nearly down"), (0.5, "Badly hurt"), (0.75, "Hurt"))


def players_view(encounter: Encounter) -> PlayersView:
    return PlayersViewer().view(encounter)


class PlayersViewer:
    """Builds the players' view.

    It keeps the last one, so that unchanged parts keep their identity.
    """

    def __init__(self) -> None:
        self._known_board = KnownBoard()
        self._tokens: dict[int, TokenView] = {}
        self._log: tuple[Log[Entry] | None, tuple[PublicLine, ...]] = None, ()

    def view(self, encounter: Encounter) -> PlayersView:
        secret, fog_view = unseen(encounter), fog_view_of(encounter)
        order, acting, following = _turns(encounter, secret)
        last, self._tokens = self._tokens, {}
        for key, token in encounter.tokens.items():
            if key not in secret:
                shown = _token(encounter, token, key == acting)
                self._tokens[key] = last[key] if shown == last.get(key) else shown
        tokens = self._tokens
        items = tuple(it for it in _items(encounter) if not fog_view or fog_view.seen.has(it.space))
        markers = tuple(filter(None, (_marker(each, fog_view) for each in encounter.markers)))
        board = self._known_board.of(
            remembered_board(encounter), fog_view.explored if fog_view else None
        )
        if self._log[0] is not encounter.log:
            self._log = encounter.log, _last_lines(encounter.log)
        battle = encounter.battle
        return PlayersView(
            picture_view(encounter, gm=False)
            or View(board, tuple(tokens.values()), items, gm=False, markers=markers, fog=fog_view),
            tuple(tokens[key] for key in order),
            tokens.get(acting),
            tokens.get(following),
            battle.round if battle and order else None,
            self._log[1],
        )


def _items(encounter: Encounter) -> list[ItemView]:
    chests = (each for each in encounter.chests if not each.hidden)
    return [
        *(ItemView(each.id, CHEST, each.space, chest=True) for each in chests),
        *(ItemView(each.id, each.item.power.name, each.space) for each in encounter.dropped),
    ]


def _marker(marker: Marker, fog_view: FogView | None) -> MarkerView | None:
    """The part of a marker that is in sight, if any."""
    if marker.hidden:
        return None
    (x, y), width, height = marker.space, marker.width, marker.height
    shape = marker.shape
    if fog_view:
        seen = fog_view.seen.window(x, y, width, height) & MIDDLE == MIDDLE
        if shape:
            marked = np.zeros_like(seen)
            for left, top, wide, high in shape:
                marked[top : top + high, left : left + wide] = True
            seen &= marked
        rows, columns = seen.nonzero()
        if not len(rows):
            return None
        x, y = x + int(columns.min()), y + int(rows.min())
        width, height = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
        if shape:
            shape = area_of(
                zip((columns - columns.min()).tolist(), (rows - rows.min()).tolist(), strict=True)
            )
    armed = marker.trap.armed if marker.trap else None
    return MarkerView(
        marker.id, marker.label, (x, y), width, height, False, marker.left, armed, shape
    )


def _last_lines(log: Log[Entry]) -> tuple[PublicLine, ...]:
    lines: list[PublicLine] = []
    for entry in chain.from_iterable(map(reversed, reversed(log.chunks))):
        lines += public_lines([entry])
        if len(lines) == LINES:
            break
    return tuple(lines[::-1])


def _turns(encounter: Encounter, secret: frozenset[int]) -> tuple[list[int], int, int]:
    """The ids in the public order, of who acts, and of who is next. 0 is nobody.

    During a secret token's turn, the players are shown the next turn that they know of or, at the
    end of a round, still the last. Either is what they could see if the token did not exist.
    """
    battle, tokens = encounter.battle, encounter.tokens
    if battle is None or battle.paused:
        return [], 0, 0
    places = [
        place
        for place in battle.order
        if place.token in tokens and place.token not in secret and tokens[place.token].takes_turns
    ]
    order = [place.token for place in places]
    if not (order and battle.turn):
        return order, 0, 0
    waiting = [place.token for place in places if not place.started]
    acting = battle.turn.token
    if acting in secret:
        acting = waiting.pop(0) if waiting else order[-1]
    resumed = [turn.token for turn in battle.interrupted[::-1] if turn.token in order]
    return order, acting, next((key for key in (*resumed, *waiting, *order) if key != acting), 0)


def _token(encounter: Encounter, token: Token, acting: bool) -> TokenView:
    ours, face = known_in_full(token), token.mask or token.sheet
    health = min(max(token.hp / token.sheet.full_hp, 0), 1)
    text = hp_text(token.hp, token.sheet.full_hp)
    if not (ours or encounter.secrecy.enemy_health):
        rough = (each for each in _ROUGHLY if health <= each[0])
        whole = (1, "Unhurt") if health == 1 else _ROUGHLY[-1]
        health, text = next(rough, whole) if health else (0, "Down")
    return TokenView(
        id=token.id,
        name=public_name(token),
        body=token.body,
        side=token.side,
        in_party=token.in_party,
        icon=face.icon,
        art=face.art,
        health=health,
        state=state_of(token),
        hidden=ours and token.hiding is not None,
        acting=acting,
        badges=_badges(encounter, token) if token.effects else (),
        health_text=text,
    )


def _badges(encounter: Encounter, token: Token) -> tuple[Badge, ...]:
    """The effects to show, without any that the players' numbers show to be outdone."""
    known = {
        effect.id
        for effect in token.effects
        for source in (effect.source and encounter.tokens.get(effect.source.id),)
        if known_in_full(token) or (source and known_in_full(source))
    }
    # Of two that are equal, the one that lasts longer is shown.
    numbered = sorted((it for it in token.effects if it.id in known), key=lambda it: -it.left)
    bearer = token.but(effects=tuple(numbered))
    modifiers = stacked(each for on in get_args(On) for each in from_effects(bearer, on))
    outdone = {modifier.effect for modifier in modifiers if not modifier.counts}
    badges = []
    for effect in known_effects(encounter, token):
        numbers = effect.id in known
        words = public_effect(effect, numbers=numbers)
        if words and effect.id not in outdone:
            left = effect.left if numbers else 0
            badge = Badge(effect_icon(effect), words, left, effect.harmful)
            if numbers or badge not in badges:
                badges.append(badge)
    return tuple(badges)
