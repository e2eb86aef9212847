"""What `atomic-encounter info`, `convert` and `forecast` do with their parsed options."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

from atomic_desktop.atomic.commands.adventure.finding import find_scene
from atomic_desktop.atomic.commands.adventure.going import GoTo, ShowScene
from atomic_desktop.atomic.commands.adventure.scenes import scene_alone
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.rules.arrival import ARRIVAL, loneliest_place
from atomic_desktop.atomic.rules.scenes import scene_content, with_scene_open
from atomic_desktop.core.commands import Done, Refusal, app_dice, resolve
from atomic_desktop.files.atomic_write import stamp_of
from atomic_desktop.files.encounter.archive import SUFFIX, read_encounter, write_encounter
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.importing.grid import UnsureGrid
from atomic_desktop.files.open_any import read_any
from atomic_desktop.forecast.command_line import forecast_text
from atomic_desktop.forecast.simulation import ForecastError


@contextmanager
def _naming_errors(path: Path) -> Iterator[None]:
    """Adds the file's name to an error, and mutes libpng and Qt so that the error is one line."""
    stderr = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    except FileError as error:
        raise FileError(f"{path}: {error}") from error
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)


def _read(options: Namespace) -> tuple[AnyEncounter, tuple[str, ...]]:
    size, columns = options.pixels_per_space, options.columns
    with _naming_errors(options.file):
        try:
            return read_any(options.file, pixels_per_space=size, columns=columns)
        except UnsureGrid as error:
            raise FileError(f"{error}. Give --pixels-per-space or --columns") from error


def _scene_id(encounter: Encounter, title: str) -> int:
    try:
        scene = find_scene(encounter, title)
    except LookupError as error:
        raise FileError(str(error)) from error
    if damaged := scene_content(encounter, scene.id).damaged:
        raise FileError(f"The scene “{title}” is damaged: {damaged.cause}")
    return scene.id


def _ready_to_fight(encounter: Encounter, scene: int) -> Encounter:
    """The party goes to the scene, unless some of them are already fighting there."""
    there = with_scene_open(encounter, scene)
    fighting = there.battle and any(token.in_party for token in there.tokens.values())
    command = ShowScene(scene) if fighting else GoTo(scene)
    outcome = resolve(encounter, command, {ARRIVAL: loneliest_place(there)}, app_dice(Random(1)))
    if not isinstance(outcome, Done):
        raise FileError(outcome.reason if isinstance(outcome, Refusal) else outcome.prompt)
    return outcome.state


def _info(options: Namespace) -> None:
    encounter, notes = _read(options)
    facts = _facts(encounter)
    if options.json:
        print(json.dumps(facts))
    else:
        shown = {name: ", ".join(it) if isinstance(it, list) else it for name, it in facts.items()}
        lines = (f"{name.replace('_', ' ')}: {value}" for name, value in shown.items())
        _print("\n".join(lines))
    _print_notes(options, notes)


def _print(text: str) -> None:
    encoding = sys.stdout.encoding  # A name may hold what this terminal cannot show.
    print(text.encode(encoding, "replace").decode(encoding))


def _forecast(options: Namespace) -> None:
    with _naming_errors(options.file):
        encounter = read_encounter(options.file)
        if encounter.game != "atomic":
            raise FileError("Only an Atomic battle can be forecast")
        damage = damage_in(encounter)
    _print_notes(options, damage)
    with _naming_errors(options.file):
        if options.scene is not None:
            encounter = _ready_to_fight(encounter, _scene_id(encounter, options.scene))
    try:
        _print(forecast_text(encounter, options))
    except ForecastError as error:
        raise FileError(f"{options.file}: {error}") from error


def _facts(encounter: AnyEncounter) -> dict[str, object]:
    facts: dict[str, object] = {"game": encounter.game, "title": encounter.title}
    match encounter.game:
        case "atomic":
            board = encounter.board
            windows = sum(wall.kind == "window" for wall in board.walls)
            return facts | {
                "width": board.width,
                "height": board.height,
                "pixels_per_space": board.picture.pixels_per_space if board.picture else None,
                "walls": len(board.walls) - windows,
                "doors": len(board.doors),
                "windows": windows,
                "lights": len(board.lights),
                "tokens": len(encounter.tokens),
                "round": encounter.battle.round if encounter.battle else None,
                "scenes": [encounter.title_of(scene) for scene in encounter.scenes],
                "party": [token.name for token in encounter.party],
                "storeys": 1,
            }
        case "atlanta":
            return facts | {
                "characters": len(encounter.characters),
                "opponents": len(encounter.opponents),
                "posts": len(encounter.posts),
                "owed": len(encounter.owed),
                "ending": encounter.ending,
            }


def _convert(options: Namespace) -> None:
    encounter, notes = _read(options)
    out: Path = options.out
    if options.scene is not None:
        with _naming_errors(options.file):
            if encounter.game != "atomic":
                raise FileError("It is an Atlanta Files combat, which has no scenes")
            if os.path.realpath(out) == os.path.realpath(options.file):
                raise FileError("Its other scenes would be lost. Give the result another name")
            # A picture keeps the secrets of the adventure, which knows where the party is.
            pick = scene_alone if out.suffix.lower() == SUFFIX else with_scene_open
            encounter = pick(encounter, _scene_id(encounter, options.scene))
    if out.suffix.lower() == SUFFIX:
        with _naming_errors(out):
            if options.version == "players":
                raise FileError("An encounter keeps its secrets. --players is for a .png or .pdf")
            if stamp_of(out) and not options.force:
                raise FileError("It is already there. Give another name, or --force to replace it")
            write_encounter(encounter, out)
    else:
        _draw(encounter, options)
    _print_notes(options, notes)


def _draw(encounter: AnyEncounter, options: Namespace) -> None:
    # Only drawing needs Qt.
    from PySide6.QtGui import QGuiApplication

    from atomic_desktop.files.pictures import verify
    from atomic_desktop.render.export.images import for_export, write_pdf, write_png

    out: Path = options.out
    _app = QGuiApplication.instance() or QGuiApplication(
        [options.program, "-platform", "offscreen"]
    )
    with _naming_errors(options.file):
        if encounter.game == "atlanta":
            raise FileError("It is an Atlanta Files combat, which has no map to draw")
        if os.path.realpath(out) == os.path.realpath(options.file):
            raise FileError("It would be written over. Give the result another name")
        if picture := encounter.board.picture:
            verify(picture.blob.data)
        view = for_export(encounter, options.version)
    with _naming_errors(out), worded(writing=True):
        if out.suffix.lower() == ".png":
            write_png(view, out)
        else:
            write_pdf(view, out, options.page)


def _print_notes(options: Namespace, notes: Sequence[str]) -> None:
    for note in notes:
        print(f"{options.program}: {options.file}: {note}", file=sys.stderr)


SUBCOMMANDS = {"info": _info, "convert": _convert, "forecast": _forecast}
