"""Audio and video. Reading a recording gives only what it says of itself; a model transcribes it later."""

import io

from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.text import formats

SUFFIXES = {
    "audio/mpeg": "mp3",
    "audio/mp4": "m4a",
    "audio/wav": "wav",
    "audio/ogg": "ogg",
    "audio/flac": "flac",
    "video/mp4": "mp4",
    "video/webm": "webm",
}
"""The suffix of each media type, by which transcription servers know it."""

_TYPE_BY_SIGNATURE = {b"RIFF": "audio/wav", b"OggS": "audio/ogg", b"fLaC": "audio/flac", b"\x1aE\xdf\xa3": "video/webm"}


def read(original: Original) -> Document:
    """Read a recording's title, author and length into a document that has no text yet."""
    from tinytag import TinyTag, TinyTagException

    content_type = _media_type(original.data, original.suffix)
    if content_type is None:
        raise UnreadableError("it is damaged, or not a recording")
    try:
        tags = TinyTag.get(file_obj=io.BytesIO(original.data))
    except TinyTagException:  # such as WebM, whose tags it does not read
        return Document(title=original.name, content="", content_type=content_type)
    duration = formats.clock(tags.duration) if tags.duration else ""
    metadata = without_empty(title=tags.title, author=tags.artist, album=tags.album, date=tags.year, duration=duration)
    title = as_title(tags.title) or original.name
    return Document(title=title, content="", content_type=content_type, metadata=metadata)


def _media_type(data: bytes, suffix: str) -> str | None:
    """Tell a recording's media type by its first bytes. The suffix only tells MP4 audio from MP4 video."""
    if data[4:8] == b"ftyp":
        if suffix == ".m4a" or data[8:11] == b"M4A":
            return "audio/mp4"
        return "video/mp4"
    starts_with_mpeg_frame = data[:1] == b"\xff" and data[1:2] >= b"\xe0"
    if data.startswith(b"ID3") or starts_with_mpeg_frame:
        return "audio/mpeg"
    return _TYPE_BY_SIGNATURE.get(data[:4])
