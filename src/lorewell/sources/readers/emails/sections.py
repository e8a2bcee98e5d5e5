"""Fitting a text under a heading, so that a hit in it names the message or the attachment that it is from."""

from lorewell.text import markdown, markdown_writing

_DEEPEST_LEVEL = 6
_PROBE = "\n\n# probe"


def below(text: str, level: int) -> str:
    """Move a text's headings down, so that they all lie under a heading of this level.

    A line over dashes is a heading only by accident, as over a mail's signature, so an empty line is put between them.
    """
    # The empty line at the start keeps opening dashes from being read as front matter.
    lines = ["", *text.split("\n")]
    headings = markdown.headings("\n".join(lines))
    marked = [heading for heading in headings if heading.end - heading.line == 1]
    shift = max(level + 1 - min((heading.level for heading in marked), default=_DEEPEST_LEVEL), 0)
    for heading in headings:
        if heading.end - heading.line == 1:
            words = lines[heading.line].lstrip().lstrip("#")
            lines[heading.line] = "#" * min(heading.level + shift, _DEEPEST_LEVEL) + words
        else:
            lines[heading.end - 1] = "\n" + lines[heading.end - 1]
    return "\n".join(lines[1:])


def closed(text: str) -> str:
    """Return a text that does not swallow the heading after it, as one does that leaves a block of code open."""
    if "```" not in text and "~~~" not in text and "<" not in text:
        return text
    probed = "\n" + text + _PROBE
    headings = markdown.headings(probed)
    if headings and headings[-1].line == probed.count("\n"):
        return text
    return markdown_writing.fenced(text, "text")
