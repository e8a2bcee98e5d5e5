"""Joining the papers that have arrived or changed to their other versions, and mending groups that lost their head.

Papers are compared outside any transaction. A paper's clues are stored last, so that one whose turn was cut short is
compared again the next time.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from lorewell.core.errors import DeniedError
from lorewell.core.grants import Access
from lorewell.core.types import Header, State
from lorewell.ingest.works import matching
from lorewell.ingest.works.groups import Bond, GroupWriter, WorkGroup, bond_of
from lorewell.ingest.works.matching import ATTACHED, Sureness, Verdict
from lorewell.ingest.works.pairs import ProjectClues
from lorewell.ingest.works.versions import WorkVersion
from lorewell.registry import Context
from lorewell.works.tag_keys import JOIN_ORIGIN, MAYBE_VERSION_OF, VERSION_OF
from lorewell.write.writer import Writer

_STEPS_PER_TRANSACTION = 100
_VERSIONS_KEPT_IN_MEMORY = 200


class PairVerdict(NamedTuple):
    """A verdict on two items, by their keys."""

    key: int
    other_key: int
    verdict: Verdict


def release(context: Context, writer: Writer, item: Header) -> None:
    """Give the versions of an item that is about to be deleted a new head. It needs the writer's transaction."""
    if context.store.papers.linked_to([item.key], VERSION_OF):
        with suppress(DeniedError), context.store.transaction():
            rest = WorkGroup.around(context.store, item.key).without(item)
            GroupWriter(context, writer, Access.DERIVE).settle(rest)


class Joiner:
    """One pass over the papers that have changed."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._version = lru_cache(_VERSIONS_KEPT_IN_MEMORY)(self._load)
        self.offered = 0
        """How many new offers it has made."""

    def run(self, projects: Iterable[str], attached: Collection[tuple[int, int]]) -> set[int]:
        """Compare the papers that have changed, act on the verdicts, and return those papers' keys.

        `attached` has the keys of files, each with that of a record which names it.
        """
        fresh: dict[int, str] = {}
        pairs = []
        for project in projects:
            clues = ProjectClues(self._store, project)
            fresh |= clues.fresh
            pairs += clues.pairs()
        self.mend(fresh.keys())
        self._review_offers(fresh.keys())
        self._act_on_all(self._findings(pairs) + self._new_attachments(attached))
        if fresh:
            with self._store.transaction():
                self._store.papers.set_clues(fresh, are_compared=True)
        return set(fresh)

    def mend(self, changed_keys: Collection[int] = ()) -> None:
        """Mend the groups of some papers that have changed, and any whose head has gone or left its project."""
        keys = set()
        for join in self._store.papers.edges_to_review(VERSION_OF, changed_keys):
            keys.update([join.source_key, join.target_key])
        changed = sorted(keys.intersection(changed_keys))
        self._take([partial(self._review_join, key) for key in changed])
        self._take([partial(self._mend, key) for key in sorted(keys)])

    def _review_offers(self, changed_keys: Collection[int]) -> None:
        """Look again at the offers of some papers that have changed."""
        offers = self._store.papers.edges_to_review(MAYBE_VERSION_OF, changed_keys)
        self._take([partial(self._review_offer, offer.source_key, offer.target_key) for offer in offers])

    def _new_attachments(self, attached: Collection[tuple[int, int]]) -> list[PairVerdict]:
        """Return a verdict for each attached file that is not joined to its record yet."""
        heads = self._store.works.targets_of(VERSION_OF, [file_key for file_key, _ in attached])
        return [
            PairVerdict(file_key, record_key, ATTACHED)
            for file_key, record_key in attached
            if heads.get(file_key) != record_key
        ]

    def _act_on_all(self, findings: Iterable[PairVerdict]) -> None:
        self._take([partial(self._act_on, finding) for finding in sorted(findings, key=_surest_first)])

    def _load(self, key: int) -> WorkVersion | None:
        item = self._store.items.with_key(key)
        return WorkVersion(item) if item else None

    def _compare(self, key: int, other_key: int) -> Verdict | None:
        one = self._version(key)
        other = self._version(other_key)
        return matching.compare(one, other) if one and other else None

    def _findings(self, pairs: Sequence[tuple[int, int]]) -> list[PairVerdict]:
        """Compare some pairs. A file that has the title and authors of two distinct records is joined to neither."""
        findings = []
        records_by_file = defaultdict(list)
        for key, other_key in pairs:
            verdict = self._compare(key, other_key)
            if verdict is None:
                continue
            if self._is_record(key) and not self._is_record(other_key):
                key, other_key = other_key, key
            findings.append(PairVerdict(key, other_key, verdict))
            if verdict.sureness is Sureness.BY_TITLE and self._is_record(other_key) and not self._is_record(key):
                records_by_file[key].append(other_key)

        for index, (key, other_key, verdict) in enumerate(findings):
            rivals = [rival for rival in records_by_file.get(key, []) if rival != other_key]
            is_contested = verdict.sureness is Sureness.BY_TITLE and other_key in records_by_file.get(key, [])
            if is_contested and not all(_is_sure(self._compare(other_key, rival)) for rival in rivals):
                reason = f"{verdict.reason}, but so has another reference"
                findings[index] = PairVerdict(key, other_key, Verdict(Sureness.UNSURE, reason))
        return findings

    def _is_record(self, key: int) -> bool:
        version = self._version(key)
        return version is not None and version.is_record

    def _take(self, steps: Sequence[Callable[[GroupWriter], None]]) -> None:
        """Take steps, a batch to a transaction. One that would change what the caller may not is left out whole."""
        remaining = iter(steps)
        while batch := list(islice(remaining, _STEPS_PER_TRANSACTION)):
            writer = Writer(self._context, bulk=True)
            groups = GroupWriter(self._context, writer, Access.DERIVE)
            with writer.transaction():
                for step in batch:
                    with suppress(DeniedError), self._store.transaction():
                        step(groups)

    def _review_join(self, key: int, groups: GroupWriter) -> None:
        """Take a changed file out of its group if nothing in it speaks for the join now, as when it was replaced."""
        group = WorkGroup.around(self._store, key)
        file = group.member(key)
        if file is None or file.is_record or file.item.state is not State.LIVE:
            return
        others = group.without(file.item).members
        bonded = others if file is group.head else [file]
        if not all(map(_is_joined_by_content, bonded)):
            return
        if not any(_is_sure(matching.compare(file, other)) for other in others):
            groups.take_out(group, file.item)

    def _mend(self, key: int, groups: GroupWriter) -> None:
        """Put an item's group under its best member. The item leaves it if it has turned into another work."""
        group = WorkGroup.around(self._store, key)
        for member in group.members[1:]:
            if (
                member.item.key == key
                and _is_joined_by_content(member)
                and matching.are_other_works(member, group.head)
            ):
                groups.take_out(group, member.item)
                return
        groups.settle(group)

    def _review_offer(self, key: int, other_key: int, groups: GroupWriter) -> None:
        """Withdraw an offer for which there is no reason any more."""
        one = self._version(key)
        other = self._version(other_key)
        if one and other and matching.compare(one, other) is None:
            groups.withdraw_offer(one.item, other.item)

    def _act_on(self, finding: PairVerdict, groups: GroupWriter) -> None:
        """Join the groups of two items, or offer to, unless they are one already or someone has parted them."""
        one = WorkGroup.around(self._store, finding.key)
        if not one.members or any(member.item.key == finding.other_key for member in one.members):
            return
        other = WorkGroup.around(self._store, finding.other_key)
        if not other.members or not _can_be_joined(one, other):
            return
        if finding.verdict.sureness is Sureness.IF_RECORDED and not (one.records or other.records):
            return
        file = one.member(finding.key)
        if file and _is_claimed_more_surely(file, one, other, finding.verdict):
            groups.take_out(one, file.item)
            one = WorkGroup.around(self._store, finding.key)
        if _is_sure(finding.verdict) and not _are_rivals(one, other, finding.verdict):
            groups.merge(one, other, Bond(finding.verdict.reason))
        elif _is_worth_offering(one, other):
            [item] = [member.item for member in one.members if member.item.key == finding.key]
            [target] = [member.item for member in other.members if member.item.key == finding.other_key]
            groups.offer(item, target, finding.verdict.reason)
            self.offered += 1


def _surest_first(finding: PairVerdict) -> tuple[int, bool]:
    """Return a sort key. Among equally sure verdicts, that of an attachment comes first."""
    is_by_content = finding.verdict.reason != ATTACHED.reason
    return -finding.verdict.sureness, is_by_content


def _is_sure(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict.sureness is not Sureness.UNSURE


def _is_joined_by_content(member: WorkVersion) -> bool:
    """Tell whether an item was joined for what it says, and not by a person or because an export attaches it."""
    bond = bond_of(member.item)
    return bond is not None and bond.origin == JOIN_ORIGIN and bond.reason != ATTACHED.reason


def _is_claimed_more_surely(file: WorkVersion, own: WorkGroup, other: WorkGroup, verdict: Verdict) -> bool:
    """Tell whether a file that has only the title of its record has the identifier of another, or is attached to it."""
    if file.is_record or verdict.sureness <= Sureness.BY_TITLE or not _is_joined_by_content(file):
        return False
    if not own.records or not _are_rivals(own, other, verdict):
        return False
    present = [matching.compare(file, record) for record in own.records]
    return all(each is None or each.sureness <= Sureness.BY_TITLE for each in present)


def _can_be_joined(one: WorkGroup, other: WorkGroup) -> bool:
    heads = [one.head.item, other.head.item]
    are_live = all(head.state is State.LIVE for head in heads)
    return are_live and heads[0].project.casefold() == heads[1].project.casefold() and not one.was_parted_from(other)


def _are_rivals(one: WorkGroup, other: WorkGroup, verdict: Verdict) -> bool:
    """Tell whether two groups are known as two works, which a file that fits both must not make into one."""
    if one.records and other.records:
        return not any(_is_sure(matching.compare(mine, theirs)) for mine in one.records for theirs in other.records)
    return verdict.sureness <= Sureness.BY_TITLE and one.head.paper.has_other_doi_than(other.head.paper)


def _is_worth_offering(one: WorkGroup, other: WorkGroup) -> bool:
    """Tell whether two groups have not been offered yet, and are not two records with nothing in common."""
    for mine, theirs in ((one, other), (other, one)):
        if any(theirs.ids.intersection(member.item.values(MAYBE_VERSION_OF)) for member in mine.members):
            return False
    if one.records and other.records:
        return matching.compare(one.head, other.head) is not None
    return True
