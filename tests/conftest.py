import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test touches the settings, library or recovery store of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ATOMIC_DESKTOP_HOME", str(home))
    return home
