"""Reading architecture decision records (ADRs): Nygard's, which adr-tools writes, and MADR."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from lorewell.text import adr_status, front_matter, sections, shortening
from lorewell.text.sections import HeadedText

ADR_STATUS = "adr_status"
"""The key of the tag on an ADR's item."""

SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc")
_FOLDER = re.compile(r"(?i)(?:.*[-_ .])?(?:adrs?|madr|decisions|decision[-_ ]?(?:records?|log))")
_FOLDER_OF_SAMPLES = re.compile(r"(?i)(?:.*[-_])?(?:tests?|fixtures?)_*|testdata|templates?|vendor|third[-_]party")
_NUMBERED = re.compile(r"(?i)(?:adr[-_ ]?\d+|0\d{2,4})[-_ .]")
_NO_RECORD = re.compile(r"(?i)(?:adr|[\dx_. -]|n{3,})*(?:readme|index|toc|(?:madr-|decision-)?template(?:-\w+){0,2})")

_DECISION = re.compile(r"(?:the |our |proposed |final )?decisions?(?: outcome| made)?|outcome|proposal|resolution")
_RATIONALE = re.compile(r"rationale|justification|reasons?|reasoning|why")
_CONTEXT = re.compile(r"context\b.*|background|problem(?: statement)?|motivation")
_ALTERNATIVES = re.compile(
    r"(?:considered |rejected |other )?(?:options|alternatives)(?: considered| rejected)?|alternative \w+"
)
_STATUS = re.compile(r"(?:adr |decision )?status")

_CHOSEN = re.compile(
    r"(?is)\W*chosen (?:option|alternative)\W*?:[*_]*\s*(.+?)(?:[,.]?\s+because\b:?\s*(.*)|(?=\n\n)|$)"
)
_CHOSEN_IN_QUOTES = re.compile(r"(?is)\W*chosen option: *[\"“]([^\n]+?)[\"”], because\b:?\s*(.*)")
_UNFILLED = re.compile(r"(?i)proposed\W*[|/]\W*(?:rejected|accepted)|^\W*(?:STATUS|\{.*\})\W*$")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_IMAGE = re.compile(r"!\[[^\[\]\n]*\]\([^()\n]*\)")
_FENCED = re.compile(r"(?ms)^ *(```+|~~~+).*?(?:^ *\1|\Z)")
_ENTRY = re.compile(r"(?m)^(?:[-*+]|\d+\.) +(.+)")
_LINK = re.compile(r"\[([^\[\]\n]*)\]\([^()\n]*\)")
_TITLE_NUMBER = re.compile(r"(?i)^\[?(?:adr[-_ #]*\d+\]?[.:]?|\d+[.:]|0\d+|\d+ [-–—])[\s:–—-]*(?=\S)")
_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-/]?(0[1-9]|1[0-2])[-/]?([0-3]\d)(?!\d)")
_LONGEST_TEXT = 1500
_LONGEST_ALTERNATIVE = 200
_LONGEST_RECORD = 200_000


@dataclass(frozen=True, kw_only=True)
class Adr:
    """What a record says. A text that it lacks is empty."""

    title: str
    """Without its number."""
    status: str
    """`accepted`, `proposed`, `rejected`, `deprecated`, `superseded`, or a word of the team's own."""
    decision: str
    rationale: str
    alternatives: tuple[str, ...]
    date: str
    deciders: str
    supersedes: tuple[str, ...]
    superseded_by: tuple[str, ...]
    """Other records, each by a path, by its file's name, or by its number."""
    has_full_form: bool
    """Whether its sections show it to be an ADR, wherever it is kept."""


def _may_be_adr(names: Sequence[str]) -> bool:
    """Say whether a file could be an ADR, from the name of its source's top folder and those on its path."""
    name = names[-1]
    if not name.lower().endswith(SUFFIXES):
        return False
    if not (_NUMBERED.match(name) or _is_in_folder_of_adrs(names)):
        return False
    is_sample = any(_FOLDER_OF_SAMPLES.fullmatch(folder) for folder in names[1:-1])
    return not is_sample and not _NO_RECORD.fullmatch(PurePosixPath(name).stem)


def recognise(names: Sequence[str], text: str) -> Adr | None:
    """Read a file if it is an ADR. Outside a folder that is named for them, it needs a number and the full form."""
    if not _may_be_adr(names):
        return None
    adr = parse(text, names[-1])
    if adr and (adr.has_full_form or _is_in_folder_of_adrs(names) or names[-1].lower().startswith("adr")):
        return adr
    return None


def number_of(file_name: str) -> int | None:
    """Return the number that a record's file starts with."""
    match = re.match(r"(?i)(?:[a-z]{2,5}[-_ ]?)?(\d{1,18})", file_name)
    return int(match[1]) if match else None


@lru_cache(maxsize=512)
def parse(text: str, file_name: str) -> Adr | None:
    """Read a record. None if it states no decision, or is a template that has not been filled in."""
    text = text[:_LONGEST_RECORD].replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ")
    front = front_matter.split_fenced(text)
    properties = re.sub(r"(?m)(?:^|\s)# .*", "", front.text)
    body = _IMAGE.sub("", _COMMENT.sub("", front.body))
    pieces = sections.split(body, PurePosixPath(file_name).suffix.lower())
    title = _field(properties, "title")
    head = f"{properties}\n{pieces[0].own_text}"
    if len(pieces) > 1 and not _is_usual_section(pieces[1]):
        title = title or pieces[1].heading
        head += f"\n{pieces[1].own_text}"
        pieces = pieces[2:]

    status_section = _section(pieces, _STATUS)
    status = _field(head, "status") or (status_section.own_text if status_section else "")
    status = status or _status_in_heading(pieces)
    outcome = _section(pieces, _DECISION)
    context = _section(pieces, _CONTEXT)
    if not (outcome or (status and context)) or _UNFILLED.search(status):
        return None

    decision, reason = _decision_and_reason(outcome)
    if re.match(r"\{.*\}|\[option 1\]", decision):
        return None
    supersedes, superseded_by = adr_status.successions(status, f"{properties}\n{_FENCED.sub('', body)}")
    title = _TITLE_NUMBER.sub("", title) or PurePosixPath(file_name).stem
    reason = reason or _text_of(_section(pieces, _RATIONALE) or context)
    date = _field(head, "date") or _text_of(_section(pieces, re.compile("date")))
    return Adr(
        title=title,
        status=adr_status.SUPERSEDED if superseded_by else adr_status.status_in(status),
        decision=shortening.shorten(decision or title, _LONGEST_TEXT),
        rationale=shortening.shorten(reason, _LONGEST_TEXT),
        alternatives=_alternatives(pieces, decision),
        date=_first_date(date, status, file_name),
        deciders=_field(head, "deciders|decision-makers").strip("[]"),
        supersedes=tuple(supersedes),
        superseded_by=tuple(superseded_by),
        has_full_form=outcome is not None and (bool(status and context) or _name_of(outcome) == "decision outcome"),
    )


def _is_in_folder_of_adrs(names: Sequence[str]) -> bool:
    """Say whether a file is somewhere under such a folder. A source's top counts only for its own files."""
    folders = names[1:-1] or names[:1]
    return any(_FOLDER.fullmatch(folder) for folder in folders)


def _name_of(section: HeadedText) -> str:
    """Return a section's heading in lower case, without a number, an emoji or a colon."""
    return " ".join(re.findall(r"[^\W\d_]+", section.heading.lower()))


def _section(pieces: list[HeadedText], name: re.Pattern[str]) -> HeadedText | None:
    """Return the first section that has such a name."""
    return next((piece for piece in pieces if name.fullmatch(_name_of(piece))), None)


def _is_usual_section(piece: HeadedText) -> bool:
    """Tell one of a record's sections from its title."""
    return _name_of(piece) in ("status", "context", "context and problem statement", "decision", "date")


def _text_of(section: HeadedText | None) -> str:
    return section.text if section else ""


def _field(head: str, name: str) -> str:
    """Read a field of the front matter, or one under the title: as `Status: x`, in a list, in bold, or in a table."""
    match = re.search(rf"(?im)^[^\w\n]{{0,8}}(?:{name})[*_ \t]*[:|][*_ \t]*(.*)", head)
    return match[1].strip(" \t|\"'") if match else ""


def _status_in_heading(pieces: list[HeadedText]) -> str:
    """Read a status that is written as `## Status: accepted`."""
    return _field("\n".join(piece.heading for piece in pieces), "status")


def _decision_and_reason(outcome: HeadedText | None) -> tuple[str, str]:
    """Read what was decided. MADR says why in the same sentence."""
    if outcome is None:
        return "", ""
    chosen = _CHOSEN_IN_QUOTES.match(outcome.own_text) or _CHOSEN.match(outcome.own_text)
    if chosen is None:
        is_only_an_opening = not outcome.own_text or outcome.own_text.endswith(":")
        return outcome.text if is_only_an_opening else outcome.own_text, ""
    option = _LINK.sub(r"\1", chosen[1]).strip().rstrip(".")
    quoted = re.fullmatch(r'["“*]+([^"“”]*?)["”*]+', option)
    return quoted[1] if quoted else option, (chosen[2] or "").strip()


def _alternatives(pieces: list[HeadedText], decision: str) -> tuple[str, ...]:
    """List the options that were not chosen: the subsections of their section, or else the entries of its list."""
    section = _section(pieces, _ALTERNATIVES)
    if section is None:
        return ()
    listed = _ENTRY.findall(section.own_text) or section.subheadings or section.text.split("\n\n")[:1]
    chosen = _plain(decision).lower()
    options = []
    for written in listed:
        option = _plain(written)
        shorter, longer = sorted([option.lower(), chosen], key=len)
        is_chosen = shorter == longer or (shorter == chosen and re.match(rf"{re.escape(chosen)} ?[-–—:(,]", longer))
        if option and not is_chosen:
            options.append(shortening.shorten(option, _LONGEST_ALTERNATIVE))
    return tuple(options)


def _plain(text: str) -> str:
    """Return a text on one line, without its links' addresses and its emphasis."""
    return " ".join(re.sub(r"\*\*|`", "", _LINK.sub(r"\1", text)).split()).rstrip(".")


def _first_date(*texts: str) -> str:
    """Return the first date in some texts, as YYYY-MM-DD, or "" if they have none."""
    for text in texts:
        match = _DATE.search(_LINK.sub("", text))
        if match:
            return "-".join(match.groups())
    return ""
