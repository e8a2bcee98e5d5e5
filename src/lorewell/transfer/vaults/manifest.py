"""The hidden file in an exported vault, with what an import needs and a reader of the notes does not."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from lorewell.core.errors import InputError, one_line
from lorewell.core.types import MARKDOWN, Data, State, Tag

FILE_NAME = ".lorewell-vault.json"
_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class ListedTag:
    """A tag or an edge of an item."""

    tag: Tag
    shown: str | None
    """Its value among the note's properties. None if it is not there, as it is a pin or comes from the text."""


@dataclass(frozen=True, kw_only=True)
class ListedCitation:
    """A citation, with ids in place of the store's keys."""

    values: Data
    target: str | None
    accepted: str | None


@dataclass(frozen=True, kw_only=True)
class ListedFile:
    """The file or URL that an item followed. `Mirror` describes the fields."""

    uri: str
    root: str
    path: str
    digest: str
    named: bool
    fields: str


@dataclass(frozen=True, kw_only=True)
class ListedItem:
    """What an item's note does not say of it. The defaults suit a note that was written in the vault."""

    state: State = State.LIVE
    author: str = ""
    content_type: str = MARKDOWN
    content_hash: str = ""
    front_matter: str = ""
    """That of its content, with the rules around it."""
    front_matter_in_note: str = ""
    """What that became, with its links rewritten, or in a code block if it is not YAML."""
    ending: str = ""
    """The white space at the end of its code, which a fenced block drops."""
    summary: str = ""
    summary_method: str = "opening"
    metadata: Data = field(default_factory=dict)
    file: ListedFile | None = None
    spellings: dict[str, str] = field(default_factory=dict)
    """For each link in its text that was rewritten, how it was written."""
    former_names: list[str] = field(default_factory=list)
    """What wiki-links may still call it, although it has been renamed or has lost that title or alias."""
    former_ids: dict[str, str] = field(default_factory=dict)
    """Its earlier ids, to which other links may lead, each with the time until which it had that."""
    tags: list[ListedTag] = field(default_factory=list)
    citations: list[ListedCitation] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Manifest:
    """The items of a vault, by id."""

    version: int = _VERSION
    now: str
    """The id of the exporter's `now`."""
    items: dict[str, ListedItem]


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Write a vault's manifest."""
    (folder / FILE_NAME).write_bytes(TypeAdapter(Manifest).dump_json(manifest))


def read_manifest(folder: Path) -> Manifest:
    """Read a vault's manifest, and refuse one that is damaged or of a later version."""
    file = folder / FILE_NAME
    try:
        manifest = TypeAdapter(Manifest).validate_json(file.read_bytes())
    except (OSError, ValidationError) as error:
        raise InputError(f"Cannot read {file}: {one_line(error, 100)}. Index the vault with `lorewell add`.") from error
    if manifest.version > _VERSION:
        raise InputError(f"The vault is of version {manifest.version}, from a newer Lorewell. Upgrade this one.")
    return manifest
