"""What is left out of an index even when no ignore file says so."""

import os
import re
from pathlib import Path, PurePath

SECRET = "it looks like a secret"
BINARY = "it is not text"

# Left out without a word: nobody expects these to be indexed.
_TOOL_FILES = re.compile(
    r"\.(git|hg|svn|jj|obsidian|trash|idea|tox|nox|ds_store|ipynb_checkpoints|\w+_cache|gitkeep)"
    r"|\.(git|lorewell)ignore|__pycache__|__macosx|thumbs\.db|desktop\.ini|\._.*|~\$.*|.*(~|\.sw[op]|\.py[co])"
)
_SECRET_FOLDERS = {".ssh", ".gnupg", ".aws", ".kube"}
_SECRET_FILES = re.compile(
    r"\.env([^a-z].*)?|.*\.env|\.envrc|[._]netrc|\.(npmrc|pypirc|pgpass|htpasswd|git-credentials)"
    r"|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|.*\.(p12|pfx|jks|keystore|kdbx|ppk|tfstate)"
    r"|\.?(credentials|secrets?)(\.(json|ya?ml|toml))?"
)
_TEMPLATES = (".example", ".sample", ".template", ".dist")
# A key's body must follow, so that a page or a program that merely names the header is still read.
_KEY_HEADER = re.compile(r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----")
_KEY_BODY = re.compile(r"[A-Za-z0-9+/]{60}")
_GENERATED = re.compile(r".*\.(lock|min\.js|min\.css|js\.map|css\.map)|package-lock\.json|pnpm-lock\.yaml|go\.sum")
# Databases are known by name and never opened: closing a file drops this process's locks on it.
_BINARY_FILES = re.compile(
    r".*\.(db|sqlite3?|ico|tgz|bz2|xz|zst|7z|tar|jar|whl|so|dll|dylib|exe|o|a|class|wasm|woff2?|ttf|otf|onnx"
    r"|safetensors|np[yz]|parquet)(-wal|-shm|-journal)?"
)
_SAVE_AS = {".doc": "docx", ".odt": "docx", ".rtf": "docx", ".pages": "docx", ".ppt": "pptx", ".odp": "pptx"}
_SAVE_AS |= {".numbers": "xlsx", ".msg": "eml", ".mobi": "epub", ".heic": "jpg", ".mov": "mp4", ".mkv": "mp4"}


def is_tool_file(name: str) -> bool:
    return _TOOL_FILES.fullmatch(name.lower()) is not None


def folder_reason(folder: Path) -> str | None:
    """Why a folder met on a walk is left out."""
    if folder.name.lower() in _SECRET_FOLDERS:
        return SECRET
    if folder.name in ("node_modules", "site-packages") or os.path.isfile(folder / "pyvenv.cfg"):  # noqa: PTH113 (never raises)
        return "it holds installed packages; add it by name to index it"
    return None


def file_reason(path: PurePath, *, named: bool) -> str | None:
    """Why a file is left out, going by its name. `named` says that the user asked for this very file."""
    name = path.name.lower().removesuffix(".gz")
    in_secret_folder = not _SECRET_FOLDERS.isdisjoint(path.parts) or path.parts[-2:] == (".docker", "config.json")
    if in_secret_folder or (_SECRET_FILES.fullmatch(name) and not name.endswith(_TEMPLATES)):
        return SECRET
    if _BINARY_FILES.fullmatch(name):
        return BINARY
    if better := _SAVE_AS.get(suffix := name[name.rfind(".") :]):
        return f"{suffix[1:]} files are not read; save it as {better}"
    if not named and suffix == ".zip":
        return "it is an archive; unpack it, or if it is a ChatGPT or Claude export, add it by name"
    if not named and _GENERATED.fullmatch(name):
        return "it is generated; add it by name to index it"
    return None


def holds_private_key(text: str) -> bool:
    bodies = (
        body
        for header in _KEY_HEADER.finditer(text)
        for body in _KEY_BODY.findall(text, header.end(), header.end() + 500)
    )
    return any(not (body.islower() or body.isupper()) for body in bodies)  # hex digests are of one case
