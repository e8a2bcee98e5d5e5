"""Finding the lines that the end of a name such as `auth.py::refresh`, `auth.py:10-20` or `notes#Limits` asks for."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise
from urllib.parse import unquote

from lorewell.core.errors import InputError, NotFoundError, quote, some_of
from lorewell.core.types import Item
from lorewell.evidence.regions import own_name, slug
from lorewell.navigation.landmarks import HEADING_SEPARATOR, Landmark, landmarks_of
from lorewell.text.languages import language_of

# A column after the line, as compilers write it, is ignored.
_LINES = re.compile(r"(?::|#L)(?P<first>\d{1,18})(?:(?P<dash>[-–])L?(?P<last>\d{1,18})?|:\d+)?")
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


def line_count(text: str) -> int:
    """Count the lines of a text, as an editor does. An empty text has none."""
    if not text:
        return 0
    return text.removesuffix("\n").count("\n") + 1


def find_place(item: Item, mark: str) -> Place:
    """Find the lines that a mark such as `::refresh`, `:10-20` or `#Limits` stands for. No mark stands for all."""
    if not mark:
        return Place(start_line=1, end_line=line_count(item.content))
    lines = _LINES.fullmatch(mark)
    if lines:
        return _numbered_lines(item, lines)

    name = mark.removeprefix("::").removeprefix("#").strip()
    landmarks = landmarks_of(item)
    if language_of(item.content_type):
        found = _symbols_named(landmarks, name) or _symbols_named(landmarks, f"#{name}")  # private, in JavaScript
    else:
        found = _sections_named(landmarks, name) or _sections_named(landmarks, unquote(name))
    if not found:
        raise NotFoundError(_not_found(item, name, landmarks))
    if len(found) > 1:
        raise InputError(_ambiguous(item, name, found))
    return Place(start_line=found[0].start_line, end_line=found[0].end_line, name=found[0].full_name)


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
    name = name.removesuffix("()").replace("::", ".").replace(".prototype.", ".")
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


def _sections_named(landmarks: list[Landmark], name: str) -> list[Landmark]:
    """List the sections or pages that a name may mean. It may start with the headings above, as in `Setup > Linux`.

    Case and punctuation count only if some heading is spelt in just that way.
    """
    exact = [landmark for landmark in landmarks if name in (landmark.full_name, landmark.name)]
    if exact:
        return [landmark for landmark in exact if landmark.full_name == name] or exact
    wanted = _slugs(name)
    if not any(wanted):
        return []
    return [landmark for landmark in landmarks if _slugs(landmark.full_name)[-len(wanted) :] == wanted]


def _slugs(path: str) -> list[str]:
    return [slug(heading) for heading in path.split(HEADING_SEPARATOR)]


def _not_found(item: Item, name: str, landmarks: list[Landmark]) -> str:
    """Word the error for a name that an item lacks, with the names that come closest."""
    thing = "symbol" if language_of(item.content_type) else "heading or page"
    problem = f"{_address(item)} has no {thing} {quote(name)}."
    if not landmarks:
        return f"{problem} None was found in it at all, so ask for lines, as in :10-20."
    near = _near_names(name, landmarks)
    if near:
        return f"{problem} The nearest: {', '.join(near)}. Its outline lists them all."
    names = list(dict.fromkeys(landmark.name for landmark in landmarks))
    return f"{problem} It has {some_of(names, _MOST_NEAR_NAMES)}. Its outline lists them all."


def _near_names(name: str, landmarks: list[Landmark]) -> list[str]:
    """List the names that are spelt most like one, or have it in them. A symbol is compared without its class too."""
    from difflib import get_close_matches

    names_by_spelling: dict[str, list[str]] = {}
    for landmark in landmarks:
        for spelling in (landmark.name, own_name(landmark.name)):
            names_by_spelling.setdefault(spelling.casefold(), []).append(landmark.name)
    wanted = name.casefold()[:_LONGEST_COMPARED]
    spellings = get_close_matches(wanted, names_by_spelling, _MOST_NEAR_NAMES)
    spellings += [spelling for spelling in names_by_spelling if own_name(wanted) in spelling]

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
