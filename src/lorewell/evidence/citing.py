"""Recording what an item cites, with a copy of the cited text as it is now."""

import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.types import Item, fold
from lorewell.evidence import in_checkouts, paged, quoted
from lorewell.evidence.targets import CitedPlace, TargetFinder
from lorewell.index import terms
from lorewell.sources.files import drift
from lorewell.store import Store
from lorewell.store.citations import Citation
from lorewell.text import times

_FENCED_CODE = re.compile(r"^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|\Z)", re.DOTALL | re.MULTILINE)
_IN_BACKTICKS = re.compile(r"(?<!`)`([^`\s]{2,300})`(?!`)")
_MOST_MENTIONS = 50
_CHARACTERS_SEARCHED_FOR_HOOK = 2000
_LONGEST_GIVEN = 600  # characters; it is part of a key, of which PostgreSQL takes 2,700 bytes


class Citer:
    """Makes the citations of one item, inside the transaction that saves it."""

    def __init__(self, store: Store, item: Item) -> None:
        self._store = store.with_view_in_writes()
        self._item = item
        self._targets = TargetFinder(self._store, item)
        self.warnings: list[str] = []

    def update(self, evidence: Sequence[str] | None) -> bool:
        """Store the item's citations, and say whether they changed.

        `evidence` replaces what was given before, unless it is None. What the text mentions in backticks is cited too.
        """
        old = self._store.citations.of(self._item)
        if evidence is None:
            explicit = [citation for citation in old if not citation.mentioned]
        else:
            explicit = [self._cite(text) for text in evidence]
        mentions = self._mentions(old, explicit)
        new = {citation.given: citation for citation in mentions + explicit}
        return self._store.citations.exchange(old, list(new.values()))

    def add(self, evidence: Sequence[str]) -> None:
        """Cite some more evidence, and leave the item's other citations as they are."""
        old = self._store.citations.of(self._item)
        added = [self._cite(text) for text in evidence]
        new = {citation.given: citation for citation in old + added}
        if self._store.citations.exchange(old, list(new.values())):
            self._store.changes.record("derive", self._item)  # so that other processes hear of it

    def _cite(self, evidence: str) -> Citation:
        """Make the citation for one piece of evidence that the writer gave."""
        place = self._targets.resolve(evidence.strip("`"), explicit=True)
        target = place.source.item
        is_here = target.mirror is not None and target.mirror.checkout in self._store.view.here
        if target.mirror and is_here and drift(target.mirror) == "edited":
            self.warnings.append(f"{target.path} is cited as it was indexed, and has changed since. Add it again.")
        citation = snapshot(self._store, self._item.key, _short_enough(evidence), place)
        if citation.form == "pages" and not citation.text.strip():
            self.warnings.append(f"{evidence} has no text, so it will not be followed to another page.")
        return in_checkouts.as_stored(self._store, citation)

    def _mentions(self, old: Sequence[Citation], explicit: Sequence[Citation]) -> list[Citation]:
        """Cite the files and symbols that the item has in backticks. One that was cited before stays as it was."""
        item = self._item
        if item.mirror or item.hidden or item.kind in ("code", "conversation", "commits"):
            return []
        prose = _FENCED_CODE.sub("", item.content)
        words = list(dict.fromkeys(_IN_BACKTICKS.findall(prose)))[:_MOST_MENTIONS]
        earlier = {citation.given: citation for citation in old if citation.mentioned}

        mentions = [earlier[word] for word in words if word in earlier]
        new_words = [word for word in words if word not in earlier]
        # Paths come first, since a symbol that several files define may mean the one in a file that is named.
        for word in sorted(new_words, key=lambda word: "." not in word):
            with suppress(InputError, NotFoundError):
                place = self._targets.resolve(word, explicit=False)
                citation = replace(snapshot(self._store, item.key, word, place), mentioned=True)
                mentions.append(in_checkouts.as_stored(self._store, citation))

        # Beside a piece of a file, its path only says where that is.
        cited_in_part = {citation.target_key for citation in (*mentions, *explicit) if citation.form != "whole"}
        return [each for each in mentions if each.form != "whole" or each.target_key not in cited_in_part]


def _short_enough(evidence: str) -> str:
    """Cut a long quotation short, in a way that keeps it apart from others that start alike."""
    if len(evidence) <= _LONGEST_GIVEN:
        return evidence
    return f"{evidence[:_LONGEST_GIVEN]}… ({hashlib.sha256(evidence.encode()).hexdigest()[:8]})"


def snapshot(store: Store, item_key: int, given: str, place: CitedPlace) -> Citation:
    """Make a citation that records a place as it is now. `given` is the evidence as its writer spelt it."""
    source = place.source
    region = place.region
    setting = ""
    copies = 1
    if place.form == "quotation":
        text, setting = quoted.recorded(source.item, region)
        shape = text
    elif place.form == "pages":
        text, shape = paged.recorded(source.item, region)
    else:
        text = source.text(region)
        shape = source.shape(region)
    if place.form == "lines":  # they have no name to be found by, so what is around them must help
        if not shape:
            raise InputError(f"The evidence {quote(given)} is blank lines. Cite others.")
        setting = source.shapes.with_surroundings(region.start, region.end)
        copies = len(source.shapes.find(shape))

    own_name = region.name.rpartition(".")[2] if place.form == "name" else ""
    possible_hooks = terms.sequence(own_name or shape[:_CHARACTERS_SEARCHED_FOR_HOOK])
    successor = store.edges.final_successors([source.item.key]).get(source.item.key)
    return Citation(
        item_key=item_key,
        given=given,
        mentioned=False,
        target_key=source.item.key,
        project_folded=fold(source.item.project),
        form=place.form,
        name=region.name,
        start_line=region.start,
        end_line=region.end,
        text=text,
        shape=shape,
        setting=setting,
        since=times.now(),
        copies=copies,
        hook=max(possible_hooks, key=len, default=""),
        accepted=successor.key if successor else 0,
    )
