"""The estimators against numpy and scikit-learn, and inside scikit-learn's own tools."""

import copy
import pickle
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sklearn.cluster
from conftest import Array, distances
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_clustering, check_estimator

import fmc


@pytest.mark.filterwarnings("ignore::fmc.FmcWarning", "ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", [fmc.SOM(), fmc.KMeans()], ids=repr)
def test_check_estimator(estimator: BaseEstimator) -> None:
    results = check_estimator(estimator)
    assert {each["check_name"] for each in results if each["status"] != "passed"} <= {"check_array_api_input"}


def test_a_map_with_a_code_for_each_group_is_a_clusterer() -> None:
    check_clustering("SOM", fmc.SOM((3,)))


def test_lloyd_agrees_with_scikit_learn(X: Array) -> None:
    weights = np.random.default_rng(0).uniform(0, 2, len(X))
    parameters = {"n_clusters": 3, "init": X[[0, 60, 120]], "max_iter": 100, "tol": 0}
    ours = fmc.KMeans(**parameters).fit(X, sample_weight=weights)
    theirs = sklearn.cluster.KMeans(**parameters).fit(X, sample_weight=weights)
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_, rtol=1e-12)
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)
    np.testing.assert_allclose(ours.transform(X), theirs.transform(X), atol=1e-10)
    np.testing.assert_allclose(ours.hits_, np.bincount(theirs.labels_, weights))
    assert ours.inertia_ == pytest.approx(theirs.inertia_, rel=1e-12)
    assert ours.score(X[::2]) == pytest.approx(theirs.score(X[::2]), rel=1e-12)
    assert ours.score(X, sample_weight=weights[::-1]) == pytest.approx(theirs.score(X, None, weights[::-1]), rel=1e-12)


def test_a_map_gives_arrays_for_plots(X: Array) -> None:
    som = fmc.SOM((4, 6), lattice="hex").fit(X)
    np.testing.assert_array_equal(som.labels_, distances(X, som.cluster_centers_).argmin(1))
    np.testing.assert_array_equal(som.hits_, np.bincount(som.labels_, minlength=24).reshape(4, 6))
    down, across = np.divmod(np.arange(24), 6)
    np.testing.assert_allclose(som.positions_, np.c_[down * 0.75**0.5, across + down % 2 / 2])
    neighbours = np.isclose(distances(som.positions_, som.positions_), 1)
    apart = distances(som.cluster_centers_, som.cluster_centers_)
    np.testing.assert_allclose(som.u_matrix_, np.mean(apart, axis=1, where=neighbours).reshape(4, 6))
    np.testing.assert_array_equal(som.decode([5, -1]), [som.cluster_centers_[5], [np.nan] * 4])


@pytest.mark.parametrize("width", [3, 20, 100])
@pytest.mark.parametrize(
    "estimator",
    [
        fmc.KMeans(100, init="random", max_iter=8, n_init=2),
        fmc.SOM(max_iter=8),
        fmc.SOM(max_iter=8, encoder="minimum-distortion"),
    ],
    ids=["k-means", "nearest", "minimum-distortion"],
)
def test_labels_found_with_trainings_bounds_are_those_of_a_new_search(estimator: BaseEstimator, width: int) -> None:
    random = np.random.default_rng(0)
    rows = (random.normal(size=(20_000, 6)) @ random.normal(size=(6, width))).astype(np.float32)
    np.testing.assert_array_equal(estimator.fit(rows).labels_, estimator.predict(rows))
    assert estimator.inertia_ == -estimator.score(rows)


def test_labels_and_clusters_name_the_codes_and_do_not_move_them(X: Array, iris: pd.DataFrame) -> None:
    som = fmc.SOM((5, 5), clusters={"type": "ward", "count": 3}).fit(X, labels=iris["species"])
    np.testing.assert_array_equal(som.cluster_centers_, fmc.SOM((5, 5)).fit(X).cluster_centers_)
    predicted = som.code_labels_.ravel()[som.labels_]
    assert set(predicted[:50]) == {"setosa"}
    assert som.evaluate(X[::2], labels=iris["species"][::2])["accuracy"] == np.mean((predicted == iris["species"])[::2])
    assert "accuracy" not in som.evaluate(X, sample_weight=np.ones(len(X)))
    assert set(som.code_clusters_.ravel()) == {0, 1, 2}
    assert not hasattr(som.set_params(clusters=None).fit(X), "code_labels_")


@pytest.mark.parametrize("classes", [[7, -1, 10], [0.5, 2.0, 1e-9], [True, False, True], ["NA", "?", "007"]], ids=str)
@pytest.mark.parametrize("hold", [list, np.array, pd.Series, pd.Categorical, pd.DataFrame, pl.Series, np.vstack])
def test_codes_labels_are_the_values_that_were_given(classes: list[object], hold: Callable[[object], object]) -> None:
    rows, labels = [[0], [1], [10], [11], [20], [21]], [each for each in classes for _ in range(2)]
    model = fmc.KMeans(3).fit(rows, labels=hold(labels))
    assert model.code_labels_[model.labels_].tolist() == labels
    assert (model.code_labels_.dtype == object) == isinstance(classes[0], str)
    assert model.evaluate([[2], [12], [22]], labels=hold(classes[:1] * 3))["accuracy"] == classes.count(classes[0]) / 3


@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_missing_label_has_no_vote(gap: object) -> None:
    assert fmc.KMeans(1).fit([[0], [1], [2]], labels=[gap, gap, "a"]).code_labels_.tolist() == ["a"]


@pytest.mark.parametrize("labels", ["species", [1, 2], np.ones((3, 2))])
def test_labels_of_another_shape_are_refused(labels: object) -> None:
    with pytest.raises(fmc.InputError, match=r"labels: has the shape .* each of 3 rows"):
        fmc.KMeans(1).fit([[0], [1], [2]], labels=labels)


def test_transforms_leave_the_centres_in_the_datas_units(X: Array) -> None:
    scaler = StandardScaler().fit(X)
    inside = fmc.SOM((3, 3), transforms="standardise").fit(X)
    outside = make_pipeline(StandardScaler(), fmc.SOM((3, 3))).fit(X)
    np.testing.assert_allclose(inside.cluster_centers_, scaler.inverse_transform(outside[-1].cluster_centers_))
    np.testing.assert_allclose(inside.transform(X), outside.transform(X))


def test_sigma_keeps_the_map_kohonens(X: Array) -> None:
    pipeline = fmc.SOM((3, 3), sigma=(2, 0.3)).fit(X).experiment_["pipeline"]
    assert pipeline["encoder"] == "nearest"
    assert (pipeline["kernels"][0]["sigma"]["from"], pipeline["kernels"][0]["sigma"]["to"]) == (2, 0.3)


def test_a_channels_encoder_weighs_what_may_be_received() -> None:
    rows = np.random.default_rng(0).normal(size=(2000, 1))
    quantiser = fmc.KMeans(8, kernel={"type": "binary-symmetric", "flip": 0.05}).fit(rows)
    flips = np.array([[(j ^ k).bit_count() for j in range(8)] for k in range(8)])
    costs = distances(rows, quantiser.cluster_centers_) ** 2 @ (0.05**flips * 0.95 ** (3 - flips))
    np.testing.assert_array_equal(quantiser.predict(rows), costs.argmin(1))
    assert quantiser.evaluate(rows)["snr"] == pytest.approx(10 * np.log10(rows.var() / costs.min(1).mean()))
    assert quantiser.experiment_["optimiser"]["restarts"] == 8
    quiet = quantiser.model_.replace({"pipeline.kernels.0.flip": 0})
    np.testing.assert_array_equal(quiet.predict(rows), distances(rows, quantiser.cluster_centers_).argmin(1))


def test_seeds(X: Array) -> None:
    def centres(random_state: object) -> bytes:
        return fmc.KMeans(random_state=random_state).fit(X).cluster_centers_.tobytes()

    assert centres(np.int64(5)) == centres(5) != centres(6)
    assert centres(np.random.RandomState(0)) == centres(np.random.RandomState(0))
    assert centres(None) != centres(None)


def test_grid_search_in_workers_finds_what_it_does_alone(X: Array) -> None:
    pipeline = make_pipeline(StandardScaler(), fmc.SOM(max_iter=5))
    grid = {"som__shape": [(2, 2), (4, 4)], "som__lattice": ["grid", "hex"]}
    alone, shared = (GridSearchCV(pipeline, grid, cv=2, n_jobs=n, error_score="raise").fit(X) for n in (1, 2))
    np.testing.assert_array_equal(shared.cv_results_["mean_test_score"], alone.cv_results_["mean_test_score"])
    assert shared.best_params_["som__shape"] == (4, 4)


def test_copies_outlive_the_original_and_the_jvm(X: Array) -> None:
    som = fmc.SOM((3, 3), max_iter=5).fit(X)
    labels, copies = som.labels_, [pickle.loads(pickle.dumps(som)), copy.deepcopy(som), copy.copy(som)]
    assert not hasattr(clone(som), "labels_")
    som.fit(X + 100)
    for restart in (lambda: None, fmc.shutdown):
        restart()
        for each in copies:
            np.testing.assert_array_equal(each.predict(X), labels)


def test_set_output(iris: pd.DataFrame) -> None:
    frame = iris.iloc[100:, :4]
    result = fmc.KMeans(2).set_output(transform="pandas").fit_transform(frame)
    assert list(result.columns) == ["kmeans0", "kmeans1"]
    assert result.index.equals(frame.index)


def test_a_notebook_shows_the_report_of_the_training_rows(X: Array) -> None:
    som = fmc.SOM((3, 3))
    assert "fmc report" not in som._repr_html_() + som._repr_mimebundle_()["text/html"]
    assert som.fit(X)._repr_mimebundle_()["text/html"].startswith('<iframe title="fmc report"')
    assert '"rows":150' in som.report().html
    assert '"rows":50' in som.report(X[:50]).html
    assert '"rows":150' not in pickle.loads(pickle.dumps(som)).report().html


def test_notes_are_warnings_at_the_callers_line() -> None:
    with pytest.warns(fmc.FmcWarning, match="1 of the 3 codes are unused") as caught:
        fmc.KMeans(3).fit_transform([[0], [1], [1]])
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (fmc.KMeans(0), r"^n_clusters \(pipeline.lattice.size\): must"),
        (fmc.KMeans(2.5), "pipeline.lattice.size"),
        (fmc.KMeans(max_iter=-1), "^max_iter"),
        (fmc.KMeans(optimiser={"epochs": -1}), "^optimiser.epochs"),
        (fmc.KMeans(tol=float("nan")), "NaN"),
        (fmc.KMeans(3, init=np.zeros((2, 4))), "give 3 vectors of 4"),
        (fmc.KMeans(2, init=np.full((2, 4), np.inf)), "missing or huge"),
        (fmc.KMeans(n_threads=0), "threads"),
        (fmc.KMeans(plugins="absent.jar"), "absent.jar: does not exist"),
        (fmc.SOM(kernel="gausian"), "gaussian"),
        (fmc.SOM(kernel="bubble", sigma=1), "sigma"),
        (fmc.SOM(error=abs), "cannot be part of an experiment"),
    ],
)
def test_a_bad_parameter_is_a_value_error(estimator: fmc.SOM | fmc.KMeans, message: str, X: Array) -> None:
    with pytest.raises(fmc.InputError, match=message):
        estimator.fit(X)
    with pytest.raises(NotFittedError):
        estimator.predict(X)


@pytest.mark.parametrize("codes", [[3], [-2], [2**32], [0.5], [np.nan], ["1"], [[0, 1]]])
def test_bad_codes_are_refused(codes: list[object], X: Array) -> None:
    with pytest.raises(fmc.InputError, match="codes"):
        fmc.KMeans(3).fit(X).decode(codes)


@pytest.mark.skipif(not Path("/etc/OpenCL/vendors/pocl.icd").exists(), reason="PoCL is not installed")
def test_the_gpu_engine_gives_the_local_model(X: Array) -> None:
    local = fmc.SOM((5, 4)).fit(X)
    on_device = fmc.SOM((5, 4), engine={"type": "gpu", "device": "cpu"}).fit(X)
    assert on_device.experiment_["engine"]["type"] == "gpu"
    np.testing.assert_array_equal(on_device.cluster_centers_, local.cluster_centers_)
    np.testing.assert_array_equal(on_device.predict(X), local.labels_)


@pytest.mark.parametrize("named", [False, True])
def test_clusters_are_scored_against_labels_that_training_did_not_have(iris: pd.DataFrame, named: bool) -> None:
    rows = iris.iloc[:, :4] if named else iris.iloc[:, :4].to_numpy()
    som = fmc.SOM((4, 4), clusters={"type": "ward", "count": 3}).fit(rows)
    expected = adjusted_rand_score(iris["species"], som.code_clusters_.ravel()[som.labels_])
    assert som.evaluate(rows, labels=iris["species"])["adjustedRandIndex"] == pytest.approx(expected, rel=1e-12)
    assert "adjustedRandIndex" not in som.evaluate(rows)
