"""The whole log as text that the players may read."""

from collections.abc import Sequence

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.log_entry import Entry
from atomic_desktop.atomic.views.log_sections import evening_sections
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.core.log_line import Line, plain_text, with_headings


def players_log(encounter: Encounter) -> str:
    return plain_text(with_headings(list(encounter.log), evening_sections(encounter), _lines))


def _lines(entries: Sequence[Entry]) -> list[Line]:
    return [Line(line.text, line.detail, line.tone) for line in public_lines(entries)]
