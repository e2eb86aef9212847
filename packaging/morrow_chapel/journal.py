"""Turns journal.md into pages. Its links go by title or group, and become ids here."""

import re
from pathlib import Path

from examples import after

from atomic_desktop import api
from atomic_desktop.atomic.model.journal import PICTURE, Link
from atomic_desktop.atomic.rules.scenes import scene_content
from atomic_desktop.board.model.spaces import Point
from morrow_chapel.pictures import tally

_PINS: dict[str, dict[str, Point]] = {
    "Tallow Mere": {"The village": (8.5, 14.5)},
    "Chapel": {
        "The graveyard": (7.5, 9.5),
        "The chapel": (14.5, 2.5),
        "The bell tower": (20.5, 2.5),
    },
    "Crypt": {
        "The chapel stair": (5.5, 1.5),
        "1 Ossuary": (19.5, 1.5),
        "The study": (24.5, 2.5),
        "The dart passage": (12.5, 12.5),
        "2 Cistern": (10.5, 14.5),
        "3 Sanctum": (19.5, 12.5),
        "The vestry": (28.5, 8.5),
    },
}


def _addresses(adventure: api.Encounter) -> dict[str, str]:
    links = {f"page:{page.title}": Link("page", page.id) for page in adventure.pages}
    for scene in adventure.scenes:
        links[f"scene:{scene.title}"] = Link("scene", scene.id)
        for token in scene_content(adventure, scene.id).tokens.values():
            links[f"fight:{token.group}"] = Link("fight", scene.id, token.id, token.group)
    return {name: str(link) for name, link in links.items()}


def with_journal(adventure: api.Encounter) -> api.Encounter:
    source = Path(__file__).with_suffix(".md").read_text(encoding="utf-8")
    _, *parts = re.split(r"^# (.+)\n", source, flags=re.MULTILINE)
    for title in parts[::2]:
        adventure = after(adventure, api.AddPage(title))
    drawing = tally()
    addresses = _addresses(adventure) | {"picture:tally": PICTURE + drawing.name}
    for page, text in zip(adventure.pages, parts[1::2], strict=True):
        linked = re.sub(r"(?<=\]\()[^)]+", lambda name: addresses[name[0]], text.strip())
        adventure = after(adventure, api.EditPage(page.id, text=linked, pictures=(drawing,)))
    ids = {page.title: page.id for page in adventure.pages}
    for scene, pins in _PINS.items():
        for title, at in pins.items():
            adventure = after(adventure, api.InScene(scene, api.PinPage(ids[title], at, room=True)))
    return after(adventure, api.PinPage(ids["Start here"], (3.5, 9.5)))
