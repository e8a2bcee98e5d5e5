"""People's and organisations' names: from text to CSL's parts, and back."""

import re

from lorewell.core.types import Data

OTHERS = {"literal": "others"}
"""Ends a list of names that its source cut short, as BibTeX's `and others` does. Pandoc writes it as "et al."."""

_SUFFIX = re.compile(r"(?:Jr|Sr|Jnr|Snr)\.?|II|III|IV|2nd|3rd")
_INITIALS = re.compile(r"[A-Z]{1,3}|(?:[A-Z]\.-?){1,4}")
_ORGANISATION = re.compile(
    r"\b(?:Academy|Agency|Association|Bureau|Cent(?:er|re)s?|Collaboration|Commission|Committee|Consortium|Corporation"
    r"|Council|Department|Foundation|Group|Inc|Institutes?|Investigators|Laboratory|Ltd|Ministry|Nations|Network|Office"
    r"|Organi[sz]ation|Society|Team|University)\b"
)
_BETWEEN_NAMES = re.compile(r",? (?:and|&) ")


def parse_name(text: str) -> Data:
    """Split one name, written as `Anna van Dijk`, `van Dijk, Anna`, `King, Martin, Jr.` or `Smith AB`.

    An organisation's name stays whole, and so does one that ends in a comma, which is how EndNote marks those.
    """
    text = " ".join(text.split())
    if text.endswith(","):
        return {"literal": text.rstrip(", ").replace(",,", ",")}
    parts = [part.strip() for part in text.split(",")]
    if (len(parts) != 2 or " " in parts[0]) and is_organisation(text):
        return {"literal": text}

    suffix = ""
    for part in parts[1:]:
        if is_suffix(part) and (len(parts) > 2 or " " in parts[0]):
            suffix = part
            parts.remove(part)
            break
    if len(parts) > 1:
        return name_from_parts(family=parts[0], given=", ".join(parts[1:]), suffix=suffix)
    return _from_words(parts[0].split(), suffix)


def parse_names(text: str) -> list[Data]:
    """Split a list of names, such as `Smith, Anna; Chen, Wei` or `Anna Smith, Wei Chen and Bo Li`."""
    text = " ".join(text.split())
    if ";" in text:
        written = [part.strip().removeprefix("and ") for part in text.split(";")]
    elif "," not in text and is_organisation(text):
        written = [text]
    else:
        written = []
        for part in _BETWEEN_NAMES.split(text):
            written += _split_at_commas(part)
    return [parse_name(name) for name in written if name.strip(", ")]


def name_from_parts(*, family: str, given: str, suffix: str = "") -> Data:
    """Make a CSL name. Words in lower case that start the family name, or end the given one, are its particles."""
    name = {"family": family}
    if family[:1].islower() and " " in family:
        words = family.split()
        count = _count_lower_case(words[:-1])
        name = {"family": " ".join(words[count:]), "non-dropping-particle": " ".join(words[:count])}
    if " " in given:
        words = given.split()
        count = _count_lower_case(words[:0:-1])
        if count and given[0].isupper():
            given = " ".join(words[:-count])
            name["dropping-particle"] = " ".join(words[-count:])
    if given:
        name["given"] = given
    if suffix:
        name["suffix"] = suffix
    return name


def is_organisation(text: str) -> bool:
    """Tell whether a name has a word such as `Institute` or `Inc`."""
    return _ORGANISATION.search(text) is not None


def is_suffix(word: str) -> bool:
    """Tell whether a word is one such as `Jr.` or `III`."""
    return _SUFFIX.fullmatch(word) is not None


def surname(name: Data) -> str:
    """Return the name that a citation shows, such as `van Dijk`, or the whole of an organisation's."""
    if "family" not in name:
        return str(name.get("literal") or name.get("given", ""))
    return _joined(name.get("non-dropping-particle", ""), name["family"])


def full_name(name: Data) -> str:
    """Write a name as it is spoken: `Anna van Dijk`."""
    if "family" not in name:
        return surname(name)
    family = _joined(name.get("dropping-particle", ""), surname(name))
    return " ".join(part for part in (name.get("given"), family, name.get("suffix")) if part)


def inverted_name(name: Data) -> str:
    """Write a name as a list is sorted by it: `van Dijk, Anna`."""
    if "family" not in name:
        return surname(name)
    given = f"{name.get('given', '')} {name.get('dropping-particle', '')}".strip()
    return ", ".join(part for part in (surname(name), given, name.get("suffix")) if part)


def authors_of(csl: Data) -> list[Data]:
    """List the names by which a work is known: its authors, or failing those its editors. `OTHERS` is left out."""
    names = csl.get("author") or csl.get("editor") or csl.get("director") or []
    return [name for name in names if name != OTHERS]


def _from_words(words: list[str], suffix: str) -> Data:
    """Split a name that has no comma."""
    if len(words) > 2 and is_suffix(words[-1]):
        suffix = words.pop()
    if len(words) < 2:
        return {"literal": " ".join(words)}
    if _INITIALS.fullmatch(words[-1]) and not words[0].isupper():  # as PubMed writes names
        return name_from_parts(family=" ".join(words[:-1]), given=words[-1], suffix=suffix)
    start = len(words) - 1
    for index, word in enumerate(words[:-1]):
        if word.islower() and not words[-1].islower():
            start = index
            break
    return name_from_parts(family=" ".join(words[start:]), given=" ".join(words[:start]), suffix=suffix)


def _split_at_commas(text: str) -> list[str]:
    """Split names at commas, but for those inside a name, as in `Smith, A., Chen, W.`."""
    names: list[str] = []
    awaits_given = False
    for part in map(str.strip, text.split(",")):
        if not part:
            continue
        is_initials = all(_INITIALS.fullmatch(word) for word in part.split())
        if names and is_suffix(part):
            names[-1] += f", {part}"
        elif awaits_given or (names and "," not in names[-1] and (is_initials or _is_pair(text, part))):
            names[-1] += f", {part}"
            awaits_given = False
        else:
            names.append(part)
            words = part.split()
            awaits_given = _count_lower_case(words[:-1]) == len(words) - 1
    return names


def _is_pair(text: str, last_part: str) -> bool:
    """Tell whether a text is one name with two surnames, such as `García Márquez, Gabriel J.`."""
    words = last_part.split()
    return text.count(",") == 1 and (len(words) == 1 or words[-1].endswith("."))


def _count_lower_case(words: list[str]) -> int:
    """Count the words in lower case at the start of a list."""
    count = 0
    while count < len(words) and words[count].islower():
        count += 1
    return count


def _joined(particle: str, family: str) -> str:
    if not particle or particle.endswith(("'", "\u2019", "-")):
        return particle + family
    return f"{particle} {family}"
