"""Walking Word's text. A story is one flow of it: the body, a note, a comment, a header or a text box."""

from dataclasses import replace

from lorewell.sources.raised_text import Height
from lorewell.sources.readers.office import field_codes, symbols
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.blocks import Block, Paragraph, has_text, single_line
from lorewell.sources.readers.office.descriptions import description
from lorewell.sources.readers.office.drawing.graphics import graphic_blocks
from lorewell.sources.readers.office.elements import Element, is_on, value_at
from lorewell.sources.readers.office.embedded import inserted_text, object_content
from lorewell.sources.readers.office.equations import office_equation
from lorewell.sources.readers.office.packages import PackagePart
from lorewell.sources.readers.office.spans import Span, is_monospace_font, marked_text, plain_text
from lorewell.sources.readers.office.word.fields import OpenFields
from lorewell.sources.readers.office.word.numbering import WordNumbering
from lorewell.sources.readers.office.word.styles import RunLook, WordStyles
from lorewell.sources.readers.office.word.tables import read_table
from lorewell.text import markdown_writing

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"pPr", "rPr", "tcPr", "sdtPr", "sdtEndPr", "sectPr", "del", "moveFrom", "background"}
_NOTE_KINDS = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
_MOST_QUOTED_SPANS = 200


class WordFile:
    """What the stories of one document share."""

    def __init__(self, main_part: PackagePart) -> None:
        self.styles = WordStyles(main_part.companion("styles").root)
        self.numbering = WordNumbering(main_part.companion("numbering").root, self.styles)
        self.asides = Asides()
        self.commented_text: dict[str, list[Span]] = {}
        self._main_part = main_part
        self._note_marks: dict[tuple[str, str], str] = {}
        self._note_parts = {kind: main_part.companion(f"{kind}s") for kind in _NOTE_KINDS.values()}
        self._notes: dict[tuple[str, str], Element] = {}
        for kind, part in self._note_parts.items():
            for note in part.root:
                if note.get("type", "normal") == "normal":  # the others are the lines above the notes
                    self._notes[kind, note.get("id", "")] = note

    def note_mark(self, kind: str, id: str) -> str:
        """Read a footnote or an endnote the first time that it is referred to, and return its mark."""
        note = self._notes.pop((kind, id), None)
        if note is not None:
            blocks = Story(self, self._note_parts[kind]).blocks(note)
            if has_text(blocks):
                self._note_marks[kind, id] = self.asides.add_note(blocks, is_endnote=kind == "endnote")
        return self._note_marks.get((kind, id), "")

    def add_notes_without_a_place(self) -> None:
        """Read the notes that nothing refers to. Those of deleted or hidden text stay unread."""
        for reference in self._main_part.root.iter(*_NOTE_KINDS):
            self._notes.pop((_NOTE_KINDS[str(reference.tag)], reference.get("id", "")), None)
        for kind, id in list(self._notes):
            self.note_mark(kind, id)

    def add_comments(self) -> None:
        part = self._main_part.companion("comments")
        for comment in part.root:
            text = single_line(Story(self, part).blocks(comment))
            about = marked_text(self.commented_text.get(comment.get("id", ""), []))
            self.asides.add_comment(text, author=comment.get("author", ""), about=about)


class Story:
    """Reads one flow of text into blocks."""

    def __init__(self, file: WordFile, part: PackagePart) -> None:
        self._file = file
        self._part = part
        self._fields = OpenFields()
        self._open_comments: set[str] = set()
        self._style = ""
        self._spans: list[Span] = []
        self._anchored: list[Block] = []
        """The text boxes and charts of the paragraph that is being read. They follow it, so as not to cut it."""

    def blocks(self, parent: Element) -> list[Block]:
        """Return the paragraphs and tables within an element."""
        blocks: list[Block] = []
        self._add_blocks(parent, blocks)
        return blocks + self._unfinished_paragraph()

    def _add_blocks(self, parent: Element, blocks: list[Block]) -> None:
        for child in parent:
            if not _is_shown(child):
                continue
            if child.tag == "p":
                blocks.extend(self._paragraph(child))
            elif child.tag == "tbl":
                blocks.extend(self._unfinished_paragraph())
                blocks.append(read_table(child, self.blocks))
            elif child.tag == "altChunk":
                inserted = self._part.follow(child.get("rid"))
                blocks.append(inserted_text(inserted, self._file.asides))
            elif child.tag in ("oMath", "oMathPara"):
                blocks.append(Paragraph.of([office_equation(child)]))
            elif child.tag == "r":
                self._add_inline(child, link="")
            else:
                self._pass_comment_mark(child)
                self._add_blocks(child, blocks)

    def _paragraph(self, paragraph: Element) -> list[Block]:
        """Read a paragraph. A large initial runs on in the next one, and so does a paragraph whose end was deleted."""
        styles = self._file.styles
        self._style = styles.id_of(paragraph)
        for child in paragraph:
            self._add_inline(child, link="")

        if value_at(paragraph, "pPr/framePr", "dropCap") in ("drop", "margin"):
            self._spans = [replace(span, height=Height.NORMAL) for span in self._spans]
            return []
        end_mark = paragraph.find("pPr/rPr")
        if end_mark is not None and next(end_mark.iterchildren("del", "moveFrom"), None) is not None:
            return []
        is_filled = bool(plain_text(self._spans).strip())
        if not is_filled and (styles.look(self._style, end_mark).is_hidden or paragraph.find("pPr/sectPr") is not None):
            return self._end_paragraph(Paragraph(text=""))  # Word gives no number to these

        label = self._file.numbering.next_label(paragraph)
        finished = Paragraph.of(
            self._spans,
            heading_level=styles.heading_level(paragraph),
            label=label.text,
            depth=label.depth,
            style=styles.name(self._style),
            indent=styles.indent(paragraph),
        )
        self._add_to_comments(Span(" "))
        return self._end_paragraph(finished)

    def _unfinished_paragraph(self) -> list[Block]:
        """Return the text that was to run on in a next paragraph, where none follows."""
        if not self._spans and not self._anchored:
            return []
        return self._end_paragraph(Paragraph.of(self._spans))

    def _end_paragraph(self, paragraph: Paragraph) -> list[Block]:
        blocks = [paragraph, *self._anchored]
        self._spans = []
        self._anchored = []
        return blocks

    def _add_inline(self, element: Element, link: str) -> None:
        """Read a run, an equation, or whatever wraps them."""
        if not _is_shown(element):
            return
        if element.tag == "r":
            look = self._file.styles.look(self._style, element.find("rPr"))
            for child in element:
                self._add_run_content(child, look, link)
            return
        if element.tag in ("oMath", "oMathPara"):
            self._add(office_equation(element))
            return
        if element.tag in ("drawing", "pict", "object"):
            self._add_drawing(element)
            return
        if element.tag == "rt":
            self._add(Span("".join(text.text or "" for text in element.iter("t")), is_reading=True))
            return
        if element.tag == "tbl":
            self._anchored.append(read_table(element, Story(self._file, self._part).blocks))
            return

        self._pass_comment_mark(element)
        if element.tag == "hyperlink" and element.get("rid"):
            link = self._part.address(element.get("rid"))
            if element.get("anchor"):
                link += f"#{element.get('anchor')}"
        elif element.tag == "fldSimple":
            link = field_codes.link_of(element.get("instr", "")) or link
            if element.find(".//t") is None:
                self._add(Span(field_codes.drawn_text(element.get("instr", ""))))
        for child in element:
            self._add_inline(child, link)
        if element.tag == "p":  # within another, as some programs write it
            self._add(Span("\n"))

    def _add_run_content(self, element: Element, look: RunLook, link: str) -> None:
        tag = str(element.tag)
        text = ""
        if tag == "fldChar":
            text = self._fields.pass_mark(element)
        elif tag == "instrText":
            self._fields.add_code(element.text or "")
        if look.is_hidden or self._fields.is_in_code:
            return

        if tag == "t":
            text = symbols.as_shown(element.text or "", look.font)
        elif tag in _CHARACTERS:
            text = _CHARACTERS[tag]
        elif tag == "sym":
            text = _symbol(element)
        elif tag in _NOTE_KINDS:
            self._add(Span(self._file.note_mark(_NOTE_KINDS[tag], element.get("id", ""))))
        elif tag != "fldChar":
            self._add_inline(element, link)
        if len(text) == 1 and not text.isspace():
            text = _check_box_around(element) or text
        if text:
            self._add(_span(text, look, link or self._fields.link))

    def _add(self, span: Span) -> None:
        if span.text and not self._fields.is_in_code:
            self._fields.note_text()
            self._spans.append(span)
            self._add_to_comments(span)

    def _add_drawing(self, element: Element) -> None:
        """Read the text boxes, charts, diagrams, descriptions and embedded objects within a drawing."""
        if element.tag == "txbxContent":
            self._anchored.extend(Story(self._file, self._part).blocks(element))
        elif element.tag == "docPr":
            self._anchored.append(Paragraph(text=description(element.get("descr"))))
        elif element.tag == "textpath":  # WordArt
            self._anchored.append(Paragraph(text=element.get("string", "")))
        elif element.tag in ("OLEObject", "objectEmbed"):
            self._add_object(element)
        elif value_at(element, "docPr", "hidden") not in ("1", "true"):
            self._anchored.extend(graphic_blocks(element, self._part, self._file.asides))
            for child in element:
                self._add_drawing(child)

    def _add_object(self, element: Element) -> None:
        part = self._part.follow(element.get("rid"))
        program = element.get("ProgID") or element.get("progId", "")
        content = object_content(part.data if part else b"", program, self._part.package, self._file.asides)
        if isinstance(content, Span):
            self._add(content)
        else:
            self._add(Span(" "))
            self._anchored.append(content)

    def _pass_comment_mark(self, element: Element) -> None:
        if element.tag == "commentRangeStart":
            self._open_comments.add(element.get("id", ""))
        elif element.tag == "commentRangeEnd":
            self._open_comments.discard(element.get("id", ""))

    def _add_to_comments(self, span: Span) -> None:
        for id in list(self._open_comments):
            quoted = self._file.commented_text.setdefault(id, [])
            quoted.append(span)
            if len(quoted) >= _MOST_QUOTED_SPANS:
                self._open_comments.remove(id)


def _is_shown(element: Element) -> bool:
    """Say whether an element may hold text to be read. A control that nobody has filled in holds only its prompt."""
    if element.tag == "sdt":
        return not is_on(element.find("sdtPr/showingPlcHdr"))
    return element.tag not in _NOT_SHOWN


def _check_box_around(element: Element) -> str:
    """Write the check box whose sign an element is, or return nothing if it is in no such control."""
    box = next(element.iterancestors("sdt"), element).find("sdtPr/checkbox")
    if box is None:
        return ""
    return markdown_writing.check_box(is_on(box.find("checked")))


def _symbol(element: Element) -> str:
    try:
        code = int(element.get("char", ""), 16)
    except ValueError:
        return symbols.UNKNOWN
    return symbols.symbol(code, element.get("font", ""))


def _span(text: str, look: RunLook, link: str) -> Span:
    span = Span(text, look.height, link, is_struck=look.is_struck, is_monospace=is_monospace_font(look.font))
    if look.offset is not Height.NORMAL and look.height is Height.NORMAL:
        return replace(span, height=look.offset, is_only_moved=True)
    return span
