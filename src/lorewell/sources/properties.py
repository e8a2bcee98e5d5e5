"""The title, authors and date that a file gives itself, without what programs fill in when nobody gives them any."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from lorewell.sources.document import as_title
from lorewell.text.unseen_characters import without_unseen

_UNSET = r"anonymous|unspecified|unknown|none|null|undefined|n/a|default"
_JUNK_TITLE = re.compile(
    rf"""
    # What a program calls a document, a slide or a scan that has no name, in the commoner languages.
    \W*(?:{_UNSET}|(?:no|document|presentation|insert|enter|your)?\ ?title(?:\ here)?|no\ job\ name|print|blank|template
      | untitled(?:\ (?:document|presentation|spreadsheet|design|diagram|drawing|form|page|notebook))?
      | unbenannt(?:es\ dokument)?|ohne\ titel|(?:document\ )?sans\ (?:titre|nom)|(?:documento\ )?s(?:in|em)\ título
      | senza\ (?:titolo|nome)|naamloos|без\ (?:названия|имени)|無題|无标题|未命名|제목\ 없음
      | (?:new\ |blank\ |scanned\ |pdf\ |(?:microsoft\ )?word\ )*do[ck](?:ument[o]?)?|pdf|output|main
      | presentation|présentation|präsentation|presentación|no\ slide\ title
      | slide|folie|diapositiv[aeo]|dia|slajd|slayt|слайд|幻灯片|スライド
      | (?:work)?book|sheet|mappe|tabelle|classeur|layout|page|drawing|graphic|artboard
      | scan|scanned\ image|image|img|full\ page\ (?:photo|fax\ print)|(?:print\ )?job(?:\ no\.?)?
    )[\W\d]*
    | (?:\S+\ (?:d[eio]\ )?)?powerpoint[-\ ]?(?:pr[eéä]sentati\w+|演示文稿|簡報|プレゼンテーション|프레젠테이션)
    | (?:pr[eé]senta|apresenta|презентация|prezenta)\w*\ (?:standard\ )?(?:d[eio]\ |programu\ )?powerpoint
    | (?:camscanner|adobe\ scan|screenshot|screen\ shot)\ .*\d.*
    # What a printer driver makes of a program's name and a file's.
    | (?:microsoft|ms)\ (?:office\ )?(?:word|excel|powerpoint|visio|outlook|project|publisher|access)(?:\ -.*)?
    | visio-.*|.*\ -\ (?:notepad|wordpad)
    # A file's name, its path or its address. After several words, a suffix counts only if it is a document's or a
    # picture's: a title may well end in "README.md" or "Character.AI".
    | .*\.(?:(?-i:pdf)|do[ct][xm]?|rtf|od[tspg]|xls[xmb]?|pp[ts][xm]?|dvi|eps|indd|indb|qx[dp]|pmd|p65|cdr|psd|wpd|hwp
      |vsdx?|dwg|png|jpe?g|tiff?|prn|tmp)\W*(?:\(.*\))?
    | \S*\.(?:pdf|txt|csv|html?|xml|tex|svg|(?-i:key|pages|md|ps|fm|book|ai|pub))\W*(?:\(.*\))?
    | [a-z]:[\\/].*|\\\\.*|~?/\S+/.*|(?:https?|file)://.*|about:blank
    # A job's number or a publisher's code.
    | \S*_\S*|\S*\d{{6}}\S*|[\d\W]{{5,}}|\W*|[0-9a-f-]{{24,}}|.*\ \d+\.\.\d+|(?:doi|pii|arxiv):.*
    # Bytes that were decoded wrongly.
    | .*[\x00-\x08\ufffd].*|þÿ.*|ÿþ.*|<[0-9a-f]+>
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SPAN_OF_YEARS = re.compile(r"\d{4} ?[-–/] ?(?:\d\d){1,2}")
_UNSET_VALUE = re.compile(rf"\W*(?:{_UNSET}|)\W*", re.IGNORECASE)
_ACCOUNT_NAME = re.compile(r"admin(?:istrator)?|owner|author|(?:windows |microsoft office )?user", re.IGNORECASE)
_AND = re.compile(r",? (?:and|&) ")
_NAME_ENDING = re.compile(r"(?:[A-Z]\.[ -]?)+|(?:Jr|Sr|II|III|Ph\.?D|M\.?D|Inc|Ltd|LLC|GmbH)\b.*")
_DATE = re.compile(r"\s*(?:D:)?(\d{4})-?(\d\d)-?(\d\d)")
_EARLIEST_YEAR = 1971  # a time that was never set is saved as 1601 or 1970


def real_title(candidates: Iterable[str]) -> str:
    """Return the first title that a person wrote, or nothing."""
    for candidate in candidates:
        title = as_title(without_unseen(candidate.strip("\0")))
        if _SPAN_OF_YEARS.fullmatch(title) or not _JUNK_TITLE.fullmatch(title):
            return title
    return ""


def real_subject(candidates: Iterable[str]) -> str:
    """Return the first subject that says anything, on one line."""
    for candidate in candidates:
        if not _UNSET_VALUE.fullmatch(candidate):
            return " ".join(candidate.split())
    return ""


def author_names(lists: Iterable[str]) -> list[str]:
    """Split lists of authors into names. "Doe, Jane" is one name, and so is "Food and Drug Administration"."""
    names = []
    for authors in lists:
        for part in authors.strip('"\0').split(";"):
            for piece in _split_at_and(as_title(part).removeprefix("and ")):
                names.extend(_split_at_commas(piece))
    return real_names(names)


def real_names(candidates: Iterable[str]) -> list[str]:
    """Return the names of authors, without those that only stand in for one, such as "Administrator"."""
    names = map(as_title, candidates)
    return [name for name in names if not _UNSET_VALUE.fullmatch(name) and not _ACCOUNT_NAME.fullmatch(name)]


def iso_date(candidates: Iterable[str]) -> str:
    """Return the first real date, as 2024-01-31. It may be in PDF's form, such as D:20240131120000, or in ISO's."""
    for candidate in candidates:
        match = _DATE.match(candidate)
        if match and int(match[1]) >= _EARLIEST_YEAR:
            with suppress(ValueError):
                return date.fromisoformat("-".join(match.groups())).isoformat()
    return ""


def _split_at_and(text: str) -> list[str]:
    pieces = _AND.split(text)
    if all(" " in piece for piece in pieces):
        return pieces
    return [text]


def _split_at_commas(text: str) -> list[str]:
    """Split names at commas, except where one follows a surname or comes before initials or a word such as Jr."""
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    names: list[str] = []
    for piece in pieces:
        is_given_name = len(pieces) == 2 and " " not in piece
        if names and (is_given_name or " " not in names[-1] or _NAME_ENDING.fullmatch(piece)):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names
