"""Finding the lists of references in a document's text.

A list starts at its heading. What follows is cut after each line that has a year, and a piece counts as an entry if it
is short and is not prose. So an appendix, or a figure that is set among the entries, is not taken for part of the list.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

_HEADING = re.compile(
    r"(?:[\divx]{1,4}\.?)?(?:references(?:andnotes|cited)?|referencelist|(?:select(?:ed)?)?bibliography"
    r"|(?:works|literature)cited|literatur(?:verzeichnis)?|bibliographie|références|refer[eê]ncias|bibliograf[ií]a"
    r"|参考文献|списоклитературы)"
)
_AROUND_HEADING = re.compile(r"[\s#*_:]")
_NEXT_SECTION = re.compile(
    r"#{1,6} |(?i:(?:\w{1,2}\.? )?(?:appendi(?:x|ces)|chapter \d|supplementary|acknowledge?ments?|methods)\b.{0,60}$)"
)
_ENTRY_NUMBER = re.compile(r"(?:\[\d{1,3}\]|\d{1,3}\.) +[A-Z]")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
_PROSE_WORD = re.compile(
    r"\b(?:[Ww]e|[Oo]ur|[Tt]his|[Tt]hese|[Ii]t|is|are|was|were|be|been|has|have|had|that|which|can|not"
    r"|ist|sind|wird|wir|est|sont|nous|que)\b"
)
_LONGEST_HEADING = 40  # characters, as are the next two
_LONGEST_ENTRY = 700
_LONGEST_INTERRUPTION = 4000
_MOST_PROSE_WORDS = 2  # which a title may have
_MOST_PROSE_WORDS_IF_NUMBERED = 6
_MOST_LINES_AFTER_YEAR = 3
_FEWEST_ENTRIES_TO_RESUME = 3


def listed_lines(lines: Sequence[str]) -> set[int]:
    """Return the indexes of the lines that belong to a list of references, with its heading."""
    listed: set[int] = set()
    for index, line in enumerate(lines):
        if len(line) <= _LONGEST_HEADING and _is_heading(line):
            listed.update(_list_under(lines, index))
    return listed


def _is_heading(line: str) -> bool:
    return not line.islower() and _HEADING.fullmatch(_AROUND_HEADING.sub("", line).casefold()) is not None


def _list_under(lines: Sequence[str], heading: int) -> Iterator[int]:
    """Yield the lines of the list under a heading. There are none if no entries follow, as in a table of contents."""
    reached = heading + 1
    for are_entries, group in groupby(_pieces(lines, heading + 1), key=lambda piece: _is_entry(lines, piece)):
        pieces = list(group)
        if _length(lines, range(reached, pieces[0].start)) > _LONGEST_INTERRUPTION:
            return
        is_first = pieces[0].start == heading + 1
        if are_entries and (is_first or len(pieces) >= _FEWEST_ENTRIES_TO_RESUME):
            reached = _end_of_entry(lines, pieces[-1].stop)
            yield from range(heading if is_first else pieces[0].start, reached)


def _pieces(lines: Sequence[str], start: int) -> Iterator[range]:
    """Cut the lines from an index up to the next section after each one that has a year."""
    for index in range(start, len(lines)):
        if _starts_section(lines[index]):
            return
        if _YEAR.search(lines[index]):
            yield range(start, index + 1)
            start = index + 1


def _starts_section(line: str) -> bool:
    if len(line) <= _LONGEST_HEADING and _is_heading(line):
        return True
    is_of_entry = line[:1].islower() or "," in line or line.rstrip().endswith(".")
    return not is_of_entry and _NEXT_SECTION.match(line) is not None


def _is_entry(lines: Sequence[str], piece: range) -> bool:
    if _length(lines, piece) > _LONGEST_ENTRY:
        return False
    is_numbered = any(_ENTRY_NUMBER.match(lines[index]) for index in piece)
    prose_words = sum(len(_PROSE_WORD.findall(lines[index])) for index in piece)
    return prose_words <= (_MOST_PROSE_WORDS_IF_NUMBERED if is_numbered else _MOST_PROSE_WORDS)


def _end_of_entry(lines: Sequence[str], after_year: int) -> int:
    """Return the index after an entry's last line. In many styles its title and journal come after its year."""
    end = after_year
    for line in lines[after_year : after_year + _MOST_LINES_AFTER_YEAR]:
        if not line.strip() or _starts_section(line) or len(_PROSE_WORD.findall(line)) > 1:
            break
        is_complete = lines[end - 1].rstrip().removesuffix(".")[-1:].isdecimal()
        if is_complete:
            break
        end += 1
    return end


def _length(lines: Sequence[str], indexes: range) -> int:
    return sum(len(lines[index]) for index in indexes)
