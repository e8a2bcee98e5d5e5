"""Every exception that Lorewell raises on purpose, and the functions that word their messages.

LorewellError
├── InputError
│   └── LimitError
├── NotFoundError
├── ConflictError
├── DeniedError
├── SettingsError
├── StoreError
└── ProviderError
    ├── OutageError
    └── FetchError
"""

from collections.abc import Iterable

_LONGEST_MATCHED_WORD = 100


class LorewellError(Exception):
    """Something went wrong. The message is one line: the cause, then what to do next."""


class InputError(LorewellError):
    """An argument or a file is not acceptable as it stands."""


class LimitError(InputError):
    """Input is larger than a setting allows."""


class NotFoundError(LorewellError):
    """An item, path or job does not exist, or the caller may not see it."""


class ConflictError(LorewellError):
    """Someone else changed the item first."""


class DeniedError(LorewellError):
    """The caller lacks a grant."""


class SettingsError(LorewellError):
    """A setting is unknown, missing or malformed."""


class StoreError(LorewellError):
    """The store cannot be opened, read or written."""


class ProviderError(LorewellError):
    """A model, or a server elsewhere, refused a request or gave an unusable reply."""


class OutageError(ProviderError):
    """A provider cannot be used just now. The request is not at fault, so it may work later."""


class FetchError(ProviderError):
    """A page, paper or video could not be downloaded."""


class Cancelled(KeyboardInterrupt):
    """Raised from a progress callback to stop work in another thread, as Ctrl-C does in the main one."""


def quote(value: object, width: int = 80) -> str:
    """Show a user's value in a message: quoted, short and on one line. A long string keeps its start and its end."""
    if not isinstance(value, str):
        return _truncated(repr(value), width)
    if len(value) <= width:
        return repr(value)
    start = value[: width // 2]
    end = value[-width // 2 :]
    return repr(f"{start}…{end}")


def one_line(error: object, width: int = 200) -> str:
    """Shorten another library's message so that it fits inside one of ours."""
    text = " ".join(str(error).split()) or type(error).__name__
    return _truncated(text, width).rstrip(".")


def suggest(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that names the choice closest to a word, or all of them when none is close."""
    from difflib import get_close_matches

    choices = sorted(choices)
    if not choices:
        return "Leave it out."
    close = get_close_matches(word[:_LONGEST_MATCHED_WORD], choices, n=1)
    if close:
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(choices)}."


def as_sentence(text: str) -> str:
    """End a text with a full stop, unless it has its own closing mark."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: `1 file`, `1,200 files`."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def some_of(names: list[str], shown: int = 3) -> str:
    """List the first few names, and say how many more there are."""
    first_few = ", ".join(names[:shown])
    more = len(names) - shown
    if more <= 0:
        return first_few
    others = "other" if more == 1 else "others"
    return f"{first_few} and {more:,} {others}"


def _truncated(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    return text[:width] + "…"
