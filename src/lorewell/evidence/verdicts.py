"""Comparing cited evidence with one region of a text: is that the evidence as cited, renamed or changed?"""

import re
from dataclasses import replace
from difflib import SequenceMatcher

from lorewell.core.types import fold
from lorewell.evidence import diffs
from lorewell.evidence.regions import CitableText, Region
from lorewell.evidence.resemblance import LEAST_SHARED_WORDS, CodeDefinition, differ_only_in_name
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
    # The lines are compared too, as a newer grammar or release may give the same lines another shape.
    all_lines = source.text(Region(start=region.start, end=region.end))
    if citation.text in (text, all_lines) or (shape and shape == citation.shape):
        return _as_cited(source, region, here)
    if citation.form == "lines" and region in copies_in(source, citation):  # they now share a line with others
        return here

    diff = diffs.between(citation.text, text)
    cited = CodeDefinition(name=cited_name(citation), shape=citation.shape)
    if differ_only_in_name(cited, CodeDefinition(name=region.name, shape=shape)):
        return replace(here, trouble="renamed", diff=diff)
    return replace(here, trouble="changed", diff=diff)


def with_present_name(source: CitableText, citation: Citation) -> Citation:
    """Return a citation under the name that this release gives to the definition which it points at in a text.

    An earlier release may have left out what the definition is in, such as the type of a Go method.
    """
    if citation.form != "name" or citation.trouble == "removed" or citation.name in source.regions:
        return citation
    for region in source.named(citation.name):
        if region.start == citation.start_line:
            return replace(citation, name=region.name)
    return citation


def with_present_shape(source: CitableText, citation: Citation) -> Citation:
    """Return a fresh citation as this release would have made it from the text that it points at.

    An earlier release may have made other tokens, or taken in all that stands between the definitions of one name.
    """
    lines = Region(start=citation.start_line, end=citation.end_line)
    region = source.regions.get(citation.name, lines) if citation.name else lines
    if citation.text not in (source.text(region), source.text(lines)):
        return citation
    return _as_cited(source, region, citation)


def _as_cited(source: CitableText, region: Region, citation: Citation) -> Citation:
    """Return a citation with the text and the shapes of a region that says the same."""
    setting = source.shapes.with_surroundings(region.start, region.end) if citation.setting else ""
    return replace(citation, text=source.text(region), shape=source.shape(region), setting=setting)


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
