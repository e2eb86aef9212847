"""The journal's commands, as a script uses them."""

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.views.pins import PinViewer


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


@pytest.mark.parametrize("joins_later", [False, True])
def test_a_page_pinned_to_a_member_goes_wherever_the_member_does(joins_later, tmp_path):
    viewer, mule = PinViewer(), api.Character(name="Mule", rank="grunt")
    join, pin = api.SetSide((1,), "Party"), api.PinPage(2, token=1)
    state = played(
        api.AddToken(mule, (1, 1)),
        api.AddPage("Curse"),
        *((pin, join) if joins_later else (join, pin)),
        api.AddScene(api.Encounter(), "Cave"),
    )
    for command, places in (
        (api.EditPage(2, text="It brays"), [(1.12, 1.12)]),
        (api.GoTo("Cave", space=(5, 6)), [(5.12, 6.12)]),
        (api.MarkAbsent((1,)), []),
        (api.Rejoin((1,), (3, 3)), [(3.12, 3.12)]),
        (api.ShowScene(0), []),
        (api.ShowScene("Cave"), [(3.12, 3.12)]),
    ):
        state = played(command, state=state)
        assert [it.at for it in viewer.views(state)] == places, command
    api.save(state, tmp_path / "a.atomic")
    other = played(api.AddPage("Mine"), api.AddScene(api.load(tmp_path / "a.atomic")))
    assert other.pages[1].member == other.party[0].id != 1
    for command in (api.LeaveParty(1), api.UnpinPage(2), api.PinPage(2, (9, 9))):
        after = played(command, state=state)
        assert after.pages[0].member is None and not any(it.on_token for it in viewer.views(after))
    assert played(api.MarkAbsent((1,)), api.LeaveParty(1), state=state).pages[0].member is None


def test_a_removed_foes_pin_stays_where_the_foe_last_stood():
    state = played(
        api.AddToken(api.Character(name="Rat", rank="grunt"), (1, 1)),
        api.AddPage("Ring"),
        api.PinPage(2, token=1),
        api.PlaceTokens({1: (4, 4)}),
        api.RemoveTokens((1,)),
    )
    assert [(it.at, it.token) for it in state.pins] == [((4.5, 4.5), None)]
