"""The commands of `lorewell`, a module to each, and their order in `--help`.

A command is a function: its parameters are its arguments and flags, and its docstring is its help. To add a flag, add
a parameter in the command's module; those that several commands share are in `cli/options.py`. To add a command,
write its module and list it here.
"""

from collections.abc import Callable

from typer import Typer

from lorewell.cli.commands import (
    add,
    append,
    ask,
    backup,
    brief,
    call,
    captured,
    chat,
    check,
    compare,
    confirm,
    delete,
    doctor,
    export,
    find,
    flow,
    get,
    highlights,
    import_store,
    install,
    jobs,
    join,
    list_items,
    mcp,
    now,
    put,
    refs,
    relocate,
    render,
    restore,
    review,
    serve,
    sources,
    stale,
    status,
    tag,
    token,
    undo,
    uninstall,
    versions,
    watches,
    worker,
    works,
)

_EVERYDAY_COMMANDS: dict[str, Callable[..., None]] = {
    "serve": serve.serve,
    "ask": ask.ask,
    "add": add.add,
    "find": find.find,
    "refs": refs.refs,
    "list": list_items.list_items,
    "chat": chat.chat,
    "undo": undo.undo,
    "put": put.put,
    "append": append.append,
    "get": get.get,
    "now": now.now,
    "versions": versions.versions,
    "tag": tag.tag,
    "delete": delete.delete,
    "works": works.works,
    "join": join.join,
    "highlights": highlights.highlights,
    "compare": compare.compare,
    "check": check.check,
    "render": render.render,
    "flow": flow.flow,
    "review": review.review,
    "brief": brief.brief,
    "captured": captured.captured,
    "stale": stale.stale,
    "confirm": confirm.confirm,
    "install": install.install,
    "uninstall": uninstall.uninstall,
    "mcp": mcp.mcp,
}
_MAINTENANCE_COMMANDS: dict[str, Callable[..., None]] = {
    "call": call.call,
    "status": status.status,
    "worker": worker.worker,
    "watches": watches.watches,
    "sources": sources.sources,
    "relocate": relocate.relocate,
    "jobs": jobs.jobs,
    "backup": backup.backup,
    "restore": restore.restore,
    "export": export.export,
    "import": import_store.import_store,
    "doctor": doctor.doctor,
}
BY_NAME = _EVERYDAY_COMMANDS | _MAINTENANCE_COMMANDS
"""Every command but the group `token`."""


def add_all(app: Typer) -> None:
    """Add every command to an application."""
    app.add_typer(_unnamed_group(_EVERYDAY_COMMANDS))
    app.add_typer(token.group, name="token")
    app.add_typer(_unnamed_group(_MAINTENANCE_COMMANDS))


def _unnamed_group(commands: dict[str, Callable[..., None]]) -> Typer:
    """Gather commands in a group that adds no word to their names.

    Typer lists groups in the order in which they are added, but after all the commands that are in none.
    """
    group = Typer()
    for name, function in commands.items():
        group.command(name)(function)
    return group
