"""A session's list of the files and errors that the store has something to say about.

With it, most tool calls are answered without loading the store's code. `watchlist_recall.py` makes it.
"""

import json
import re
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from lorewell.hooks.plain_files import replace_file
from lorewell.recall.reminders.file_watches import FileWatch
from lorewell.recall.reminders.told_keys import passed_over_key

_LEAST_SHARE_OF_WORDS = 0.5
_SHARE_OF_WORDS_IN_A_LINE = 0.8
_LEAST_WORDS_TO_KNOW_A_LINE = 2
_WAIT_SECONDS = 2
_WORD = r"[\u3040-\u9fff]|[^\W_]\w*"

# The only SQL outside `store`, whose import alone takes several times as long as a hook may.
# The project is joined to nothing so that the index of kinds is used, and not that of projects.
_STAMP = """SELECT count(*), max(updated) FROM items
    WHERE kind IN ('decisions', 'errors', 'standards') AND state = 'live' AND project_folded || '' IN ('', {})"""


class Watchlist(NamedTuple):
    """What the store knew of one checkout's project at some moment."""

    top: str
    store_file: str
    """Empty for PostgreSQL, whose URL may hold a password."""
    project_folded: str
    stamp: str
    """Changes whenever a decision, an error or a standard of the project does."""
    files: list[FileWatch]
    """The most important first."""
    errors: list[list[str]]
    """The lasting words of each known error."""
    tests: dict[str, list[str]]
    """By the id of each captured fix, newest first, the tests that had failed."""

    @classmethod
    def load(cls, path: Path) -> "Watchlist | None":
        """Read one from its file. Returns None if there is none that this version can read."""
        try:
            loaded = cls(**json.loads(path.read_bytes()))
            return loaded._replace(files=[FileWatch(*fields) for fields in loaded.files])
        except (OSError, ValueError, TypeError):
            return None

    def save(self, path: Path) -> None:
        replace_file(path, json.dumps(self._asdict()))

    def untold_ids(self, path: str, told: set[str]) -> list[str]:
        """List what cites, names or governs a file, and has been neither told nor passed over for it."""
        untold = [each for each in self.files if each.id not in told and passed_over_key(each.id, path) not in told]
        return [watch.id for watch in untold if watch.covers(path)]

    def may_know_error(self, text: str) -> bool:
        """Say whether a text has so many of some known error's words that it is worth looking up."""
        if not self.errors:
            return False
        words = set(re.findall(_WORD, text.casefold()))
        return any(len(words.intersection(known)) >= _LEAST_SHARE_OF_WORDS * len(known) for known in self.errors)

    def fix_of_same_tests(self, failed_tests: list[str]) -> str | None:
        """Return the id of the newest fix after which most of these tests passed, or that had most of its own here.

        An output that was cut shows only some of them.
        """
        for id, tests in self.tests.items():
            shared = set(tests).intersection(failed_tests)
            if shared and 2 * len(shared) >= min(len(tests), len(failed_tests)):
                return id
        return None

    def lines_like_known_errors(self, text: str) -> list[str]:
        """List the lines of a text that have nearly all of some known error's words."""
        errors = [set(known) for known in self.errors if len(known) >= _LEAST_WORDS_TO_KNOW_A_LINE]
        lines = []
        for line in dict.fromkeys(text.split("\n")):
            words = set(re.findall(_WORD, line.casefold()))
            if words and any(len(words & known) >= _SHARE_OF_WORDS_IN_A_LINE * len(known) for known in errors):
                lines.append(line)
        return lines


def stamp_of_file(store_file: str, project_folded: str) -> str:
    """Read a project's stamp from a SQLite store. Returns "" if it cannot, which opening the store will explain."""
    import sqlite3

    uri = f"{Path(store_file).as_uri()}?mode=rw"  # which does not make a file that is absent
    try:
        with closing(sqlite3.connect(uri, uri=True, timeout=0)) as connection:
            return str(connection.execute(_STAMP.format("?"), [project_folded]).fetchone())
    except sqlite3.Error:
        return ""


def stamp_of_server(url: str, project_folded: str) -> str | None:
    """Read a project's stamp from a PostgreSQL store, or "" as above. Returns None if no server answers in time."""
    import psycopg

    url = "postgresql://" + url.partition("://")[2]
    try:
        with psycopg.connect(url, connect_timeout=_WAIT_SECONDS, autocommit=True) as connection:
            return str(connection.execute(_STAMP.format("%s"), [project_folded]).fetchone())
    except psycopg.errors.ConnectionTimeout:
        return None
    except psycopg.Error:
        return ""
