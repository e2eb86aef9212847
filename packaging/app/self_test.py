"""Runs inside an installed copy, and uses all that the app finds only at run time.

It works in the folder that it is given, and there lists the copy's files in found.json.
"""

import json
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path


def warn(text: str) -> None:
    # Without a display, each window says so.
    if not text.startswith("This plugin does not support"):
        print(text, file=sys.stderr)


def main(folder: Path) -> int:
    os.environ.update(ATOMIC_DESKTOP_HOME=str(folder), QT_QPA_PLATFORM="offscreen")
    from PySide6.QtCore import qInstallMessageHandler

    qInstallMessageHandler(lambda _kind, _context, text: warn(text))
    import atomic_desktop
    from atomic_desktop.ui.app import launch
    from atomic_desktop.ui.shell.error_hook import log_file

    modules = [it.name for it in pkgutil.walk_packages(atomic_desktop.__path__, "atomic_desktop.")]
    for module in modules:
        import_module(module)
    app, window = launch(None)

    from PySide6.QtGui import QImageReader

    from atomic_desktop.files.encounter.archive import read_encounter
    from atomic_desktop.files.encounter.examples import examples
    from atomic_desktop.files.library.starter import starter_characters
    from atomic_desktop.forecast.pool import forecast
    from atomic_desktop.ui.help.about import About
    from atomic_desktop.ui.help.manual import Manual

    opened, battles = [], []
    for path in examples():
        window.open_example(path)
        app.processEvents()
        window.grab()
        if window.document:
            opened.append(window.document.name)
    first = read_encounter(examples()[0])
    if first.game == "atomic":
        battles.append(forecast(first, fights=2).fights)
    About(window).grab()
    manual = Manual(window)
    for page in range(manual.pages.count()):
        manual.pages.setCurrentRow(page)
        manual.grab()
    window.show_welcome()

    found = {
        "folder": atomic_desktop.__path__[0],
        "modules": modules,
        "opened": opened,
        "battles": battles,
        "characters": len(starter_characters()),
        "pictures": [it.toStdString() for it in QImageReader.supportedImageFormats()],
        "errors": log_file().read_text(encoding="utf-8"),
    }
    (folder / "found.json").write_text(json.dumps(found))
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
