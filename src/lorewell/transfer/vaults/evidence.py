"""An item's evidence in a vault: as links for a reader, and whole for an import."""

import re
from dataclasses import asdict
from typing import NamedTuple

from lorewell.core.types import Header
from lorewell.evidence.staleness import evidence_of
from lorewell.store import Store
from lorewell.transfer.vaults.manifest import ListedCitation
from lorewell.transfer.vaults.paths import VaultPaths

_NOT_IN_A_LABEL = re.compile(r"[\[\]|\n]+")
_NOT_IN_A_HEADING = re.compile(r"[\[\]|#^\n]+")


class EvidenceLinks(NamedTuple):
    """The links to what an item cites."""

    fresh: list[str]
    stale: list[str]


def evidence_links(store: Store, item: Header, paths: VaultPaths) -> EvidenceLinks:
    """Link to the file of each piece of an item's evidence. One that has no file is only named."""
    links = EvidenceLinks(fresh=[], stale=[])
    for evidence in evidence_of(store, [item.key])[item.key]:
        link = evidence.evidence
        path = paths.by_id.get(evidence.id or "")
        if path:
            link = f"[[{path}{_heading_in(evidence.evidence)}|{_NOT_IN_A_LABEL.sub(' ', evidence.evidence)}]]"
        if evidence.state == "fresh":
            links.fresh.append(link)
        else:
            links.stale.append(link)
    return links


def listed_citations(store: Store, item: Header) -> list[ListedCitation]:
    """Return an item's citations as the manifest has them."""
    listed = []
    for citation in store.citations.of(item):
        others = store.items.by_key([citation.target_key or 0, citation.accepted])
        ids = {key: other.id for key, other in others.items()}
        target = ids.get(citation.target_key or 0)
        listed.append(ListedCitation(values=asdict(citation), target=target, accepted=ids.get(citation.accepted)))
    return listed


def _heading_in(evidence: str) -> str:
    """Return the `#heading` by which a wiki-link reaches the section that some evidence names, if it names one."""
    _, mark, heading = evidence.partition("#")
    if not mark:
        return ""
    innermost = heading.rpartition(" > ")[2]
    return "#" + _NOT_IN_A_HEADING.sub(" ", innermost)
