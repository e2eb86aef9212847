import pytest

from atomic_desktop import api
from tests.files.fights import mid_turn
from tests.ui.shell.hands import Hands


@pytest.fixture
def launch(qtbot):
    launched = []

    def start(path=None):
        launched.append(Hands(path))
        return launched[-1]

    yield start
    for each in launched:
        each.leave()


@pytest.fixture
def cellar(tmp_path):
    api.save(mid_turn(), tmp_path / "Cellar.atomic")
    return tmp_path / "Cellar.atomic"
