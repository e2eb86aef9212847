"""From Markdown to blocks. HTML in it is text, and no address is followed."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from atomic_desktop.files.markdown.blocks import Block, Run, Runs, Table, TextBlock, tidied


class _MarkdownParser(MarkdownIt):
    """Leaves each address as it is written: what may be opened is settled at the click."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def read_blocks(markdown: str) -> list[Block]:
    # Past its depth the parser drops text, and a level of a list counts twice.
    parser = _MarkdownParser("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    blocks: list[Block] = []
    rows: list[list[Runs]] | None = None
    numbers: list[int | None] = []
    """For each open list, the number of its last item."""
    quotes, heading, new_item = 0, 0, False
    for token in parser.disable("html_block").parse(markdown):
        lines: list[Runs] = []
        match token.type:
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "heading_open" | "heading_close":
                heading = int(token.tag[1]) if token.nesting > 0 else 0
            case "bullet_list_open" | "ordered_list_open":
                numbers.append(-1 if token.tag == "ol" else None)
            case "bullet_list_close" | "ordered_list_close":
                numbers.pop()
            case "list_item_open":
                new_item = True
                if (last := numbers[-1]) is not None:
                    numbers[-1] = max(int(token.info), last + 1)
            case "list_item_close":
                if new_item and numbers[-1] is not None:  # A number alone on its line.
                    blocks.append(TextBlock((Run(f"{numbers[-1]}."),), aloud=quotes > 0))
                new_item = False
            case "table_open":
                rows = []
            case "tr_open" if rows is not None:
                rows.append([])
            case "table_close" if rows:
                blocks.append(Table(tuple(map(tuple, rows))))
                rows = None
            case "inline" if rows:
                rows[-1].append(tidied(_runs(token)))
            case "inline":
                lines = [tidied(_runs(token))]
            case "fence" | "code_block":
                lines = [tidied([Run(token.content, code=True)])]
        for runs in filter(None, lines):
            depth, number = (len(numbers), numbers[-1]) if new_item else (0, None)
            blocks.append(TextBlock(runs, heading, quotes > 0, depth, number))
            new_item = False
    return blocks


def _runs(inline: Token) -> Iterator[Run]:
    link, marks = "", {"strong": 0, "em": 0, "s": 0}
    for token in inline.children or ():
        style = Run("", marks["strong"] > 0, marks["em"] > 0, marks["s"] > 0, link=link)
        if token.tag in marks:
            marks[token.tag] += token.nesting
        elif token.tag == "a":
            link = str(token.attrs.get("href", ""))
        elif token.type == "image":
            words = "".join(run.text for run in _runs(token))
            yield Run(words, picture=str(token.attrs["src"]))
        elif token.type == "softbreak":
            yield replace(style, text=" ")
        elif token.type == "hardbreak" or (
            token.type == "html_inline" and re.fullmatch(r"<br */?>", token.content, re.I)
        ):
            yield replace(style, text="\n")
        else:
            yield replace(style, text=token.content, code=token.type == "code_inline")
