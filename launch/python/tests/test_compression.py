"""Product and residual quantisers, against numpy."""

import numpy as np
import pytest
from conftest import Array, distances
from scipy import sparse
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

import fmc
from fmc.compression import Compressor


@pytest.mark.filterwarnings("ignore::fmc.FmcWarning", "ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", [fmc.ProductQuantiser(1, 3), fmc.ResidualQuantiser(2, 3)], ids=repr)
def test_check_estimator(estimator: Compressor) -> None:
    reason = "the random start depends on the rows' order"
    failing = {f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in ("dense", "sparse")}
    failing |= {f"check_estimator_sparse_{kind}": "a row has several codes" for kind in ("array", "matrix")}
    check_estimator(estimator, expected_failed_checks=failing)


@pytest.mark.parametrize(
    "estimator",
    [fmc.ProductQuantiser(2, 8), fmc.ProductQuantiser(2, 8, rotate=True), fmc.ResidualQuantiser(2, 8)],
    ids=repr,
)
def test_sparse_rows_get_the_codes_of_their_dense_twins(estimator: Compressor, X: Array) -> None:
    dense = np.maximum(X - np.median(X), 0)
    expected = clone(estimator).fit(dense).codes_
    for rows in (sparse.csr_array(dense), sparse.coo_matrix(dense)):
        np.testing.assert_array_equal(estimator.fit(rows).encode(rows), expected)


def test_each_codebook_takes_the_nearest_vector_in_its_columns(X: Array) -> None:
    product = fmc.ProductQuantiser(3, 8).fit(X)
    codes = product.encode(X)
    assert codes.dtype == np.uint8
    assert np.isnan(product.codebooks_[1:, :, 1]).all()
    parts = []
    for b, columns in enumerate(np.array_split(X, 3, axis=1)):
        codebook = product.codebooks_[b, :, : columns.shape[1]]
        parts.append(codebook[codes[:, b]])
        np.testing.assert_allclose(np.linalg.norm(columns - parts[-1], axis=1), distances(columns, codebook).min(1))
    np.testing.assert_array_equal(product.decode(codes), np.hstack(parts))
    assert product.encode(np.full((1, 4), np.nan)).tolist() == [[-1, -1, -1]]


@pytest.mark.parametrize("estimator", [fmc.ProductQuantiser(2, 8, rotate=True), fmc.ResidualQuantiser(2, 8)], ids=repr)
def test_vectors_add_up_and_beat_a_plain_product(estimator: Compressor, X: Array) -> None:
    codes = estimator.fit(X).codes_
    rows = estimator.codebooks_[np.arange(2), codes].sum(1)
    np.testing.assert_allclose(estimator.decode(codes), rows)
    assert np.square(X - rows).sum() == pytest.approx(estimator.inertia_)
    assert estimator.inertia_ < fmc.ProductQuantiser(2, 8).fit(X).inertia_
    np.testing.assert_array_equal(estimator.hits_[1], np.bincount(codes[:, 1], minlength=8))

    estimator.save("model.fmc")
    loaded = fmc.load("model.fmc")
    assert type(loaded) is type(estimator)
    np.testing.assert_array_equal(loaded.predict(X), codes)
    np.testing.assert_array_equal(clone(loaded).fit(X).codebooks_, estimator.codebooks_)


def test_the_beam_may_be_changed_after_training(X: Array) -> None:
    residual = fmc.ResidualQuantiser(2, 8, beam=8).fit(X)
    first, second = residual.codebooks_
    best = distances(X, (first[:, None] + second).reshape(64, -1)).argmin(1)
    np.testing.assert_array_equal(residual.encode(X) @ [8, 1], best)
    greedy = distances(X, first).argmin(1)
    assert (greedy != best // 8).any()
    np.testing.assert_array_equal(residual.set_params(beam=1).encode(X)[:, 0], greedy)
    residual.save("model.fmc")
    np.testing.assert_array_equal(fmc.load("model.fmc").predict(X)[:, 0], greedy)


def test_each_rotated_codebook_lies_in_its_own_columns(X: Array) -> None:
    product = fmc.ProductQuantiser(2, 4, rotate=True).fit(X)
    assert product.rotation_ is not None
    np.testing.assert_allclose(product.codebooks_[0] @ product.rotation_[:, 2:], 0, atol=1e-12)


def test_too_many_codebooks_are_refused_by_name(X: Array) -> None:
    with pytest.raises(fmc.InputError, match=r"n_codebooks .* cannot share 4 columns"):
        fmc.ProductQuantiser().fit(X)
