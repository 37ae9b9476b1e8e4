#!/usr/bin/env python
"""Compare product and residual quantisers with faiss's on held-out rows, and print the table of docs/guide-compression.md.

Both run from this process, at their defaults, on the same rows in memory. One piece of code scores both.

Needs the peers' Python: run it as `"$(bench/setup)" bench/codebooks.py`.
"""
from __future__ import annotations

import argparse
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# OpenBLAS chooses its own loops, which are the fastest that this processor has.
for variable in [name for name in os.environ if name.startswith("OPENBLAS_")]:
    del os.environ[variable]
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "launch" / "python" / "src"))

import faiss
import fmc
import mkdata
import numpy as np
from harness import FMC, header, process, row, versus

Array = np.ndarray[Any, Any]

# faiss needs the columns to divide evenly among a product's codebooks.
SHARES = {"words": 10, "clothes": 8}
LEVELS = 8
HELD_OUT = 10_000
KINDS = ("product", "rotated", "residual")


def pair(kind: str, data: str, width: int) -> tuple[Callable[[], Any], Any]:
    """What makes fmc's quantiser, and faiss's. "np" leaves out the reordering of codes that faiss would also train."""
    if kind == "residual":
        return lambda: fmc.ResidualQuantiser(LEVELS, 256), faiss.IndexResidualQuantizer(width, LEVELS, 8)
    count = SHARES[data]
    recipe = f"OPQ{count},PQ{count}np" if kind == "rotated" else f"PQ{count}np"
    return lambda: fmc.ProductQuantiser(count, 256, rotate=kind == "rotated", verbose=False), faiss.index_factory(width, recipe)


def seconds(action: Callable[[], object], repeats: int = 1) -> float:
    def once() -> float:
        begin = time.perf_counter()
        action()
        return time.perf_counter() - begin

    return statistics.median(once() for _ in range(repeats))


def error(rows: Array, decoded: Array) -> float:
    return float(np.square(rows - decoded, dtype=np.float64).sum(1).mean())


def compare(kind: str, data: str, train: Array, test: Array) -> None:
    """fmc's first fit is in a new JVM that has only fitted a small table, so it includes compiling the loops."""
    make, index = pair(kind, data, train.shape[1])
    fmc.shutdown()
    fmc.KMeans(2).fit(train[:150, :4])
    ours = make()
    first, later = seconds(lambda: ours.fit(train)), seconds(lambda: ours.fit(train))
    encoding = seconds(lambda: ours.encode(test), 5)
    training, their_encoding = seconds(lambda: index.train(train)), seconds(lambda: index.sa_encode(test), 5)
    own, theirs = error(test, ours.decode(ours.encode(test))), error(test, index.sa_decode(index.sa_encode(test)))
    row(f"`{data}`, {len(train):,} rows", f"{kind}, {ours.n_codebooks}x256", f"{theirs:.6g}", f"{own:.6g} ({own / theirs - 1:+.1%})",
        training, versus(first, training), versus(later, training), round(1000 * their_encoding),
        f"{1000 * encoding:.0f} ({their_encoding / encoding:.1f}×)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", nargs="+", choices=SHARES, default=list(SHARES))
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--rows", type=int, default=60_000, help="to train on; faiss would leave out any past 65,536")
    options = parser.parse_args()
    # With FMC_HOME set, a start does not look for changed sources, so this builds first.
    process([FMC, "--version"])
    os.environ.setdefault("FMC_HOME", str(FMC.parent / "target/fmc"))
    folder = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "fmc-bench")
    if not all((folder / f"{data}.npy").exists() for data in options.data):
        mkdata.main(folder)
    header("data", "quantiser", "faiss's error", "fmc's", "faiss trains, s", "first `fit`", "second `fit`", "faiss encodes, ms", "`encode`")
    for data in options.data:
        rows = np.load(folder / f"{data}.npy")
        order = np.random.default_rng(1).permutation(len(rows))[:70_000]
        for kind in options.kinds:
            compare(kind, data, rows[order[:-HELD_OUT][: options.rows]], rows[order[-HELD_OUT:]])


if __name__ == "__main__":
    main()
