"""The records of papers on arXiv, from its API, which answers with an Atom feed."""

import threading
import time
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING

from lorewell.bibliography import names
from lorewell.bibliography.records import LibraryReference
from lorewell.core import addresses
from lorewell.core.errors import FetchError
from lorewell.core.http_client import Fetcher
from lorewell.core.settings import Settings
from lorewell.core.types import Data
from lorewell.sources import xml_parsing

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_NAMESPACES = {"atom": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}
_IDS_IN_A_REQUEST = 100
_SECONDS_BETWEEN_REQUESTS = 3.0  # as arXiv's terms of use ask
_ORGANISATION_WORDS = {"collaboration", "consortium", "group", "team"}

_one_request_at_a_time = threading.Lock()
_last_request_times: dict[str, float] = {}  # by the API's address


def look_up(fetcher: Fetcher, papers: Sequence[str], settings: Settings) -> dict[str, LibraryReference]:
    """Fetch the records of some papers, by their ids without a version. One that arXiv lacks is left out."""
    found = {}
    for start in range(0, len(papers), _IDS_IN_A_REQUEST):
        asked = {_as_listed(paper): paper for paper in papers[start : start + _IDS_IN_A_REQUEST]}
        for entry in _entries(fetcher, list(asked), settings):
            if "/api/errors" in _text(entry, "atom:id"):
                raise FetchError(f"arXiv's API says: {_text(entry, 'atom:summary').rstrip('.')}. Check the id.")
            listed = addresses.arxiv_id(_text(entry, "atom:id"))
            if listed and listed.paper in asked and _text(entry, "atom:title"):
                found[asked[listed.paper]] = _reference(entry, listed.paper)
    return found


def _as_listed(paper: str) -> str:
    """Return an id as the API knows it, which for `math.GT/0309136` is `math/0309136`."""
    archive, slash, number = paper.partition("/")
    if not slash:
        return paper
    return f"{archive.partition('.')[0].lower()}/{number}"


def _entries(fetcher: Fetcher, papers: list[str], settings: Settings) -> list["Element"]:
    """Ask for some papers in one request, once the pause after the last is over."""
    origin = settings.arxiv_api_url.rstrip("/")
    with _one_request_at_a_time:
        if origin in _last_request_times:
            time.sleep(max(0, _last_request_times[origin] + _SECONDS_BETWEEN_REQUESTS - time.monotonic()))
        _last_request_times[origin] = time.monotonic()
        reply = fetcher.request("GET", f"{origin}/api/query?id_list={','.join(papers)}&max_results={len(papers)}")
    if reply.status == 400:
        raise FetchError("arXiv's API refused an id as malformed. Check the ids.")
    if reply.status != 200:
        raise FetchError(f"arXiv's API answered with HTTP {reply.status}. Try again later.")
    try:
        feed = xml_parsing.parse(reply.body)
    except xml_parsing.MalformedXmlError as error:  # such as the bare words "Rate exceeded."
        raise FetchError("arXiv's API answered with no list of papers. Try again later.") from error
    return feed.findall("atom:entry", _NAMESPACES)


def _reference(entry: "Element", paper: str) -> LibraryReference:
    """Make a reference of an entry. If its authors have named the published article, it has that one's DOI."""
    published_dois = _text(entry, "arxiv:doi").split()
    csl: Data = {
        "type": "article",
        "title": _text(entry, "atom:title"),
        "author": [_name(_text(author, "atom:name")) for author in entry.findall("atom:author", _NAMESPACES)],
        "issued": _date(_text(entry, "atom:published")),
        "abstract": _text(entry, "atom:summary"),
        "publisher": "arXiv",
        "number": f"arXiv:{paper}",
        "DOI": published_dois[0] if published_dois else f"10.48550/arXiv.{paper}",
        "URL": f"https://arxiv.org/abs/{paper}",
        "note": _text(entry, "arxiv:journal_ref"),
    }
    filled = {name: value for name, value in csl.items() if value}
    categories = [category.get("term", "") for category in entry.findall("atom:category", _NAMESPACES)]
    return LibraryReference(csl=filled, keywords=[category for category in categories if category])


def _name(text: str) -> Data:
    """Return an author as a CSL name. The API does not tell people from collaborations."""
    if _ORGANISATION_WORDS & set(text.lower().split()):
        return {"literal": text}
    return names.parse_name(text)


def _date(timestamp: str) -> Data | None:
    try:
        day = datetime.fromisoformat(timestamp)
    except ValueError:
        return None
    return {"date-parts": [[day.year, day.month, day.day]]}


def _text(element: "Element", path: str) -> str:
    """Return the text of an element's child, which arXiv breaks into lines, on one line."""
    return " ".join(element.findtext(path, "", _NAMESPACES).split())
