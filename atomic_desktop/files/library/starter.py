"""The ready characters that ship with the app, and the library that begins with them."""

import re
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.files.library.character_file import CharacterFile
from atomic_desktop.files.library.store import Library
from atomic_desktop.files.resources import shipped

CHARACTERS = CharacterFile("atomic", Character)


@cache
def starter_characters() -> tuple[Character, ...]:
    text = (shipped("resources") / "characters.json").read_bytes()
    return TypeAdapter(tuple[Character, ...]).validate_json(text)


def open_library(folder: Path) -> Library[Character]:
    ready = {re.sub(r"\W", "-", each.name.lower()): each for each in starter_characters()}
    return Library(folder, CHARACTERS, ready)
