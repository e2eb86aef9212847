"""From blocks to Markdown that reads back as the same blocks."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from atomic_desktop.core.markdown import escaped
from atomic_desktop.files.markdown.blocks import Block, Run, Runs, Table, TextBlock


def write_blocks(blocks: Iterable[Block]) -> str:
    parts: list[str] = []
    last: Block | None = None
    indents: list[int] = []
    """For each open list, the width of its last item's mark."""
    for block in blocks:
        both = (last, block) if isinstance(last, TextBlock) and isinstance(block, TextBlock) else ()
        one_quote = bool(both) and all(each.aloud for each in both)
        if not both or both[0].aloud != both[1].aloud:
            indents.clear()
        if last is not None:
            tight = bool(indents) and bool(both) and _same_list(*both)
            parts.append("\n" if tight else "\n>\n" if one_quote else "\n\n")
        parts.append(_table(block) if isinstance(block, Table) else _paragraph(block, indents))
        last = block
    return "".join(parts)


def _same_list(first: TextBlock, second: TextBlock) -> bool:
    return first.depth == second.depth and (first.number is None) == (second.number is None)


def _paragraph(block: TextBlock, indents: list[int]) -> str:
    del indents[max(block.depth - 1, 0) :]
    margin, mark = " " * sum(indents), ""
    if block.depth:
        mark = "- " if block.number is None else f"{block.number}. "
        indents.append(len(mark))
    text, quoted = _inline(block.runs), "> " if block.aloud else ""
    if block.heading:
        text = f"{'#' * block.heading} {text}".replace("\n", "<br>")
    return quoted + margin + mark + text.replace("\n", f"\\\n{quoted}{' ' * sum(indents)}")


def _table(table: Table) -> str:
    width = max(map(len, table.rows))
    rows = [[_inline(cell).replace("\n", "<br>") for cell in row] for row in table.rows]
    rows.insert(1, ["---"] * width)
    return "\n".join(f"| {' | '.join(row + [''] * (width - len(row)))} |" for row in rows)


def _inline(runs: Runs) -> str:
    # Pieces of plain text alternate with marked ones, whose white space is moved out of the marks.
    plain, marked = [""], []
    for run in runs:
        words = run.text.strip()
        if run.picture is not None:
            marked.append(f"![{escaped(' '.join(words.split()))}]({_address(run.picture)})")
            plain.append("")
        elif words and (run.bold or run.italic or run.struck or run.code or run.link):
            for line in run.text.splitlines(keepends=True) if run.code else [run.text]:
                before, words, after = line.partition(line.strip() or line)
                if not words.strip():
                    plain[-1] += line
                    continue
                plain[-1] += before
                touching = marked[-1][-1] if marked and not plain[-1] else ""
                marked.append(_marked(run, words, touching))
                plain.append(after)
        else:
            plain[-1] += run.text
    pairs = zip(["", *marked], plain, [*marked, ""], strict=True)
    return "".join(before + _between(before, text, after) for before, text, after in pairs)


def _marked(run: Run, words: str, touching: str) -> str:
    """`touching` is the last letter of a mark that comes right before, which must not merge."""
    text = _code(words) if run.code else escaped(words)
    if run.struck:
        text = f"~~{text}~~"
    mark = ("_" if touching == "*" else "*") * (2 * run.bold + run.italic)
    text = f"{mark}{text}{mark}"
    return f"[{text}]({_address(run.link)})" if run.link else text


def _code(words: str) -> str:
    if "|" in words:  # It would end a cell of a table.
        return escaped(words)
    ticks = "`" * (1 + max(map(len, re.findall("`+", words)), default=0))
    return f"{ticks} {words} {ticks}" if "`" in words else f"`{words}`"


def _between(before: str, text: str, after: str) -> str:
    """Plain text. A letter that would stop a mark beside it from counting is written by number."""
    first = last = ""
    if text[:1].strip() and _needs_a_gap(before[::-1]):
        first, text = _as_gap(text[0]), text[1:]
    if text[-1:].strip() and _needs_a_gap(after):
        text, last = text[:-1], _as_gap(text[-1])
    elif text.endswith("!") and after.startswith("["):
        text, last = text[:-1], "\\!"
    # `escaped` keeps the spaces at the ends of a line, which these are not.
    left = len(text) - len(text.lstrip(" ")) if before else 0
    right = len(text[left:]) - len(text[left:].rstrip(" ")) if after else 0
    middle = text[left : len(text) - right]
    if middle.endswith("\n"):
        middle, right = middle + " " * right, 0
    return first + " " * left + escaped(middle) + " " * right + last


def _needs_a_gap(marked: str) -> bool:
    return bool(re.match(r"_|(?:\*++|~++)[\W_]", marked))


def _as_gap(letter: str) -> str:
    return f"\\{letter}" if letter.isascii() and not letter.isalnum() else f"&#{ord(letter)};"


def _address(address: str) -> str:
    return quote(address, safe="%/:?#@!$&'+,;=~")
