"""What every reader takes, and what it gives."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.core.types import Data, Kind
from lorewell.sources.decoding import decode

_LONGEST_TITLE = 300


class UnreadableError(InputError):
    """Its message is a clause about the source, such as "it needs a password"."""


@dataclass(frozen=True)
class Original:
    """A source's bytes, and what is known of them beforehand."""

    data: bytes
    name: str
    settings: Settings
    media_type: str = ""
    charset: str = ""
    url: str = ""

    @property
    def text(self) -> str:
        return decode(self.data, self.charset)

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


@dataclass(frozen=True)
class Turn:
    speaker: str
    text: str
    created: str = ""
    id: str = ""
    """Unique in its thread. Left empty, one is made from its words."""


@dataclass(frozen=True)
class Thread:
    title: str
    turns: list[Turn]
    id: str = ""
    """The same in every export that holds it. Left empty, its source's id serves."""
    link: str = ""


@dataclass(frozen=True)
class Document:
    title: str
    content: str
    content_type: str
    kind: Kind = "docs"
    metadata: Data = field(default_factory=dict)
    tags: dict[str, list[str]] = field(default_factory=dict)
    created: str = ""
    threads: list[Thread] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Clauses about the source, like an `UnreadableError`'s."""


def title_of(text: object) -> str:
    return " ".join(str(text or "").split())[:_LONGEST_TITLE]


def known(**fields: object) -> Data:
    """The fields that have a value."""
    return {name: value for name, value in fields.items() if value}


def blocks(*pieces: str) -> str:
    return "\n\n".join(piece.strip("\n") for piece in pieces if piece.strip())
