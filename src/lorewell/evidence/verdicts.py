"""Comparing cited evidence with one region of a text: is that the evidence as cited, renamed or changed?"""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from lorewell.core.types import fold
from lorewell.evidence import diffs
from lorewell.evidence.regions import CitableText, Region
from lorewell.evidence.resemblance import LEAST_SHARED_WORDS, Definition, differ_only_in_name
from lorewell.evidence.successors import cited_name
from lorewell.store.citations import Citation


def pointed_at(source: CitableText, region: Region, citation: Citation) -> Citation:
    """Return a citation pointed at a region, and marked as renamed or changed if that is not what was cited."""
    here = replace(
        citation,
        target_key=source.item.key,
        project_folded=fold(source.item.project),
        name=region.name,
        start_line=region.start,
        end_line=region.end,
        trouble="",
        diff="",
    )
    text = source.text(region)
    shape = source.shape(region)
    if _is_as_cited(source, region, citation):
        setting = source.shapes.with_surroundings(region.start, region.end) if citation.setting else ""
        return replace(here, text=text, shape=shape, setting=setting)
    if citation.form == "lines" and region in copies_in(source, citation):  # they now share a line with others
        return here

    diff = diffs.between(citation.text, text)
    cited = Definition(name=cited_name(citation), shape=citation.shape)
    if differ_only_in_name(cited, Definition(name=region.name, shape=shape)):
        return replace(here, trouble="renamed", diff=diff)
    return replace(here, trouble="changed", diff=diff)


def _is_as_cited(source: CitableText, region: Region, citation: Citation) -> bool:
    """Say whether a region is what was cited, apart from its layout.

    The text is compared too, as a newer grammar may give the same text another shape. And earlier releases cited all
    that stands between the definitions of one name, so the region is also tried as plain lines.
    """
    for view in (region, Region(start=region.start, end=region.end)):
        shape = source.shape(view)
        if source.text(view) == citation.text or (shape and shape == citation.shape):
            return True
    return False


def copies_in(source: CitableText, citation: Citation) -> list[Region]:
    """List the regions of a text that have the shape of some cited lines, or of a whole cited item."""
    if citation.form == "lines":
        return [Region(start, end) for start, end in source.shapes.find(citation.shape, citation.setting)]
    if source.shape(source.whole) == citation.shape:
        return [source.whole]
    return []


def is_revision(source: CitableText, region: Region, citation: Citation) -> bool:
    """Say whether a region that stands in the place of some evidence is that evidence, changed.

    Quite different lines are not. Nor is a one-line alias that was left behind when a definition moved.
    """
    if citation.form == "whole" or _is_similar(source, region, citation):
        return True
    if citation.form == "lines":
        return False
    is_alias = region.end - region.start == 1 and "\n" in citation.text and "=" in source.text(region)
    return not is_alias


def _is_similar(source: CitableText, region: Region, citation: Citation) -> bool:
    """Say whether a region and the cited text share at least half of their words."""
    before = re.findall(r"\w+", citation.text)
    after = re.findall(r"\w+", source.text(region))
    return SequenceMatcher(None, before, after).quick_ratio() >= LEAST_SHARED_WORDS
