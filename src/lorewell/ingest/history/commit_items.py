"""Making the item for a commit."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from lorewell.core.types import COMMIT_ORIGIN, PLAIN, TOUCHES, Item, State
from lorewell.index import roles
from lorewell.ingest.history.added_paths import AddedPaths
from lorewell.sources.history import messages
from lorewell.sources.history.functions import FunctionsByPath
from lorewell.sources.history.log import Commit
from lorewell.sources.locations import printable
from lorewell.text import credentials, shortening, times
from lorewell.text.languages import code_type
from lorewell.write import tagging

_MOST_FILES = 30
"""A commit that changes more is a sweep, such as a reformatting, and says little about any one of them."""
_MOST_FUNCTIONS_OF_A_FILE = 8
_MOST_FUNCTIONS = 24
_LONGEST_SUBJECT = 200
_LONGEST_BODY = 4_000
_SHORT_HASH_LENGTH = 7


@dataclass(frozen=True, kw_only=True)
class Footprint:
    """What a commit means to the files that were added."""

    project: str
    paths: list[str]
    """As they were called then. A sweep has none."""
    file_ids: list[str]
    """The items that those files are now."""
    swept: int = 0
    """How many files it changed, if it is a sweep."""

    @property
    def shown_paths(self) -> list[str]:
        """Its paths as valid text."""
        return [printable(path) for path in self.paths]


def footprint_of(latest_paths: Mapping[str, str], added: AddedPaths) -> Footprint | None:
    """Work out a commit's footprint from what its files were called and are now. None if it touches nothing added.

    If its files are in several projects, it goes to the one that has the most, and names only that one's.
    """
    projects = {path: added.project_at(latest) for path, latest in latest_paths.items() if added.counts(latest)}
    if not projects and (latest_paths or not added.is_whole_tree):
        return None
    project = Counter(projects.values()).most_common(1)[0][0] if projects else added.project or ""
    if len(latest_paths) > _MOST_FILES:
        return Footprint(project=project, paths=[], file_ids=[], swept=len(latest_paths))
    own_paths = [path for path in projects if projects[path] == project]
    files = [added.file_at(latest_paths[path]) for path in own_paths]
    return Footprint(project=project, paths=own_paths, file_ids=[file.id for file in files if file])


def has_text_for(item: Item, footprint: Footprint) -> bool:
    """Tell whether a commit's item names just the files of a footprint, so that its text can stay."""
    return item.state is not State.STUB and item.metadata.get("paths") == footprint.shown_paths


def with_text(item: Item, commit: Commit, footprint: Footprint, functions: FunctionsByPath) -> Item:
    """Give an item a commit's message, followed by who made it and what it changed."""
    subject, body = messages.subject_and_body(commit.message)
    subject, _, body = messages.without_addresses(credentials.mask(f"{subject}\n{body}")).partition("\n")
    short_hash = commit.hash[:_SHORT_HASH_LENGTH]
    author = " ".join(messages.without_addresses(commit.author).split())
    written = _time_of(commit)

    names: list[str] = []
    changed = []
    for path in sorted(footprint.paths, key=_is_supporting):
        of_file = functions.get(path, [])[:_MOST_FUNCTIONS_OF_A_FILE]
        names += of_file
        changed.append(f"{printable(path)} ({', '.join(of_file)})" if of_file else printable(path))
    if footprint.swept:
        changed.append(f"{footprint.swept:,} files")

    byline = ", ".join(filter(None, [short_hash, author, written.partition("T")[0]]))
    if changed:
        byline += ": " + ", ".join(changed)
    paragraphs = [shortening.shorten(subject, _LONGEST_BODY), shortening.shorten(body.strip(), _LONGEST_BODY), byline]
    own_fields = {
        "hash": commit.hash,
        "author": author,
        "paths": footprint.shown_paths,
        "functions": list(dict.fromkeys(names))[:_MOST_FUNCTIONS],
    }
    return replace(
        item,
        kind="commits",
        title=shortening.shorten(subject.strip(), _LONGEST_SUBJECT) or short_hash,
        content="\n\n".join(filter(None, paragraphs)),
        content_type=PLAIN,
        created=written,
        metadata=item.metadata | own_fields,
    )


def with_footprint(item: Item, footprint: Footprint) -> Item:
    """Make a commit's item live, in its project and with an edge to each of its files."""
    edges = [tagging.new_edge(TOUCHES, id, COMMIT_ORIGIN) for id in footprint.file_ids]
    item = tagging.with_derived(item, COMMIT_ORIGIN, edges)
    return replace(item, project=footprint.project, state=State.LIVE)


def _is_supporting(path: str) -> bool:
    """Tell whether a file is a test, an example or the like, which is named after the others."""
    return roles.role_of_file(path, code_type(path) or PLAIN) != "main"


def _time_of(commit: Commit) -> str:
    """Return when a commit was written, or the present if it says that that is in the future."""
    now = datetime.now(UTC)
    if commit.seconds > now.timestamp():
        return times.stamp(now)
    return times.stamp(datetime.fromtimestamp(commit.seconds, UTC))
