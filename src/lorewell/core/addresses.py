"""Web addresses: the one id that all the spellings of a page, a video or a paper share."""

import os
import re
import string
from pathlib import PurePath
from urllib.parse import parse_qs, urlsplit, urlunsplit
from urllib.parse import quote as escape

from lorewell.core.errors import InputError, quote
from lorewell.core.types import shortened_id

_VIDEO_ID = re.compile(r"[\w-]{11}", re.ASCII)
_VIDEO_HOST = re.compile(r"(?:[\w-]+\.)?youtube(?:-nocookie)?\.com")
_VIDEO_PATH = re.compile(r"/(?:shorts|embed|live|v|e|watch)/([^/]+)")
_PAPER = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(v\d+)?"
_PAPER_NAME = re.compile(rf"(?:arxiv: ?|(?:https?://(?:dx\.)?doi\.org/)?10\.48550/arxiv\.)?{_PAPER}", re.IGNORECASE)
_PAPER_LINK = re.compile(
    rf"(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/{_PAPER}(?:\.pdf)?/?(?:[?#].*)?", re.IGNORECASE
)
_WITHOUT_SCHEME = re.compile(r"(?:www\.[\w-]+\.|(?:\w+\.)?youtube\.com/|youtu\.be/)\S+", re.IGNORECASE)
_TRACKER = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|igshid)(?:=|$)")


def is_web(text: str) -> bool:
    return text[:8].lower().startswith(("http://", "https://"))


def web_address(text: str) -> str | None:
    """The URL that a text stands for, if any: it may lack its scheme, or be an arXiv id."""
    text = text.strip()
    if paper := arxiv_id(text):
        return f"https://arxiv.org/abs/{''.join(paper)}"
    return text if is_web(text) else f"https://{text}" if _WITHOUT_SCHEME.fullmatch(text) else None


def video_id(url: str) -> str | None:
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    found = ""
    if parts.hostname in ("youtu.be", "www.youtu.be"):
        found = parts.path.strip("/")
    elif _VIDEO_HOST.fullmatch(parts.hostname or ""):
        found = match[1] if (match := _VIDEO_PATH.match(parts.path)) else parse_qs(parts.query).get("v", [""])[0]
    return found if _VIDEO_ID.fullmatch(found) and found != "videoseries" else None


def video_url(id: str) -> str:
    return f"https://www.youtube.com/watch?v={id}"


def arxiv_id(text: str) -> tuple[str, str] | None:
    """The paper's id, and its version if one is named."""
    match = _PAPER_NAME.fullmatch(text) or _PAPER_LINK.fullmatch(text)
    return (match[1], match[2] or "") if match else None


def canonical(url: str) -> str:
    """Without its fragment, trackers or password, and for a paper, without its version."""
    if video := video_id(url):
        return video_url(video)
    if paper := arxiv_id(url):
        return f"https://arxiv.org/abs/{paper[0]}"
    try:
        parts = urlsplit(url)
        if not parts.hostname or re.search(r"[\x00-\x1f\x7f]", url) or parts.port == 0:
            raise ValueError
    except ValueError:
        raise InputError(f"{quote(url)} is not a valid URL. Write it like https://example.org/page.") from None
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(":443" if parts.scheme == "https" else ":80")
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKER.match(pair))
    return urlunsplit((parts.scheme, host, _encoded(parts.path) or "/", _encoded(query), ""))


def _encoded(text: str) -> str:
    return re.sub(
        r"%[0-9a-f]{2}", lambda match: match[0].upper(), escape(text, string.punctuation), flags=re.IGNORECASE
    )


def page_id(url: str) -> str:
    return shortened_id(canonical(url))


def sqlite_uri(path: PurePath, option: str) -> str:
    """Unlike `as_uri`, this leaves a Windows share's host in the path, as SQLite takes no authority."""
    place = path.as_posix()
    return f"file://{escape(os.fsencode(place if place.startswith('/') else f'/{place}'), '/:')}?{option}"
