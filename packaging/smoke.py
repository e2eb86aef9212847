"""Checks that an installed copy is whole, and runs its examples, away from the checkout."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scratch import run
from start import say

_PATIENCE = 300


def smoke_test(source: Path, programs: Path, self_test: list[str | Path]) -> None:
    """`self_test` is the command that runs app/self_test.py inside that copy."""
    say(f"Trying the programs in {programs}")
    with TemporaryDirectory() as name:
        folder = Path(name)

        def attempt(*command: str | Path) -> None:
            run(*command, folder=folder, timeout=_PATIENCE)

        attempt(*self_test, folder)
        found = json.loads((folder / "found.json").read_text())
        if problems := list(faults(found, source)):
            sys.exit("\n".join(problems))

        attempt(programs / "atomic-desktop", "--help")
        command = programs / "atomic-encounter"
        examples = Path(found["folder"], "resources", "examples")
        for example in examples.iterdir():
            attempt(command, "info", example)
        bridge = examples / "The Broken Bridge.atomic"
        attempt(command, "convert", bridge, "map.pdf")
        attempt(command, "convert", bridge, "map.png")
        attempt(command, "convert", "map.png", "map.atomic", "--columns", "20")
        attempt(command, "forecast", bridge, "--fights", "8")
    say(f"It ran {len(found['opened'])} examples, the library, the manual and a forecast.")


def faults(found: dict[str, Any], source: Path) -> Iterator[str]:
    """How what the self-test found falls short of the source."""
    for path in (source / "atomic_desktop").rglob("*.py"):
        module = ".".join(path.relative_to(source).with_suffix("").parts).removesuffix(".__init__")
        if module not in ("atomic_desktop", *found["modules"]):
            yield f"The module {module} is missing."
    for path in (*source.glob("docs/**/*"), *source.glob("resources/**/*")):
        name = path.relative_to(source)
        is_data = path.is_file() and path.suffix not in (".py", ".pyc") and path.name[0] != "."
        if is_data and not Path(found["folder"], name).is_file():
            yield f"The file {name.as_posix()} is missing."
    if len(set(found["opened"])) != len(list(source.glob("resources/examples/*.atomic"))):
        yield f"Of the examples, only these opened: {found['opened']}"
    for kind in sorted({"jpeg", "png", "webp"} - set(found["pictures"])):
        yield f"It cannot read a {kind} picture."
    if not found["characters"]:
        yield "The starter library is empty."
    if not found["battles"]:
        yield "The forecast played no battle."
    if found["errors"]:
        yield found["errors"]
