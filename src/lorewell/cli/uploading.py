"""Sending this machine's files to a team's server, for `lorewell add --server`."""

import hashlib
import json
import os
import socket
import time
from dataclasses import asdict, dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple

import httpx2

from lorewell.core import addresses, git
from lorewell.core.errors import InputError, LorewellError, NotFoundError, ProviderError, SettingsError, one_line, quote
from lorewell.core.settings import MB, Settings, home_path
from lorewell.core.types import ACCOUNT_TOKEN_PREFIX, Data, Progress
from lorewell.ingest.report import AddReport, EntryCounts, SkippedSource
from lorewell.sources import decoding, exclusions, reading
from lorewell.sources.folders import Found, Skip, Source
from lorewell.sources.locations import printable

_TIMEOUT_SECONDS = 600
_LONGEST_WAIT_SECONDS = 60
_LONGEST_FOLDER_NAME = 60
_FOLDER_HASH_LENGTH = 6
_REFUSALS = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


@dataclass(frozen=True, kw_only=True)
class AddOptions:
    """The arguments of the operation `add` that also apply to files which are sent."""

    tags: dict[str, list[str]] | None
    project: str | None
    enrich: bool
    force: bool


class _FileRefusedError(LorewellError):
    """The server will not take this file, though it may take others."""


class _RemoteFolder(NamedTuple):
    """The local folder that paths are counted from, and its name on the server."""

    top: Path
    name: str


@dataclass(kw_only=True)
class _LocalFiles:
    """The files of a source that can be sent, and their SHA-256 digests, both by path."""

    files: dict[str, Found] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    complete: bool
    """Whether these are all the files of a folder, so that the server may drop any other."""


def send(server: str, sources: list[str], settings: Settings, progress: Progress, options: AddOptions) -> Data:
    """Upload the files that a server lacks, have it fetch any URLs itself, and return a report like that of `add`."""
    if not addresses.is_web(server):
        raise InputError(f"The server {quote(server)} is not a URL. Start it with https://.")
    token = _account_token(settings)
    urls = [text for text in sources if not home_path(text).exists() and addresses.web_address(text)]
    local_sources = {text: Source.parse(text) for text in sources if text not in urls}
    for text, source in local_sources.items():
        if source.absent:
            raise NotFoundError(f"There is no file or folder at {quote(text)}. Check the path.")

    with httpx2.Client(headers={"Authorization": f"Bearer {token}"}, timeout=_TIMEOUT_SECONDS) as http:
        api = _ServerApi(http, server.rstrip("/"))
        uploader = _Uploader(api, settings, progress, options)
        for source in local_sources.values():
            uploader.send_source(source)
        if urls:
            uploader.report.include(_report_in(api.post("ops/add", json={"sources": urls} | asdict(options))))
    return asdict(uploader.report)


def _report_in(reply: Data) -> AddReport:
    """Read a server's reply to `add`. An older server says nothing of works, references and highlights."""
    return AddReport(
        added=reply["added"],
        updated=reply["updated"],
        unchanged=reply["unchanged"],
        removed=reply["removed"],
        skipped=[SkippedSource(source=each["source"], reason=each["reason"]) for each in reply["skipped"]],
        warnings=reply["warnings"],
        references=_counts_in(reply, "references"),
        highlights=_counts_in(reply, "highlights"),
        works=reply.get("works", []),
    )


def _counts_in(reply: Data, name: str) -> EntryCounts:
    counts = reply.get(name, {})
    return EntryCounts(added=counts.get("added", 0), updated=counts.get("updated", 0), removed=counts.get("removed", 0))


def _account_token(settings: Settings) -> str:
    """Return the token to send. The one that `serve` made for this machine must not leave it, and is refused."""
    token = settings.token.strip()
    is_meant_for_a_server = token.startswith(ACCOUNT_TOKEN_PREFIX) or os.getenv("LOREWELL_TOKEN")
    fits_in_a_header = token.isascii() and token.isprintable()
    if not is_meant_for_a_server or not fits_in_a_header:
        raise SettingsError("To send files takes your account's token. Put it in LOREWELL_TOKEN.")
    return token


class _ServerApi:
    """The HTTP API of a team's server."""

    def __init__(self, http: httpx2.Client, server: str) -> None:
        self._http = http
        self._server = server

    def post(self, route: str, **request: Any) -> Data:
        """Post to a route under `/api/`, and return the reply. The keywords are those of httpx's `post`."""
        response = self._post_within_rate_limit(f"{self._server}/api/{route}", request)
        status = response.status_code
        try:
            reply = dict(response.json())
        except (ValueError, TypeError) as error:
            message = f"{self._server} answered {status}, and not as Lorewell does. Check its address."
            if status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:  # as a proxy answers
                raise _FileRefusedError(message) from error
            raise ProviderError(message) from error
        if response.is_success:
            return reply
        message = reply.get("error") or f"{self._server} answered {status}. Check its address."
        if status in _REFUSALS:
            raise _FileRefusedError(message)
        raise ProviderError(message)

    def _post_within_rate_limit(self, url: str, request: Data) -> httpx2.Response:
        """Post a request, and post it again after a pause for as long as the server says there are too many."""
        while True:
            try:
                response = self._http.post(url, **request)
            except (httpx2.HTTPError, httpx2.InvalidURL) as error:
                raise ProviderError(f"Cannot reach {self._server}: {one_line(error)}. Check its address.") from error
            if response.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                return response
            retry_after = response.headers.get("retry-after", "")
            seconds = int(retry_after) if retry_after.isdecimal() else 1
            time.sleep(min(seconds, _LONGEST_WAIT_SECONDS))


class _Uploader:
    """Sends files and folders to a server, and keeps one report of them all."""

    def __init__(self, api: _ServerApi, settings: Settings, progress: Progress, options: AddOptions) -> None:
        self._api = api
        self._settings = settings
        self._progress = progress
        self._options = options
        self.report = AddReport()

    def send_source(self, source: Source) -> None:
        """Tell the server which files a source has, and upload those that it lacks.

        All are uploaded if the options would change unchanged files too.
        """
        options = self._options
        folder = _remote_folder(source.root)
        local = self._list_files(source, folder.top)
        whole = None
        if local.complete:
            whole = printable(source.root.relative_to(folder.top).as_posix())
        arguments = {
            "folder": folder.name,
            "project": options.project,
            "digests": local.digests,
            "whole": whole,
            "force": options.force,
        }
        compared = self._api.post("ops/sync_folder", json=arguments)

        paths = compared["wanted"]
        if options.force or options.tags or options.enrich:
            paths = list(local.files)
        self.report.unchanged += len(local.files) - len(paths)
        self.report.removed += compared["removed"]
        self.report.warnings += compared["warnings"]
        for done, path in enumerate(paths, start=1):
            self._upload(local.files[path], folder.name, path)
            self._progress("Sending files", done, len(paths))

    def _list_files(self, source: Source, top: Path) -> _LocalFiles:
        """Read a source's files for their digests, and report those that cannot be sent."""
        local = _LocalFiles(complete=not source.file and not source.pattern)
        own_files = self._settings.own_files()
        for entry in source.walk():
            if entry.path in own_files:
                continue
            content = entry if isinstance(entry, Skip) else self._read(entry)
            if isinstance(content, Skip):
                self._report_skip(content)
                if content.temporary:  # the file is still there, so the server should keep what it has of it
                    local.complete = False
            elif isinstance(entry, Found):
                path = printable(entry.path.relative_to(top).as_posix())
                local.files[path] = entry
                local.digests[path] = hashlib.sha256(content).hexdigest()
        return local

    def _upload(self, file: Found, folder_name: str, path: str) -> None:
        """Upload one file, and report how it went. One that cannot be read or is refused is skipped."""
        content = self._read(file)
        if isinstance(content, Skip):
            self._report_skip(content)
            return
        query: Data = {"folder": folder_name, "name": path, "enrich": self._options.enrich}
        if self._options.force:
            query["force"] = True
        if self._options.project is not None:
            query["project"] = self._options.project
        if self._options.tags:
            query["tags"] = json.dumps(self._options.tags)
        try:
            reply = self._api.post("uploads", params=query, content=content)
        except _FileRefusedError as error:
            self._report_skip(Skip(file.path, str(error)))
            return
        self.report.count(reply["status"])
        self.report.count_entries(
            references=_counts_in(reply, "references"), highlights=_counts_in(reply, "highlights")
        )
        self.report.warnings += reply["warnings"]

    def _read(self, file: Found) -> bytes | Skip:
        """Return a file's bytes, or the reason to skip it. What the server would refuse does not leave this machine."""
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

    def _report_skip(self, skip: Skip) -> None:
        self.report.skipped.append(SkippedSource(source=printable(skip.path), reason=skip.reason))


def _remote_folder(folder: Path) -> _RemoteFolder:
    """Name a folder, or the repository that it is in, for the server.

    The name ends in a hash of the repository's origin, so that all its clones have one name; or if there is none,
    of this machine and the path.
    """
    top = folder
    name = folder.name
    origin = None
    repository = git.Repository.at(folder)
    if repository:
        top = Path(git.text("rev-parse", "--show-toplevel", within=folder)).resolve()
        name = repository.name
        origin = repository.origin
    identity = origin or f"{socket.gethostname()} {top.as_uri()}"
    digest = hashlib.sha256(os.fsencode(identity)).hexdigest()
    return _RemoteFolder(top=top, name=f"{printable(name)[:_LONGEST_FOLDER_NAME]}-{digest[:_FOLDER_HASH_LENGTH]}")
