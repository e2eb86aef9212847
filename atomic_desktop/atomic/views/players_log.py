"""The whole log as text that the players may read."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.core.log_line import Line, plain_text


def players_log(encounter: Encounter) -> str:
    lines = public_lines(encounter.log)
    return plain_text(Line(line.text, line.detail, line.tone) for line in lines)
