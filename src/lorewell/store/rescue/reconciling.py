"""Making the rescued rows of different tables agree, so that later writes and imports do not run into them."""

import sqlite3
from urllib.parse import unquote

from lorewell.core.types import State
from lorewell.store.rescue.mending import insert


def raise_versions(connection: sqlite3.Connection) -> None:
    """Number each item above its earlier versions, and no lower than the change log has seen it.

    Its own number may have been lost, or have come from an older copy of its page.
    """
    connection.execute(
        """UPDATE items SET version = max(
            version,
            coalesce((SELECT max(version) + 1 FROM versions WHERE item_key = items.key), 0),
            coalesce((SELECT max(version) FROM changes WHERE item_key = items.key), 0)
        ) WHERE key IN (
            SELECT item_key FROM versions WHERE item_key = items.key AND version >= items.version
            UNION ALL SELECT item_key FROM changes WHERE item_key = items.key AND version > items.version
        )"""
    )


def record_files_again(connection: sqlite3.Connection) -> None:
    """Give each file's item that has lost its main row of `files` a new one, which has the file read again.

    Its id says where the file is. Without the row, `add` would take the item for a note that someone wrote.
    """
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'checkouts'").fetchone():  # as in format 1
        return
    unrecorded = connection.execute(
        """SELECT key, id, state FROM items
        WHERE id GLOB 'file:*' AND id NOT GLOB '*#*' AND parent_key IS NULL AND state != 'stub'
        AND key NOT IN (SELECT item_key FROM files WHERE main)"""
    ).fetchall()
    checkouts_by_root = dict(connection.execute("SELECT DISTINCT root, checkout FROM files WHERE root != ''"))
    checkouts_by_root.update(connection.execute("SELECT root, id FROM checkouts ORDER BY created DESC"))
    for key, uri, state in sorted(unrecorded, key=lambda item: item[1].count("/")):  # outer folders first
        own_folder = uri.rpartition("/")[0] + "/"
        roots_around = [root for root in checkouts_by_root if uri.startswith(root)]
        root = max(roots_around, key=len, default=own_folder)
        checkout = checkouts_by_root.setdefault(root, root)  # the import makes a checkout that it does not know
        path = unquote(uri.removeprefix(root))
        row = {
            "item_key": key,
            "checkout": checkout,
            "uri": uri,
            "root": root,
            "path": path,
            "name": path.rpartition("/")[2],
            "signature": "",
            "digest": "",
            "inode": "",
            "fields": "",
            "variant": "",
            "reader_version": 0,
            "named": False,
            "main": True,
            "present": state == State.LIVE,
        }
        insert(connection, "files", row)
