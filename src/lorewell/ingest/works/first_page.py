"""What a PDF's first page says of the paper itself, as against the works that it cites or comments on."""

import re
from functools import cached_property
from itertools import takewhile

from lorewell.bibliography import identifiers
from lorewell.ingest.works import titles
from lorewell.ingest.works.titles import plain_words, squeezed
from lorewell.text import formats

_LONGEST_PAGE = 12_000  # characters
_LONGEST_LINE = 400
_LINES_AT_THE_TOP = 8
_LINES_BEFORE_A_TITLE = 30
_MOST_LINES_OF_A_TITLE = 8
_LONGEST_TITLE = 300  # letters
_WORDS_IN_A_RUN = 3

_REFERENCE_LIST = re.compile(
    r"(?:\w{1,4} )?(?:references(?: and notes| cited)?|bibliography|(?:works|literature) cited|further reading"
    r"|literatur(?:verzeichnis)?|bibliographie|referencias|bibliografia)"
)
_STAMP = re.compile(
    r"\b(?:downloaded (?:from|by|on|at|via|for)\b|download date|licen[sc]ed (?:use|to)\b|for personal use"
    r"|all use subject to|terms (?:and|&) conditions (?:of (?:access|use)|\()|brought to you by|unauthenticated$"
    r"|protected by copyright|by guest on|ip(?: address)?:? \d{1,3}\.\d|view publication stats"
    r"|(?:heruntergeladen|téléchargé|descargado) (?:am|von|le|par|de|el|por)\b)",
    re.IGNORECASE,
)
_ABOUT_ANOTHER = re.compile(
    r"^\[\d{1,3}\]|\b(?:original (?:article|paper|version|publication)|refers? to|erratum|corrigendum|correction to"
    r"|(?:comments?|commentary) on|reply to|response to|related (?:article|paper)|companion|see(?: also)?"
    r"|data(?:sets?)? (?:is |are )?(?:available|deposited)|code (?:is )?available|zenodo|figshare|dryad)\b",
    re.IGNORECASE,
)
_CITATION = re.compile(r"\((?:19|20)\d\d[a-z]?\)[.,]|\bet al\b")
_HOW_TO_CITE = re.compile(r"\bcit(?:e|ation)\b|reference format", re.IGNORECASE)
_CUT_DOI = re.compile(r"(10\.\d{4,9}/\S{0,80}?(?<=[/._-])|doi\.org/(?:10\.)?)\n(?=[a-z\d]\S{0,80}\d|\d)")
_ARXIV_STAMP = re.compile(r"arXiv: ?\S{9,25}?v\d{1,3} +(?:\[[\w. -]{1,30}\] +)?\d{1,2} [A-Z][a-z]{2} \d{4}")
_YEAR = re.compile(r"(?<![\w./:-])(?:19|20)\d\d(?![\w/]|\.\d)")
_IMPRINT = re.compile(
    r"©|\b(?:copyright|published|vol|volume|proceedings|(?:conference|symposium|workshop) on)\b"
    r"|^\W*(?:to appear|appear(?:s|ed)|to be presented|presented|accepted for publication) (?:in|at)\b",
    re.IGNORECASE,
)
_ABSTRACT = re.compile(r"(?:\d )?(?:abstract|a b s t r a c t|summary|introduction|keywords)\b")
_CHAPTER = re.compile(r"(?:chapter|kapitel|chapitre|capitulo) \w{1,6}\b")
_EDITORS = re.compile(r"\(eds?\.?\)|\bIn: ", re.IGNORECASE)
_RESPONSES = ("review of", "response to", "discussion of", "commentary on", "comment on", "reply to")
_FOOTNOTE_MARKS = re.compile("[¹²³⁰-⁹]")


class FirstPage:
    """The first page of a PDF, up to any list of references, and without the stamps of a download."""

    def __init__(self, content: str) -> None:
        page = formats.divisions(content[:_LONGEST_PAGE]).get("Page 1", "")
        text = _CUT_DOI.sub(r"\1", formats.own_text(page))
        self.lines: list[str] = []
        self._plain_lines: list[str] = []
        self.is_stamped = False
        for whole_line in text.split("\n"):
            line = whole_line[:_LONGEST_LINE].strip()
            words = plain_words(_FOOTNOTE_MARKS.sub("", line))
            if _REFERENCE_LIST.fullmatch(words):
                break
            if is_stamp(line):
                self.is_stamped = True
            elif words:
                self.lines.append(line)
                self._plain_lines.append(words)

    @cached_property
    def dois(self) -> set[str]:
        """All the DOIs that it prints, whosever they are."""
        return {doi for line in self.lines for doi in _dois_in(line)}

    @cached_property
    def own_doi(self) -> str:
        """Its own DOI, or nothing if that is in doubt. A chapter's is preferred to its book's, with which it starts."""
        own = set()
        for previous, line in zip(["", *self.lines], self.lines, strict=False):
            if "10." in line and not _is_about_another(previous, line):
                own.update(_dois_in(line))
        longest = max(own, key=len, default="")
        if self.is_notice or not all(longest.startswith(doi) for doi in own):
            return ""
        return longest

    @cached_property
    def arxiv(self) -> str:
        """The id that arXiv has stamped in the margin. One that the text merely cites has no date after it."""
        stamp = _ARXIV_STAMP.search("\n".join(self.lines))
        return (identifiers.clean_arxiv_id(stamp[0]) or "") if stamp else ""

    @cached_property
    def years(self) -> list[int]:
        """The years of its imprint and then those above its abstract, one of which is when it came out."""
        head = self.lines[: len(self.top_lines)]
        imprint = [line for line in self.lines if _IMPRINT.search(line)]
        return [int(year) for year in _YEAR.findall("\n".join(imprint + head))]

    @cached_property
    def is_scholarly(self) -> bool:
        """Whether it looks like a paper's, and not like that of a letter, a bill or a form."""
        return bool(self.dois or self.arxiv) or any(_ABSTRACT.match(words) for words in self._plain_lines)

    @cached_property
    def is_notice(self) -> bool:
        """Whether it is headed as a text about another work, such as an erratum, a comment or a review."""
        for line, words in zip(self.lines, self.top_lines, strict=False):
            if not line[0].islower() and titles.is_notice(words):
                return True
        return False

    @cached_property
    def is_chapter(self) -> bool:
        """Whether it is headed as a chapter, or names the editors of a book that it is in."""
        has_heading = any(_CHAPTER.match(words) for words in self.top_lines)
        return has_heading or any(_EDITORS.search(line) and _IMPRINT.search(line) for line in self.lines)

    @cached_property
    def possible_titles(self) -> set[str]:
        """The letters of each run of a few whole lines near the top. If the page has its title, that is one of them."""
        found = set()
        lines = [squeezed(words) for words in self._plain_lines[: _LINES_BEFORE_A_TITLE + _MOST_LINES_OF_A_TITLE]]
        for start in range(min(len(lines), _LINES_BEFORE_A_TITLE)):
            for count in range(1, _MOST_LINES_OF_A_TITLE + 1):
                letters = "".join(lines[start : start + count])
                if len(letters) <= _LONGEST_TITLE:
                    found.add(letters)
        return found

    @cached_property
    def top_lines(self) -> list[str]:
        """The words of each of its first few lines, down to any abstract."""
        return list(takewhile(lambda words: not _ABSTRACT.match(words), self._plain_lines[:_LINES_AT_THE_TOP]))

    def has_title(self, title: str) -> bool:
        """Tell whether a title stands on lines of its own, which it does not where it is only cited."""
        return bool(title) and squeezed(title) in self.possible_titles

    def responds_to(self, title: str) -> bool:
        """Tell whether the page has a title as that of a work which it reviews or answers."""
        return bool(title) and any(f"{cue} {title}" in self._words for cue in _RESPONSES)

    def names(self, surname: str) -> bool:
        """Tell whether a surname is on the page, perhaps with the mark of an affiliation stuck to it."""
        return bool(surname) and re.search(rf"\b{re.escape(surname)}(?:\d+|[a-f])?\b", self._words) is not None

    def overlap_with(self, other: "FirstPage") -> float:
        """Return the share of the shorter page's runs of words that the other has too."""
        fewest = min(len(self._runs), len(other._runs))
        return len(self._runs & other._runs) / fewest if fewest else 0

    @cached_property
    def _words(self) -> str:
        return " ".join(self._plain_lines)

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        words = self._words.split()
        return {tuple(words[start : start + _WORDS_IN_A_RUN]) for start in range(len(words) - _WORDS_IN_A_RUN + 1)}


def is_stamp(line: str) -> bool:
    """Tell whether a line is of the kind that a publisher's site prints on a copy as it is downloaded."""
    return _STAMP.search(line) is not None


def _dois_in(line: str) -> list[str]:
    found = [identifiers.clean_doi(word) for word in line.split() if "10." in word]
    return [doi for doi in found if doi]


def _is_about_another(previous: str, line: str) -> bool:
    """Tell whether the DOI in a line is given as that of another work, there or in the line that runs on into it."""
    before = line.partition("10.")[0]
    starts_with_doi = len(before.split()) <= 1
    if starts_with_doi and not previous.endswith("."):
        before = f"{previous} {before}"
    if _ABOUT_ANOTHER.search(before) or "zenodo" in line or "figshare" in line:
        return True
    return _CITATION.search(before) is not None and not _HOW_TO_CITE.search(f"{previous} {line}")
