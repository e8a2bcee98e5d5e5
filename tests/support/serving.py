"""The real server, in a process of its own."""

import json
import os
import tempfile
from pathlib import Path

import httpx2

from tests.support import processes
from tests.support.waiting import eventually

TOKEN = "test-token"


class Server:
    """A running `lorewell serve`, which can be stopped and started again on the same port.

    Its standard error goes to the file `log`, and its settings are the other keywords.
    """

    def __init__(self, *arguments, log, **settings):
        self._arguments = [*map(str, arguments)]
        self.port = 0
        self._log = log
        settings.setdefault("token", TOKEN)
        self._variables = {f"LOREWELL_{name.upper()}": str(value) for name, value in settings.items()}
        self.start()
        token = self.link.partition("#token=")[2] or TOKEN
        self.http = httpx2.Client(base_url=self.url, headers=bearer(token), timeout=60, trust_env=False)

    def start(self):
        with tempfile.NamedTemporaryFile("r") as output:
            command = ["serve", "--no-open", "--port", self.port, *self._arguments]
            variables = os.environ | self._variables
            self.process = processes.start(
                "lorewell", *command, environment=variables, stdout=output.name, stderr=self._log
            )
            printed = Path(output.name)
            eventually(lambda: printed.read_text().endswith("\n") or self.process.poll() is not None)
            self.link = output.readline().strip()
        assert self.link, f"the server did not start: {self._log.read_text()}"
        self.url = self.link.partition("#")[0].rstrip("/")
        self.port = int(self.url.rpartition(":")[2])

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def post(self, operation, token=None, /, **arguments):
        return self.http.post(f"/api/ops/{operation}", json=arguments, headers=token and bearer(token))

    def call(self, operation, token=None, /, **arguments):
        response = self.post(operation, token, **arguments)
        assert response.status_code == 200, response.text
        return response.json()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.http.close()
        self.stop()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def events(response):
    return (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)
