from atomic_desktop.ui.widgets.typed_text import keep_typed_text
from tests.ui.battle.sheets.driver import cast, field, fill


def inspecting(gm):
    at = gm(cast("Hedda Stonewake"))
    at.context.select([1])
    return at, at.workspace.inspector.panel


def test_a_refused_number_stays_after_the_focus_leaves(gm):
    at, panel = inspecting(gm)
    fill(panel, {"Full HP": "45/2"})
    at.canvas.setFocus()
    assert field(panel, "Full HP").text() == "45/2"
    assert [reason for _, reason in keep_typed_text(panel)] == [panel.head.fault.text()]
    fill(panel, {"Full HP": "44/2"})
    assert not keep_typed_text(panel) and at.encounter.tokens[1].sheet.full_hp == 22


def test_two_hits_typed_at_a_token(gm):
    at, panel = inspecting(gm)
    fill(panel, {"Harm or heal": "-12-7"})
    assert "has not been applied" in keep_typed_text(panel)[0][1]
    at.key("Return")
    assert at.encounter.tokens[1].hp == 88 - 19
