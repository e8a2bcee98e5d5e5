"""Putting into a page the style sheets and frames that a book or a web archive keeps beside it."""

from collections.abc import Callable

from lxml.html import HtmlElement

from lorewell.sources.readers.pages import trees

FindPart = Callable[[str], str]
"""Returns the text of the file that a page refers to by this address, or nothing if it is absent."""


def include(root: HtmlElement, find_part: FindPart) -> None:
    """Replace each link to a style sheet, and each frame, with its content. Frames inside frames are not followed."""
    included = set()
    for frame in list(root.iter("iframe", "frame")):
        address = frame.get("src", "")
        html = "" if address in included else find_part(address)
        included.add(address)
        if html:
            trees.replace_with_text(frame, "", "div")
            content = trees.body_of(trees.parse(html))
            content.tag = "div"
            frame.append(content)
    for link in list(root.iter("link")):
        if link.get("rel", "").lower() == "stylesheet":
            link.tag = "style"
            link.text = trees.without_controls(find_part(link.get("href", "")))
