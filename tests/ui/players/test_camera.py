import pytest
from PySide6.QtCore import QPointF, QRectF

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog
from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.commands.turns import EndTurn
from tests.ui.players.driver import skirmish

CAMERAS = ["Fits the map", "Follows the action", "Mirrors my map", "Locked"]


def wide_fight():
    table, hero, foe = skirmish(70, 50)
    table.do(PlaceTokens({foe: (50, 10)}))
    table.start()
    return table, hero, foe


def test_it_fits_the_map_or_what_is_known_of_it(open_screen):
    table, *_ = wide_fight()
    at = open_screen(table.state)
    assert at.frame.contains(QRectF(0, 0, 70, 50))
    at.session.perform(SetFog("hand"))
    at.session.perform(PaintFog(((((1, 1), (15, 1), (15, 11), (1, 11)),),), reveal=True))
    assert at.frame.contains(QRectF(1, 1, 14, 10))
    assert at.frame.height() < 20


def test_it_follows_the_action_and_keeps_still_for_a_small_step(open_screen):
    at = open_screen(wide_fight()[0].state)
    at.choose("Follows the action")
    first = at.frame
    assert first.contains(QPointF(3, 3))
    assert first.height() < 20
    at.key("Right")
    assert at.frame == first
    at.push("End turn")
    assert at.frame.contains(QPointF(50, 10))


def test_it_mirrors_the_gm(open_screen):
    at = open_screen(wide_fight()[0].state)
    at.choose("Mirrors my map")
    at.canvas.zoom_by(3)
    at.canvas.pan_by(QPointF(200, 100))
    left, top, right, bottom = at.canvas.visible_bounds()
    assert at.frame.adjusted(-0.1, -0.1, 0.1, 0.1).contains(
        QRectF(QPointF(left, top), QPointF(right, bottom))
    )
    assert at.frame.height() < 1.3 * (bottom - top)


def test_dragging_the_frame_steers_it_and_locks_it(open_screen):
    at = open_screen(wide_fight()[0].state)
    whole = at.frame
    at.pull(at.projector.frame.corner, -whole.width() / 2, -whole.height() / 2)
    half = at.frame
    assert half.height() == pytest.approx(whole.height() / 2, rel=0.06)
    at.pull(at.projector.frame.tab, 12, 7)
    moved = at.frame
    assert (moved.center() - half.center()).toTuple() == pytest.approx((12, 7), abs=0.1)
    at.push("End turn")
    assert at.frame == moved == at.projector.frame.spaces


@pytest.mark.parametrize("camera", CAMERAS)
def test_nothing_shows_of_a_hidden_token_that_is_selected_or_takes_its_turn(open_screen, camera):
    """Against the same fight without it."""
    pictures = []
    for lurking in (False, True):
        table, hero, foe = skirmish(70, 50)
        order = [hero, foe]
        if lurking:
            lurker = table.npc("Lurker", (60, 40))
            table.do(SetHidden((lurker,), True))
            order.insert(1, lurker)
        table.start(*order)
        at = open_screen(table.state)
        at.canvas.zoom_by(3, at.canvas.to_screen((0, 0)))
        at.choose(camera)
        start = at.seen()
        at.session.perform(EndTurn())
        if lurking:
            assert at.canvas.visible_bounds()[0] > 20
            during = at.seen()
            at.click((60, 40))
            at.press((60, 40))
            at.hover((58, 39))
            assert (at.seen() == during).all()
            at.release((58, 39))
            at.key("1")
            at.hover((57, 38))
            assert (at.seen() == during).all()
            at.key("Esc")
            assert at.frame == pictures[0][2]
            at.session.perform(EndTurn())
        pictures.append((start, at.seen(), at.frame))
        at.screen.close()
    (start, end, _), (secret_start, secret_end, _) = pictures
    assert (start == secret_start).all()
    assert (end == secret_end).all()
