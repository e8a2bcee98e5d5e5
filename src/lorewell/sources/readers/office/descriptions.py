"""The words that stand for a picture, for those who cannot see it."""

import re

# What Office adds to a description that it has made itself.
_MACHINE_NOTICE = re.compile(
    r"(?i)description automatically generated( with \w+ confidence)?|AI-generated content may be incorrect\.?"
)
_FILE_NAME = re.compile(r"(?i).*\.(png|jpe?g|gif|bmp|tiff?|svg|webp|[ew]mf|eps)|[\d_]{9,}")


def description(saved: str | None) -> str:
    """Return a picture's description on one line. Programs often fill in the name of its file, which is none."""
    text = " ".join(_MACHINE_NOTICE.sub("", saved or "").split())
    return "" if _FILE_NAME.fullmatch(text) else text
