import re
import zlib

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QRect
from PySide6.QtGui import QImage, QPageSize, QPdfWriter, QRegion

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.marker import Marker
from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.model.board import Board, Material
from atomic_desktop.core.blob import Blob
from atomic_desktop.files.errors import FileError
from atomic_desktop.render.export import images
from atomic_desktop.render.export.images import for_export, png_pixels, write_pdf, write_png
from atomic_desktop.render.export.pages import OVERLAP, lay_out
from tests.atomic.scenario import Scenario
from tests.render.samples import halves, pixels, token

pytestmark = pytest.mark.usefixtures("qapp")
SMALL = View(Board(width=9, height=3), (token(1, 7, 1), token(2, 1, 1, hidden=True)))


def png(view, folder):
    write_png(view, folder / "map.png")
    return QImage(str(folder / "map.png"))


def test_a_drawn_map_has_100_pixels_to_a_space_and_prints_at_an_inch(tmp_path):
    image = png(SMALL, tmp_path)
    assert (image.width(), image.height()) == (900, 300)
    assert image.dotsPerMeterX() * 0.0254 == pytest.approx(100, abs=0.05)


def test_a_picture_keeps_its_own_pixels(tmp_path):
    picture = halves()
    view = View(Board(width=6, height=6, picture=picture), gm=False)
    list(images.png_steps(view, tmp_path / "map.png", grid=False))
    image = QImage(str(tmp_path / "map.png"))
    assert np.array_equal(pixels(image), pixels(QImage.fromData(picture.blob.data)))


def test_a_png_is_scaled_down_to_the_picture_limit(tmp_path, monkeypatch):
    assert png_pixels(Board(width=500, height=500)) == 34
    monkeypatch.setattr(images, "MOST_PIXELS", 11_000)
    assert png(SMALL, tmp_path).size().toTuple() == (180, 60)


def test_tokens_and_secrets_can_be_left_out(tmp_path):
    table = Scenario(SMALL.board)
    table.npc("A", (7, 1))
    table.do(SetHidden((table.npc("B", (1, 1)),), True))
    bare, public, whole = (
        pixels(png(for_export(table.state, version, tokens=tokens), tmp_path))
        for tokens, version in ((False, "players"), (True, "players"), (True, "gm"))
    )

    def columns(a, b):
        return set(np.nonzero(np.abs(a - b).max(axis=(0, 2)) > 60)[0] // 100)

    assert columns(bare, public) == {7}
    assert columns(public, whole) == {0, 1}  # Its badge overhangs.


@pytest.mark.parametrize(("paper", "points"), [("A4", (842, 595)), ("Letter", (792, 612))])
def test_a_pdf_has_an_inch_to_a_space(tmp_path, paper, points):
    write_pdf(View(Board(width=19, height=3)), tmp_path / "map.pdf", paper)
    pdf = (tmp_path / "map.pdf").read_bytes()
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", pdf)
    assert [(round(float(x)), round(float(y))) for x, y in sizes] == [points] * 2
    streams = re.findall(rb"stream\r?\n(x.*?)endstream", pdf, re.DOTALL)
    page = next(text for text in map(zlib.decompress, streams) if b" Do" in text)
    moves = re.findall(rb"(\S+) \S+ \S+ (\S+) \S+ \S+ cm", page.split(b" Do")[0])
    size = np.abs(np.array(moves, float)[[0, -2, -1]].prod(axis=0)) / 72
    assert size == pytest.approx([10 + 2 * OVERLAP, 3 + 2 * OVERLAP], rel=1e-3)


@pytest.mark.parametrize(
    ("width", "height", "sheets"), [(7, 10, 1), (10, 7, 1), (30, 22, 12), (1, 1, 1), (200, 11, 40)]
)
def test_sheets_cover_the_map_once_and_name_their_neighbours(width, height, sheets):
    device = QPdfWriter(buffer := QBuffer())
    device.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
    pages = {page.name: page for page in lay_out(Board(width=width, height=height), device)}
    assert len(pages) == sheets and not buffer.size()
    covered = QRegion()
    for page in pages.values():
        assert not covered.intersects(page.spaces)
        covered += page.spaces
        if right := page.joins[1]:
            assert pages[right].joins[3] == page.name
            assert pages[right].spaces.left() == page.spaces.right() + 1
    assert covered == QRegion(QRect(0, 0, width, height))


@pytest.mark.parametrize("write", [write_png, write_pdf])
def test_a_failed_export_leaves_the_old_file(tmp_path, write):
    (path := tmp_path / "map").write_text("old")
    broken = Board(picture=halves().but(blob=Blob.of(b"junk")))
    with pytest.raises(OSError, match="picture"):
        write(View(broken), path)
    with pytest.raises(FileNotFoundError):
        write(SMALL, tmp_path / "gone" / "map")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_hidden_marker_is_a_secret(tmp_path):
    bare = Encounter(board=Board(width=4, height=3))
    marked = bare.but(markers=(Marker(id=1, label="Pit", space=(1, 1), hidden=True),), serial=1)
    for version in ("players", "whole", "gm"):
        a, b = (png(for_export(each, version), tmp_path) for each in (bare, marked))
        assert (a != b) == (version == "gm")


@pytest.mark.parametrize("suffix", ["png", "pdf"])
def test_the_players_version_holds_nothing_that_is_under_the_fog(tmp_path, suffix):
    def exported(version, *, foe):
        table = Scenario(SMALL.board)
        table.do(PaintFog(((((0, 0), (4, 0), (4, 3), (0, 3)),),), reveal=True))
        table.npc("Foe", foe)
        if suffix == "png":
            return png(for_export(table.state, version), tmp_path)
        write_pdf(for_export(table.state, version), tmp_path / "map.pdf")
        return re.findall(rb"/DCTDecode.*?endstream", (tmp_path / "map.pdf").read_bytes(), re.S)

    assert exported("players", foe=(6, 1)) == exported("players", foe=(8, 2))
    assert exported("players", foe=(6, 1)) != exported("players", foe=(1, 1))
    assert exported("whole", foe=(6, 1)) == exported("whole", foe=(8, 2))
    assert exported("whole", foe=(6, 1)) != exported("whole", foe=(1, 1))
    assert exported("mat", foe=(6, 1)) == exported("mat", foe=(1, 1))


def test_the_players_version_is_fogged_and_never_all_fog(tmp_path):
    table = Scenario(SMALL.board.but(backdrop=Material.SNOW))
    table.do(SetFog("hand"))
    with pytest.raises(FileError, match="seen none"):
        for_export(table.state, "players")
    table.do(PaintFog(((((0, 0), (4, 0), (4, 3), (0, 3)),),), reveal=True))
    image = png(for_export(table.state, "players"), tmp_path)
    assert (
        image.pixelColor(150, 150).lightness() > 150 > 40 > image.pixelColor(750, 150).lightness()
    )


def test_a_cancelled_export_leaves_nothing(tmp_path):
    view = View(Board(width=20, height=3))
    for steps in (
        images.png_steps(view, tmp_path / "a"),
        images.pdf_steps(view, tmp_path / "b", QPageSize(QPageSize.PageSizeId.A4)),
    ):
        next(steps)
        steps.close()
    assert not list(tmp_path.iterdir())
