"""Showing an agent's reply as it arrives: as Markdown in a terminal, and as it is in a pipe."""

import re
import sys
from typing import TYPE_CHECKING, Self

from lorewell.cli import terminal
from lorewell.core.types import Data

if TYPE_CHECKING:
    from rich.live import Live
    from rich.markdown import Markdown

_ITEM_REFERENCE = re.compile(r"\[\[(?P<id>[^\[\]|\n]+)\|(?P<title>[^\[\]\n]*)\]\]")
_ARGUMENTS_WIDTH = 100
_FAILURE_WIDTH = 200
_REDRAWS_PER_SECOND = 10


class ReplyPrinter:
    """Prints the events of one reply. With `silent`, it prints what the agent does but not what it says."""

    def __init__(self, *, silent: bool = False) -> None:
        self._silent = silent
        self._text = ""
        """What has been said since the last tool call."""
        self._live: Live | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._end_text()

    def show_event(self, event: Data) -> None:
        """Print one of the events that an agent emits."""
        if event["type"] == "text" and not self._silent:
            self.add_text(event["text"])
        elif event["type"] == "tool_call":
            self._end_text()
            terminal.note(f"→ {event['name']} {event['arguments'][:_ARGUMENTS_WIDTH]}")
        elif event["type"] == "tool_result" and not event["ok"]:
            terminal.note(f"  {event['name']} failed: {event['result'][:_FAILURE_WIDTH]}")
        elif event["type"] == "compacted":
            terminal.note("The earlier part of this conversation now goes to the model as notes.")

    def add_text(self, text: str) -> None:
        """Print more of the reply. In a terminal, all of it so far is drawn again and again as Markdown."""
        text = terminal.clean(text)
        self._text += text
        if not sys.stdout.isatty():
            print(text, end="", flush=True)
        elif self._live is None:
            from rich.console import Console
            from rich.live import Live

            console = Console(width=terminal.width())
            self._live = Live(console=console, get_renderable=self._as_markdown, refresh_per_second=_REDRAWS_PER_SECOND)
            self._live.start()

    def _end_text(self) -> None:
        """Finish the text so far, so that whatever comes next starts on a new line."""
        if self._live:
            self._live.stop()
        elif self._text:
            print(flush=True)
        self._live = None
        self._text = ""

    def _as_markdown(self) -> "Markdown":
        """Parse the text so far, with each `[[id|title]]` spelt out.

        It has a parser of its own, since Rich's takes `<word>` for HTML and hides it.
        """
        from markdown_it import MarkdownIt
        from rich.markdown import Markdown

        parser = MarkdownIt(options_update={"html": False}).enable(["strikethrough", "table"])
        markdown = Markdown("", hyperlinks=False)
        markdown.parsed = parser.parse(_ITEM_REFERENCE.sub(r"**\g<title>** (`\g<id>`)", self._text))
        return markdown
