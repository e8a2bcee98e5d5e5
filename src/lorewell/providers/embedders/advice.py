"""Suggesting the multilingual embedder, for a store whose prose the English default serves badly."""

from collections import Counter

from lorewell.core.settings import DEFAULT_EMBEDDER, Settings, config_path
from lorewell.core.types import KINDS, Filter
from lorewell.providers.embedders import torch_model
from lorewell.store import Store
from lorewell.store.samples import sample_texts
from lorewell.text.languages import language_of
from lorewell.text.natural_languages import ENGLISH, language_of_prose

_PROSE = Filter(kinds=tuple(kind for kind in KINDS if kind not in ("code", "errors", "commits")))
_SAMPLED_ITEMS = 200
_SAMPLED_CHARS = 4_000
_LEAST_SHARE = 0.2
_LEAST_ITEMS = 3


def multilingual_advice(settings: Settings, store: Store) -> str:
    """Say what to set and install if the embedder is the default and much of the prose is not English, or else ""."""
    if settings.embedder != DEFAULT_EMBEDDER:
        return ""
    languages = _count_languages(store)
    sampled = languages.total()
    del languages[ENGLISH]
    others = languages.total()
    if others < _LEAST_ITEMS or others < _LEAST_SHARE * sampled:
        return ""

    commonest = languages.most_common(1)[0][0].title()
    sentences = [
        f"Of {sampled} notes and documents that were sampled, {others} are not in English, but most often {commonest}.",
        "The embedder knows only English, so search finds them by their words but hardly by meaning.",
        f'Put `embedder = "multilingual"` in `{config_path()}`, or set `LOREWELL_EMBEDDER=multilingual`.',
    ]
    if settings.embedder_url:
        sentences.append("Remove the setting `embedder_url`.")
    if not torch_model.is_installed():
        sentences.append(torch_model.HOW_TO_INSTALL)
    sentences.append("Then restart any server, or run `lorewell worker --once`, to embed everything again.")
    return " ".join(sentences)


def _count_languages(store: Store) -> Counter[str]:
    """Count a sample of the items that are not code, by their language."""
    languages: Counter[str] = Counter()
    for sample in sample_texts(store.scope, _PROSE, count=_SAMPLED_ITEMS, chars=_SAMPLED_CHARS):
        is_code = language_of(sample.content_type) is not None
        if sample.text.strip() and not is_code:
            languages[language_of_prose(sample.text)] += 1
    return languages
