"""A YouTube video's captions."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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

_YOUTUBE = "https://www.youtube.com"
_FORWARDED_HEADERS = ("accept-language", "content-type", "cookie")
_NO_CAPTIONS = "has no captions. Download its audio, and add that to have it transcribed"
_CAUSES: dict[type[Exception], str] = {
    library.TranscriptsDisabled: _NO_CAPTIONS,
    library.VideoUnavailable: "is unavailable. Check the link",
    library.AgeRestricted: "is age-restricted, and needs a login. Download its subtitles, and add that file",
}


class _FetcherAdapter(BaseAdapter):
    """Sends the library's requests through our own client, so that its guard and limits apply to them.

    It also notes the details of the video, which the library discards.
    """

    def __init__(self, fetcher: Fetcher, origin: str) -> None:
        self._fetcher = fetcher
        self._origin = origin.rstrip("/")
        self.video_details: Data = {}

    def send(self, request: requests.PreparedRequest, *options: Any, **named: Any) -> requests.Response:
        """Send one request, with the configured origin in place of YouTube's."""
        url = str(request.url)
        if url.startswith(f"{_YOUTUBE}/"):
            url = self._origin + url.removeprefix(_YOUTUBE)
        headers = {name: str(value) for name, value in request.headers.items() if name.lower() in _FORWARDED_HEADERS}
        body = request.body if isinstance(request.body, bytes) else None
        reply = self._fetcher.request(str(request.method), url, headers, body)
        if body:  # only the request for the player's data has one
            with suppress(ValueError, KeyError, TypeError):
                self.video_details = dict(json.loads(reply.body)["videoDetails"])

        response = requests.Response()
        response.status_code = reply.status
        response.raw = io.BytesIO(reply.body)
        response.encoding = "utf-8"
        response.url = str(request.url)
        response.request = request
        return response

    def close(self) -> None:
        """Leave the fetcher open, for whoever opened it to close."""


def read(fetcher: Fetcher, id: str, settings: Settings, language: str, preferred: str) -> Document:
    """Download a video's captions as text with times.

    They must be in `language` if that is given, and are otherwise in `preferred` if the video has those.
    """
    adapter = _FetcherAdapter(fetcher, settings.youtube_url)
    with requests.Session() as session, _explaining_errors(id):
        session.trust_env = False
        session.mount("https://", adapter)
        session.mount("http://", adapter)
        tracks = list(library.YouTubeTranscriptApi(http_client=session).list(id))
        track = _choose_track(tracks, id, language, preferred)
        content = formats.timed((cue.start, cue.text) for cue in track.fetch())
    if not content:
        raise NotFoundError(f"The video {id} {_NO_CAPTIONS}.")
    settings.enforce("max_text_mb", len(content.encode()) / MB, "The transcript")
    return Document(
        title=as_title(adapter.video_details.get("title")) or f"YouTube video {id}",
        content=content,
        content_type=formats.YOUTUBE,
        metadata=_metadata(adapter.video_details, track),
    )


@contextmanager
def _explaining_errors(id: str) -> Iterator[None]:
    """Turn the library's errors about the video with this id into ours, which say what to do next."""
    try:
        yield
    except tuple(_CAUSES) as error:
        raise NotFoundError(f"The video {id} {_CAUSES[type(error)]}.") from error
    except library.VideoUnplayable as error:
        raise NotFoundError(f"The video {id} cannot be played: {one_line(error.reason)}. Check the link.") from error
    except (library.YouTubeTranscriptApiException, ParseError, ValueError, LookupError, AttributeError) as error:
        cause = "is blocking this address" if isinstance(error, library.RequestBlocked) else "gave no usable reply"
        raise FetchError(
            f"YouTube {cause} for the video {id} ({type(error).__name__}). Try later, or add a subtitle file."
        ) from error


def _metadata(video_details: Data, track: library.Transcript) -> Data:
    """Return a video's author and length if they are known, and the language and kind of its captions."""
    author = as_title(video_details.get("author"))
    authors = [author] if author else []
    metadata = without_empty(authors=authors)
    seconds = str(video_details.get("lengthSeconds", ""))
    if seconds.isdecimal():
        metadata["duration"] = formats.clock(int(seconds))
    metadata["language"] = track.language_code
    metadata["captions"] = "automatic" if track.is_generated else "written"
    return metadata


def _choose_track(tracks: list[library.Transcript], id: str, language: str, preferred: str) -> library.Transcript:
    """Choose the captions in the required `language`, or the `preferred` one, or the one spoken, or else the first."""
    if not tracks:
        raise NotFoundError(f"The video {id} {_NO_CAPTIONS}.")
    wanted = _tracks_in(tracks, language or preferred)
    if language and not wanted:
        offered = ", ".join(dict.fromkeys(track.language_code for track in tracks))
        raise NotFoundError(f"The video {id} has no captions in {language}. Choose from: {offered}.")
    candidates = wanted or _tracks_in(tracks, _spoken_language(tracks)) or tracks
    return candidates[0]


def _tracks_in(tracks: list[library.Transcript], language: str) -> list[library.Transcript]:
    """List the tracks in a language: written before automatic, and within each the exact code before other regions."""
    code = language.lower()
    base_code = code.split("-")[0]
    matching = [track for track in tracks if track.language_code.lower().split("-")[0] == base_code]
    return sorted(matching, key=lambda track: (track.is_generated, track.language_code.lower() != code))


def _spoken_language(tracks: list[library.Transcript]) -> str:
    """Return the language of the automatic captions, which is the one spoken, or English if there are none."""
    for track in tracks:
        if track.is_generated:
            return track.language_code
    return "en"
