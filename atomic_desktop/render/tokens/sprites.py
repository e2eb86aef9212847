"""Tokens and dropped items as ready-made pictures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from atomic_desktop.atomic.views.types import ItemView, TokenView, View
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.render.cache.budget import BUDGET
from atomic_desktop.render.tokens.decorations import (
    ALONE,
    NAMED_FROM,
    ROOMY,
    NameRoom,
    draw_figure,
    draw_item,
    figure_extent,
    name_rooms,
    stacking,
)

Thing = TokenView | ItemView
Scale = tuple[float, float]
"""Device pixels to a Space, and to a logical pixel."""
_MOST_BYTES = 64 << 20
_LARGEST = 1024


@dataclass(slots=True)
class _Sprite:
    thing: Thing
    space: Space
    size: int
    order: tuple[int, ...]
    selected: bool = False
    name_room: NameRoom = ALONE
    image: QImage | None = None
    scale: Scale = (0, 0)
    """What `image` was made for."""
    box: QRect | None = None
    """Where it lies at that scale."""
    spaces: QRectF | None = None
    """The same in Spaces, for stretching it."""

    def area(self, scale: Scale) -> QRect:
        x, y = self.space
        return _extent(self.size, scale).translated(round(x * scale[0]), round(y * scale[0]))


@lru_cache(maxsize=64)
def _extent(size: int, scale: Scale) -> QRect:
    pixels, ratio = scale
    return QTransform.fromScale(ratio, ratio).mapRect(figure_extent(size, pixels / ratio)).toRect()


def _sprite(thing: Thing, selected: bool, name_room: NameRoom) -> _Sprite:
    if isinstance(thing, ItemView):
        return _Sprite(thing, thing.space, 1, (-1, thing.id))
    order = (*stacking(thing), thing.id)
    return _Sprite(thing, thing.body.space, thing.body.size, order, selected, name_room)


class Sprites:
    """An image cache for tokens and items. Areas are in device pixels from the map's corner."""

    def __init__(self) -> None:
        self._things: dict[int, _Sprite] = {}
        self._stack: list[_Sprite] = []
        self._selection: frozenset[int] = frozenset()
        self._name_rooms: dict[int, NameRoom] = {}
        self._images: dict[tuple[Thing, bool, NameRoom, Scale], QImage] = {}
        self._bytes = 0
        BUDGET.add(self)

    def bytes_used(self) -> int:
        return self._bytes

    def shrink(self) -> bool:
        """Drops the images that no token or item is using."""
        used, before = {id(sprite.image) for sprite in self._stack}, self._bytes
        self._images = {key: image for key, image in self._images.items() if id(image) in used}
        self._bytes = sum(image.sizeInBytes() for image in self._images.values())
        return self._bytes < before

    def show(self, view: View, selection: frozenset[int], scale: Scale) -> list[QRect]:
        """Takes a new view, and returns the areas that now look different."""
        now = {id(token): token for token in view.tokens}
        items = {hash(item): item for item in view.items}
        things: dict[int, Thing] = {**now, **items}
        gone, new = self._things.keys() - things.keys(), things.keys() - self._things.keys()
        rooms = name_rooms(view.tokens) if gone or new else self._name_rooms
        relaid = {token for token, _ in rooms.items() ^ self._name_rooms.items()}
        if flipped := (selection ^ self._selection) | relaid:
            again = {key for key, token in now.items() if token.id in flipped} - new
            gone, new = gone | again, new | again
        self._selection, self._name_rooms = selection, rooms
        changed = [self._things.pop(key) for key in gone]
        for key in new:
            thing = things[key]
            self._things[key] = _sprite(thing, thing.id in selection, rooms.get(thing.id, ALONE))
            changed.append(self._things[key])
        if changed:
            self._stack = sorted(self._things.values(), key=lambda sprite: sprite.order)
        return [sprite.area(scale) for sprite in changed]

    def draw(self, painter: QPainter, scale: Scale, region: QRegion, *, sharp: bool) -> None:
        """Draws a region's sprites. Unless `sharp`, images of another scale are stretched."""
        pixels, stretched = scale[0], False
        plain = painter.worldTransform()
        for sprite in self._near(scale, region.boundingRect()):
            if sprite.scale != scale and (sharp or not sprite.image):
                self._make(sprite, scale)
            if stretched != (sprite.scale != scale):
                stretched = not stretched
                painter.setTransform(
                    QTransform(plain).scale(pixels, pixels) if stretched else plain
                )
            assert sprite.image and sprite.spaces and sprite.box
            if stretched:
                painter.drawImage(sprite.spaces, sprite.image)
            elif region.intersects(sprite.box):
                painter.drawImage(sprite.box, sprite.image)
        painter.setTransform(plain)

    def refine(self, scale: Scale, area: QRect) -> Iterator[QRect]:
        """Makes the pictures that this area lacks, one at a time. Yields what each changes."""
        for sprite in self._near(scale, area):
            if sprite.scale != scale:
                was = QTransform.fromScale(scale[0], scale[0]).mapRect(sprite.spaces or QRectF())
                yield self._make(sprite, scale) | was.toAlignedRect()

    def _near(self, scale: Scale, area: QRect) -> list[_Sprite]:
        pixels = scale[0]
        spill = ROOMY / 2 + 8 / pixels
        left, right = area.left() / pixels - spill, area.right() / pixels + spill
        top, bottom = area.top() / pixels - spill, area.bottom() / pixels + spill
        return [
            sprite
            for sprite in self._stack
            if left - sprite.size < sprite.space[0] < right
            and top - sprite.size < sprite.space[1] < bottom
        ]

    def _make(self, sprite: _Sprite, scale: Scale) -> QRect:
        key = _look(sprite.thing, scale), sprite.selected, sprite.name_room, scale
        if key not in self._images:
            BUDGET.enforce()
            if self._bytes > _MOST_BYTES:
                self._forget(scale)
            self._images[key] = _drawn(sprite, scale)
            self._bytes += self._images[key].sizeInBytes()
        sprite.image, sprite.scale, sprite.box = self._images[key], scale, sprite.area(scale)
        sprite.spaces = QTransform.fromScale(1 / scale[0], 1 / scale[0]).mapRect(QRectF(sprite.box))
        return sprite.box

    def _forget(self, scale: Scale) -> None:
        self._images, self._bytes = {}, 0
        for sprite in self._stack:
            if sprite.scale != scale:
                sprite.image, sprite.scale = None, (0, 0)


def _look(thing: Thing, scale: Scale) -> Thing:
    """The view without the fields that do not show, so that copies and moves share one image."""
    if isinstance(thing, ItemView):
        return replace(thing, id=0, space=(0, 0))
    name = thing.name if scale[0] / scale[1] >= NAMED_FROM else ""
    return replace(thing, id=0, name=name, body=thing.body.at((0, 0)))


def _drawn(sprite: _Sprite, scale: Scale) -> QImage:
    pixels, ratio = scale
    extent = _extent(sprite.size, scale)
    shrink = min(1, _LARGEST / extent.width())
    image = QImage(extent.size() * shrink, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(shrink, shrink)
        painter.translate(QPoint() - extent.topLeft())
        painter.scale(ratio, ratio)
        if isinstance(sprite.thing, ItemView):
            draw_item(painter, sprite.thing, pixels / ratio)
        else:
            draw_figure(
                painter,
                sprite.thing,
                pixels / ratio,
                selected=sprite.selected,
                name_room=sprite.name_room,
            )
    return image
