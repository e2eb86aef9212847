from PySide6.QtWidgets import QFileDialog, QLabel

from atomic_desktop import api
from atomic_desktop.atomic.commands.fog import SetFog
from tests.atomic.scenario import Scenario
from tests.ui.shell.driver import ShellDriver


def test_a_map_that_is_all_fog_is_offered_whole(qtbot, tmp_path):
    table = Scenario()
    table.do(SetFog("hand"))
    api.save(table.state, tmp_path / "cave.atomic")
    gm = ShellDriver(tmp_path / "cave.atomic")
    gm.choose("PNG picture…")
    assert "seen none" in gm.message
    assert not gm.showing(QFileDialog)
    gm.push("Use the whole map")
    gm.name_file(tmp_path / "cave.png")
    qtbot.waitUntil(lambda: "Exported cave.png" in [each.text() for each in gm.showing(QLabel)])
    assert (tmp_path / "cave.png").exists()
    gm.leave()
