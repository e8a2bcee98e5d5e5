"""Turning what an item names as its evidence into citations."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from lorewell.core.errors import InputError, NotFoundError, quote, some_of, suggest
from lorewell.core.types import Filter, Header, Item, State, fold
from lorewell.evidence.regions import ASSIGNED, CitableText, Region
from lorewell.index import terms
from lorewell.index.bm25 import KeywordScorer
from lorewell.index.entries import name_term
from lorewell.sources.files import drift
from lorewell.store import Store
from lorewell.store.citations import Citation
from lorewell.text import times

_LINES = re.compile(r"(.+?)(?::|#L)(\d{1,9})(?:[-–]L?(\d{1,9}))?")
_SYMBOL = re.compile(r"[^\W\d]\w*(?:(?:\.|::)[^\W\d]\w*)*")
_FENCED = re.compile(r"^ {0,3}(`{3,}|~{3,}).*?(?:^ {0,3}\1|\Z)", re.DOTALL | re.MULTILINE)
_BACKTICKED = re.compile(r"(?<!`)`([^`\s]{2,300})`(?!`)")
_MOST_MENTIONED, _MOST_DEFINING, _MOST_READ = 50, 40, 400
_FORMS = "Write PATH::SYMBOL, PATH:10-20, ID#HEADING, or a path or an id alone."


class Citer:
    """Works for one item, inside the transaction that saves it."""

    def __init__(self, store: Store, item: Item) -> None:
        self._store, self._item = store, item
        self._layouts: dict[str, CitableText] = {}
        self._named: set[str] = set()  # the ids of the files that it names
        self.warnings: list[str] = []

    def update(self, evidence: Sequence[str] | None) -> bool:
        """Evidence that is given is taken as it is now. A mention that was there before stays as it was."""
        old = self._store.citations.of(self._item)
        given = [each for each in old if not each.mentioned] if evidence is None else [*map(self._given, evidence)]
        new = {each.given: each for each in (*self._mentions(old, given), *given)}
        return self._store.citations.exchange(old, list(new.values()))

    def _given(self, text: str) -> Citation:
        layout, form, span = self._resolve(text.strip("`"), strict=True)
        if layout.item.mirror and layout.item.mirror.root and drift(layout.item.mirror) == "edited":
            self.warnings.append(f"{layout.item.path} is cited as it was indexed, and has changed since. Add it again.")
        return snapshot(self._store, self._item.key, text, layout, form, span)

    def _mentions(self, old: Sequence[Citation], given: Sequence[Citation]) -> list[Citation]:
        if self._item.mirror or self._item.kind in ("code", "conversation") or self._item.hidden:
            return []
        known = {each.given: each for each in old if each.mentioned}
        words = list(dict.fromkeys(_BACKTICKED.findall(_FENCED.sub("", self._item.content))))[:_MOST_MENTIONED]
        found = [known[word] for word in words if word in known]
        # Paths come first, since a symbol that several files define may mean the one in a file that is named.
        for word in sorted((word for word in words if word not in known), key=lambda word: "." not in word):
            with suppress(InputError, NotFoundError):
                made = snapshot(self._store, self._item.key, word, *self._resolve(word, strict=False))
                found.append(replace(made, mentioned=True))
        # Beside a piece of a file, its path only says where that is.
        narrowed = {each.target_key for each in (*found, *given) if each.form != "whole"}
        return [each for each in found if each.form != "whole" or each.target_key not in narrowed]

    def _resolve(self, text: str, *, strict: bool) -> tuple[CitableText, Literal["name", "lines", "whole"], Region]:
        """Unless `strict`, it is a word in backticks, which means a file or a symbol and never just any item."""
        if layout := self._find(text, strict):
            if layout.item.parent_key:
                place, whole = layout.item.metadata, self._layout(layout.item.id.rpartition("@p")[0])
                return whole, "lines", Region("", place["start_line"] - 1, place["end_line"])
            return layout, "whole", Region("", 0, len(layout.lines))
        if (lines := _LINES.fullmatch(text)) and (layout := self._find(lines[1], strict)):
            first, last = int(lines[2]), int(lines[3] or lines[2])
            if not 0 < first <= last <= len(layout.lines):
                raise InputError(f"{quote(lines[1])} has lines 1 to {len(layout.lines):,}. Cite some of those.")
            return layout, "lines", Region("", first - 1, last)
        for mark in re.finditer("::|#", text):
            if layout := self._find(text[: mark.start()], strict):
                return layout, "name", self._one(text, [layout], text[mark.end() :])[1]
        if _SYMBOL.fullmatch(name := text.removesuffix("()")) and (defining := self._defining(name, strict)):
            layout, span = self._one(text, defining, name)
            return layout, "name", span
        raise NotFoundError(f"The evidence {quote(text)} names nothing that is indexed. Add its file first. {_FORMS}")

    def _find(self, name: str, strict: bool) -> CitableText | None:
        store, path = self._store, name.replace("\\", "/").removeprefix("./")
        if (item := store.items.headers([name]).get(name)) and item.state is State.LIVE:
            if item.key == self._item.key:
                raise InputError("An item cannot be its own evidence. Cite another.")
            if strict or item.kind == "code":
                return self._layout(name)
        files = self._nearest([*store.items.headers([file.id for file in store.files.ending(path)]).values()])
        if len(files := [file for file in files if file.path == path] or files) > 1:
            raise InputError(f"{quote(name)} may be {some_of([file.id for file in files])}. Give more of its path.")
        self._named |= {file.id for file in files}
        return self._layout(files[0].id) if files else None

    def _defining(self, name: str, strict: bool) -> list[CitableText]:
        (found,) = self._store.keywords.postings([name_term(name.replace("::", "."))]).values()
        if len(found.keys) > _MOST_DEFINING:
            raise InputError(f"Many files define {quote(name)}. Write it as PATH::{name}.")
        keys = found.keys.tolist() or (self._assigning(name) if strict or name.isupper() else [])
        owners = self._store.passages.owners(keys, Filter(kinds=("code",))).values()
        ids = [each.id for each in self._nearest([*self._store.items.by_key({o.key for o in owners}).values()])]
        return [*map(self._layout, [id for id in ids if id in self._named] or ids)]

    def _assigning(self, name: str) -> list[int]:
        """The index does not mark constants, so they are sought among the passages that have their words."""
        if not (words := terms.sequence(name)):
            return []
        keys = KeywordScorer(self._store, words).holding(" ".join(words), _MOST_READ, None, thorough=False)
        return [
            key for key, passage in self._store.passages.load(keys).items() if name in ASSIGNED.findall(passage.text)
        ]

    def _one(self, text: str, layouts: list[CitableText], name: str) -> tuple[CitableText, Region]:
        name = name.removesuffix("()").replace("::", ".")
        found = [(layout, span) for layout in layouts for span in layout.named(name)]
        if not found:
            hint = suggest(name, list(layouts[0].spans)[:200]) if layouts[0].spans else "Cite its lines instead."
            raise NotFoundError(f"The evidence {quote(text)} is not in its source, as last indexed. {hint}"[:600])
        if len(found) > 1:
            choices = some_of([f"{layout.item.path or layout.item.id}::{span.name}" for layout, span in found])
            raise InputError(f"The evidence {quote(text)} may be {choices}. Name one.")
        return found[0]

    def _nearest(self, items: list[Header]) -> list[Header]:
        """An item in a project means that project's files, or else those that have none."""
        own = [item for item in items if fold(item.project) == fold(self._item.project)]
        return own or [item for item in items if not (item.project and self._item.project)]

    def _layout(self, id: str) -> CitableText:
        if id not in self._layouts:
            self._layouts[id] = CitableText(self._store.items.require(id))
        return self._layouts[id]


def snapshot(
    store: Store, item_key: int, given: str, layout: CitableText, form: Literal["name", "lines", "whole"], span: Region
) -> Citation:
    target, text = layout.item, layout.text(span)
    if not (shape := layout.shapes.of(span.start, span.end)) and form == "lines":
        raise InputError(f"The evidence {quote(given)} is blank lines. Cite others.")
    said = terms.sequence(span.name.rpartition(".")[2] or shape[:2000])
    return Citation(
        item_key=item_key,
        given=given,
        mentioned=False,
        target_key=target.key,
        project_folded=fold(target.project),
        form=form,
        name=span.name,
        start_line=span.start,
        end_line=span.end,
        text=text,
        shape=shape,
        setting=layout.shapes.setting(span.start, span.end) if form == "lines" else "",
        since=times.now(),
        copies=len(layout.shapes.places(shape)) if form == "lines" else 1,
        hook=max(said, key=len, default=""),
        accepted=store.edges.final_successors([target.key]).get(target.key, (0, ""))[0],
    )
