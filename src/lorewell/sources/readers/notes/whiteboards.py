"""Logseq's whiteboards and PDF highlights, which it saves as EDN, the data notation of Clojure."""

import json
import re

from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.document import Document, Original, as_title, join_blocks
from lorewell.sources.readers.notes import boards
from lorewell.sources.readers.notes.boards import Card
from lorewell.sources.saved_values import number, string
from lorewell.text import embedded_data, logseq_names

_WHAT = "a Logseq whiteboard"
_START = re.compile(r"\s*\{\s*:(?:blocks|pages)\b")
_START_OF_HIGHLIGHTS = re.compile(r"\s*\{\s*:highlights\b")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|;.*|[\[\](){}]|[^\s,\[\](){}";]+')
_UUID = re.compile(embedded_data.UUID)


def is_whiteboard(text: str) -> bool:
    """Say whether some EDN is a whiteboard, and not settings or a PDF's highlights."""
    return _START.match(text) is not None and ("whiteboard" in text or ":block/" in text)


def read(original: Original, text: str) -> Document:
    """Read the words of a whiteboard's shapes, links to the pages that it shows, and its own blocks."""
    board = _parse(text)
    cards = []
    own_blocks = []
    for block in saved_values.objects(board.get("blocks")):
        shape = saved_values.inner(block, "block/properties", "logseq.tldraw.shape")
        if shape:
            cards.append(card(shape))
        else:
            own_blocks.append(string(block, "block/content"))
    names = [string(page, "block/original-name") for page in saved_values.objects(board.get("pages"))]
    title = as_title("".join(names[:1])) or logseq_names.page_name(original.stem)
    return boards.document(title, boards.in_reading_order(cards), *own_blocks)


def is_highlights(text: str) -> bool:
    """Say whether some EDN is the highlights that Logseq keeps beside a PDF."""
    return _START_OF_HIGHLIGHTS.match(text) is not None


def read_highlights(original: Original, text: str) -> Document:
    """Read the highlighted words, without their places on the page."""
    highlights = saved_values.objects(_parse(text).get("highlights"))
    quotations = [string(saved_values.inner(highlight, "content"), "text") for highlight in highlights]
    return boards.document(original.stem, *quotations)


def card(shape: Data) -> Card:
    """Return the words and links of a shape, as tldraw's first version has them, on which Logseq builds."""
    references = shape.get("refs")
    pages = [string(shape, "pageId"), *(references if isinstance(references, list) else [])]
    page_links = [f"[[{page}]]" for page in pages if page and not _UUID.fullmatch(str(page))]  # that would be a block
    text = join_blocks(string(shape, "text", "label"), *page_links, boards.link(string(shape, "url")))
    point = shape.get("point")
    if isinstance(point, list) and len(point) > 1:
        return Card(text=text, x=number(point[0]), y=number(point[1]))
    return Card(text=text)


def _parse(text: str) -> Data:
    """Parse an EDN map. Keywords lose their colon, tags are dropped, and whatever is not a collection becomes text."""
    open_collections: list[list[object]] = [[]]
    openers = []
    previous = ""
    for token in _TOKEN.findall(text):
        if token in ("{", "[", "("):
            openers.append("#{" if previous == "#" else token)
            open_collections.append([])
        elif token in ("}", "]", ")"):
            if not openers:
                raise saved_values.damaged(_WHAT, "a bracket is closed that was not opened")
            values = open_collections.pop()
            is_map = openers.pop() == "{"
            open_collections[-1].append(_as_map(values) if is_map else values)
        elif not token.startswith(("#", ";")):
            open_collections[-1].append(_atom(token))
        previous = token
    if openers:
        raise saved_values.damaged(_WHAT, "it breaks off")
    return saved_values.objects(open_collections[0])[0]


def _as_map(keys_and_values: list[object]) -> Data:
    return dict(zip(map(str, keys_and_values[::2]), keys_and_values[1::2], strict=False))


def _atom(token: str) -> str:
    """Return the text of a string, a keyword or a number. `nil` has none."""
    if token == "nil":
        return ""
    if not token.startswith('"'):
        return token.removeprefix(":")
    try:
        return str(json.loads(token, strict=False))
    except ValueError:  # an escape that JSON lacks
        return token[1:-1]
