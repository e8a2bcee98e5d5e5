"""Images and recordings. Reading one gives only what it says of itself; OCR and models find its text later."""

import io
import warnings
from collections.abc import Generator
from contextlib import suppress
from typing import TYPE_CHECKING

from lorewell.core.errors import one_line
from lorewell.sources.document import Document, Original, UnreadableError, known, title_of
from lorewell.text import formats

if TYPE_CHECKING:
    from PIL.Image import Image

RECORDINGS = {"audio/mpeg": "mp3", "audio/mp4": "m4a", "audio/wav": "wav", "audio/ogg": "ogg", "audio/flac": "flac"}
RECORDINGS |= {"video/mp4": "mp4", "video/webm": "webm"}
"""The suffix of each type, by which transcription servers know it."""

_IMAGES = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF"]  # Pillow hands some other formats to outside programs
_MOST_PIXELS = 150_000_000
_MOST_FRAMES = 500


def read_image(original: Original) -> Document:
    from PIL.ExifTags import IFD, Base

    with _opened(original.data) as image:
        exif, kind = image.getexif(), "jpeg" if image.format == "MPO" else str(image.format).lower()
        taken = str(exif.get_ifd(IFD.Exif).get(Base.DateTimeOriginal) or exif.get(Base.DateTime) or "")
        said = {
            "description": exif.get(Base.ImageDescription) or image.info.get("Description") or image.info.get("Title"),
            "author": exif.get(Base.Artist) or image.info.get("Author"),
            "camera": exif.get(Base.Model),
            "date": taken[:10].replace(":", "-"),
        }
        about = known(width=image.width, height=image.height, **{name: _exif_text(text) for name, text in said.items()})
    return Document(original.name, "", f"image/{kind}", metadata=about)


def read_recording(original: Original) -> Document:
    from tinytag import TinyTag, TinyTagException

    if not (content_type := _recording_type(original.data, original.suffix)):
        raise UnreadableError("it is damaged, or not a recording")
    try:
        tags = TinyTag.get(file_obj=io.BytesIO(original.data))
    except TinyTagException:  # such as WebM, whose tags it does not read
        return Document(original.name, "", content_type)
    length = tags.duration and formats.clock(tags.duration)
    about = known(title=tags.title, author=tags.artist, album=tags.album, date=tags.year, duration=length)
    return Document(title_of(tags.title) or original.name, "", content_type, metadata=about)


def pictures(data: bytes, side: int) -> Generator["Image", None, None]:
    """The image upright, on white, and at most `side` pixels wide. A TIFF gives each of its pages."""
    from PIL import Image, ImageOps

    try:
        with _opened(data) as image:
            for number in range(min(getattr(image, "n_frames", 1), _MOST_FRAMES) if image.format == "TIFF" else 1):
                image.seek(number)
                upright = ImageOps.exif_transpose(image).convert("RGBA")
                upright.thumbnail((side, 4 * side))
                yield Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")
    except (OSError, ValueError, SyntaxError) as error:
        raise UnreadableError(f"The image is damaged: {one_line(error)}. Save it again.") from error


def _opened(data: bytes) -> "Image":
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_IMAGES)
    except UnidentifiedImageError as error:
        raise UnreadableError("it is damaged, or not an image") from error
    if image.width * image.height > _MOST_PIXELS:
        raise UnreadableError(f"it has over {_MOST_PIXELS:,} pixels; save a smaller copy")
    return image


def _exif_text(value: object) -> str:
    """Pillow reads these as Latin-1, and most programs write UTF-8."""
    text = value if isinstance(value, str) else ""
    with suppress(UnicodeError):
        text = text.encode("latin-1").decode()
    return title_of(text.replace("\0", ""))


def _recording_type(data: bytes, suffix: str) -> str:
    if data[4:8] == b"ftyp":
        return "audio/mp4" if suffix == ".m4a" or data[8:11] == b"M4A" else "video/mp4"
    if data[:3] == b"ID3" or (data[:1] == b"\xff" and data[1:2] >= b"\xe0"):
        return "audio/mpeg"
    starts = {b"RIFF": "audio/wav", b"OggS": "audio/ogg", b"fLaC": "audio/flac", b"\x1aE\xdf\xa3": "video/webm"}
    return starts.get(data[:4], "")
