"""Searching the web, through Tavily, Brave or SearXNG."""

import html
import json
import os
import re
from dataclasses import dataclass
from urllib.parse import urlencode

from lorewell.core.errors import ProviderError, SettingsError, quote, suggest
from lorewell.core.settings import Settings, sendable
from lorewell.core.types import storable

_ORIGINS = {"tavily": "https://api.tavily.com", "brave": "https://api.search.brave.com", "searxng": ""}
_CAUSES = {
    401: "Check web_search_key.",
    422: "Check web_search_key.",
    403: "Check the key, or for SearXNG, that JSON is enabled.",
}
_CAUSES |= dict.fromkeys((429, 432, 433), "Its limit has been reached; try later.")


@dataclass(frozen=True)
class WebHit:
    title: str
    url: str
    content: str


def search(query: str, limit: int, settings: Settings) -> tuple[str, list[WebHit]]:
    """The service's name, and its results."""
    from lorewell.core.http_client import Fetcher

    name, origin, key = service(settings)
    with Fetcher(settings, guarded=False) as fetcher:  # the address is the user's own setting
        if name == "tavily":
            headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
            body = json.dumps({"query": query, "max_results": limit}).encode()
            reply = fetcher.request("POST", f"{origin}/search", headers, body)
        elif name == "brave":
            url = f"{origin}/res/v1/web/search?{urlencode({'q': query, 'count': limit})}"
            reply = fetcher.request("GET", url, {"X-Subscription-Token": key, "Accept": "application/json"})
        else:
            reply = fetcher.request("GET", f"{origin}/search?{urlencode({'q': query, 'format': 'json'})}")
    if reply.status != 200:
        raise ProviderError(f"The web search {name} answered {reply.status}. {_CAUSES.get(reply.status, 'Try later.')}")
    try:
        data = json.loads(reply.body)
        found = data.get("web", {}).get("results", []) if name == "brave" else data["results"]
        return name, [
            WebHit(_plain(hit.get("title")), storable(hit["url"]), _plain(hit.get("content") or hit.get("description")))
            for hit in found[:limit]
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ProviderError(f"The web search {name} did not reply with results. Check web_search_url.") from error


def service(settings: Settings) -> tuple[str, str, str]:
    """Its name, address and key."""
    # A vendor's key from the environment never goes to another address.
    ambient = {
        name: "" if settings.web_search_url else os.getenv(f"{name.upper()}_API_KEY", "").strip() for name in _ORIGINS
    }
    name = settings.web_search.lower() or next((name for name, key in ambient.items() if key), "")
    if not name:
        raise SettingsError("No web search is set up. Set TAVILY_API_KEY or BRAVE_API_KEY, or LOREWELL_WEB_SEARCH.")
    if name not in _ORIGINS:
        raise SettingsError(f"The setting web_search is {quote(name)}. {suggest(name, _ORIGINS)}")
    origin = settings.web_search_url.rstrip("/").removesuffix("/search") or _ORIGINS[name]
    key = settings.web_search_key or ambient[name]
    if not (origin if name == "searxng" else key):
        raise SettingsError(
            f"The web search {name} needs the setting web_search_{'url' if name == 'searxng' else 'key'}."
        )
    return name, origin, sendable(key, f"The key of the web search {name}", SettingsError)


def _plain(text: object) -> str:
    return storable(html.unescape(re.sub(r"</?(strong|b|em)>", "", str(text or ""))))
