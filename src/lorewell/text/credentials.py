"""Masking the credentials in a command, its output or an error.

Hooks call this in short-lived processes. So a pattern is compiled, and the library of vendors' keys imported, only once
a text has shown a sign of needing it.
"""

import re
from collections.abc import Sequence
from typing import Any

from lorewell.text import credential_keys, credential_places, credential_settings
from lorewell.text.credential_keys import Span

MARKER = "[masked]"

# A terminal's escape, as it is or as JSON, Python or a shell writes it.
_ESCAPES = ("\x1b[", r"\u001b[", r"\x1b[", r"\033[")
_COLOUR_CODE = r"(?:\x1b|\\u001b|\\x1b|\\033)\[[0-9;]{0,40}[mK]"
_LEAST_ECHOED = 8
_MOST_ECHOED = 20


def mask(text: str) -> str:
    """Replace each credential in a text with `MARKER`. A text without any is returned as it is."""
    return mask_together([text])[0]


def mask_together(texts: Sequence[str]) -> list[str]:
    """Mask some texts that belong together, such as a command and its output.

    A secret that shows in one is also masked wherever it recurs with nothing to tell it by.
    """
    masked = []
    secrets = []
    for text in texts:
        spans = sorted(_find(text))
        masked.append(_with_markers(text, spans))
        secrets += [text[start:end] for start, end in spans]
    for secret in _distinctive(secrets):
        masked = [text.replace(secret, MARKER) for text in masked]
    return masked


def mask_data(data: Any) -> Any:
    """Mask every text in some JSON data. A value is judged together with its key, as in {"password": "x"}."""
    if isinstance(data, str):
        return mask(data)
    if isinstance(data, list | tuple):
        return [mask_data(element) for element in data]
    if not isinstance(data, dict):
        return data
    return {mask_data(key): _mask_under(str(key), value) for key, value in data.items()}


def mask_value(name: str, value: str) -> str:
    """Mask a value that is kept apart from its name, such as a tag's."""
    value = mask(value)
    opening = f'"{name}": "'
    line = mask(f'{opening}{value}"')
    if line.startswith(opening) and line.endswith('"'):
        return line[len(opening) : -1]
    return value


def is_plainly_in(name: str) -> bool:
    """Say whether a name, such as an id, holds a credential beyond doubt.

    That is a vendor's key, the password of a URL, or what follows `password=` or the like. `auth:3f9a8b7c` is none.
    """
    if any(credential_keys.find(name)) or any(credential_places.find(name)):
        return True
    for start, end in credential_settings.find(name):
        before = name[:start].lower()
        if before.endswith("password=") or (before.endswith("=") and credential_keys.looks_random(name[start:end])):
            return True
    return False


def _mask_under(key: str, data: Any) -> Any:
    """Mask what a key of some JSON data holds. Each text in a list is judged with the key too."""
    if isinstance(data, str):
        return mask_value(key, data)
    if isinstance(data, list | tuple):
        return [_mask_under(key, element) for element in data]
    return mask_data(data)


def _find(text: str) -> list[Span]:
    """Find the credentials in a text, which is read as a terminal shows it: without its colour codes."""
    keys = list(credential_keys.find(text))
    if not any(escape in text for escape in _ESCAPES):
        return [*keys, *credential_settings.find(text), *credential_places.find(text)]

    places: list[int] = []  # where each character that is shown stands in the text
    done = 0
    for code in re.finditer(_COLOUR_CODE, text):
        places += range(done, code.start())
        done = code.end()
    places += range(done, len(text))
    shown = re.sub(_COLOUR_CODE, "", text)
    spans = [*credential_keys.find(shown), *credential_settings.find(shown), *credential_places.find(shown)]
    return keys + [(places[start], places[end - 1] + 1) for start, end in spans]


def _with_markers(text: str, spans: list[Span]) -> str:
    """Replace some sorted spans of a text. Those that overlap share a marker."""
    pieces = []
    done = 0
    for start, end in spans:
        if start >= done:
            pieces += [text[done:start], MARKER]
        done = max(done, end)
    pieces.append(text[done:])
    return "".join(pieces)


def _distinctive(secrets: list[str]) -> list[str]:
    """Choose the secrets that cannot be an ordinary word or number, as the password postgres is. Longest first."""
    chosen = []
    for secret in dict.fromkeys(secrets):
        has_digit = any(character.isdigit() for character in secret)
        if len(secret) >= _LEAST_ECHOED and has_digit and not secret.isdigit():
            chosen.append(secret)
    return sorted(chosen[:_MOST_ECHOED], key=len, reverse=True)
