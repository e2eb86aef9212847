"""Adventures played at random. ADVENTURES=500 in the environment runs it long."""

import os
from collections import Counter
from random import Random

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.scenes import picture_scene, scene_alone
from atomic_desktop.atomic.rules.scenes import at_the_party, scene_content, with_scene_open
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.core.commands import Done
from atomic_desktop.core.history import History
from tests.atomic.random_play import RandomPlayer

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
OF_THE_ADVENTURE = {
    api.AddScene, api.RenameScene, api.MoveScene, api.DuplicateScene, api.DeleteScene, api.GoTo,
    api.LeaveBy, api.ShowScene, api.AddEntrance, api.ChangeEntrance, api.LinkEntrance,
    api.RemoveEntrance, api.InScene, api.ForMember, api.UseCopy, api.Arrive, api.SetPublicTitle,
}  # fmt: skip


def all_ids(state):
    """The id of each thing in the adventure."""
    tokens = [member.token for member in state.elsewhere.values()]
    tokens += [copy.token for copy in state.set_aside]
    things = [*state.scenes, *state.pages]
    for scene in state.scenes:
        content = scene_content(state, scene.id)
        tokens += content.tokens.values()
        things += [*content.markers, *content.entrances, *content.dropped, *content.chests]
        assert not scene.stored or not any(token.in_party for token in content.tokens.values())
    things += [effect for token in tokens for effect in token.effects]
    return [each.id for each in (*tokens, *things)]


class Adventure:
    def __init__(self, seed, path):
        self.player, self.path, self.seen = RandomPlayer(Random(seed)), path, Counter()
        self.history = History(self.encounter())

    @property
    def state(self):
        return self.history.state

    def encounter(self):
        player = self.player
        state = api.Encounter(title=player.name(), board=player.board())
        sheets = [player.sheet("pc").but(name=name) for name in player.random.sample(NAMES, 2)]
        commands = [
            *(api.AddToken(it.but(size=1), player.space(state)) for it in sheets),
            *(api.AddToken(player.sheet("grunt"), player.space(state)) for _ in range(2)),
            api.AddPage("Note", "Text", at=player.space(state)),
            api.SetFog(player.one("none", "hand", "sight")),
            player.one(api.StartBattle(), api.PassRound()),
        ]
        for command in commands:
            outcome = api.resolve(state, command, None, player.answer)
            state = outcome.state if isinstance(outcome, Done) else state
        return state

    def about_scenes(self):
        player, state = self.player, self.state
        scene, member = player.one(*state.scenes).id, player.one(*state.party).id
        entrance = player.one(0, *(each.id for each in state.entrances * 9))
        exits = [each.id for each in state.entrances if each.leads_to]
        copy = player.one(0, *(each.token.id for each in state.set_aside))
        own = player.one(state, scene_alone(state, scene)) if len(state.scenes) < 4 else None
        changes = [
            lambda: api.AddScene(self.encounter()),
            lambda: api.AddScene(own or picture_scene(self.encounter())),
            lambda: api.RenameScene(scene, player.name()),
            lambda: api.SetPublicTitle(scene, player.name()),
            lambda: api.MoveScene(scene, 0),
            lambda: api.DuplicateScene(scene),
            lambda: api.DeleteScene(scene),
            lambda: api.DeleteScene(scene),
            lambda: api.GoTo(scene, staying=player.one((), (member,))),
            lambda: api.GoTo(scene, members=player.one(None, (member,))),
            lambda: api.GoTo(scene, space=player.space(state)),
            lambda: api.ShowScene(scene),
            lambda: api.LeaveBy(player.one(*exits or [entrance])),
            lambda: api.AddEntrance(player.space(state)),
            lambda: api.ChangeEntrance(entrance, player.space(state), player.name()),
            lambda: api.LinkEntrance(entrance, scene, both_ways=player.now_and_then(0.8)),
            lambda: api.LinkEntrance(entrance, player.one(scene, scene, None)),
            lambda: api.RemoveEntrance(entrance),
            lambda: api.InScene(scene, player.one(api.EndTurn(), api.AddEntrance((4, 4)))),
            lambda: api.InScene(scene, api.GoTo(scene)),
            lambda: api.ForMember(member, api.ChangeHp((member,), player.one("-9", "+9"))),
            lambda: api.UseCopy(copy),
            lambda: api.Arrive(
                tuple(self.encounter().party), "Afar", placed=player.now_and_then(0.7)
            ),
        ]
        return player.one(*changes)()

    def step(self):
        player, state = self.player, self.state
        match player.one(*["scenes"] * 6, *["fight"] * 4, "look", "undo", "save"):
            case "scenes":
                self.perform(self.about_scenes())
            case "fight" if state.tokens:
                self.perform(player.in_turn(state) if state.battle else api.StartBattle())
                self.perform(player.one(api.EndTurn(), api.EndTurn(), api.PassRound()))
            case "look":
                self.history.look_at(with_scene_open(state, player.one(*state.scenes).id))
                self.perform(self.about_scenes())
                self.history.look_at(at_the_party(self.state))
            case "undo":
                self.history.undo()
                self.history.look_at(at_the_party(self.state))
            case "save":
                api.save(state, self.path)
                self.history.look_at(api.load(self.path))
                assert self.state == state

    def perform(self, command):
        before = self.state
        outcome = api.resolve(before, command, None, self.player.answer)
        if not isinstance(outcome, Done):
            assert outcome.reason
            return
        after = outcome.state
        assert api.resolve(before, command, outcome.answers).state == after
        self.history.push(after, command.label(before))
        entries = after.log.added_since(before.log)
        assert all(line_of(entry).text for entry in entries)
        self.seen.update([type(command), *(entry.kind for entry in entries)])
        api.Encounter.model_validate(dict(after))
        assert after.party_is_here or not before.party_is_here
        self.check_party(before, command, after)
        self.check_scenes(before, after)

    def check_party(self, before, command, after):
        old, new = ({token.id: token for token in it.party} for it in (before, after))
        assert old.keys() <= new.keys(), "a member is lost"
        assert len({token.name for token in new.values()}) == len(after.party), "one is doubled"
        if not isinstance(command, api.AddScene | api.Arrive):
            assert old.keys() == new.keys()
        if isinstance(command, api.AddScene | api.DuplicateScene | api.DeleteScene):
            assert all(new[id].sheet == token.sheet for id, token in old.items())

    def check_scenes(self, before, after):
        ids = all_ids(after)
        assert len(set(ids)) == len(ids) and max(ids) <= after.serial
        assert len({scene.title.casefold() for scene in after.scenes}) == len(after.scenes)
        contents = {scene.id: scene_content(after, scene.id) for scene in after.scenes}
        for scene in before.scenes:
            if scene.id in contents.keys() - {before.party_scene, after.party_scene}:
                assert contents[scene.id].fog == scene_content(before, scene.id).fog
        for content in contents.values():
            for link in filter(None, (entrance.leads_to for entrance in content.entrances)):
                assert link.entrance in (None, *(it.id for it in contents[link.scene].entrances))


def test_no_member_is_lost_or_doubled_and_no_id_is_used_twice(tmp_path):
    seen = Counter()
    for seed in range(int(os.environ.get("ADVENTURES", 8))):
        adventure = Adventure(seed, tmp_path / "adventure.atomic")
        for _ in range(120):
            adventure.step()
        seen += adventure.seen
    assert {*OF_THE_ADVENTURE, "travels", "copy_set_aside", "file_merged", "attack"} - set(
        seen
    ) == set()
