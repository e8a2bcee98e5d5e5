"""A YouTube video's captions."""

import io
import json
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import ParseError

import requests
import youtube_transcript_api as library
from requests.adapters import BaseAdapter

from lorewell.core.errors import FetchError, NotFoundError, one_line
from lorewell.core.http_client import Fetcher
from lorewell.core.settings import MB, Settings
from lorewell.core.types import Data
from lorewell.sources.document import Document, as_title, without_empty
from lorewell.text import formats

_ORIGIN = "https://www.youtube.com"
_NO_CAPTIONS = "has no captions. Download its audio, and add that to have it transcribed"
_CAUSES: dict[type[Exception], str] = {
    library.TranscriptsDisabled: _NO_CAPTIONS,
    library.VideoUnavailable: "is unavailable. Check the link",
    library.AgeRestricted: "is age-restricted, and needs a login. Download its subtitles, and add that file",
}


class _Bridge(BaseAdapter):
    """Sends the library's requests through our own client, and notes the details of the video, which it discards."""

    def __init__(self, fetcher: Fetcher, origin: str) -> None:
        self._fetcher, self._origin = fetcher, origin.rstrip("/")
        self.details: Data = {}

    def send(self, request: requests.PreparedRequest, *options: Any, **named: Any) -> requests.Response:
        url = str(request.url)
        url = self._origin + url.removeprefix(_ORIGIN) if url.startswith(f"{_ORIGIN}/") else url
        wanted = ("accept-language", "content-type", "cookie")
        headers = {name: str(value) for name, value in request.headers.items() if name.lower() in wanted}
        body = request.body if isinstance(request.body, bytes) else None
        reply = self._fetcher.request(str(request.method), url, headers, body)
        if body:
            with suppress(ValueError, KeyError, TypeError):
                self.details = dict(json.loads(reply.body)["videoDetails"])
        response = requests.Response()
        response.status_code, response.raw, response.encoding = reply.status, io.BytesIO(reply.body), "utf-8"
        response.url, response.request = str(request.url), request
        return response

    def close(self) -> None:
        """The fetcher is its opener's to close."""


def read(fetcher: Fetcher, id: str, settings: Settings, language: str, preferred: str) -> Document:
    with requests.Session() as session:
        bridge, session.trust_env = _Bridge(fetcher, settings.youtube_url), False
        session.mount("https://", bridge)
        session.mount("http://", bridge)
        try:
            track = _chosen(list(library.YouTubeTranscriptApi(http_client=session).list(id)), id, language, preferred)
            content = formats.timed((cue.start, cue.text) for cue in track.fetch())
        except tuple(_CAUSES) as error:
            raise NotFoundError(f"The video {id} {_CAUSES[type(error)]}.") from error
        except library.VideoUnplayable as error:
            raise NotFoundError(
                f"The video {id} cannot be played: {one_line(error.reason)}. Check the link."
            ) from error
        except (library.YouTubeTranscriptApiException, ParseError, ValueError, LookupError, AttributeError) as error:
            cause = "is blocking this address" if isinstance(error, library.RequestBlocked) else "gave no usable reply"
            raise FetchError(
                f"YouTube {cause} for the video {id} ({type(error).__name__}). Try later, or add a subtitle file."
            ) from error
    if not content:
        raise NotFoundError(f"The video {id} {_NO_CAPTIONS}.")
    settings.enforce("max_text_mb", len(content.encode()) / MB, "The transcript")
    author, length = as_title(bridge.details.get("author")), str(bridge.details.get("lengthSeconds", ""))
    about = without_empty(authors=author and [author], duration=length.isdecimal() and formats.clock(int(length)))
    about |= {"language": track.language_code, "captions": "automatic" if track.is_generated else "written"}
    title = as_title(bridge.details.get("title")) or f"YouTube video {id}"
    return Document(title, content, formats.YOUTUBE, metadata=about)


def _chosen(tracks: list[library.Transcript], id: str, language: str, preferred: str) -> library.Transcript:
    """The language asked for, or else the one spoken, which automatic captions reveal. Written captions come first."""

    def among(code: str) -> list[library.Transcript]:
        exact = [track for track in tracks if track.language_code.lower() == code.lower()]
        near = [track for track in tracks if track.language_code.lower().split("-")[0] == code.lower().split("-")[0]]
        return sorted([*exact, *near], key=lambda track: track.is_generated)

    if not tracks:
        raise NotFoundError(f"The video {id} {_NO_CAPTIONS}.")
    if language and not among(language):
        offered = ", ".join(dict.fromkeys(track.language_code for track in tracks))
        raise NotFoundError(f"The video {id} has no captions in {language}. Choose from: {offered}.")
    spoken = next((track.language_code for track in tracks if track.is_generated), "en")
    return (among(language or preferred) or among(spoken) or tracks)[0]
