"""One CSL-JSON item as a BibTeX entry."""

import re
from collections.abc import Collection

from lorewell.bibliography import attachments, csl_schema, dates, identifiers, records, tex
from lorewell.bibliography.bibtex import people, to_csl, vocabulary
from lorewell.bibliography.bibtex.entries import BibtexEntry
from lorewell.core.types import Data

_NAME_FIELDS = {variable: name for name, variable in vocabulary.NAME_FIELDS.items()}
_DATE_FIELDS = {variable: name for name, variable in vocabulary.DATE_FIELDS.items()}
_SUBTYPES = {csl_type: name for name, csl_type in vocabulary.SUBTYPES.items()}
_WORD = re.compile(r"\\?[^\W_]+")
_NOT_IN_ADDRESS = re.compile(r"[{}\\\n]")


def convert(csl: Data, keys: Collection[str] = ()) -> BibtexEntry:
    """Make the entry for a record. `keys` are those of the entries that it will stand among, in lower case.

    A field that was kept from BibTeX is written as it was, unless its variable has been changed since.
    """
    kept = csl.get("custom", {}).get(records.BIBTEX) or {"type": _entry_type(csl), "fields": {}}
    inherited = dict(kept.get("inherited", {}))
    fields = dict(kept["fields"])
    if inherited and ("xdata" in fields or fields.get("crossref", "").lower() not in keys):  # it has to stand alone
        fields = {name: value for name, value in (fields | inherited).items() if name not in ("crossref", "xdata")}
        inherited = {}

    entry_type = kept["type"]
    as_kept = to_csl.convert(BibtexEntry(type=entry_type, key="", fields=fields), inherited)
    if as_kept["type"] != csl.get("type"):
        entry_type = _entry_type(csl)
        fields.pop("entrysubtype", None)
        if csl.get("type") in _SUBTYPES and csl["type"] != vocabulary.csl_type(entry_type):
            fields["entrysubtype"] = _SUBTYPES[csl["type"]]
        as_kept = to_csl.convert(BibtexEntry(type=entry_type, key="", fields=fields), inherited)

    made: dict[str, str] = {}
    for variable in dict.fromkeys([*csl, *as_kept]):
        if variable in ("id", "type", "custom") or csl.get(variable) == as_kept.get(variable):
            continue
        if variable in as_kept:
            for name in _sources_of(variable, entry_type):
                fields.pop(name, None)
        if csl.get(variable):
            made |= _fields_for(variable, csl, entry_type)

    fields = made | {name: value for name, value in fields.items() if name not in made}
    _add_custom(fields, csl)
    return BibtexEntry(type=entry_type, key=str(csl.get("id", "")), fields=fields)


def _entry_type(csl: Data) -> str:
    if csl.get("type") == "thesis" and re.search(
        r"master|\bm\.? ?(?:sc?|a|res|phil|eng)\b", csl.get("genre", "").lower()
    ):
        return "mastersthesis"
    return vocabulary.entry_type(csl.get("type", ""))


def _sources_of(variable: str, entry_type: str) -> list[str]:
    """List the fields from which a variable is read."""
    if variable == "issued":
        return list(vocabulary.ISSUED_FIELDS)
    others = vocabulary.NAME_FIELDS | vocabulary.DATE_FIELDS | vocabulary.SUBTITLE_FIELDS
    names = [name for name, its_variable in others.items() if its_variable == variable]
    return [*vocabulary.fields_by_variable(entry_type).get(variable, ()), *names]


def _fields_for(variable: str, csl: Data, entry_type: str) -> dict[str, str]:
    """Write one variable. If BibTeX has no field for it, it keeps its own name, which styles pass over."""
    value = csl[variable]
    if variable == "issued":
        return _issued_fields(value)
    if variable in csl_schema.DATE_VARIABLES:
        return {_DATE_FIELDS.get(variable, variable): tex.escape(dates.as_iso(value))}
    if variable in csl_schema.NAME_VARIABLES:
        return {_NAME_FIELDS.get(variable, variable): people.write(value)}

    name = vocabulary.fields_by_variable(entry_type).get(variable, (variable.lower(),))[0]
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if variable in vocabulary.VERBATIM:
        return {name: _NOT_IN_ADDRESS.sub(lambda match: f"%{ord(match[0]):02X}", text)}
    if variable == "page":
        return {name: tex.escape(records.page_range(text)).replace("-", "--")}
    written = tex.from_markup(text)
    if variable == "title" and records.BIBTEX not in csl.get("custom", {}):
        written = _WORD.sub(_protected, written)
    return {name: written}


def _protected(word: re.Match[str]) -> str:
    """Put a word in braces if it has capitals that a style would otherwise lower."""
    rest = word[0][1:] if word.start() == 0 else word[0]
    return word[0] if rest == rest.lower() else "{" + word[0] + "}"


def _issued_fields(date: Data) -> dict[str, str]:
    ends = date.get("date-parts")
    if not ends:
        return {"year": tex.escape(str(date.get("literal", "")))}
    year, *rest = ends[0]
    fields = {"year": str(year)}
    if rest and 1 <= rest[0] <= len(dates.MONTHS):
        fields["month"] = dates.MONTHS[rest[0] - 1]
    if len(ends) > 1 or len(rest) > 1:
        fields["date"] = dates.as_iso(date)
    return fields


def _add_custom(fields: dict[str, str], csl: Data) -> None:
    """Add a record's files and arXiv id, if its fields do not have them."""
    custom = csl.get("custom", {})
    if custom.get(records.FILES) and not to_csl.files_of(fields):
        fields["file"] = attachments.as_field(custom[records.FILES])
    arxiv_id = identifiers.arxiv_of(csl)
    if arxiv_id and records.BIBTEX not in custom:
        fields |= {"eprint": arxiv_id, "archiveprefix": "arXiv"}
