"""The command that opens the workspace."""

import logging
import secrets
import socket
import threading
from contextlib import ExitStack
from types import FrameType
from typing import Annotated
from urllib.parse import quote

from typer import Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import session
from lorewell.core import settings
from lorewell.core.errors import SettingsError
from lorewell.core.types import Data
from lorewell.core.version import __version__

app = Typer()

_HOST, _USUAL_PORT, _PORTS_TRIED = "127.0.0.1", 7410, 20
_GRACE, _GRACE_ALONE = 20, 3  # seconds for the requests in hand, once it is told to stop


@app.command()
def serve(
    add: Annotated[list[str] | None, Option(metavar="SOURCE", help="Index and watch this. May be repeated.")] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help=f"Left out, {_USUAL_PORT} or the next free one.")
    ] = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="Listen here. Beyond loopback, it needs accounts.")] = _HOST,
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
    store: options.Store = None,
) -> None:
    """Open the workspace, and serve the HTTP API and MCP."""
    with ExitStack() as stack:
        kb = stack.enter_context(session(store, embeds=True))
        import uvicorn

        from lorewell.core import logs
        from lorewell.ingest.downloads import address_of
        from lorewell.server.app import build
        from lorewell.server.door import LOOPBACK, Door

        door = Door(kb.runtime, kb.settings.token, exposed=host not in LOOPBACK)
        if door.shared and not (kb.context.db.exists() and kb.context.store.accounts.all()):
            raise SettingsError("To serve other machines takes accounts. Make one with `lorewell token create NAME`.")
        listener = stack.enter_context(_listening(host, port))
        kb.context.db.open()
        for source in add or ():  # the server embeds them, so that the workspace opens at once
            report = kb.call_with_progress("add", sources=source, watch=not address_of(kb.context, source))
            views.skipped(report)
            terminal.note(f"{source}: {views.added(report)}.")
        link = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
        if not door.shared:
            if not door.token:
                door.token = secrets.token_hex(24)
                if not kb.settings.token:
                    settings.save_settings({"token": door.token})
            link += f"#token={quote(door.token, safe='')}"  # after the #, it is in no request
        as_json = kb.settings.logs_json(shared=door.shared)

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                print(link, flush=True)
                if as_json:
                    logs.event(logging.INFO, "started", "", store=kb.context.db.name, version=__version__)
                else:
                    terminal.note("The workspace is at that link. Stop with Ctrl-C.")
                if not (no_open or door.shared):
                    import webbrowser

                    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

            def handle_exit(self, sig: int, frame: FrameType | None) -> None:
                self.force_exit, self.should_exit = self.should_exit, True
                door.closing.set()

        terminal.show_log(logging.WARNING, as_json=as_json)
        quiet: Data = {"log_config": None, "log_level": "warning", "access_log": False, "server_header": False}
        grace = _GRACE if door.shared or not kb.context.db.is_file else _GRACE_ALONE
        Server(uvicorn.Config(build(door), ws="none", timeout_graceful_shutdown=grace, **quiet)).run([listener])
        logs.event(logging.INFO, "stopped", "Stopped.")


def _listening(host: str, port: int | None) -> socket.socket:
    for each in range(_USUAL_PORT, _USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((host, each), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms
            return listener
        except OSError as error:
            cause = f"{each}: {str(error.strerror).partition(' (')[0].lower()}"
    raise SettingsError(f"Cannot listen at {host} on port {cause}. Choose another with --port or --host.")
