"""One BibTeX entry as a CSL-JSON item."""

import re
from collections.abc import Callable, Mapping

from lorewell.bibliography import attachments, dates, identifiers, records, tex
from lorewell.bibliography.bibtex import people, vocabulary
from lorewell.bibliography.bibtex.entries import BibtexEntry
from lorewell.core.types import Data

_URL_ESCAPE = re.compile(r"\\url|\\(?=[_&%#~$])|[{}]")
_ADDRESS = re.compile(r"https?://[^\s]+")
_NOTE_LINE = re.compile(r"\n(?=[A-Za-z][\w .-]{1,30}: )")  # Zotero's Extra has a line for each fact
_FILE_FIELDS = ("file", "pdf", "local-url")


def convert(entry: BibtexEntry, inherited: Mapping[str, str]) -> Data:
    """Make the record for an entry, which takes the fields that it lacks from `inherited`.

    A field that the record's variables would not give back to the letter is also kept under `custom`.
    """
    inherited = {name: value for name, value in inherited.items() if not entry.fields.get(name)}
    conversion = _EntryConversion(entry.type, entry.fields | inherited)
    csl = conversion.run()
    if entry.key:
        csl = {"id": entry.key, **csl}
    implied = conversion.implied_fields()
    kept = {name: value for name, value in entry.fields.items() if name not in implied}
    bibtex = {"type": entry.type, "fields": kept}
    if inherited:
        bibtex["inherited"] = inherited
    records.set_custom(csl, records.BIBTEX, bibtex)
    return csl


def files_of(fields: Mapping[str, str]) -> list[str]:
    """List the paths of an entry's attachments."""
    paths = []
    for name in _FILE_FIELDS:
        if name in fields:
            paths += attachments.paths_in_field(fields[name])
    number = 1
    while f"bdsk-file-{number}" in fields:
        paths.append(attachments.bibdesk_path(fields[f"bdsk-file-{number}"]) or "")
        number += 1
    return [path for path in dict.fromkeys(paths) if path]


class _EntryConversion:
    """Fills a record's variables from an entry's fields, and notes which fields those give back as they were."""

    def __init__(self, entry_type: str, fields: Mapping[str, str]) -> None:
        self._type = entry_type
        self._fields = fields
        self._csl: Data = {"type": vocabulary.csl_type(entry_type)}
        self._implied: dict[str, str] = {}  # the field of each variable

    def run(self) -> Data:
        self._read_fields()
        self._read_issued()
        self._read_subtitles()
        self._read_eprint()
        self._read_stand_ins()
        self._read_kind()
        return self._csl

    def implied_fields(self) -> set[str]:
        """Return the fields that writing the variables gives back."""
        return set(self._implied.values())

    def _offer(self, variable: str, value: object) -> None:
        """Set a variable that has no value yet. Otherwise it has two sources, and neither can be left implied."""
        if value:
            self._csl.setdefault(variable, value)
            self._implied.pop(variable, None)

    def _read_fields(self) -> None:
        csl = self._csl
        variables = vocabulary.variables_by_field(self._type)
        usual_fields = vocabulary.fields_by_variable(self._type)
        for name, written in self._fields.items():
            variable = variables.get(name)
            if not written:
                continue
            if variable in csl:
                self._read_second(variable or "", written)
            elif variable:
                text = _READERS.get(variable, tex.to_text)(written)
                if text:
                    csl[variable] = text
                if name == usual_fields[variable][0] and _is_written_as(variable, text, written):
                    self._implied[variable] = name
            elif name in vocabulary.NAME_FIELDS:
                variable = vocabulary.NAME_FIELDS[name]
                found = people.read(written)
                self._offer(variable, found)
                if people.is_written_as(found, written):
                    self._implied[variable] = name
            elif name in vocabulary.DATE_FIELDS:
                self._offer(vocabulary.DATE_FIELDS[name], dates.parse_date(tex.to_text(written)))

    def _read_second(self, variable: str, written: str) -> None:
        """Read a field whose variable another has set. Only keywords add up."""
        self._implied.pop(variable, None)
        if variable == "keyword":
            keywords = records.split_keywords(self._csl[variable]) + records.split_keywords(_keywords(written))
            self._csl[variable] = records.join_keywords(list(dict.fromkeys(keywords)))

    def _read_issued(self) -> None:
        fields = self._fields
        year = fields.get("year", "")
        if fields.get("date"):
            issued = dates.parse_date(tex.to_text(fields["date"]))
            if "date-parts" in issued or not year:
                self._offer("issued", issued)
                return
        year = tex.to_text(year)
        if len(year) == 4 and year.isdecimal() and int(year):
            month = tex.to_text(fields.get("month", ""))
            if month.startswith(year):  # EndNote puts a whole date there
                self._offer("issued", dates.parse_date(month))
            self._offer("issued", dates.date_from_parts(int(year), month=month, day=fields.get("day", "")))
            if not month and "date" not in fields and fields["year"] == str(int(year)):
                self._implied["issued"] = "year"
        elif year:
            self._offer("issued", dates.parse_date(year))

    def _read_subtitles(self) -> None:
        for name, variable in vocabulary.SUBTITLE_FIELDS.items():
            if self._fields.get(name) and variable in self._csl:
                title = self._csl[variable]
                separator = ". " if name == "titleaddon" else ": "
                if title.endswith(("?", "!", ":", ".")):
                    separator = " "
                self._csl[variable] = title + separator + tex.to_title(self._fields[name])
                self._implied.pop(variable, None)

    def _read_eprint(self) -> None:
        fields = self._fields
        eprint = fields.get("eprint") or fields.get("arxivid") or fields.get("arxiv")
        if not eprint:
            return
        archive = tex.to_text(fields.get("eprinttype") or fields.get("archiveprefix") or "arxiv").lower()
        if archive in ("pubmed", "pmid"):
            self._offer("PMID", tex.to_text(eprint))
        arxiv_id = identifiers.clean_arxiv_id(tex.to_text(eprint)) if archive.startswith("arxiv") else None
        records.set_custom(self._csl, records.ARXIV, arxiv_id)
        if arxiv_id and self._type in ("misc", "online", "unpublished"):  # Zotero's form for a preprint
            self._csl["type"] = "article"
            self._offer("publisher", "arXiv")
            self._offer("number", f"arXiv:{arxiv_id}")
            self._offer("URL", f"https://arxiv.org/abs/{arxiv_id}")

    def _read_stand_ins(self) -> None:
        variables = vocabulary.variables_by_field(self._type)
        for name, variable in vocabulary.STAND_INS.items():
            if name not in self._fields or name in variables:
                continue
            text = tex.to_text(self._fields[name])
            address = _ADDRESS.search(text) if name == "howpublished" else None
            if address:
                self._offer("URL", address[0])
            elif name != "booktitle" or self._csl["type"] != "book":
                self._offer(variable, text)

    def _read_kind(self) -> None:
        csl = self._csl
        if "entrysubtype" in self._fields:
            csl["type"] = vocabulary.SUBTYPES.get(self._fields["entrysubtype"], csl["type"])
        if csl.get("genre") in vocabulary.ENDNOTE_TYPES:
            named_type = vocabulary.ENDNOTE_TYPES[csl.pop("genre")]
            self._implied.pop("genre", None)
            if self._type in ("misc", "article"):
                csl["type"] = named_type or csl["type"]
            if named_type == "thesis":  # EndNote writes @phdthesis for any degree
                return
        if self._type in ("phdthesis", "mastersthesis"):
            self._offer("genre", vocabulary.GENRES[self._type])
        if csl.get("genre") in vocabulary.GENRES:
            csl["genre"] = vocabulary.GENRES[csl["genre"]]
            self._implied.pop("genre", None)


def _is_written_as(variable: str, text: str, written: str) -> bool:
    """Tell whether writing a variable's text gives a field back."""
    if variable == "page":
        text = text.replace("-", "--")
        return text == written and text.replace("-", "").isalnum()
    if text != written:
        return False
    return "\\" not in text if variable in vocabulary.VERBATIM else tex.is_plain(text)


def _pages(written: str) -> str:
    return records.page_range(tex.to_text(written.replace("--", "-")))


def _doi(written: str) -> str:
    return identifiers.doi_as_written(written) or tex.to_text(written)


def _url(written: str) -> str:
    """Return the first address in a field. Mendeley writes several, and escapes them."""
    written = written.replace("$\\backslash$n", " ").replace("\\~{}", "~")
    addresses = _URL_ESCAPE.sub("", written).split()
    whole = [address for address in addresses if "://" in address]
    return whole[0] if len(whole) > 1 else " ".join(addresses)


def _language(written: str) -> str:
    return vocabulary.LANGUAGES.get(written.lower()) or tex.to_text(written)


def _note(written: str) -> str:
    return "\n".join(map(tex.to_paragraphs, _NOTE_LINE.split(written))).strip()


def _keywords(written: str) -> str:
    """Return a list of keywords as text. EndNote writes one to a line, where others only wrap a long list."""
    lines = written.split("\n")
    is_wrapped = ";" in written or any(line.rstrip().endswith(",") for line in lines) or "," in lines[0] + lines[-1]
    if len(lines) == 1 or is_wrapped:
        return tex.to_text(written)
    return records.join_keywords([keyword for keyword in map(tex.to_text, lines) if keyword])


_READERS: dict[str, Callable[[str], str]] = {
    "title": tex.to_title,
    "page": _pages,
    "DOI": _doi,
    "URL": _url,
    "abstract": tex.to_paragraphs,
    "annote": tex.to_paragraphs,
    "note": _note,
    "language": _language,
    "keyword": _keywords,
}
