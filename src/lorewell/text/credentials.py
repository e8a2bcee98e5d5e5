"""Masking the credentials in a command, its output or an error.

Hooks call this in short-lived processes. So a pattern is compiled, and the library of vendors' keys imported, only once
a text has shown a sign of needing it.
"""

from collections.abc import Sequence
from typing import Any

from lorewell.text import credential_keys, credential_values

MARKER = "[masked]"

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
        spans = sorted([*credential_keys.find(text), *credential_values.find(text)])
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
    masked = {}
    for key, value in data.items():
        if isinstance(value, str):
            masked[mask_data(key)] = mask_value(str(key), value)
        else:
            masked[mask_data(key)] = mask_data(value)
    return masked


def mask_value(name: str, value: str) -> str:
    """Mask a value that is kept apart from its name, such as a tag's."""
    value = mask(value)
    opening = f'"{name}": "'
    line = mask(f'{opening}{value}"')
    if line.startswith(opening) and line.endswith('"'):
        return line[len(opening) : -1]
    return value


def _with_markers(text: str, spans: list[credential_keys.Span]) -> str:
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
