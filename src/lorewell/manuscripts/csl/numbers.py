"""Numbers and ranges of pages, as styles write them."""

import re

_ONE_NUMBER = r"[^\W\d]*+\d++[^\W\d]*+"
_NUMERIC = re.compile(rf"{_ONE_NUMBER}(?:\s*+[-–,&]\s*+{_ONE_NUMBER})*")
_END_OF_RANGE = r"(?:[^\W\d]{0,3}\d[\w.:]{0,20}+|[ivxlcdmIVXLCDM]{1,10}+\b)"
_RANGE = re.compile(rf"(?<![\w-])({_END_OF_RANGE})\s?(?:--?|–)\s?({_END_OF_RANGE})(?!-)")
_SEVERAL = re.compile(rf"{_END_OF_RANGE}\s*+(?:--?|[–,&]|and)\s*+{_END_OF_RANGE}")
_PAGE = re.compile(r"([^\W\d]*)(\d{1,9})")


def is_numeric(text: str) -> bool:
    """Say whether a text is numbers only, such as `2`, `2nd` or `2-4, 7`."""
    return _NUMERIC.fullmatch(text) is not None


def is_several(text: str) -> bool:
    """Say whether a text is a range or a list of numbers, so that its label is plural."""
    return _SEVERAL.search(text) is not None


def with_ranges(text: str, dash: str = "–", page_format: str = "") -> str:
    """Write each range in a text with a dash, and shorten or expand its end as a `page-range-format` says."""
    return _RANGE.sub(lambda match: match[1] + dash + _last_page(match[1], match[2], page_format), text)


def _last_page(first_page: str, last_page: str, page_format: str) -> str:
    start = _PAGE.fullmatch(first_page)
    end = _PAGE.fullmatch(last_page)
    if not (page_format and start and end) or start[1] != end[1]:
        return last_page
    first = start[2]
    last = first[: max(len(first) - len(end[2]), 0)] + end[2]
    if page_format == "expanded" or len(last) != len(first) or last <= first:
        return end[1] + last

    changed = len(last) - next(index for index, digit in enumerate(last) if digit != first[index])
    if page_format == "minimal":
        return last[-changed:]
    if page_format.startswith("chicago"):
        in_hundred = int(first) % 100
        is_long = page_format != "chicago-16" and len(first) == 4 and changed >= 3
        if int(first) < 100 or in_hundred == 0 or is_long:
            return last
        if in_hundred < 10:
            return last[-changed:]
    return last[-max(changed, 2) :]
