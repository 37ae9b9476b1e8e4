"""`ProductQuantiser` and `ResidualQuantiser`, which give each row a code from each of several codebooks."""

from __future__ import annotations

import io
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.utils import Tags

from fmc._process import Json
from fmc._settings import Plugins
from fmc._table import Table
from fmc.estimators import Quantiser, Stage, _given, _parameters, _spelled_out, fitted_as
from fmc.model import Model


class Compressor(Quantiser):
    """What `ProductQuantiser` and `ResidualQuantiser` share. `transform` encodes, and `inverse_transform` decodes.

    `fmc.estimators.Quantiser` describes the parameters that are not here, and `inertia_`, `n_iter_`, `history_`,
    `experiment_` and `model_`. The error is always the Euclidean one.

    Parameters:
        n_codebooks: the number of codebooks, and so of each row's codes.
        n_codes: the number of codes in each.
        lattice: a map, such as `{"type": "grid", "shape": [16, 16]}`, in place of `n_codes` codes with no order.

    Attributes:
        codebooks_: the array that `fmc export` writes: codebooks by codes by columns, in float32 if the data was.
        codes_: the training rows' codes.
        hits_: the number of each code's training rows, or their total weight, with a row for each codebook.
    """

    n_codebooks: int
    n_codes: int
    lattice: Stage | None
    error = None
    clusters = None

    @abstractmethod
    def _coupling(self) -> Stage:
        """What joins the codebooks."""

    def _pipeline(self) -> Json:
        lattice = self.lattice or {"type": "set", "size": self.n_codes}
        return {"branches": self.n_codebooks, "lattice": lattice, "coupling": self._coupling()}

    def _adopt_codebooks(self, model: Model, dtype: np.dtype[Any]) -> None:
        first = model.branches[0].vectors
        self.codebooks_ = np.full((len(model.branches), *first.shape), np.nan, dtype)
        for codebook, branch in zip(self.codebooks_, model.branches, strict=True):
            codebook[:, : branch.vectors.shape[1]] = branch.vectors
        self._n_features_out = len(model.branches)

    def _adopt_rows(self, table: Table, arrays: Mapping[str, NDArray[Any]], counted: type[np.generic]) -> None:
        self.codes_ = self._narrow(arrays["codes"])
        self.hits_ = np.array([arrays[f"hits{b}"].ravel() for b in range(len(self.codebooks_))], counted)

    def _narrow(self, codes: NDArray[np.int32]) -> NDArray[Any]:
        size = max(self.codebooks_.shape[1], int(codes.max(initial=0)) + 1)
        return codes.astype(np.min_scalar_type(-size if codes.min(initial=0) < 0 else size - 1))

    def encode(self, X: Any) -> NDArray[Any]:
        """A column of codes for each codebook, in the smallest integer type. A row with no values has -1."""
        return self._narrow(self._model().predict(self._new(X)).reshape(-1, len(self.codebooks_)))

    def decode(self, codes: ArrayLike) -> NDArray[Any]:
        """The rows that codes stand for. The code -1 gives NaN."""
        return self._model().decode(codes).astype(self.codebooks_.dtype, copy=False)

    def predict(self, X: Any) -> NDArray[Any]:
        """The same as `encode`."""
        return self.encode(X)

    def transform(self, X: Any) -> NDArray[Any]:
        """The same as `encode`."""
        return self.encode(X)

    def inverse_transform(self, X: ArrayLike) -> NDArray[Any]:
        """The same as `decode`."""
        return self.decode(X)

    def fit_predict(self, X: Any, y: object = None, **parameters: Any) -> NDArray[Any]:
        """Trains, and gives `codes_`."""
        return self.fit(X, y, **parameters).codes_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.estimator_type = None
        tags.transformer_tags.preserves_dtype = []
        return tags


class ProductQuantiser(Compressor):
    """Codebooks that share out the columns in order. If they cannot be equal, the first ones have a column more.

    A decoded row is a vector from each of `codebooks_`, side by side, less the NaN that pads the narrower ones. With
    `rotate` the vectors are whole rows, and it is their sum. `fmc.compression.Compressor` describes the rest.

    Parameters:
        rotate: whether to learn a rotation of the rows too, as OPQ does. It takes no missing values.

    Attributes:
        rotation_: with `rotate`, the matrix R such that the codebooks share out the columns of X R, after the
            transforms. Otherwise None.
    """

    rotate: bool

    def __init__(
        self,
        n_codebooks: int = 8,
        n_codes: int = 256,
        *,
        rotate: bool = False,
        lattice: Stage | None = None,
        init: Stage | None = None,
        n_init: int | Literal["auto"] = "auto",
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: int | np.random.RandomState | None = 1,
        kernel: Stage | Sequence[Stage] | None = None,
        encoder: Stage | None = None,
        transforms: Stage | Sequence[Stage] | None = None,
        optimiser: Stage | None = None,
        engine: Stage | None = None,
        plugins: Plugins = None,
        n_threads: int | None = None,
        verbose: bool | None = None,
    ) -> None:
        self.__dict__.update(_parameters(locals()))

    def _coupling(self) -> Stage:
        return "rotation" if self.rotate else "independent"

    def _adopt_codebooks(self, model: Model, dtype: np.dtype[Any]) -> None:
        super()._adopt_codebooks(model, dtype)
        self.rotation_ = np.load(io.BytesIO(model._entry("learned/rotation.npy"))) if self.rotate else None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = not self.rotate
        return tags


class ResidualQuantiser(Compressor):
    """Levels that each quantise what the earlier ones left. A decoded row is the sum of a vector from each.

    `max_iter` and `tol` are for each level's own training. `fmc.compression.Compressor` describes the rest.

    Parameters:
        beam: how many partial sums the encoder keeps from one level to the next. It may be changed after `fit`.
        n_refits: the passes that then refit all the levels together.
    """

    beam: int | None
    n_refits: int | None

    def __init__(
        self,
        n_codebooks: int = 8,
        n_codes: int = 256,
        *,
        beam: int | None = None,
        n_refits: int | None = None,
        lattice: Stage | None = None,
        init: Stage | None = None,
        n_init: int | Literal["auto"] = "auto",
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: int | np.random.RandomState | None = 1,
        kernel: Stage | Sequence[Stage] | None = None,
        encoder: Stage | None = None,
        transforms: Stage | Sequence[Stage] | None = None,
        optimiser: Stage | None = None,
        engine: Stage | None = None,
        plugins: Plugins = None,
        n_threads: int | None = None,
        verbose: bool | None = None,
    ) -> None:
        self.__dict__.update(_parameters(locals()))

    def _coupling(self) -> Stage:
        return _given(type="residual", beam=self.beam, epochs=self.n_refits)

    def _adopt_codebooks(self, model: Model, dtype: np.dtype[Any]) -> None:
        super()._adopt_codebooks(model, dtype)
        self._beam_in_use = model.experiment["pipeline"]["coupling"]["beam"]

    def _model(self) -> Model:
        model = super()._model()
        if self.beam is not None and self.beam != self._beam_in_use:
            self.model_ = model.replace({"pipeline.coupling.beam": self.beam})
            self._beam_in_use = self.beam
        return self.model_


def compressor_of(model: Model) -> ProductQuantiser | ResidualQuantiser | Model:
    """A saved model with branches as a fitted estimator, if one could have trained it."""
    pipeline = model.experiment["pipeline"]
    count, coupling = pipeline["branches"], _spelled_out(pipeline["coupling"])
    if isinstance(count, list) or _spelled_out(pipeline["error"])["type"] != "euclidean":
        return model
    lattice = _spelled_out(pipeline["lattice"])
    codes = {"n_codes": lattice["size"]} if lattice["type"] == "set" else {"lattice": lattice}
    if coupling["type"] == "residual":
        return fitted_as(ResidualQuantiser(count, beam=coupling["beam"], n_refits=coupling["epochs"], **codes), model)
    if coupling["type"] in ("independent", "rotation"):
        return fitted_as(ProductQuantiser(count, rotate=coupling["type"] == "rotation", **codes), model)
    return model
