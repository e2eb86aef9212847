"""The rows of the order dock."""

from collections.abc import Collection
from itertools import groupby
from typing import Literal, NamedTuple

from atomic_desktop.atomic.model.battle import Place
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Token

Fold = tuple[str, str]
"""The kind and name of a row that folds. A band and a group may have the same name."""
Chip = Literal["step_in", "bring_in"]
CHIP_TEXTS: dict[Chip, str] = {"step_in": "Step in", "bring_in": "Bring in"}


class OrderRow(NamedTuple):
    kind: Literal["token", "band", "group", "beaten"]
    tokens: tuple[Token, ...]
    title: str = ""
    place: Place | None = None
    acting: bool = False
    inner: bool = False
    """A member of a band or group that is unfolded."""
    chip: Chip | None = None

    @property
    def fold(self) -> Fold | None:
        """The row's key among the unfolded ones. A token's row does not fold."""
        if self.kind == "token":
            return None
        return self.kind, "" if self.kind == "beaten" else self.title

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(token.id for token in self.tokens)


def order_rows(encounter: Encounter, unfolded: Collection[Fold]) -> list[OrderRow]:
    """The order, then whoever waits outside it. Bands, groups and the beaten fold to one row."""
    battle, tokens, rows = encounter.battle, encounter.tokens, []
    acting = battle.turn.token if battle and battle.turn else None
    order = [place for place in battle.order if place.token in tokens] if battle else []
    placed = {place.token for place in order}
    alone = (tokens[place.token] for place in order if not place.band and place.token != acting)
    out = [token for token in alone if token.hp <= 0 and not token.sheet.is_pc]
    if len(out) > 1:
        gone = {token.id for token in out}
        order = [place for place in order if place.token not in gone]
    for band, run in groupby(order, lambda place: place.band):
        places = list(run)
        folds = bool(band) and len(places) > 1
        if folds:
            members = tuple(tokens[place.token] for place in places)
            rows.append(OrderRow("band", members, band, places[0]))
        for place in places:
            acts = place.token == acting
            if not folds or ("band", band) in unfolded or acts or place.delaying:
                chip: Chip | None = "step_in" if place.delaying else None
                rows.append(OrderRow("token", (tokens[place.token],), "", place, acts, folds, chip))
    if len(out) > 1:
        rows.append(beaten := OrderRow("beaten", tuple(out), "Out"))
        if beaten.fold in unfolded:
            rows += [OrderRow("token", (token,), inner=True) for token in out]
    if len(placed) == len(tokens):
        return rows
    groups: dict[str, list[Token]] = {"": []}
    for token in sorted(tokens.values(), key=lambda token: not token.in_party):
        if token.id not in placed:
            groups.setdefault(token.group, []).append(token)

    def waiting(kind: Literal["token", "group"], members: list[Token], title: str = "") -> OrderRow:
        joins = battle and any(token.takes_turns for token in members)
        inner = kind == "token" and bool(members[0].group)
        return OrderRow(
            kind, tuple(members), title, inner=inner, chip="bring_in" if joins else None
        )

    for group, outside in groups.items():
        if group:
            rows.append(waiting("group", outside, group))
        if not group or ("group", group) in unfolded:
            rows += [waiting("token", [token]) for token in outside]
    return rows
