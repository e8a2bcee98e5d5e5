"""`lorewell uninstall`: taking Lorewell out of coding agents' clients."""

from lorewell.cli import options, terminal
from lorewell.core.settings import Settings


def uninstall(
    client: options.AgentClientName = None,
    scope: options.Scope = "user",
    dry_run: options.OnlyShow = False,
    yes: options.Yes = False,
    store: options.Store = None,
) -> None:
    """Remove Lorewell's MCP server and hooks from a coding agent. The store stays."""
    from lorewell.cli.clients import asking, checking, planning

    installations = asking.installations_named(client, scope)
    if client is None:  # another client's broken file is then no reason to stop
        installations = [installation for installation in installations if checking.is_mentioned(installation)]
    plans = [(installation, planning.plan_uninstall(installation)) for installation in installations]
    changed = []
    for installation, changes in plans:
        asking.show_changes(installation, changes, "nothing to remove")
        if any(change.steps for change in changes):
            changed.append(installation)

    if not changed or dry_run or not asking.user_agrees(yes=yes):
        terminal.note("Nothing was changed.")
    else:
        for installation in changed:
            planning.uninstall(installation, planning.plan_uninstall(installation))
        terminal.note(f"Removed. What Lorewell has learned stays in {Settings.load(store=store).store_name}.")
    for other in checking.installed():
        is_other_scope = (other.project_root is None) != (scope == "user")
        if is_other_scope and (client is None or other.client is installations[0].client):
            terminal.note(f"It is still in {other.title}. Remove that with `lorewell uninstall {other.arguments}`.")
