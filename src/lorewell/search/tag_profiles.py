"""Describing how a store's tags are used, so that a flow or an agent can plan a search."""

from collections import Counter
from dataclasses import dataclass, replace

from lorewell.core.types import Filter
from lorewell.store.counts import KeyCounts, StoreCounts


@dataclass(frozen=True)
class TagProfile:
    """How one tag key is used."""

    count: int
    """How many items have the key."""
    distinct: int
    coverage: float
    top: dict[str, int]
    fan_in: float | None = None
    fan_out: float | None = None
    """For edges: their mean number for each target, and for each item that has the key."""


def commonest_tags(counts: StoreCounts, where: Filter, total: int, top_k: int) -> dict[str, TagProfile]:
    """Profile the `top_k` tag keys that the most of `total` items have. The project counts as a tag."""
    profiles = {}
    projects = Counter(counts.items_by_project(where))
    if projects:
        profiles["project"] = TagProfile(
            count=projects.total(),
            distinct=len(projects),
            coverage=projects.total() / total,
            top=dict(projects.most_common(top_k)),
        )
    for usage in counts.keys(where, top_k):
        profiles[usage.key] = _tag_profile(usage, counts.values(usage.key, where, top_k), total)
    commonest_first = sorted(profiles, key=lambda key: profiles[key].count, reverse=True)
    return {key: profiles[key] for key in commonest_first[:top_k]}


def _tag_profile(usage: KeyCounts, top_values: dict[str, int], total: int) -> TagProfile:
    """Turn a tag key's counts into shares and means. `total` is the number of all items."""
    profile = TagProfile(count=usage.items, distinct=usage.values, coverage=usage.items / total, top=top_values)
    if not usage.edges:
        return profile
    return replace(profile, fan_in=usage.edges / usage.targets, fan_out=usage.edges / usage.items)
