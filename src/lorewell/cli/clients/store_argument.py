"""How the MCP server and the hooks are told which store to use, without a secret in a client's settings."""

import os
import re
from dataclasses import dataclass, replace

from lorewell.core.errors import SettingsError
from lorewell.core.settings import Settings, config_path, home_path

_URL = re.compile(
    r"(?P<scheme>[\w+]+://)"
    r"(?:(?P<user>[^:@/?]*)(?::[^@/]*)?@)?"
    r"(?P<place>[^@/?]*(?:/[^@?]*)?)"
    r"(?:\?(?P<options>.*))?"
)
_OPEN_OPTIONS = (
    "application_name",
    "channel_binding",
    "connect_timeout",
    "dbname",
    "gssencmode",
    "host",
    "hostaddr",
    "options",
    "passfile",
    "port",
    "service",
    "sslcert",
    "sslkey",
    "sslmode",
    "sslrootcert",
    "target_session_attrs",
    "user",
)
"""The options of a PostgreSQL URL that hold no secret. Any other is taken to hold one."""


@dataclass(frozen=True, kw_only=True)
class StoreArgument:
    """What a client's settings say of the store."""

    value: str | None = None
    """For `--store`. With None, each program finds the store in Lorewell's own settings."""
    advice: str = ""
    """What the user must do before the programs can reach the store."""


def store_argument(settings: Settings, *, shared: bool) -> StoreArgument:
    """Decide how to name the store of `settings`. In `shared` files the usual store is left out: each has their own."""
    usual = Settings.load()
    if settings.store_is_file:
        is_usual = usual.store_is_file and usual.store_path == settings.store_path
        if shared and is_usual and home_path(usual.store).is_absolute():
            return StoreArgument()
        return StoreArgument(value=str(settings.store_path))
    if settings.store == ":memory:":
        return StoreArgument(value=settings.store)

    is_usual = usual.store == settings.store
    open_url = without_secrets(settings.store)
    if open_url == settings.store and not (shared and is_usual):
        return StoreArgument(value=open_url)
    in_settings = f"put the whole URL in {config_path()} as `store`"
    if not is_usual:
        advice = f"The store's password is left out. Put it in ~/.pgpass, or {in_settings} and run this again."
        return StoreArgument(value=open_url, advice=advice)
    if os.getenv("LOREWELL_STORE"):
        advice = f"The store's URL is left out. Start the client with LOREWELL_STORE set to it, or {in_settings}."
        return StoreArgument(advice=advice)
    return StoreArgument()


def without_secrets(url: str) -> str:
    """Return a PostgreSQL URL without its password, and without any option that may hold a secret."""
    parts = _URL.fullmatch(url)
    if parts is None:
        raise SettingsError(
            "The store's URL cannot be read. Write postgresql://USER:PASSWORD@HOST/DATABASE, "
            "with any @, / or % in the password percent-encoded."
        )
    user = f"{parts['user']}@" if parts["user"] else ""
    options = [option for option in (parts["options"] or "").split("&") if option.partition("=")[0] in _OPEN_OPTIONS]
    query = f"?{'&'.join(options)}" if options else ""
    return f"{parts['scheme']}{user}{parts['place']}{query}"


def shown_store(store: str) -> str:
    """Return the value of some `--store` in a form that is fit to be shown."""
    return replace(Settings(), store=store).store_name
