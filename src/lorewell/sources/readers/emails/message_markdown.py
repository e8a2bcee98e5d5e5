"""Writing a message as Markdown, with a section for each attachment and a warning for each that was not read."""

import mimetypes
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import BadZipFile

from lorewell.core.errors import InputError
from lorewell.core.settings import MB, Settings
from lorewell.sources import archives, exclusions
from lorewell.sources.document import Document, Original, Thread, UnreadableError, as_title, join_blocks
from lorewell.sources.readers.emails import calendars, mime, nesting, plain_bodies, sections
from lorewell.sources.readers.emails.message_records import AttachedFile, MailMessage
from lorewell.text import formats, markdown_writing

ReadAttachment = Callable[[Original], Document]

_TNEF_SIGNATURE = b"\x78\x9f\x3e\x22"
_MOST_WARNINGS = 20
_NO_TEXT = "has no text; if it is a picture, a scan or a recording, add it by itself"


@dataclass(frozen=True, kw_only=True)
class WrittenText:
    """Some Markdown, and clauses about what could not be read for it."""

    text: str
    warnings: list[str]


class MessageWriter:
    """Writes messages, reading their attachments with `read_attachment`."""

    def __init__(self, settings: Settings, read_attachment: ReadAttachment) -> None:
        self._settings = settings
        self._read_attachment = read_attachment

    def write(self, message: MailMessage) -> WrittenText:
        """Write a message's main headers, its body, and its attachments under headings of the second level."""
        header_lines = [f"{name}: {value}" for name, value in message.headers.items() if value]
        body = join_blocks(*message.body)
        problems = list(message.problems)
        if plain_bodies.is_encrypted(body):
            problems.append(mime.ENCRYPTED)
        if exclusions.holds_private_key(body):
            raise UnreadableError(f"{exclusions.SECRET}: it holds a private key")
        problems = list(dict.fromkeys(problems))

        with nesting.one_level_down():
            attached = self._sections([file for file in message.attachments if not file.is_logo], "Attachment")
        notes = [f"(Not read in full: {problem})" for problem in problems]
        body = sections.closed(plain_bodies.readable(body).rstrip())
        if attached.text:
            body = sections.below(body, level=1)
        text = join_blocks("\n".join(header_lines), body, *notes, attached.text)
        return WrittenText(text=text, warnings=[*problems, *attached.warnings])

    def _sections(self, files: list[AttachedFile], label: str) -> WrittenText:
        """Write each file under a heading that names it."""
        blocks = []
        warnings = []
        length = 0
        for file in files:
            blocks.append(f"## {label}: {file.name}")
            about = f"its {label.lower()} {file.name}"
            if exclusions.is_secret_file(PurePosixPath(file.name)) and file.message is None:
                warnings.append(f"{about} was not read: {exclusions.SECRET}")
                continue
            try:
                written = self._content(file)
            except InputError as error:
                blocks.append(f"(Not read: {error})")
                warnings.append(f"{about} was not read: {error}")
                continue
            blocks.append(sections.below(written.text, level=2) or "(It has no text.)")
            warnings.extend(f"in {about}: {warning}" for warning in written.warnings)
            if not written.text and not written.warnings:
                warnings.append(f"{about} {_NO_TEXT}")
            length += len(written.text)
            self._settings.enforce("max_text_mb", length / MB, "its text")
        return WrittenText(text=join_blocks(*blocks), warnings=warnings)

    def _content(self, file: AttachedFile) -> WrittenText:
        """Return an attachment's text. Raises `InputError` with the cause if it cannot be read."""
        if file.problem:
            raise UnreadableError(file.problem)
        if file.message is not None:
            return self.write(file.message)
        reason = exclusions.file_reason(PurePosixPath(file.name), named=True)
        if reason:
            raise UnreadableError(reason)
        if file.data.startswith(_TNEF_SIGNATURE):
            raise UnreadableError("it is packed in Outlook's own way (TNEF); save the message as .msg, and add that")

        original = Original(data=file.data, name=_name_to_read_by(file), settings=self._settings, charset=file.charset)
        nesting.count_unpacking(original)
        if original.suffix == ".zip":
            return self._archive(original)
        if original.suffix == ".ics" or file.media_type == "text/calendar":
            return WrittenText(text=calendars.events(original.text), warnings=[])
        if original.suffix == ".vcf":
            card = re.sub(r"(?m)^(?:PHOTO|LOGO|SOUND|KEY)[;:].*\n", "", original.text)
            return WrittenText(text=plain_bodies.without_encoded_lines(card).strip(), warnings=[])
        document = self._read_attachment(original)
        if document.threads:
            return WrittenText(text=_conversations(document.threads), warnings=document.warnings)
        text = formats.unmarked(document.content).strip("\n").rstrip()
        if document.kind == "code" and text:
            text = markdown_writing.fenced(text, "")
        return WrittenText(text=sections.closed(text), warnings=document.warnings)

    def _archive(self, original: Original) -> WrittenText:
        """Write each file in a zip file."""
        files = []
        try:
            archive = archives.open_zip(original)
            for entry in archive.infolist():
                if not entry.is_dir() and not any(map(exclusions.is_tool_file, entry.filename.split("/"))):
                    files.append(AttachedFile(name=as_title(entry.filename), data=archive.read(entry)))
        except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError) as error:
            raise UnreadableError("a file in it is damaged, or packed in an unusual way") from error
        with nesting.one_level_down():
            return self._sections(files, "File")


def _conversations(threads: list[Thread]) -> str:
    """Write conversations turn by turn. Attached to a message, their turns do not become items."""
    blocks = []
    for thread in threads:
        blocks.append(f"# {thread.title}")
        blocks.extend(sections.closed(f"{turn.speaker}: {turn.text}") for turn in thread.turns)
    return join_blocks(*blocks)


def _name_to_read_by(file: AttachedFile) -> str:
    """Return a file's name without its folder, and with the suffix for its media type if it has none."""
    path = PurePosixPath(file.name)
    if path.suffix:
        return path.name
    return path.name + (mimetypes.guess_extension(file.media_type) or "")


def shortened(warnings: list[str]) -> list[str]:
    """Return the first warnings, and a count of the rest. A mailbox may have thousands."""
    if len(warnings) <= _MOST_WARNINGS:
        return warnings
    warnings = sorted(warnings, key=lambda warning: warning.endswith(_NO_TEXT))  # pictures must not hide real losses
    rest = len(warnings) - _MOST_WARNINGS
    return [*warnings[:_MOST_WARNINGS], f"it has {rest:,} more parts that were not read in full; its text names them"]
