"""The ready characters that ship with the app."""

from functools import cache
from importlib.resources import files

from pydantic import TypeAdapter

from atomic_desktop.atomic.character import Character


@cache
def starter_characters() -> tuple[Character, ...]:
    text = files("atomic_desktop.resources").joinpath("characters.json").read_bytes()
    return TypeAdapter(tuple[Character, ...]).validate_json(text)
