"""SciPy's sparse matrices give what their dense twins give, without being made dense."""

from typing import Any

import numpy as np
import pytest
import scipy.sparse
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

import fmc

ROWS = normalize(scipy.sparse.random(2500, 300, 0.04, "csr", random_state=0))


def shuffled(rows: Any) -> Any:
    """Each value as two halves, with each row's columns falling."""
    order = np.concatenate([np.arange(a, b)[::-1] for a, b in zip(rows.indptr[:-1], rows.indptr[1:], strict=True)])
    parts = (rows.data[order].repeat(2) / 2, rows.indices[order].repeat(2), 2 * rows.indptr)
    return scipy.sparse.csr_matrix(parts, rows.shape)


@pytest.mark.parametrize("layout", [scipy.sparse.csr_array, scipy.sparse.csc_matrix, scipy.sparse.dok_matrix, shuffled])
@pytest.mark.parametrize("estimator", [fmc.KMeans(7, max_iter=4), fmc.SOM((3, 3), max_iter=4, error="cosine")])
def test_the_codes_are_those_of_the_dense_twin(layout: Any, estimator: Any) -> None:
    weights = np.random.default_rng(1).uniform(0.5, 2, ROWS.shape[0])
    dense = estimator.fit(ROWS.toarray(), sample_weight=weights)
    labels, inertia, distances = dense.labels_, dense.inertia_, dense.transform(ROWS.toarray())
    given = layout(ROWS)
    count = given.nnz
    sparse = estimator.fit(given, sample_weight=weights)
    assert np.array_equal(sparse.labels_, labels)
    assert np.array_equal(sparse.predict(given), labels)
    assert sparse.inertia_ == pytest.approx(inertia, rel=1e-12)
    assert np.allclose(sparse.transform(given), distances, rtol=1e-12, atol=0)
    assert given.nnz == count


def test_a_million_columns_give_the_model_of_scikit_learn() -> None:
    wide = scipy.sparse.csr_matrix((ROWS.data, ROWS.indices * 3000, ROWS.indptr), (ROWS.shape[0], 1 << 20))
    start = np.asarray([wide[at::3].mean(axis=0).A1 for at in range(3)])
    ours = fmc.KMeans(3, init=start, max_iter=3, tol=0).fit(wide)
    theirs = KMeans(3, init=start, max_iter=3, tol=0).fit(wide)
    assert np.array_equal(ours.labels_, theirs.labels_)
    assert np.allclose(ours.cluster_centers_, theirs.cluster_centers_, rtol=0, atol=1e-14)


def test_infinity_is_refused_with_its_place() -> None:
    rows = ROWS.tolil()
    rows[1500, 7] = np.inf
    with pytest.raises(fmc.InputError, match="row 1501, column 8"):
        fmc.KMeans(2).fit(rows)
