"""A real PostgreSQL server of the tests' own, on loopback."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

from lorewell import Lorewell

INITDB = shutil.which("initdb", path=os.getenv("POSTGRES_BIN"))
USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses to run as root


class Cluster:
    def __init__(self, *, durable=False):
        self._folder, self._durable = Path(tempfile.mkdtemp(prefix="lorewell-pg")), durable
        if USER:
            shutil.chown(self._folder, USER)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._run("initdb", "--username=lorewell", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync")
        self.start()
        self.sql("CREATE DATABASE blank")
        Lorewell(self.url("blank"), embedder="none").close()

    def url(self, database):
        return f"postgresql://lorewell:s3cret@127.0.0.1:{self._port}/{database}"

    def database(self, template="blank"):
        """The URL of a new store; with template0, of a database that holds nothing."""
        self.sql(f"CREATE DATABASE {(name := 'test' + secrets.token_hex(6))} TEMPLATE {template} STRATEGY file_copy")
        return self.url(name)

    def drop(self, url):
        self.sql(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def sql(self, statement, url=None):
        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync={self._durable}"
        self._run("pg_ctl", "start", "--wait", f"--log={self._folder / 'log'}", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        command = [Path(INITDB).with_name(program), f"--pgdata={self._folder / 'data'}", *arguments]
        subprocess.run(command, user=USER, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.crash()
        shutil.rmtree(self._folder)
