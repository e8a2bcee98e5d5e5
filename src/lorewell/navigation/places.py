"""Finding the lines that the end of a name such as `auth.py::refresh`, `auth.py:10-20` or `notes#Limits` asks for."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from urllib.parse import unquote

from lorewell.core.errors import InputError, NotFoundError, quote, some_of
from lorewell.core.types import Item
from lorewell.evidence import paged, quoted
from lorewell.evidence.marks import PageMark, page_count
from lorewell.evidence.regions import own_name, slug
from lorewell.navigation.landmarks import HEADING_SEPARATOR, Landmark, landmarks_of
from lorewell.navigation.spellings import outline_spelling
from lorewell.text import formats
from lorewell.text.languages import language_of

# A column after the line, as compilers write it, is ignored.
_LINES = re.compile(r"(?::|#L)(?P<first>\d{1,18})(?:(?P<dash>[-–])L?(?P<last>\d{1,18})?|:\d+)?")
_RANGE_UNLIKE_AN_ID = re.compile(r"#L\d+[-–](?:L?\d+)?")
_WORD = re.compile(r"[^\W_]+")
_MOST_CHOICES = 8
_MOST_NEAR_NAMES = 5
_LONGEST_COMPARED = 200


@dataclass(frozen=True, kw_only=True)
class Place:
    """Some lines of an item, which count from 1 and include both ends."""

    start_line: int
    end_line: int
    name: str = ""
    """That of the symbol, heading or page which they are, if they were asked for by it."""
    page: int | None = None
    """The first of their pages, counted from 1, if they were asked for by page or as a quotation."""


def line_count(text: str) -> int:
    """Count the lines of a text, as an editor does. An empty text has none."""
    if not text:
        return 0
    return text.removesuffix("\n").count("\n") + 1


def is_file(item: Item) -> bool:
    """Say whether an item is a file, indexed or uploaded, rather than a note or a web page."""
    return item.path is not None or item.id.startswith(("file:", "upload:"))


def example_of_lines(item: Item) -> str:
    """Show how some of an item's lines are asked for."""
    return ":10-20" if is_file(item) else "#L10-L20"


def is_read_as_place(item: Item, mark: str) -> bool:
    """Say whether what follows an item's name is a place in it, and not the rest of another id.

    After a file it always is. But `ticket:2`, `log:2024-05` and `ticket#42` are likely ids, so after any other item it
    must be a heading or a symbol that is there, or lines that are there and are written as in `#L10-L20`. It may
    also be a quotation, or a page of an item that has pages.
    """
    if not mark or is_file(item):
        return True
    marked = _page_mark_in(item, mark)
    if marked:
        return marked.words is not None or item.content_type == formats.REFERENCE or page_count(item) > 0
    lines = _LINES.fullmatch(mark)
    if lines:
        first = int(lines["first"])
        last = int(lines["last"] or first)
        return bool(_RANGE_UNLIKE_AN_ID.fullmatch(mark)) and 1 <= first <= min(last, line_count(item.content))
    if mark.startswith("::") and not language_of(item.content_type):
        return False
    return bool(_landmarks_named(item, landmarks_of(item), _name_in(mark)))


def find_place(item: Item, mark: str) -> Place:
    """Find the lines that a mark such as `::refresh`, `:10-20` or `#Limits` stands for. No mark stands for all."""
    if not mark:
        return Place(start_line=1, end_line=line_count(item.content))
    lines = _LINES.fullmatch(mark)
    if lines:
        return _numbered_lines(item, lines)

    marked = _page_mark_in(item, mark)
    if marked:
        return _marked_lines(item, marked)

    name = _name_in(mark)
    landmarks = landmarks_of(item)
    found = _landmarks_named(item, landmarks, name)
    if not found:
        raise NotFoundError(_not_found(item, name, landmarks))
    if len(found) > 1:
        raise InputError(_ambiguous(item, name, found))
    place = Place(start_line=found[0].start_line, end_line=found[0].end_line, name=found[0].full_name)
    return replace(place, page=formats.page_of(place.name)) if found[0].kind == "page" else place


def _page_mark_in(item: Item, mark: str) -> PageMark | None:
    """Read a mark as pages or a quotation. None if it is neither, or if a heading is spelt in just that way."""
    marked = PageMark.split(mark)
    if marked is None or any(landmark.name == _name_in(mark) for landmark in landmarks_of(item)):
        return None
    return marked[1]


def _marked_lines(item: Item, mark: PageMark) -> Place:
    """Return the lines of some pages, or those that have a quotation."""
    pages = mark.pages_in(item)
    if mark.words is None and pages:
        region = paged.region_of(item, pages)
    else:
        _, region = quoted.locate([item], mark)
    page = PageMark.read(region.name).first
    return Place(start_line=region.start + 1, end_line=region.end, name=region.name, page=page)


def _name_in(mark: str) -> str:
    return mark.removeprefix("::").removeprefix("#").strip()


def _landmarks_named(item: Item, landmarks: list[Landmark], name: str) -> list[Landmark]:
    """List the symbols or sections that a name may mean. Only in a file does the start of a heading count."""
    if not language_of(item.content_type):
        found = _sections_named(landmarks, name, by_start=is_file(item))
        return found or _sections_named(landmarks, unquote(name), by_start=is_file(item))
    plain = outline_spelling(name)
    owner, dot, member = plain.rpartition(".")
    private = f"{owner}{dot}#{member}"  # in JavaScript
    return _symbols_named(landmarks, name) or _symbols_named(landmarks, plain) or _symbols_named(landmarks, private)


def _numbered_lines(item: Item, lines: re.Match[str]) -> Place:
    """Return the lines that a match of `_LINES` gives. A range may be open, or reach past the end."""
    total = line_count(item.content)
    first = int(lines["first"])
    last = first
    if lines["dash"]:
        last = int(lines["last"]) if lines["last"] else max(total, first)
    if last < first:
        raise InputError(f"The lines {first}-{last} end before they start. Put the lower number first.")
    if not 1 <= first <= total:
        held = f"lines 1 to {total}" if total else "no lines"
        raise InputError(f"{_address(item)} has {held}, and so no line {first}. Ask for lines that it has.")
    return Place(start_line=first, end_line=min(last, total))


def _symbols_named(landmarks: list[Landmark], name: str) -> list[Landmark]:
    """List the definitions that a name may mean: those of exactly that name, or else those whose name ends in it."""
    found = [landmark for landmark in landmarks if landmark.name == name]
    if not found:
        found = [landmark for landmark in landmarks if landmark.name.endswith(f".{name}")]
    if len(found) > 1 and _stand_together(found, landmarks):
        return [replace(found[0], end_line=found[-1].end_line)]
    return [landmark for landmark in found if landmark.defines] or found


def _stand_together(found: list[Landmark], landmarks: list[Landmark]) -> bool:
    """Say whether some definitions have one name and no other between them, as overloads do."""
    for earlier, later in pairwise(found):
        if earlier.name != later.name:
            return False
        if any(earlier.end_line < other.start_line < later.start_line for other in landmarks):
            return False
    return True


def _sections_named(landmarks: list[Landmark], name: str, *, by_start: bool) -> list[Landmark]:
    """List the sections or pages that a name may mean. It may start with the headings above, as in `Setup > Linux`.

    Case and punctuation count only if some heading is spelt in just that way. With `by_start`, the start of a
    heading will do if none has just these words.
    """
    exact = [landmark for landmark in landmarks if name in (landmark.full_name, landmark.name)]
    if exact:
        return [landmark for landmark in exact if landmark.full_name == name] or exact
    wanted = _slugs(name)
    if not any(wanted):
        return []
    same_letters = [landmark for landmark in landmarks if _slugs(landmark.full_name)[-len(wanted) :] == wanted]
    # Words go before letters, which are the same in 2.32.0 and 2.3.20.
    own_words = _words(name.rpartition(HEADING_SEPARATOR)[2])
    same_words = [landmark for landmark in same_letters if _words(landmark.name) == own_words]
    if same_words or not by_start:
        return same_words or same_letters
    return [landmark for landmark in landmarks if _starts_with(landmark, name)] or same_letters


def _starts_with(section: Landmark, name: str) -> bool:
    """Say whether a heading starts as a name's last one does, under any that it gives above. No number is cut short."""
    *above, start = name.split(HEADING_SEPARATOR)
    if above and _slugs(section.full_name)[-len(above) - 1 : -1] != [slug(heading) for heading in above]:
        return False
    wanted = _words(start)
    words = _words(section.name)
    if not wanted or not words.startswith(wanted):
        return False
    following = words[len(wanted) : len(wanted) + 1]
    return not (wanted[-1].isdigit() and following.isdigit())


def _words(heading: str) -> str:
    """Reduce a heading to its words and numbers, in lower case and with a space between each two."""
    return " ".join(_WORD.findall(heading.casefold()))


def _slugs(path: str) -> list[str]:
    return [slug(heading) for heading in path.split(HEADING_SEPARATOR)]


def _not_found(item: Item, name: str, landmarks: list[Landmark]) -> str:
    """Word the error for a name that an item lacks, with the names that come closest."""
    thing = "symbol" if language_of(item.content_type) else "heading or page"
    problem = f"{_address(item)} has no {thing} {quote(name)}."
    if not landmarks:
        return f"{problem} None was found in it at all, so ask for lines, as in {example_of_lines(item)}."
    near = _near_names(name, landmarks)
    if near:
        return f"{problem} The nearest: {', '.join(near)}. Its outline lists them all."
    names = list(dict.fromkeys(landmark.name for landmark in landmarks))
    return f"{problem} It has {some_of(names, _MOST_NEAR_NAMES)}. Its outline lists them all."


def _near_names(name: str, landmarks: list[Landmark]) -> list[str]:
    """List the names that have one in them, or are spelt most like it. A symbol is compared without its class too."""
    from difflib import get_close_matches

    names_by_spelling: dict[str, list[str]] = {}
    for landmark in landmarks:
        names_by_spelling.setdefault(landmark.name.casefold(), []).append(landmark.name)
        if landmark.kind != "heading":
            names_by_spelling.setdefault(own_name(landmark.name).casefold(), []).append(landmark.name)
    wanted = name.casefold()[:_LONGEST_COMPARED]
    spellings = [spelling for spelling in names_by_spelling if wanted in spelling]
    spellings += get_close_matches(wanted, names_by_spelling, _MOST_NEAR_NAMES)
    if landmarks[0].kind != "heading":
        member = own_name(outline_spelling(wanted))
        spellings += [spelling for spelling in names_by_spelling if member in spelling]

    near = []
    for spelling in spellings:
        near += names_by_spelling[spelling]
    return list(dict.fromkeys(near))[:_MOST_NEAR_NAMES]


def _ambiguous(item: Item, name: str, found: list[Landmark]) -> str:
    """Word the error for a name that fits several places."""
    choices = [f"{landmark.full_name} (lines {landmark.start_line}-{landmark.end_line})" for landmark in found]
    return (
        f"In {_address(item)}, {quote(name)} may be {some_of(choices, _MOST_CHOICES)}. "
        "Ask for one by its full name or its lines."
    )


def _address(item: Item) -> str:
    return quote(item.path or item.id)
