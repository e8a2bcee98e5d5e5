"""Rewriting RTF so that anydoc loses nothing: raised text, symbols and asides are marked, and hidden text goes."""

import re
from dataclasses import dataclass, field, replace

from lorewell.sources.readers import rtf_tokens
from lorewell.sources.readers.office import field_codes, mathtype, symbols
from lorewell.sources.readers.office.equations import inline_equation
from lorewell.sources.readers.office.rtf import syntax
from lorewell.sources.readers.office.rtf.marks import DEEPER, INDENTED, Look, NoteMark
from lorewell.sources.readers.office.rtf.syntax import escaped
from lorewell.sources.readers.office.spans import is_monospace_font

_LONGEST_FORM = 4000  # characters
_INDENT_STEP = 288  # twips
_MOST_INDENT_STEPS = 100
_LEAST_OFFSET = 4  # half points

_MARGINS = [f"{edge}{pages}" for edge in ("header", "footer") for pages in ("", "l", "r", "f")]
_ASIDES = {
    **dict.fromkeys(_MARGINS, NoteMark.MARGIN),
    "atnauthor": NoteMark.COMMENT_AUTHOR,
    "annotation": NoteMark.COMMENT,
    "shptxt": NoteMark.TEXT_BOX,
    "title": NoteMark.TITLE,
    "author": NoteMark.AUTHOR,
    "listtext": NoteMark.LABEL,
    "pntext": NoteMark.LABEL,
}
# Groups whose text is data, and is passed on as it is.
_DATA_GROUPS = {"fonttbl", "colortbl", "stylesheet", "listtable", "listoverridetable", "fldinst", "mmath", "bkmkstart"}
_DROPPED_GROUPS = {"pict", "objdata", "nonesttables", "shprslt", "xe", "tc", "tcn", "themedata", "datastore"}
_CHARACTER_WORDS = {"emdash", "endash", "lquote", "rquote", "ldblquote", "rdblquote", "bullet", "line"}
_LIST_WORDS = {"ls", "pnlvlblt", "pnlvlbody", "pndec"}
_PARAGRAPH_ENDS = {"par", "cell", "nestcell", "sect"}


@dataclass
class _GroupState:
    """What holds within a pair of braces, and is undone at the closing one."""

    height: Look = Look.PLAIN
    font: int = -1
    is_hidden: bool = False
    is_deleted: bool = False
    is_data: bool = False
    is_dropped: bool = False
    is_aside: bool = False
    is_margin: bool = False
    fallback_length: int = 1
    """How many characters follow each Unicode one, for programs that cannot read it."""
    depth_in_list: int = 0
    opened_by: str = ""
    """The word that began this very group, if it is a field or an aside."""
    field_code: list[str] | None = None


@dataclass
class PreparedRtf:
    """RTF for anydoc, and the programs of the objects that were embedded in it."""

    pieces: list[str] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)
    has_pictures: bool = False
    is_cut_short: bool = False

    @property
    def data(self) -> bytes:
        return "".join(self.pieces).encode("latin-1")


def prepare(data: bytes) -> PreparedRtf:
    """Rewrite a file. Its bytes are not decoded here: each stands as the character of the same number."""
    rewriter = _Rewriter(data.decode("latin-1"))
    rewriter.run()
    return rewriter.result


class _Rewriter:
    """Goes through RTF once, token by token."""

    def __init__(self, source: str) -> None:
        self.result = PreparedRtf()
        self._source = source
        self._fonts = syntax.font_names(source)
        self._heading_levels = syntax.heading_levels(source)
        self._has_labels = "\\listtext" in source or "\\pntext" in source
        self._state = _GroupState()
        self._outer_states: list[_GroupState] = []
        self._marked_look: Look | None = None
        self._fallback_left = 0
        self._row_indent = 0
        self._field_text = ""
        """What the field that is being read shows, if that is drawn from its code."""

    def run(self) -> None:
        last_brace = self._source.rfind("}")
        for token in rtf_tokens.tokens(self._source):
            if 0 <= last_brace < token.start() and not self._outer_states:
                break  # some programs leave stray bytes after the end
            if token["brace"]:
                self._pass_brace(token["brace"])
            elif token["word"] == "sp":
                self._pass_shape_property(token.end())
            elif self._state.is_dropped:
                continue
            elif token["word"]:
                self._pass_word(token)
            elif token["code"]:
                self._pass_text(chr(int(token["code"], 16)), token[0])
            elif token["text"]:
                self._pass_text(token["text"], token["text"])
            elif token["sign"] in ("\r", "\n"):
                self._end_paragraph("par")
            elif token["sign"] == "*":
                if self.result.pieces[-1] == "{":  # anywhere else it means nothing, but would hide the text after it
                    self._write(token[0])
            elif token["sign"]:
                self._pass_text(token["sign"] if token["sign"] in "\\{}" else " ", token[0])
        self.result.is_cut_short = bool(self._outer_states)

    def _pass_brace(self, brace: str) -> None:
        self._fallback_left = 0
        if brace == "{":
            self._outer_states.append(self._state)
            self._state = replace(self._state, opened_by="")
            self._write(brace)
        elif self._outer_states:
            inner = self._state
            self._state = self._outer_states.pop()
            self._write(brace)
            if inner.opened_by:
                self._marked_look = None
            if inner.field_code is not None and self._state.field_code is None:
                code = "".join(inner.field_code)
                self._field_text = self._field_text or _drawn(code)
                if self._state.is_margin and field_codes.PAGE_NUMBER.match(code):
                    self._state.is_dropped = True
            if inner.opened_by == "field":
                self._write_shown(f"{{{self._field_text}}}")
                self._field_text = ""

    def _pass_word(self, token: re.Match[str]) -> None:
        word = token["word"]
        number = int(token["number"]) if token["number"] else None
        state = self._state
        if word == "u" and number is not None:
            self._fallback_left = 0
            self._pass_text(chr(number % 0x10000), escaped(chr(number % 0x10000)))
            self._fallback_left = state.fallback_length
        elif word == "uc":
            state.fallback_length = number or 0
        elif word == "object":
            self._pass_object(token.end())
        elif word in _DROPPED_GROUPS:
            state.is_dropped = True
            self.result.has_pictures |= word == "pict"
        elif word in _ASIDES and not state.is_data:
            self._start_aside(_ASIDES[word])
        elif word in _PARAGRAPH_ENDS and not state.is_data:
            self._end_paragraph(word)
        elif word == "tab" or word in _CHARACTER_WORDS:
            self._pass_text(" ", escaped("\t") if word == "tab" else f"\\{word} ")
        elif word in _LIST_WORDS and self._has_labels:
            return  # the labels that the file spells out are used, so anydoc must not count as well
        else:
            self._note_word(word, number, token.end())
            self._write(token[0].rstrip(" ") + " ")
            if word == "s" and number in self._heading_levels and not state.is_data:
                self._write(f"\\outlinelevel{self._heading_levels[number] - 1} ")

    def _note_word(self, word: str, number: int | None, position: int) -> None:
        """Take in what a control word changes."""
        state = self._state
        if word == "plain":
            state.height = Look.PLAIN
            state.font = -1
            state.is_hidden = False
            state.is_deleted = False
        elif word in ("super", "sub", "nosupersub", "up", "dn"):
            state.height = _height(word, number, state.height)
        elif word == "f":
            state.font = number or 0
        elif word == "v":
            state.is_hidden = number != 0
        elif word in ("deleted", "mvf"):
            state.is_deleted = number != 0
        elif word in ("pard", "ilvl"):
            state.depth_in_list = min(number or 0, 8)
        elif word in ("trowd", "trleft"):
            self._row_indent = min(round((number or 0) / _INDENT_STEP), _MOST_INDENT_STEPS)
        elif word in _DATA_GROUPS:
            state.is_data = True
            if word == "fldinst":
                state.field_code = []
        elif word == "field":
            state.opened_by = word
        elif word == "footnote":
            state.is_dropped = state.is_hidden or state.is_deleted
            state.height = Look.PLAIN
            state.is_aside = True
            state.opened_by = word
            self._marked_look = None
        elif word == "formfield":
            self._field_text = syntax.form_value(self._source[position : position + _LONGEST_FORM])

    def _pass_object(self, position: int) -> None:
        """Write an embedded equation, or note another object as not read."""
        program, data = syntax.object_at(self._source, position)
        latex = mathtype.equation_in(data)
        if latex is None:
            self.result.objects.append(program)
            self._write("\\object ")
        else:
            self._state.height = Look.PLAIN  # Word lowers an equation to line it up
            self._write_shown(escaped(inline_equation(latex).text))
            self._state.is_dropped = True

    def _pass_shape_property(self, position: int) -> None:
        """Drop a property of a shape or a picture, but keep any words that it has for a reader."""
        state = self._state
        words = syntax.shape_words(self._source, position)
        if words and not (state.is_hidden or state.is_deleted or state.is_aside):
            self._write(f"{{\\footnote {escaped(NoteMark.DESCRIPTION)}\\uc{state.fallback_length} {words}}}")
        state.is_dropped = True

    def _start_aside(self, kind: NoteMark) -> None:
        self._state = replace(self._state, height=Look.PLAIN, is_aside=True, opened_by="aside")
        self._state.is_margin |= kind is NoteMark.MARGIN
        if kind in (NoteMark.COMMENT, NoteMark.COMMENT_AUTHOR):  # Word hides the mark of a comment, though not its text
            self._state.is_hidden = False
        self._marked_look = None
        self._write(f"\\footnote {escaped(kind)}")

    def _end_paragraph(self, word: str) -> None:
        if self._state.is_deleted and word == "par":
            return
        if self._state.is_aside:
            self._write("\\par " if word == "par" else escaped("\t"))
        else:
            marks = DEEPER * self._state.depth_in_list
            if word == "cell":
                marks += INDENTED * self._row_indent
            self._write(f"{escaped(marks)}\\{word} ")
        self._marked_look = None

    def _pass_text(self, text: str, as_written: str) -> None:
        """Write text, unless it is hidden or stands in for the Unicode character before it."""
        skipped = min(self._fallback_left, len(text))
        self._fallback_left -= skipped
        if skipped:
            text = as_written = text[skipped:]
        if self._state.field_code is not None:
            self._state.field_code.append(text)
        if self._state.is_data:
            self._write(as_written)
            return
        font = self._fonts.get(self._state.font, "")
        if (symbols.is_symbol_font(font) and text.strip()) or symbols.PRIVATE_CODES.match(text):
            as_written = escaped(symbols.as_shown(text, font))
        if text.strip():
            self._field_text = ""  # the field has a result of its own
        self._write_shown(as_written)

    def _write_shown(self, written: str) -> None:
        """Write text that is not hidden, after the mark of its look if that has changed."""
        state = self._state
        if written in ("", "{}") or state.is_hidden or state.is_deleted or state.is_data:
            return
        look = state.height
        if is_monospace_font(self._fonts.get(state.font, "")):
            look |= Look.MONOSPACE
        if look != self._marked_look:
            self._write(escaped(look.mark))
            self._marked_look = look
        self._write(written)

    def _write(self, piece: str) -> None:
        self.result.pieces.append(piece)


def _drawn(code: str) -> str:
    """Return, as RTF, what a field shows that is drawn from its code."""
    written = escaped(field_codes.drawn_text(code))
    reading = field_codes.reading_of(code)
    if reading:
        written += f"{{\\footnote {escaped(NoteMark.READING + reading)}}}"
    return written


def _height(word: str, number: int | None, current: Look) -> Look:
    if word in ("up", "dn") and number and abs(number) < _LEAST_OFFSET:
        return current
    if word == "nosupersub" or number == 0:
        return Look.PLAIN
    if word in ("super", "sub"):
        return Look.RAISED if word == "super" else Look.LOWERED
    if current and Look.ONLY_MOVED not in current:  # a superscript that is moved as well
        return current
    return Look.ONLY_MOVED | (Look.RAISED if word == "up" else Look.LOWERED)
