"""The GM's view: all of the encounter."""

from dataclasses import replace

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.loot import Chest
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.model.token import Token
from atomic_desktop.atomic.text.descriptions import effect_icon, effect_text, state_of
from atomic_desktop.atomic.views.picture import picture_view
from atomic_desktop.atomic.views.pins import PinViewer
from atomic_desktop.atomic.views.types import Badge, ItemView, MarkerView, TokenView, View
from atomic_desktop.atomic.visibility.party_sight import fog_view_of, unseen


class GmViewer:
    """Builds the GM's view. It keeps the last one, so that only changed tokens are rebuilt."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[Token, TokenView]] = {}
        self._pins = PinViewer()

    def view(self, encounter: Encounter) -> View:
        if picture := picture_view(encounter, gm=True):
            return replace(picture, pins=self._pins.views(encounter))
        acting, last, now = encounter.acting, self._last, {}
        secret = unseen(encounter)
        for key, token in encounter.tokens.items():
            known = last.get(key)
            marks = token is acting, key in secret
            if not known or known[0] is not token or (known[1].acting, known[1].unseen) != marks:
                known = token, token_view(token, acting=marks[0], unseen=marks[1])
            now[key] = known
        self._last = now
        return View(
            encounter.board,
            tuple([view for _, view in now.values()]),
            (
                *map(_chest_view, encounter.chests),
                *(ItemView(it.id, it.item.power.name, it.space) for it in encounter.dropped),
            ),
            fog=fog_view_of(encounter),
            pins=self._pins.views(encounter),
            markers=tuple(map(marker_view, encounter.markers)),
        )


def _chest_view(it: Chest) -> ItemView:
    return ItemView(it.id, it.name, it.space, chest=True, hidden=it.hidden, empty=it.loot.empty)


def marker_view(it: Marker) -> MarkerView:
    armed = it.trap.armed if it.trap else None
    return MarkerView(
        it.id, it.label, it.space, it.width, it.height, it.hidden, it.left, armed, it.shape
    )


def token_view(token: Token, *, acting: bool = False, unseen: bool = False) -> TokenView:
    return TokenView(
        id=token.id,
        name=token.name,
        body=token.body,
        side=token.side,
        in_party=token.in_party,
        icon=token.sheet.icon,
        art=token.sheet.art,
        health=min(max(token.hp / token.sheet.full_hp, 0), 1),
        state=state_of(token),
        hidden=token.hiding is not None,
        acting=acting,
        unseen=unseen,
        masked=token.mask is not None,
        badges=tuple(
            Badge(effect_icon(effect), effect_text(effect), effect.left, effect.harmful)
            for effect in token.effects
        ),
    )
