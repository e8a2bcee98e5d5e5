"""Judging whether two items are versions of one work: surely, perhaps, or not."""

from collections import Counter
from enum import IntEnum
from typing import NamedTuple

from lorewell.ingest.works import descriptions, same_record, titles
from lorewell.ingest.works.first_page import FirstPage
from lorewell.ingest.works.versions import WorkVersion
from lorewell.works.tag_keys import ATTACHED_REASON

_WORDS_IN_A_DISTINCT_TITLE = 4
_AUTHORS_COMPARED = 3
_YEARS_IN_PRESS = 4
"""How long a preprint may be out before its paper is."""
_LEAST_OVERLAP = 0.5
_SHORTEST_COPY = 120  # characters


class Sureness(IntEnum):
    """How good a reason there is to join two items. The better reasons are acted on first."""

    UNSURE = 0
    IF_RECORDED = 1
    """Enough only if one of them is a version of a record. They may otherwise be forms, bills or certificates."""
    BY_TITLE = 2
    ATTACHED = 3
    BY_IDENTIFIER = 4


class Verdict(NamedTuple):
    """Why two items are, or may be, one work."""

    sureness: Sureness
    reason: str


ATTACHED = Verdict(Sureness.ATTACHED, ATTACHED_REASON)


def compare(one: WorkVersion, other: WorkVersion) -> Verdict | None:
    """Return the best reason to take two items for one work, or None if there is none."""
    verdicts = [_by_identifier(one, other), _by_text(one, other), _by_title(one, other)]
    best = max(filter(None, verdicts), key=lambda verdict: verdict.sureness, default=None)
    if best and one.is_pdf and other.is_pdf:
        return _between_pdfs(one, other, best)
    if one.place in other.attached_places or other.place in one.attached_places:
        return Verdict(max(best.sureness, Sureness.ATTACHED), ATTACHED_REASON) if best else ATTACHED
    return best


def are_other_works(one: WorkVersion, other: WorkVersion) -> bool:
    """Tell whether two items are plainly not one work: each has its own DOI, and nothing speaks for them."""
    return one.paper.has_other_doi_than(other.paper) and compare(one, other) is None


def _between_pdfs(one: WorkVersion, other: WorkVersion, verdict: Verdict) -> Verdict | None:
    """Weaken a verdict on two PDFs that may be no papers, but two documents that were made from one template."""
    if one.filled_fields != other.filled_fields:
        return None
    if not one.is_scholarly and not other.is_scholarly:
        return None if verdict.sureness is Sureness.UNSURE else Verdict(Sureness.IF_RECORDED, verdict.reason)
    has_identifier = any(version.paper.doi or version.paper.arxiv for version in (one, other))
    if verdict.sureness is Sureness.BY_TITLE and not has_identifier:  # as with the reports of two months
        return _unsure(f"{verdict.reason}, but another text and no identifier")
    return verdict


def _unsure(reason: str) -> Verdict:
    return Verdict(Sureness.UNSURE, reason)


def _by_identifier(one: WorkVersion, other: WorkVersion) -> Verdict | None:
    """Compare DOIs and arXiv ids. A DOI needs a second witness, as chapters and errata print those of others."""
    if one.paper.arxiv and one.paper.arxiv == other.paper.arxiv:
        return Verdict(Sureness.BY_IDENTIFIER, "same arXiv id")
    is_same = bool(one.paper.doi) and one.paper.doi == other.paper.doi
    is_printed = _prints_doi_of(one, other) or _prints_doi_of(other, one)
    if not is_same and not is_printed:
        return None
    if not is_same and one.paper.has_other_doi_than(other.paper):
        return None

    is_stated = is_same and _states_doi(one) and _states_doi(other)
    is_response = one.is_notice != other.is_notice or _responds_to(one, other) or _responds_to(other, one)
    if is_response and not is_stated:
        return _unsure("one prints the other's DOI, but seems to be a notice, a comment or a review")
    if _is_chapter_of(one, other) or _is_chapter_of(other, one):
        return _unsure("same DOI, but one may be a chapter of the other")
    if _share_title(one, other) or _have_like_pages(one, other):
        return Verdict(Sureness.BY_IDENTIFIER, "same DOI")
    if not is_same:
        return None
    names_its_paper = one.paper.is_preprint != other.paper.is_preprint  # which may have been given another title
    if is_stated and (names_its_paper or same_record.agree_but_for_title(one.paper, other.paper)):
        return Verdict(Sureness.BY_IDENTIFIER, "same DOI")
    if one.paper.title and other.paper.title:
        return _unsure("same DOI, but another title")
    is_book = "book" in (one.paper.work_type, other.paper.work_type)
    if not is_book and (is_stated or _share_authors(one, other)):
        return Verdict(Sureness.BY_IDENTIFIER, "same DOI")
    return _unsure("same DOI, but neither the title nor the authors were found in both")


def _by_title(one: WorkVersion, other: WorkVersion) -> Verdict | None:
    """Compare titles, authors and years."""
    if one.is_notice != other.is_notice or not _share_title(one, other):
        return None
    title = max(one.paper.title, other.paper.title, key=len)
    is_distinct = len(title.split()) >= _WORDS_IN_A_DISTINCT_TITLE
    if not _share_authors(one, other):
        are_authors_known = _tells_authors(one, other) and _tells_authors(other, one)
        if is_distinct and not are_authors_known and not one.paper.has_other_doi_than(other.paper):
            return _unsure("same title, but the authors of one are not known")
        return None

    doubt = _doubt_about_namesakes(one, other)
    if doubt:
        return _unsure(f"same title and authors, but {doubt}") if is_distinct else None
    if not _have_title(one, other):
        return _unsure("same authors, and a similar title")
    if not is_distinct and not (len(title.split()) > 1 and _years_of(one) & _years_of(other)):
        return _unsure("same authors and title, but that is a short one")
    if _years_of(one) & _years_of(other):
        return Verdict(Sureness.BY_TITLE, "same title, authors and year")
    return Verdict(Sureness.BY_TITLE, "same title and authors")


def _doubt_about_namesakes(one: WorkVersion, other: WorkVersion) -> str:
    """Say what speaks against two items with one title and the same authors being one work, if anything does."""
    has_preprint = one.paper.is_preprint or other.paper.is_preprint
    gaps = [abs(mine - theirs) for mine in _years_of(one) for theirs in _years_of(other)]
    if one.paper.has_other_doi_than(other.paper):
        return "another DOI"
    if one.paper.arxiv and other.paper.arxiv:
        return "another arXiv id"
    if min(gaps, default=0) > (_YEARS_IN_PRESS if has_preprint else 0):
        return "another year"
    if _is_chapter_of(one, other) or _is_chapter_of(other, one):
        return "one may be a chapter of the other"
    if not has_preprint and same_record.are_in_different_places(one.paper, other.paper):
        return "published elsewhere"
    return ""


def _by_text(one: WorkVersion, other: WorkVersion) -> Verdict | None:
    """Compare two PDFs by their text, which needs neither a record nor any properties."""
    if not one.page or not other.page:
        return None
    if _is_copy_of(one, other) or _is_copy_of(other, one):
        return Verdict(Sureness.BY_IDENTIFIER, "same text, but for any stamp or cover")
    are_papers = one.page.is_scholarly and other.page.is_scholarly and one.is_notice == other.is_notice
    if not are_papers or one.paper.has_other_doi_than(other.paper) or not _have_like_pages(one, other):
        return None
    if one.paper.is_preprint == other.paper.is_preprint and not one.paper.doi and not other.paper.doi:
        return None  # as with the reports of two months, or two drafts
    if one.paper.is_preprint != other.paper.is_preprint and _share_heading(one.page, other.page):
        return Verdict(Sureness.BY_TITLE, "a preprint with the same heading and much the same first page")
    return _unsure("much the same first page")


def _share_heading(one: FirstPage, other: FirstPage) -> bool:
    """Tell whether two pages have two lines at the top in common, of which one is long enough for a title."""
    shared = set(one.top_lines).intersection(other.top_lines)
    return len(shared) > 1 and any(len(line.split()) >= _WORDS_IN_A_DISTINCT_TITLE for line in shared)


def _is_copy_of(copy: WorkVersion, original: WorkVersion) -> bool:
    """Tell whether a PDF is another with no more added than stamps, a line on every page, or a stamped cover."""
    pages = copy.unstamped_pages
    original_pages = original.unstamped_pages
    if sum(len(line) for page in original_pages for line in page) < _SHORTEST_COPY:
        return False
    if len(pages) == len(original_pages) + 1 and copy.page and copy.page.is_stamped:
        pages = pages[1:]
    if len(pages) != len(original_pages):
        return False
    additions = []
    for page, original_page in zip(pages, original_pages, strict=True):
        if Counter(original_page) - Counter(page):
            return False
        additions.append(Counter(page) - Counter(original_page))
    is_on_every_page = len(pages) > 1 and all(added == additions[0] for added in additions)
    return is_on_every_page or not any(additions)


def _prints_doi_of(pdf: WorkVersion, other: WorkVersion) -> bool:
    return pdf.page is not None and other.paper.doi in pdf.page.dois


def _responds_to(pdf: WorkVersion, other: WorkVersion) -> bool:
    return pdf.page is not None and pdf.page.responds_to(other.paper.title)


def _states_doi(version: WorkVersion) -> bool:
    """Tell whether an item's DOI is from a field that is meant for it, and was not just found on its page."""
    return not version.is_pdf or bool(descriptions.stated_doi(version.item.metadata))


def _is_chapter_of(part: WorkVersion, whole: WorkVersion) -> bool:
    is_chapter = part.paper.work_type == "chapter" or (part.page is not None and part.page.is_chapter)
    return is_chapter and whole.paper.work_type == "book"


def _have_title(one: WorkVersion, other: WorkVersion) -> bool:
    """Tell whether two items have the very same title, by their facts or on a first page."""
    for mine, theirs in ((one, other), (other, one)):
        if mine.page and mine.page.has_title(theirs.paper.title):
            return True
    return titles.are_equal(one.paper.title, other.paper.title)


def _share_title(one: WorkVersion, other: WorkVersion) -> bool:
    """Tell whether two items have the same title, or would but for a slip or a subtitle."""
    for mine, theirs in ((one, other), (other, one)):
        main_title = theirs.paper.main_title
        if mine.page and " " in main_title and mine.page.has_title(main_title):
            return True
    return _have_title(one, other) or titles.are_alike(one.paper.title, other.paper.title)


def _share_authors(one: WorkVersion, other: WorkVersion) -> bool:
    """Tell whether the first author of either is an author of the other, and so are most of the next few."""
    for mine, theirs in ((one, other), (other, one)):
        leading = mine.paper.surnames[:_AUTHORS_COMPARED]
        found = [name in theirs.paper.surnames or bool(theirs.page and theirs.page.names(name)) for name in leading]
        if found and found[0] and sum(found) * 2 > len(found):
            return True
    return False


def _tells_authors(version: WorkVersion, other: WorkVersion) -> bool:
    """Tell whether an item lists its authors, or has a page on which those of the other could be sought."""
    return bool(version.paper.surnames or (version.page and other.paper.surnames))


def _have_like_pages(one: WorkVersion, other: WorkVersion) -> bool:
    return one.page is not None and other.page is not None and one.page.overlap_with(other.page) >= _LEAST_OVERLAP


def _years_of(version: WorkVersion) -> set[int]:
    """Return the years in which an item may have come out. A PDF's first page may give several."""
    years = set(version.page.years) if version.page else set()
    if version.paper.year:
        years.add(version.paper.year)
    return years
