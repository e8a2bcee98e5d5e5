"""Org, the markup of Emacs and of some Logseq graphs. It is stored as it is, and read by way of Markdown."""

import re

CONTENT_TYPE = "text/org"

_HEADING = re.compile(r"(\*+) +(.*?)(?:[ \t]+:[\w@#%:]+:)?")
_BLOCK_START = re.compile(r"#\+begin_(src|example|export|comment|query)\b", re.IGNORECASE)
_COMMENT = re.compile(r"#(?: |$)")
_VERBATIM = re.compile(r"(?<![^\s(])([~=])(\S|\S.{0,200}?\S)\1(?!\w)")
_LINK = re.compile(r"\[\[([^\[\]]+)\](?:\[([^\[\]]*)\])?\]")
_ADDRESS = re.compile(r"[a-z][a-z+-]*:(?! )|\.{0,2}/")
_DEEPEST_HEADING = 6


def as_markdown(text: str) -> str:
    """Write an Org text's headings, links and prose as Markdown, line for line. Code and comments are left blank."""
    lines = []
    end_of_block = ""
    for written in text.split("\n"):
        line = written.strip()
        block_start = _BLOCK_START.match(line)
        heading = _HEADING.fullmatch(written.rstrip())
        if end_of_block:
            if line.lower().startswith(end_of_block):
                end_of_block = ""
            lines.append("")
        elif block_start:
            end_of_block = f"#+end_{block_start[1].lower()}"
            lines.append("")
        elif heading:
            marks = "#" * min(len(heading[1]), _DEEPEST_HEADING)
            lines.append(f"{marks} {_inline(heading[2])}")
        elif _COMMENT.match(line) or not line.strip("-="):  # in Markdown, a rule would underline a heading
            lines.append("")
        else:
            lines.append(_inline(line))
    return "\n".join(lines)


def _inline(line: str) -> str:
    """Write the links and the verbatim text of one line as Markdown."""
    return _LINK.sub(_link, _VERBATIM.sub(r"`\2`", line))


def _link(match: re.Match[str]) -> str:
    """Write a link to a file or an address as a Markdown link, and one to a page as a wiki-link."""
    target = match[1]
    label = match[2] or target
    if target.startswith(("*", "#")):  # it leads to a heading of the same file
        return label
    if _ADDRESS.match(target):
        address = target.removeprefix("file:").partition("::")[0]
        return f"[{label}](<{address}>)"
    if match[2]:
        return f"[[{target}|{label}]]"
    return match[0]
