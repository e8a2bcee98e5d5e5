"""`lorewell serve`: the workspace, the HTTP API and MCP over HTTP."""

from typing import Annotated

from typer import Option

from lorewell.cli import options, reports
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import note
from lorewell.core.errors import SettingsError

_HOST = "127.0.0.1"
_USUAL_PORT = 7410
_PORTS_TRIED = 20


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
    with open_session(store, embeds=True) as session:
        from lorewell.cli import web_server
        from lorewell.server.access import LOOPBACK, ServerAccess

        access = ServerAccess(session.runtime, session.settings.token, exposed=host not in LOOPBACK)
        if access.shared and not _has_accounts(session):
            raise SettingsError("To serve other machines takes accounts. Make one with `lorewell token create NAME`.")
        ports = range(_USUAL_PORT, _USUAL_PORT + _PORTS_TRIED) if port is None else [port]
        with web_server.listen(host, ports) as listener:
            session.context.db.open()
            for source in add or ():
                _index_and_watch(session, source)
            link = web_server.workspace_link(access, session.settings, host, port=listener.getsockname()[1])
            web_server.run(session, access, listener, link, open_browser=not no_open and not access.shared)


def _has_accounts(session: Session) -> bool:
    return session.context.db.exists() and bool(session.context.store.accounts.all())


def _index_and_watch(session: Session, source: str) -> None:
    """Index a source, and watch it unless it is a URL. The server embeds it, so that the workspace opens at once."""
    from lorewell.ingest.downloads import address_of

    is_url = bool(address_of(session.context, source))
    report = session.call_with_progress("add", sources=source, watch=not is_url)
    reports.note_skipped(report)
    note(f"{source}: {reports.indexing_summary(report)}.")
