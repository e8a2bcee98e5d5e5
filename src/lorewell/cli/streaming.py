"""Showing an agent's reply as it arrives: as Markdown in a terminal, and as it is in a pipe."""

import re
import sys
from typing import TYPE_CHECKING, Self

from lorewell.cli import terminal
from lorewell.core.types import Data

if TYPE_CHECKING:
    from rich.live import Live
    from rich.markdown import Markdown

_REFERENCE = re.compile(r"\[\[([^\[\]|\n]+)\|([^\[\]\n]*)\]\]")


class Stream:
    def __init__(self, *, silent: bool = False) -> None:
        self._silent, self._text = silent, ""
        self._live: Live | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end_text()

    def show(self, event: Data) -> None:
        if event["type"] == "text" and not self._silent:
            self._write(terminal.clean(event["text"]))
        elif event["type"] == "tool_call":
            self._end_text()
            terminal.note(f"→ {event['name']} {event['arguments'][:100]}")
        elif event["type"] == "tool_result" and not event["ok"]:
            terminal.note(f"  {event['name']} failed: {event['result'][:200]}")
        elif event["type"] == "compacted":
            terminal.note("The earlier part of this conversation now goes to the model as notes.")

    def _write(self, text: str) -> None:
        self._text += text
        if not sys.stdout.isatty():
            print(text, end="", flush=True)
            return
        from rich.console import Console
        from rich.live import Live

        if self._live is None:
            drawn = lambda: _markdown(self._text)  # noqa: E731
            self._live = Live(console=Console(width=terminal.width()), get_renderable=drawn, refresh_per_second=10)
            self._live.start()

    def _end_text(self) -> None:
        if self._live:
            self._live.stop()
        elif self._text:
            print(flush=True)
        self._live, self._text = None, ""


def _markdown(text: str) -> "Markdown":
    """Rich's own parser takes `<word>` for HTML, and hides it."""
    from markdown_it import MarkdownIt
    from rich.markdown import Markdown

    drawn, parser = Markdown("", hyperlinks=False), MarkdownIt(options_update={"html": False})
    drawn.parsed = parser.enable(["strikethrough", "table"]).parse(_REFERENCE.sub(r"**\2** (`\1`)", text))
    return drawn
