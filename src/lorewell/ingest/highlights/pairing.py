"""Telling which stored highlight each one in a file is, so that it keeps its id and what people added to it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item, fold
from lorewell.ingest.highlights import saving
from lorewell.text import formats
from lorewell.works.highlights import Marking, letters

if TYPE_CHECKING:
    from lorewell.sources.document import Highlight

_LETTERS_BEFORE = 24


def marking_of(found: "Highlight", holder: Header) -> Marking:
    """Describe a highlight as the file `holder` has it."""
    is_annotation = holder.content_type != formats.CLIPPINGS
    return Marking(
        text=found.text,
        comment=found.comment,
        source_title=holder.title if is_annotation else found.book,
        authors=found.authors,
        page=found.page,
        printed_page=found.printed_page,
        location=found.location,
        before=found.before,
        colour=found.colour,
        style=found.style,
        marked_by=found.marked_by,
        home="source" if is_annotation else "export",
    )


def ids_for(holder: Header, markings: Sequence[Marking], stored: Sequence[Item]) -> list[str]:
    """Return the id of each highlight in a file: that of the stored one which it is, or else one made from its words.

    Two exports that list the same words of one book give them the same id.
    """
    unpaired = {item.id: Marking.of(item) for item in stored}
    ids: dict[int, str] = {}
    for identity in (_at_very_place, _after_same_words, _on_same_page, _with_same_words):
        _pair_by(identity, markings, unpaired, ids)
    _pair_resized(markings, unpaired, ids)

    taken = {item.id for item in stored}
    times_seen = Counter[str]()
    for number, marking in enumerate(markings):
        scope = holder.id if marking.is_annotation else f"{fold(holder.project)}\0{_book(marking)}"
        name = f"{scope}\0{_words(marking)}"
        while number not in ids:
            times_seen[name] += 1
            id = saving.id_for(name, times_seen[name])
            if id not in taken:
                ids[number] = id
    return [ids[number] for number in range(len(markings))]


def _pair_by(
    identity: Callable[[Marking], Hashable],
    markings: Sequence[Marking],
    unpaired: dict[str, Marking],
    ids: dict[int, str],
) -> None:
    """Move each stored highlight that has the identity of a file's one from `unpaired` to `ids`, under its number."""
    waiting = defaultdict(list)
    for id, marking in unpaired.items():
        waiting[identity(marking)].append(id)
    for number, marking in enumerate(markings):
        if number not in ids and waiting[identity(marking)]:
            ids[number] = waiting[identity(marking)].pop(0)
            del unpaired[ids[number]]


def _pair_resized(markings: Sequence[Marking], unpaired: dict[str, Marking], ids: dict[int, str]) -> None:
    """Pair the highlights that have been extended or shortened. One that no file had is nobody's earlier state."""
    waiting = defaultdict(list)
    for id, earlier in unpaired.items():
        if earlier.text and not earlier.is_kept:
            waiting[_neighbourhood(earlier)].append((id, _words(earlier)))
    for number, marking in enumerate(markings):
        if number in ids or not marking.text:
            continue
        words = _words(marking)
        for id, earlier_words in waiting[_neighbourhood(marking)]:
            if id in unpaired and (earlier_words in words or words in earlier_words):
                ids[number] = id
                del unpaired[id]
                break


def _at_very_place(marking: Marking) -> Hashable:
    return _after_same_words(marking), marking.page, marking.location


def _after_same_words(marking: Marking) -> Hashable:
    return _with_same_words(marking), letters(marking.before)[-_LETTERS_BEFORE:], marking.location


def _on_same_page(marking: Marking) -> Hashable:
    return _with_same_words(marking), marking.page


def _with_same_words(marking: Marking) -> Hashable:
    return _book(marking), _words(marking)


def _neighbourhood(marking: Marking) -> Hashable:
    return marking.page if marking.is_annotation else _book(marking)


def _book(marking: Marking) -> str:
    """Name the book of an export's highlight. Any other has one source, whose title may change."""
    return letters(marking.source_title) if marking.is_exported else ""


def _words(marking: Marking) -> str:
    return letters(marking.text or marking.comment) or marking.text
