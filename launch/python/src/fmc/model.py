"""A trained model of any kind, and its report."""

from __future__ import annotations

import html
import io
import itertools
import json
import weakref
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fmc import _jvm, _settings
from fmc._process import Json
from fmc._settings import Plugins, StrPath
from fmc._table import Table
from fmc.errors import InputError

_ids = itertools.count()

# In a frame with no address of its own, even a link to a section would lead to the notebook's address.
_LINKS_STAY_INSIDE = """<script>addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download])");
  if (link) {
    event.preventDefault();
    document.getElementById(link.hash.slice(1))?.scrollIntoView();
  }
});</script>"""


@dataclass(frozen=True)
class Report:
    """A page of charts that needs nothing else. A notebook shows it."""

    html: str = field(repr=False)

    def save(self, path: StrPath) -> None:
        Path(path).expanduser().write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        # The frame keeps the page's script and style apart from the notebook's.
        page = html.escape(self.html + _LINKS_STAY_INSIDE)
        return (
            f'<iframe title="fmc report" sandbox="allow-scripts allow-downloads" srcdoc="{page}" '
            'style="width: 100%; height: 720px; border: 0; resize: vertical"></iframe>'
        )


@dataclass(frozen=True, eq=False)
class Branch:
    """One codebook. Most models have one, whose name is empty. Each array has a row for each code.

    Attributes:
        columns: the names of the vectors' columns.
        vectors: the reference vectors, in the data's units as far as the transforms have inverses.
        positions: where the codes sit on their map; a plain quantiser has no columns here.
        u_matrix: each vector's mean distance to its neighbours', after the transforms; empty without a map.
        labels: the commonest class of each code's rows; empty if training had no labels.
    """

    name: str
    columns: list[str]
    vectors: NDArray[np.float64]
    positions: NDArray[np.float64]
    u_matrix: NDArray[np.float64]
    labels: list[str]


class _Handle:
    """The number by which the JVM knows a model. A copy, as in another process, gets a new one."""

    def __init__(self) -> None:
        self.id = next(_ids)
        weakref.finalize(self, _jvm.released.append, self.id)

    def __reduce__(self) -> tuple[type[_Handle], tuple[()]]:
        return _Handle, ()


class Model:
    """A trained pipeline with its transforms. `fmc.load` gives one, and an estimator has one as `model_`.

    It holds the bytes of its file, so it can be pickled, and outlives the JVM that trained it. Its methods take arrays
    or frames. Columns are matched by name if both tables have names, and otherwise by position.
    """

    def __init__(self, handle: _Handle, reply: _jvm.Reply, plugins: Plugins, n_threads: int | None) -> None:
        arrays = reply.arrays
        self.branches = [
            Branch(
                vectors=arrays[f"vectors{b}"],
                positions=arrays[f"positions{b}"],
                u_matrix=arrays[f"heights{b}"].ravel(),
                **branch,
            )
            for b, branch in enumerate(reply.value["branches"])
        ]
        self._file = arrays["file"].tobytes()
        self._handle = handle
        self._plugins = _settings.places(plugins)
        self._n_threads = n_threads
        self._saved_report: Report | None = None

    @classmethod
    def _make(
        cls, request: Mapping[str, object], plugins: Plugins, n_threads: int | None, *more: Any
    ) -> tuple[Model, _jvm.Reply]:
        """Has Java train or load a model. `more` are the further arguments of the call."""
        handle, places = _Handle(), _settings.places(plugins)
        reply = _jvm.call({**request, "id": handle.id, **_settings.session(places, n_threads)}, *more)
        return cls(handle, reply, places, n_threads), reply

    def _call(
        self, verb: str, table: Table | None = None, arrays: Iterable[NDArray[Any]] = (), **more: object
    ) -> _jvm.Reply:
        """Asks Java about this model, and first sends the model if Java does not have it."""
        request = {"do": verb, "id": self._handle.id, **more}
        with _jvm.lock:
            reply = _jvm.call(request, arrays, table)
            if "dropped" in reply.value:
                session = _settings.session(self._plugins, self._n_threads)
                _jvm.call({**request, "do": "load", "describe": False, "settings": [], **session}, [self._bytes()])
                reply = _jvm.call(request, arrays, table)
        return reply

    def _bytes(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._file, np.uint8)

    def _entry(self, name: str) -> bytes:
        with zipfile.ZipFile(io.BytesIO(self._file)) as archive:
            return archive.read(name)

    def _about(self) -> Json:
        about: Json = json.loads(self._entry("model.json"))
        return about

    @property
    def experiment(self) -> Json:
        """The experiment that trained it, with every default filled in."""
        experiment: Json = self._about()["experiment"]
        return experiment

    def predict(self, X: Any) -> NDArray[np.int32]:
        """Each row's code, or -1 if it has no values. With several branches, there is a column for each."""
        codes = self._call("encode", Table(X)).arrays["codes"]
        return codes[:, 0] if len(self.branches) == 1 else codes

    def decode(self, codes: ArrayLike) -> NDArray[np.float64]:
        """The rows that codes stand for. The code -1 gives NaN."""
        given = np.asarray(codes)
        table = given[:, None] if given.ndim == 1 else given
        if table.ndim != 2 or table.dtype.kind not in "iuf" or not np.array_equal(table, np.floor(table)):
            raise InputError("codes: give whole numbers, in a column for each branch")
        # Java refuses what is out of range, so nothing may wrap round into it.
        narrow = np.clip(table.T.astype(np.float64), -2, np.iinfo(np.int32).max).astype(np.int32)
        return self._call("decode", None, [narrow], rows=len(table), branches=len(narrow)).arrays["rows"]

    def evaluate(self, X: Any, sample_weight: ArrayLike | None = None, labels: Any = None) -> dict[str, float]:
        """The metrics that `fmc evaluate` gives, by name."""
        return dict(self._call("metrics", Table(X, sample_weight, labels)).value)

    def report(self, X: Any = None, sample_weight: ArrayLike | None = None, labels: Any = None) -> Report:
        """Charts of the model on some rows. With none, they are of its training rows, if fmc still has those."""
        if X is None and self._saved_report is not None:
            return self._saved_report
        reply = self._call("report", None if X is None else Table(X, sample_weight, labels))
        return Report(reply.arrays["file"].tobytes().decode())

    def replace(self, settings: Mapping[str, object]) -> Model:
        """The same codebook under other settings, by path, such as `{"pipeline.kernels.0.flip": 0.1}`."""
        request = {"do": "load", "describe": True, "settings": _settings.changes(settings)}
        return Model._make(request, self._plugins, self._n_threads, [self._bytes()])[0]

    def save(self, path: StrPath) -> None:
        """Writes the file that `fmc.load` and the command line read."""
        self._call("save", path=_settings.absolute(path))

    def __repr__(self) -> str:
        sizes = ", ".join("{} codes of {} columns".format(*branch.vectors.shape) for branch in self.branches)
        return f"<fmc.Model: {sizes}>"

    def _repr_html_(self) -> str:
        return self.report()._repr_html_()
