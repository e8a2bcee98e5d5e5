"""Reading the text in images, with RapidOCR. Its models come in its wheel."""

import os
import threading
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from lorewell.core.errors import ProviderError, one_line

if TYPE_CHECKING:
    from PIL.Image import Image

HOW_TO_INSTALL = "Install the extra ocr: `scripts/setup ocr` in a checkout, or pip's `.[ocr]`."
WIDTH = 2000
"""The most pixels that it reads across."""

_SMALLEST_SIDE = 12  # pixels, below which no letter fits
_one_at_a_time = threading.Lock()


def available(setting: str) -> bool:
    """Tell whether OCR can be used: the value of the setting `ocr` does not turn it off, and it is installed."""
    return setting.lower() not in ("none", "off") and find_spec("rapidocr") is not None


def read(image: "Image") -> str:
    """Return the lines of text in an image, top to bottom."""
    if min(image.size) < _SMALLEST_SIDE:
        return ""
    with _one_at_a_time:
        try:
            found = _engine()(image)
        except Exception as error:  # its errors have no narrower base
            raise ProviderError(
                f"OCR failed: {one_line(error)}. Reinstall the extra ocr, or save the image again."
            ) from error
    if not found.txts:
        return ""
    return _joined_in_lines(found.txts, found.boxes)


def _joined_in_lines(pieces: Any, boxes: Any) -> str:
    """Join pieces of text so that those which stand side by side share a line. Each box is four (x, y) corners."""
    text = ""
    line_bottom = -1.0
    for piece, box in zip(pieces, boxes, strict=True):
        corner_heights = box[:, 1]
        if corner_heights.mean() < line_bottom:
            text += " " + piece
        else:
            text += "\n" + piece
            line_bottom = corner_heights.max()
    return text.strip()


@cache
def _engine() -> Any:
    """Load RapidOCR, once in a process."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": 2 * WIDTH})
