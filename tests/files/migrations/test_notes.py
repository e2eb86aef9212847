"""Version 1 kept the GM's notes among the labels."""

from atomic_desktop import api
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.files.encounter.document import from_document
from atomic_desktop.render.export.images import for_export


def test_a_note_becomes_a_pinned_page_that_only_the_gms_export_shows():
    labels = [
        {"at": [2, 2], "text": "Hall", "note": False},
        {"at": [4.5, 3], "text": "# *Trap* <b>\n1. 2d6 &amp; more", "note": True},
    ]
    plain = {
        "game": "atomic",
        "board": {"labels": labels},
        "fog": {"last_seen": {"labels": [dict(each) for each in labels]}},
        "serial": 7,
    }
    state = from_document({"version": 1, "encounter": plain}, {}.get)
    assert [it.text for it in state.board.labels + state.fog.last_seen.labels] == ["Hall", "Hall"]
    (pin,) = for_export(state, "gm", tokens=False).pins
    assert (pin.page, pin.at, pin.text) == (8, (4.5, 3), "# *Trap* <b>\n1. 2d6 &amp; more")
    assert api.run(state, api.AddPage()).pages[-1].id == 9
    assert players_view(state).view.pins == for_export(state, "whole").pins == ()
