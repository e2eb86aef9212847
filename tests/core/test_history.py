from atomic_desktop.core.history import History


def now(history):
    return history.undo_label, history.state, history.redo_label


def test_undo_and_redo_name_their_steps_and_stop_at_the_ends():
    history = History(0)
    history.undo()
    assert now(history) == (None, 0, None)
    history.push(1, "One")
    history.push(2, "Two")
    history.undo()
    assert now(history) == ("One", 1, "Two")
    history.redo()
    history.redo()
    assert now(history) == ("Two", 2, None)


def test_a_new_step_drops_what_was_undone():
    history = History(0)
    history.push(1, "One")
    history.undo()
    history.push(2, "Two")
    assert now(history) == ("Two", 2, None)
    history.undo()
    assert now(history) == (None, 0, "Two")
