"""Web addresses: the one id that all the spellings of a page, a video or a paper share."""

import re
import string
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit, urlunsplit
from urllib.parse import quote as escape

from lorewell.core.errors import InputError, quote
from lorewell.core.types import shortened_id

_VIDEO_ID = re.compile(r"[\w-]{11}", re.ASCII)
_VIDEO_HOST = re.compile(r"(?:[\w-]+\.)?youtube(?:-nocookie)?\.com")
_VIDEO_PATH = re.compile(r"/(?:shorts|embed|live|v|e|watch)/([^/]+)")
_PAPER = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(v\d+)?"
_BEFORE_DOI = r"(?:doi:? ?)?(?P<resolver>(?:https?://)?(?:dx\.|www\.)?doi\.org/)?"
_DOI = re.compile(rf"{_BEFORE_DOI}(?P<doi>10\.\d{{4,9}}(?:\.\d+)*(?:/|%2F)\S+)", re.IGNORECASE)
# As it is cited, and as it stands in the margin: arXiv:1706.03762v7 [cs.CL] 2 Aug 2023
_PAPER_NAME = re.compile(
    rf"(?:arxiv preprint )?(?:arxiv:? ?)?{_PAPER}(?: ?\[[a-z.-]+\])?(?: \d\d? [a-z]{{3}} \d{{4}})?", re.IGNORECASE
)
_PAPER_DOI = re.compile(rf"10\.48550/arxiv\.{_PAPER}", re.IGNORECASE)
_PAPER_LINK = re.compile(
    rf"(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf|html)/{_PAPER}(?:\.pdf)?/?(?:[?#].*)?", re.IGNORECASE
)
_WITHOUT_SCHEME = re.compile(r"(?:www\.[\w-]+\.|(?:\w+\.)?youtube\.com/|youtu\.be/)\S+", re.IGNORECASE)
_TRACKER = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|mc_[ce]id|igshid)(?:=|$)")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")
_PERCENT_ESCAPE = re.compile(r"%[0-9a-f]{2}", re.IGNORECASE)


class ArxivId(NamedTuple):
    """A paper's id at arXiv."""

    paper: str
    version: str
    """Such as `v2`; empty if none was named."""


def is_web(text: str) -> bool:
    """Say whether a text starts with http:// or https://, in any case."""
    start = text[: len("https://")].lower()
    return start.startswith(("http://", "https://"))


def web_address(text: str) -> str | None:
    """Return the URL that a text stands for, if any: it may lack its scheme, or be an arXiv id or a DOI."""
    text = text.strip()
    arxiv = arxiv_id(text)
    if arxiv:
        return f"https://arxiv.org/abs/{arxiv.paper}{arxiv.version}"
    if is_web(text):
        return text
    named_doi = doi(text)
    if named_doi:
        return f"https://doi.org/{escape(named_doi, safe='/():;')}"
    if _WITHOUT_SCHEME.fullmatch(text):
        return f"https://{text}"
    return None


def video_id(url: str) -> str | None:
    """Return the id of the YouTube video that a URL leads to, if it leads to one."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    candidate = _possible_video_id(parts)
    if _VIDEO_ID.fullmatch(candidate) and candidate != "videoseries":  # a playlist's name, of a video id's length
        return candidate
    return None


def video_url(id: str) -> str:
    """Return the canonical URL of a YouTube video."""
    return f"https://www.youtube.com/watch?v={id}"


def arxiv_id(text: str) -> ArxivId | None:
    """Return the paper that a text names, if it is an arXiv id, DOI or link."""
    text = " ".join(text.split()).rstrip(".,")
    match = _PAPER_NAME.fullmatch(text) or _PAPER_LINK.fullmatch(text) or _PAPER_DOI.fullmatch(doi(text) or "")
    if match is None:
        return None
    return ArxivId(paper=match[1], version=match[2] or "")


def doi(text: str) -> str | None:
    """Return the DOI that a text is: bare, after `doi:`, or as a link to doi.org. A last full stop is dropped."""
    match = _DOI.fullmatch(" ".join(text.split()))
    if match is None:
        return None
    found = match["doi"]
    if match["resolver"]:
        found = re.split(r"[?#]", found)[0]
    return unquote(found).rstrip(".,")


def canonical(url: str) -> str:
    """Return a URL without its fragment, trackers, password or default port; for a paper, without its version."""
    video = video_id(url)
    if video:
        return video_url(video)
    arxiv = arxiv_id(url)
    if arxiv:
        return f"https://arxiv.org/abs/{arxiv.paper}"

    parts = _split_valid(url)
    default_port = ":443" if parts.scheme == "https" else ":80"
    host_and_port = parts.netloc.rpartition("@")[2]
    host = host_and_port.lower().removesuffix(default_port)
    path = _percent_encoded(parts.path) or "/"
    kept_pairs = [pair for pair in parts.query.split("&") if not _TRACKER.match(pair)]
    query = _percent_encoded("&".join(kept_pairs))
    return urlunsplit((parts.scheme, host, path, query, ""))


def page_id(url: str) -> str:
    """Return the id of the item that mirrors a URL."""
    return shortened_id(canonical(url))


def _possible_video_id(parts: SplitResult) -> str:
    """Return what stands where a YouTube URL has its video's id. It is empty for any other host."""
    host = parts.hostname or ""
    if host in ("youtu.be", "www.youtu.be"):
        return parts.path.strip("/")
    if not _VIDEO_HOST.fullmatch(host):
        return ""
    in_path = _VIDEO_PATH.match(parts.path)
    if in_path:
        return in_path[1]
    return parse_qs(parts.query).get("v", [""])[0]


def _split_valid(url: str) -> SplitResult:
    """Split a URL into its parts. Refuse one without a host, or with a control character or a bad port."""
    try:
        parts = urlsplit(url)
        if parts.hostname and not _CONTROL_CHARACTER.search(url) and parts.port != 0:
            return parts
    except ValueError:  # from a malformed host or port
        pass
    raise InputError(f"{quote(url)} is not a valid URL. Write it like https://example.org/page.")


def _percent_encoded(text: str) -> str:
    """Escape spaces and all that is not ASCII, and write every escape in capitals."""
    escaped = escape(text, safe=string.punctuation)
    return _PERCENT_ESCAPE.sub(lambda match: match[0].upper(), escaped)
