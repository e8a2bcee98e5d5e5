"""What every reader takes, and what it gives."""

import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from lorewell.bibliography.records import LibraryReference
from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.core.types import Data, Kind
from lorewell.core.unicode_text import decode_as
from lorewell.sources.decoding import Encoding, encoding_of

_LONGEST_TITLE = 300


class UnreadableError(InputError):
    """A source cannot be read. The message is a clause about the source, such as "it needs a password"."""


@dataclass(frozen=True)
class Original:
    """A source's bytes, and what is known of them before they are read."""

    data: bytes
    name: str
    """The file's name, without its folder."""
    settings: Settings
    media_type: str = ""
    """The type that a server gave for a download."""
    charset: str = ""
    """The encoding that a server or an e-mail declared."""
    url: str = ""
    """Empty unless it was downloaded."""

    @property
    def text(self) -> str:
        """The bytes as text, decoded anew at each use."""
        return decode_as(self.data, self.encoding.name)

    @cached_property
    def encoding(self) -> Encoding:
        return encoding_of(self.data, self.charset or self.settings.legacy_encoding)

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @cached_property
    def suffix(self) -> str:
        """The name's last suffix, in lower case and with its dot."""
        return PurePosixPath(self.name).suffix.lower()


@dataclass(frozen=True)
class Turn:
    """One message in a conversation."""

    speaker: str
    text: str
    created: str = ""
    id: str = ""
    """Unique in its thread. Left empty, one is made from its words."""


@dataclass(frozen=True)
class Thread:
    """One conversation, of which a source may hold many."""

    title: str
    turns: list[Turn]
    id: str = ""
    """The same in every export that holds it. Left empty, its source's id serves."""
    link: str = ""


@dataclass(frozen=True, kw_only=True)
class Highlight:
    """Words that a reader has marked, as a PDF or an export of highlights has them. What is unknown is empty or 0."""

    text: str
    """Empty for a Kindle's note that belongs to no highlight."""
    comment: str = ""
    created: str = ""
    marked_by: str = ""
    style: str = ""
    """`underline`, `squiggly` or `strikeout`, if it is no plain highlight."""
    colour: str = ""
    """As CSS writes it: a name, or `#ffd400`."""
    tags: list[str] = field(default_factory=list)
    page: int = 0
    """In a PDF, its page, counted from 1."""
    before: str = ""
    """In a PDF, the words that precede it, which tell it from the same words elsewhere."""
    book: str = ""
    """In an export, the title of what it was marked in. The fields below describe that too."""
    authors: list[str] = field(default_factory=list)
    link: str = ""
    printed_page: str = ""
    location: str = ""
    """A Kindle's location, such as `140-142`."""


@dataclass(frozen=True)
class Document:
    """The text of a file or a page, with what the source says about itself."""

    title: str
    content: str
    content_type: str
    """A media type, such as `text/markdown` or `text/plain`. It decides how the content is cut into passages."""
    _: KW_ONLY
    kind: Kind = "docs"
    metadata: Data = field(default_factory=dict)
    tags: dict[str, list[str]] = field(default_factory=dict)
    created: str = ""
    threads: list[Thread] = field(default_factory=list)
    """The conversations that it holds. Each of their turns becomes an item."""
    warnings: list[str] = field(default_factory=list)
    """Clauses about the source, such as "its second sheet is hidden"."""
    references: list[LibraryReference] = field(default_factory=list)
    """The works that it lists, if it is a library's export. Each becomes an item."""
    highlights: list[Highlight] = field(default_factory=list)
    """What is marked in it, or what it lists as marked elsewhere. Each becomes an item."""


@dataclass(frozen=True)
class Reader:
    """A file format that another package adds, by naming this record in the entry-point group `lorewell.readers`.

    It is not used for a suffix that `reading.py` reserves, nor for a file that looks like a secret or a database.
    """

    suffixes: Sequence[str]
    """Each with its one dot, such as `[".org"]`. Case does not matter."""
    read: Callable[[bytes, str], Document]
    """Turns a file's bytes and name into a document. If it raises, that file is skipped and the cause is reported."""

    def __post_init__(self) -> None:
        if not all(re.fullmatch(r"\.[^.]+", suffix) for suffix in self.suffixes):
            raise ValueError(f"a reader's suffixes must be a list such as ['.org'], not {self.suffixes!r}")


def as_title(text: object) -> str:
    """Return a value as one line that is short enough for a title. None gives an empty one."""
    words = str(text or "").split()
    return " ".join(words)[:_LONGEST_TITLE]


def without_empty(**fields: object) -> Data:
    """Return the fields that have a value, for a document's metadata."""
    return {name: value for name, value in fields.items() if value}


def join_blocks(*blocks: str) -> str:
    """Join blocks of Markdown with an empty line between them, leaving out the blank ones."""
    return "\n\n".join(block.strip("\n") for block in blocks if block.strip())
