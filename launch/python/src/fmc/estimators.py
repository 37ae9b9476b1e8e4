"""`SOM` and `KMeans`, which turn scikit-learn's parameters into one of fmc's experiments."""

from __future__ import annotations

import io
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import check_is_fitted

from fmc import _settings
from fmc._process import Json
from fmc._progress import ProgressBar
from fmc._settings import Plugins, StrPath
from fmc._table import Columns, Table, columns_of, frame_columns
from fmc.errors import InputError
from fmc.model import Model, Report

Stage = str | Mapping[str, Any]
"""A stage as an experiment gives it: its type, or a dict with "type" and its parameters."""

_Self = TypeVar("_Self", bound="Quantiser")

_INITS = {"k-means++": "kmeans++", "random": "sample"}
_INIT_FILE = "init"
_MOST_CLASSES = 1000  # With more, fmc labels no codes.

# The parameter that fills each of these places in an experiment.
_PARAMETERS = {
    "seed": "random_state",
    "threads": "n_threads",
    "optimiser.restarts": "n_init",
    "optimiser.epochs": "max_iter",
    "optimiser.tolerance": "tol",
    "pipeline.lattice.size": "n_clusters",
    "pipeline.branches": "n_codebooks",
    "pipeline.coupling.beam": "beam",
    "pipeline.coupling.epochs": "n_refits",
}


def _spelled_out(stage: Stage | None) -> Json:
    return dict(stage) if isinstance(stage, Mapping) else {} if stage is None else {"type": stage}


def _given(**values: object) -> Json:
    return {key: value for key, value in values.items() if value is not None}


def _as_list(stages: Stage | Sequence[Stage] | None) -> list[Stage] | None:
    return None if stages is None else list(stages) if isinstance(stages, list | tuple) else [stages]  # type: ignore[list-item]


def _as_array(labels: list[object]) -> NDArray[Any]:
    """Numbers get a type of their own, so that scikit-learn's metrics and imshow take them."""
    return np.array(labels, None if all(isinstance(label, Real | np.bool_) for label in labels) else object)


def _checked(X: Any) -> Columns:
    """Anything but a frame or a plain array of numbers gets scikit-learn's checks, and their messages."""
    plain = isinstance(X, np.ndarray) and X.ndim == 2 and X.size > 0 and X.dtype.kind in "biuf"
    if plain:
        return columns_of(X)
    return columns_of(frame_columns(X) or check_array(X, accept_sparse="csr", ensure_all_finite=False, input_name="X"))


class Quantiser(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """What the estimators share. A parameter that is None takes fmc's default.

    Parameters:
        init: an initialiser, such as "k-means++", "random", "pca" or "split"; or an array with a row for each code.
        n_init: the number of starts, of which the best is kept. "auto" is 1, or 8 for a noisy channel.
        max_iter: the most passes over the rows.
        tol: stop once a pass changes the objective by less than this share.
        random_state: the seed, or a `RandomState` to draw it from. None draws it from numpy's global one.
        kernel: a neighbourhood or a noisy channel, or a list of them.
        encoder: how a row gets its code, such as "nearest" or "minimum-distortion".
        error: what a reconstruction costs, such as "euclidean", "cosine" or "manhattan".
        transforms: what prepares the rows, such as "standardise". The centres stay in the data's units.
        optimiser: what trains it, such as "batch" or "online".
        clusters: a clusterer that groups the codes, such as "ward".
        engine: where it trains, such as "gpu". It never changes a result.
        plugins: jars, or folders of them. One that has been built again is used from the next fit on.
        n_threads: the cores to use; by default OMP_NUM_THREADS, or else all. It never changes a result.
        verbose: whether to show progress; by default, after a second, in a notebook or a terminal.

    Attributes:
        cluster_centers_: a row for each code, in float32 if the data was.
        labels_: each training row's code, or -1 if it has no values.
        hits_: the number of each code's training rows, or their total weight.
        inertia_: the weighted sum of squared distances from the training rows to their nearest centres.
        n_iter_: the passes that were made.
        history_: the measures of each pass, such as the distortion.
        code_labels_: the commonest class of each code, if `fit` had `labels`. A model's file keeps them as text.
        code_clusters_: the cluster of each code, if `clusters` is set.
        experiment_: the experiment, with every default filled in.
        model_: the `Model`.
    """

    init: Stage | ArrayLike | None
    n_init: int | Literal["auto"]
    max_iter: int | None
    tol: float | None
    random_state: int | np.random.RandomState | None
    kernel: Stage | Sequence[Stage] | None
    encoder: Stage | None
    error: Stage | None
    transforms: Stage | Sequence[Stage] | None
    optimiser: Stage | None
    clusters: Stage | None
    engine: Stage | None
    plugins: Plugins
    n_threads: int | None
    verbose: bool | None

    @abstractmethod
    def _pipeline(self) -> Json:
        """The lattice, and any other part of the pipeline that this kind of model fills in."""

    def _shaped(self, values: NDArray[Any]) -> NDArray[Any]:
        """Arranges one value for each code."""
        return values.ravel()

    def _seed(self) -> object:
        if isinstance(self.random_state, np.random.Generator):
            return self.random_state.integers(2**31)
        if self.random_state is None or isinstance(self.random_state, np.random.RandomState):
            return check_random_state(self.random_state).randint(2**31)
        return self.random_state

    def _experiment(self, table: Table, init: Stage | None) -> Json:
        # Every column is listed, and no value, row or label is second-guessed.
        data: Json = {"columns": list(range(len(table.columns.kinds))), "missing": [], "totals": "keep"}
        words = sorted(text for text, value in table.classes.items() if isinstance(value, str))
        if 0 < len(words) <= _MOST_CLASSES:
            data["keepLabels"] = words
        pipeline = _given(kernels=_as_list(self.kernel), encoder=self.encoder, error=self.error, init=init)
        restarts = None if self.n_init == "auto" else self.n_init
        optimiser = _spelled_out(self.optimiser) | _given(epochs=self.max_iter, tolerance=self.tol, restarts=restarts)
        return _given(
            seed=self._seed(),
            data=data,
            transforms=_settings.with_words_kept(_as_list(self.transforms)),
            pipeline=self._pipeline() | pipeline,
            optimiser=optimiser or None,
            clusters=self.clusters,
            engine=self.engine,
        )

    def _start(self) -> tuple[Stage | None, list[Json], list[NDArray[Any]]]:
        """The initialiser. Given vectors cross as memory, in the place of a file."""
        init = self.init
        if init is None or isinstance(init, Mapping):
            return init, [], []
        if isinstance(init, str):
            return _INITS.get(init, init), [], []
        # A map's start may have the map's shape.
        given = _checked(init.reshape(-1, init.shape[-1]) if isinstance(init, np.ndarray) and init.ndim > 2 else init)
        width = len(given.kinds)
        file = {"name": _INIT_FILE, "rows": given.rows, "columns": width, "names": given.names or []}
        vectors = given.numbers(slice(0, given.rows), slice(0, width), np.dtype(np.float64))
        return {"type": "given", "path": _INIT_FILE}, [file], [vectors]

    def fit(
        self: _Self, X: Any, y: object = None, sample_weight: ArrayLike | None = None, *, labels: Any = None
    ) -> _Self:
        """Trains on every column of an array, a sparse matrix or a frame. NaN is a missing value.

        `y` is ignored, as by scikit-learn's clusterers. `labels` are the rows' classes, which name the codes and colour
        the report, but do not move the centres.
        """
        table = Table(_checked(X), sample_weight, labels)
        init, files, arrays = self._start()
        request = {
            "do": "fit",
            "name": type(self).__name__,
            "experiment": _settings.to_json(self._experiment(table, init)),
            "base": str(Path.cwd()),
            "settings": [],
            "files": files,
            "replaces": [self.model_._handle.id] if self.__sklearn_is_fitted__() else [],
        }
        try:
            with ProgressBar(self.verbose) as progress:
                model, reply = Model._make(request, self.plugins, self.n_threads, arrays, table, progress)
        except InputError as error:
            raise self._naming_the_parameter(error) from None
        self._adopt(model, len(table.columns.kinds), table.columns.names, table.dtype)
        self._adopt_rows(table, reply.arrays, np.int64 if sample_weight is None else np.float64)
        self.inertia_: float = reply.value["squaredError"]
        self.history_: list[dict[str, float]] = reply.value["history"]
        self.n_iter_ = len(self.history_)
        return self

    def _adopt_rows(self, table: Table, arrays: Mapping[str, NDArray[Any]], counted: type[np.generic]) -> None:
        """Sets the attributes that come from the training rows."""
        if names := self.model_.branches[0].labels:
            self.code_labels_ = self._shaped(_as_array([table.classes.get(name, name) for name in names]))
        self.labels_: NDArray[np.int32] = arrays["codes"][:, 0]
        self.hits_ = self._shaped(arrays["hits0"].astype(counted))

    def _naming_the_parameter(self, error: InputError) -> InputError:
        place, _, fault = str(error).partition(": ")
        parameter = _PARAMETERS.get(place, "")
        given = str(getattr(self, parameter, None)) not in ("None", "auto")
        return InputError(f"{parameter} ({place}): {fault}") if given else error

    def _adopt(self, model: Model, width: int, names: list[str] | None, dtype: np.dtype[Any]) -> None:
        """Sets the attributes that come from the model alone, and removes those of any earlier fit."""
        for name in ("feature_names_in_", "code_labels_", "code_clusters_"):
            self.__dict__.pop(name, None)
        self.model_ = model
        self.n_features_in_ = width
        if names is not None and names != [str(c) for c in range(width)]:
            self.feature_names_in_ = np.array(names, object)
        self._adopt_codebooks(model, dtype)

    def _adopt_codebooks(self, model: Model, dtype: np.dtype[Any]) -> None:
        (branch,) = model.branches
        self.cluster_centers_ = branch.vectors.astype(dtype)
        self._n_features_out = len(branch.vectors)
        if branch.labels:
            self.code_labels_ = self._shaped(np.array(branch.labels, object))
        if self.clusters is not None:
            self.code_clusters_ = self._shaped(np.load(io.BytesIO(model._entry("clusters.npy"))).astype(np.int32))

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in self.__dict__

    def _model(self) -> Model:
        if not self.__sklearn_is_fitted__():
            check_is_fitted(self)
        return self.model_

    def _new(self, X: Any) -> Columns:
        """Checks new rows. Java matches a frame's columns by name, so a frame may have others too."""
        self._model()
        # A run may have been trained on an array of images or fields.
        columns = columns_of(X) if getattr(X, "ndim", 0) > 2 else _checked(X)
        if columns.names is None and len(columns.kinds) != self.n_features_in_:
            raise InputError(
                f"X has {len(columns.kinds)} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return columns

    @property
    def experiment_(self) -> Json:
        experiment = self._model().experiment
        vectors = _given_vectors(self.model_)
        if vectors is not None:
            experiment["pipeline"]["init"] = {"type": "given", "vectors": vectors.tolist()}
        return experiment

    def predict(self, X: Any) -> NDArray[np.int32]:
        """Each row's code, as the encoder chooses it, or -1 if the row has no values."""
        return self._model().predict(self._new(X))

    def fit_predict(self, X: Any, y: object = None, **parameters: Any) -> NDArray[np.int32]:
        """Trains, and gives `labels_`."""
        return self.fit(X, y, **parameters).labels_

    def transform(self, X: Any) -> NDArray[Any]:
        """The Euclidean distance from each row to each centre, after the transforms and scaled up for gaps."""
        table = Table(self._new(X))
        return self.model_._call("distances", table, float32=table.dtype == np.float32).arrays["distances"]

    def score(self, X: Any, y: object = None, sample_weight: ArrayLike | None = None) -> float:
        """The negative of the rows' inertia, so that more is better."""
        return -float(self._model()._call("usage", Table(self._new(X), sample_weight)).value["squaredError"])

    def decode(self, codes: ArrayLike) -> NDArray[Any]:
        """The rows that codes stand for. The code -1 gives NaN."""
        return self._model().decode(codes).astype(self.cluster_centers_.dtype, copy=False)

    def evaluate(self, X: Any, sample_weight: ArrayLike | None = None, labels: Any = None) -> dict[str, float]:
        """fmc's metrics on some rows, such as "quantisationError", "topographicError" and "snr"."""
        return self._model().evaluate(self._new(X), sample_weight, labels)

    def report(self, X: Any = None, sample_weight: ArrayLike | None = None, labels: Any = None) -> Report:
        """Charts of the model on some rows. With none, they are of its training rows, if fmc still has those."""
        return self._model().report(None if X is None else self._new(X), sample_weight, labels)

    def save(self, path: StrPath) -> None:
        """Writes the file that `fmc.load` and the command line read."""
        self._model().save(path)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.estimator_type = "clusterer"
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _repr_html_(self) -> str:
        return self.model_._repr_html_() if self.__sklearn_is_fitted__() else str(super()._repr_html_())

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        if self.__sklearn_is_fitted__():
            return {"text/plain": repr(self), "text/html": self._repr_html_()}
        return dict(super()._repr_mimebundle_(**options))


class KMeans(ClusterMixin, Quantiser):  # type: ignore[misc]
    """k-means, or with a `kernel` a quantiser for a noisy channel.

    `n_clusters` is the number of codes. `fmc.estimators.Quantiser` describes the other parameters and the attributes.
    With no `init` and no `kernel`, it starts from "sorted-kmeans++".
    """

    n_clusters: int

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Stage | ArrayLike | None = None,
        n_init: int | Literal["auto"] = "auto",
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: int | np.random.RandomState | None = 1,
        kernel: Stage | Sequence[Stage] | None = None,
        encoder: Stage | None = None,
        error: Stage | None = None,
        transforms: Stage | Sequence[Stage] | None = None,
        optimiser: Stage | None = None,
        clusters: Stage | None = None,
        engine: Stage | None = None,
        plugins: Plugins = None,
        n_threads: int | None = None,
        verbose: bool | None = None,
    ) -> None:
        self.__dict__.update(_parameters(locals()))

    def _pipeline(self) -> Json:
        # Naming a start would turn off fmc's search for a channel's best order of codes.
        return _given(lattice={"type": "set", "size": self.n_clusters}, init=None if self.kernel else "sorted-kmeans++")


class SOM(Quantiser):
    """A self-organising map. By default it is Kohonen's, trained in batches under a Gaussian that shrinks.

    `fmc.estimators.Quantiser` describes the parameters and attributes that are not here. `hits_`, `code_labels_` and
    `code_clusters_` have the map's shape. A map keeps unused codes between its groups of rows, which scikit-learn's
    `ClusterMixin` does not allow, so it is not one.

    Parameters:
        shape: the number of codes along each axis. Codes are numbered row by row.
        lattice: "grid", "hex", or a stage such as `{"type": "hex", "wrap": True}`.
        sigma: the Gaussian's width in lattice steps: one number, or the first and the last.

    Attributes:
        u_matrix_: each centre's mean distance to its neighbours', in the map's shape.
        positions_: each code's coordinates on the map: down, and then across.
    """

    shape: Sequence[int] | None
    lattice: Stage
    sigma: float | Sequence[float] | None

    def __init__(
        self,
        shape: Sequence[int] | None = (10, 10),
        *,
        lattice: Stage = "grid",
        sigma: float | Sequence[float] | None = None,
        init: Stage | ArrayLike | None = None,
        n_init: int | Literal["auto"] = "auto",
        max_iter: int | None = None,
        tol: float | None = None,
        random_state: int | np.random.RandomState | None = 1,
        kernel: Stage | Sequence[Stage] | None = None,
        encoder: Stage | None = None,
        error: Stage | None = None,
        transforms: Stage | Sequence[Stage] | None = None,
        optimiser: Stage | None = None,
        clusters: Stage | None = None,
        engine: Stage | None = None,
        plugins: Plugins = None,
        n_threads: int | None = None,
        verbose: bool | None = None,
    ) -> None:
        self.__dict__.update(_parameters(locals()))

    def _lattice(self) -> Json:
        return _given(shape=self.shape) | _spelled_out(self.lattice)

    def _pipeline(self) -> Json:
        if self.sigma is None:
            return {"lattice": self._lattice()}
        if self.kernel is not None:
            raise InputError("sigma: is the default Gaussian's; with a kernel, give its width in the kernel's dict")
        ends = np.asarray(self.sigma).tolist()
        sigma = {"from": ends[0], "to": ends[1]} if isinstance(ends, list) and len(ends) == 2 else ends
        # A kernel with no type changes the default Gaussian, and leaves the map Kohonen's.
        return {"lattice": self._lattice(), "kernels": [{"sigma": sigma}]}

    def _shaped(self, values: NDArray[Any]) -> NDArray[Any]:
        shape = [int(side) for side in np.atleast_1d(self._lattice().get("shape", []))]
        return values.reshape(shape) if shape and math.prod(shape) == values.size else values.ravel()

    def _adopt(self, model: Model, width: int, names: list[str] | None, dtype: np.dtype[Any]) -> None:
        super()._adopt(model, width, names, dtype)
        self.u_matrix_ = self._shaped(model.branches[0].u_matrix)
        self.positions_ = model.branches[0].positions


def _parameters(arguments: Mapping[str, object]) -> dict[str, object]:
    """A constructor's arguments, which scikit-learn wants kept as they are, under their own names."""
    return {name: value for name, value in arguments.items() if name != "self"}


def _given_vectors(model: Model) -> NDArray[np.float64] | None:
    """The array that was a model's `init`, if one was, with its columns in the data's order."""
    about = model._about()
    for index, file in enumerate(about["files"]):
        if file["path"] == _INIT_FILE:
            vectors: NDArray[np.float64] = np.load(io.BytesIO(model._entry(f"files/{index}.npy")))
            names, wanted = file["columns"], about["columns"]["numbers"]
            return vectors[:, [names.index(name) for name in wanted]] if set(names) >= set(wanted) else vectors
    return None


def estimator_of(model: Model) -> SOM | KMeans:
    """A saved model of one codebook as a fitted estimator, whose parameters are those that trained it."""
    lattice = _spelled_out(model.experiment["pipeline"]["lattice"])
    if lattice["type"] == "set":
        return fitted_as(KMeans(lattice["size"]), model)
    return fitted_as(SOM(lattice.pop("shape", None), lattice=lattice), model)


def fitted_as(estimator: _Self, model: Model) -> _Self:
    """Gives an estimator a saved model, and those of its other parameters that trained the model."""
    about = model._about()
    experiment, columns = about["experiment"], about["columns"]
    pipeline = experiment["pipeline"]
    vectors = _given_vectors(model)
    trained = dict(
        init=pipeline["init"] if vectors is None else vectors,
        **{name: pipeline[name] for name in ("encoder", "error")},
        **{name: experiment.get(name) or None for name in ("transforms", "optimiser", "clusters")},
        kernel=pipeline["kernels"],
        random_state=experiment["seed"],
        plugins=model._plugins or None,
        n_threads=model._n_threads,
    )
    estimator.set_params(**{name: trained[name] for name in trained.keys() & estimator.get_params().keys()})
    positions = columns["numbers"] | columns["texts"]
    # An array as wide as the training table is taken in that table's order.
    names = sorted(positions, key=positions.get) if len(positions) == columns["width"] else list(positions)
    estimator._adopt(model, len(names), names if columns["named"] else None, np.dtype(np.float64))
    return estimator
