"""Where both programs of the self-contained app begin. The name of the program tells which."""

import multiprocessing
import os
import sys
from importlib import import_module
from pathlib import Path


def main() -> int:
    # A forecast's workers are this program again. They turn off here, before Qt is imported.
    multiprocessing.freeze_support()
    import_module("pyi_rth_pyside6")  # PyInstaller's set-up of Qt, which the recipe holds back.
    if sys.platform == "linux":
        keep_libraries_private()
    match sys.argv[1:]:
        case ["--self-test", folder]:
            import self_test

            return self_test.main(Path(folder))
    if Path(sys.executable).stem == "atomic-encounter":
        from atomic_desktop import cli

        return cli.main()
    from atomic_desktop.ui import app

    return app.main()


def keep_libraries_private() -> None:
    """A browser or file manager that the app opens must not load the app's own Qt and glib."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # The workers do need them, and this makes each find them afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    sys.exit(main())
