import pytest

from atomic_desktop.atlanta.model.character import Character, Stunt
from atomic_desktop.atlanta.model.opponent import Opponent
from atomic_desktop.atlanta.text.edits import edit_words

ANN, TROLL = Character(name="Ann"), Opponent(name="Troll", hidden=("power",))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (ANN, ANN.but(name="Bo"), "Ann is now called Bo"),
        (ANN, ANN.with_item("conditions", 1, marked=True), "Ann: Doomed marked"),
        (ANN, ANN.with_item("approaches", 0, rating=1), "Ann: Flair rating 3 → 1"),
        (ANN, ANN.but(stunts=(Stunt(name="Jab"),)), "Ann: gains Jab"),
        (ANN, ANN.but(conditions=ANN.conditions[:1]), "Ann: loses Doomed"),
        (TROLL, TROLL.but(hidden=("danger",)), "Troll: Power shown, Danger hidden"),
        (TROLL, TROLL.but(power=4), "Troll: Power 2 → 4"),
    ],
)
def test_the_log_says_what_was_edited(old, new, words):
    assert edit_words(old, new) == words


def test_the_approaches_that_a_stunt_fits_are_not_taken_for_a_list_of_things():
    stunt = Stunt(name="Feint", approaches=(1,))
    old = Character(name="Ann", stunts=(stunt,))
    for approaches in (2,), (1, 2):
        new = old.but(stunts=(stunt.but(approaches=approaches),))
        assert edit_words(old, new) == "Ann: Feint approaches changed"
