"""What speaks for each candidate passage, before the kinds of support are fused."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from lorewell.index.bm25 import as_keys
from lorewell.search.candidates import Candidates, Probe

# What exact matches add to a fused score, which is about 1 for a good hit.
_NAME_ALONE = 1.5
_NAME_AMONG_WORDS = 0.4
_QUOTED = 1.0
_TERM_IN_A_ROW = 0.15
_AS_TYPED = 0.4


class Support(NamedTuple):
    similarity: float | None
    """Calibrated; None without a vector."""
    keywords: float
    """BM25."""
    thread: str = ""
    boosts: Mapping[str, float] = {}


def weigh(found: Candidates, probe: Probe, keys: Collection[int]) -> dict[int, Support]:
    similarities = found.similarities(probe, keys)
    scores = found.lexicon.weights(probe.query.terms, as_keys(keys)).sum(axis=0).tolist()
    return {key: Support(similarities.get(key), score) for key, score in zip(keys, scores, strict=True)}


def exact_matches(found: Candidates) -> dict[int, dict[str, float]]:
    """The index ignores case, punctuation and word endings; a passage that has them as typed too gains more."""
    query, gains = found.probe.query, dict[int, dict[str, float]]()

    def gain(key: int, name: str, amount: float, most: float = _NAME_ALONE) -> None:
        own = gains.setdefault(key, {})
        own[name] = min(own.get(name, 0) + amount, most)

    to_read = {key for keys in (*found.quoted.values(), found.defining) for key in keys if key in found.owners}
    passages = found.store.passages.load(to_read) if to_read else {}
    for terms, keys in found.phrases.items():
        for key in keys:
            gain(key, "phrase", _TERM_IN_A_ROW * max(terms.count(" "), 1), _QUOTED)
    for text, keys in found.quoted.items():
        for key in passages.keys() & keys:
            as_typed = " ".join(text.split()) in " ".join(passages[key].text.split())
            gain(key, "quotation", (_QUOTED + _AS_TYPED * as_typed) / len(found.quoted))
    for key in passages.keys() & found.defining:
        as_typed = any(f".{name}".endswith(f".{asked}") for name in passages[key].names for asked in query.names)
        gain(key, "definition", (_NAME_ALONE if query.is_name else _NAME_AMONG_WORDS) * (1 if as_typed else 0.25))
    return gains
