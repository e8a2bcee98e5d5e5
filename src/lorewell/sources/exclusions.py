"""What is left out of an index even when no ignore file says so."""

import os
import re
from pathlib import Path, PurePath

SECRET = "it looks like a secret"
BINARY = "it is not text"

_TOOL_FILES = re.compile(
    r"\.(git|hg|svn|jj|obsidian|trash|idea|tox|nox|ds_store|ipynb_checkpoints|\w+_cache|gitkeep)"
    r"|\.(obsidian[._-].*|smart-(env|connections)|makemd|copilot-index|logseq|recycle|stfolder|stversions)"
    r"|.*\.drawio\.(bkp|dtmp)"
    r"|.*\.(msf|mozmsgs)|table_of_contents|msgfilterrules\.dat|popstate\.dat|dovecot([.-](index|uid|keywords).*)"
    r"|\.(git|lorewell)ignore|__pycache__|__macosx|thumbs\.db|desktop\.ini|\._.*|~\$.*|.*(~|\.sw[op]|\.py[co])"
)
_SECRET_FOLDERS = {".ssh", ".gnupg", ".aws", ".kube"}
_SECRET_FILES = re.compile(
    r"\.env([^a-z].*)?|.*\.env|\.envrc|[._]netrc|\.(npmrc|pypirc|pgpass|htpasswd|git-credentials)"
    r"|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|.*\.(p12|pfx|jks|keystore|kdbx|ppk|tfstate)"
    r"|\.?(credentials|secrets?)(\.(json|ya?ml|toml))?"
)
_TEMPLATE_SUFFIXES = (".example", ".sample", ".template", ".dist")
_KEY_HEADER = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----")
_KEY_BODY = re.compile(r"[A-Za-z0-9+/]{60}")
_KEY_BODY_WITHIN = 500  # characters after the header
_GENERATED = re.compile(
    r".*\.(lock|min\.js|min\.css|[cm]?[jt]s\.map|css\.map|excalidrawlib)|package-lock\.json|pnpm-lock\.yaml|go\.sum"
)
# Databases are known by name and never opened: closing a file drops this process's locks on it.
_DATABASES = re.compile(r".*\.(db|sqlite3?)(-wal|-shm|-journal)?")
_BINARY_FILES = re.compile(
    r".*\.(ico|tgz|bz2|xz|zst|7z|tar|jar|whl|so|dll|dylib|exe|o|a|class|wasm|woff2?|ttf|otf|onnx"
    r"|safetensors|np[yz]|parquet)(-wal|-shm|-journal)?"
)
# For each format that is not read, the one to save such a file in.
_SAVE_AS = {
    ".pages": "docx",
    ".numbers": "xlsx",
    ".mobi": "epub",
    ".heic": "jpg",
    ".mov": "mp4",
    ".mkv": "mp4",
}


def is_tool_file(name: str) -> bool:
    """Tell whether a file or folder is a tool's own. Nobody expects those to be indexed, so they are not reported."""
    return _TOOL_FILES.fullmatch(name.lower()) is not None


def folder_reason(folder: Path) -> str | None:
    """Return why a folder met on a walk is left out, or None if it is not."""
    if folder.name.lower() in _SECRET_FOLDERS:
        return SECRET
    if folder.name in ("node_modules", "site-packages") or os.path.isfile(folder / "pyvenv.cfg"):  # noqa: PTH113 (never raises)
        return "it holds installed packages; add it by name to index it"
    if _is_logseqs_own(folder):
        return "it holds Logseq's settings or its copies of pages; add it by name to index it"
    return None


def file_reason(path: PurePath, *, named: bool) -> str | None:
    """Return why a file is left out, going by its name, or None if it is not.

    `named` says that the user asked for this very file.
    """
    name = path.name.lower().removesuffix(".gz")
    suffix = name[name.rfind(".") :]
    if is_secret_file(path):
        return SECRET
    if _DATABASES.fullmatch(name):
        return BINARY
    if _BINARY_FILES.fullmatch(name) and not _plugin_reads(suffix):
        return BINARY
    if suffix in _SAVE_AS and not _plugin_reads(suffix):
        return f"{suffix[1:]} files are not read; save it as {_SAVE_AS[suffix]}"
    if not named and suffix == ".zip":
        return "it is an archive; unpack it, or if it is a ChatGPT or Claude export, add it by name"
    if not named and _GENERATED.fullmatch(name):
        return "it is generated; add it by name to index it"
    return None


def is_secret_file(path: PurePath) -> bool:
    """Tell whether a file's name or folder says that it holds credentials."""
    name = path.name.lower().removesuffix(".gz")
    if _SECRET_FILES.fullmatch(name) and not name.endswith(_TEMPLATE_SUFFIXES):
        return True
    return _in_secret_place(path)


def holds_private_key(text: str) -> bool:
    """Tell whether text has a private key's header and then its body. Text that merely names the header has no key."""
    for header in _KEY_HEADER.finditer(text):
        for body in _KEY_BODY.findall(text, header.end(), header.end() + _KEY_BODY_WITHIN):
            if not (body.islower() or body.isupper()):  # a hex digest is of one case
                return True
    return False


def _is_logseqs_own(folder: Path) -> bool:
    """Tell whether a folder is the one that Logseq keeps in a graph, or one of backups in that."""
    if folder.name in ("bak", "version-files"):
        return folder.parent.name == "logseq"
    if folder.name != "logseq":
        return False
    has_settings = os.path.isfile(folder / "config.edn")  # noqa: PTH113 (never raises)
    return has_settings and not os.path.isdir(folder / "pages")  # noqa: PTH112 (a graph may have this name too)


def _in_secret_place(path: PurePath) -> bool:
    """Tell whether a path leads through a folder of keys, or to Docker's file of logins."""
    return not _SECRET_FOLDERS.isdisjoint(path.parts) or path.parts[-2:] == (".docker", "config.json")


def _plugin_reads(suffix: str) -> bool:
    """Tell whether another package has added a reader for a suffix."""
    from lorewell.sources import reader_plugins

    return suffix in reader_plugins.by_suffix()
