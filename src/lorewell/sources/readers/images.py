"""Images. Reading one gives only what it says of itself; OCR and models find its text later."""

import io
import warnings
from collections.abc import Generator
from contextlib import suppress
from typing import TYPE_CHECKING

from lorewell.core.errors import one_line
from lorewell.core.types import Data
from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty

if TYPE_CHECKING:
    from PIL.Image import Image

# Only these are opened, because Pillow hands some other formats to outside programs.
_PILLOW_FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF"]
_MOST_PIXELS = 150_000_000
_MOST_PAGES = 500
_TALLEST_RATIO = 4  # of a picture's height to the width that was asked for


def read(original: Original) -> Document:
    """Read an image's size and properties into a document that has no text yet."""
    with _open(original.data) as image:
        metadata = _metadata(image)
        # MPO is a JPEG with further pictures in it.
        subtype = "jpeg" if image.format == "MPO" else str(image.format).lower()
    return Document(title=original.name, content="", content_type=f"image/{subtype}", metadata=metadata)


def pictures(data: bytes, side: int) -> Generator["Image", None, None]:
    """Yield an image upright, on white, and at most `side` pixels wide. A TIFF gives each of its pages."""
    from PIL import Image, ImageOps

    try:
        with _open(data) as image:
            page_count = 1
            if image.format == "TIFF":
                page_count = min(getattr(image, "n_frames", 1), _MOST_PAGES)
            for page in range(page_count):
                image.seek(page)
                upright = ImageOps.exif_transpose(image).convert("RGBA")
                upright.thumbnail((side, _TALLEST_RATIO * side))
                background = Image.new("RGBA", upright.size, "white")
                yield Image.alpha_composite(background, upright).convert("RGB")
    except (OSError, ValueError, SyntaxError) as error:
        raise UnreadableError(f"The image is damaged: {one_line(error)}. Save it again.") from error


def _open(data: bytes) -> "Image":
    """Open an image without decoding its pixels, refusing one that has too many."""
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_PILLOW_FORMATS)
    except UnidentifiedImageError as error:
        raise UnreadableError("it is damaged, or not an image") from error
    if image.width * image.height > _MOST_PIXELS:
        raise UnreadableError(f"it has over {_MOST_PIXELS:,} pixels; save a smaller copy")
    return image


def _metadata(image: "Image") -> Data:
    """Return an image's size, and whichever of its description, author, camera and date it records."""
    from PIL.ExifTags import IFD, Base

    exif = image.getexif()
    taken = str(exif.get_ifd(IFD.Exif).get(Base.DateTimeOriginal) or exif.get(Base.DateTime) or "")
    description = exif.get(Base.ImageDescription) or image.info.get("Description") or image.info.get("Title")
    author = exif.get(Base.Artist) or image.info.get("Author")
    return without_empty(
        width=image.width,
        height=image.height,
        description=_exif_text(description),
        author=_exif_text(author),
        camera=_exif_text(exif.get(Base.Model)),
        date=_exif_text(taken[:10].replace(":", "-")),
    )


def _exif_text(value: object) -> str:
    """Return an EXIF value as one line of text. Pillow reads these as Latin-1, though most programs write UTF-8."""
    if not isinstance(value, str):
        return ""
    text = value
    with suppress(UnicodeError):
        text = value.encode("latin-1").decode()
    return as_title(text.replace("\0", ""))
