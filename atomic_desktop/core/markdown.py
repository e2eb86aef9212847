"""Between plain text and Markdown, without a parser."""

import html
import re

_MARKUP = re.compile(
    r"[\\`*_\[\]<|~]|&(?=#?\w+;)|^[#>+=:-]|(?<=\s)#(?=#*$)|^(\d{1,9})[.)](?=\s|$)", re.M
)
_EDGE_SPACES = re.compile(r"^[ \t]+|[ \t]+$", re.M)
_LINE_MARKS = re.compile(r"^[ \t>]*(?:#{1,6} +|[-*+] +)?|^[ |:-]+$", re.M)
_INLINE_MARKS = re.compile(r"\\([!-/:-@\[-`{-~])|\]\([^()\s]*\)|!\[|[\[*`|]|~~|\\$", re.M)


def escaped(text: str) -> str:
    """Markdown that reads as this text, letter for letter, within each line."""

    def escape(found: re.Match[str]) -> str:
        return f"{found[0][:-1]}\\{found[0][-1]}"

    def numbered(spaces: re.Match[str]) -> str:
        return "".join(f"&#{ord(each)};" for each in spaces[0])

    return _EDGE_SPACES.sub(numbered, _MARKUP.sub(escape, text))


def as_paragraphs(text: str) -> str:
    """Markdown with a paragraph for each line of plain text."""
    return "\n\n".join(escaped(line) for line in text.splitlines() if line.strip())


def plain_lines(markdown: str) -> list[str]:
    """The words without the common marks: near enough for a search or a caption."""
    bare = _LINE_MARKS.sub("", markdown)
    parts = re.split(r"(&#\d{1,7};|(?<!\\)&\w+;)", bare)
    text = "".join(
        html.unescape(part) if at % 2 else _INLINE_MARKS.sub(lambda it: it[1] or "", part)
        for at, part in enumerate(parts)
    )
    return [line for line in text.splitlines() if line.strip()]
