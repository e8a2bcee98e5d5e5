"""Making one vector of the vectors of a text's tokens, in each way that sentence-transformers has."""

from collections.abc import Sequence

import numpy as np

from lorewell.providers.embedders.base import Floats

MODES = ("cls", "lasttoken", "max", "mean", "mean_sqrt_len_tokens", "weightedmean")


def pool(tokens: Floats, modes: Sequence[str], skipped: int) -> Floats:
    """Pool a matrix with a row for each token in each of some ways, and join the results.

    The first `skipped` tokens are a prompt's, and are left out. The last token always counts.
    """
    skipped = min(skipped, len(tokens) - 1)
    return np.concatenate([_pool_one_way(tokens[skipped:], mode, skipped) for mode in modes])


def _pool_one_way(tokens: Floats, mode: str, skipped: int) -> Floats:
    vector: Floats
    if mode == "cls":
        vector = tokens[0]
    elif mode == "lasttoken":
        vector = tokens[-1]
    elif mode == "max":
        vector = tokens.max(axis=0)
    elif mode == "mean_sqrt_len_tokens":
        vector = tokens.sum(axis=0) / np.sqrt(len(tokens))
    elif mode == "weightedmean":
        positions = np.arange(len(tokens)) + skipped + 1
        vector = np.average(tokens, axis=0, weights=positions)
    else:
        vector = tokens.mean(axis=0)
    return vector
