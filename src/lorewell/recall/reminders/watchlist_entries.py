"""Listing the files and the errors that a project's knowledge is about, so that a hook can tell when to look."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from pathspec import GitIgnoreSpec

from lorewell.core import builtin
from lorewell.core.clients import Client
from lorewell.core.types import STANDARD_PREFIX, Item
from lorewell.knowledge import near_matches
from lorewell.knowledge.fingerprints import fingerprint
from lorewell.knowledge.solutions import Solution
from lorewell.recall.history import highlights
from lorewell.recall.reminders import client_guidance
from lorewell.recall.reminders.file_watches import FILE_NAME, FileWatch
from lorewell.recall.reminders.items import is_passing_slip
from lorewell.registry import Context, naming
from lorewell.search.filters import build_filter
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.records import SEVERITIES, Standard
from lorewell.text.languages import code_type, file_endings

_MOST_ITEMS = 2_000
_NEWEST_FOR_A_FILE = 2
_MOST_WORDS = 30
_COMMON_STEMS = ("__init__", "index", "main", "mod", "lib", "utils", "types", "conftest")
_EVERY_FILE = [("", True)]


@dataclass(frozen=True, kw_only=True)
class WatchedSubjects:
    """What is worth a look in the store, when an agent meets it."""

    files: list[FileWatch]
    """The most particular first."""
    errors: list[list[str]]
    """The lasting words of each known error."""
    tests: dict[str, list[str]]
    """By the id of each captured fix, newest first, the tests that had failed."""


def subjects(context: Context, client: Client) -> WatchedSubjects:
    """List what the caller's project has decisions, rules, guidance, errors and reverts about."""
    store = context.store
    decisions = store.items.many(build_filter(context, kinds=["decisions"]), _MOST_ITEMS)
    errors = store.items.many(build_filter(context, kinds=["errors"]), _MOST_ITEMS)
    item_watches = _item_watches(context, decisions + [item for item in errors if not is_passing_slip(item)])

    rules = [rule for rule in rulebook.in_force(context) if rule.source not in builtin.items()]
    rules.sort(key=lambda rule: SEVERITIES.index(rule.severity))
    captured_ids = {item.id for item in decisions + errors if item.is_captured}
    files = [watch for watch in item_watches if watch.id not in captured_ids]
    files += [_rule_watch(rule) for rule in rules if rule.paths]
    for guidance in client_guidance.unread_by(context, client):
        if guidance.paths:
            files.append(FileWatch(id=guidance.id, patterns=_regexes(guidance.paths)))
    files += _newest_of_each_file([watch for watch in item_watches if watch.id in captured_ids])
    reverts = highlights.reverted_paths(context, own_checkouts(context))
    files += _newest_of_each_file([FileWatch(id=id, paths=paths) for id, paths in reverts.items()])
    files += [_rule_watch(rule) for rule in rules if not rule.paths]

    tests = {item.id: _texts_in(item, "tests") for item in errors if _texts_in(item, "tests")}
    return WatchedSubjects(files=files, errors=_error_words(errors), tests=tests)


def only_path_ending(context: Context, name: str) -> list[str]:
    """List the path of the one file in the caller's repository that ends in a name, if there is just one."""
    checkouts = own_checkouts(context)
    paths = {file.mirror.path for file in context.store.files.ending(name) if file.mirror.checkout in checkouts}
    return list(paths) if len(paths) == 1 else []


def _error_words(errors: list[Item]) -> list[list[str]]:
    """List the words that each error has again, both when it recurs and when it does so with other names in it."""
    found = set()
    for item in errors:
        message = Solution.of(item).error_message
        found.add(fingerprint(message).words[:_MOST_WORDS])
        shape_words = near_matches.shape_of(message).words
        if shape_words:
            found.add(shape_words[:_MOST_WORDS])
    return [list(dict.fromkeys(words)) for words in found]


def _item_watches(context: Context, items: list[Item]) -> list[FileWatch]:
    """Make a watch for each item that cites or names files, or whose fix edited some. A successor takes it over."""
    store = context.store
    citations = store.citations.summaries([item.key for item in items])
    targets = store.items.by_key({citation.target_key for citation in citations if citation.target_key})
    checkouts = own_checkouts(context)
    cited_paths: dict[int, list[str]] = {}
    for citation in citations:
        target = targets.get(citation.target_key or 0)
        if target and target.mirror and target.mirror.checkout in checkouts:
            cited_paths.setdefault(citation.item_key, []).append(target.mirror.path)

    successors = store.edges.final_successors([item.key for item in items])
    watches = []
    for item in items:
        id = successors[item.key].id if item.key in successors else item.id
        paths = cited_paths.get(item.key, []) + _texts_in(item, "files")
        is_of_another_source = item.mirror is not None and item.mirror.checkout not in checkouts
        endings = [] if paths or is_of_another_source else _files_named(item)
        if paths or endings:
            watches.append(FileWatch(id=id, paths=list(dict.fromkeys(paths)), endings=endings))
    return watches


def own_checkouts(context: Context) -> set[str]:
    """Return the ids of all the checkouts of the source that the caller works in, though theirs may not be added."""
    view = context.view
    own = view.current
    unadded = naming.unadded_worktree(context.store, view.folder) if view.folder else None
    if unadded:
        _, own = unadded
    return {checkout.id for checkout in view.checkouts if own and checkout.source == own.source}


def _texts_in(item: Item, field: str) -> list[str]:
    """Return a list from an item's metadata, where anyone may have put something else."""
    values = item.metadata.get(field)
    return [str(value) for value in values] if isinstance(values, list) else []


def _files_named(item: Item) -> list[str]:
    """List the code files that a decision or a solution names, but for bare names that many files have."""
    text = Solution.of(item).solution if item.kind == "errors" else item.content
    names = []
    for name in dict.fromkeys(re.findall(FILE_NAME, text)):
        is_common = "/" not in name and PurePosixPath(name).stem in _COMMON_STEMS
        if code_type(name) and not is_common:
            names.append(name.lstrip("./") if name.startswith(("./", "../")) else name)
    return names


def _newest_of_each_file(watches: list[FileWatch]) -> list[FileWatch]:
    """Leave each file only the first few of some watches, which come newest first. A busy one soon has dozens."""
    counts = Counter[str]()
    kept = []
    for watch in watches:
        counts.update(watch.paths)
        paths = [path for path in watch.paths if counts[path] <= _NEWEST_FOR_A_FILE]
        if paths or watch.endings:
            kept.append(watch._replace(paths=paths))
    return kept


def _rule_watch(rule: Standard) -> FileWatch:
    """Make the watch of a rule: its paths, in its languages. With neither, it governs all code."""
    id = rule.id if rule.is_decision else STANDARD_PREFIX + rule.id
    suffixes = []
    if rule.languages or not rule.paths:
        suffixes = [ending for ending, language in file_endings().items() if rule.covers(language)]
    patterns = _regexes(rule.paths) if rule.paths else _EVERY_FILE
    return FileWatch(id=id, patterns=patterns, suffixes=suffixes)


def _regexes(patterns: Sequence[str]) -> list[tuple[str, bool]]:
    """Translate patterns as in .gitignore. A list with one that is not valid fits no file."""
    try:
        compiled = GitIgnoreSpec.from_lines(patterns).patterns
    except (ValueError, re.error):
        return []
    return [(each.regex.pattern, bool(each.include)) for each in compiled if each.regex is not None]
