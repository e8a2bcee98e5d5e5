"""The places where repositories and folders have been added.

A source is a git repository or a plain folder, and a checkout is one place where it is present: a clone, a worktree,
a copy on another machine. A source has no row of its own. It is the name that its checkouts share.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields

from sqlalchemy import RowMapping, delete, func, insert, select, update

from lorewell.core.grants import Caller
from lorewell.core.types import Data, Mirror
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among
from lorewell.store.schema import checkouts, files, items, passed_over

_AFTER_ANY_URI = "\x7f"
_ALL = select(checkouts).order_by(checkouts.c.created, checkouts.c.id)


@dataclass(frozen=True, kw_only=True)
class Addition:
    """A folder or a glob that was added from a checkout. A refresh takes in its new files as that `add` would have."""

    selection: str
    """What follows the checkout's root in its URI. It is empty for the whole checkout."""
    tags: dict[str, list[str]]
    caller: Caller

    @classmethod
    def from_data(cls, data: Data) -> "Addition":
        """Read one from what `to_data` wrote."""
        return cls(selection=data["selection"], tags=data["tags"], caller=Caller.from_data(data["caller"]))

    def to_data(self) -> Data:
        """Return it in a form fit for JSON."""
        return {"selection": self.selection, "tags": self.tags, "caller": self.caller.to_data()}


@dataclass(frozen=True, kw_only=True)
class HistoryMark:
    """How a checkout's history stood when it was last taken in."""

    most: int = 0
    """How many commits were asked for. With 0, its history is not kept."""
    head: str = ""
    """The hash of the commit that it was at."""
    signature: str = ""
    """What shows, without running git, that it is still at that commit."""
    terms: str = ""
    """A digest of all else that decides which commits are taken in."""
    former_places: list[str] = field(default_factory=list)
    """If only some folders were added, the others from which files have moved into them."""


@dataclass(frozen=True, kw_only=True)
class Checkout:
    """One place where a source is present."""

    id: str
    source: str
    machine: str
    """Empty if it is not known."""
    root: str
    """The URI of its top folder, with a slash at its end."""
    inode: str = ""
    """The file system's number for that folder. Another number shows that the folder has been replaced."""
    created: str
    """Of a source's checkouts that have had a file, the oldest gives the item its id, its text and its history."""
    synced: str = ""
    """When it was last added, or a refresh last found a change."""
    grown: str = ""
    """When it last gave its source a new file, which the other checkouts may lack."""
    resembles: str = ""
    """The id of a checkout of another source, if it is unclear whether the two are one."""
    settled: bool = True
    """False if it comes from an earlier format or another store, and has not been compared with the others yet."""
    marks: tuple[str, ...] = ()
    """What git knows its repository by. A plain folder has none."""
    former_roots: tuple[str, ...] = ()
    additions: tuple[Addition, ...] = ()
    history: HistoryMark = field(default_factory=HistoryMark)

    @property
    def is_examined(self) -> bool:
        """Whether its own machine has looked at its folder, and asked git about it."""
        return bool(self.inode)

    @property
    def is_from_format_1(self) -> bool:
        """Whether it was made by the migration, which gave it its root as its id."""
        return self.id == self.root

    def uri_of(self, mirror: Mirror) -> str:
        """Return the URI here of a file that has the same path as one in any checkout."""
        return self.root + mirror.relative_uri


class Checkouts:
    """All the checkouts of a store, whoever the caller is. Those who show them must leave out others' projects."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Checkout]:
        """List the checkouts, oldest first."""
        with self._db.read() as connection:
            return [_checkout_from(row) for row in connection.execute(_ALL).mappings()]

    def count(self) -> int:
        """Return how many there are."""
        with self._db.read() as connection:
            return connection.execute(select(func.count()).select_from(checkouts)).scalar_one()

    def any_at(self, root: str) -> bool:
        """Say whether any checkout, on any machine, has this root."""
        with self._db.read() as connection:
            return connection.scalar(select(1).where(checkouts.c.root == root).limit(1)) is not None

    def projects_of(self, source: str) -> set[str]:
        """Return the projects, folded, that a source's files are in."""
        projects: set[str] = set()
        with self._db.read() as connection:
            for id, root in connection.execute(
                select(checkouts.c.id, checkouts.c.root).where(checkouts.c.source == source)
            ).all():
                in_checkout = (
                    files.c.uri >= root,
                    files.c.uri < root + _AFTER_ANY_URI,
                    files.c.checkout == id,
                    files.c.main,
                )
                projects.update(
                    connection.scalars(select(items.c.project_folded).join(files).where(*in_checkout).distinct())
                )
        return projects - {""}

    def add(self, checkout: Checkout) -> None:
        """Store a new checkout."""
        values = {each.name: getattr(checkout, each.name) for each in fields(Checkout)}
        self._db.writer.execute(insert(checkouts), _columns(values))

    def change(self, id: str, **values: object) -> None:
        """Set some fields of a checkout."""
        self._db.writer.execute(update(checkouts).where(checkouts.c.id == id).values(_columns(values)))

    def remove(self, id: str) -> None:
        """Forget a checkout, whose rows of `files` must have gone already."""
        self._db.writer.execute(delete(checkouts).where(checkouts.c.id == id))
        self._db.writer.execute(delete(passed_over).where(passed_over.c.checkout == id))
        self._db.writer.execute(update(checkouts).where(checkouts.c.resembles == id).values(resembles=""))

    def passed_over(self, id: str) -> dict[str, str]:
        """Return, by URI, the signatures of a checkout's files that a refresh is to leave while they have them."""
        query = select(passed_over.c.uri, passed_over.c.signature).where(passed_over.c.checkout == id)
        with self._db.read() as connection:
            return dict(connection.execute(query).all())

    def pass_over(self, id: str, signatures: Mapping[str, str]) -> None:
        """Have refreshes leave some files of a checkout, given by URI, for as long as they have these signatures."""
        self._db.writer.execute(
            delete(passed_over).where(passed_over.c.checkout == id, among(passed_over.c.uri, signatures))
        )
        rows = [{"checkout": id, "uri": uri, "signature": signature} for uri, signature in signatures.items()]
        self._db.writer.execute(insert(passed_over), rows)

    def stop_passing_over_indexed(self, id: str) -> None:
        """Forget those of a checkout's passed-over files that have been indexed since, as they were then."""
        same_file = (files.c.uri == passed_over.c.uri, files.c.signature == passed_over.c.signature, files.c.present)
        is_indexed = select(1).where(files.c.checkout == id, *same_file).exists()
        self._db.writer.execute(delete(passed_over).where(passed_over.c.checkout == id, is_indexed))


def _checkout_from(row: RowMapping) -> Checkout:
    values = dict(row)
    values["marks"] = tuple(row["marks"])
    values["former_roots"] = tuple(row["former_roots"])
    values["additions"] = tuple(Addition.from_data(data) for data in row["additions"])
    values["history"] = HistoryMark(**row["history"])
    return Checkout(**values)


def _columns(values: Data) -> Data:
    """Return some of a checkout's fields as they are stored."""
    columns = dict(values)
    if "additions" in values:
        columns["additions"] = [addition.to_data() for addition in values["additions"]]
    if "history" in values:
        columns["history"] = asdict(values["history"])
    return columns
