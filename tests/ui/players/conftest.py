import pytest

from tests.ui.players.driver import Room


@pytest.fixture
def room(qtbot):
    opened = []

    def open_room(*arguments, **options):
        opened.append(Room(*arguments, **options))
        return opened[-1]

    yield open_room
    for each in opened:
        each.leave()
