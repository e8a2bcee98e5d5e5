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
    """A document that came from elsewhere, with the bytes that it was read from."""

    url: str
    """In its canonical form."""
    document: Document
    data: bytes = b""
    """Empty for a video's captions."""

    @property
    def digest(self) -> str:
        """The SHA-256 of the bytes, or of the text if there are none."""
        return hashlib.sha256(self.data or self.document.content.encode()).hexdigest()


def download(url: str, settings: Settings, *, guarded: bool, language: str = "", preferred: str = "") -> Download:
    """Download and read a URL. With `guarded`, addresses on private networks are refused.

    A video's captions must be in `language` if that is given, and are otherwise in `preferred` if it has those.
    """
    canonical = addresses.canonical(url)
    with Fetcher(settings, guarded=guarded) as fetcher:
        video_id = addresses.video_id(url)
        if video_id:
            from lorewell.sources import youtube

            return Download(url=canonical, document=youtube.read(fetcher, video_id, settings, language, preferred))
        arxiv_id = addresses.arxiv_id(url)
        if arxiv_id:
            return _download_paper(fetcher, canonical, "".join(arxiv_id), settings)
        reply = fetcher.get(url)
    kept_url = _url_to_keep(asked=canonical, final=addresses.canonical(reply.url))
    return Download(url=kept_url, document=_read_reply(reply, canonical, settings), data=reply.body)


def _url_to_keep(*, asked: str, final: str) -> str:
    """Return where the redirects led if only the scheme or a last slash differs, and otherwise what was asked for."""
    asked_place = asked.partition(":")[2].rstrip("/")
    final_place = final.partition(":")[2].rstrip("/")
    return final if final_place == asked_place else asked


def _read_reply(reply: Reply, shown_url: str, settings: Settings) -> Document:
    """Read the body of a reply into a document. An error names the source as `shown_url`."""
    original = Original(
        data=reply.body,
        name=_file_name(reply),
        settings=settings,
        media_type=reply.media_type,
        charset=reply.charset,
        url=reply.url,
    )
    try:
        if not reply.body.strip():
            raise UnreadableError("it is empty")
        if _is_cut_short(reply):
            raise UnreadableError("it is cut short; try again")
        return reading.read(original)
    except InputError as error:
        reason = str(error).rstrip(".")
        raise type(error)(f"Cannot read {quote(shown_url, 120)}: {reason}.") from error


def _file_name(reply: Reply) -> str:
    """Name a download as its server does, or after the last part of its path, or after its host."""
    url = urlsplit(reply.url)
    last_part = url.path.rstrip("/").rpartition("/")[2]
    return as_title(reply.filename or unquote(last_part)) or f"{url.hostname}.html"


def _is_cut_short(reply: Reply) -> bool:
    """Tell whether a page that came without a declared length lacks its closing tags."""
    if reply.framed or b"<html" not in reply.body[:1000].lower():
        return False
    return not re.search(rb"(?i)</(html|body)>", reply.body)


def _download_paper(fetcher: Fetcher, url: str, arxiv_id: str, settings: Settings) -> Download:
    """Download a paper from arXiv.

    The title, authors and date come from the abstract's page, as a paper's own properties seldom have them.
    """
    origin = settings.arxiv_url.rstrip("/")
    reply = fetcher.get(f"{origin}/pdf/{arxiv_id}")
    document = _read_reply(reply, reply.url, settings)
    if document.content_type != formats.PDF:
        raise FetchError(f"arXiv gave no PDF for {arxiv_id}. Check the id, or try again later.")

    meta = _meta_tags(fetcher.get(f"{origin}/abs/{arxiv_id}").body)
    title = meta.get("citation_title", [document.title])[0]
    date = meta.get("citation_date", [""])[0].replace("/", "-")
    authors = [_given_name_first(name) for name in meta.get("citation_author", [])]
    metadata = document.metadata | without_empty(arxiv=arxiv_id, authors=authors, date=date)
    return Download(url=url, document=replace(document, title=title, metadata=metadata), data=reply.body)


def _meta_tags(page: bytes) -> dict[str, list[str]]:
    """Return the contents of a page's meta tags by their name."""
    from lxml import html

    root = html.fromstring(f"<html>{decode(page)}")  # lxml refuses an empty page
    contents: dict[str, list[str]] = {}
    for meta in root.iter("meta"):
        contents.setdefault(meta.get("name", ""), []).append(as_title(meta.get("content")))
    return contents


def _given_name_first(name: str) -> str:
    """Turn "Family, Given" into "Given Family"."""
    return " ".join(reversed(name.split(", ", 1)))
