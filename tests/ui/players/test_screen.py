import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QMessageBox

from atomic_desktop.atomic.commands.fog import PaintFog, SetFog
from atomic_desktop.atomic.commands.gm_edits import ChangeHp
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.setup import EditBoard, PlaceTokens
from atomic_desktop.atomic.commands.skills import Speak
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.board.model.board import Board, Material
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.render.camera import Camera
from atomic_desktop.ui.widgets.messages import show_error
from tests.atomic.scenario import Scenario
from tests.render.samples import halves
from tests.ui.driver import RIGHT
from tests.ui.players.driver import array, skirmish
from tests.ui.shell.driver import process_events


@pytest.fixture
def at(open_screen):
    table, *_ = skirmish()
    table.start()
    return open_screen(table.state)


def test_it_names_the_round_who_acts_and_who_is_next(at):
    players = at.overlay_state.showing.players
    assert (players.round, players.acting.name, players.next.name) == (1, "Hero", "Foe")
    assert at.words().index("Hero") < at.words().index("Foe")
    at.push("End turn")
    assert at.words().index("Foe") < at.words().index("Hero")


def test_one_key_blacks_it_out(at):
    before = at.seen()
    at.key("F9")
    assert at.projector.preview.state.text() == "Black"
    assert not (at.seen() & 0xFFFFFF).any()
    at.key("F9")
    assert at.projector.preview.state.text() == "Live"
    assert (at.seen() == before).all()


def test_the_blackout_key_works_in_a_dialog(at):
    show_error(at.window, "Oh", "no")
    message = at.window.findChild(QMessageBox)
    assert QTest.qWaitForWindowActive(message)
    at.key("F9")
    assert at.screen.state == "Black"
    message.close()


def test_a_picture_that_is_put_under_the_map_holds_it(at):
    before = at.seen()
    at.session.perform(EditBoard(at.encounter.board.but(picture=halves()), "Add a picture"))
    assert (at.seen() == before).all()
    at.key("F6")
    assert at.screen.state == "Live"


def test_frozen_it_shows_nothing_of_what_the_gm_does(at):
    before = at.seen()
    at.key("F10")
    assert at.projector.preview.state.text() == "Frozen"
    at.drag((3, 3), (5, 5))
    at.session.perform(ChangeHp((1,), "-9"))
    at.key("J")
    at.key("Ctrl+Shift+Left")
    at.choose("Grid coordinates")
    assert (at.seen() == before).all()
    at.key("F10")
    assert (at.seen() != before).any()
    assert at.overlay_state.called == ()


def test_only_show_ends_the_hold_that_build_puts_on_it(at):
    before = at.seen()
    at.key("Ctrl+1")
    at.session.perform(Move(1, (5, 5)))
    for key in ("F10", "F9", "F9", "Ctrl+2"):
        at.key(key)
    assert at.screen.state == "Frozen"
    assert (at.seen() == before).all()
    at.push("Show")
    assert at.screen.state == "Live"
    assert at.overlay_state.showing.players.acting.body.space == (5, 5)


def test_opened_in_build_it_shows_no_map(open_screen):
    at = open_screen(skirmish()[0].state, place=None)
    at.key("Ctrl+1")
    at.projector.open("window")
    assert (at.screen.state, at.overlay_state.showing) == ("Frozen", None)


def test_it_outlives_the_encounter_and_closes_with_the_window(at):
    before, screen, players_window = at.seen(), at.screen, at.screen.players_window
    at.window.show_welcome()
    process_events()
    assert (array(players_window.grab()) == before).all()
    QTest.keyClick(at.window, Qt.Key.Key_F9)
    assert screen.state == "Black"
    at.host(skirmish(10, 10)[0].state)
    process_events()
    at.key("F9")
    assert at.screen.players_window is players_window
    assert (at.seen() == before).all()
    at.key("F6")
    assert at.overlay_state.showing.players.view.board.width == 10
    at.window.close()
    assert not players_window.isVisible()


def test_it_holds_during_an_atlanta_combat(at):
    before, screen = at.seen(), at.screen
    at.window.new_combat()
    process_events()
    assert screen.state == "Frozen"
    assert (array(screen.players_window.grab()) == before).all()
    at.push("Close it", at.window)
    assert screen.players_window is None


class Frames(QObject):
    """The most vivid green in each frame that is painted."""

    def __init__(self, screen):
        super().__init__()
        self.screen, self.greens = screen, []
        screen.players_window.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.paintEvent(event)
            image = self.screen.overlay_state.framebuffer.image()
            colours = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).astype(int)
            self.greens.append((colours[:, 1] - colours[:, [0, 2]].max(axis=1)).max())
            return True
        return False


def test_fog_is_never_missing_when_another_encounter_opens_or_the_window_is_resized(open_screen):
    meadow = Scenario(Board(width=30, height=20, backdrop=Material.GRASS))
    meadow.do(SetFog("hand"))
    meadow.do(PaintFog(None, reveal=False))
    at = open_screen(Scenario(Board()).state)
    frames = Frames(at.screen)
    at.host(meadow.state)
    process_events()
    at.key("F6")
    for size in ((500, 700), (1100, 400), (640, 480)):
        at.screen.players_window.resize(*size)
        process_events()
    at.choose("Turn by a quarter")
    at.choose("Follows the action")
    process_events()
    assert len(frames.greens) >= 4
    assert max(frames.greens) < 5
    at.session.perform(PaintFog(None, reveal=True))
    at.seen()
    assert frames.greens[-1] > 15


def test_it_refuses_the_gms_view(at):
    with pytest.raises(ValueError, match="GM"):
        at.overlay_state.framebuffer.show_map(GmViewer().view(at.encounter), Camera(), True)


def test_a_move_is_shown_as_it_is_dragged(at):
    at.press((3, 3))
    at.hover((6, 3))
    assert at.overlay_state.showing.plan.spaces == ((3, 3), (4, 3), (5, 3), (6, 3))
    assert "3 Spaces" in at.words()
    at.release((6, 3))
    assert at.overlay_state.showing.plan is None


def test_an_attack_shows_its_lines_and_then_its_roll_but_no_enemy_number(at):
    at.key("1")
    at.hover((8, 3))
    assert len(at.overlay_state.showing.plan.lines) == 2
    assert "Clear" in at.words()
    assert "Defense" not in at.words()
    at.dice(15, 4)
    at.click((8, 3))
    assert "Hero hits Foe" in at.words()
    assert "d20 15" in at.words()
    assert "against" not in at.words()
    at.key("Ctrl+Z")
    assert "hits" not in at.words()


def test_speech_is_shown_and_goes_again(at):
    before = at.seen()
    at.session.perform(Speak(1, "<b>Stand aside</b>"))
    assert "<b>Stand aside</b>" in at.words()
    assert (at.seen() != before).any()
    at.overlay_state.clear_callouts()
    assert (at.seen() == before).all()


def test_repairs_leave_the_same_picture_as_painting_it_all(at):
    at.choose("Grid coordinates")
    for step in (lambda: at.drag((3, 3), (5, 6)), lambda: at.key("1"), lambda: at.hover((8, 3))):
        at.seen()
        step()
    repaired = at.seen()
    at.overlay_state.framebuffer._invalidate(QRegion(at.overlay_state.framebuffer.rect))
    assert (at.seen() == repaired).all()


def test_pings_by_key_and_from_the_floor(at):
    at.hover((10, 10))
    at.key("J")
    assert at.overlay_state.ping.at == pytest.approx((10.5, 10.5), abs=0.05)
    at.click((12, 7), button=RIGHT)
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text().startswith("Ping")).trigger()
    menu.close()
    assert at.overlay_state.ping.at == pytest.approx((12.5, 7.5), abs=0.05)


def test_a_line_is_tested_out_of_turn_and_changes_nothing(at):
    before = at.encounter
    at.key("Y")
    at.drag((1, 1), (6, 2))
    assert at.canvas.tool.reading == "B2 → G3 · 5 Spaces · Clear"
    at.key("Shift+Y")
    assert "B2 → G3" in at.words()
    at.click((8, 3))
    at.click((3, 3))
    at.key("Shift+Y")
    assert "Defense 10" in at.words()
    assert "Attack +" not in at.words()
    at.key("Esc")
    assert at.overlay_state.showing.plan is None
    assert at.canvas.tool is at.workspace.play.mover
    assert at.encounter is before


def test_each_tested_line_is_private_until_it_is_shown(at):
    at.choose("Follows the action")
    before = at.seen()
    at.key("Y")
    for end in ((23, 15), (6, 2)):
        at.drag((1, 1), end)
        at.key("F6")
        assert (at.seen() == before).all()
        at.choose("Fits the map")
        hidden = at.seen()
        at.key("Shift+Y")
        assert (at.seen() != hidden).any()
        at.click((2, 9))
        at.click((4, 9))
        assert (at.seen() == hidden).all()
        at.choose("Follows the action")


def test_an_old_path_is_not_drawn_again(open_screen):
    table, hero, _ = skirmish()
    at = open_screen(table.state)
    at.drag((3, 3), (5, 3), (7, 6))
    at.overlay_state.clear_callouts()
    at.session.perform(ChangeHp((hero,), "-1"))
    assert at.overlay_state.called
    assert not drawn(at, "_draw_path")


def test_an_attack_leaves_its_own_lines_and_not_those_of_one_given_up(at):
    at.key("1")
    at.hover((8, 3))
    assert drawn(at, "_draw_line")
    at.key("Esc")
    process_events()
    at.dice(2)
    at.session.perform(attack(1, 2))
    assert at.overlay_state.called
    assert not drawn(at, "_draw_line")


def test_an_attack_leaves_its_lines_while_its_dice_are_typed(at):
    at.session.other_dice = True
    at.key("1")
    at.hover((8, 3))
    process_events()
    at.click((8, 3))
    process_events()
    at.type("2")
    assert at.overlay_state.called
    assert drawn(at, "_draw_line")


def drawn(at, painter):
    return [
        overlay
        for overlay in at.overlay_state.framebuffer.overlays
        if overlay.draw.__name__ == painter
    ]


def test_a_picture_gets_the_grid_on_their_screen(open_screen):
    at = open_screen(Scenario(Board(width=6, height=6, picture=halves())).state)
    at.overlay_state.framebuffer.renderer.mipmaps().load()
    lined = at.seen()
    at.choose("Grid on their screen")
    lines = (at.seen() != lined).mean(axis=0) > 0.3
    assert np.count_nonzero(lines[1:] & ~lines[:-1]) == 7


def test_coordinates_show_on_both_screens(at):
    ours, theirs = array(at.canvas.grab()), at.seen()
    at.choose("Grid coordinates")
    assert (array(at.canvas.grab()) != ours).any()
    assert (at.seen() != theirs).any()


def test_the_preview_does_not_crowd_a_small_laptop(at):
    for key in ("Ctrl+1", "Ctrl+2"):
        at.key(key)
        process_events()
        assert at.projector.preview.isVisible()
        assert at.window.minimumSizeHint().height() <= 700
        assert at.canvas.width() >= 780


def test_with_one_display_it_takes_over_the_window_and_nothing_gets_through(open_screen):
    table, *_ = skirmish()
    table.start()
    at = open_screen(table.state, place=None)
    at.push("Players’ screen")
    process_events()
    cover, before = at.screen.players_window, at.encounter
    assert cover.geometry() == at.window.rect()
    for key in ("Space", "Ctrl+O", "Alt+F", "Ctrl+1", "Right"):
        at.key(key)
    show_error(at.window, "The dragon", "could not be saved")
    (message,) = at.window.findChildren(QMessageBox)
    assert message.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    process_events()
    assert not any(w.isVisible() for k in (QDialog, QMenu) for w in at.window.findChildren(k))
    assert (array(at.window.grab()) == array(cover.grab())).all()
    assert at.encounter is before
    assert at.context.mode == "play"
    at.key("Esc")
    assert at.screen.players_window is None
    assert not at.window.isFullScreen()
    assert message.isVisible()
    message.close()


def test_the_grid_and_the_turn_bar_stay_off_for_the_next_map(open_screen):
    table, *_ = skirmish()
    table.start()
    at = open_screen(table.state)
    at.choose("Grid on their screen")
    at.choose("Turn bar on their screen")
    bare = at.seen().copy()
    at.host(table.state)
    at.key("F6")
    assert (at.seen() == bare).all() and "Hero" not in at.words()
    at.choose("Turn bar on their screen")
    at.seen()
    assert "Hero" in at.words()


def test_the_turn_bar_can_give_its_room_to_the_map(open_screen):
    table, *_ = skirmish()
    table.start()
    at = open_screen(table.state)
    barred, scale = at.seen(), at.overlay_state.framebuffer.renderer.camera.pixels
    assert "Hero" in at.words()
    at.choose("Turn bar on their screen")
    assert (at.seen()[:40] != barred[:40]).any() and "Hero" not in at.words()
    assert at.overlay_state.framebuffer.renderer.camera.pixels > scale


@pytest.mark.parametrize("mode", ["build", "play"])
@pytest.mark.parametrize("shown", [True, False])
def test_a_room_is_remembered_just_if_they_were_shown_it(open_screen, shown, mode):
    table = Scenario(Board(width=20, height=12, walls=Walls([Wall(10, 0, 10, 12)])))
    hero = table.pc("Hero", (3, 3))
    table.do(SetFog("sight"))
    at = open_screen(table.state)
    at.key("Ctrl+1")
    at.session.perform(PlaceTokens({hero: (15, 3)}))
    at.key("Ctrl+2")
    at.session.perform(ChangeHp((hero,), "-1"))
    if shown:
        at.key("F6")
        at.seen()
    at.context.set_mode(mode)
    at.session.perform(PlaceTokens({hero: (3, 3)}))
    assert at.encounter.fog.explored.has((18, 9)) == shown


def test_a_revive_check_is_called_out(open_screen):
    table, hero, _ = skirmish()
    table.start()
    table.do(ChangeHp((hero,), "=-5"))
    at = open_screen(table.state)
    at.dice(14)
    at.key("Z")
    assert "Holds on" in at.words()
