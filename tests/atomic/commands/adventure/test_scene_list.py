from typing import get_args

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.copies import copies_notice
from atomic_desktop.atomic.commands.adventure.renumbering import ID_FIELDS, WITHOUT_IDS, ids_within
from atomic_desktop.atomic.commands.adventure.scenes import blank_scene, picture_scene, scene_alone
from atomic_desktop.atomic.model.events.battle import RoundStarted
from atomic_desktop.atomic.model.loot import Loot
from atomic_desktop.atomic.model.scene import MOST_SCENES, SceneContent
from atomic_desktop.atomic.rules.scenes import scene_content
from atomic_desktop.core.log import Log
from atomic_desktop.core.markdown import plain_lines
from atomic_desktop.core.model import Frozen
from tests.atomic.scenario import Scenario


def titled(title):
    table = Scenario()
    table.state = table.state.but(title=title)
    return table


def titles(table):
    return [scene.title for scene in table.state.scenes]


@pytest.fixture
def road():
    """Ann is 1 and Bo 2."""
    table = titled("Road")
    table.pc("Ann", (2, 2), level=3)
    table.pc("Bo", (3, 2))
    return table


@pytest.fixture
def crypt():
    """The Ghoul is 1, and an older Ann 2."""
    table = titled("Crypt")
    table.npc("Ghoul", (9, 9))
    table.pc("Ann", (5, 5))
    return table


def test_titles_stay_distinct_and_the_first_scene_keeps_its_own(road, crypt):
    for other in crypt.state, crypt.state, blank_scene("road"), blank_scene():
        road.do(api.AddScene(other))
    road.do(api.EditSettings(road.state.settings, "Campaign"))
    assert titles(road) == ["Road", "Crypt", "Crypt 2", "road 2", "Scene 5"]
    assert "Another scene" in road.refused(api.RenameScene("Crypt 2", " crypt")).reason
    assert "needs a title" in road.refused(api.RenameScene("Crypt 2", " ")).reason
    road.do(api.RenameScene("Crypt 2", "Vault"))
    road.do(api.MoveScene("Vault", 0))
    assert titles(road)[:3] == ["Vault", "Road", "Crypt"]
    assert road.state.named("Ann").space == (2, 2)


def test_the_party_wins_says_so_and_the_copy_can_be_had_back(road, crypt, tmp_path):
    crypt.set_hp(2, 40)
    before = road.state
    road.do(api.AddScene(crypt.state))
    assert road.state.party == before.party
    assert "The party’s Ann is used, not the copy from Crypt" in road.lines
    assert "Ann (level 1, not 3)" in copies_notice(before, road.state)
    api.save(road.state, tmp_path / "a.atomic")
    road.state = api.load(tmp_path / "a.atomic")
    for level, hp in (1, 40), (3, 100):
        (copy,) = road.state.set_aside
        road.do(api.UseCopy(copy.token.id))
        assert (road[1].sheet.level, road[1].hp, road[1].space) == (level, hp, (2, 2))


def test_a_copy_that_is_alike_is_told_of_and_not_kept(road):
    before = road.state
    road.do(api.AddScene(before))
    assert "had its own Ann and Bo" in copies_notice(before, road.state)
    assert not road.state.set_aside and len(road.state.party) == 2


def test_a_renamed_member_is_known_by_its_id_and_a_stranger_with_that_id_is_not(road):
    saved, inn = road.state, titled("Inn")
    inn.pc("Cy", (1, 1))
    road.do(api.EditSheet(1, road[1].sheet.but(name="Dame Ann")))
    road.do(api.AddScene(saved))
    road.do(api.AddScene(inn.state))
    assert [token.name for token in road.state.party] == ["Dame Ann", "Bo", "Cy"]
    assert road.state.scene_of(road.state.party[-1].id) == road.state.scenes[-1].id


def test_a_pc_put_in_another_scene_does_not_take_a_members_name(road):
    road.do(api.AddScene(blank_scene("Inn")))
    road.do(api.InScene("Inn", api.AddToken(road[1].sheet, (1, 1))))
    assert [token.name for token in road.state.party] == ["Ann", "Bo", "Ann 2"]


def test_a_battle_comes_along_with_the_member_in_its_copys_place(road, crypt):
    crypt.start(2, 1)
    crypt.give(1, "defenses", 2, amount=-2, rounds=2)
    road.do(api.AddScene(crypt.state))
    road.do(api.GoTo("Crypt"))
    ghoul = road.state.named("Ghoul")
    assert (road.order, road.acting, road[1].space) == ([1, ghoul.id], 1, (5, 5))
    assert ghoul.effects[0].source.id == 1 and ghoul.effects[0].id > road.state.turn.began


def test_a_whole_adventure_comes_with_its_links_pages_and_pins(road, crypt):
    crypt.do(api.AddScene(blank_scene("Vault")))
    crypt.do(api.AddEntrance((1, 1), "Stairs"))
    crypt.do(api.LinkEntrance("Stairs", "Vault"))
    link = api.Link("scene", crypt.state.scenes[1].id)
    crypt.do(api.AddPage("Ghoul", f"[on]({link})"))
    crypt.do(api.PinPage(crypt.state.pages[0].id, (9, 9), 1))
    road.do(api.AddScene(crypt.state))
    road.do(api.GoTo("Crypt"))
    (page,), (pin,), (stairs,) = road.state.pages, road.state.pins, road.state.entrances
    vault = road.state.scenes[2].id
    assert (pin.page, pin.token) == (page.id, road.state.named("Ghoul").id)
    assert page.text == f"[on](scene:{vault})" and stairs.leads_to.scene == vault


def test_a_stash_that_comes_along_is_neither_lost_nor_doubled(road, crypt):
    road.do(api.AddScene(blank_scene("Inn").but(stash=Loot(coins=5))))
    road.do(api.AddScene(crypt.state.but(stash=Loot(coins=9))))
    (chest,) = scene_content(road.state, road.state.scenes[-1].id).chests
    assert (road.state.stash.coins, chest.loot.coins, chest.hidden) == (5, 9, True)


def test_the_log_of_an_added_file_is_kept_as_a_page(road, crypt):
    crypt.do(api.EditSheet(1, crypt[1].sheet.but(name="*Ghoul* <b>")))
    crypt.start(2, 1)
    before = road.state
    road.do(api.AddScene(crypt.state))
    (page,) = road.state.pages
    written = [line for line in api.log_text(crypt.state.log).splitlines() if line]
    assert page.title == "The log of Crypt"
    assert plain_lines(page.text) == written
    assert "Its log is a page of the journal." in copies_notice(before, road.state)


def test_a_file_that_was_only_stocked_with_loot_brings_no_log(road):
    road.do(api.AddScene(api.run(blank_scene("Inn"), api.AddLoot(None, "9 gp"))))
    assert road.state.pages == ()


def test_of_a_very_long_log_the_end_is_kept_and_the_page_says_so(road):
    log = Log().plus([RoundStarted(round=number) for number in range(1, 6001)])
    road.do(api.AddScene(blank_scene("Inn").but(log=log)))
    lines = plain_lines(road.state.pages[0].text)
    assert "What came before" in lines[0] and "1001" in lines[1] and "6000" in lines[-1]


def test_the_gm_is_told_of_strangers_who_join_the_party(road):
    before, inn = road.state, titled("Inn")
    inn.pc("Cy", (1, 1))
    road.do(api.AddScene(inn.state))
    assert copies_notice(before, road.state) == "From Inn: Cy joined the party."


def test_past_the_most_scenes_it_is_refused(road):
    for _ in range(MOST_SCENES - 1):
        road.do(api.DuplicateScene("Road"))
    assert road.state.serial < 2 * MOST_SCENES
    for command in api.AddScene(blank_scene()), api.DuplicateScene("Road"):
        assert "at most 200 scenes" in road.refused(command).reason


def test_a_duplicate_has_its_own_foes_the_same_pages_and_no_party(road):
    wolf = road.npc("Wolf", (8, 8))
    road.do(api.AddPage("Wolf", "Howls"))
    road.do(api.PinPage(road.state.pages[0].id, (8, 8), wolf))
    road.do(api.DuplicateScene("Road"))
    copy = scene_content(road.state, road.state.scenes[1].id)
    ((id, token),), (pin,) = copy.tokens.items(), copy.pins
    assert token == road[wolf].but(id=id) and id != wolf
    assert (pin.page, pin.token) == (road.state.pages[0].id, id)


def test_deleting_a_scene_keeps_its_members_and_clears_the_links_to_it(road, crypt):
    assert "at least one" in road.refused(api.DeleteScene("Road")).reason
    road.do(api.AddScene(blank_scene("Secret")))
    road.do(api.MoveScene("Secret", 0))
    road.do(api.AddScene(crypt.state))
    road.do(api.AddEntrance((7, 7)))
    road.do(api.LinkEntrance("", "Crypt"))
    road.do(api.LeaveBy(""))
    road.do(api.DeleteScene("Crypt"))
    assert road.state.party_scene == road.state.open_scene == road.state.scenes[1].id
    assert not road.state.tokens and road.state.entrances[0].leads_to is None
    road.do(api.GoTo("Road"))
    assert list(road.state.tokens) == [1, 2]


def test_deleting_the_partys_scene_shows_the_players_no_new_one_unasked(road, crypt):
    road.do(api.AddScene(crypt.state))
    refusal = road.refused(api.DeleteScene("Road"))
    assert "would then see Crypt" in refusal.reason
    road.do(api.DeleteScene("Road").waiving(refusal.rule))
    assert titles(road) == ["Crypt"] and len(road.state.party) == 2


def test_one_scene_alone_has_its_own_pages_and_no_others(road, crypt, tmp_path):
    crypt.do(api.AddPage("Tomb", "Dust", at=(3, 3)))
    road.do(api.AddPage("Plot", "Secret"))
    road.do(api.AddScene(crypt.state))
    api.save(scene_alone(road.state, road.state.scenes[1].id), tmp_path / "one.atomic")
    alone = api.load(tmp_path / "one.atomic")
    assert (alone.title, len(alone.scenes), alone.party) == ("Crypt", 1, [])
    assert [page.title for page in alone.pages] == ["Tomb"] and alone.named("Ghoul")


def test_nobody_is_asked_where_to_stand_in_a_picture(road):
    road.do(api.AddScene(picture_scene(api.run(blank_scene("Town"), api.SetFog("hand")))))
    road.do(api.GoTo("Town"))
    assert road.state.scenes[1].kind == "picture" and list(road.state.tokens) == [1, 2]


def test_the_other_game_is_no_scene(road):
    assert "Only an Atomic" in road.refused(api.AddScene(api.atlanta.Combat())).reason


def test_every_bare_number_in_a_scene_is_known_to_be_an_id_or_not():
    """A new field that holds an id goes in `ID_FIELDS`. Any other has bounds, as a `Count` has."""
    bare, models, seen = set(), [SceneContent], set(WITHOUT_IDS)

    def leaves(kind):
        return [leaf for each in get_args(kind) for leaf in leaves(each)] or [kind]

    while models:
        seen.add(model := models.pop())
        for name, field in model.model_fields.items():
            kinds = [each for each in leaves(field.annotation) if isinstance(each, type)]
            models += [each for each in kinds if issubclass(each, Frozen) and each not in seen]
            plain = field.annotation in (int, int | None, tuple[int, ...]) and not field.metadata
            if plain and name not in ("id", *ID_FIELDS.get(model, ())):
                bare.add(f"{model.__name__}.{name}")
    assert bare == set()
    assert ids_within(SceneContent(left_at={7: (1, 2)})) == {7}
