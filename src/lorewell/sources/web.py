"""Downloading what a URL stands for: a video's captions, a paper on arXiv, or any file or page."""

import hashlib
import re
from dataclasses import dataclass, replace
from urllib.parse import unquote, urlsplit

from lorewell.core import addresses
from lorewell.core.errors import FetchError, InputError, quote
from lorewell.core.http_client import Fetcher, Reply
from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.decoding import decode
from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.text import formats


@dataclass(frozen=True)
class Download:
    url: str
    """In its canonical form."""
    document: Document
    data: bytes = b""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data or self.document.content.encode()).hexdigest()


def download(url: str, settings: Settings, *, guarded: bool, language: str = "", preferred: str = "") -> Download:
    """A video's captions must be in `language`, and are in `preferred` if it has those."""
    canonical = addresses.canonical(url)
    with Fetcher(settings, guarded=guarded) as fetcher:
        if video := addresses.video_id(url):
            from lorewell.sources import youtube

            return Download(canonical, youtube.read(fetcher, video, settings, language, preferred))
        if paper := addresses.arxiv_id(url):
            return Download(canonical, *_paper(fetcher, "".join(paper), settings))
        reply = fetcher.get(url)
    final = addresses.canonical(reply.url)
    is_respelt = final.partition(":")[2].rstrip("/") == canonical.partition(":")[2].rstrip("/")
    return Download(final if is_respelt else canonical, _document(reply, canonical, settings), reply.body)


def _document(reply: Reply, shown: str, settings: Settings) -> Document:
    parts, body = urlsplit(reply.url), reply.body
    name = as_title(reply.filename or unquote(parts.path.rstrip("/").rpartition("/")[2])) or f"{parts.hostname}.html"
    try:
        if not body.strip():
            raise UnreadableError("it is empty")
        if not reply.framed and b"<html" in body[:1000].lower() and not re.search(rb"(?i)</(html|body)>", body):
            raise UnreadableError("it is cut short; try again")
        return reading.read(Original(body, name, settings, reply.media_type, reply.charset, reply.url))
    except InputError as error:
        raise type(error)(f"Cannot read {quote(shown, 120)}: {str(error).rstrip('.')}.") from error


def _paper(fetcher: Fetcher, id: str, settings: Settings) -> tuple[Document, bytes]:
    """The PDF, with the title and authors from the abstract's page: a paper's own properties seldom have them."""
    from lxml import html

    origin = settings.arxiv_url.rstrip("/")
    reply = fetcher.get(f"{origin}/pdf/{id}")
    document = _document(reply, reply.url, settings)
    if document.content_type != formats.PDF:
        raise FetchError(f"arXiv gave no PDF for {id}. Check the id, or try again later.")
    page = html.fromstring(f"<html>{decode(fetcher.get(f'{origin}/abs/{id}').body)}")
    titles, authors, dates = (
        [as_title(meta.get("content")) for meta in page.iter("meta") if meta.get("name") == f"citation_{name}"]
        for name in ("title", "author", "date")
    )
    authors = [" ".join(reversed(name.split(", ", 1))) for name in authors]  # given as "Family, Given"
    about = document.metadata | without_empty(arxiv=id, authors=authors, date=dates and dates[0].replace("/", "-"))
    return replace(document, title=next(iter(titles), document.title), metadata=about), reply.body
