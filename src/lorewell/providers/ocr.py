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

_SMALLEST = 12  # pixels, below which no letter fits
_one_at_a_time = threading.Lock()


def available(setting: str) -> bool:
    return setting.lower() not in ("none", "off") and find_spec("rapidocr") is not None


def read(image: "Image") -> str:
    """Its lines, top to bottom. Pieces that stand side by side share a line."""
    if min(image.size) < _SMALLEST:
        return ""
    with _one_at_a_time:
        try:
            found = _engine()(image)
        except Exception as error:  # its errors have no narrower base
            raise ProviderError(
                f"OCR failed: {one_line(error)}. Reinstall the extra ocr, or save the image again."
            ) from error
    text, bottom = "", -1.0
    for box, piece in zip(found.boxes, found.txts, strict=True) if found.txts else ():
        beside = box[:, 1].mean() < bottom
        text, bottom = text + (" " if beside else "\n") + piece, bottom if beside else box[:, 1].max()
    return text.strip()


@cache
def _engine() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": 2 * WIDTH})
