"""Searching the web, through Tavily, Brave or SearXNG."""

import html
import json
import os
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from lorewell.core.errors import ProviderError, SettingsError, quote, suggest
from lorewell.core.settings import Settings, sendable
from lorewell.core.types import Data, storable

if TYPE_CHECKING:
    from lorewell.core.http_client import Reply

_DEFAULT_ORIGINS = {"tavily": "https://api.tavily.com", "brave": "https://api.search.brave.com", "searxng": ""}
_CHECK_KEY = "Check web_search_key."
_LIMIT_REACHED = "Its limit has been reached; try later."
_ADVICE_BY_STATUS = {
    401: _CHECK_KEY,
    403: "Check the key, or for SearXNG, that JSON is enabled.",
    422: _CHECK_KEY,
    429: _LIMIT_REACHED,
    432: _LIMIT_REACHED,
    433: _LIMIT_REACHED,
}
_HIGHLIGHTING = re.compile(r"</?(strong|b|em)>")


@dataclass(frozen=True)
class WebHit:
    """One result of a web search."""

    title: str
    url: str
    content: str


@dataclass(frozen=True)
class SearchService:
    """A web search service, and how to reach it."""

    name: str
    origin: str
    key: str = field(repr=False)


def search(query: str, limit: int, settings: Settings) -> tuple[str, list[WebHit]]:
    """Search the web, and return the name of the service that was used with its results."""
    chosen = service(settings)
    reply = _send_query(chosen, query, limit, settings)
    if reply.status != 200:
        advice = _ADVICE_BY_STATUS.get(reply.status, "Try later.")
        raise ProviderError(f"The web search {chosen.name} answered {reply.status}. {advice}")
    try:
        data = json.loads(reply.body)
        results = data.get("web", {}).get("results", []) if chosen.name == "brave" else data["results"]
        hits = [_hit(result) for result in results[:limit]]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ProviderError(
            f"The web search {chosen.name} did not reply with results. Check web_search_url."
        ) from error
    return chosen.name, hits


def service(settings: Settings) -> SearchService:
    """Return the service that the settings name, or else the first that has a key in the environment.

    Raises `SettingsError` if there is none, or if it lacks its address or its key.
    """
    environment_keys = _environment_keys(settings)
    name = settings.web_search.lower() or next(iter(environment_keys), "")
    if not name:
        raise SettingsError("No web search is set up. Set TAVILY_API_KEY or BRAVE_API_KEY, or LOREWELL_WEB_SEARCH.")
    if name not in _DEFAULT_ORIGINS:
        raise SettingsError(f"The setting web_search is {quote(name)}. {suggest(name, _DEFAULT_ORIGINS)}")
    origin = settings.web_search_url.rstrip("/").removesuffix("/search") or _DEFAULT_ORIGINS[name]
    key = settings.web_search_key or environment_keys.get(name, "")
    if name == "searxng" and not origin:
        raise SettingsError(f"The web search {name} needs the setting web_search_url.")
    if name != "searxng" and not key:
        raise SettingsError(f"The web search {name} needs the setting web_search_key.")
    key = sendable(key, f"The key of the web search {name}", SettingsError)
    return SearchService(name=name, origin=origin, key=key)


def _environment_keys(settings: Settings) -> dict[str, str]:
    """Return the keys in variables such as TAVILY_API_KEY, by the service's name."""
    if settings.web_search_url:  # a vendor's key from the environment never goes to another address
        return {}
    keys = {}
    for name in _DEFAULT_ORIGINS:
        key = os.getenv(f"{name.upper()}_API_KEY", "").strip()
        if key:
            keys[name] = key
    return keys


def _send_query(chosen: SearchService, query: str, limit: int, settings: Settings) -> "Reply":
    """Send a query in the form that the service takes."""
    from lorewell.core.http_client import Fetcher

    with Fetcher(settings, guarded=False) as fetcher:  # the address is the user's own setting
        if chosen.name == "tavily":
            headers = {"Authorization": f"Bearer {chosen.key}", "Content-Type": "application/json"}
            body = json.dumps({"query": query, "max_results": limit}).encode()
            return fetcher.request("POST", f"{chosen.origin}/search", headers, body)
        if chosen.name == "brave":
            headers = {"X-Subscription-Token": chosen.key, "Accept": "application/json"}
            parameters = urlencode({"q": query, "count": limit})
            return fetcher.request("GET", f"{chosen.origin}/res/v1/web/search?{parameters}", headers)
        parameters = urlencode({"q": query, "format": "json"})
        return fetcher.request("GET", f"{chosen.origin}/search?{parameters}")


def _hit(result: Data) -> WebHit:
    """Read one result of any of the services."""
    return WebHit(
        title=_plain_text(result.get("title")),
        url=storable(result["url"]),
        content=_plain_text(result.get("content") or result.get("description")),
    )


def _plain_text(value: object) -> str:
    """Return a result's text without the HTML that highlights the query's words."""
    text = _HIGHLIGHTING.sub("", str(value or ""))
    return storable(html.unescape(text))
