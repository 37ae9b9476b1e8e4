#!/usr/bin/env python
"""Train one peer on all cores and print one JSON line of time and quality.

Maps are planar rectangular grids, unit index = row * cols + col. The neighbourhood is
exp(-d^2 / (2 sigma^2)), untruncated, and sigma falls linearly from START to END.
blas-som normalises it per winner, as fmc does; the published packages do not, so their errors differ.
mse is the mean over all rows of the squared Euclidean distance to the nearest code.
te8 (te4) is the share of rows whose two nearest codes are not 8- (4-) neighbours on the grid.
"""
from __future__ import annotations

import os

THREADS = len(os.sched_getaffinity(0))
os.environ.update(dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), str(THREADS)))
os.environ.pop("OPENBLAS_CORETYPE", None)
os.environ.pop("OPENBLAS_L2_SIZE", None)

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

Array = np.ndarray[Any, Any]


@dataclass(frozen=True)
class Job:
    x: Array
    init: Array
    epochs: int
    rows: int
    cols: int
    start: float
    end: float


class Fit(NamedTuple):
    version: str
    seconds: float
    codes: Array
    epochs: int


def timed(action: Callable[[], object]) -> float:
    begin = perf_counter()
    action()
    return perf_counter() - begin


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """Threads that each run a one-thread BLAS (OpenMP's limit is per thread)."""
    with threadpool_limits(1), ThreadPoolExecutor(THREADS, initializer=threadpool_limits, initargs=(1,)) as pool:
        yield pool


def with_ones(x: Array) -> Array:
    return np.hstack([x, np.ones((len(x), 1), x.dtype)])


def nearest(x1: Array, codes: Array, count: int = 1) -> Array:
    """The `count` nearest codes of each row of with_ones(x), by gemm on cache-sized blocks."""
    w = np.vstack([-2 * codes.T, (codes * codes).sum(1)])
    step = max(2**17 // len(codes), 4 * len(w))
    found = np.empty((count, len(x1)), np.intp)
    scratch = np.empty((step, len(codes)), x1.dtype)
    for i in range(0, len(x1), step):
        block = x1[i:i + step]
        scores = np.matmul(block, w, out=scratch[:len(block)])
        for rank in range(count):
            best = scores.argmin(1, out=found[rank, i:i + step])
            if rank + 1 < count:
                scores[np.arange(len(block)), best] = np.inf
    return found


def quality(x: Array, codes: Array, cols: int) -> dict[str, float]:
    """The same float64 scoring for every peer; cols is 0 for a plain quantiser."""
    codes = codes.reshape(-1, x.shape[1]).astype(np.float64)

    def score(part: Array) -> list[float]:
        found = nearest(with_ones(part.astype(np.float64)), codes, 2 if cols else 1)
        error = float(np.square(part - codes[found[0]]).sum())
        if not cols:
            return [error]
        dr, dc = (np.abs(axis[0] - axis[1]) for axis in np.divmod(found, cols))
        return [error, (np.maximum(dr, dc) > 1).sum(), (dr + dc > 1).sum()]

    with workers() as pool:
        means = np.sum(list(pool.map(score, np.array_split(x, 16))), axis=0) / len(x)
    return {name: float(f"{mean:.6g}") for name, mean in zip(("mse", "te8", "te4"), means)}


def sklearn_kmeans(algorithm: str, job: Job) -> Fit:
    from sklearn.cluster import KMeans
    model = KMeans(len(job.init), init=job.init, n_init=1, max_iter=job.epochs, tol=0, algorithm=algorithm)
    seconds = timed(lambda: model.fit(job.x))
    return Fit(version("scikit-learn"), seconds, model.cluster_centers_, int(model.n_iter_))


def faiss_version() -> str:
    import faiss
    return f"{faiss.__version__} {faiss.get_compile_options().replace('OPTIMIZE', '').strip()}"


def faiss_kmeans(job: Job) -> Fit:
    import faiss
    model = faiss.Kmeans(job.x.shape[1], len(job.init), niter=job.epochs, min_points_per_centroid=1,
                         max_points_per_centroid=len(job.x) // len(job.init) + 1)
    seconds = timed(lambda: model.train(job.x, init_centroids=job.init))
    return Fit(faiss_version(), seconds, model.centroids, len(model.obj))


def blas_som(job: Job) -> Fit:
    """Batch map: sgemm winners, Voronoi sums, then the K x K Gaussian as two 1-D passes (same result)."""
    from scipy.sparse import csc_array
    codes = job.init.copy()

    def voronoi(x1: Array) -> Array:  # the last column counts the rows
        members = (np.ones(len(x1), np.float32), nearest(x1, codes)[0], np.arange(len(x1) + 1))
        return csc_array(members, shape=(len(codes), len(x1))) @ x1

    def gaussian(n: int, sigma: float) -> Array:
        weights = np.exp(-0.5 * (np.subtract.outer(np.arange(n), np.arange(n)) / sigma) ** 2)
        return weights / weights.sum(0)

    def train() -> None:
        parts = list(pool.map(with_ones, np.array_split(job.x, 4 * THREADS)))
        for sigma in np.linspace(job.start, job.end, job.epochs):
            sums = sum(pool.map(voronoi, parts)).reshape(job.rows, -1)
            sums = (gaussian(job.rows, sigma) @ sums).reshape(job.rows, job.cols, -1)
            sums = (gaussian(job.cols, sigma) @ sums).reshape(len(codes), -1)
            np.divide(sums[:, :-1], sums[:, -1:], out=codes, where=sums[:, -1:] > 0)

    with workers() as pool:
        return Fit(f"numpy {np.__version__}", timed(train), codes, job.epochs)


def minisom_map(batch: bool, job: Job) -> Fit:
    from minisom import MiniSom
    steps = job.epochs if batch else job.epochs * len(job.x)
    model = MiniSom(job.rows, job.cols, job.x.shape[1], sigma=job.start, random_seed=1,
                    learning_rate=1.0 if batch else 0.05,  # a rate of 1 makes it the true batch rule
                    decay_function=lambda rate, t, n: rate if batch else rate * (1 - 0.8 * t / n))
    model._sigma_decay_function = lambda sigma, t, n: sigma + (job.end - sigma) * t / max(n - 1, 1)
    model._weights = job.init.reshape(job.rows, job.cols, -1).copy()
    train = model.train_batch_offline if batch else model.train_random
    return Fit(version("minisom"), timed(lambda: train(job.x, steps)), model.get_weights(), job.epochs)


# Only the C++ training call is timed: R's K x K distance table is a fixed cost that must not be scaled up.
KOHONEN = """
a <- commandArgs(TRUE); p <- as.numeric(a[-(1:2)]); setwd(a[1]); set.seed(1)
load32 <- function(f) matrix(readBin(f, "double", file.size(f) / 4, size = 4), ncol = p[1], byrow = TRUE)
entry <- c(online = "RcppSupersom", batch = "RcppBatchSupersom", pbatch = "RcppParallelBatchSupersom")[[a[2]]]
inner <- getFromNamespace(entry, "kohonen")
assignInNamespace(entry, function(...) { seconds <<- system.time(r <- inner(...))[[3]]; r }, "kohonen")
m <- kohonen::supersom(load32("x"), kohonen::somgrid(p[3], p[2], "rectangular", "gaussian"), rlen = p[4],
                       radius = p[5:6], init = load32("init"), mode = a[2], cores = p[7], keep.data = FALSE)
writeBin(as.vector(t(m$codes[[1]])), "codes", size = 4)
cat(format(packageVersion("kohonen")), seconds)
"""


def kohonen_map(mode: str, job: Job) -> Fit:
    end = job.end
    if mode != "online" and job.epochs > 1:  # its batch schedule stops one step short of the end radius
        end -= (job.start - job.end) / (job.epochs - 1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        job.x.tofile(folder / "x")
        job.init.tofile(folder / "init")
        (folder / "run.R").write_text(KOHONEN)
        command = [Path(sys.executable).with_name("Rscript"), folder / "run.R", folder, mode,
                   job.x.shape[1], job.rows, job.cols, job.epochs, job.start, end, THREADS]
        release, seconds = subprocess.check_output(list(map(str, command)), text=True).split()
        return Fit(release, float(seconds), np.fromfile(folder / "codes", np.float32), job.epochs)


QUANTISERS: dict[str, Callable[[Job], Fit]] = {
    "sklearn-lloyd": partial(sklearn_kmeans, "lloyd"),
    "sklearn-elkan": partial(sklearn_kmeans, "elkan"),
    "faiss": faiss_kmeans,
}
MAPS: dict[str, Callable[[Job], Fit]] = {
    "blas-som": blas_som,
    "minisom-online": partial(minisom_map, False), "minisom-batch": partial(minisom_map, True),
    **{f"kohonen-{mode}": partial(kohonen_map, mode) for mode in ("online", "batch", "pbatch")},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("peer", choices=[*QUANTISERS, *MAPS])
    parser.add_argument("data", type=Path)
    for size in ("--rows", "--cols", "--codes"):
        parser.add_argument(size, type=int, default=0)
    parser.add_argument("--epochs", type=int, required=True)
    parser.add_argument("--init", type=Path, help="K x D .npy (default: a seeded sample of the rows)")
    parser.add_argument("--radius", type=float, nargs=2, metavar=("START", "END"),
                        help="sigma (default: half the longer side, 1)")
    parser.add_argument("--limit", type=int, help="train on the first LIMIT rows only; all rows are scored")
    parser.add_argument("--unscored", action="store_true", help="only train, as a user's script would")
    args = parser.parse_args()
    is_map = args.peer in MAPS
    k = args.rows * args.cols if is_map else args.codes
    if k < 1:
        parser.error(f"{args.peer} needs {'--rows and --cols' if is_map else '--codes'}")
    x = np.ascontiguousarray(np.load(args.data), np.float32)
    init = np.load(args.init) if args.init else x[np.random.default_rng(1).choice(len(x), k, replace=False)]
    if init.shape != (k, x.shape[1]):
        parser.error(f"--init must be {k} x {x.shape[1]}")
    start, end = args.radius or (max(args.rows, args.cols) / 2, 1.0)
    job = Job(x[:args.limit], np.ascontiguousarray(init, np.float32), args.epochs, args.rows, args.cols, start, end)
    with redirect_stdout(sys.stderr):
        fit = (QUANTISERS | MAPS)[args.peer](job)
    print(json.dumps({"peer": args.peer, "version": fit.version, "data": args.data.stem, "n": len(x),
                      "trained_on": len(job.x), "epochs": fit.epochs, "seconds": round(fit.seconds, 3),
                      **({} if args.unscored else quality(x, fit.codes, args.cols if is_map else 0))}))


if __name__ == "__main__":
    main()
