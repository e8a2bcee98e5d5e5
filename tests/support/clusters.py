"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from lorewell import Lorewell
from tests.support.ports import free_port

HOW_TO_GET_IT = (
    "Install micromamba, with which scripts/test fetches both, or set POSTGRES_BIN to the folder of an initdb "
    "that has pgvector 0.8 or later."
)
LEAST_PGVECTOR = (0, 8)
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
USER = "nobody" if IS_ROOT else None  # PostgreSQL refuses to run as root


class Cluster:
    """A server in a temporary folder, as a context manager. If the machine cannot run one, entering it skips the test.

    Its programs are those in `POSTGRES_BIN`, or else on the PATH. Only a `durable` one syncs its writes to disk.
    """

    def __init__(self, *, durable=False):
        self._durable = durable
        self._port = free_port()

    def __enter__(self):
        initdb = shutil.which("initdb", path=os.getenv("POSTGRES_BIN"))
        if initdb is None:
            pytest.skip(f"PostgreSQL with pgvector is absent. {HOW_TO_GET_IT}")
        self._programs = Path(initdb).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="lorewell-pg"))
        if USER:
            shutil.chown(self._folder, USER)

        try:
            self._run(
                "initdb", "--username=lorewell", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"
            )
            self.start()
        except (OSError, subprocess.CalledProcessError):
            shutil.rmtree(self._folder)
            pytest.skip(f"The PostgreSQL in {self._programs} does not start. {HOW_TO_GET_IT}")
        if self._pgvector_version() < LEAST_PGVECTOR:
            self.__exit__()
            pytest.skip(f"The PostgreSQL in {self._programs} lacks a recent pgvector. {HOW_TO_GET_IT}")

        self.sql("CREATE DATABASE blank")
        Lorewell(self.url("blank"), embedder="none").close()
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://lorewell:s3cret@127.0.0.1:{self._port}/{database}"

    def database(self, template="blank"):
        """Make an empty store, and return its URL. With `template0`, the database has no tables yet."""
        name = "test" + secrets.token_hex(6)
        self.sql(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY file_copy")
        return self.url(name)

    def drop(self, url):
        name = url.rpartition("/")[2]
        self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def sql(self, statement, url=None):
        """Run a statement, and return its rows if it gives any."""
        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", f"--log={self._folder / 'log'}", "-o", options)

    def crash(self):
        """Stop the server at once, without a checkpoint."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _pgvector_version(self):
        """Return the version of pgvector that the server could load, as a tuple, which is empty if it has none."""
        rows = self.sql("SELECT default_version FROM pg_available_extensions WHERE name = 'vector'")
        if not rows:
            return ()
        return tuple(int(number) for number in rows[0][0].split("."))

    def _run(self, program, *arguments):
        command = [self._programs / program, f"--pgdata={self._folder / 'data'}", *arguments]
        subprocess.run(command, user=USER, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)
