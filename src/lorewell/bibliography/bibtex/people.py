"""BibTeX's lists of names as CSL's, and back."""

import re
from functools import lru_cache

from lorewell.bibliography import names, tex
from lorewell.core.types import Data

_AND = re.compile(r" (?:and|AND|And) ")
_WHOLLY_BRACED = re.compile(r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
_NAMED_PART = re.compile(r"\b(family|given|prefix|suffix|useprefix) ?= ?(\{[^{}]*\}|[^,]*)")
_INSIDE_A_PART = re.compile(r",|(?:^| )and(?: |$)", re.IGNORECASE)


def read(value: str) -> list[Data]:
    """Read a field such as `van Dijk, Anna and {Acme, Inc.} and others`."""
    found = []
    pending = ""
    for piece in _AND.split(" ".join(value.split())):
        pending += piece
        if "{" in pending and pending.count("{") > pending.count("}"):
            pending += " and "
            continue
        name = _read_name(pending)
        if name:
            found.append(dict(name))
        pending = ""
    if pending:
        found.append({"literal": tex.to_text(pending.removesuffix(" and "))})
    return found


def write(people: list[Data]) -> str:
    """Write CSL names as a field."""
    return " and ".join(map(_write_name, people))


def is_written_as(people: list[Data], value: str) -> bool:
    """Tell cheaply whether `write` would give a field back, which it does for plain names in the usual order."""
    if value.count(", ") != len(people) or not tex.is_plain(value):
        return False
    return value == " and ".join(f"{name.get('family')}, {name.get('given')}" for name in people)


@lru_cache(maxsize=8192)
def _read_name(written: str) -> Data:
    family, comma, given = written.partition(", ")
    if comma and family.isalpha() and given.replace(" ", "").replace(".", "").isalpha():  # as most are
        return names.name_from_parts(family=family, given=given)
    if written.lower() in ("others", "et al.", "et al"):
        return names.OTHERS
    if _WHOLLY_BRACED.fullmatch(written):
        literal = tex.to_text(written)
        return {"literal": literal} if literal else {}
    if not given and names.is_organisation(written):  # which should have been in braces
        return {"literal": tex.to_text(written).rstrip(",")}
    if "family=" in written.replace(" ", ""):
        return _read_named_parts(written)

    from bibtexparser.middlewares.names import parse_single_name_into_parts

    parts = parse_single_name_into_parts(written, strict=False)
    family = tex.to_text(" ".join(parts.von + parts.last))
    given = tex.to_text(" ".join(parts.first))
    suffix = tex.to_text(" ".join(parts.jr))
    if names.is_suffix(given) and not names.is_suffix(suffix) and (suffix or " " in family):
        return names.parse_name(tex.to_text(written))  # `King, Martin, Jr.`, which is not BibTeX's order
    if names.is_suffix(family) and given:
        return names.parse_name(tex.to_text(written))
    if not family:
        return {"literal": given} if given else {}
    return names.name_from_parts(family=family, given=given, suffix=suffix)


def _read_named_parts(written: str) -> Data:
    """Read BibLaTeX's `family=Dijk, given=Anna, prefix=van, useprefix=true`."""
    parts = {label: tex.to_text(value) for label, value in _NAMED_PART.findall(written)}
    particle = "non-dropping-particle" if parts.pop("useprefix", "") == "true" else "dropping-particle"
    parts[particle] = parts.pop("prefix", "")
    return {label: value for label, value in parts.items() if value}


def _write_name(name: Data) -> str:
    if name == names.OTHERS:
        return "others"
    if "family" not in name:
        return "{" + tex.escape(names.surname(name)) + "}"
    family = _write_part(names.surname(name))
    given = _write_part(name.get("given", ""))
    if name.get("dropping-particle"):
        family = f"{_write_part(name['dropping-particle'])} {family}"
    if name.get("suffix"):
        return f"{family}, {_write_part(name['suffix'])}, {given or '{}'}"
    if given:
        return f"{family}, {given}"
    return "{" + family + "}" if " " in family else family


def _write_part(text: str) -> str:
    escaped = tex.escape(text)
    return "{" + escaped + "}" if _INSIDE_A_PART.search(text) else escaped
