"""Every exception that Lorewell raises on purpose.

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
    """Show a user's value in a message: quoted, short and on one line."""
    if not isinstance(value, str):
        text = repr(value)
        return text if len(text) <= width else text[:width] + "…"
    return repr(value if len(value) <= width else f"{value[: width // 2]}…{value[-width // 2 :]}")


def one_line(error: object, width: int = 200) -> str:
    """Shorten another library's message so that it fits inside one of ours."""
    text = " ".join(str(error).split()) or type(error).__name__
    return (text if len(text) <= width else text[:width] + "…").rstrip(".")


def suggest(word: str, choices: Iterable[str]) -> str:
    """Name the closest choice, or all of them when none is close."""
    from difflib import get_close_matches

    choices = sorted(choices)
    if close := get_close_matches(word[:100], choices, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {', '.join(choices)}." if choices else "Leave it out."


def some_of(names: list[str], shown: int = 3) -> str:
    """The first few names, and how many more there are."""
    more = len(names) - shown
    return ", ".join(names[:shown]) + (f" and {more:,} other{'s' * (more > 1)}" if more > 0 else "")
