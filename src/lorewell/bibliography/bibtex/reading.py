"""A BibTeX or BibLaTeX file as references."""

import re
from collections.abc import Mapping

from lorewell.bibliography import records
from lorewell.bibliography.bibtex import entries, groups, to_csl, vocabulary
from lorewell.bibliography.bibtex.entries import BibtexEntry
from lorewell.bibliography.records import Bibliography, ReferenceList
from lorewell.core.errors import quote

_NO_WORKS = ("xdata", "control", "ieeetranbstctl")
_COMMAND = re.compile(r"\\[a-zA-Z]{2,}")
_ABSOLUTE = re.compile(r"[/~]|[A-Za-z]:/")
# Fields that say something of one entry alone.
_NOT_INHERITED = {
    *("crossref", "xdata", "ids", "shorttitle", "titleaddon", "abstract", "keywords", "note", "annote", "annotation"),
    *("doi", "url", "urldate", "eprint", "file", "pdf", "pages", "comment", *vocabulary.GROUP_FIELDS),
}
_MOST_GENERATIONS = 4


def read(text: str) -> Bibliography:
    """Read every entry that can be read, and warn of the others."""
    parsed = entries.parse(text)
    by_key = {entry.key.lower(): entry for entry in reversed(parsed.entries)}
    tree = groups.GroupTree(parsed.comments)
    directory = groups.file_directory(parsed.comments)
    preamble = "\n".join(parsed.preambles)
    commands = set(_COMMAND.findall(preamble))
    found = ReferenceList()
    found.warnings += parsed.warnings
    found.is_cut_short = parsed.is_cut_short

    for entry in parsed.entries:
        if entry.type in _NO_WORKS:
            continue
        place = f"at line {entry.line}"
        if entry.type == "set":
            found.warnings.append(f"the @set {quote(entry.key)} {place} is no work, and was left out")
            continue
        parent = entry.fields.get("crossref")
        if parent and parent.lower() not in by_key:
            found.warnings.append(f"the entry {place} has a crossref to {quote(parent)}, which is not in the file")
        csl = to_csl.convert(entry, _inherited(entry, by_key, _MOST_GENERATIONS))
        if commands and not commands.isdisjoint(_COMMAND.findall(" ".join(entry.fields.values()))):
            csl["custom"][records.BIBTEX]["preamble"] = preamble  # which may define them
        files = to_csl.files_of(entry.fields)
        if directory:
            files = [path if _ABSOLUTE.match(path) else f"{directory}/{path}" for path in files]
        records.set_custom(csl, records.FILES, files)
        records.set_custom(csl, records.COLLECTIONS, tree.collections(entry.key, entry.fields))
        found.add(csl, place)
    return found.finish()


def _inherited(entry: BibtexEntry, by_key: Mapping[str, BibtexEntry], generations: int) -> dict[str, str]:
    """Return the fields that an entry gets by `xdata` and `crossref`."""
    inherited: dict[str, str] = {}
    if not generations:
        return inherited
    parent = by_key.get(entry.fields["crossref"].lower()) if entry.fields.get("crossref") else None
    if parent:
        fields = _inherited(parent, by_key, generations - 1) | parent.fields
        inherited = {name: value for name, value in fields.items() if name not in _NOT_INHERITED}
        _rename_titles(inherited, entry, parent)
        if "year" in entry.fields:
            inherited.pop("date", None)
    if entry.fields.get("xdata"):
        for key in entry.fields["xdata"].lower().split(","):
            if key.strip() in by_key:
                inherited |= by_key[key.strip()].fields
    return inherited


def _rename_titles(inherited: dict[str, str], entry: BibtexEntry, parent: BibtexEntry) -> None:
    """Turn a parent's title into that of the book or the journal in which its child is."""
    container = "journal" if parent.type == "periodical" else "book"
    if vocabulary.csl_type(entry.type) == vocabulary.csl_type(parent.type):
        inherited.pop("subtitle", None)
        return
    if "booktitle" in entry.fields:
        inherited.pop("subtitle", None)
    for name in ("title", "subtitle"):
        if name in inherited:
            inherited.setdefault(container + name, inherited.pop(name))
