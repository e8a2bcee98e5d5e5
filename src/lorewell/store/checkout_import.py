"""Giving the files of an export their checkouts here.

An empty store takes the checkouts as they are. Any other takes only those that an added file needs, each as a source of
its own and not `settled`, so that it is then compared with the store's. Their additions are left out, as watches are.
"""

import secrets

from sqlalchemy import and_, delete, insert, or_, select, update

from lorewell.core.types import Data, State
from lorewell.store.backends.database import Database
from lorewell.store.checkouts import Addition, Checkout, Checkouts
from lorewell.store.schema import checkouts, files, items, variants
from lorewell.text import times

_ID_BYTES = 6


class CheckoutImporter:
    """Adds the checkouts of one export, within its transaction."""

    def __init__(self, db: Database, *, was_empty: bool) -> None:
        self._db = db
        self._was_empty = was_empty
        self._exported: dict[str, Data] = {}
        self._ids: dict[str, str] = {}  # from the export's to ours
        self._sources: dict[str, str] = {}
        self._ours = {checkout.id: checkout.root for checkout in Checkouts(db).all()}

    def add(self, row: Data) -> None:
        """Take in a row of the table `checkouts`."""
        for addition in row["additions"]:
            Addition.from_data(addition)  # only to see whether it raises
        if not all(isinstance(each, str) for each in [*row["marks"], *row["former_roots"]]):
            raise ValueError("a checkout's marks or former roots are not texts")
        self._exported[row["id"]] = row
        if self._was_empty and row["id"] not in self._ours:
            # Its history is compared with git's again, which brings back any commit that a rescue has lost.
            most_commits = int(dict(row["history"]).get("most", 0))
            self._db.writer.execute(insert(checkouts), row | {"history": {"most": most_commits}})
            self._ids[row["id"]] = row["id"]

    def has(self, id: str) -> bool:
        """Say whether an exported checkout has been added under its own id."""
        return self._ids.get(id) == id and id not in self._ours

    def placed(self, file_row: Data) -> Data:
        """Return a row of the table `files` with our id for its checkout. In format 1, its root stands for that."""
        exported_id = file_row["checkout"] or file_row["root"]
        if not exported_id:
            return file_row
        if exported_id not in self._ids:
            self._ids[exported_id] = self._add_for(exported_id, file_row["root"])
        return file_row | {"checkout": self._ids[exported_id]}

    def finish(self) -> None:
        """Mend what the rows of `files` lack if they come from format 1, or from a store that was rescued."""
        connection = self._db.writer
        missing_keys = select(items.c.key).where(items.c.state == State.MISSING)
        connection.execute(update(files).where(files.c.main, files.c.item_key.in_(missing_keys)).values(present=False))

        main = files.alias()
        has_main = select(1).where(main.c.item_key == files.c.item_key, main.c.main).exists()
        has_text = (
            select(1).where(variants.c.item_key == files.c.item_key, variants.c.variant == files.c.variant).exists()
        )
        has_lost_text = and_(files.c.variant != "", ~has_text)
        connection.execute(delete(files).where(or_(~has_main, has_lost_text)))  # their files will be read again

    def _add_for(self, exported_id: str, root: str) -> str:
        """Add the checkout that an added file is in, unless the store has that very one, and return its id here."""
        if self._ours.get(exported_id) == root:
            return exported_id
        exported = self._exported.get(exported_id, {})
        id = exported_id if self._was_empty and exported_id not in self._ours else secrets.token_hex(_ID_BYTES)
        checkout = Checkout(
            id=id,
            source=self._sources.setdefault(exported.get("source", exported_id), id),
            machine=exported.get("machine", ""),
            root=root,
            created=times.now(),
            settled=False,
            marks=tuple(exported.get("marks", ())),
            former_roots=tuple(exported.get("former_roots", ())),
        )
        Checkouts(self._db).add(checkout)
        return id
