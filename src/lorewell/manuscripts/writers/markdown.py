"""Writing a manuscript as Markdown, in which the note's own text stays as it was typed."""

import re
import textwrap
from dataclasses import asdict

import yaml

from lorewell.manuscripts.manuscript import BIBLIOGRAPHY, Insert, Manuscript
from lorewell.manuscripts.spans import StyledSpan
from lorewell.text import markdown_writing

_MARKUP = re.compile(r"[\\`*_\[\]<>|$~^@]|&(?=#?\w+;)")
_STARTS_BLOCK = re.compile(r"\A(\d*)((?<=\d)[.)]|(?<!\d)[#+-])")
_AROUND = {
    "italic": ("*", "*"),
    "bold": ("**", "**"),
    "underline": ("<u>", "</u>"),
    "superscript": ("<sup>", "</sup>"),
    "subscript": ("<sub>", "</sub>"),
    "small_caps": ('<span style="font-variant:small-caps">', "</span>"),
}


def write(manuscript: Manuscript) -> str:
    """Write a manuscript with its title block as front matter, and its footnotes at the end."""
    blocks = []
    fields = {name: value for name, value in asdict(manuscript.front).items() if value}
    if fields:
        blocks.append(f"---\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False)}---")
    entries = []
    for entry in manuscript.bibliography:
        text = f"{_spans(entry.label)} {_spans(entry.spans)}".strip()
        entries.append(_STARTS_BLOCK.sub(r"\1\\\2", text))
    blocks.append(_filled(manuscript, manuscript.body).strip("\n").replace(BIBLIOGRAPHY, "\n\n".join(entries)))
    for number, footnote in enumerate(manuscript.footnotes, start=1):
        blocks.append(f"[^{number}]: {textwrap.indent(_filled(manuscript, footnote), '    ').lstrip()}")
    return "\n\n".join(blocks).rstrip() + "\n"


def _filled(manuscript: Manuscript, text: str) -> str:
    return "".join(piece if isinstance(piece, str) else _insert(piece) for piece in manuscript.pieces(text))


def _insert(insert: Insert) -> str:
    if insert.footnote:
        return f"[^{insert.footnote}]"
    return insert.markdown or _spans(insert.spans)


def _spans(spans: list[StyledSpan]) -> str:
    return "".join(map(_span, spans))


def _span(span: StyledSpan) -> str:
    """Write a span with its marks inside the spaces at its ends, as Markdown needs them."""
    words = span.text.strip()
    if not words:
        return span.text
    text = _MARKUP.sub(r"\\\g<0>", words)
    if span.link == words and not re.search(r"[<>\s]", words):
        text = f"<{words}>"
    elif span.link:
        text = f"[{text}]({markdown_writing.escaped_address(span.link)})"
    for look, (opening, closing) in _AROUND.items():
        if look in span.looks:
            text = opening + text + closing
    return span.text.replace(words, text, 1)
