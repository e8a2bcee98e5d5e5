"""Text whose suffix picks no format: source code, JSON and plain text.

A vault's files come here too if only their content or a second suffix shows what they are, or if a plugin may claim
their suffix. They are handed on to `notes`.
"""

import json
import re
from dataclasses import replace

from lorewell.core.types import PLAIN
from lorewell.sources.document import Document, Original
from lorewell.sources.readers import clippings, conversations
from lorewell.sources.readers.libraries import exports
from lorewell.sources.readers.notes import bases, drawio, excalidraw, org_files, tldraw, whiteboards
from lorewell.text.languages import code_type

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".csljson")
_JSON_TYPES = ("application/json", "application/vnd.citationstyles.csl+json")
# An escaped backslash is matched so that a `u` after it is not taken for an escape. Escapes of ASCII are left alone.
_JSON_ESCAPES = re.compile(r"\\\\|(?:\\u(?!00[0-7])[0-9a-fA-F]{4})+")


def read(original: Original) -> Document:
    """Read a text file as it is. It is filed as code if its name or first line shows a programming language."""
    text = original.text
    vault_file = _read_vault_file(original, text)
    if vault_file:
        return vault_file
    if original.suffix in _JSON_SUFFIXES or original.media_type in _JSON_TYPES:
        return _read_json(original, text)
    content_type = code_type(original.name, text)
    if content_type:
        return Document(title=original.name, content=text, content_type=content_type, kind="code")
    library = exports.read_text(original, text)
    if library:
        return library
    highlights = clippings.read_text(original, text)
    if highlights:
        return highlights
    return Document(title=original.name, content=text, content_type=PLAIN)


def _read_vault_file(original: Original, text: str) -> Document | None:
    """Read Org, an Obsidian base, Logseq's EDN, or a drawing by Ink, Excalidraw or draw.io. Else return None."""
    if original.suffix == ".org" and not original.url:  # an address may well end so
        return org_files.read(original, text)
    if original.suffix == ".base" and bases.is_base(text):
        return bases.read(original, text)
    if original.suffix == ".edn" and whiteboards.is_whiteboard(text):
        return whiteboards.read(original, text)
    if original.suffix == ".edn" and whiteboards.is_highlights(text):
        return whiteboards.read_highlights(original, text)
    if tldraw.is_ink(original):
        return tldraw.read_ink(original)
    if original.name.lower().endswith(".excalidraw.json"):
        return excalidraw.read(original)
    if original.name.lower().endswith(".drawio.xml"):
        return drawio.read(original)
    return None


def _read_json(original: Original, text: str) -> Document:
    """Read JSON as a library or a conversation if it is one, and otherwise as code."""
    # Many programs save every accent as an escape, which no search would match. The lines stay as they are.
    content = _JSON_ESCAPES.sub(_unescaped, text)
    library = exports.read_json(original, text)
    if library:
        return replace(library, content=content)
    conversation = conversations.read_json(original, text)
    if conversation:
        return conversation
    return Document(title=original.name, content=content, content_type="text/x-json", kind="code")


def _unescaped(match: re.Match[str]) -> str:
    """Return the characters that a run of JSON escapes stands for, or the run itself if they are not printable."""
    escapes = match[0]
    if escapes == "\\\\":
        return escapes
    characters = str(json.loads(f'"{escapes}"'))
    return characters if characters.isprintable() else escapes
