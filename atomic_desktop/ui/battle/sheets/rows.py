"""What is on a sheet, as the rows and portraits that lists show."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from atomic_desktop.atomic.model.character import RANK_NAMES, Character
from atomic_desktop.atomic.model.loot import is_treasure
from atomic_desktop.atomic.model.powers import Item, Maneuver, Power, Specialty
from atomic_desktop.atomic.model.token import FOES, PARTY
from atomic_desktop.atomic.text.descriptions import effect_icon, power_text
from atomic_desktop.atomic.views.types import TokenView
from atomic_desktop.board.model.spaces import Body
from atomic_desktop.core.text import counted
from atomic_desktop.render.tokens.disc import draw_token
from atomic_desktop.ui.widgets.cards import CardRow


def maneuver_name(maneuver: Maneuver) -> str:
    return maneuver.replace("_", " ").title()


def standing_text(sheet: Character) -> str:
    return f"Level {sheet.level} {RANK_NAMES[sheet.rank]} · Tier {sheet.tier}"


def specialty_text(specialty: Specialty) -> str:
    amount = "Spaces" if specialty.maneuver == "knock_around" else "size"
    adds = {"creatures": specialty.creatures, "range": specialty.range, amount: specialty.amount}
    what = ", ".join(f"{name} +{more}" for name, more in adds.items() if more)
    return f"{maneuver_name(specialty.maneuver)}: {what or 'adds nothing'}"


def specialty_row(specialty: Specialty) -> CardRow:
    title = specialty.name or maneuver_name(specialty.maneuver)
    return CardRow("star-four-points", title, specialty_text(specialty))


def power_row(power: Power, use: str = "") -> CardRow:
    parts = [use or ("At-Will" if power.at_will else "Once a battle"), power.trait.title()]
    parts = [*parts, power_text(power)] if power.effects else [use or "Passive"]
    if power.critical < 20:
        parts.append(f"Critical on {power.critical}")
    if power.enhances:
        parts.append(specialty_text(power.enhances))
    icon = power.icon or (effect_icon(power.effects[0]) if power.effects else "star-four-points")
    return CardRow(icon, power.name, " · ".join(parts))


def item_row(item: Item) -> CardRow:
    if is_treasure(item):
        return CardRow(item.power.icon or "diamond-stone", item.power.name, "Treasure")
    charges = "never runs out" if item.charges is None else counted(item.charges, "charge")
    return power_row(item.power, f"{item.kind.title()}, {charges}")._replace(
        faded=item.charges == 0
    )


def sheet_view(sheet: Character) -> TokenView:
    """The token that a sheet would have on the map."""
    side = PARTY if sheet.is_pc else FOES
    return TokenView(0, sheet.name, Body(0, 0, sheet.size), side, sheet.icon, sheet.art, 1)


class Portrait(QWidget):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._views: tuple[TokenView, ...] = ()

    def show_views(self, *views: TokenView) -> None:
        """Shows these tokens. Several are drawn as a small pile."""
        if views != self._views:
            self._views = views
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        views, whole = self._views[:3], self.width()
        size = whole if len(views) == 1 else whole * 0.62
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for view, (x, y) in zip(views, ((0, 0), (1, 0.5), (0.2, 1)), strict=False):
                free = whole - size
                draw_token(painter, view, QRectF(x * free, y * free, size, size))
