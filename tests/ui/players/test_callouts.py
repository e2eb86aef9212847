from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QFontMetricsF

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog
from atomic_desktop.atomic.commands.gm_edits import ChangeHp, SetHidden
from atomic_desktop.board.model.board import Board, Material
from atomic_desktop.render.paint.screen_marks import font
from atomic_desktop.render.tokens.bubbles import Bubble
from atomic_desktop.render.tokens.decorations import short_name, stacking
from atomic_desktop.ui.players.turn_bar import _about
from tests.atomic.scenario import Scenario, effect, power, use
from tests.board.maps import square
from tests.render.samples import token
from tests.ui.players.driver import skirmish


def theirs(at):
    return [
        it
        for overlay in at.overlay_state.framebuffer.overlays
        for it in overlay.details
        if type(it) is Bubble
    ]


def test_in_a_crowd_each_has_one_bubble_and_none_hides_another(open_screen):
    table = Scenario(Board(width=24, height=16))
    blast = power(effect("damage", "area", count=3, dice="2d10"), name="Blast")
    mage = table.pc("Seraphina Duskwalker", (3, 3), powers=(blast,))
    for n in range(6):
        table.npc("Moor Wolf", (8 + n % 3, 6 + n // 3), full_hp=5 + 20 * (n % 2))
    table.start()
    at = open_screen(table.state)
    at.context.previewed.emit(use(mage, (8, 6)))
    assert at.words().count("Blast") == 1 and "('Moor Wolf 6', 'Clear'" in at.words()
    at.context.previewed.emit(None)
    at.dice(15, 6, 6)
    at.session.perform(use(mage, (8, 6)))
    assert "6 hits" in at.words()
    for shown in theirs(at), at.workspace.play.callouts.bubbles:
        assert sorted(it.shouts for it in shown) == [("−12",)] * 3 + [("−12", "Out")] * 3
        assert not any(a.box.intersects(b.box) for a, b in combinations(shown, 2))
        assert not any(a.box.contains(b.token.center()) for a in shown for b in shown if a != b)


def test_the_bar_says_who_is_dying(open_screen):
    table, hero, _ = skirmish()
    table.start()
    at = open_screen(table.state)
    acting = at.seen()
    at.session.perform(ChangeHp((hero,), "=-15"))
    assert (at.seen()[:40] != acting[:40]).any()
    assert _about(at.overlay_state.showing.players.acting) == "Dying · −15 / 100"


def test_whoever_is_dying_lies_over_the_neighbours_on_their_turn():
    assert stacking(token(1, 3, 3, state="dying", acting=True)) > stacking(token(2, 3, 4))
    assert stacking(token(1, 3, 3, state="dying")) < stacking(token(2, 3, 3))


@pytest.mark.parametrize(
    ("name", "side", "short"),
    [
        ("Brother Tamsin", "Party", "Tamsin"),
        ("Hedda Stonewake", "Party", "Hedda"),
        ("Gloom Spider", "Foes", "Spider"),
        ("Brass Arbalest 2", "Foes", "Arbalest 2"),
        ("Grak the Terrible", "Foes", "Grak"),
    ],
)
def test_a_short_name_keeps_the_word_that_tells(qapp, name, side, short):
    metrics = QFontMetricsF(font(22))
    thing = replace(token(1, 0, 0), name=name, side=side, in_party=side == "Party")
    assert short_name(thing, metrics, metrics.horizontalAdvance(name) - 1) == short


def test_a_foe_on_unexplored_ground_has_a_square_that_tells_nothing_of_it(open_screen):
    def corner():
        pixels, camera = at.seen(), at.overlay_state.framebuffer.renderer.camera
        point = camera.transform.map(QPointF(8.06, 3.06)) * camera.ratio
        return int(pixels[round(point.y()), round(point.x())]) & 0xFFFFFF

    table, _, foe = skirmish()
    table.state = table.state.but(board=table.state.board.but(backdrop=Material.SNOW))
    table.do(SetFog("hand"))
    table.do(PaintFog(((square(0, 0, 6, 8),),), reveal=True))
    table.start()
    at = open_screen(table.state)
    at.choose("Locked")
    assert corner() == 0x3D414B
    at.session.perform(SetHidden((foe,), True))
    assert corner() < 0x202020
