"""The text that other programs draw from files, for `faithful_reading.py` to compare ours with.

Each converter takes files of one format and a scratch folder, and returns the text of those that it could read.
"""

import csv
import email
import email.policy
import io
import json
import mailbox
import shutil
import subprocess
from collections.abc import Sequence
from email.message import EmailMessage
from pathlib import Path

Texts = dict[Path, str]

# Commas, quotes and UTF-8; cells as they are shown; and -1 for a file of each sheet.
_EVERY_SHEET_AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
_PANDOC_TO_TEXT = ("pandoc", "--to=plain", "--wrap=none", "--quiet")
_FILES_PER_START = 25
_MOST_SECONDS = 600


def pandoc(files: Sequence[Path], scratch: Path) -> Texts:
    return {file: _output([*_PANDOC_TO_TEXT, file]) for file in files}


def pandoc_of_utf8(files: Sequence[Path], scratch: Path) -> Texts:
    """Convert those of some text files that are in UTF-8, as pandoc garbles the others."""
    in_utf8 = [file for file in files if "\ufffd" not in file.read_text("utf-8", "replace")]
    return pandoc(in_utf8, scratch)


def pdftotext(files: Sequence[Path], scratch: Path) -> Texts:
    return {file: _output(["pdftotext", file, "-"]) for file in files}


def writer(files: Sequence[Path], scratch: Path) -> Texts:
    """Have LibreOffice save documents as text."""
    outputs = _libreoffice(files, scratch, "txt:Text (encoded):UTF8")
    return {file: made[0].read_text("utf-8", "replace") for file, made in outputs.items()}


def impress(files: Sequence[Path], scratch: Path) -> Texts:
    """Have LibreOffice print slides to PDF, and take their text from there."""
    outputs = _libreoffice(files, scratch, "pdf")
    return {file: _output(["pdftotext", made[0], "-"]) for file, made in outputs.items()}


def calc(files: Sequence[Path], scratch: Path) -> Texts:
    """Have LibreOffice save each sheet of some workbooks as it is shown."""
    texts = {}
    for file, sheets in _libreoffice(files, scratch, _EVERY_SHEET_AS_SHOWN).items():
        cells = []
        for sheet in sheets:
            for row in csv.reader(io.StringIO(sheet.read_text("utf-8", "replace"))):
                cells.extend(row)
        texts[file] = "\n".join(cells)
    return texts


def article(files: Sequence[Path], scratch: Path) -> Texts:
    """Take each page's main text from a ground-truth.json beside it. A page that has none is left out."""
    texts = {}
    for file in files:
        labels = file.with_name("ground-truth.json")
        if labels.exists():
            page = json.loads(labels.read_bytes()).get(file.name.partition(".")[0], {})
            texts[file] = page.get("articleBody", "")
    return texts


def message(files: Sequence[Path], scratch: Path) -> Texts:
    """Take the subject and the body that Python's own mail parser finds. Attachments are not compared."""
    return {file: _message_text(file.read_bytes()) for file in files}


def mbox(files: Sequence[Path], scratch: Path) -> Texts:
    """Do as `message` does for each message of some mailboxes."""
    texts = {}
    for file in files:
        box = mailbox.mbox(shutil.copy(file, scratch / "copy.mbox"))
        texts[file] = "\n".join(_message_text(box.get_bytes(key)) for key in box.iterkeys())
        box.close()
    return texts


def msgconvert(files: Sequence[Path], scratch: Path) -> Texts:
    """Do as `message` does, after msgconvert has turned Outlook's messages into MIME."""
    texts = {}
    for file in files:
        converted = subprocess.run(["msgconvert", "--outfile", "-", file], capture_output=True, timeout=_MOST_SECONDS)
        texts[file] = _message_text(converted.stdout)
    return texts


def _message_text(data: bytes) -> str:
    parsed: EmailMessage = email.message_from_bytes(data, policy=email.policy.default)
    if not parsed.keys():  # it is not MIME, as a message in UTF-16 is not
        return ""
    subject = str(parsed.get("Subject", ""))
    body = parsed.get_body(("html", "plain"))
    if body is None:
        return subject
    try:
        text = body.get_content()
    except LookupError:  # an unknown charset
        return ""
    if body.get_content_subtype() == "html":
        text = _output([*_PANDOC_TO_TEXT, "--from=html"], text.encode(errors="replace"))
    return f"{subject}\n{text}"


def _libreoffice(files: Sequence[Path], scratch: Path, target: str) -> dict[Path, list[Path]]:
    """Convert files, and return what was made of each that LibreOffice could read."""
    copies = {}
    for number, file in enumerate(files):
        copies[file] = Path(shutil.copyfile(file, scratch / f"{number:05}{file.suffix}"))
    made_in = scratch / "made"
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    inputs = list(copies.values())
    for start in range(0, len(inputs), _FILES_PER_START):
        some = inputs[start : start + _FILES_PER_START]
        _output(["soffice", profile, "--headless", "--convert-to", target, "--outdir", made_in, *some])
    made = {file: sorted(made_in.glob(f"{copy.stem}*")) for file, copy in copies.items()}
    return {file: outputs for file, outputs in made.items() if outputs}


def _output(command: Sequence[str | Path], input: bytes = b"") -> str:
    """Return what a program prints, which is nothing if it cannot read its file."""
    finished = subprocess.run(command, input=input, capture_output=True, timeout=_MOST_SECONDS)
    return finished.stdout.decode(errors="replace")
