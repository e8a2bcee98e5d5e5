"""tldraw's drawings: its own JSON files, and the notes in which its Obsidian plugin saves them."""

import re

from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.sources.readers.notes import boards, whiteboards
from lorewell.sources.readers.notes.boards import BoardPage, Card, DrawnWords
from lorewell.sources.saved_values import number, string
from lorewell.text.front_matter import FrontMatter

_WHAT = "a tldraw drawing"
_START_MARK = "!!!_START_OF_TLDRAW_DATA"
_DATA = re.compile(
    rf"^```json {_START_MARK}\S*$(?P<data>.*?)(?:!!!_END_OF_TLDRAW_DATA\S*\s*```|\Z)", re.DOTALL | re.MULTILINE
)
_SCAFFOLDING = re.compile(r"^(?:# tldraw Data|## Links|## Drawing|\^[0-9a-f-]{36})[ \t]*$\n?", re.MULTILINE)
_UNREAD_DATA = "its drawing's data is damaged, so the drawing's words were not read; save it again from tldraw"


def read(original: Original) -> Document:
    """Read the words and links of a drawing's shapes, page by page."""
    text = original.text
    if whiteboards.is_whiteboard(text):
        return whiteboards.read(original, text)
    return boards.document(original.stem, _words(saved_values.load_object(text, _WHAT)))


def is_ink(original: Original) -> bool:
    """Say whether a file is a drawing of the Obsidian plugin Ink, which keeps tldraw's data inside its own."""
    return original.suffix in (".drawing", ".writing") and '"tldraw"' in original.text


def read_ink(original: Original) -> Document:
    """Read the typed words of a drawing by Ink, and the transcript of its handwriting if it has one."""
    saved = saved_values.load_object(original.text, "a drawing by Ink")
    transcript = string(saved_values.inner(saved, "meta"), "transcript")
    return boards.document(original.stem, transcript, _words(saved_values.inner(saved, "tldraw")))


def is_note(front: FrontMatter) -> bool:
    """Say whether a Markdown file is a drawing that the Obsidian plugin has saved."""
    return "tldraw-file" in front.text and _START_MARK in front.body


def words_of_note(body: str) -> DrawnWords:
    """Read what is written around a drawing's data, and the drawing's words."""
    found = _DATA.search(body)
    if found is None:
        return DrawnWords(text=body, warnings=[])
    written = _SCAFFOLDING.sub("", body[: found.start()] + body[found.end() :])
    try:
        drawing = saved_values.load_object(found["data"], _WHAT)
    except UnreadableError:
        return DrawnWords(text=written, warnings=[_UNREAD_DATA])
    return DrawnWords(text=join_blocks(written, _words(saved_values.inner(drawing, "raw") or drawing)), warnings=[])


def _words(drawing: Data) -> str:
    """Return the words on a drawing's pages. A page has its name as a heading unless it is the only one."""
    sheets = _sheets_of_first_version(drawing) or _sheets(drawing)
    if len(sheets) == 1:
        return boards.in_reading_order(sheets[0].cards)
    return join_blocks(*(sheet.text for sheet in sheets))


def _sheets(drawing: Data) -> list[BoardPage]:
    """Sort a drawing's shapes onto its pages. A shape in a frame or a group has its position from that."""
    stored = drawing.get("records") or drawing.get("store") or saved_values.inner(drawing, "document", "store")
    records = saved_values.objects(stored)
    by_id = {string(record, "id"): record for record in records}
    pages = [record for record in records if record.get("typeName") == "page"]
    pages.sort(key=lambda page: string(page, "index"))
    sheets = {string(page, "id"): BoardPage(name=string(page, "name")) for page in pages}
    for shape in records:
        if shape.get("typeName", "shape") != "shape":
            continue
        x = 0.0
        y = 0.0
        holder = shape
        visited = set()
        while holder and holder.get("typeName") != "page" and id(holder) not in visited:
            visited.add(id(holder))
            x += number(holder.get("x"))
            y += number(holder.get("y"))
            holder = by_id.get(string(holder, "parentId"), {})
        sheet = sheets.setdefault(string(holder, "id"), BoardPage(name=""))
        sheet.cards.append(Card(text=_shape_text(shape), x=x, y=y))
    return list(sheets.values())


def _sheets_of_first_version(drawing: Data) -> list[BoardPage]:
    """Read the older format, in which each page holds its shapes."""
    sheets = []
    for page in saved_values.objects(saved_values.inner(drawing, "document").get("pages")):
        cards = [whiteboards.card(shape) for shape in saved_values.objects(page.get("shapes"))]
        sheets.append(BoardPage(name=string(page, "name"), cards=cards))
    return sheets


def _shape_text(shape: Data) -> str:
    """Return a shape's text, a frame's name or an image's description, and the shape's link."""
    props = saved_values.inner(shape, "props")
    words = _rich_text(saved_values.inner(props, "richText")).strip("\n") or string(props, "text", "name", "altText")
    return join_blocks(words, boards.link(string(props, "url")))


def _rich_text(node: Data) -> str:
    """Return the text of a node of tldraw's editor, with a line to each paragraph."""
    if node.get("type") == "hardBreak":
        return "\n"
    if node.get("type") == "text":
        text = str(node.get("text", ""))
        for mark in saved_values.objects(node.get("marks")):
            address = boards.link(string(saved_values.inner(mark, "attrs"), "href"))
            if address:
                return f"[{text}]({address})"
        return text
    text = "".join(map(_rich_text, saved_values.objects(node.get("content"))))
    return text if text.endswith("\n") else text + "\n"
