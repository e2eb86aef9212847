from tests.ui.shell.conftest import launch

__all__ = ["launch"]
