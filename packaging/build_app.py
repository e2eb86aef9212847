"""Builds the self-contained app for this system in dist/, and smoke-tests it.

PyInstaller goes into a temporary environment, and nothing else is changed. It needs a network.
"""

import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch import copy_source, new_environment, pip, run
from smoke import smoke_test
from start import ROOT, provide_libraries, say

RECIPE = ROOT / "packaging" / "app"
DIST = ROOT / "dist"


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    if sys.platform == "linux":
        # PyInstaller can only take along the libraries that this machine has.
        provide_libraries(testing=False)
    with TemporaryDirectory() as name:
        work = Path(name)
        source = copy_source(work / "source")
        tools = new_environment(work / "environment")
        pip(tools, "install", "--no-compile", "-r", RECIPE / "requirements.txt", source)
        say("Freezing the app. This takes a minute or two.")
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={DIST}"]
        run(tools / "pyinstaller", *options, RECIPE / "atomic-desktop.spec", folder=work)
        # What the app lacks, it must not be able to borrow from here.
        shutil.rmtree(tools.parent)

        app = programs = DIST / "atomic-desktop"
        if sys.platform == "linux":
            add_installer(app)
        if sys.platform == "darwin":
            app = DIST / "Atomic Desktop.app"
            programs = app / "Contents" / "MacOS"
        smoke_test(source, programs, [programs / "atomic-desktop", "--self-test"])
    say(f"The app is {app}")


def add_installer(app: Path) -> None:
    shutil.copytree(ROOT / "packaging" / "linux", app / "share")
    (app / "share" / "install.sh").rename(app / "install.sh").chmod(0o755)
    shutil.copy(ROOT / "resources" / "icon.svg", app / "share" / "atomic-desktop.svg")


if __name__ == "__main__":
    main()
