"""`add --server`: sending this machine's files to a team's server."""

import hashlib
import json
import os
import socket
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import httpx2

from lorewell.core import addresses, git
from lorewell.core.errors import InputError, LorewellError, NotFoundError, ProviderError, SettingsError, one_line, quote
from lorewell.core.settings import MB, Settings, home_path
from lorewell.core.types import ACCOUNT_TOKEN, Data, Progress
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.sources import decoding, exclusions, reading
from lorewell.sources.folders import Found, Skip, Source
from lorewell.sources.locations import printable

_TIMEOUT = 600


class _RefusedError(LorewellError):
    """The server will not take this one, though it may take others."""


def send(server: str, sources: list[str], settings: Settings, progress: Progress, **options: Any) -> Data:
    """The options are those of `add`, and so is the report."""
    if not addresses.is_web(server):
        raise InputError(f"The server {quote(server)} is not a URL. Start it with https://.")
    token = settings.token.strip()  # which may be the one that `serve` made for this machine
    if not (token.startswith(ACCOUNT_TOKEN) or os.getenv("LOREWELL_TOKEN")) or not (
        token.isascii() and token.isprintable()
    ):
        raise SettingsError("To send files takes your account's token. Put it in LOREWELL_TOKEN.")
    urls = [text for text in sources if not home_path(text).exists() and addresses.web_address(text)]
    parsed = {text: Source.parse(text) for text in sources if text not in urls}
    if absent := [text for text, source in parsed.items() if source.absent]:
        raise NotFoundError(f"There is no file or folder at {quote(absent[0])}. Check the path.")
    with httpx2.Client(headers={"Authorization": f"Bearer {token}"}, timeout=_TIMEOUT) as http:
        sender = _Sender(http, server.rstrip("/"), settings, progress, options)
        for source in parsed.values():
            sender.folder(source)
        report = asdict(sender.report)
        if urls:
            fetched = sender.post("ops/add", json={"sources": urls, **options})
            report = {name: value + fetched[name] for name, value in report.items()}
    return report


class _Sender:
    def __init__(self, http: httpx2.Client, server: str, settings: Settings, progress: Progress, options: Data) -> None:
        self._http, self._server, self._options = http, server, options
        self._settings, self._progress, self.report = settings, progress, IngestReport()

    def folder(self, source: Source) -> None:
        files, digests, report, options = {}, {}, self.report, self._options
        top, name = _place(source.root)
        complete, own = not (source.file or source.pattern), self._settings.own_files()
        for entry in (entry for entry in source.walk() if entry.path not in own):
            if isinstance(entry, Skip):
                complete &= not self._skip(entry).passing
            elif isinstance(data := self._read(entry), Skip):
                complete &= not self._skip(data).passing
            else:
                path = printable(entry.path.relative_to(top).as_posix())
                files[path], digests[path] = entry, hashlib.sha256(data).hexdigest()
        under = printable(source.root.relative_to(top).as_posix())
        place = {"folder": name, "project": options["project"]}
        compared = self.post(
            "ops/sync_folder",
            json={**place, "digests": digests, "whole": under if complete else None, "force": options["force"]},
        )
        wanted = list(files) if options["force"] or options["tags"] or options["enrich"] else compared["wanted"]
        report.unchanged += len(files) - len(wanted)
        report.removed += compared["removed"]
        report.warnings += compared["warnings"]
        shared = {**place, "tags": options["tags"] and json.dumps(options["tags"]), "enrich": options["enrich"]}
        for done, path in enumerate(wanted, start=1):
            self._upload(
                files[path], {name: value for name, value in shared.items() if value is not None} | {"name": path}
            )
            self._progress("Sending files", done, len(wanted))

    def post(self, route: str, **request: Any) -> Data:
        try:
            while (response := self._http.post(f"{self._server}/api/{route}", **request)).status_code == 429:
                wait = response.headers.get("retry-after", "")
                time.sleep(min(int(wait), 60) if wait.isdecimal() else 1)
            reply = dict(response.json())
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise ProviderError(f"Cannot reach {self._server}: {one_line(error)}. Check its address.") from error
        except (ValueError, TypeError) as error:
            kind = _RefusedError if response.status_code == 413 else ProviderError  # as a proxy answers
            raise kind(
                f"{self._server} answered {response.status_code}, and not as Lorewell does. Check its address."
            ) from error
        if not response.is_success:
            kind = _RefusedError if response.status_code in (400, 403, 413) else ProviderError
            raise kind(reply.get("error") or f"{self._server} answered {response.status_code}. Check its address.")
        return reply

    def _upload(self, file: Found, query: Data) -> None:
        if isinstance(data := self._read(file), Skip):
            self._skip(data)
            return
        try:
            reply = self.post("uploads", params=query, content=data)
        except _RefusedError as error:
            self._skip(Skip(file.path, str(error)))
        else:
            self.report.count(reply["status"])
            self.report.warnings += reply["warnings"]

    def _read(self, file: Found) -> bytes | Skip:
        """What the server would refuse does not leave this machine."""
        try:
            self._settings.enforce("max_file_mb", file.size / MB, "it")
            data = file.path.read_bytes()
        except OSError as error:
            return Skip.unreadable(file.path, error)
        except InputError as error:
            return Skip(file.path, str(error))
        if not reading.is_readable(file.path.name, data[: decoding.SAMPLE]):
            return Skip(file.path, exclusions.BINARY)
        if not decoding.is_binary(data) and exclusions.holds_private_key(decoding.decode(data)):
            return Skip(file.path, exclusions.SECRET)
        return data

    def _skip(self, skip: Skip) -> Skip:
        self.report.skipped.append(SkippedSource(printable(skip.path), skip.reason))
        return skip


def _place(folder: Path) -> tuple[Path, str]:
    """What paths are counted from, and its name on the server. All clones of a repository have one name."""
    if repository := git.Repository.at(folder):
        folder = Path(git.text("rev-parse", "--show-toplevel", within=folder)).resolve()
    identity = (repository and repository.origin) or f"{socket.gethostname()} {folder.as_uri()}"
    name = printable(repository.name if repository else folder.name)
    return folder, f"{name[:60]}-{hashlib.sha256(os.fsencode(identity)).hexdigest()[:6]}"
