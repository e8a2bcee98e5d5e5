"""The real server, in a process of its own."""

import json
import os
import subprocess
import sys

import httpx2

TOKEN = "test-token"


class Server:
    """A running `lorewell serve`, whose settings are the keywords. It can be stopped, and started on the same port."""

    def __init__(self, *arguments, log=None, **settings):
        self._arguments = [*map(str, arguments)]
        self.port = 0
        self._log = log
        settings.setdefault("token", TOKEN)
        self._variables = {f"LOREWELL_{name.upper()}": str(value) for name, value in settings.items()}
        self.start()
        token = self.link.partition("#token=")[2] or TOKEN
        self.http = httpx2.Client(base_url=self.url, headers=bearer(token), timeout=60, trust_env=False)

    def start(self):
        command = [sys.executable, "-m", "lorewell", "serve", "--no-open", "--port", str(self.port), *self._arguments]
        variables = os.environ | self._variables
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self._log, text=True, env=variables)
        self.link = self.process.stdout.readline().strip()
        assert self.link, "the server did not start"
        self.url = self.link.partition("#")[0].rstrip("/")
        self.port = int(self.url.rpartition(":")[2])

    def stop(self):
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()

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
