import pytest

from atomic_desktop.ui import theme
from tests.ui.driver import Driver


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.apply(qapp)


@pytest.fixture
def gm(qtbot):
    """Opens an encounter in a battle workspace: `at = gm(encounter)`."""
    return lambda encounter, **options: Driver.opening(qtbot, encounter, **options)
