"""Throw-away environments, for the scripts that build the app and check its installs."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from start import ROOT, say

PINS = ROOT / "packaging" / "constraints.txt"
SHIPPED = ("atomic_desktop", "docs", "resources")


def run(*command: str | Path, folder: Path, timeout: float | None = None) -> None:
    """A command that fails ends the script."""
    words = [str(word) for word in command]
    # Nothing may be found through the checkout, and the user's own settings stay untouched.
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    variables |= {"ATOMIC_DESKTOP_HOME": str(folder), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    try:
        subprocess.run(
            words, cwd=folder, env=variables, timeout=timeout, stdout=subprocess.DEVNULL, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        sys.exit(f"This failed: {shlex.join(words)}\n{error}")


def new_environment(folder: Path) -> Path:
    """Returns the folder of its programs."""
    say(f"Making an environment in {folder}")
    run(sys.executable, "-m", "venv", folder, folder=folder.parent)
    return folder / ("Scripts" if os.name == "nt" else "bin")


def pip(programs: Path, command: str, *arguments: str | Path) -> None:
    run(programs / "python", "-m", "pip", command, "-c", PINS, *arguments, folder=programs.parent)


def copy_source(folder: Path) -> Path:
    """Built in place, a wheel would take deleted modules from what an earlier build left."""
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder
