"""Every kind of array and frame gives the model of the same numbers in a plain array."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import Array, Start, distances, output

import fmc

ROWS = np.random.default_rng(0).integers(0, 100, (2500, 3)).astype(float)
NAMES = ["a", "b", "c"]
GAPS = np.where(np.random.default_rng(1).random(ROWS.shape) < 0.1, np.nan, ROWS)


def fit(data: Any, **parameters: Any) -> fmc.KMeans:
    return fmc.KMeans(4, init=ROWS[:4], max_iter=3, **parameters).fit(data)


def frame(rows: Array) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=NAMES)


def mapped(rows: Array) -> Array:
    np.save("rows.npy", rows)
    return np.load("rows.npy", mmap_mode="r")


WHOLE: dict[str, Callable[[Array], Any]] = {
    "lists": lambda rows: rows.tolist(),
    "fortran": np.asfortranarray,
    "strided": lambda rows: np.repeat(rows[::-1], 2, axis=1)[::-1, ::2],
    "read-only map": mapped,
    **{name: lambda rows, name=name: rows.astype(name) for name in ("u1", "i8", "f2", "f4", ">f8", "g", "O")},
    "records": lambda rows: frame(rows).to_records(index=False),
    "dict": lambda rows: dict(zip(NAMES, rows.T, strict=True)),
    "pandas": frame,
    "pandas, mixed": lambda rows: frame(rows).astype({"a": "i1", "b": "f4"}).set_axis(np.arange(len(rows))[::-1]),
    "pandas, decimal": lambda rows: frame(rows).map(Decimal),
    "pandas, sparse": lambda rows: frame(rows).astype(pd.SparseDtype(float, 0)),
    "polars": lambda rows: pl.DataFrame(rows, NAMES).cast({"a": pl.Int64, "b": pl.Decimal(9, 2)}),
    "polars, lazy": lambda rows: pl.LazyFrame(rows, NAMES),
}
GAPPED: dict[str, Callable[[Array], Any]] = {
    "masked": lambda rows: np.ma.masked_equal(np.nan_to_num(rows, nan=-1).astype(int), -1),
    "none": lambda rows: np.where(np.isnan(rows), None, rows),
    "pandas": lambda rows: frame(rows).astype({"a": "Int64", "b": "Float32"}),
    "pandas, objects": lambda rows: frame(rows).astype("Int64").astype(object),
    "polars": lambda rows: pl.DataFrame(rows, NAMES, nan_to_null=True).cast({"a": pl.UInt8}),
}


@pytest.mark.parametrize(
    ("rows", "convert"),
    [pytest.param(ROWS, convert, id=name) for name, convert in WHOLE.items()]
    + [pytest.param(GAPS, convert, id=f"gaps, {name}") for name, convert in GAPPED.items()],
)
def test_the_same_numbers_give_the_same_model(rows: Array, convert: Callable[[Array], Any]) -> None:
    expected, found = fit(rows), fit(convert(rows))
    np.testing.assert_allclose(found.model_.branches[0].vectors, expected.cluster_centers_, rtol=1e-13)
    np.testing.assert_array_equal(found.predict(convert(rows)), expected.labels_)


def test_a_gap_is_left_out_of_distances() -> None:
    model = fit(GAPS)
    rows = np.array([[1, np.nan, 3], [np.nan] * 3])
    expected = distances(rows[:1, ::2], model.cluster_centers_[:, ::2]) * 1.5**0.5
    np.testing.assert_allclose(model.transform(rows), [expected[0], [np.nan] * 4])
    assert model.predict(rows).tolist() == [expected.argmin(), -1]


@pytest.mark.parametrize("encoder", ["nearest", "minimum-distortion"])
def test_a_row_alone_gets_the_code_that_it_gets_among_others(encoder: str) -> None:
    som = fmc.SOM((4, 4), encoder=encoder, max_iter=3).fit(GAPS)
    assert [som.predict(row[None])[0] for row in GAPS[:200]] == som.labels_[:200].tolist()


def test_float32_stays_float32_through_many_parts() -> None:
    rows = np.random.default_rng(0).random((9000, 300), np.float32)
    model = fmc.KMeans(300, init="random", max_iter=1).fit(rows)
    found = model.transform(rows)
    assert (model.cluster_centers_.dtype, found.dtype, model.decode([0]).dtype) == (np.float32,) * 3
    np.testing.assert_allclose(found[::97], distances(rows[::97], model.model_.branches[0].vectors), rtol=1e-6)
    np.testing.assert_array_equal(found[np.arange(len(rows)), model.labels_], found.min(1))


def test_no_column_or_value_is_second_guessed() -> None:
    table = pd.DataFrame({"id": range(40), "class": [0, 1] * 20, "depth": [-9999, 1, 2, 3] * 10, "flag": True})
    table.loc[40] = [*table.iloc[:, :3].sum(), True]
    np.testing.assert_allclose(fmc.KMeans(1).fit(table).cluster_centers_[0], table.astype(float).mean())


@pytest.mark.parametrize("library", [pd.DataFrame, pl.from_pandas], ids=["pandas", "polars"])
def test_new_columns_are_matched_by_name(library: Callable[[pd.DataFrame], Any]) -> None:
    model = fit(library(frame(ROWS)))
    assert model.feature_names_in_.tolist() == NAMES
    shuffled = frame(ROWS).assign(other=1.0)[["c", "other", "a", "b"]]
    np.testing.assert_array_equal(model.predict(library(shuffled)), model.labels_)
    np.testing.assert_array_equal(model.predict(ROWS), model.labels_)
    with pytest.raises(fmc.InputError, match='has no column "b"'):
        model.predict(library(frame(ROWS).rename(columns={"b": "B"})))
    with pytest.raises(fmc.InputError, match="X has 2 features"):
        model.predict(ROWS[:, :2])


def test_names_that_are_numbers_are_names_too() -> None:
    years = pd.DataFrame(ROWS, columns=[2001, 2002, 2003])
    model = fit(years)
    np.testing.assert_array_equal(model.predict(years[[2003, 2001, 2002]]), model.labels_)


def test_a_column_may_share_the_weights_name() -> None:
    table, weights = frame(ROWS).rename(columns={"a": "sample_weight"}), ROWS[:, 1]
    model = fmc.KMeans(1).fit(table, sample_weight=weights)
    np.testing.assert_allclose(model.cluster_centers_[0], np.average(ROWS, 0, weights))
    assert model.score(table) == pytest.approx(-np.square(ROWS - model.cluster_centers_).sum())


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame({"x": [1, 2, 3], "kind": ["é", None, "b"]}),
        pd.DataFrame({"x": [1, 2, 3], "kind": pd.Categorical(["é", None, "b"])}),
        pl.DataFrame({"x": [1, 2, 3], "kind": ["é", None, "b"]}, {"x": pl.Int64, "kind": pl.Categorical}),
    ],
)
def test_text_is_refused_until_it_is_one_hot(table: Any) -> None:
    with pytest.raises(fmc.InputError, match=r'"kind" holds text.*one-hot'):
        fmc.KMeans(1).fit(table)
    model = fmc.KMeans(1, transforms={"type": "one-hot", "columns": ["kind"]}).fit(table)
    (branch,) = model.model_.branches
    assert dict(zip(branch.columns, branch.vectors[0], strict=True)) == {"x": 2, "kind=b": 0.5, "kind=é": 0.5}
    assert model.predict(table).tolist() == [0, 0, 0]


def test_text_that_spells_a_gap_is_a_value_as_in_pandas() -> None:
    table = pd.DataFrame({"region": ["NA", "EU", "NA", "?", "null", "NA", "EU", "NA"]})
    model = fmc.KMeans(1, transforms={"type": "one-hot", "columns": ["region"]}).fit(table)
    (branch,) = model.model_.branches
    shares = pd.get_dummies(table, prefix_sep="=").mean().to_dict()
    assert dict(zip(branch.columns, branch.vectors[0], strict=True)) == shares
    assert model.predict(table).tolist() == [0] * 8
    model.set_params(transforms={"type": "one-hot", "columns": ["region"], "missing": ["?"]}).fit(table)
    assert model.predict(table).tolist() == [0, 0, 0, -1, 0, 0, 0, 0]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (frame(ROWS).assign(b=lambda rows: np.where(rows.index == 2000, np.inf, 1)), r"row 2001, column 2 \(b\)"),
        (frame(ROWS).assign(b="1"), '"b" holds text'),
        (frame(ROWS).assign(b=pd.Timestamp(2020, 1, 1)), '"b" holds text'),
        (frame(ROWS).assign(b=1j), '"b" holds lists or complex'),
        (frame(ROWS).assign(b=list(ROWS)), '"b" holds lists'),
        (frame(ROWS[:0]), "empty"),
        ({"a": [1], "b": [1, 2], "c": [1]}, "shapes"),
        (ROWS[0], "Reshape"),
    ],
)
def test_bad_rows_are_value_errors(data: Any, message: str) -> None:
    model = fit(frame(ROWS))
    for use in (fit, model.predict):
        with pytest.raises(ValueError, match=message):
            use(data)
    np.testing.assert_array_equal(model.predict(ROWS), model.labels_)


def test_a_bad_weight_is_placed() -> None:
    with pytest.raises(fmc.InputError, match=r"row 3.*weight is -1"):
        fmc.KMeans(1).fit([[1], [2], [3]], sample_weight=[1, 1, -1])


def test_an_array_larger_than_the_heap_streams(start: Start) -> None:
    script = """
        import os, numpy as np, fmc
        os.environ["JAVA_OPTS"] += " -Xmx96m"
        rows = np.broadcast_to(np.arange(500_000, dtype="f4")[:, None] % 2, (500_000, 64))
        model = fmc.KMeans(2, init=rows[:2], max_iter=1).fit(rows)
        print(model.hits_, (model.predict(rows) == rows[:, 0]).all())
    """
    assert output(start(script)) == "[250000 250000] True\n"
