"""Reading what an architecture decision record says of its status, and of the records before and after it."""

import re
from urllib.parse import unquote

ACCEPTED = "accepted"
SUPERSEDED = "superseded"
DEPRECATED = "deprecated"

# Where a record lists the states that it went through, the first of these that it reached is its last.
_STATUS_WORDS = {
    SUPERSEDED: r"super[sc]eded|replaced",
    DEPRECATED: r"deprecated|obsoleted?|retired|revoked|reverted|outdated",
    "rejected": r"rejected|declined|withdrawn|abandoned|cancell?ed|not (?:accepted|approved|adopted)",
    ACCEPTED: r"accepted|approved|adopted|agreed|decided|implemented|active|final|done|amended|part(?:ial)?ly",
    "proposed": r"propos(?:ed|al)|draft|pending|open|on hold|(?:in|under) (?:review|discussion|progress)|wip|rfc",
}
_BEFORE_THE_STATUS = r"(?::\w+:|[\W\d_]){0,40}"  # marks, dates and emoji
_STRUCK_OUT = re.compile(r"~~.*?~~")
_NOT_WHOLLY = re.compile(r"(?i)\bpart(?:ly|ially|s)?\b|\b(?:be|not|once|if|when)\b")

_SUCCEEDS = r"super[sc]edes|replaces|obsoletes"
_IS_SUCCEEDED = r"(?:super[sc]eded|replaced|obsoleted)(?: (?:on|in) [\d/-]+)?[ _*-]{0,3}by"
_SUBJECT = r"(?:this(?: (?:adr|decision|record|document))?(?: is| was| has been)? )?"
_REST = r"[^\w\n]*(?:\n+[ \t]*[-*] +.*)+|.*"  # a list below, or else the rest of the line
_STATEMENT = rf"{_SUBJECT}(?:(?P<succeeds>{_SUCCEEDS})|{_IS_SUCCEEDED})(?![a-z])(?=(?P<rest>{_REST}))"
_FILE_NAME = re.compile(r"(?<![\w./%:-])(?:link:|xref:)?([\w./%:-]+\.(?:md|markdown|rst|adoc|asciidoc))\b")
_NAME_WITHOUT_SUFFIX = re.compile(r"(?i)(?<![\w-])(?:adr-?)?\d{3,}-[a-z][\w-]*")
_NUMBER = re.compile(r"(?i)(?:[\W_]|and\b|adrs?|decisions?|records?|no\b){0,20}(\d+)(?!\d|[-/.]\d)")
# What shows that a number in prose is a record's: "ADR-2", "#2", "[2](...)" and "[[2]]", or "2" in a list of those.
_MARKED_NUMBER = re.compile(r"(?i)(?:adrs?(?:\W|_|no\b)*|#|\[)\d+")
_END_OF_LISTED_NUMBER = re.compile(r"[ \t]*(?:[^\w\s-]|and\b|\n|$)")
_ONLY_NUMBERS = re.compile(r"""[*_ ]*:(?:[\d\s,*_"'\[\]-]|and\b)+""")  # a field, such as `supersedes: [2, 3]`
_RECORDS_NAME = re.compile(r"(?i)adr|0|\d{8}")  # as against "100-line"
_LONGEST_STATUS = 30


def status_in(written: str) -> str:
    """Name the status that a field or a section states. One of a team's own stays as it is written, in lower case."""
    lines = [line for line in _STRUCK_OUT.sub("", written).lower().split("\n") if line.strip()]
    if any(_says_it_is_replaced(line) for line in lines):
        return SUPERSEDED
    lines = [re.split(r"->|→", line)[-1] for line in lines]
    for status, words in _STATUS_WORDS.items():
        if any(re.match(rf"{_BEFORE_THE_STATUS}(?:{words})(?![a-z])", line) for line in lines):
            return status
    if not lines or re.match(rf"{_BEFORE_THE_STATUS}(?:{_SUCCEEDS}|amends)", lines[0]):
        return ACCEPTED
    for status, words in _STATUS_WORDS.items():
        if re.search(rf"\b(?:is|was|been|now) (?:{words})\b", lines[0]):
            return status
    return " ".join(re.findall(r"[^\W\d_]+", lines[0])[:3])[:_LONGEST_STATUS] or ACCEPTED


def successions(status: str, text: str) -> tuple[list[str], list[str]]:
    """List the records that one supersedes, and those that supersede it, each by its file's name or its number.

    In the status they count wherever they stand. In the rest of the text they must start a line or a sentence, and the
    record itself must be the subject. There a bare number names no record: "This replaces 2 cron scripts".
    """
    statements = []
    for match in re.finditer(rf"(?im)(?:^|(?<=\. ))[^\w\n]{{0,8}}{_STATEMENT}", text):
        is_field = _ONLY_NUMBERS.fullmatch(match["rest"]) is not None
        statements.append((match, _records_named(match["rest"], is_prose=not is_field)))
    for match in re.finditer(rf"(?i){_STATEMENT}", status):
        if not _NOT_WHOLLY.search(status[status.rfind("\n", 0, match.start()) + 1 : match.start()]):
            statements.append((match, _records_named(match["rest"], is_prose=False)))
    earlier: list[str] = []
    later: list[str] = []
    for statement, records in statements:
        names = earlier if statement["succeeds"] else later
        names += records
    return list(dict.fromkeys(earlier)), list(dict.fromkeys(later))


def _says_it_is_replaced(line: str) -> bool:
    match = re.search(_IS_SUCCEEDED, line)
    return match is not None and not _NOT_WHOLLY.search(line)


def _records_named(text: str, *, is_prose: bool) -> list[str]:
    """List the records that a statement goes on to name. It ends with its sentence, or where it turns to others."""
    text = re.split(r"(?i)(?<=[^\d])\. |;|\b(?:amend|see\b|relate|super[sc]ede|which\b|but\b)(?![\w-]*[-.]\w)", text)[0]
    if _NOT_WHOLLY.search(re.sub(r"\[.*?\]|\S+[-.]\w\S*", "", text)):
        return []
    file_names = [unquote(name) for name in _FILE_NAME.findall(text)]
    stems = [stem for stem in _NAME_WITHOUT_SUFFIX.findall(text) if not is_prose or _RECORDS_NAME.match(stem)]
    return file_names or stems or _numbers_at_start(text, is_prose=is_prose)


def _numbers_at_start(text: str, *, is_prose: bool) -> list[str]:
    """List the records' numbers with which a text starts."""
    numbers: list[str] = []
    number = _NUMBER.match(text)
    while number:
        is_marked = _MARKED_NUMBER.search(number[0]) is not None
        continues_list = bool(numbers) and _END_OF_LISTED_NUMBER.match(text, number.end()) is not None
        if is_prose and not (is_marked or continues_list):
            break
        numbers.append(number[1])
        number = _NUMBER.match(text, number.end())
    return numbers
