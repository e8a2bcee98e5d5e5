"""Obsidian's canvases, in the format JSON Canvas."""

from urllib.parse import quote

from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.document import Document, Original
from lorewell.sources.readers.notes import boards
from lorewell.sources.readers.notes.boards import BoardPage, Card
from lorewell.sources.saved_values import number, string

_WHAT = "a canvas"


def read(original: Original) -> Document:
    """Read the loose cards, then each group under its label, then the arrows that have a label."""
    canvas = saved_values.load_object(original.text, _WHAT)
    if canvas and not {"nodes", "edges", "metadata"} & canvas.keys():
        raise saved_values.damaged(_WHAT, "it has no list of cards")
    nodes = saved_values.objects(canvas.get("nodes"))
    groups = [node for node in nodes if node.get("type") == "group" and string(node, "label")]
    groups.sort(key=lambda group: (number(group.get("y")), number(group.get("x"))))

    loose = BoardPage(name="")
    sheets = [BoardPage(name=string(group, "label")) for group in groups]
    for node in nodes:
        if node.get("type") != "group":
            around = [place for place, group in enumerate(groups) if _holds(group, node)]
            sheet = sheets[around[-1]] if around else loose  # of nested groups, the innermost starts last
            sheet.cards.append(Card(text=_text(node), x=number(node.get("x")), y=number(node.get("y"))))

    texts_by_id = {str(node.get("id")): _text(node) for node in nodes}
    arrows = []
    for edge in saved_values.objects(canvas.get("edges")):
        start = texts_by_id.get(str(edge.get("fromNode")), "")
        end = texts_by_id.get(str(edge.get("toNode")), "")
        arrows.append(boards.arrow(start, string(edge, "label"), end))
    return boards.document(original.stem, loose.text, *(sheet.text for sheet in sheets), *arrows)


def _text(node: Data) -> str:
    """Return what a card shows: its Markdown, a link to its file or its page, or a group's label."""
    file = string(node, "file")
    if file and "[" not in file and "]" not in file:
        return f"[[{file}{string(node, 'subpath')}]]"
    if file:  # a wiki-link cannot hold its brackets
        return f"[{file}]({quote(file)})"
    url = string(node, "url")
    return boards.link(url) or url or string(node, "text", "label")


def _holds(group: Data, node: Data) -> bool:
    """Say whether a card lies wholly within a group."""
    for position, size in (("x", "width"), ("y", "height")):
        offset = number(node.get(position)) - number(group.get(position))
        if offset < 0 or offset + number(node.get(size)) > number(group.get(size)):
            return False
    return True
