from typing import get_args

from atomic_desktop.atomic.model.character import RANK_NAMES
from atomic_desktop.atomic.model.powers import EffectKind, Targets
from atomic_desktop.files.library.starter import open_library, starter_characters
from atomic_desktop.render.paint.icons import icon_codes

SHEETS = starter_characters()
POWERS = [p for sheet in SHEETS for p in (*sheet.powers, *(item.power for item in sheet.items))]


def test_six_pcs_and_24_npcs_of_every_tier_and_rank(tmp_path):
    npcs = [sheet for sheet in SHEETS if not sheet.is_pc]
    assert (len(SHEETS) - len(npcs), len(npcs)) == (6, 24)
    assert {npc.tier for npc in npcs} == {1, 2, 3, 4, 5}
    assert {sheet.rank for sheet in SHEETS} == set(RANK_NAMES)
    assert len(open_library(tmp_path).entries) == 30


def test_they_use_every_kind_of_effect_and_target():
    effects = [effect for power in POWERS for effect in power.effects]
    assert {effect.kind for effect in effects} == set(get_args(EffectKind))
    kinds = get_args(Targets.model_fields["kind"].annotation)
    assert {effect.targets.kind for effect in effects} == set(kinds)


def test_every_icon_exists():
    assert {each.icon for each in (*SHEETS, *POWERS)} <= set(icon_codes())
