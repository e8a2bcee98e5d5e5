"""The values that every layer shares."""

import hashlib
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Literal, TypeAlias, get_args

from lorewell.core.clients import CLIENTS

Kind: TypeAlias = Literal[
    "note", "docs", "code", "errors", "decisions", "standards", "reviews", "conversation", "commits"
]
KINDS: tuple[Kind, ...] = get_args(Kind)

Domain: TypeAlias = Literal["coding", "security", "workflow", "architecture"]
Order: TypeAlias = Literal["updated", "accessed", "created"]
SortField: TypeAlias = Literal["author", "year", "title", "venue", "added", "read"]
Data: TypeAlias = dict[str, Any]
TagMap: TypeAlias = dict[str, str | list[str]]

Progress: TypeAlias = Callable[[str, int, int], None]
"""Told the name of a stage, how much of it is done, and its total."""


def no_progress(stage: str, done: int, total: int) -> None:
    """Ignore how far some work has come. Work that is given this need not count its total first."""


MARKDOWN = "text/markdown"
PLAIN = "text/plain"
YAML = "text/x-yaml"
MAX_ID_LENGTH = 1024

# How the ids of each family of dot-prefixed items start.
STATE_PREFIX = ".state/"
META_PREFIX = ".meta/"
STANDARD_PREFIX = ".standard/"
AGENT_PREFIX = ".agent/"
DIMENSION_PREFIX = ".tag/dimension/"
DEFINITION_PREFIXES = (STATE_PREFIX, META_PREFIX, STANDARD_PREFIX, AGENT_PREFIX, ".tag/", ".prompt/")
GENERATED_ID_PREFIX = "%"
"""How the id starts that is made from a note's text when its writer gives none."""
LINK_ORIGIN_PREFIX = "links:"
"""How the origin starts of an edge that comes from a link in its item's text."""
SOURCE_ORIGIN = "source"
"""The origin of the tags that come from a file or a page itself, such as those in a note's front matter."""
COMMIT_PREFIX = "commit:"
"""How a commit's id starts."""
COMMIT_ORIGIN = "git"
"""The origin of the edges from a commit to its files."""
TOUCHES = "touches_file"
"""The key of those edges."""

PINNED = "pinned"
"""The key of the tag that pins an item. Its value is whoever pinned it."""
MOST_PINS = 10
CAPTURED = "captured"
"""The key of the tag on what was taken from an agent's session, until someone keeps it. Its value is the client."""
SESSION_PREFIX = "session:"
"""How the id starts of the record of a coding agent's session."""
NOW = "now"
"""The id of the item that says what its user is working on."""
ACCOUNT_TOKEN_PREFIX = "lw_"
"""How an account's token starts, and never the owner's."""
CHECK_HEADING = "\n\n## Machine check\n\n"
"""In a decision, what stands before its machine check."""
KEY_AND_COMPARISON = re.compile(r"(?P<key>[^<>=!≤≥]+)(?P<test>(?:[<>≤≥]|!=).*)", re.DOTALL)
"""A filter that is written in one piece, such as `year>=2003`."""

_ROOM_FOR_HASH = 64
_ID_HASH_LENGTH = 16
_LABEL_WIDTH = 80
_FALSE_WORDS = ("false", "no", "0", "off")


def fold(text: str) -> str:
    """Return the form in which tag keys and values are compared: trimmed, without case, and normalised."""
    return unicodedata.normalize("NFC", text.strip().casefold())


def time_read(created: str, updated: str, accessed: str) -> str | None:
    """Return when an item with these times was last read; None if `accessed` is still the time of its first write."""
    if accessed <= created or accessed == updated:
        return None
    return accessed


def now_of(actor: str) -> str:
    """Return the id of one person's `now`, in a store that several share."""
    return f"{NOW}:{actor.replace('@', '%40')}"


def storable(text: str) -> str:
    """Return text from outside without the NULs and lone surrogates that a database refuses."""
    text = text.replace("\0", "")
    if text.isascii():
        return text
    return text.encode(errors="replace").decode()


def shortened_id(uri: str) -> str:
    """Return a URI as an id. One that is too long is cut, and ends in a hash of the whole so that it stays unique."""
    if len(uri) <= MAX_ID_LENGTH:
        return uri
    start = uri[: MAX_ID_LENGTH - _ROOM_FOR_HASH]
    digest = hashlib.sha256(uri.encode()).hexdigest()
    return f"{start}#{digest[:_ID_HASH_LENGTH]}"


class State(StrEnum):
    """Whether an item is really there. Searches and lists show only live ones."""

    LIVE = "live"
    MISSING = "missing"  # its file has vanished
    STUB = "stub"  # only the target of an edge


@dataclass(frozen=True)
class Tag:
    """One value of one key. With an `edge_id` it is an edge, and `value` is the id of its target."""

    key: str
    value: str
    origin: str = "person"
    """`person`, `agent`, or the name of whatever derived it from the content."""
    edge_id: str | None = None
    explanation: str = ""

    @property
    def derived(self) -> bool:
        """Whether it was drawn from the content, rather than given by a person or an agent."""
        return self.origin not in ("person", "agent")

    def to_data(self) -> Data:
        """Return it in the form that is stored, which `Tag(**data)` reads."""
        return {
            "key": self.key,
            "value": self.value,
            "origin": self.origin,
            "edge_id": self.edge_id,
            "explanation": self.explanation,
        }


@dataclass(frozen=True)
class Mirror:
    """The URL behind an item, or its file in one checkout, as it was when last read."""

    uri: str
    root: str = ""
    """The URI of the checkout's top folder; empty for a URL or an upload."""
    path: str = ""
    """Relative to that folder."""
    signature: str = ""
    """Size and times, which show without reading the file that it has not changed."""
    digest: str = ""
    named: bool = False
    """Whether it was added by its own name, which no ignore rule overrides."""
    inode: str = ""
    """The file system's number for the file, which a rename keeps."""
    fields: str = ""
    """The keys of the item's metadata that came from the source, one to a line. The others are someone's own."""
    checkout: str = ""
    """The id of the checkout; empty for a URL or an upload."""
    present: bool = True
    """False if the checkout lacks the file."""
    variant: str = ""
    """Names the file's text, if that differs from the item's own."""
    reader_version: int = 0
    """The version of the readers that made its text."""

    def is_rereading_of(self, earlier: "Mirror | None") -> bool:
        """Tell whether it has the very bytes that older readers have read before."""
        if earlier is None or not self.digest:
            return False
        return earlier.digest == self.digest and earlier.reader_version < self.reader_version

    @property
    def relative_uri(self) -> str:
        """What follows its checkout's root in its URI. Unlike `path`, it is exact for any name."""
        return self.uri.removeprefix(self.root)


@dataclass(frozen=True, kw_only=True)
class Header:
    """An item without its long fields."""

    id: str
    key: int = 0
    """The store's number for the item; 0 until it is saved."""
    kind: Kind = "note"
    project: str = ""
    state: State = State.LIVE
    version: int = 0
    title: str = ""
    summary: str = ""
    summary_method: str = "opening"
    """`given` by a writer, the text's own `opening`, or how it was derived."""
    link: str = ""
    content_type: str = MARKDOWN
    author: str = ""
    created: str = ""
    updated: str = ""
    accessed: str = ""
    tags: tuple[Tag, ...] = ()
    mirror: Mirror | None = None
    parent_key: int | None = None
    """Set for a part."""

    @property
    def label(self) -> str:
        """Its title, or the start of its summary if it has none."""
        return self.title or self.summary[:_LABEL_WIDTH]

    @property
    def hidden(self) -> bool:
        """Whether it is a dot-prefixed item, which searches and lists leave out unless asked."""
        return self.id.startswith(".")

    @property
    def path(self) -> str | None:
        """Its file's place in its repository or folder; None if it has no file."""
        if self.mirror is None:
            return None
        return self.mirror.path or None

    @property
    def is_source(self) -> bool:
        """Whether it is a file or code. A citation follows moved text only into those, not into a note quoting it."""
        return self.kind == "code" or self.path is not None

    @property
    def is_captured(self) -> bool:
        """Whether it was taken from an agent's session, and nobody has kept it. A user's own such tag is no mark."""
        return any(client in CLIENTS for client in self.values(CAPTURED))

    @property
    def has_own_text(self) -> bool:
        """Whether its text is written here, and does not follow a file, a URL or a commit."""
        return self.mirror is None and self.kind != "commits"

    def values(self, key: str) -> list[str]:
        """Return the item's values for a tag key, in order."""
        return [tag.value for tag in self.tags if tag.key == key]

    def flag(self, key: str) -> bool | None:
        """Read a tag's first value as yes or no; None if the item lacks the tag."""
        values = self.values(key)
        if not values:
            return None
        return fold(values[0]) not in _FALSE_WORDS

    def tag_map(self) -> TagMap:
        """Return the tags as callers see them: with kind and project, and a single value as a string."""
        grouped: dict[str, list[str]] = {"kind": [self.kind]}
        if self.project:
            grouped["project"] = [self.project]
        for tag in self.tags:
            grouped.setdefault(tag.key, []).append(tag.value)
        shown: TagMap = {}
        for key, values in grouped.items():
            shown[key] = values[0] if len(values) == 1 else values
        return shown


@dataclass(frozen=True, kw_only=True)
class Item(Header):
    """A note, a file, a page or anything else that the store holds under an id."""

    content: str = ""
    notes: str = ""
    metadata: Data = field(default_factory=dict)


@dataclass(frozen=True)
class Location:
    """Where a passage stands in its item. Lines count from 1 and include both ends."""

    start_line: int
    end_line: int
    heading: str = ""
    """The path of headings above it, or the symbol that it belongs to."""
    field: str = "content"
    """`content`, `notes` or `summary`."""
    page: int | None = None
    """A PDF's page or a slide, counted from 1."""
    seconds: int | None = None
    """The time in a recording."""
    page_label: str | None = None
    """What is printed on that page, if the PDF or its record says, and it is not simply that number."""


@dataclass(frozen=True)
class Passage:
    """A piece of an item's text, which a search can find by itself."""

    text: str
    location: Location
    names: tuple[str, ...] = ()
    """The functions and classes defined in it."""


@dataclass(frozen=True, kw_only=True)
class PathPattern:
    """Which files a glob asks for, by their paths in their source."""

    regex: str
    start: str = ""
    """What all of those paths start with, which an index can look up."""
    checkouts: tuple[str, ...] = ()
    """If any are given, the file must be in one of them."""


@dataclass(frozen=True, kw_only=True)
class FileType:
    """A type of file, such as PDF."""

    suffix: str
    """In lower case, with its dot."""
    content_type: str = ""
    """That of a download of this type, which has no path to go by."""


@dataclass(frozen=True, kw_only=True)
class TagChoice:
    """The values of a tag of which an item must have one, such as the years that are in a range."""

    key: str
    values: tuple[str, ...]
    """Folded."""


@dataclass(frozen=True, kw_only=True)
class TimeRange:
    """When an item must have been added, or last read. Either end may be left open."""

    event: Literal["added", "read"]
    since: str = ""
    until: str = ""
    """The first moment that is too late."""

    def includes(self, moment: str | None) -> bool:
        """Say whether a moment is in the range. None stands for never."""
        if moment is None or moment < self.since:
            return False
        return not self.until or moment < self.until


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Which items a search or a list may return. Every condition must hold."""

    tags: tuple[tuple[str, str], ...] = ()
    tag_choices: tuple[TagChoice, ...] = ()
    times: tuple[TimeRange, ...] = ()
    heirs: tuple[str, ...] = ()
    """The keys of the edges by which an item passes for the tags of its target, as a PDF does for its record's."""
    sources: tuple["Filter", ...] = ()
    """The sources that someone has chosen. An item must pass each of these filters too."""
    alternatives: tuple["Filter", ...] = ()
    """If there are any, an item must pass one of these filters too."""
    kinds: tuple[Kind, ...] = ()
    project: str | None = None
    shared_kinds: tuple[Kind, ...] = ()
    """Kinds whose items without a project pass the `project` condition too."""
    prefix: str = ""
    folders: tuple[str, ...] = ()
    """A file passes the `prefix` condition too if its URI or its path starts with one of these."""
    held_in: tuple[str, ...] = ()
    """The keys of the edges by which an item passes the `folders` condition if its target does."""
    link: str = ""
    since: str = ""
    until: str = ""
    ids: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    include_hidden: bool = False
    include_parts: bool = False
    include_commits: bool = False
    paths: tuple[PathPattern, ...] = ()
    """An item's file must fit one of these. Here and below, the file is as the caller's checkout has it."""
    excluded_paths: tuple[PathPattern, ...] = ()
    file_types: tuple[FileType, ...] = ()
    content_types: tuple[str, ...] = ()

    @property
    def admits_commits(self) -> bool:
        """Whether commits may pass. They are so many that they must be asked for, if only by a tag or an id."""
        is_named = bool(self.ids or self.has_tags or self.sources) or self.prefix.startswith(COMMIT_PREFIX)
        return self.include_commits or is_named or "commits" in self.kinds

    @property
    def has_tags(self) -> bool:
        """Whether it has any condition on tags."""
        return bool(self.tags or self.tag_choices)

    @property
    def asks_for_files(self) -> bool:
        """Whether it lets through only certain paths, file types or languages."""
        return bool(self.paths or self.file_types or self.content_types)

    @property
    def highly_selective(self) -> bool:
        """Whether it is likely to rule out most of a store."""
        return bool(self.has_tags or self.prefix or self.link or self.ids or self.paths or self.sources)

    @property
    def selective(self) -> bool:
        """Whether it may rule out most of a store."""
        if self.highly_selective or self.project is not None:
            return True
        has_times = bool(self.since or self.until or self.times)
        return bool(self.kinds or has_times or self.asks_for_files or self.excluded_paths)
