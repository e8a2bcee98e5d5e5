"""Writing to the terminal: styled for a person, plain in a pipe. Stored text never acts as markup or escapes."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TextIO

import typer

from lorewell.core.types import Progress

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST = 110
_NARROWEST = 20
_SMALLEST_STAGE_IN_A_PIPE = 100
_PROGRESS_LINES_PER_STAGE = 5


def clean(text: str) -> str:
    """Replace the control characters in a text, except tabs and line breaks."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def style(
    text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False, to: TextIO | None = None
) -> str:
    """Return a text as one line that is safe to print, styled if `to`, or else standard output, shows styles."""
    line = clean(text).replace("\n", " ")
    if not line or not _shows_styles(to or sys.stdout):
        return line
    return typer.style(line, fg=colour, bold=bold or None, dim=dim or None)


def _shows_styles(stream: TextIO) -> bool:
    return stream.isatty() and not os.getenv("NO_COLOR") and os.getenv("TERM") != "dumb"


def wrapped(text: str, indent: str) -> str:
    """Return a text as one indented paragraph: filled to the window, or on one line in a pipe."""
    paragraph = " ".join(clean(text).split())
    if not sys.stdout.isatty():
        return indent + paragraph
    return textwrap.fill(paragraph, width(), initial_indent=indent, subsequent_indent=indent)


def width() -> int:
    """Return how many columns to fill: the window's, within what is easy to read."""
    available = shutil.get_terminal_size().columns - 1
    return max(min(available, _WIDEST), _NARROWEST)


def columns(*cells: str) -> str:
    """Join the cells that are not empty, with two spaces between them."""
    return "  ".join(filter(None, cells))


def print_table(rows: Iterable[tuple[str, str]]) -> None:
    """Print names and values in two columns, leaving out the rows that have no value."""
    filled = [(name, value) for name, value in rows if value]
    name_width = max((len(name) for name, _ in filled), default=0)
    for name, value in filled:
        print(style(name.ljust(name_width), dim=True), style(value), sep="  ")


def print_json(data: object) -> None:
    """Print data as indented JSON, with every control character escaped."""
    text = json.dumps(data, ensure_ascii=False, indent=2)
    print(_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text))


def print_file(text: str) -> None:
    """Print the text of a file. Outside a terminal it is written exactly, as UTF-8 whatever the locale."""
    if sys.stdout.isatty():
        print(clean(text), end="")
        return
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())


def print_markdown(text: str) -> None:
    """Print Markdown: rendered in a terminal, and as it is in a pipe."""
    if not sys.stdout.isatty():
        print(clean(text))
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console(width=width()).print(Markdown(clean(text), hyperlinks=False))


def note(message: str) -> None:
    """Print a dim line on standard error."""
    print(style(message, dim=True, to=sys.stderr), file=sys.stderr)


def labelled_note(label: str, message: str, colour: str | None = None) -> None:
    """Print a line on standard error that starts with a label, which is bold if it has a colour."""
    styled_label = style(label, colour, bold=bool(colour), to=sys.stderr)
    print(styled_label, style(message, to=sys.stderr), file=sys.stderr)


def warn(messages: Iterable[str]) -> None:
    """Print each message as a warning on standard error."""
    for message in messages:
        labelled_note("warning:", message, "yellow")


def error(message: str) -> None:
    """Print an error on standard error."""
    labelled_note("error:", message, "red")


def show_log(level: int, *, as_json: bool = False) -> None:
    """Print Lorewell's log from `level` up, and the web server's, on standard error with the time.

    As JSON, Lorewell's is printed from INFO up, and other libraries' messages are made JSON too.
    """
    import logging

    from lorewell.core.logs import JsonLines

    class CleanFormatter(logging.Formatter):
        """Writes a record as text without control characters."""

        def format(self, record: logging.LogRecord) -> str:
            return clean(super().format(record))

    handler = logging.StreamHandler()
    own_logger = logging.getLogger("lorewell")
    loggers = [own_logger, logging.getLogger("uvicorn")]
    if as_json:
        handler.setFormatter(JsonLines())
        own_logger.setLevel(logging.INFO)
        loggers.append(logging.getLogger())
    else:
        handler.setFormatter(CleanFormatter("%(asctime)s %(message)s", "%H:%M:%S"))
        own_logger.setLevel(level)
    for logger in loggers:
        logger.handlers = [handler]
        logger.propagate = False


def progress() -> AbstractContextManager[Progress]:
    """Return a context manager that gives a callback to show progress with: as bars, or in a pipe as lines."""
    if sys.stderr.isatty():
        return _progress_bars()
    return _progress_lines()


@contextmanager
def _progress_lines() -> Iterator[Progress]:
    """Give a callback that prints a line at each fifth of a long stage, and nothing for a short one."""
    last_fifths: dict[str, int] = {}

    def report(stage: str, done: int, total: int) -> None:
        if total < _SMALLEST_STAGE_IN_A_PIPE:
            return
        fifth = done * _PROGRESS_LINES_PER_STAGE // total
        if last_fifths.get(stage) != fifth:
            last_fifths[stage] = fifth
            note(f"{stage}: {done:,} of {total:,}")

    yield report


@contextmanager
def _progress_bars() -> Iterator[Progress]:
    """Give a callback that draws a bar for each stage. The bars vanish when the block ends."""
    from rich import progress as rich
    from rich.console import Console

    bars = rich.Progress(
        rich.TextColumn("{task.description:<13}"),
        rich.BarColumn(),
        rich.MofNCompleteColumn(),
        rich.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
    )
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
