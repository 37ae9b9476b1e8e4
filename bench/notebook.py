"""Times the Python package against its targets, and prints the tables of docs/guide-python.md."""
from __future__ import annotations

import argparse
import json
import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import mkdata
import numpy as np
from compare import experiment, title, train
from harness import FMC, HERE, Bench, header, process, row, versus
from mkdata import REAL, Case

IRIS = HERE.parent / "examples" / "iris.csv"
FIRST_FIT = f"""
import time
begin = time.perf_counter()
import fmc, numpy
fmc.SOM().fit(numpy.loadtxt({str(IRIS)!r}, delimiter=",", skiprows=1, usecols=range(4)))
print(time.perf_counter() - begin)
"""


def key(case: Case) -> str:
    return case.name + ("-map" if case.side else "")


def seconds(action: Callable[[], object]) -> float:
    begin = time.perf_counter()
    action()
    return time.perf_counter() - begin


def small(bench: Bench) -> None:
    import fmc

    header("ms", "median", "target")
    row("`import fmc`, and the first `SOM().fit` on iris",
        round(1000 * bench.median(lambda: float(process([sys.executable, "-c", FIRST_FIT]).out))), 1500)
    x = np.loadtxt(IRIS, delimiter=",", skiprows=1, usecols=range(4))
    for model in (fmc.SOM(), fmc.KMeans(3)):
        model.fit(x)
        row(f"the next 20 of `{model!r}.fit` on iris", 1000 * statistics.median(seconds(lambda: model.fit(x)) for _ in range(20)), 30)
        row("`predict` of one row, 200 times", 1000 * statistics.median(seconds(lambda: model.predict(x[:1])) for _ in range(200)), 1)
    fmc.shutdown()


def fits(data: Path, case: Case) -> list[float]:
    """Three fits in a JVM that has only fitted a small map. Each includes copying the rows, and labelling them."""
    import fmc

    x = np.load(data / f"{case.data}.npy")
    pipeline = experiment(case)["pipeline"]
    shared = {"init": np.load(data / pipeline["init"]["path"]), "encoder": "nearest", "max_iter": case.epochs, "tol": 0}
    model = fmc.SOM((case.side,) * 2, kernel=pipeline["kernels"], **shared) if case.side else fmc.KMeans(case.codes, **shared)
    fmc.SOM().fit(x[:150, :4])
    return [seconds(lambda: model.fit(x)) for _ in range(3)]


def large(bench: Bench, cases: list[Case]) -> None:
    """Each repeat runs the peer, the command and the package in turn, so that a busy spell slows all three."""
    header("s", "fastest peer", "it trains", "`fmc run` trains", "first `fit`", "later `fit`")
    ratios = []
    for case in cases:
        peer = "blas-som" if case.side else "faiss"  # the fastest, as bench/run finds
        repeats = [(bench.peer(peer, case)["seconds"], train(bench.fmc(bench.javas[0], experiment(case))),
                    *json.loads(process([sys.executable, __file__, "--fits", key(case)]).out)) for _ in range(bench.repeats)]
        theirs, command, first, *_ = map(statistics.median, zip(*repeats))
        later = statistics.median(each for repeat in repeats for each in repeat[3:])
        row(title(bench, case), peer, theirs, command, versus(first, theirs), versus(later, theirs))
        ratios.append((theirs / first, theirs / later))
    print("\nIn geometric mean, the first fit is {:.1f}× as fast as the fastest peer, and later ones {:.1f}×."
          .format(*map(statistics.geometric_mean, zip(*ratios))))


def main() -> None:
    cases = {key(case): case for case in REAL}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"small, or any of {', '.join(cases)} (the default: all)")
    parser.add_argument("--repeats", type=int, default=3, help="figures are the median of this many runs")
    parser.add_argument("--fits", help=argparse.SUPPRESS)
    args = parser.parse_args()
    data = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "fmc-bench"
    if args.fits:
        print(json.dumps(fits(data, cases[args.fits])))
        return
    chosen = [cases[name] for name in args.cases or cases if name != "small"]
    if chosen:
        mkdata.main(data)
    process([FMC, "--version"])  # builds, and records the class-data archive
    # With FMC_HOME set, a start does not look for changed sources, as an installed package's does not.
    os.environ.update(FMC_HOME=str(FMC.parent / "target/fmc"), PYTHONPATH=str(FMC.parent / "python/src"))
    sys.path.insert(0, os.environ["PYTHONPATH"])
    java = os.environ.get("JAVA_HOME") or str(Path(shutil.which("java") or "java").resolve().parents[1])
    bench = Bench(data, [java], args.repeats)
    if "small" in args.cases or not args.cases:
        small(bench)
    if chosen:
        large(bench, chosen)


if __name__ == "__main__":
    main()
