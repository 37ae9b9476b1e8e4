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

QUANTISERS = ("vq2", "vq32", "vq128", "vq784")
MAPS = ("som10", "som32", "som20", "som100")


def experiment(case: str, encoder: str = "nearest") -> Json:
    codes = mkdata.CASES[case][2]
    side = round(codes**0.5)
    pipeline: Json = {"encoder": encoder, "init": {"type": "given", "path": f"{case}.init.npy"}}
    if case in MAPS:
        sigma = {"from": side / 2, "to": 1, "curve": "linear"}
        pipeline |= {"lattice": {"type": "grid", "shape": [side, side]}, "kernels": [{"type": "gaussian", "sigma": sigma}]}
    else:
        pipeline |= {"lattice": {"type": "set", "size": codes}}
    return {"data": {"path": f"{case}.npy"}, "pipeline": pipeline,
            "optimiser": {"type": "batch", "epochs": 10 if case in MAPS else 20, "tolerance": 0}}


def sizes(case: str) -> list[object]:
    codes = mkdata.CASES[case][2]
    side = round(codes**0.5)
    return ["--rows", side, "--cols", side, "--epochs", 10] if case in MAPS else ["--codes", codes, "--epochs", 20]


def title(bench: Bench, case: str) -> str:
    rows, columns = np.load(bench.data / f"{case}.npy", mmap_mode="r").shape
    codes = mkdata.CASES[case][2]
    return f"{rows:,} × {columns}, " + ("{0}×{0} map".format(round(codes**0.5)) if case in MAPS else f"{codes} codes")


def train(result: Json) -> float:
    return float(result["seconds"]["train"])


def training(bench: Bench) -> None:
    header("training, s", "fastest peer", "s", *(f"{v} {state}" for v in bench.versions() for state in ("fresh", "warm")),
           "error / peer's", "peak MB (rows)")
    for case in QUANTISERS + MAPS:
        names = ("blas-som",) if case in MAPS else ("faiss", "sklearn-lloyd", "sklearn-elkan")
        peer = min((bench.peer(name, case, *sizes(case)) for name in names), key=lambda found: found["seconds"])
        theirs = bench.median(lambda: bench.peer(peer["peer"], case, *sizes(case))["seconds"])
        cells, fresh = [], []
        for java in bench.javas:
            runs = [bench.fmc(java, experiment(case)) for _ in range(bench.repeats)]
            fresh += runs
            cells += [versus(statistics.median(map(train, runs)), theirs),
                      versus(train(bench.fmc(java, experiment(case), runs=3)), theirs)]
        error = fresh[0]["metrics"]["meanSquaredError"] / peer["mse"]
        memory = f"{max(run['megabytes'] for run in fresh):.0f} ({(bench.data / f'{case}.npy').stat().st_size / 2**20:.0f})"
        row(title(bench, case), peer["peer"], theirs, *cells, f"{error:.4f}", memory)
        if abs(error - 1) > 0.01 or not all(run["simd"] for run in fresh):
            sys.exit(f"{case}: the errors differ by over 1%, or SIMD was not used")


def encoders(bench: Bench) -> None:
    header("fresh process, s", "`nearest`", "`minimum-distortion`", "ratio")
    for case in MAPS:
        nearest, least = (bench.median(lambda: train(bench.fmc(bench.javas[0], experiment(case, encoder))))
                          for encoder in ("nearest", "minimum-distortion"))
        row(title(bench, case), nearest, least, least / nearest)


def kohonen(bench: Bench) -> None:
    np.save(bench.data / "million.npy", np.load(bench.data / "som10.npy", mmap_mode="r")[:1_000_000])
    shutil.copy(bench.data / "som10.init.npy", bench.data / "million.init.npy")
    header("1,000,000 × 16, 10×10 map, 10 epochs, s", "R kohonen", *bench.versions())
    for mode, optimiser in (("pbatch", "batch"), ("online", "online")):
        theirs = bench.peer(f"kohonen-{mode}", "million", *sizes("som10"))["seconds"]
        ours = experiment("som10") | {"data": {"path": "million.npy"}, "optimiser": {"type": optimiser, "epochs": 10}}
        row(f"`{optimiser}` against `{mode}`", theirs,
            *(versus(bench.median(lambda: train(bench.fmc(java, ours))), theirs) for java in bench.javas))


def whole(bench: Bench) -> None:
    def line(name: str, peer: float | None, ours) -> None:
        times = [bench.median(lambda: ours(java)) for java in bench.javas]
        row(name, peer or "", *(versus(time, peer) if peer else time for time in times))

    def python(job: str) -> tuple[float, float]:
        runs = [process([sys.executable, HERE / "analyst.py", job, bench.data]) for _ in range(bench.repeats)]
        return statistics.median(float(r.out.split()[-1]) for r in runs), statistics.median(r.seconds for r in runs)

    def fmc(*arguments: object):
        return lambda java: process([FMC, *arguments], java).seconds

    def in_memory(java: str) -> float:
        return float(process([f"{java}/bin/java", f"@{FMC.parent}/target/fmc/lib/jvm.options",
                              "--add-modules=jdk.incubator.vector", "-cp",
                              FMC.parent / "target/fmc/lib/fmc.jar", HERE / "Encode.java", bench.data / "vq32.npy"]).out.split()[-1])

    header("s", "peer", *bench.versions())
    out, iris, csv = bench.data / "whole", HERE.parent / "examples" / "iris.csv", bench.data / "som10.csv"
    line("`fmc train` on iris, whole process", None, fmc("train", iris, "--out", out, "--force"))
    line("`fmc encode` on iris, whole process", None, fmc("encode", out, iris))
    job = experiment("som10") | {"data": {"path": csv.name}}
    reading, everything = python("map")
    line(f"reading {csv.stat().st_size / 1e6:.0f} MB of CSV, against pyarrow", reading, lambda java: bench.fmc(java, job)["seconds"]["load"])
    (bench.data / "whole.json").write_text(json.dumps(job))
    line("that CSV to a saved 10×10 map, whole process, against pyarrow and `blas-som`", everything,
         fmc("run", bench.data / "whole.json", "--out", out, "--force"))
    line("`fmc encode` of that CSV to a file, whole process", None, fmc("encode", out, csv, "--out", bench.data / "codes.csv"))
    line(f"`Model.encode` in memory, warm, {title(bench, 'vq32')}, against faiss", python("search")[0], in_memory)


SECTIONS = {"training": training, "encoders": encoders, "kohonen": kohonen, "whole": whole,
            "unseen": wide.unseen, "features": wide.features, "scaling": wide.scaling}
ON_REQUEST = {"streaming": streaming.streaming}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (the default: all), or streaming")
    parser.add_argument("--java", action="append", metavar="HOME", help="a JDK to run on; may be repeated")
    parser.add_argument("--scale", type=int, default=4, help="times the rows of mkdata.py")
    parser.add_argument("--repeats", type=int, default=3, help="figures are the median of this many runs")
    args = parser.parse_args()
    data = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / f"fmc-bench-{args.scale}"
    if not (data / "som10.csv").exists():
        mkdata.main(data, args.scale)
    default = os.environ.get("JAVA_HOME") or str(Path(shutil.which("java") or "java").resolve().parents[1])
    bench = Bench(data, args.java or [default], args.repeats)
    for java in bench.javas:  # builds, and records the class-data archive
        process([FMC, "--version"], java)
    for section in args.sections or SECTIONS:
        (SECTIONS | ON_REQUEST)[section](bench)


if __name__ == "__main__":
    main()
