import pytest

from tests.ui.players.driver import PlayersDriver


@pytest.fixture
def open_screen(qtbot):
    opened = []

    def open_room(*arguments, **options):
        opened.append(PlayersDriver(*arguments, **options))
        return opened[-1]

    yield open_room
    for each in opened:
        each.leave()
