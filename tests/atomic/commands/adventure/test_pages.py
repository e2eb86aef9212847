"""The journal's commands, as a script uses them."""

import pytest

from atomic_desktop import api


def played(*commands, state=None):
    state = state or api.Encounter()
    for command in commands:
        state = api.run(state, command)
    return state


def test_a_page_holds_only_the_pictures_that_it_shows_and_is_saved_with_them(tmp_path):
    used, unused = api.Blob.of(b"one"), api.Blob.of(b"two")
    state = played(api.AddPage("Crypt", f"![](picture:{used.name})", (used, unused), at=(2, 3)))
    api.save(state, tmp_path / "a.atomic")
    again = api.load(tmp_path / "a.atomic")
    assert again == state and [blob.data for blob in again.pages[0].pictures] == [b"one"]
    assert played(api.EditPage(1, text="Gone"), state=state).pages[0].pictures == ()


def test_pages_are_ordered_and_a_deleted_one_takes_its_pin():
    state = played(api.AddPage("A", at=(1, 1)), api.AddPage("B"), api.AddPage("C", after=1))
    state = played(api.MovePage(2, 0), api.RemovePages((1,)), state=state)
    assert [page.title for page in state.pages] == ["B", "C"] and state.pins == ()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (api.AddPage("x" * 201), "200 letters"),
        (api.EditPage(9, "New"), "not in the journal"),
        (api.PinPage(1, (99, 1)), "off the map"),
        (api.PinPage(1, (float("nan"), 1)), "off the map"),
        (api.PinPage(1, token=7), "not on the map"),
        (api.UnpinPage(1), "not pinned"),
    ],
)
def test_a_refusal_names_its_cause(command, cause):
    with pytest.raises(api.Refused, match=cause):
        played(api.AddPage("A"), command)


def test_links_and_pins_lead_to_the_same_pages_in_another_adventure():
    module = played(api.AddPage("A", "[On](page:2)"), api.AddPage("B", at=(1, 1)))
    state = played(api.AddPage("Mine"), api.AddPage("Too"), api.AddScene(module, "Module"))
    first, second = state.pages[2:]
    assert first.text == f"[On](page:{second.id})"
    assert [pin.page for pin in state.scenes[-1].stored.content.pins] == [second.id]
