"""Times fmc beside its peers, and prints the tables of docs/performance.md. Exits 1 if the errors differ by over 1%."""
from __future__ import annotations

import argparse
import json
import os
import shutil
import statistics
import sys
from pathlib import Path

import mkdata
import numpy as np
import streaming
import wide
from harness import FMC, HERE, Bench, Json, header, process, row, versus
from mkdata import MADE_UP, NARROW, REAL, Case


def experiment(case: Case, encoder: str = "nearest") -> Json:
    pipeline: Json = {"encoder": encoder, "init": {"type": "given", "path": f"{case.name}.init.npy"}}
    if case.side:
        sigma = {"from": case.side / 2, "to": 1, "curve": "linear"}
        pipeline |= {"lattice": {"type": "grid", "shape": [case.side] * 2}, "kernels": [{"type": "gaussian", "sigma": sigma}]}
    else:
        pipeline |= {"lattice": {"type": "set", "size": case.codes}}
    return {"data": {"path": f"{case.data}.npy"}, "pipeline": pipeline,
            "optimiser": {"type": "batch", "epochs": case.epochs, "tolerance": 0}}


def title(bench: Bench, case: Case) -> str:
    rows, columns = np.load(bench.data / f"{case.data}.npy", mmap_mode="r").shape
    return f"`{case.data}`, {rows:,} × {columns}, " + (f"{case.side}×{case.side} map" if case.side else f"{case.codes:,} codes")


def train(result: Json) -> float:
    return float(result["seconds"]["train"])


def training(bench: Bench) -> None:
    """Each repeat runs the peer and then fmc, so that a busy spell on the machine slows both."""
    header("s", "fastest peer", "it trains", *(f"{version} trains" for version in bench.versions()),
           "its script", "`fmc run`", "peak MB (rows)")
    ratios = []
    for case in REAL + MADE_UP:
        names = ("blas-som",) if case.side else ("faiss", "sklearn-lloyd", "sklearn-elkan")
        peers = [bench.peer(name, case, scored=True) for name in names]
        peer = min(peers, key=lambda found: found["seconds"])
        job = experiment(case) | {"report": True}
        theirs, *ours = zip(*([bench.peer(peer["peer"], case), *(bench.fmc(java, job) for java in bench.javas)]
                              for _ in range(bench.repeats)))
        trains, script = (statistics.median(run[key] for run in theirs) for key in ("seconds", "wall"))
        times = [statistics.median(map(train, runs)) for runs in ours]
        size = (bench.data / f"{case.data}.npy").stat().st_size / 2**20
        row(title(bench, case), peer["peer"], trains, *(versus(time, trains) for time in times), script,
            versus(statistics.median(run["wall"] for run in ours[0]), script),
            f"{max(run['megabytes'] for run in ours[0]):.0f} ({size:.0f})")
        ratios += [trains / times[0]] if case in REAL else []
        # The peers differ in what they do with empty codes, so the best of their errors is the one to match.
        if abs(ours[0][0]["metrics"]["meanSquaredError"] / min(found["mse"] for found in peers) - 1) > 0.01 or not ours[0][0]["simd"]:
            sys.exit(f"{case.name}: the errors differ by over 1%, or SIMD was not used")
    print(f"\nOn the real data, training is {statistics.geometric_mean(ratios):.1f}× as fast in geometric mean.")


def defaults(bench: Bench) -> None:
    """`fmc train` with no options, against the peer's script for a map of the same size and as many epochs."""
    header("whole process, s", "`blas-som`", "`fmc train`")
    for data in ("clothes", "words"):
        ours = bench.median(lambda: process([FMC, "train", bench.data / f"{data}.npy", "--out", bench.out, "--force"], bench.javas[0]).seconds)
        chosen = json.loads((bench.out / "experiment.json").read_text())
        (rows, columns), epochs = chosen["pipeline"]["lattice"]["shape"], chosen["optimiser"]["epochs"]
        theirs = bench.median(lambda: process([sys.executable, HERE / "peers.py", "blas-som", bench.data / f"{data}.npy", "--rows", rows,
                                               "--cols", columns, "--epochs", epochs, "--unscored"]).seconds)
        row(f"`{data}`, {rows}×{columns} map, {epochs} epochs", theirs, versus(ours, theirs))


def seeding(bench: Bench) -> None:
    """k-means++ for very many codes, against the time that faiss takes to try every code once."""
    np.save(bench.data / "four.npy", np.load(bench.data / "narrow.npy", mmap_mode="r")[:70_000, :4])
    header("70,000 × 4, s", "one search by faiss", "`kmeans++`")
    for codes in (16_384, 65_536):
        theirs = float(process([sys.executable, HERE / "analyst.py", bench.data, "scan", "four", codes]).out.split()[-1])
        job = {"data": {"path": "four.npy"}, "pipeline": {"lattice": {"type": "set", "size": codes}, "init": "kmeans++"},
               "optimiser": {"type": "batch", "epochs": 0}}
        row(f"{codes:,} codes", theirs, train(bench.fmc(bench.javas[0], job)))


def encoders(bench: Bench) -> None:
    header("fresh process, s", "`nearest`", "`minimum-distortion`", "ratio")
    for case in (case for case in REAL if case.side):
        nearest, least = (bench.median(lambda: train(bench.fmc(bench.javas[0], experiment(case, encoder))))
                          for encoder in ("nearest", "minimum-distortion"))
        row(title(bench, case), nearest, least, least / nearest)


def kohonen(bench: Bench) -> None:
    header("1,000,000 × 16, 10×10 map, 10 epochs, s", "R kohonen", *bench.versions())
    for mode, optimiser in (("pbatch", "batch"), ("online", "online")):
        theirs = bench.peer(f"kohonen-{mode}", NARROW)["seconds"]
        ours = experiment(NARROW) | {"optimiser": {"type": optimiser, "epochs": 10}}
        row(f"`{optimiser}` against `{mode}`", theirs,
            *(versus(bench.median(lambda: train(bench.fmc(java, ours))), theirs) for java in bench.javas))


def whole(bench: Bench) -> None:
    def line(name: str, peer: float | None, ours) -> None:
        times = [bench.median(lambda: ours(java)) for java in bench.javas]
        row(name, peer or "", *(versus(time, peer) if peer else time for time in times))

    def python(*job: str) -> tuple[float, float]:
        runs = [process([sys.executable, HERE / "analyst.py", bench.data, *job]) for _ in range(bench.repeats)]
        return statistics.median(float(r.out.split()[-1]) for r in runs), statistics.median(r.seconds for r in runs)

    def fmc(*arguments: object):
        return lambda java: process([FMC, *arguments], java).seconds

    def in_memory(java: str, case: Case) -> float:
        return float(process([f"{java}/bin/java", f"@{FMC.parent}/target/fmc/lib/jvm.options",
                              "--add-modules=jdk.incubator.vector", "-cp",
                              FMC.parent / "target/fmc/lib/fmc.jar", HERE / "Encode.java", bench.data / f"{case.data}.npy",
                              case.codes]).out.split()[-1])

    header("s", "peer", *bench.versions())
    out, iris, csv = bench.data / "whole", HERE.parent / "examples" / "iris.csv", bench.data / "narrow.csv"
    line("`fmc train` on iris, whole process", None, fmc("train", iris, "--out", out, "--force"))
    line("`fmc encode` on iris, whole process", None, fmc("encode", out, iris))
    job = experiment(NARROW) | {"data": {"path": csv.name}}
    reading, everything = python("map")
    line(f"reading {csv.stat().st_size / 1e6:.0f} MB of CSV, against pyarrow", reading, lambda java: bench.fmc(java, job)["seconds"]["load"])
    line("reading the same rows from Parquet, against pyarrow", python("parquet")[0],
         lambda java: bench.fmc(java, job | {"data": {"path": "narrow.parquet"}})["seconds"]["load"])
    (bench.data / "whole.json").write_text(json.dumps(job))
    line("that CSV to a saved 10×10 map, whole process, against pyarrow and `blas-som`", everything,
         fmc("run", bench.data / "whole.json", "--out", out, "--force"))
    line("`fmc encode` of that CSV to a file, whole process", None, fmc("encode", out, csv, "--out", bench.data / "codes.csv"))
    for case in (case for case in REAL if not case.side and case.data != "pixels"):
        line(f"`Model.encode` in memory, warm, {title(bench, case)}, against faiss", python("search", case.data, str(case.codes))[0],
             lambda java: in_memory(java, case))


SECTIONS = {"training": training, "defaults": defaults, "seeding": seeding, "encoders": encoders, "kohonen": kohonen, "whole": whole,
            "unseen": lambda bench: wide.unseen(bench, experiment), "features": wide.features, "scaling": wide.scaling}
ON_REQUEST = {"streaming": streaming.streaming}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (the default: all), or streaming")
    parser.add_argument("--java", action="append", metavar="HOME", help="a JDK to run on; may be repeated")
    parser.add_argument("--repeats", type=int, default=3, help="figures are the median of this many runs")
    args = parser.parse_args()
    data = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "fmc-bench"
    mkdata.main(data)
    default = os.environ.get("JAVA_HOME") or str(Path(shutil.which("java") or "java").resolve().parents[1])
    bench = Bench(data, args.java or [default], args.repeats)
    for java in bench.javas:  # builds, and records the class-data archive
        process([FMC, "--version"], java)
    for section in args.sections or SECTIONS:
        (SECTIONS | ON_REQUEST)[section](bench)


if __name__ == "__main__":
    main()
