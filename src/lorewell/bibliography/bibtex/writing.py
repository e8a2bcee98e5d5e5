"""Records as a BibTeX file."""

import re
from collections.abc import Sequence

from lorewell.bibliography import dates, records, tex
from lorewell.bibliography.bibtex import from_csl, groups
from lorewell.bibliography.bibtex.entries import BibtexEntry
from lorewell.core.types import Data

_NOT_IN_KEY = re.compile(r'[\s,{}"#%~\\=]+')
_NOT_IN_NAME = re.compile(r'[\s,{}"#%\\=()@]+')
_BRACE = re.compile(r"(?<!\\)[{}]")
_MISLEADING_LINE = re.compile(r"\n[ \t]*(?=[@%])")  # would be taken for the next entry, or for a comment
_FIRST_FIELDS = ("author", "editor", "title", "journal", "journaltitle", "booktitle", "date", "year", "month")


def write(items: Sequence[Data]) -> str:
    """Write records as a file. Each needs an `id`, which `usable_key` leaves as it is."""
    keys = {str(csl["id"]).lower() for csl in items}
    tree = groups.GroupTreeWriter()
    entries = []
    for csl in items:
        entry = from_csl.convert(csl, keys)
        tree.add(entry.fields, csl.get("custom", {}).get(records.COLLECTIONS, []))
        entries.append(entry)
    parents = {entry.fields.get("crossref", "").lower() for entry in entries}
    entries.sort(key=lambda entry: entry.key.lower() in parents)  # BibTeX needs them after their children
    return "\n".join([*_preambles(items), *map(_write_entry, entries), *tree.comments()])


def usable_key(key: str) -> str:
    """Return a citation key without the characters that BibTeX or LaTeX refuses in one."""
    return _NOT_IN_KEY.sub("_", key)


def _preambles(items: Sequence[Data]) -> list[str]:
    """Write each preamble that some entry needs, once."""
    preambles = [csl.get("custom", {}).get(records.BIBTEX, {}).get("preamble") for csl in items]
    return [f"@preamble{{{_write_value('', preamble)}}}\n" for preamble in dict.fromkeys(preambles) if preamble]


def _write_entry(entry: BibtexEntry) -> str:
    lines = [f"@{_NOT_IN_NAME.sub('', entry.type) or 'misc'}{{{usable_key(entry.key)},"]
    first = [name for name in _FIRST_FIELDS if name in entry.fields]
    for name in dict.fromkeys([*first, *entry.fields]):
        lines.append(f"  {_NOT_IN_NAME.sub('-', name) or 'unnamed'} = {_write_value(name, entry.fields[name])},")
    return "\n".join([*lines, "}\n"])


def _write_value(name: str, value: str) -> str:
    if name == "month" and value in dates.MONTHS:
        return value
    if not _is_balanced(value):
        value = tex.escape(value)
    if value.endswith("\\"):
        value += " "
    return "{" + _MISLEADING_LINE.sub(" ", value) + "}"


def _is_balanced(value: str) -> bool:
    depth = 0
    for brace in _BRACE.findall(value):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0
