"""What the two lists of the loot view hold: a heading for each holder, then its things."""

from typing import Literal, NamedTuple

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.loot import pile_size
from atomic_desktop.atomic.rules.loot import STASH, Holder, holder_of, lying_here
from atomic_desktop.atomic.text.loot import coins_text
from atomic_desktop.atomic.views.gm import token_view
from atomic_desktop.atomic.views.types import TokenView
from atomic_desktop.atomic.visibility.found_loot import found_loot
from atomic_desktop.ui.battle.sheets.rows import item_row

MEMBER_KEYS = "123456789"
STASH_KEY = "0"


class LootRow(NamedTuple):
    holder: int | None
    part: int | Literal["all", "coins"]
    """The holder itself, its coins, or the index of an item."""
    text: str
    icon: str = ""
    note: str = ""
    key: str = ""
    """The key that gives to this holder."""
    face: TokenView | None = None
    faded: bool = False
    help: str = ""
    divisible: int = 0
    """How many it is, for coins and for such as “3 torches”."""


def rows_here(encounter: Encounter, opened: int | None) -> list[LootRow]:
    """First `opened`, even if it is a foe who stands, and then what the party has found."""
    found = {each.id for each in found_loot(encounter)}
    holders, extra = lying_here(encounter), holder_of(encounter, opened)
    if extra and extra.token and not extra.token.in_party and extra not in holders:
        holders.insert(0, extra)
    hidden = {chest.id for chest in encounter.chests if chest.hidden}
    rows: list[LootRow] = []
    for it in sorted(holders, key=lambda each: (each.id != opened, each.id not in found)):
        note = "Hidden" if it.id in hidden else "Not found yet" if it.lies else "Not beaten"
        heading = _heading(it, "" if it.id in found else note)
        if it.kind == "floor":
            heading = heading._replace(text="On the floor")
        rows += [each._replace(faded=it.id not in found) for each in (heading, *_things(it))]
    return rows


def party_rows(encounter: Encounter) -> list[LootRow]:
    keys = dict(zip((token.id for token in encounter.party), MEMBER_KEYS, strict=False))
    rows: list[LootRow] = []
    # The stash gets the most, so it comes before what may need scrolling to.
    for id in (STASH, *(token.id for token in encounter.party)):
        holder = holder_of(encounter, id)
        assert holder
        away = id is not STASH and holder.scene != encounter.party_scene
        heading = _heading(holder, "Away" if away else "")
        if id is None:
            rows += [heading._replace(text="Stash", key=STASH_KEY), *_things(holder)]
        else:
            rows += [heading._replace(key=keys.get(id, "")), *_things(holder)]
    return rows


def _heading(holder: Holder, note: str) -> LootRow:
    icon = {"chest": "treasure-chest", "floor": "tray-arrow-down"}.get(holder.kind, "sack")
    face = token_view(holder.token) if holder.token else None
    note = note or ("Empty" if holder.kind == "chest" and holder.loot.empty else "")
    return LootRow(holder.id, "all", holder.name, icon, note, face=face)


def _things(holder: Holder) -> list[LootRow]:
    rows, coins = [], holder.loot.coins
    if coins:
        rows.append(
            LootRow(holder.id, "coins", coins_text(coins), "circle-multiple", divisible=coins)
        )
    for at, item in enumerate(holder.loot.items):
        card, charges = item_row(item), "" if item.charges is None else f"×{item.charges}"
        row = LootRow(holder.id, at, card.title, card.icon, charges, help=card.detail)
        rows.append(row._replace(divisible=pile_size(item)) if pile_size(item) > 1 else row)
    return rows
