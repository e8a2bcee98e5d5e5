"""Unpacking LZ-String's base64 form, in which Obsidian's Excalidraw plugin compresses a drawing.

The libraries for it cannot stop at a limit, and a small file can unpack to gigabytes.
"""

import base64
import re

from lorewell.core.settings import MB, Settings

# The codes below the first phrase's: a character of 8 bits follows, one of 16 bits follows, and the end.
_LITERAL_BITS = {0: 8, 1: 16}
_END = 2


class _Bits:
    """Reads numbers from a stream in which each has its lowest bit first."""

    def __init__(self, data: bytes) -> None:
        self._reversed = f"{int.from_bytes(data):0{8 * len(data)}b}"[::-1]
        self._left = len(self._reversed)

    def take(self, count: int) -> int:
        if count > self._left:
            raise ValueError("it breaks off")
        self._left -= count
        return int(self._reversed[self._left : self._left + count], 2)


def unpack(packed: str, settings: Settings) -> str:
    """Return the text that was compressed. Raises `ValueError` if it is damaged, and `LimitError` if too large."""
    letters = re.sub(r"[\s=]", "", packed)
    bits = _Bits(base64.b64decode(letters + "A" * (-len(letters) % 4), validate=True))
    most_characters = settings.max_unpacked_mb * MB
    phrases = ["", "", ""]
    pieces: list[str] = []
    length = 0
    previous = ""
    while True:
        code = bits.take(len(phrases).bit_length())
        if code == _END:
            # JavaScript counts in UTF-16, so a character such as an emoji has come as two halves.
            return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if code in _LITERAL_BITS:
            phrase = chr(bits.take(_LITERAL_BITS[code]))
            phrases.append(phrase)
        elif code < len(phrases):
            phrase = phrases[code]
        elif code == len(phrases) and previous:  # the phrase that this very step defines
            phrase = previous + previous[0]
        else:
            raise ValueError("it names a phrase that it has not defined")
        if previous:
            phrases.append(previous + phrase[0])
        pieces.append(phrase)
        previous = phrase
        length += len(phrase)
        if length > most_characters:
            settings.enforce("max_unpacked_mb", length / MB, "unpacked, it")
