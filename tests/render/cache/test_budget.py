from weakref import ref

import pytest
from PySide6.QtGui import QImage, QPainter, QRegion

from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.model.board import Board, Picture
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.pictures import encode
from atomic_desktop.render.cache import mipmaps, tiles
from atomic_desktop.render.cache.budget import Budget
from atomic_desktop.render.renderer import Renderer
from atomic_desktop.render.tokens import sprites
from tests.render.samples import token

TILE = tiles.SIDE**2 * 4


@pytest.fixture
def budget(monkeypatch, qapp):
    budget = Budget(10 * TILE)
    for module in (mipmaps, tiles, sprites):
        monkeypatch.setattr(module, "BUDGET", budget)
    return budget


def pictured(shade):
    image = QImage(512, 512, QImage.Format.Format_RGB32)
    image.fill(shade)
    blob = Blob.of(encode(image))
    return Board(picture=Picture(blob=blob, width=512, height=512, pixels_per_space=32))


def zoomed_through(scales):
    layer = tiles.Tiles(lambda *_: None, (0, 0, 200, 200))
    for scale in scales:
        for x in range(3):
            layer.make(scale, (x, 0))
    return layer


def test_two_screens_and_a_picture_share_one_budget(budget):
    ours = zoomed_through((20, 21, 22))
    assert len(ours) == 9
    theirs = zoomed_through((30,))
    assert (len(ours), len(theirs)) == (6, 3)
    picture = mipmaps.take_mipmaps(pictured(1).picture.blob)
    picture.load()
    budget.enforce()
    assert (len(ours), len(theirs)) == (3, 3)
    assert picture.image().width() == 512


def test_unused_sprites_make_way_but_not_those_on_screen(budget):
    budget.limit = 0
    figures, image = sprites.Sprites(), QImage(99, 99, QImage.Format.Format_RGB32)
    figures.show(View(Board(), (token(1, 0, 0),)), frozenset(), (32, 1))
    sizes = []
    with QPainter(image) as painter:
        for pixels in (32, 40, 48, 32):
            figures.draw(painter, (pixels, 1), QRegion(image.rect()), sharp=True)
            budget.enforce()
            sizes.append(budget.bytes_used())
    assert 0 < sizes[0] == sizes[-1]


def test_only_the_picture_in_view_is_decoded(budget):
    renderer, boards, decoded = Renderer(), [pictured(shade) for shade in range(5)], []
    for board in boards:
        renderer.show_board(board)
        renderer.mipmaps().load()
        decoded.append(ref(renderer.mipmaps()))
        assert [each() for each in decoded if each()] == [renderer.mipmaps()]
    renderer.show_board(Board())
    assert renderer.mipmaps() is None
    assert budget.bytes_used() == 0


def test_an_imported_picture_stays_decoded_until_it_is_shown(budget):
    renderer, board = Renderer(), pictured(9)
    mipmaps.mipmaps_of(board.picture.blob).load()
    renderer.show_board(board)
    assert renderer.mipmaps().ready
