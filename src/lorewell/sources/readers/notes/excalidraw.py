"""Excalidraw's drawings: its own JSON files, and the notes in which its Obsidian plugin saves them."""

import re
from collections.abc import Collection

from lorewell.core.errors import LimitError
from lorewell.core.settings import Settings
from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.sources.readers.notes import boards, lz_string
from lorewell.sources.readers.notes.boards import Card, DrawnWords
from lorewell.sources.saved_values import number, string
from lorewell.text.front_matter import FrontMatter

_WHAT = "an Excalidraw drawing"
_MARK = re.compile(r"^excalidraw-plugin:", re.MULTILINE)
_SCENE = re.compile(
    r'^(?:#+ Drawing\s*^|(?=```compressed-json|```json\s*\{\s*"type": ?"excalidraw"))'
    r"```(?P<form>compressed-json|json)(?P<scene>.*?)(?:```[ \t]*(?:%%)?$|\Z)",
    re.DOTALL | re.MULTILINE,
)
_BANNER = re.compile(r"^==⚠.*\n?", re.MULTILINE)
_START_OF_DATA = re.compile(r"^(?:%%\s*)?#+ (?:Excalidraw Data|Text Elements)[ \t]*$", re.MULTILINE)
_SCAFFOLDING = re.compile(
    r"^(?:%%|#+ (?:Excalidraw Data|Text Elements|Element Links|Embedded [Ff]iles))[ \t]*$"
    r"|%%\*\*\*>>>text element-link:|<<<\*\*\*%%",
    re.MULTILINE,
)
_ID_AFTER_TEXT = re.compile(r"(?:^| )\^(?!\d{1,7}\b|\w\b)([\w!-]{2,40})[ \t]*$", re.MULTILINE)  # not a power
_START_OF_LINKS = re.compile(r"^#+ (?:Element Links|Embedded [Ff]iles)[ \t]*$", re.MULTILINE)
_ID_BEFORE_LINK = re.compile(r"^([\w-]+): +", re.MULTILINE)
_UNREAD_SCENE = "its drawing's data is damaged, so only the text above it was read; save it again from Excalidraw"


def read(original: Original) -> Document:
    """Read a drawing's texts, the names of its frames, and its links."""
    scene = saved_values.load_object(original.text, _WHAT)
    return boards.document(original.name.partition(".excalidraw")[0], _words(scene, known_ids=()))


def is_note(name: str, front: FrontMatter) -> bool:
    """Say whether a Markdown file is a drawing that the Obsidian plugin has saved."""
    if name.lower().endswith(".excalidraw.md"):
        return True
    return "excalidraw-plugin" in front.text and _MARK.search(front.text) is not None


def words_of_note(body: str, settings: Settings) -> DrawnWords:
    """Read what is written on the back of a drawing, the texts and links that the plugin lists, and any others.

    The list counts for more than the drawing's data, as the plugin updates the data from it.
    """
    found = _SCENE.search(body)
    written = _BANNER.sub("", body[: found.start()] if found else body)
    after = body[found.end() :].strip().removeprefix("%%") if found else ""
    start = _START_OF_DATA.search(written)
    back = written[: start.start()] if start else written.rstrip().removesuffix("%%")
    listed = written[start.start() :] if start else ""

    texts, *link_lists = _START_OF_LINKS.split(listed)
    known_ids = set(_ID_AFTER_TEXT.findall(texts))
    blocks = [back, _ID_AFTER_TEXT.sub("", _SCAFFOLDING.sub("", texts))]
    for link_list in link_lists:
        for line in _ID_BEFORE_LINK.sub("", _SCAFFOLDING.sub("", link_list)).split("\n"):
            blocks.append(boards.link(line.strip()) or line)
    text = re.sub(r"\n{3,}", "\n\n", join_blocks(*blocks))

    try:
        scene = _scene(found, settings) if found else {}
    except LimitError:
        raise
    except (ValueError, UnreadableError):
        return DrawnWords(text=join_blocks(text, after), warnings=[_UNREAD_SCENE])
    return DrawnWords(text=join_blocks(text, _words(scene, known_ids, known_text=text), after), warnings=[])


def _scene(found: re.Match[str], settings: Settings) -> Data:
    """Parse the block that holds a drawing's data."""
    text = found["scene"]
    if found["form"] == "compressed-json":
        text = lz_string.unpack(text, settings)
    return saved_values.load_object(text, _WHAT)


def _words(scene: Data, known_ids: Collection[str], known_text: str = "") -> str:
    """Return the words and links of a drawing's elements, but for those that its note has given already."""
    known_paragraphs = set(known_text.split("\n\n"))
    cards = []
    for element in saved_values.objects(scene.get("elements")):
        if element.get("isDeleted") or string(element, "id") in known_ids:
            continue
        # `text` has line breaks where it is wrapped, even within a word.
        words = string(element, "rawText", "originalText", "text", "name")
        link = boards.link(string(element, "link"))
        parts = [words] if link in words else [words, link]
        new = [part for part in parts if part not in known_paragraphs]
        cards.append(Card(text=join_blocks(*new), x=number(element.get("x")), y=number(element.get("y"))))
    return boards.in_reading_order(cards)
