"""The JSON Schema of encounter.json: `python -m atomic_desktop.files.schema FILE` writes it."""

import json
import sys
from pathlib import Path
from typing import Annotated

from pydantic import Field

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen
from atomic_desktop.files.migrations.chain import VERSION


class SceneIndex(Frozen):
    """What the app noted of scene-ID.json, which is a `SceneContent`, when it saved it."""

    crc32: int | None = None
    """Of that JSON and then these names. While it matches, the scene is parsed only on demand."""
    pictures: tuple[Blob, ...] = ()


class EncounterFile(Frozen):
    """The encounter.json inside a .atomic file."""

    version: Annotated[int, Field(ge=VERSION, le=VERSION)]
    encounter: Annotated[Encounter | Combat, Field(discriminator="game")]
    scenes: dict[int, SceneIndex] = Field(default_factory=dict)


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | EncounterFile.model_json_schema(), indent=1, sort_keys=True) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(schema_text(), encoding="utf-8", newline="\n")
