"""A CSL-JSON file as references, and records as such a file.

Programs stray from the schema, so each record is brought back to it. What has no place there goes under `custom`.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from lorewell.bibliography import attachments, csl_schema, dates, identifiers, names, records
from lorewell.bibliography.records import Bibliography, ReferenceList
from lorewell.core.types import Data, storable

_TYPE = re.compile(r'"type"\s*:\s*"([a-z_-]{3,30})"')
_START_OF_LIBRARY = re.compile(r'\s*\[\s*\{\s*"(?:id|type|abstract|author|accessed|URL|DOI|title)"')
_UNSTORABLE_ESCAPE = re.compile(r"\\u(?:0000|[dD][89a-fA-F])")
_NUL_ESCAPE = re.compile(r"(\\\\)|\\u0000")  # an escaped backslash is matched only to be passed over
# Zotero and Mendeley give their own ids for items, which nobody cites by.
_INTERNAL_ID = re.compile(r"https?://.*|\d+/[A-Z0-9]{8}|ITEM-\d+|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_OTHER_NAMES = {
    "journalAbbreviation": "container-title-short",
    "shortTitle": "title-short",
    "event": "event-title",
    "citationKey": "citation-key",
    "citekey": "citation-key",
    "keywords": "keyword",
    "doi": "DOI",
    "url": "URL",
}
_CROSSREF_TYPES = {
    "journal-article": "article-journal",
    "proceedings-article": "paper-conference",
    "book-chapter": "chapter",
    "posted-content": "article",
    "dissertation": "thesis",
    "monograph": "book",
    "edited-book": "book",
}


def read(text: str) -> Bibliography | None:
    """Read JSON that is a list of CSL items, or one item. Other JSON gives None."""
    if not any(_type_of({"type": match[1]}) for match in _TYPE.finditer(text)):  # spares parsing most other JSON
        return None
    try:
        loaded = json.loads(text, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        if _START_OF_LIBRARY.match(text) and '"date-parts"' in text and not error.msg.startswith("Extra data"):
            return Bibliography(references=[], warnings=[f"its JSON is broken at line {error.lineno}"])
        return None
    except (RecursionError, ValueError):
        return None
    items = _items_in(loaded)
    if not _are_csl(items):
        return None
    if _UNSTORABLE_ESCAPE.search(text):
        written = storable(json.dumps(items, ensure_ascii=False))
        items = json.loads(_NUL_ESCAPE.sub(r"\1", written))

    found = ReferenceList()
    for number, item in enumerate(items, start=1):
        if isinstance(item, dict) and item:
            found.add(clean(item), f"at position {number}")
        else:
            found.warnings.append(f"the entry at position {number} is not a reference, and was not read")
    return found.finish()


def write(items: Sequence[Data]) -> str:
    """Write records as a file."""
    return json.dumps(items, ensure_ascii=False, indent=2) + "\n"


def clean(item: Data) -> Data:
    """Return an item as the schema has it, but with no `id` unless it has a citation key."""
    csl: Data = {"type": _type_of(item) or "document"}
    custom = _clean_custom(item.get("custom"))
    for name, value in item.items():
        if name in ("id", "custom") or value in (None, "", [], {}) or (name == "type" and _type_of(item)):
            continue
        variable = _OTHER_NAMES.get(name, name)
        cleaned = None if variable != name and item.get(variable) else _clean_value(variable, value)
        if cleaned:
            csl[variable] = cleaned
        elif name == "file" and isinstance(value, str):
            custom.setdefault(records.FILES, attachments.paths_in_field(value))
        elif name in ("collection", "collections", "groups") and _texts(value):
            custom.setdefault(records.COLLECTIONS, _texts(value))
        else:
            custom.setdefault(name, value)
    if "DOI" in csl and records.BIBTEX not in custom:
        csl["DOI"] = identifiers.doi_as_written(csl["DOI"]) or csl["DOI"]

    id = item.get("id")
    named_key = csl.pop("citation-key", "") or records.key_in_note(csl.get("note", ""))
    if isinstance(id, str) and id.strip() and (records.BIBTEX in custom or not _INTERNAL_ID.fullmatch(id)):
        is_number = id.isdecimal() and records.BIBTEX not in custom
        csl = {"id": named_key if is_number and named_key else id.strip(), **csl}
    else:
        if id:
            custom.setdefault("id", id)
        if named_key:
            csl = {"id": named_key, **csl}
    if custom:
        csl["custom"] = _clean_custom(custom)
    return csl


def _items_in(loaded: Any) -> list[Any]:
    if isinstance(loaded, list):
        return loaded
    if isinstance(loaded, dict) and "type" not in loaded:
        inner = loaded.get("items") or loaded.get("references")
        return inner if isinstance(inner, list) else []
    return [loaded]


def _are_csl(items: list[Any]) -> bool:
    """Tell whether most items have one of CSL's types, and one has something that other lists of books do not."""
    typed = [item for item in items if isinstance(item, dict) and _type_of(item)]
    return len(typed) * 2 >= len(items) and any(map(_has_sign_of_csl, typed))


def _has_sign_of_csl(item: Data) -> bool:
    if "container-title" in item or "citation-key" in item or "zotero.org/" in str(item.get("id")):
        return True
    if item["type"] in ("article-journal", "paper-conference"):
        return True
    if isinstance(item.get("custom"), dict) and "bibtex" in item["custom"]:
        return True
    issued = item.get("issued")
    if isinstance(issued, dict) and not issued.keys().isdisjoint(["date-parts", "raw", "literal"]):
        return True
    if not item.get("title"):  # other data has the fields below too
        return False
    if "DOI" in item:
        return True
    authors = item.get("author") or item.get("editor")
    first = authors[0] if isinstance(authors, list) and authors else None
    return isinstance(first, dict) and ("family" in first or "literal" in first)


def _type_of(item: Data) -> str:
    written = str(item.get("type"))
    return written if written in csl_schema.TYPES else _CROSSREF_TYPES.get(written, "")


def _clean_value(variable: str, value: Any) -> Any:
    """Return a variable's value in its proper form. None if it is no variable, or the value cannot be one."""
    if variable in csl_schema.TEXT_VARIABLES:
        if isinstance(value, str):
            return value.strip()
        if variable == "keyword":
            return records.join_keywords(_texts(value))
        return ", ".join(_texts(value)) if variable in ("ISSN", "ISBN") else "".join(_texts(value)[:1])
    if variable in csl_schema.NAME_VARIABLES:
        if isinstance(value, str):
            return names.parse_names(value)
        return list(filter(None, map(_clean_name, value if isinstance(value, list) else [value])))
    if variable in csl_schema.DATE_VARIABLES:
        return _clean_date(value)
    return _texts(value) if variable == "categories" else None


def _clean_name(name: Any) -> Data:
    if isinstance(name, str) and name.strip():
        return names.parse_name(name)
    if not isinstance(name, dict):
        return {}
    parts: Data = {part: str(name[part]) for part in csl_schema.NAME_PARTS if name.get(part)}
    if not parts:
        return {"literal": str(name["name"])} if name.get("name") else {}
    return parts | {flag: True for flag in csl_schema.NAME_FLAGS if name.get(flag)}


def _clean_date(date: Any) -> Data:
    """Return a date with its parts as numbers. Zotero writes the year as text, and others the whole date."""
    if not isinstance(date, dict):
        return dates.parse_date(str(date)) if isinstance(date, str | int) else {}
    ends = date.get("date-parts")
    ends = ends if isinstance(ends, list) else []
    if ends and not isinstance(ends[0], list):
        ends = [ends]
    all_parts = list(filter(None, map(_date_parts, ends[:2])))
    cleaned: Data = {key: date[key] for key in ("season", "circa", "literal") if isinstance(date.get(key), str | int)}
    if all_parts:
        return {"date-parts": all_parts, **cleaned}
    written = date.get("raw") or date.get("edtf") or date.get("literal")
    return dates.parse_date(str(written)) | cleaned if written else {}


def _date_parts(parts: Any) -> list[int]:
    numbers = []
    for part in _texts(parts)[:3]:
        if not part.removeprefix("-").isdecimal() or len(part) > 6 or not int(part):
            break
        numbers.append(int(part))
    return numbers


def _clean_custom(custom: Any) -> Data:
    """Return `custom` with those of its entries that Lorewell reads in the form that it expects."""
    if not isinstance(custom, dict):
        return {"custom": custom} if custom else {}
    cleaned = dict(custom)
    for name in (records.FILES, records.COLLECTIONS):
        if name in cleaned:
            cleaned[name] = _texts(cleaned[name])
    if records.BIBTEX in cleaned and not _is_kept_entry(cleaned[records.BIBTEX]):
        cleaned["other-bibtex"] = cleaned.pop(records.BIBTEX)
    return cleaned


def _is_kept_entry(kept: Any) -> bool:
    if not isinstance(kept, dict) or not isinstance(kept.get("type"), str):
        return False
    if not isinstance(kept.get("preamble", ""), str):
        return False
    for fields in (kept.get("fields"), kept.get("inherited", {})):
        if not isinstance(fields, dict) or not all(isinstance(value, str) for value in fields.values()):
            return False
    return True


def _texts(value: Any) -> list[str]:
    """Return the texts and numbers in a list, or the one that a value is, each as text."""
    values = value if isinstance(value, list) else [value]
    return [str(each) for each in values if isinstance(each, str | int) and each != ""]
