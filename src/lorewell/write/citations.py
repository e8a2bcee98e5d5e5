"""The evidence step of a write: the citations that point at the item, and those that it makes.

Most writes touch no citation, so the modules that parse code are imported only when one does.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lorewell.core.types import Item, State
from lorewell.evidence import hooks
from lorewell.store import Store


def recheck_citations_of(store: Store, old: Item | None, new: Item, terms_of: Callable[[Item], set[str]]) -> None:
    """Follow other items' citations through a change to this one, and find lost ones that have moved into it."""
    if old and (old.content, old.state, old.project) == (new.content, new.state, new.project):
        return
    lost = []
    if new.is_source and new.state is State.LIVE and store.citations.any_lost():
        terms = terms_of(new)
        caught = [hook for hook in store.citations.lost_hooks(new.project) if hooks.catches(hook, terms)]
        lost = store.citations.lost(caught, new.project)
    cited = store.citations.of_target(old) if old else []
    if not (cited or lost):
        return

    from lorewell.evidence.recheck import EvidenceRecheck
    from lorewell.evidence.rereading import Rereading

    if old and new.mirror and new.mirror.is_rereading_of(old.mirror):
        Rereading(store, old, new).renew(cited)
        cited = store.citations.of_target(old)
    recheck = EvidenceRecheck(store, old, new)
    recheck.recheck(cited)
    recheck.receive(lost)


def update_own_citations(store: Store, old: Item | None, new: Item, evidence: Sequence[str] | None) -> list[str]:
    """Record what an item cites: the `evidence` given, and the code that its text names. Returns any warnings."""
    if evidence is None and not _mentions_may_have_changed(old, new):
        return []

    from lorewell.evidence.citing import Citer

    citer = Citer(store, new)
    changed = citer.update(evidence)
    if changed and old and old.content == new.content:  # other processes would not otherwise hear of it
        store.changes.record("derive", replace(new, version=old.version))
    return citer.warnings


def _mentions_may_have_changed(old: Item | None, new: Item) -> bool:
    """Say whether an edit may have changed what a note names in backticks. A file's own text cites nothing."""
    before = old.content if old else ""
    if new.mirror or before == new.content:
        return False
    return "`" in before or "`" in new.content
