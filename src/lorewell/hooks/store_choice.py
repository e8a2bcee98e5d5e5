"""The settings with which a hook opens the store. A hook waits for little, and never makes a store."""

from dataclasses import replace

from lorewell.core.errors import StoreError
from lorewell.core.settings import Settings
from lorewell.hooks import watchlists
from lorewell.hooks.session_files import SessionFiles

_LOCK_WAIT_SECONDS = 1.0
_EMBEDDER_WAIT_SECONDS = 3.0


def settings_for(store_flag: str | None) -> Settings:
    """Load the user's settings, with short waits, and with a store's path that holds in any folder."""
    settings = Settings.load(store=store_flag)
    if settings.store_is_file:
        settings = replace(settings, store=str(settings.store_path))
    return replace(settings, lock_timeout=_LOCK_WAIT_SECONDS, embedder_timeout=_EMBEDDER_WAIT_SECONDS)


def reachable_settings(store_flag: str | None, files: SessionFiles) -> Settings:
    """Load the settings, and refuse them if their store is absent or its server does not answer."""
    settings = settings_for(store_flag)
    if not settings.store_is_file:
        server_stamp(settings, "", files)
    elif not settings.store_path.exists():
        raise StoreError(f"There is no store at {settings.store_name}. Run `lorewell install` again.")
    return settings


def server_stamp(settings: Settings, project_folded: str, files: SessionFiles) -> str:
    """Read a project's stamp from PostgreSQL. If that does not answer, tool calls leave it for a while."""
    stamp = watchlists.stamp_of_server(settings.store, project_folded)
    if stamp is None:
        files.note_outage()
        raise StoreError(f"The store {settings.store_name} does not answer. Check the network and the server.")
    return stamp
