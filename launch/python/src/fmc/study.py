"""Whole experiments, with their sweeps and claims, and the models that they save."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fmc import _jvm, _settings
from fmc._progress import ProgressBar
from fmc._settings import Plugins, StrPath
from fmc._table import Table
from fmc.errors import InputError, warn
from fmc.model import Model, Report

if TYPE_CHECKING:
    from fmc.compression import ProductQuantiser, ResidualQuantiser
    from fmc.estimators import SOM, KMeans


def _report_in(folder: Path) -> Report | None:
    page = folder / "report.html"
    return Report(page.read_text(encoding="utf-8")) if page.is_file() else None


@dataclass(frozen=True)
class Run:
    """One run. `name` is empty if it is alone, and `settings` has its variant and its swept values."""

    name: str
    folder: Path
    settings: dict[str, Any]
    metrics: dict[str, float]
    _plugins: list[str] = field(repr=False)

    def load(self) -> SOM | KMeans | ProductQuantiser | ResidualQuantiser | Model:
        return load(self.folder, plugins=self._plugins)


@dataclass(frozen=True)
class Claim:
    """One of the experiment's claims, tested on one run. `expected` is in words."""

    claim: str
    run: str
    metric: str
    expected: str
    measured: float
    holds: bool


@dataclass(frozen=True)
class Study:
    """What an experiment found. A notebook shows its report."""

    folder: Path
    runs: list[Run]
    claims: list[Claim]

    @property
    def holds(self) -> bool:
        """Whether every claim held."""
        return all(claim.holds for claim in self.claims)

    def table(self) -> list[dict[str, Any]]:
        """A record of each run's settings and metrics, for `pandas.DataFrame` or `polars.DataFrame`."""
        return [each.settings | each.metrics for each in self.runs]

    def _repr_html_(self) -> str | None:
        report = _report_in(self.folder)
        return None if report is None else report._repr_html_()


def run(
    experiment: Mapping[str, Any] | StrPath,
    data: Any = None,
    *,
    out: StrPath | None = None,
    settings: Mapping[str, object] | None = None,
    force: bool = False,
    resume: bool = False,
    plugins: Plugins = None,
    n_threads: int | None = None,
    verbose: bool | None = None,
) -> Study:
    """Runs an experiment as `fmc run` does, and writes its folder. A claim that fails is a warning.

    Args:
        experiment: its JSON as a dict, or the path of its file.
        data: an array or a frame in place of the experiment's own rows, or else a path for `data.path`. Columns get
            their roles as a file's would, so text and ids are left out, with a warning.
        out: the folder; by default, a new one under `runs`.
        settings: changes by path, such as `{"optimiser.epochs": 5}`.
        force: replace an earlier run's files in `out`.
        resume: go on with a run that was stopped.
        plugins: jars, or folders of them, to load beside those that are installed.
        n_threads: the cores to use; by default OMP_NUM_THREADS, or else all. It never changes a result.
        verbose: whether to show progress; by default, after a second, in a notebook or a terminal.
    """
    if force and resume:
        raise InputError("force starts again and resume goes on; give one of them")
    if isinstance(data, str | os.PathLike):
        settings, data = {"data.path": _settings.absolute(data), **(settings or {})}, None
    places = _settings.places(plugins)
    request = {
        "do": "run",
        "settings": _settings.changes(settings),
        "reuse": "RESUME" if resume else "REPLACE" if force else "REFUSE",
        **({"runs": _settings.absolute("runs")} if out is None else {"out": _settings.absolute(out)}),
        **_settings.session(places, n_threads),
    }
    if isinstance(experiment, Mapping):
        request |= {"name": "experiment", "experiment": _settings.to_json(experiment), "base": str(Path.cwd())}
    else:
        request["path"] = _settings.absolute(experiment)
    with ProgressBar(verbose) as progress:
        found = _jvm.call(request, (), None if data is None else Table(data), progress).value
    folder = Path(found["folder"])
    points = [
        ({"variant": each["variant"]} if each["variant"] else {}) | each["point"]
        for each in json.loads((folder / "result.json").read_bytes()).get("runs", [])
    ]
    runs = [
        Run(each["name"], Path(each["folder"]), point, each["metrics"], places)
        for each, point in zip(found["runs"], points or [{}], strict=True)
    ]
    study = Study(folder, runs, [Claim(**claim) for claim in found["claims"]])
    warn(
        f'the claim "{claim.claim}" fails{claim.run and " in the run " + claim.run}: '
        f"{claim.metric} is {claim.measured:.6g}, and should be {claim.expected}"
        for claim in study.claims
        if not claim.holds
    )
    return study


def load(
    path: StrPath,
    *,
    settings: Mapping[str, object] | None = None,
    plugins: Plugins = None,
    n_threads: int | None = None,
) -> SOM | KMeans | ProductQuantiser | ResidualQuantiser | Model:
    """Opens a model's file, or a run's folder, as a fitted estimator. One that lists its branches is a `Model`.

    `settings` are changes by path, such as `{"pipeline.kernels.0.flip": 0.1}`.
    """
    _jvm.start()
    from fmc.compression import compressor_of
    from fmc.estimators import estimator_of

    place = _settings.absolute(path)
    request = {"do": "load", "path": place, "describe": True, "settings": _settings.changes(settings)}
    model, _ = Model._make(request, plugins, n_threads)
    model._saved_report = None if settings else _report_in(Path(place))
    return compressor_of(model) if "branches" in model.experiment["pipeline"] else estimator_of(model)
