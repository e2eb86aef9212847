"""The blocks of a post as BBCode, Markdown or wiki text."""

import re
from collections.abc import Callable, Iterable
from html import escape
from itertools import groupby
from typing import NamedTuple

from atomic_desktop.atlanta.model.combat import Block
from atomic_desktop.atlanta.model.terms import Markup

MARKUPS: dict[Markup, str] = {"bbcode": "BBCode", "markdown": "Markdown", "wiki": "Wiki"}


class Style(NamedTuple):
    plain: Callable[[str], str]
    """Keeps text from being read as markup."""
    title: str
    heading: str
    bold: str
    item: str
    items: str = "{}"
    narration: Callable[[str], str] = str
    """The GM's own words go as they were typed, markup and all."""


def _without_autolinks(text: str, also: str = "") -> str:
    """Adds zero-width spaces, since no escape stops a forum's mentions, smileys and links."""
    return re.sub(rf"[@:;{also}](?=\S)|\.(?=[^\W\d])", "\\g<0>\u200b", text)


def _bbcode(text: str) -> str:
    # Forums agree on no tag that turns tags off, and some take HTML as well.
    return _without_autolinks(text, "<&").replace("[", "[\u200b")


def _markdown(text: str) -> str:
    text = re.sub(r"[][\\`*_<>#|~&^$]|=(?==)|^[-+]", r"\\\g<0>", _without_autolinks(text))
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", text)


def _wiki(text: str) -> str:
    if re.search(r"[][{}<>&'|~=*#_]|:\S|\b(ISBN|RFC|PMID)\b", text):
        return f"<nowiki>{escape(text, quote=False)}</nowiki>"
    return text


STYLES: dict[Markup, Style] = {
    "bbcode": Style(
        _bbcode, "[b][u]{}[/u][/b]", "[b]{}[/b]", "[b]{}[/b]", "[*]{}", "[list]\n{}\n[/list]"
    ),
    "markdown": Style(_markdown, "## {}", "### {}", "**{}**", "- {}"),
    "wiki": Style(_wiki, "== {} ==", "=== {} ===", "'''{}'''", "* {}"),
}
HTML = Style(
    escape, "<h2>{}</h2>", "<h3>{}</h3>", "<b>{}</b>", "<li>{}</li>", "<ul>{}</ul>",
    lambda text: f'<p style="white-space: pre-wrap">{escape(text)}</p>',
)  # fmt: skip
"""The style of the preview in the app."""


def written(blocks: Iterable[Block], style: Style) -> str:
    def plain(text: str) -> str:
        return style.plain(" ".join(text.split()))

    def one(block: Block) -> str:
        if block.kind == "narration":
            return style.narration(block.text)
        lead = style.bold.format(plain(block.lead)) if block.lead.strip() else ""
        frame: str = getattr(style, block.kind)
        return frame.format(f"{lead} {plain(block.text)}".strip())

    parts = []
    for kind, run in groupby(blocks, lambda block: block.kind):
        lines = "\n".join(map(one, run))
        parts.append(style.items.format(lines) if kind == "item" else lines)
    return "\n\n".join(parts) + "\n"
