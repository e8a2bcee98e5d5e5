"""An example plugin for Lorewell: a reader for Org files, and an operation that lists their open tasks."""

import re
from dataclasses import dataclass

from lorewell.plugins import Context, Document, Effect, InputError, Reader, decode, operation

_HEADING = re.compile(r"(\*+) (.*)")
_TITLE = re.compile(r"#\+title: *(.*)", re.IGNORECASE)
_OPEN_TASK = re.compile(r"^#+ TODO (.*)", re.MULTILINE)
_DEEPEST_HEADING = 6


def read_org(data: bytes, name: str) -> Document:
    """Turn an Org file's headings into Markdown's, so that a hit says under which heading it stands."""
    text = decode(data)
    if text.startswith("-----BEGIN PGP MESSAGE-----"):
        raise InputError("it is encrypted")

    title = name
    lines = []
    for line in text.split("\n"):
        heading = _HEADING.fullmatch(line)
        title_line = _TITLE.fullmatch(line)
        if heading:
            level = min(len(heading[1]), _DEEPEST_HEADING)
            lines.append("#" * level + " " + heading[2])
        elif title_line:
            title = title_line[1]
            lines.append(title)
        elif line.startswith("# "):  # a comment, whose place is kept so that line numbers stay true
            lines.append("")
        else:
            lines.append(line)
    return Document(title=title, content="\n".join(lines), content_type="text/markdown", tags={"format": ["org"]})


org_reader = Reader(suffixes=[".org"], read=read_org)


@dataclass
class Task:
    """A heading that is marked TODO."""

    text: str
    file: str


@dataclass
class Tasks:
    """The result of `open_tasks`."""

    tasks: list[Task]


@operation(Effect.READ)
def open_tasks(context: Context, files: int = 100) -> Tasks:
    """List the TODO headings of the most recently changed Org files."""
    listing = context.call("list_items", {"tags": {"format": "org"}, "limit": files})
    tasks = []
    for entry in listing["results"]:
        item = context.call("get", {"id": entry["id"]})
        for text in _OPEN_TASK.findall(item["content"]):
            tasks.append(Task(text=text, file=item["path"] or item["id"]))
    return Tasks(tasks=tasks)
