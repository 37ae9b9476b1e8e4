"""Arrays and frames as tables that Java reads a few megabytes at a time. fmc.python.PythonSheet is the other side."""

from __future__ import annotations

import math
import numbers
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fmc.errors import InputError

_FLOAT32 = np.dtype(np.float32)
_FLOAT64 = np.dtype(np.float64)

Kind = np.dtype[Any] | None
"""The narrowest floats that hold a column, or None if it is text."""


class Columns(ABC):
    """Rows in named or unnamed columns, each of numbers or of text."""

    rows: int
    names: list[str] | None
    kinds: list[Kind]

    def shape(self) -> tuple[int, ...]:
        return self.rows, len(self.kinds)

    @abstractmethod
    def numbers(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        """Some columns of numbers, with NaN where a value is missing."""

    @abstractmethod
    def cells(self, rows: slice, column: int) -> Sequence[object]:
        """One column's values, with None or NaN where one is missing."""


def _kind(dtype: np.dtype[Any], name: str, cells: ArrayLike = ()) -> Kind:
    """A column of objects holds numbers if every one of its cells that has a value does."""
    if dtype.kind in "biuf":
        return _FLOAT32 if np.can_cast(dtype, _FLOAT32) else _FLOAT64
    types = set(map(type, np.asarray(cells, object))) - {type(None)} if dtype.kind == "O" else {dtype.type}
    if any(issubclass(each, list | tuple | dict | np.ndarray | complex | np.complexfloating) for each in types):
        raise _unusable(name)
    real = dtype.kind == "O" and all(issubclass(each, numbers.Real | Decimal | np.bool_) for each in types)
    return _FLOAT64 if real else None


def _unusable(name: str) -> InputError:
    return InputError(f"data: {name} holds lists or complex numbers; give each real number a column of its own")


def _is_masked(values: object) -> bool:
    return isinstance(values, np.ma.MaskedArray)


def _filled(values: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    return np.ma.filled(values.astype(dtype), np.nan) if _is_masked(values) else np.asarray(values, dtype)


class _Array(Columns):
    """As in a .npy file, the first axis counts rows, and the others are flattened into the cells of a field."""

    def __init__(self, data: Any) -> None:
        array = data if _is_masked(data) else np.asarray(data)
        if array.ndim == 0:
            raise TypeError(f"the data must be an array, a sparse matrix or a frame, not {type(data).__name__}")
        kind = _kind(array.dtype, "the array", array.reshape(-1) if array.dtype.kind == "O" else ())
        if kind is None:
            raise InputError("data: the array holds text; give numbers, or a frame with named columns")
        self._array = array
        self.rows, self.names, self.kinds = len(array), None, [kind] * math.prod(array.shape[1:])

    def shape(self) -> tuple[int, ...]:
        return tuple(self._array.shape)

    def numbers(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        return _filled(self._array[rows].reshape(-1, len(self.kinds))[:, columns], dtype)

    def cells(self, rows: slice, column: int) -> Sequence[object]:
        return list(self._array[rows].reshape(-1, len(self.kinds))[:, column].tolist())


class _Sparse(Columns):
    """One of SciPy's sparse matrices or arrays, in any layout. Its zeros never cross to Java."""

    def __init__(self, data: Any) -> None:
        if data.ndim != 2:
            raise InputError(f"data: the sparse array has the shape {data.shape}; give it two dimensions")
        self.matrix = data.tocsr()
        self.rows, self.names, self.kinds = data.shape[0], None, [_kind(data.dtype, "the matrix")] * data.shape[1]

    def numbers(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        return np.asarray(self.matrix[rows][:, columns].toarray(), dtype)

    def cells(self, rows: slice, column: int) -> Sequence[object]:
        return list(self.numbers(rows, [column], _FLOAT64).ravel().tolist())

    def entries(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> list[NDArray[Any]]:
        """Where each row starts, the entries' columns and their values. The columns rise, and none is there twice."""
        part = self.matrix[rows]
        part = (part if columns == slice(0, len(self.kinds)) else part[:, columns]).astype(dtype)
        part.sum_duplicates()
        return [part.indptr.astype(np.int32), part.indices.astype(np.int32, copy=False), part.data]


def is_sparse(data: object) -> bool:
    return bool((scipy := sys.modules.get("scipy.sparse")) and scipy.issparse(data))


class _Named(Columns):
    """A mapping from names to columns."""

    def __init__(self, data: Mapping[Any, ArrayLike]) -> None:
        self._columns = [np.asanyarray(column) for column in data.values()]
        shapes = {column.shape for column in self._columns}
        if len(shapes) != 1 or self._columns[0].ndim != 1:
            raise InputError(f"data: the columns have the shapes {sorted(shapes)}; give each one value for each row")
        self.rows, self.names = len(self._columns[0]), [str(name) for name in data]
        self.kinds = [_kind(each.dtype, f'"{name}"', each) for name, each in zip(data, self._columns, strict=True)]

    def numbers(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        chosen = self._columns[columns] if isinstance(columns, slice) else [self._columns[c] for c in columns]
        return np.stack([_filled(column[rows], dtype) for column in chosen], axis=1)

    def cells(self, rows: slice, column: int) -> Sequence[object]:
        return list(self._columns[column][rows].tolist())


class _Pandas(Columns):
    """Its index is no column. Categories are text, even if they are numbers."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame
        self.rows, self.names = len(frame), [str(name) for name in frame.columns.tolist()]
        dtypes = frame.dtypes.tolist()
        self._plain = all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in dtypes)
        self.kinds = [self._kind(c, dtype) for c, dtype in enumerate(dtypes)]

    def _kind(self, column: int, dtype: Any) -> Kind:
        plain = getattr(dtype, "numpy_dtype", dtype)
        if not isinstance(plain, np.dtype):
            sparse = isinstance(dtype, sys.modules["pandas"].SparseDtype)
            return _kind(dtype.subtype, "a sparse column") if sparse else None
        cells = self._frame.iloc[:, column].dropna() if plain.kind == "O" else ()
        return _kind(plain, f'"{self._frame.columns[column]}"' if plain.kind in "Oc" else "", cells)

    def numbers(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        part = self._frame if rows == slice(0, self.rows) else self._frame.iloc[rows]
        part = part if columns == slice(0, len(self.kinds)) else part.iloc[:, columns]
        if self._plain:
            return np.asarray(part.to_numpy(dtype))
        return np.stack([column.to_numpy(dtype, na_value=np.nan) for _, column in part.items()], axis=1)

    def cells(self, rows: slice, column: int) -> Sequence[object]:
        part = self._frame.iloc[rows, column].astype(object)
        return list(part.where(part.notna(), None).tolist())


class _Polars(Columns):
    def __init__(self, frame: Any) -> None:
        self._frame, self._polars = frame, sys.modules["polars"]
        self.rows, self.names = frame.height, frame.columns
        self.kinds = [self._kind(name, dtype) for name, dtype in zip(frame.columns, frame.dtypes, strict=True)]

    def _kind(self, name: str, dtype: Any) -> Kind:
        pl = self._polars
        if dtype.is_nested():
            raise _unusable(f'"{name}"')
        if dtype in (pl.Float32, pl.Int8, pl.Int16, pl.UInt8, pl.UInt16, pl.Boolean, pl.Null):
            return _FLOAT32
        return _FLOAT64 if dtype.is_numeric() else None

    def numbers(self, rows: slice, columns: slice | list[int], dtype: np.dtype[Any]) -> NDArray[Any]:
        wanted = self._polars.Float32 if dtype == _FLOAT32 else self._polars.Float64
        part = self._frame[rows, columns]
        return np.asarray((part if set(part.dtypes) == {wanted} else part.cast(wanted)).to_numpy(order="c"))

    def cells(self, rows: slice, column: int) -> Sequence[object]:
        return list(self._frame.to_series(column)[rows].to_list())


def frame_columns(data: Any) -> Columns | None:
    """The columns of anything that names them, or else None. It imports no library that the caller has not."""
    if isinstance(data, np.ndarray):
        return _Named({name: data[name] for name in data.dtype.names}) if data.dtype.names else None
    if (pandas := sys.modules.get("pandas")) and isinstance(data, pandas.DataFrame):
        return _Pandas(data)
    if (polars := sys.modules.get("polars")) and isinstance(data, polars.DataFrame | polars.LazyFrame):
        return _Polars(data.collect() if isinstance(data, polars.LazyFrame) else data)
    if hasattr(data, "column_names"):
        return _Named({name: data[name] for name in data.column_names})
    # One of SciPy's sparse matrices is a dict too.
    return _Named(data) if isinstance(data, Mapping) and not is_sparse(data) else None


def columns_of(data: Any) -> Columns:
    if is_sparse(data):
        return _Sparse(data)
    return data if isinstance(data, Columns) else frame_columns(data) or _Array(data)


def _text(cell: object) -> str:
    """A cell as a CSV file would have it."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(int(cell) if cell.is_integer() else cell)
    return "" if cell is None else str(cell)


def _one_for_each_row(labels: Any, rows: int) -> Sequence[object]:
    """The values of a list, a series, or a frame or an array of one column."""
    columns = frame_columns(labels.to_frame() if hasattr(labels, "to_frame") else labels)
    if columns is None:
        array = np.asanyarray(labels, None if hasattr(labels, "dtype") else object)
        columns, shape = _Named({"labels": np.ravel(array)}), array.shape
    else:
        shape = columns.shape()
    if shape not in ((rows,), (rows, 1)):
        raise InputError(f"labels: has the shape {shape}; give one value for each of {rows} rows")
    return columns.cells(slice(0, rows), 0)


class Table:
    """Some columns, and after them any label and any weight for each row."""

    def __init__(self, data: Any, weights: ArrayLike | None = None, labels: Any = None) -> None:
        self.columns = columns_of(data)
        rows = self.columns.rows
        self._weights = None if weights is None else np.asarray(weights, np.float64)
        if self._weights is not None and self._weights.ndim == 0:
            self._weights = np.full(rows, self._weights)
        if self._weights is not None and self._weights.shape != (rows,):
            raise InputError(f"sample_weight: has the shape {self._weights.shape}; give one for each of {rows} rows")
        self._labels: list[str] | None = None
        self.classes: dict[str, object] = {}
        """The distinct labels, by the text that Java knows them by."""
        if labels is not None:
            values = _one_for_each_row(labels, rows)
            self._labels = [_text(value) for value in values]
            self.classes = dict(zip(self._labels, values, strict=True))
            self.classes.pop("", None)

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of results: float32 if that holds every column of numbers."""
        return _FLOAT64 if any(kind is _FLOAT64 for kind in self.columns.kinds) else _FLOAT32

    def description(self) -> dict[str, object]:
        return {
            "shape": self.columns.shape(),
            "names": self.columns.names,
            "texts": [c for c, kind in enumerate(self.columns.kinds) if kind is None],
            "entries": self.columns.matrix.nnz if isinstance(self.columns, _Sparse) else None,
            "label": self._labels is not None,
            "weight": self._weights is not None,
        }

    def part(self, want: Mapping[str, Any]) -> tuple[dict[str, object], list[NDArray[Any]]]:
        """The reply to Java's request for some rows: a header with the texts, then the numbers and the weights."""
        rows = slice(*want["want"])
        runs = [range(*run) for run in want["numbers"]]
        dtype = self._precision([column for run in runs for column in run])
        arrays: list[NDArray[Any]] = []
        if runs:
            chosen = slice(runs[0].start, runs[0].stop) if len(runs) == 1 else [c for run in runs for c in run]
            if isinstance(self.columns, _Sparse):
                arrays += self.columns.entries(rows, chosen, dtype)
            else:
                arrays.append(self.columns.numbers(rows, chosen, dtype))
        if want["weight"] >= len(self.columns.kinds) and self._weights is not None:
            arrays.append(self._weights[rows])
        elif want["weight"] >= 0:
            self._precision([want["weight"]])
            arrays.append(self.columns.numbers(rows, [want["weight"]], _FLOAT64))
        texts = [self._texts(rows, column) for column in want["texts"]]
        return {"float32": dtype == _FLOAT32, "texts": texts}, arrays

    def _precision(self, columns: list[int]) -> np.dtype[Any]:
        kinds, names = self.columns.kinds, self.columns.names
        for column in columns:
            if kinds[column] is None and names is not None:
                raise InputError(f'data: "{names[column]}" holds text, where numbers are needed; convert the column')
        return _FLOAT64 if any(kinds[column] is _FLOAT64 for column in columns) else _FLOAT32

    def _texts(self, rows: slice, column: int) -> list[str]:
        if column == len(self.columns.kinds) and self._labels is not None:
            return self._labels[rows]
        return [_text(cell) for cell in self.columns.cells(rows, column)]
