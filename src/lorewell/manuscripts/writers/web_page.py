"""Writing a manuscript as a web page that stands alone. All of the note's and the records' text is escaped."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from markdown_it.token import Token

from lorewell.manuscripts.manuscript import BIBLIOGRAPHY, Insert, Manuscript
from lorewell.manuscripts.spans import StyledSpan

_AROUND = {
    "italic": ("<i>", "</i>"),
    "bold": ("<b>", "</b>"),
    "underline": ("<u>", "</u>"),
    "superscript": ("<sup>", "</sup>"),
    "subscript": ("<sub>", "</sub>"),
    "small_caps": ('<span class="small-caps">', "</span>"),
}


def write(manuscript: Manuscript) -> str:
    """Write a manuscript as one HTML file, which runs no script."""
    blocks = []
    front = manuscript.front
    if front.title:
        blocks.append(f'<h1 class="title">{escape(front.title)}</h1>\n')
    for name, text in (("author", front.author), ("date", front.date), ("abstract", front.abstract)):
        if text:
            blocks.append(f'<p class="{name}">{escape(text)}</p>\n')
    blocks.append(_html(manuscript, manuscript.body).replace(BIBLIOGRAPHY, _bibliography(manuscript)))
    blocks.append(_footnotes(manuscript))
    template = Template((files("lorewell") / "builtin" / "manuscript.html").read_text("utf-8"))
    return template.substitute(
        language=escape(manuscript.language), title=escape(manuscript.name), body="".join(blocks)
    )


def _html(manuscript: Manuscript, markdown: str) -> str:
    """Render Markdown. Inserts are formatted only in running text; in an attribute they are bare words."""

    def text_with_inserts(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
        pieces = manuscript.pieces(tokens[index].content)
        return "".join(escape(piece, quote=False) if isinstance(piece, str) else _insert(piece) for piece in pieces)

    parser = manuscript.parser()
    parser.add_render_rule("text", text_with_inserts)
    pieces = manuscript.pieces(parser.render(markdown).replace(f"<p>{BIBLIOGRAPHY}</p>", BIBLIOGRAPHY))
    return "".join(piece if isinstance(piece, str) else escape(piece.text) for piece in pieces)


def _bibliography(manuscript: Manuscript) -> str:
    entries = []
    for entry in manuscript.bibliography:
        label = f'<span class="label">{_spans(entry.label)}</span> ' if entry.label else ""
        entries.append(f'<p id="ref-{escape(entry.key)}">{label}{_spans(entry.spans)}</p>\n')
    return f'<div class="bibliography" role="doc-bibliography">\n{"".join(entries)}</div>' if entries else ""


def _footnotes(manuscript: Manuscript) -> str:
    notes = []
    for number, footnote in enumerate(manuscript.footnotes, start=1):
        back = f'<a href="#mark-{number}" role="doc-backlink">↩</a>'
        notes.append(f'<li id="note-{number}">{_html(manuscript, footnote).strip()} {back}</li>\n')
    return f'<ol class="footnotes" role="doc-endnotes">\n{"".join(notes)}</ol>\n' if notes else ""


def _insert(insert: Insert) -> str:
    if not insert.footnote:
        return _spans(insert.spans)
    id = "" if insert.is_repeated else f' id="mark-{insert.footnote}"'
    return f'<sup><a href="#note-{insert.footnote}"{id} role="doc-noteref">{insert.footnote}</a></sup>'


def _spans(spans: list[StyledSpan]) -> str:
    pieces = []
    for span in spans:
        text = "<br>" if span.text == "\n" else escape(span.text, quote=False)
        if span.link:
            text = f'<a href="{escape(span.link)}">{text}</a>'
        for look, (opening, closing) in _AROUND.items():
            if look in span.looks:
                text = opening + text + closing
        pieces.append(text)
    return "".join(pieces)
