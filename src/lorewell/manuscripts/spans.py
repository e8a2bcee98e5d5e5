"""Formatted text, as every format of an export takes it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True, kw_only=True)
class StyledSpan:
    """A stretch of text that looks the same throughout."""

    text: str
    looks: frozenset[str] = frozenset()
    """Any of `italic`, `bold`, `underline`, `superscript`, `subscript`, `small_caps`, `struck` and `code`."""
    link: str = ""

    @staticmethod
    def merged(spans: Iterable["StyledSpan"]) -> list["StyledSpan"]:
        """Join the neighbours that look the same."""
        joined: list[StyledSpan] = []
        for span in spans:
            if joined and (joined[-1].looks, joined[-1].link) == (span.looks, span.link):
                joined[-1] = replace(span, text=joined[-1].text + span.text)
            else:
                joined.append(span)
        return joined
