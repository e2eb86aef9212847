"""Markdown reads back as it was written, and text from a PDF is mended and split."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atomic_desktop.core.markdown import as_paragraphs, plain_lines
from atomic_desktop.files.markdown.blocks import Run, Table, TextBlock, runs_in, tidied
from atomic_desktop.files.markdown.plain_text import read_plain
from atomic_desktop.files.markdown.reading import read_blocks
from atomic_desktop.files.markdown.splitting import at_headings, at_rooms, room_number, sections
from atomic_desktop.files.markdown.writing import write_blocks

words = st.text("ab1 é.,!#*_[]()<>&;\\`|~-+=:\n“", min_size=1, max_size=6)
flag = st.booleans()
styled = st.builds(Run, words, flag, flag, link=st.sampled_from(["", "", "page:3"]))
runs = st.lists(styled | st.builds(Run, words), min_size=1, max_size=4).map(tidied).filter(bool)
blocks = st.one_of(
    st.builds(TextBlock, runs, st.integers(0, 2), flag),
    st.builds(TextBlock, runs, aloud=flag, depth=st.just(1)),
    st.builds(Table, st.tuples(st.tuples(runs, runs), st.tuples(runs, runs))),
)


def letters(block):
    """Each letter with its style. White space has none that shows."""
    styled = [
        it if it.isspace() else (it, run.bold, run.italic, run.link)
        for run in runs_in([block])
        for it in run.text
    ]
    return styled, None if isinstance(block, Table) else (
        block.heading,
        block.aloud,
        block.depth,
    )


@settings(max_examples=300)
@given(st.lists(blocks, min_size=1, max_size=3))
def test_any_typed_text_reads_back_letter_for_letter(written):
    assert list(map(letters, read_blocks(write_blocks(written)))) == list(map(letters, written))


@given(words)
def test_a_note_stays_text(text):
    lines = [line for line in text.splitlines() if line.strip()]
    assert plain_lines(as_paragraphs(text)) == lines
    assert [it.text for it in read_blocks(as_paragraphs(text))] == [it.strip() for it in lines]


def test_ordinary_markdown_is_written_as_it_was_read():
    text = (
        "# Crypt\n\n> Cold **air**, *rising*.\n>\n> Bones.\n\n- One\n\n  3. Deep\n  4. Deeper\n\n"
        "- Two\n\n| d6 | Find |\n| --- | --- |\n| 1 | `key` ~~lost~~ |\n\nSee [it](page:7)."
    )
    assert write_blocks(read_blocks(text)) == text


PDF = """3. Crypt
The stair ends in a low vault where the air is al-
ways cold. Four stone cof\ufb01ns stand along the half-
fallen wall, and one of them is open.
Two ghouls wait behind it. They attack as soon as
anyone touches the lid, and fight to the end of the
second round.
• A silver ring
• 40 coins
Area 12: Well
A rope hangs into the dark, and it is wet for all of
its length.
B4 Vestry. Robes hang here in rows, eaten by moths
and stiff with damp.
3 rats nest in them.
"""


def test_lines_and_words_that_a_pdf_broke_are_joined():
    assert [(it.text, it.depth) for it in read_plain(PDF)][:5] == [
        ("3. Crypt", 0),
        (
            "The stair ends in a low vault where the air is always cold. Four stone coffins stand "
            "along the half-fallen wall, and one of them is open.",
            0,
        ),
        (
            "Two ghouls wait behind it. They attack as soon as anyone touches the lid, and fight "
            "to the end of the second round.",
            0,
        ),
        ("A silver ring", 1),
        ("40 coins", 1),
    ]


def test_short_lines_stay_apart_and_cells_become_a_table():
    assert [it.text for it in read_plain("rope\nlantern\noil")] == ["rope", "lantern", "oil"]
    assert (
        write_blocks(read_plain("d6\tFind\n1\tKey")) == "| d6 | Find |\n| --- | --- |\n| 1 | Key |"
    )


def test_a_text_splits_at_room_numbers_and_loses_no_word():
    text = read_plain(PDF)
    start, pages = sections(text, at_rooms(text))
    assert start == [] and [title for title, _ in pages] == [
        "3. Crypt",
        "Area 12: Well",
        "B4 Vestry",
    ]
    assert [it.text[:10] for it in pages[2][1]] == ["Robes hang", "3 rats nes"]


def test_a_numbered_list_in_a_room_is_no_row_of_rooms():
    text = read_blocks("**1. Hall.** Roll:\n\n1. Bats\n2. Rats\n\nThen on.\n\n**2. Well.** Wet.")
    assert [cut.title for cut in at_rooms(text).values()] == ["1. Hall", "2. Well"]


def test_a_text_splits_at_headings_down_to_a_level():
    text = read_blocks("Intro\n\n# One\n\n## Deep\n\nWords\n\n# Two")
    start, pages = sections(text, at_headings(text, 1))
    assert write_blocks(start) == "Intro"
    assert [(title, write_blocks(it)) for title, it in pages] == [
        ("One", "# Deep\n\nWords"),
        ("Two", ""),
    ]


@pytest.mark.parametrize(
    ("title", "number"),
    [("3. Crypt", "3"), ("Area 12:", "12"), ("b-04", "B4"), ("2 Cistern", "2"), ("2d6 rats", None)],
)
def test_room_numbers(title, number):
    assert room_number(title) == number
