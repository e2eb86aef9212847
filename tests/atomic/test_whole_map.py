from atomic_desktop.atomic.commands.gm_edits import SetHidden
from atomic_desktop.atomic.commands.items import DropItem
from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.atomic.commands.setup import PlaceTokens
from atomic_desktop.atomic.model.powers import Item
from atomic_desktop.atomic.whole_map import battle_mat, whole_map
from tests.atomic.dungeon import FIRST, SECOND, SECRET, Dungeon
from tests.atomic.scenario import effect, power


def stocked():
    table = Dungeon()
    for name, space in (("Rat", (6, 6)), ("Lich", (20, 6))):
        key = Item(power=power(effect("healing"), name=f"{name}’s flask"))
        table.do(DropItem(table.npc(name, space, items=(key,)), 0))
        table.do(PlaceMarker(f"{name}’s nest", space))
    table.do(SetHidden((table.npc("Lurker", (5, 5)),), True))
    return table


def test_the_whole_map_has_only_what_the_players_see_on_it():
    view = whole_map(stocked().state)
    assert [token.name for token in view.tokens] == ["Hero", "Rat"]
    assert [item.name for item in view.items] == ["Rat’s flask"]
    assert [marker.label for marker in view.markers] == ["Rat’s nest"]
    assert view.board.doors == (FIRST, SECOND) and view.fog is None and not view.gm


def test_the_battle_mat_is_the_whole_map_with_nothing_on_it():
    state = stocked().state
    view = battle_mat(state)
    assert not (view.tokens or view.items or view.markers or view.fog or view.gm)
    assert view.board == whole_map(state).board


def test_a_secret_door_is_wall_on_the_mat_until_they_see_it_open():
    table = Dungeon()
    table.do(PlaceTokens({table.hero: (20, 4)}))
    before = battle_mat(table.state)
    table.swing(SECRET)
    assert battle_mat(table.state) == before
    table.do(PlaceTokens({table.hero: (4, 4)}))
    assert SECRET.but(kind="plain", open=True) in battle_mat(table.state).board.doors
