import struct

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.importing.maps import read_map
from atomic_desktop.render.cache.mipmaps import Mipmaps, mipmaps_of
from tests.files.importing.made_maps import black_png, encoded, flat

Format = QImage.Format


def drawn(mipmaps, target, visible=(0, 0, 100, 100)):
    frame = flat(100, 100, "#00ff00")
    with QPainter(frame) as painter:
        mipmaps.draw(painter, QRectF(*target), QRectF(*visible))
    return lambda x, y: frame.pixelColor(x, y).name()


def loaded(data):
    mipmaps = Mipmaps(Blob.of(data))
    mipmaps.load()
    return mipmaps


def test_it_loads_in_the_background_and_is_shared(qtbot):
    blob = Blob.of(encoded(flat(300, 301, "red")))
    mipmaps = mipmaps_of(blob)
    assert mipmaps is mipmaps_of(Blob.of(blob.data))
    assert not mipmaps.ready
    with qtbot.waitSignal(mipmaps.loaded):
        mipmaps.start()
    colour = drawn(mipmaps, (0, 0, 100, 100), (0, 0, 50, 100))
    assert (mipmaps.ready, colour(49, 99), colour(51, 0)) == (True, "#ff0000", "#00ff00")


def test_a_large_jpeg_shows_small_first(qapp):
    image = QImage(5600, 5600, Format.Format_Grayscale8)
    image.fill(QColor("white"))
    mipmaps, seen = Mipmaps(Blob.of(encoded(image, "jpeg"))), []
    mipmaps.loaded.connect(lambda: seen.append(drawn(mipmaps, (0, 0, 100, 100))(99, 99)))
    mipmaps.load(preview=True)
    assert (seen, mipmaps.image().width()) == (["#ffffff"] * 2, 5600)


def test_fine_detail_is_averaged_when_zoomed_out_and_kept_when_zoomed_in():
    stripes = [((x, 0, 1, 1600), "white") for x in range(0, 1600, 2)]
    mipmaps = loaded(encoded(flat(1600, 1600, "black", stripes)))
    assert QColor(drawn(mipmaps, (0, 0, 100, 100))(50, 50)).red() == pytest.approx(127, abs=3)
    close = drawn(mipmaps, (0, 0, 1600, 1600))
    assert (close(50, 50), close(51, 50)) == ("#ffffff", "#000000")


@pytest.mark.parametrize("zoom", [1, 1 / 2, 1 / 4, 1 / 8])
def test_every_level_of_an_odd_size_lies_in_the_same_place(zoom):
    mipmaps = loaded(encoded(flat(1501, 1503, "black", [((1400, 1400, 80, 80), "white")])))
    colour = drawn(mipmaps, (50 - 1400 * zoom, 50 - 1400 * zoom, 1501 * zoom, 1503 * zoom))
    assert [colour(52, 52), colour(47, 52), colour(52, 48)] == ["#ffffff", "#000000", "#000000"]


def test_a_huge_picture_makes_its_half_size_when_it_is_needed(qtbot, monkeypatch):
    monkeypatch.setattr("atomic_desktop.render.cache.mipmaps._HUGE", 100_000)
    stripes = [((x, 0, 1, 601), "white") for x in range(0, 600, 2)]
    mipmaps = loaded(encoded(flat(600, 601, "black", stripes)))
    with qtbot.waitSignal(mipmaps.loaded):
        assert drawn(mipmaps, (0, 0, 300, 300))(50, 50) in ("#000000", "#ffffff")
    assert QColor(drawn(mipmaps, (0, 0, 300, 300))(50, 50)).red() == pytest.approx(127, abs=3)


def test_a_picture_wider_than_qpainter_can_address():
    image = QImage(40_000, 100, Format.Format_RGB32)
    image.fill(QColor("blue"))
    pictures.pixels(image)[:, 39_950:] = 0xFFFF0000
    mipmaps = loaded(encoded(image))
    for zoom in (1, 3, 0.4):
        colour = drawn(mipmaps, (50 - 39_950 * zoom, 0, 40_000 * zoom, 100 * zoom))
        assert (colour(47, 9), colour(53, 9)) == ("#0000ff", "#ff0000")


@pytest.mark.parametrize(
    "form", [Format.Format_Indexed8, Format.Format_Mono, Format.Format_RGBA64, Format.Format_ARGB32]
)
def test_every_kind_of_png_draws(form):
    image = flat(300, 300, "black", [((0, 0, 150, 300), "white")]).convertToFormat(form)
    colour = drawn(loaded(encoded(image)), (0, 0, 100, 100))
    assert (colour(20, 50), colour(80, 50)) == ("#ffffff", "#000000")


def test_what_is_transparent_stays_so():
    image = flat(50, 50, "red").convertToFormat(Format.Format_ARGB32)
    pictures.pixels(image)[:, :25] = 0
    colour = drawn(loaded(encoded(image)), (0, 0, 100, 100))
    assert (colour(20, 50), colour(80, 50)) == ("#00ff00", "#ff0000")


def test_a_photo_is_turned_as_its_exif_says():
    jpeg = encoded(flat(160, 80, "black", [((0, 0, 80, 80), "white")]), "jpeg")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    data = jpeg[:2] + b"\xff\xe1" + (len(exif) + 2).to_bytes(2) + exif + jpeg[2:]
    colour = drawn(loaded(data), (0, 0, 50, 100))
    assert (pictures.measure(data), colour(40, 10), colour(10, 90)) == (
        (80, 160), "#ffffff", "#000000",
    )  # fmt: skip


def test_a_picture_over_qts_own_limit_opens(tmp_path):
    (path := tmp_path / "huge.png").write_bytes(black_png(14_000, 9_800))
    board = read_map(path, pixels_per_space=140).board
    assert (board.width, board.height) == (100, 70)
    assert drawn(loaded(board.picture.blob.data), (0, 0, 100, 70))(99, 69) == "#000000"


def test_a_damaged_picture_says_so_and_draws_nothing():
    mipmaps = loaded(b"no picture")
    assert mipmaps.ready and "not a PNG" in mipmaps.fault
    assert drawn(mipmaps, (0, 0, 100, 100))(5, 5) == "#00ff00"
