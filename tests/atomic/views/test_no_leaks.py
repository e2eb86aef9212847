"""Changing anything secret changes nothing that the players are shown.

Set LEAK_SEEDS=500 to run it long.
"""

import os
from random import Random

import pytest

from atomic_desktop.atomic.commands import gm_edits, setup
from atomic_desktop.atomic.commands.adventure.journal import AddPage
from atomic_desktop.atomic.commands.fog import SetFog, SetMask, SetSenses
from atomic_desktop.atomic.commands.initiative import JoinBattle, StartBattle
from atomic_desktop.atomic.commands.markers import PlaceMarker
from atomic_desktop.atomic.commands.movement import Move
from atomic_desktop.atomic.commands.skills import SkillCheck, Speak
from atomic_desktop.atomic.commands.turns import EndTurn
from atomic_desktop.atomic.commands.use_power import attack
from atomic_desktop.atomic.model.character import Trait
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.token import Mask
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.public_previews import public_aim, public_path, public_test
from atomic_desktop.atomic.visibility.party_sight import known_in_full, unseen
from atomic_desktop.atomic.whole_map import battle_mat, whole_map
from atomic_desktop.core.commands import Done, resolve
from tests.atomic.random_play import RandomPlayer
from tests.atomic.scenario import effect


def after(state, command, player):
    outcome = resolve(state, command.waiving("turn", "action", "move"), None, player.answer)
    return outcome.state if isinstance(outcome, Done) else state


def opening(player):
    state = Encounter(board=player.board())
    for at in range(9):
        sheet = player.sheet("pc" if at < 2 else "grunt").but(name="Rat" if at > 1 else f"P{at}")
        state = after(state, setup.AddToken(sheet, player.space(state), hidden=at > 6), player)
    fog = SetFog(player.one("none", "hand", "sight", "sight"), player.now_and_then(0.5))
    mask = SetMask((player.token(state, lambda it: not it.in_party).id,), Mask())
    for command in (fog, mask, SetSenses((1,), 2, 3), StartBattle()):
        state = after(state, command, player)
    return state


def secret_changes(state, player):
    """Commands of which the players must learn nothing."""
    secret = unseen(state)
    like = player.token(state, lambda it: not it.sheet.is_pc).sheet
    yield setup.AddToken(like, player.space(state), "Foes", hidden=True)
    yield PlaceMarker("Trap", player.space(state), 2, 2, hidden=True)
    yield AddPage("Trap", "> A pit", at=player.space(state))
    foes = [it for it in state.tokens.values() if it.id not in secret and not known_in_full(it)]
    for foe in foes[:2]:
        numbers = foe.sheet.but(body=Trait(attack=77, defense=77), reaction=77, powers=())
        yield setup.EditSheet(foe.id, numbers)
        if foe.mask:
            yield setup.EditSheet(foe.id, foe.sheet.but(name="Vampire", icon="bat"))
    for lurker in [it for it in state.tokens.values() if it.hiding and it.hiding.number is None]:
        if lurker.id not in secret:
            continue
        yield Move(lurker.id, player.space(state, lurker))
        yield gm_edits.ChangeHp((lurker.id,), "-1")
        yield setup.EditSheet(lurker.id, lurker.sheet.but(name=like.name, full_hp=999))
        yield SetSenses((lurker.id,), 5, 5)
        yield Speak(lurker.id, "Hush")
        yield SkillCheck(lurker.id, "nature", 10)
        yield JoinBattle((lurker.id,))
        if state.acting is not lurker:
            yield setup.RemoveTokens((lurker.id,))
        for foe in foes[:2]:
            kind = player.one("attack", "defenses", "speed", "resistance", "healing", "no_move")
            gift = effect(kind, amount=9, dice="1", rounds=2, type=player.one("power", "combat"))
            yield gm_edits.AddEffect((foe.id,), gift, "Dark Gift", lurker.id)


def all_shown(state, pairs):
    shown = {"view": players_view(state), "whole": whole_map(state), "mat": battle_mat(state)}
    for own, other in pairs:
        shown["aim", own.id] = public_aim(state, attack(own.id, other.id))
        shown["line", own.id] = public_test(state, own.space, other.space)
        shown["path", own.id] = public_path(state, own.id, (other.space[0] + 1, other.space[1]))
    return shown


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEAK_SEEDS", "6"))))
def test_changing_a_secret_changes_nothing_that_is_shown(seed):
    player = RandomPlayer(Random(seed))
    state, changed = opening(player), 0
    for _ in range(3):
        for _ in range(8):
            play = EndTurn() if player.now_and_then(0.3) else player.in_turn(state)
            state = after(
                state, player.by_hand(state) if player.now_and_then(0.1) else play, player
            )
        seen = [it for it in state.tokens.values() if it.id not in unseen(state)]
        pairs = list(zip(seen[:3], seen[::-1], strict=False))
        before = all_shown(state, pairs)
        for command in secret_changes(state, player):
            twin = after(state, command, player)
            changed += twin is not state
            for part, shown in all_shown(twin, pairs).items():
                assert shown == before[part], (part, command)
    assert changed > 6
