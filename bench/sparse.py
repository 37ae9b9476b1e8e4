"""Clusters tf-idf rows with fmc and with scikit-learn's KMeans, side by side. Run it with the Python that bench/setup prints.

The text is the GNU Collaborative International Dictionary of English (GPL), which apt-get fetches as Debian's dict-gcide.
Both inputs are 200,000 x 100,000, in float32, with a column for each common word or pair of words.

short  a row for each paragraph
long   a row for each run of five paragraphs
"""
from __future__ import annotations

import argparse
import gzip
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import scipy.sparse
from harness import FMC, Json, header, process, row, versus

ROWS, COLUMNS, CODES = 200_000, 100_000, 256
PARAGRAPHS = {"short": 1, "long": 5}


def paragraphs() -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_call("apt-get -qq download dict-gcide && dpkg-deb -x *.deb .", shell=True, cwd=folder)
        text = gzip.decompress(next(Path(folder).rglob("gcide.dict.dz")).read_bytes()).decode("latin-1")
    # Sources and etymologies are in square brackets.
    found = (re.sub(r"\[[^]]*]", " ", part) for part in re.split(r"\n\s*\n", text))
    return list(dict.fromkeys(part for part in found if len(part.split()) >= 5))


def make(folder: Path) -> None:
    from sklearn.feature_extraction.text import TfidfVectorizer
    parts = paragraphs()
    for name, length in PARAGRAPHS.items():
        texts = [" ".join(parts[at:at + length]) for at in range(len(parts) - length)]
        rows = TfidfVectorizer(max_features=COLUMNS, ngram_range=(1, 2), dtype=np.float32).fit_transform(texts)
        random = np.random.default_rng(1)
        rows = rows[random.permutation(np.flatnonzero(rows.getnnz(axis=1)))[:ROWS]]
        assert rows.shape == (ROWS, COLUMNS)
        np.save(folder / f"tfidf-{name}.init.npy", rows[random.choice(ROWS, CODES, replace=False)].toarray())
        scipy.sparse.save_npz(folder / f"tfidf-{name}.npz", rows)


def error(data: Path, codebook: np.ndarray) -> float:
    """The mean squared distance to the nearest vector, in float64."""
    rows, vectors = scipy.sparse.load_npz(data).astype(float), np.ascontiguousarray(codebook.T, dtype=float)
    lengths = (vectors ** 2).sum(axis=0)
    least = sum((lengths - 2 * (rows[at:at + 10_000] @ vectors)).min(axis=1).sum() for at in range(0, ROWS, 10_000))
    return float((least + (rows.data ** 2).sum()) / ROWS)


def peer(data: Path, start: str, algorithm: str, epochs: int) -> None:
    """Trains in this process, and prints the time from rows in memory to the codebook."""
    from sklearn.cluster import KMeans
    rows = scipy.sparse.load_npz(data)
    init = np.load(data.with_suffix(".init.npy")) if start == "given" else "k-means++"
    began = time.perf_counter()
    model = KMeans(CODES, init=init, n_init=1, max_iter=epochs, tol=0, algorithm=algorithm, random_state=1).fit(rows)
    print(time.perf_counter() - began)
    np.save(data.with_name("sklearn.npy"), model.cluster_centers_)


def theirs(data: Path, start: str, algorithm: str, epochs: int) -> Json:
    done = process([sys.executable, __file__, "--peer", data, start, algorithm, epochs])
    return {"seconds": float(done.out), "megabytes": done.megabytes, "error": error(data, np.load(data.with_name("sklearn.npy")))}


def ours(data: Path, start: str, epochs: int) -> Json:
    init = {"type": "given", "path": data.with_suffix(".init.npy").name} if start == "given" else "kmeans++"
    experiment, out = data.with_name("sparse.json"), data.with_name("sparse-out")
    experiment.write_text(json.dumps({
        "seed": 1, "data": {"path": data.name}, "pipeline": {"lattice": {"type": "set", "size": CODES}, "init": init},
        "optimiser": {"type": "batch", "epochs": epochs, "tolerance": 0}}))
    done = process([FMC, "run", experiment, "--out", out, "--force"])
    seconds = json.loads((out / "result.json").read_text())["seconds"]["train"]
    with np.load(out / "model.fmc") as model:
        codebook = model["codebook"]
    return {"seconds": seconds, "wall": done.seconds, "megabytes": done.megabytes, "error": error(data, codebook)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "fmc-bench")
    parser.add_argument("--inputs", nargs="*", choices=PARAGRAPHS, default=list(PARAGRAPHS))
    parser.add_argument("--starts", nargs="+", choices=["given", "kmeans++"], default=["given", "kmeans++"])
    parser.add_argument("--algorithm", choices=["lloyd", "elkan"], default="lloyd", help="scikit-learn's")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer", nargs=4, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peer:
        path, start, algorithm, epochs = options.peer
        peer(Path(path), start, algorithm, int(epochs))
        return
    options.data.mkdir(parents=True, exist_ok=True)
    if not (options.data / "tfidf-long.npz").exists():
        make(options.data)
    os.environ["JAVA_OPTS"] = "-Xmx2g"
    header(f"{CODES} codes, {options.epochs} epochs", "start", "scikit-learn, s", "fmc, s", "error, scikit-learn / fmc",
           "peak MB, scikit-learn / fmc", "fmc's whole command, s")
    for name in options.inputs:
        data = options.data / f"tfidf-{name}.npz"
        for start in options.starts:
            runs = [(theirs(data, start, options.algorithm, options.epochs), ours(data, start, options.epochs))
                    for _ in range(options.repeats)]
            other, own = ({key: statistics.median(run[key] for run in side) for key in side[0]} for side in zip(*runs))
            row(f"{name}, {scipy.sparse.load_npz(data).nnz / ROWS:.0f} values a row", start, other["seconds"],
                versus(own["seconds"], other["seconds"]), f"{other['error']:.5f} / {own['error']:.5f}",
                f"{other['megabytes']:.0f} / {own['megabytes']:.0f}", own["wall"])


if __name__ == "__main__":
    main()
