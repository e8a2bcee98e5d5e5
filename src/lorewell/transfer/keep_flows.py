"""Deciding what becomes of the state docs and meta docs in keep's export, whose grammar is Lorewell's too."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lorewell.core import builtin
from lorewell.core.errors import InputError, NotFoundError, counted
from lorewell.core.types import Item
from lorewell.flows import library
from lorewell.registry import Context
from lorewell.transfer.foreign import ForeignItem, Loss

_HASH_LENGTH = 10
_SUGGESTION = re.compile(r" (?:Choose from:|Did you mean) .*")


@dataclass(frozen=True, kw_only=True)
class KeepFlow:
    """A state doc, a fragment or a meta doc of keep's."""

    item: ForeignItem
    is_bundled: bool
    """Whether it comes with keep, and has not been edited."""


@dataclass(frozen=True, kw_only=True)
class KeepSystemDocs:
    """An export's flows, which only a store can judge, and how many other documents come with keep."""

    flows: list[KeepFlow]
    other_bundled: int

    def entries(self, context: Context) -> Iterator[ForeignItem | Loss]:
        """Yield the user's own flows, the reason for each flow that does not load, and one loss for all the rest."""
        loading = []
        for flow in sorted(self.flows, key=lambda flow: flow.item.id):  # a doc comes before its fragments
            reason = _why_not_loaded(context, flow, self.flows)
            if reason:
                yield Loss(what=flow.item.id, reason=reason)
            elif flow.is_bundled:
                loading.append(flow.item.id)
            else:
                yield from _entries_for_own(flow)
        if self.other_bundled or loading:
            reason = "they come with keep, and Lorewell has its own"
            if loading:
                reason += f". These load as flows, if you save them with put: {', '.join(loading)}"
            yield Loss(what=counted(self.other_bundled + len(loading), "system document"), reason=reason)


def has_been_edited(text: str, bundled_hash: str) -> bool:
    """Tell whether a doc that came with keep has another text than its tag `bundled_hash` was made from."""
    if len(bundled_hash) != _HASH_LENGTH:
        return False
    return not hashlib.sha256(text.encode()).hexdigest().endswith(bundled_hash)


def _why_not_loaded(context: Context, flow: KeepFlow, all_flows: list[KeepFlow]) -> str:
    """Say why a doc is no flow here, or return "" if it is one. A fragment is tried in its doc."""
    id = flow.item.id
    doc_id = library.doc_id_of(id)
    beside = []
    if id != doc_id and doc_id not in builtin.items():
        beside = [Item(id=doc_id, content=other.item.content) for other in all_flows if other.item.id == doc_id]
    try:
        library.check_saved(context, Item(id=id, content=flow.item.content), beside=beside)
    except (InputError, NotFoundError) as error:
        cause = _SUGGESTION.sub("", str(error)).removeprefix(f"{id}, ")
        if "is not a kind" in cause:
            cause += " keep's kinds are values of the tag type here."
        return f"it does not load as a flow: {cause}"
    return ""


def _entries_for_own(flow: KeepFlow) -> Iterator[ForeignItem | Loss]:
    """Yield a doc that loads and that the user wrote or edited, in such a way that no built-in flow changes unasked."""
    item = flow.item
    doc_id = library.doc_id_of(item.id)
    if item.id in builtin.items():
        yield Loss(what=item.id, reason="it loads, but would replace Lorewell's own; to use it, save it with put")
    elif doc_id in builtin.items():
        yield replace(item, tags=item.tags | {"active": ["false"]})
        yield Loss(what="", reason=f"{item.id} adds to {doc_id}, so it came turned off. To use it, tag it active=true.")
    else:
        yield item
