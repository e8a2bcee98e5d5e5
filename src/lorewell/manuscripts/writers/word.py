"""Writing a manuscript as a Word file, in Word's own styles for headings, lists, quotes and footnotes."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from io import BytesIO
from typing import Any

from docx.enum.text import WD_ALIGN_PARAGRAPH
from markdown_it.tree import SyntaxTreeNode

from lorewell.core.errors import some_of
from lorewell.manuscripts.manuscript import BIBLIOGRAPHY, Insert, Manuscript
from lorewell.manuscripts.spans import StyledSpan
from lorewell.manuscripts.writers import word_parts
from lorewell.manuscripts.writers.word_parts import WordFootnote, add_span, clean, styled

_LOOKS = {"em": "italic", "strong": "bold", "s": "struck", "code_inline": "code"}
_ALIGNMENTS = {"text-align:right": WD_ALIGN_PARAGRAPH.RIGHT, "text-align:center": WD_ALIGN_PARAGRAPH.CENTER}
_LEVEL_SUFFIXES = ("", " 2", " 3")
_LONGEST_PROPERTY = 255
_PLAIN = StyledSpan(text="")


@dataclass(frozen=True, kw_only=True)
class _Setting:
    """Where a block is written."""

    story: Any
    """The document, or a footnote."""
    style: str | None = None
    list_depth: int = 0


class WordWriter:
    """Writes one manuscript."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._parser = manuscript.parser()
        self._document = word_parts.new_document(manuscript.language)
        self._pictures: list[str] = []

    @property
    def warnings(self) -> list[str]:
        if not self._pictures:
            return []
        return [f"Pictures are not put into a Word file. Their places are marked: {some_of(self._pictures)}."]

    def write(self) -> bytes:
        """Return the file's bytes."""
        front = self._manuscript.front
        properties = self._document.core_properties
        properties.title = clean(self._manuscript.name)[:_LONGEST_PROPERTY]
        properties.author = clean(front.author)[:_LONGEST_PROPERTY]
        properties.comments = ""
        properties.created = properties.modified = datetime.now(UTC)
        for text, style in (
            (front.title, "Title"),
            (front.author, None),
            (front.date, None),
            (front.abstract, "Quote"),
        ):
            if text:
                self._document.add_paragraph(clean(text), style)
        self._markdown(self._manuscript.body, _Setting(story=self._document))
        file = BytesIO()
        self._document.save(file)
        return file.getvalue()

    def _markdown(self, text: str, setting: _Setting) -> None:
        for node in SyntaxTreeNode(self._parser.parse(text)).children:
            self._block(node, setting)

    def _block(self, node: SyntaxTreeNode, setting: _Setting) -> None:
        if node.type == "paragraph" and node.children[0].content == BIBLIOGRAPHY:
            self._bibliography()
        elif node.type == "heading":
            self._inline(node, styled(setting.story.add_paragraph(), f"Heading {node.tag[1]}"))
        elif node.type == "blockquote":
            for child in node.children:
                self._block(child, replace(setting, style="Quote"))
        elif node.type in ("bullet_list", "ordered_list"):
            self._list(node, setting)
        elif node.type in ("fence", "code_block"):
            code = self._manuscript.plain(node.content).rstrip("\n")
            styled(setting.story.add_paragraph(), "HTML Preformatted").add_run(clean(code))
        elif node.type == "table" and setting.story is self._document:
            self._table(node)
        elif node.type == "hr":
            rule = setting.story.add_paragraph()
            rule.add_run("* * *")
            rule.alignment = WD_ALIGN_PARAGRAPH.CENTER
        else:
            self._inline(node, styled(setting.story.add_paragraph(), setting.style))

    def _list(self, node: SyntaxTreeNode, setting: _Setting) -> None:
        """Write a list. Word has styles for three levels, which any deeper ones share."""
        suffix = _LEVEL_SUFFIXES[min(setting.list_depth, len(_LEVEL_SUFFIXES) - 1)]
        style = f"List Bullet{suffix}"
        numbering = None
        if node.type == "ordered_list":
            style = f"List Number{suffix}"
            numbering = word_parts.restarted_numbering(self._document, style, int(node.attrs.get("start", 1)))
        inner = replace(setting, style=f"List Continue{suffix}", list_depth=setting.list_depth + 1)
        for item in node.children:
            paragraph = styled(setting.story.add_paragraph(), style)
            if numbering is not None:
                word_parts.set_numbering(paragraph, numbering)
            blocks = list(item.children)
            if blocks and blocks[0].type == "paragraph":
                self._inline(blocks.pop(0), paragraph)
            for block in blocks:
                self._block(block, inner)

    def _table(self, node: SyntaxTreeNode) -> None:
        rows = [row for section in node.children for row in section.children]
        table = self._document.add_table(rows=0, cols=len(rows[0].children), style="Table Grid")
        for row in rows:
            for cell_node, cell in zip(row.children, table.add_row().cells, strict=True):
                looks = frozenset({"bold"} if cell_node.type == "th" else ())
                self._inline(cell_node, cell.paragraphs[0], replace(_PLAIN, looks=looks))
                cell.paragraphs[0].alignment = _ALIGNMENTS.get(str(cell_node.attrs.get("style")))
        self._document.add_paragraph()  # or the next text would touch it

    def _bibliography(self) -> None:
        for entry in self._manuscript.bibliography:
            paragraph = styled(self._document.add_paragraph(), "Bibliography")
            label = [*entry.label, StyledSpan(text="\t")] if entry.label else []
            for span in label + entry.spans:
                add_span(paragraph, span)

    def _inline(self, node: SyntaxTreeNode, paragraph: Any, around: StyledSpan = _PLAIN) -> None:
        """Add a node's text to a paragraph. `around` has the looks and the link of the nodes that it is in."""
        if node.type in _LOOKS:
            around = replace(around, looks=around.looks | {_LOOKS[node.type]})
        if node.type == "link":
            around = replace(around, link=str(node.attrs["href"]))
        if node.type in ("text", "code_inline"):
            for piece in self._manuscript.pieces(node.content):
                if isinstance(piece, str):
                    add_span(paragraph, replace(around, text=piece))
                else:
                    self._insert(piece, paragraph, around)
        elif node.type in ("softbreak", "hardbreak"):
            add_span(paragraph, replace(around, text=" " if node.type == "softbreak" else "\n"))
        elif node.type == "image":
            name = self._manuscript.plain(node.content) or str(node.attrs["src"])[:80]
            self._pictures.append(name)
            add_span(paragraph, replace(around, text=f"[Picture: {name}]"))
        else:
            for child in node.children:
                self._inline(child, paragraph, around)
            if node.type in ("th", "td") and paragraph.part is not self._document.part:  # a table in a footnote
                paragraph.add_run("\t")

    def _insert(self, insert: Insert, paragraph: Any, around: StyledSpan) -> None:
        if insert.is_repeated:  # Word lets only one mark lead to a footnote
            paragraph.add_run(str(insert.footnote), style="footnote reference")
        elif insert.footnote:
            footnote = WordFootnote(self._document, paragraph, insert.footnote)
            self._markdown(self._manuscript.footnotes[insert.footnote - 1] or "&nbsp;", _Setting(story=footnote))
        for span in insert.spans:
            add_span(paragraph, replace(span, looks=span.looks | around.looks))
