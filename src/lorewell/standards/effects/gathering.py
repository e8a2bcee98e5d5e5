"""Finding what a change to some files does to the evidence that items cite, and to the fixes that were recorded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

from lorewell.core.errors import InputError
from lorewell.core.types import Filter, Item, fold
from lorewell.evidence import diffs, in_checkouts
from lorewell.index import roles
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import has_only_failed
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.standards.effects import cited, recorded_fixes, whole_files
from lorewell.standards.effects.cited import AlteredCitation
from lorewell.standards.effects.recorded_fixes import RecordedFix
from lorewell.standards.effects.records import ChangedEvidence, ChangeEffects, FixTakenBack
from lorewell.standards.effects.reversals import ReversalFinder, Takeback
from lorewell.standards.effects.whole_files import BeforeAndAfter
from lorewell.standards.reading.changes import FileChange
from lorewell.store.commits import FileCommit
from lorewell.text import commit_subjects, credentials, shortening
from lorewell.text.languages import language_of

_LONGEST_QUOTE = 120
_MOST_HEADINGS_SOUGHT = 50
_MOST_LINES_TAKEN_FOR_A_FIX = 30
"""Longer evidence says too little of where in it the fix is."""


def effects_of(context: Context, changes: Sequence[FileChange], project: str | None) -> ChangeEffects:
    """Find what the changes to some files do. They are taken as one, so code that moves between them is followed."""
    readable = [change for change in changes if change.path and (change.old_stretches or change.new_stretches)]
    if not readable or not context.db.exists():
        return ChangeEffects()
    with context.store.snapshot():
        return _EffectSearch(context, readable, project).effects()


class _EffectSearch:
    """One search for the effects of a change."""

    def __init__(self, context: Context, changes: Sequence[FileChange], project: str | None) -> None:
        self._store = context.store
        project = build_filter(context, project=project).project
        self._given = [(change, whole_files.files_of(self._store, change, project)) for change in changes]
        self._files = {file.key: file for _, files in self._given for file in files}
        self._notices: dict[str, list[str]] = defaultdict(list)

        paths = [file.path for file in self._files.values() if file.path]
        stored = self._store.citations.of_targets(self._files, [diffs.start_for_origin(path) for path in paths])
        citing = self._store.items.iter_by_key({citation.item_key for citation in stored})
        self._citing = {item.key: item for item in self._standing(list(citing))}
        self._citations = in_checkouts.as_seen(self._store, [each for each in stored if each.item_key in self._citing])

    def effects(self) -> ChangeEffects:
        """Report each fix that is taken back, and each other item whose evidence is altered."""
        if not self._files:
            return ChangeEffects()
        changes = [whole_files.before_and_after(self._store, change, files) for change, files in self._given]
        for change in changes:
            if change.is_incomplete:
                self._notices[change.path].append(
                    f"Part of the change does not fit {change.path} as it is indexed, so that part was not compared "
                    "with evidence and recorded fixes. Add the checkout that it was made in."
                )
        changes = [change for change in changes if change.before != change.after]
        altered = list(cited.altered_citations(self._store, changes, self._citations))
        fixes = list(self._fixes_taken_back(changes, altered))

        evidence = {}
        reported = {(fix.id, fix.path) for fix in fixes}
        for each in sorted(altered, key=lambda each: (each.change.path, each.line, each.address)):
            item = self._citing[each.citation.item_key]
            if (item.id, each.change.path) not in reported:
                evidence[item.id, each.address] = _changed_evidence(item, each)
        return ChangeEffects(changed_evidence=list(evidence.values()), fixes_taken_back=fixes, notices=self._notices)

    def _standing(self, items: Sequence[Item]) -> list[Item]:
        """Leave out what is superseded, the decisions that do not stand, and the solutions that have only failed."""
        superseded = self._store.edges.successors([item.key for item in items])
        standing = []
        for item in items:
            if item.key in superseded or (item.kind == "decisions" and not Decision.of(item).stands):
                continue
            if item.kind != "errors" or not has_only_failed(item):
                standing.append(item)
        return standing

    def _fixes_taken_back(
        self, changes: Sequence[BeforeAndAfter], altered: Sequence[AlteredCitation]
    ) -> Iterator[FixTakenBack]:
        """Yield the fixes that the changes undo, by file. With a file that goes, its errors go too."""
        kept = [change for change in changes if change.files and not change.is_deleted]
        commits = self._fix_commits(kept)
        for change in kept:
            file = change.files[0]
            of_file = [each for each in altered if each.change is change]
            fixes = [*self._solutions_for(file, of_file), *commits.get(file.key, [])]
            if not fixes:
                continue
            finder = ReversalFinder(
                change.before, change.after, language_of(file.content_type), _gained(changes, change)
            )
            taken_back = {}
            for fix in fixes:
                reversal = finder.removal_from(fix.place) if fix.place else finder.reversal_of(fix.hunks)
                if reversal:
                    taken_back[fix.id] = _fix_taken_back(fix, reversal, change.path)
            yield from sorted(taken_back.values(), key=lambda fix: fix.line)

    def _solutions_for(self, file: Item, altered: Sequence[AlteredCitation]) -> Iterator[RecordedFix]:
        """Yield the solutions that have diffs of a file, and then the others whose evidence in it is altered."""
        citing_keys = {citation.item_key for citation in self._citations if citation.target_key == file.key}
        candidates = [self._citing[key] for key in sorted(citing_keys) if self._citing[key].kind == "errors"]
        candidates += [item for item in self._solutions_with_diffs if fold(item.project) in ("", fold(file.project))]
        with_diffs = set()
        for item in candidates:
            hunks = recorded_fixes.hunks_in_solution(item, file.path or "", cites_file=item.key in citing_keys)
            if hunks and item.key not in with_diffs:
                with_diffs.add(item.key)
                yield recorded_fixes.of_solution(item, hunks=hunks)

        for each in altered:
            citation = each.citation
            item = self._citing[citation.item_key]
            if item.kind != "errors" or item.key in with_diffs:
                continue
            hunks = recorded_fixes.hunks_before_citing(self._store, file, citation)
            place = range(citation.start_line, citation.end_line)
            is_still_there = each.outcome.trouble == "changed" and citation.form == "name"
            if hunks:
                yield recorded_fixes.of_solution(item, hunks=hunks)
            elif len(place) <= _MOST_LINES_TAKEN_FOR_A_FIX and (citation.form == "lines" or is_still_there):
                yield recorded_fixes.of_solution(item, place=place)

    @cached_property
    def _solutions_with_diffs(self) -> list[Item]:
        """The solutions that say what they did to any of the files. One that only deleted lines may cite nothing."""
        headings = [f"Edited {file.path}:\n" for file in self._files.values()]
        if len(headings) > _MOST_HEADINGS_SOUGHT:
            headings = ["Edited "]
        return self._standing(self._store.items.containing_any(headings, Filter(kinds=("errors",))))

    def _fix_commits(self, changes: Sequence[BeforeAndAfter]) -> dict[int, list[RecordedFix]]:
        """Read, by each file's key, the commits that fixed or reverted something in it. Tests and prose have none."""
        by_checkout: dict[str, list[BeforeAndAfter]] = defaultdict(list)
        for change in changes:
            file = change.files[0]
            if file.mirror and _is_main_code(file):
                by_checkout[file.mirror.checkout].append(change)

        fixes: dict[int, list[RecordedFix]] = {}
        for checkout, of_checkout in by_checkout.items():
            paths = {change.files[0].key: change.files[0].path or "" for change in of_checkout}
            commits = self._store.commits.of_files(checkout, paths)
            mending = [commit for commit in commits if commit_subjects.mends(commit.title)]
            if mending:
                fixes |= self._read_commits(of_checkout[0], mending, paths)
        return fixes

    def _read_commits(
        self, change: BeforeAndAfter, commits: Sequence[FileCommit], paths: dict[int, str]
    ) -> dict[int, list[RecordedFix]]:
        """Read some commits from the working tree of a changed file. The store has only their messages."""
        left_out = "Fix commits were not compared with the change"
        top = whole_files.working_tree_of(self._store, change.files[0])
        if top is None:
            self._notices[change.path].append(f"{left_out}, as its repository is not here.")
            return {}
        try:
            return recorded_fixes.of_commits(top, commits, paths)
        except InputError as error:
            self._notices[change.path].append(f"{left_out}. {error}")
            return {}


def _gained(changes: Sequence[BeforeAndAfter], own: BeforeAndAfter) -> list[str]:
    """List the lines that the other files of one language gain. Tests do not count, as a fix does not move there."""
    lines = []
    for change in changes:
        is_alike = change is not own and change.content_type == own.content_type
        if is_alike and roles.role_of_file(change.path, change.content_type) != "test":
            lines += change.gained_lines
    return lines


def _is_main_code(file: Item) -> bool:
    return file.kind == "code" and roles.role_of_file(file.path or "", file.content_type) == "main"


def _changed_evidence(item: Item, altered: AlteredCitation) -> ChangedEvidence:
    state = altered.outcome.trouble
    assert state in ("changed", "renamed", "removed")
    title = item.title or shortening.opening(item.content, _LONGEST_QUOTE)
    verb = {"changed": "alters", "renamed": "renames", "removed": "removes"}[state]
    if item.kind == "errors":
        title = credentials.mask(title)
    return ChangedEvidence(
        id=item.id,
        title=title,
        kind=item.kind,
        evidence=altered.address,
        state=state,
        path=altered.change.path,
        line=altered.line,
        message=f'This {verb} {altered.address}, the evidence of "{title}". Check that it still holds.',
    )


def _fix_taken_back(fix: RecordedFix, reversal: Takeback, path: str) -> FixTakenBack:
    code = shortening.shorten(credentials.mask(reversal.code), _LONGEST_QUOTE)
    if fix.source == "commit":
        message = f'This takes back the commit "{fix.error}": it {reversal.how} `{code}`.'
    elif fix.place:
        message = f'This removes `{code}` from the code that a fix cites, so "{fix.error}" may come back.'
    else:
        message = f'This takes back a fix, so "{fix.error}" may come back: it {reversal.how} `{code}`.'
    return FixTakenBack(
        id=fix.id,
        source=fix.source,
        error=fix.error,
        how=reversal.how,
        code=code,
        path=path,
        line=reversal.line,
        message=message,
    )
