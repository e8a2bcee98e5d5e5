"""Reading and writing a client's settings file, so that all but its text stays as it is."""

import codecs
import os
import shutil
import tempfile
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lorewell.cli.clients import json_edits
from lorewell.core.errors import SettingsError, one_line
from lorewell.core.types import Data

_OWNER_ONLY = 0o600
_ANYONE = 0o666  # less the umask


@dataclass(frozen=True, kw_only=True)
class ClientFile:
    """A settings file as it was read."""

    path: Path
    text: str | None
    """Without its byte order mark, and with plain line ends if all were Windows'. None if there is no file."""
    encoding: str = "utf-8"
    line_end: str = "\n"

    @classmethod
    def read(cls, path: Path) -> "ClientFile":
        """Read a file, which may be absent."""
        try:
            raw = path.read_bytes()
            encoding = "utf-8-sig" if raw.startswith(codecs.BOM_UTF8) else "utf-8"
            text = raw.decode(encoding)
        except FileNotFoundError:
            return cls(path=path, text=None)
        except UnicodeDecodeError:
            raise SettingsError(f"Cannot read {path}: it is not UTF-8. Save it as UTF-8.") from None
        except OSError as error:
            raise SettingsError(f"Cannot read {path}: {error.strerror}. Check it and its folder.") from error
        if "\r\n" in text and text.count("\r\n") == text.count("\n"):
            return cls(path=path, text=text.replace("\r\n", "\n"), encoding=encoding, line_end="\r\n")
        return cls(path=path, text=text, encoding=encoding)

    @property
    def is_toml(self) -> bool:
        """Whether it is TOML, and not JSON."""
        return self.path.suffix == ".toml"

    def editable_text(self) -> str:
        """Return the text to edit. JSON that is absent, blank or only comments gets an empty object."""
        text = self.text or ""
        if self.is_toml or json_edits.without_comments(text).strip():
            return text
        return f"{text.rstrip()}\n{{}}\n".lstrip()

    def settings(self, *, comments: bool = True) -> Data:
        """Parse the file. An absent one has no settings."""
        text = self.editable_text()
        try:
            settings = tomllib.loads(text) if self.is_toml else json_edits.parse(text, comments=comments)
        except (ValueError, RecursionError) as error:
            raise SettingsError(f"Cannot read {self.path}: {one_line(error)}. Correct the file.") from error
        if not isinstance(settings, dict):
            raise SettingsError(f"Cannot read {self.path}: it does not hold a JSON object. Correct the file.")
        return settings

    def require_writable(self) -> None:
        """Refuse a file that may not be changed, or that cannot be made."""
        target = self.path.resolve()
        nearest = next(place for place in (target, *target.parents) if place.exists())
        if not os.access(nearest, os.W_OK):
            raise SettingsError(f"Cannot change {self.path}: {nearest} is read-only. Check its permissions.")

    def write(self, text: str | None, *, private: bool) -> None:
        """Give the file a new text, or with None remove it. A link is followed. `private` is for a new file."""
        target = self.path.resolve()
        try:
            if text is None:
                target.unlink()
                return
            content = text.replace("\n", self.line_end).encode(self.encoding)
            if not target.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.touch(_OWNER_ONLY if private else _ANYONE)
            _replace(target, content)
        except OSError as error:
            raise SettingsError(f"Cannot write {self.path}: {error.strerror}. See to that, and try again.") from error


def _replace(target: Path, content: bytes) -> None:
    """Replace a file's content in one step, so that a client never reads half of it.

    A file is written in place if a new one could not stand in for it, as when it has another name or is mounted.
    """
    status = target.stat()
    if status.st_nlink > 1 or not os.access(target.parent, os.W_OK):
        target.write_bytes(content)
        return
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        try:
            shutil.copymode(target, draft)
            if (draft.stat().st_uid, draft.stat().st_gid) != (status.st_uid, status.st_gid):
                os.chown(draft, status.st_uid, status.st_gid)
            draft.replace(target)
        except OSError:
            target.write_bytes(content)
    finally:
        with suppress(FileNotFoundError):
            draft.unlink()
