"""Letting the thousands of stores that the tests open share their compiled SQL, as one long-lived store would."""

import sqlalchemy

from lorewell.store.backends import database


class _CacheForAllEngines:
    """A cache of compiled statements. SQLAlchemy's keys start with an engine's dialect, and these with its name."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get((key[0].name, key[1:]))

    def __setitem__(self, key, compiled):
        self._compiled[key[0].name, key[1:]] = compiled


def share_compiled_statements():
    """Have every store that this process opens from now on use one cache."""
    options = {"compiled_cache": _CacheForAllEngines()}

    def create_engine(url, **arguments):
        return sqlalchemy.create_engine(url, execution_options=options, **arguments)

    database.create_engine = create_engine
