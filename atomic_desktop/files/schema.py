"""The JSON Schema of encounter.json: `python -m atomic_desktop.files.schema FILE` writes it."""

import json
import sys
from pathlib import Path
from typing import Annotated

from pydantic import Field

from atomic_desktop.atlanta.model.combat import Combat
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.core.model import Frozen
from atomic_desktop.files.migrations.chain import VERSION


class EncounterFile(Frozen):
    """The encounter.json inside a .atomic file."""

    version: Annotated[int, Field(ge=VERSION, le=VERSION)]
    encounter: Annotated[Encounter | Combat, Field(discriminator="game")]


def schema_text() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return json.dumps(schema | EncounterFile.model_json_schema(), indent=1, sort_keys=True) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(schema_text(), encoding="utf-8", newline="\n")
