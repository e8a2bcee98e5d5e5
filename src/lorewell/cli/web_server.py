"""Running the HTTP server for `lorewell serve`: its socket, its link, and how it starts and stops."""

import logging
import secrets
import socket
import threading
from collections.abc import Callable, Iterable
from types import FrameType
from urllib.parse import quote

import uvicorn

from lorewell.cli import terminal
from lorewell.cli.session import Session
from lorewell.core import logs
from lorewell.core.errors import SettingsError
from lorewell.core.settings import Settings, save_settings
from lorewell.core.version import __version__
from lorewell.server.access import ServerAccess
from lorewell.server.app import build

_TOKEN_BYTES = 24
# How long the requests in hand may take, once the server is told to stop.
_TEAM_GRACE_SECONDS = 20
_PERSONAL_GRACE_SECONDS = 3


class _UvicornServer(uvicorn.Server):
    """A server that says when it has started, and ends its open streams when it is told to stop."""

    def __init__(self, config: uvicorn.Config, access: ServerAccess, on_started: Callable[[], None]) -> None:
        super().__init__(config)
        self._access = access
        self._on_started = on_started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_started()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Begin to stop at the first signal, and stop at once at the second."""
        self.force_exit = self.should_exit
        self.should_exit = True
        self._access.closing.set()


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """Return a socket that listens at the first of some ports that is free."""
    family = socket.AF_INET6 if _is_ipv6(host) else socket.AF_INET
    last_failure = ""
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms
            return listener
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0].lower()
            last_failure = f"{port}: {cause}"
    raise SettingsError(f"Cannot listen at {host} on port {last_failure}. Choose another with --port or --host.")


def workspace_link(access: ServerAccess, settings: Settings, host: str, port: int) -> str:
    """Return the link to the workspace. That of a personal server has the owner's token, which is made if need be."""
    if _is_ipv6(host):
        host = f"[{host}]"
    link = f"http://{host}:{port}/"
    if access.shared:
        return link
    if not access.token:
        access.token = secrets.token_hex(_TOKEN_BYTES)
        if not settings.token:  # an account's token in the settings is not overwritten
            save_settings({"token": access.token})
    return f"{link}#token={quote(access.token, safe='')}"  # after the #, it is in no request


def run(session: Session, access: ServerAccess, listener: socket.socket, link: str, *, open_browser: bool) -> None:
    """Serve until interrupted. Once requests are answered, print the link, and open it if asked to."""
    logs_as_json = session.settings.logs_json(shared=access.shared)
    database = session.context.db

    def announce() -> None:
        print(link, flush=True)
        if logs_as_json:
            logs.event(logging.INFO, "started", "", store=database.name, version=__version__)
        else:
            terminal.note("The workspace is at that link. Stop with Ctrl-C.")
        if open_browser:
            import webbrowser

            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    terminal.show_log(logging.WARNING, as_json=logs_as_json)
    is_personal = database.is_file and not access.shared
    config = uvicorn.Config(
        build(access),
        ws="none",
        timeout_graceful_shutdown=_PERSONAL_GRACE_SECONDS if is_personal else _TEAM_GRACE_SECONDS,
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
    )
    _UvicornServer(config, access, announce).run([listener])
    logs.event(logging.INFO, "stopped", "Stopped.")


def _is_ipv6(host: str) -> bool:
    return ":" in host
