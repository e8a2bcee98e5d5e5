"""The command that opens the workspace."""

import logging
import secrets
import socket
import threading
from types import FrameType
from typing import Annotated
from urllib.parse import quote

from typer import Option, Typer

from lorewell import config
from lorewell.cli import options, terminal, views
from lorewell.cli.session import session
from lorewell.errors import SettingsError

app = Typer()

_HOST, _USUAL_PORT, _PORTS_TRIED = "127.0.0.1", 7410, 20


@app.command()
def serve(
    add: Annotated[list[str] | None, Option(metavar="SOURCE", help="Index and watch this. May be repeated.")] = None,
    port: Annotated[
        int | None, Option(metavar="N", min=0, max=65535, help=f"Left out, {_USUAL_PORT} or the next free one.")
    ] = None,
    no_open: Annotated[bool, Option("--no-open", help="Only print the link.")] = False,
    store: options.Store = None,
) -> None:
    """Open the workspace, and serve the HTTP API and MCP, on this machine only."""
    with _listening(port) as listener, session(store, embeds=True) as kb:
        import uvicorn

        from lorewell.ops.fetching import address_of
        from lorewell.server.http import build

        kb.context.db.open()
        for source in add or ():  # the server embeds them, so that the workspace opens at once
            report = kb.call_with_progress("add", sources=source, watch=not address_of(kb.context, source))
            views.skipped(report)
            terminal.note(f"{source}: {views.added(report)}.")
        if not (token := kb.settings.token):
            config.save({"token": (token := secrets.token_urlsafe(24))})
        # After the #, the token is in no request, and so in no log.
        link, closing = f"http://{_HOST}:{listener.getsockname()[1]}/#token={quote(token, safe='')}", threading.Event()

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                print(link, flush=True)
                terminal.note("The workspace is at that link. Stop with Ctrl-C.")
                if not no_open:
                    import webbrowser

                    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

            def handle_exit(self, sig: int, frame: FrameType | None) -> None:
                self.force_exit, self.should_exit = self.should_exit, True
                closing.set()

        terminal.show_log(logging.WARNING)
        quiet = {"log_level": "warning", "access_log": False, "server_header": False, "timeout_graceful_shutdown": 3}
        Server(uvicorn.Config(build(kb.runtime, token, closing), ws="none", **quiet)).run([listener])  # type: ignore[arg-type]


def _listening(port: int | None) -> socket.socket:
    for each in range(_USUAL_PORT, _USUAL_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            listener = socket.create_server((_HOST, each))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply's body waits 40 ms
            return listener
        except OSError as error:
            cause = f"{each}: {str(error.strerror).partition(' (')[0].lower()}"
    raise SettingsError(f"Cannot listen on port {cause}. Choose another with --port.")
