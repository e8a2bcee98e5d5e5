"""Finding the places where a text has some words just as they are given."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from lorewell.text.quoting import word_breaks
from lorewell.text.quoting.bare_text import QUOTES, BareText
from lorewell.text.quoting.word_breaks import Joint

Spans: TypeAlias = tuple[tuple[int, int], ...]
"""The starts and ends of some stretches of a text, in order."""

_STOPS = ".,;:!?…。、，；：！？"
_OPENING = re.compile(rf"(?:(?!\.\d)[\s{_STOPS}])*")
_ANCHOR = 8  # bare characters
_MOST_SKIPS_IN_A_ROW = 3
_FEWEST_WORDS_IF_LONG = 4


class SoughtWords(NamedTuple):
    """Some words of a quotation, without the punctuation at their ends, which is the quoting writer's own."""

    bare: BareText
    offsets: list[int]
    before: str
    after: str
    """What the quotation has before its first bare character, and after its last."""

    @classmethod
    def of(cls, words: str) -> "SoughtWords | None":
        """Prepare some words. None if they are only punctuation."""
        trimmed = words.rstrip(f"{_STOPS}{QUOTES} \t\r\n\0")
        opening = _OPENING.findall(trimmed)[0]
        bare = BareText(trimmed.removeprefix(opening))
        offsets = list(bare.offsets_from(0))
        if not offsets:
            return None
        end = len(opening) + offsets[-1] + 1
        return cls(bare=bare, offsets=offsets, before=bare.text[: offsets[0]], after=words[end:])


class _PartialMatch(NamedTuple):
    """A match that has got as far as a position, with some of the wanted characters `done`."""

    position: int
    done: int
    runs: Spans
    skips_in_a_row: int


class VerbatimSearch:
    """Finds words in one text, passing over any of its `optional` stretches that they leave out."""

    def __init__(self, text: str, optional: Iterable[tuple[int, int]], *, is_typeset: bool) -> None:
        self._bare = BareText(text)
        self._is_typeset = is_typeset
        self._skips: dict[int, set[int]] = {}
        """From the position at which an optional stretch starts to those at which it may end."""
        for start, end in optional:
            origin = self._bare.position_of(start)
            target = self._bare.position_of(end)
            if origin < target:
                self._skips.setdefault(origin, set()).add(target)
        self._origins = sorted(self._skips)

    def find(self, words: SoughtWords, *, ends_in_word: bool = False) -> list[Spans]:
        """List the places that have some words, each as the stretches of the text that they take up."""
        found = []
        reached = 0
        for start in self._possible_starts(words.bare.characters):
            if start < reached:
                continue
            for runs in self._runs_from(start, words.bare.characters):
                spans = self._checked(runs, words, ends_in_word)
                if spans:
                    found.append(spans)
                    reached = runs[-1][1]
                    break
        return found

    def _possible_starts(self, wanted: str) -> list[int]:
        """List the positions that have the first few of some bare characters, or fewer and then an optional stretch."""
        characters = self._bare.characters
        anchor = wanted[:_ANCHOR]
        starts = {match.start() for match in re.finditer(f"(?={re.escape(anchor)})", characters)}
        openings = tuple(anchor[:length] for length in range(1, len(anchor)))
        for origin in self._origins:
            if characters.endswith(openings, 0, origin):
                starts.update(origin - len(each) for each in openings if characters.endswith(each, 0, origin))
        return sorted(starts)

    def _runs_from(self, start: int, wanted: str) -> Iterator[Spans]:
        """Yield each way in which the bare characters from a position on spell those wanted, as runs of positions."""
        characters = self._bare.characters
        pending = [_PartialMatch(position=start, done=0, runs=(), skips_in_a_row=0)]
        tried = set()
        while pending:
            position, done, runs, skips_in_a_row = pending.pop()
            if (position, done) in tried:
                continue
            tried.add((position, done))
            rest = wanted[done:]
            if characters.startswith(rest, position):
                yield (*runs, (position, position + len(rest)))
            for index in range(bisect_right(self._origins, position - 1), len(self._origins)):
                origin = self._origins[index]
                length = origin - position
                if length >= len(rest) or not characters.startswith(rest[:length], position):
                    break
                if length:
                    longer = (*runs, (position, origin))
                    pending += [_PartialMatch(target, done + length, longer, 1) for target in self._skips[origin]]
                elif runs and skips_in_a_row < _MOST_SKIPS_IN_A_ROW:
                    pending += [_PartialMatch(target, done, runs, skips_in_a_row + 1) for target in self._skips[origin]]

    def _checked(self, runs: Spans, words: SoughtWords, ends_in_word: bool) -> Spans:
        """Turn runs of positions into spans of the text. Gives none if they are not the same words after all."""
        text = self._bare.text
        start = self._bare.offset_of(runs[0][0])
        end = self._bare.offset_of(runs[-1][1] - 1) + 1
        takes_whole_characters = (self._bare.position_of(start), self._bare.position_of(end)) == (
            runs[0][0],
            runs[-1][1],
        )
        if not takes_whole_characters or not word_breaks.starts_cleanly(text, start, words.before):
            return ()
        if not ends_in_word and not word_breaks.ends_cleanly(text, end):
            return ()
        is_long = len(words.bare.text.split()) >= _FEWEST_WORDS_IF_LONG
        for quoted, source in zip(pairwise(words.offsets), pairwise(self._offsets(runs)), strict=True):
            if not self._agree(words.bare, quoted, source, is_long=is_long):
                return ()
        return tuple((self._bare.offset_of(first), self._end_of_run(last, end)) for first, last in runs)

    def _offsets(self, runs: Spans) -> Iterator[int]:
        for start, end in runs:
            yield from islice(self._bare.offsets_from(start), end - start)

    def _end_of_run(self, position: int, end_of_all: int) -> int:
        """Return the offset at which a run ends. One before an optional stretch keeps its hyphen or its space."""
        last = self._bare.offset_of(position - 1)
        rest_of_line, line_break, _ = self._bare.gap_after(last).partition("\n")
        return min(last + 1 + len(rest_of_line + line_break), end_of_all)

    def _agree(self, quotation: BareText, quoted: tuple[int, int], source: tuple[int, int], *, is_long: bool) -> bool:
        """Say whether the quotation and the text part a pair of characters alike."""
        text = self._bare.text
        if quoted[1] - quoted[0] == source[1] - source[0] == 1 and not text[source[0]].isnumeric():
            return True
        quoted_joint = Joint(quotation.text, *quoted, gap=quotation.text[quoted[0] + 1 : quoted[1]])
        source_joint = Joint(text, *source, gap=self._gap(*source))
        return word_breaks.joints_agree(quoted_joint, source_joint, is_typeset=self._is_typeset, is_long=is_long)

    def _gap(self, before: int, after: int) -> str:
        """Return what is between two characters of the text, without any optional stretch that was passed over."""
        if before == after:
            return ""
        gap = self._bare.gap_after(before)
        if before + 1 + len(gap) == after:
            return gap
        # A dash beside a page number, as in "- 12 -", is not the sentence's.
        kept = gap.partition("\n")[0].rstrip("^\0")
        if "\n" in self._bare.text[before:after]:
            return kept + "\n"
        return kept + self._bare.gap_after(self._bare.offset_of(self._bare.position_of(after) - 1))
