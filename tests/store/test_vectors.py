import numpy as np
import pytest

pytestmark = pytest.mark.databases

SIZE = 6000


def unit(matrix):
    return (matrix / np.linalg.norm(matrix, axis=-1, keepdims=True)).astype(np.float32)


@pytest.fixture
def indexed(kb, inside, crowding):
    """Clustered vectors for passages 1 to SIZE, and queries from the same clusters."""
    rng = np.random.default_rng(1)
    topics = rng.normal(size=(60, 384))
    offset = crowding * rng.normal(size=384)
    matrix, queries = (unit(topics[rng.integers(60, size=n)] + rng.normal(size=(n, 384)) + offset) for n in (SIZE, 20))
    kb.put("".join(f"# {n}\nx\n" for n in range(SIZE)), id="n")
    store = inside(kb).store
    with store.transaction():
        space = store.vectors.create_space("test", 0, 1, matrix[:32].mean(axis=0))
        store.vectors.add(space, dict(enumerate(matrix, start=1)))
    return store, matrix, queries


def recall(store, matrix, queries, one_in):
    keys = np.arange(1, SIZE + 1, one_in)
    space = store.vectors.space("test", 384)
    recalls = []
    for query in queries:
        found = store.vectors.nearest(space, query, 10, keys if one_in > 1 else None)
        assert len(found) == 10
        assert list(found.values()) == pytest.approx([matrix[key - 1] @ query for key in found], abs=0.002)
        recalls.append(len(found.keys() & set(keys[np.argsort(-matrix[keys - 1] @ query)[:10]])) / 10)
    return np.mean(recalls)


@pytest.mark.parametrize("crowding", [0, 2], ids=["centred", "crowded to one side"])
@pytest.mark.one_case_on_postgres
def test_the_scan_agrees_with_exact_search_under_any_filter_and_sees_another_connections_removals(indexed, connect):
    for one_in, least in {1: 0.96, 2: 0.96, 6: 0.98, 100: 0.98}.items():
        assert recall(*indexed, one_in) >= least, one_in

    store, matrix, _ = indexed
    assert list(store.vectors.nearest(store.vectors.space("test", 384), matrix[4999], 1)) == [5000]
    connect().put("# 7\nx\n", id="n")
    assert list(store.vectors.nearest(store.vectors.space("test", 384), matrix[4999], 5)) == [8]
