"""Writing to the terminal: styled for a person, plain in a pipe. Stored text never acts as markup or escapes."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

import typer

from lorewell.core.types import Progress

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST = 110
_WORTH_A_LINE = 100  # in a pipe, a stage smaller than this passes without a word


def clean(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def style(
    text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False, to: TextIO | None = None
) -> str:
    """One line of text, safe to print."""
    text = clean(text).replace("\n", " ")
    if not (text and (to or sys.stdout).isatty()) or os.getenv("NO_COLOR") or os.getenv("TERM") == "dumb":
        return text
    return typer.style(text, fg=colour, bold=bold or None, dim=dim or None)


def wrapped(text: str, indent: str) -> str:
    """Text as one paragraph: filled to the window, or on one line in a pipe."""
    text = " ".join(clean(text).split())
    if not sys.stdout.isatty():
        return indent + text
    return textwrap.fill(text, width(), initial_indent=indent, subsequent_indent=indent)


def width() -> int:
    return max(min(shutil.get_terminal_size().columns - 1, _WIDEST), 20)


def table(rows: Iterable[tuple[str, str]]) -> None:
    rows = [(name, value) for name, value in rows if value]
    widest = max((len(name) for name, _ in rows), default=0)
    for name, value in rows:
        print(style(name.ljust(widest), dim=True), style(value), sep="  ")


def print_json(data: object) -> None:
    text = json.dumps(data, ensure_ascii=False, indent=2)
    print(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def print_markdown(text: str) -> None:
    if not sys.stdout.isatty():
        print(clean(text))
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console(width=width()).print(Markdown(clean(text), hyperlinks=False))


def note(message: str) -> None:
    print(style(message, dim=True, to=sys.stderr), file=sys.stderr)


def aside(label: str, message: str, colour: str | None = None) -> None:
    print(style(label, colour, bold=bool(colour), to=sys.stderr), style(message, to=sys.stderr), file=sys.stderr)


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        aside("warning:", message, "yellow")


def error(message: str) -> None:
    aside("error:", message, "red")


def show_log(level: int, *, as_json: bool = False) -> None:
    """Print the log on standard error, with the time."""
    import logging

    from lorewell.core.logs import JsonLines

    class Plain(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            return clean(super().format(record))

    handler, log = logging.StreamHandler(), logging.getLogger("lorewell")
    handler.setFormatter(JsonLines() if as_json else Plain("%(asctime)s %(message)s", "%H:%M:%S"))
    for each in (log, logging.getLogger("uvicorn"), *[logging.getLogger()] * as_json):
        each.handlers, each.propagate = [handler], False
    log.setLevel(logging.INFO if as_json else level)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress() -> Iterator[Progress]:
    """A bar for each stage; in a pipe, a line at each fifth of a long one."""
    if not sys.stderr.isatty():
        fifths: dict[str, int] = {}

        def report(stage: str, done: int, total: int) -> None:
            if total >= _WORTH_A_LINE and fifths.get(stage) != (fifth := done * 5 // total):
                fifths[stage] = fifth
                note(f"{stage}: {done:,} of {total:,}")

        yield report
        return

    from rich import progress as rich
    from rich.console import Console

    columns = rich.TextColumn("{task.description:<13}"), rich.BarColumn(), rich.MofNCompleteColumn()
    bars = rich.Progress(*columns, rich.TimeRemainingColumn(), console=Console(stderr=True), transient=True)
    tasks: dict[str, rich.TaskID] = {}

    def draw(stage: str, done: int, total: int) -> None:
        if stage not in tasks:
            bars.start()
            tasks[stage] = bars.add_task(stage, total=total)
        bars.update(tasks[stage], completed=done, total=total)

    try:
        yield draw
    finally:
        if tasks:
            bars.stop()
