"""Checking a draft's citation keys and quotations."""

from collections import Counter
from dataclasses import asdict, dataclass, replace

from lorewell.core.errors import quote, some_of
from lorewell.manuscripts import quoted_passages
from lorewell.manuscripts.drafts import Draft
from lorewell.manuscripts.quoted_passages import QuotedPassage
from lorewell.manuscripts.work_texts import QuotationVerdict, WorkTexts
from lorewell.store import Store
from lorewell.text import locators
from lorewell.text.citation_syntax import Cite, as_written
from lorewell.text.quoting.edits import replaces_words

_MOST_LINES_NAMED = 20
_LONGEST_SHOWN = 400
_LIKELIEST_FIRST = ("confirmed", "other_page", "unchecked", "absent")


@dataclass(frozen=True, kw_only=True)
class UnknownKey:
    """A citation key that no work has."""

    key: str
    line: int
    near: list[str]
    """The known keys that are most like it, in braces if they must be written so."""


@dataclass(frozen=True, kw_only=True)
class CheckedQuotation(QuotationVerdict):
    """A quotation in a note, and whether the cited work has it."""

    line: int
    text: str
    key: str
    work: str | None
    """The id of the work's record; None if the key is unknown."""
    cited_page: str | None


@dataclass(frozen=True, kw_only=True)
class CitationCheck:
    """What is wrong with a note's citations, and what could not be checked."""

    id: str
    citations: int
    unknown_keys: list[UnknownKey]
    quotations: list[CheckedQuotation]
    confirmed: int
    unchecked: int
    uncited: int
    """How many more quotations there are, with which no citation goes."""
    problems: int
    """Unknown keys, and quotations that are on another page or nowhere."""
    warnings: list[str]


def check(store: Store, draft: Draft) -> CitationCheck:
    """Look up each of a draft's keys, and look for each of its quotations in the work that it cites."""
    texts: dict[str, WorkTexts] = {}
    quotations = []
    uncited_lines = []
    for passage in quoted_passages.passages_in(draft.body, draft.groups):
        if not passage.cites:
            uncited_lines.append(draft.line_at(passage.start))
            continue
        for cite in passage.cites:
            if cite.key in draft.works and cite.key not in texts:
                texts[cite.key] = WorkTexts(store, draft.works[cite.key])
        quotations.append(_checked(draft, passage, texts))
    unknown_keys = _unknown_keys(draft)
    counts = Counter(quotation.status for quotation in quotations)
    return CitationCheck(
        id=draft.item.id,
        citations=sum(len(group.cites) for group in draft.groups),
        unknown_keys=unknown_keys,
        quotations=quotations,
        confirmed=counts["confirmed"],
        unchecked=counts["unchecked"],
        uncited=len(uncited_lines),
        problems=len(unknown_keys) + counts["other_page"] + counts["absent"],
        warnings=_warnings(draft, quotations, uncited_lines),
    )


def _warnings(draft: Draft, quotations: list[CheckedQuotation], uncited_lines: list[int]) -> list[str]:
    """Say what the check has passed over, and what it has passed that only a reader can judge."""
    warnings = []
    if not draft.groups:
        warnings.append("The note cites nothing. Write a citation as [@key, p. 3].")
    elif uncited_lines:
        listed = some_of([str(line) for line in dict.fromkeys(uncited_lines)], _MOST_LINES_NAMED)
        warnings.append(f"Quotations without a citation in their sentence were not checked. See line {listed}.")
    lines = _lines_with_hidden_citations(draft)
    if lines:
        warnings.append(
            f"Citations in comments or maths were not checked. See line {some_of(lines, _MOST_LINES_NAMED)}."
        )
    for quotation in quotations:
        if quotation.status == "confirmed" and quotation.nearest and replaces_words(quotation.text, quotation.nearest):
            wording = quote(quotation.nearest, _LONGEST_SHOWN)
            warnings.append(f"Line {quotation.line}: see that the brackets keep the sense of the work's {wording}.")
    return warnings


def _lines_with_hidden_citations(draft: Draft) -> list[str]:
    """List the line of the first citation in each comment or formula that has one."""
    lines = []
    for region in draft.body.regions:
        start = draft.body.text.find("[@", region.start, region.end)
        if region.kind in ("comment", "maths") and start >= 0:
            lines.append(str(draft.line_at(start)))
    return list(dict.fromkeys(lines))


def _unknown_keys(draft: Draft) -> list[UnknownKey]:
    """List each line's unknown keys. Those under `nocite` count as on the first line."""
    places = [(key, 1) for key in draft.uncited_keys]
    for group in draft.groups:
        places += [(cite.key, draft.line_at(cite.start)) for cite in group.cites]
    unknown = [(key, line) for key, line in dict.fromkeys(places) if key not in draft.works]
    near = {key: draft.near_keys(key) for key in {key for key, _ in unknown}}
    return [UnknownKey(key=key, line=line, near=near[key]) for key, line in unknown]


def _checked(draft: Draft, passage: QuotedPassage, texts: dict[str, WorkTexts]) -> CheckedQuotation:
    """Check a quotation. Of several works in one citation, it is taken to be from the one that fits it best."""
    results = []
    for cite in passage.cites:
        cited_page = _page_of(cite)
        work = draft.works.get(cite.key)
        if work:
            verdict = texts[cite.key].judge(passage.text, cited_page)
            if cited_page is None:
                verdict = _doubting_numbers(verdict, cite)
        else:
            verdict = QuotationVerdict(status="unchecked", message="No work has this key.")
        result = CheckedQuotation(
            line=draft.line_at(passage.start),
            text=passage.text,
            key=cite.key,
            work=work.id if work else None,
            cited_page=cited_page,
            **asdict(verdict),
        )
        results.append(result)
    return min(results, key=lambda result: _LIKELIEST_FIRST.index(result.status))


def _page_of(cite: Cite) -> str | None:
    """Return the pages that a cite names, as its locator or among its other words."""
    if cite.locator and cite.locator.kind == locators.PAGE:
        return cite.locator.value
    page = locators.page_in(cite.suffix) or locators.page_in(cite.prefix)
    return page["value"] if page else None


def _doubting_numbers(verdict: QuotationVerdict, cite: Cite) -> QuotationVerdict:
    """Withhold a confirmation if a cite without a page has a number that may be meant as one."""
    if verdict.status != "confirmed" or not any(character.isdigit() for character in cite.suffix):
        return verdict
    words = quote(cite.suffix.strip(" ,:;"))
    message = f"{verdict.message} {words} is not understood as a page. Write [@{as_written(cite.key)}, p. 3]."
    return replace(verdict, status="unchecked", message=message)
