"""The paths of a reference's files, from the forms in which each program writes them."""

import re
from urllib.parse import unquote

from lorewell.bibliography import tex
from lorewell.core.types import storable

_ESCAPE_OR_SEPARATOR = re.compile(r"(\\[\\:;_&%#$~{}]|[:;])")
_MENDELEY_ESCAPE = re.compile(r"\{\\(?:[^{}]|\{[^{}]*\})*\}")
_BETWEEN_CALIBRE_FILES = re.compile(r"(?<=[A-Z\d]), (?=:)")
# Mendeley Desktop leaves the first slash out of a path.
_ROOTLESS = re.compile(r"(?:home|Users|Volumes|media|mnt|private|tmp|var|root|opt|srv)/")
_DRIVE = re.compile(r"/?([A-Za-z])[:|]/")
_DRIVE_OR_SCHEME = re.compile(r":/(?:/|(?<=\b[A-Za-z]:/)|(?<=file:/))")
_SCHEMES = ("file", "http", "https", "ftp", "internal-pdf")
_ENDNOTE = "internal-pdf://"


def paths_in_field(value: str) -> list[str]:
    """List the paths in BibTeX's `file` field: `path` or `title:path:type`, with semicolons between files."""
    value = value.replace("$\\backslash$", "\\")
    if "{\\" in value:
        value = _MENDELEY_ESCAPE.sub(lambda match: tex.to_text(match[0]), value)
    if ", :" in value:
        value = _BETWEEN_CALIBRE_FILES.sub(";", value)

    paths = []
    for parts in _split(value):
        location = parts[1] if len(parts) > 1 else parts[0]
        if len(parts) == 2 and "." not in location:  # path:type
            location = parts[0]
        elif len(parts) == 2 and "/" in parts[0]:  # a path with a colon in it
            location = ":".join(parts)
        if len(parts) > 1 and not parts[0] and _ROOTLESS.match(location):
            location = "/" + location
        path = local_path(location)
        if path:
            paths.append(path)
    return paths


def as_field(paths: list[str]) -> str:
    """Write paths as a `file` field that JabRef and Zotero read."""
    files = []
    for path in paths:
        escaped = re.sub(r"[\\:;{}]", r"\\\g<0>", path)
        file_type = "PDF" if path.lower().endswith(".pdf") else ""
        files.append(f":{escaped}:{file_type}")
    return ";".join(files)


def local_path(location: str) -> str | None:
    """Return a path or a `file:` address as a path with forward slashes, or None if it is on the web.

    EndNote's `internal-pdf://123/a.pdf` gives `PDF/123/a.pdf`, which is its place in the library's `.Data` folder.
    """
    path = location.strip().replace("\\", "/")
    if path.startswith(_ENDNOTE):
        return "PDF/" + storable(unquote(path.removeprefix(_ENDNOTE)))
    if path[:5].lower() == "file:":
        path = storable(unquote(path[5:])).removeprefix("//localhost")
        if path.startswith("///") or _DRIVE.match(path, 2):
            path = path[2:]
    elif "://" in path:
        return None
    drive = _DRIVE.match(path)
    if drive:
        return f"{drive[1]}:/{path[drive.end() :]}"
    return path or None


def bibdesk_path(value: str) -> str | None:
    """Return the relative path in one of BibDesk's `bdsk-file-N` fields, which is a property list in base64."""
    import base64
    import plistlib
    from xml.parsers.expat import ExpatError

    try:
        saved = plistlib.loads(base64.b64decode(value))
    except (ValueError, ExpatError):
        return None
    if not isinstance(saved, dict):
        return None
    path = saved.get("relativePath")
    return storable(path) if isinstance(path, str) else None


def _split(value: str) -> list[list[str]]:
    """Split a field into files, and each into its parts. The colon of a drive or a scheme need not be escaped."""
    if "\\" not in value and not _DRIVE_OR_SCHEME.search(value):  # as in most
        return [file.split(":") for file in value.split(";")]
    files = [[""]]
    pieces = _ESCAPE_OR_SEPARATOR.split(value)
    for index, piece in enumerate(pieces):
        parts = files[-1]
        if index % 2 == 0:
            parts[-1] += piece
        elif piece == ";":
            files.append([""])
        elif piece != ":":
            parts[-1] += piece[1]
        elif _is_drive_or_scheme(parts[-1].strip(), after=pieces[index + 1] or "".join(pieces[index + 2 : index + 3])):
            parts[-1] += ":"
        else:
            parts.append("")
    return files


def _is_drive_or_scheme(before: str, after: str) -> bool:
    """Tell whether the colon between two texts is that of `C:/` or `file:///C:/`."""
    if not after.startswith(("/", "\\")):
        return False
    before = before.removeprefix("file:").lstrip("/")
    return before in _SCHEMES or (len(before) == 1 and before.isalpha())
