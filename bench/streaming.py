"""Trains on 4 GB files in memory and under a 256 MB heap. Exits 1 if the models differ."""
from __future__ import annotations

import json
import os
import sys
from pathlib import Path

import numpy as np
from harness import FMC, Bench, header, process, row

BYTES = 4e9
MAP = {"pipeline": {"lattice": {"type": "hex", "shape": [10, 10]}}, "optimiser": {"type": "batch", "epochs": 10}}
QUANTISER = {"pipeline": {"lattice": {"type": "set", "size": 256}}, "optimiser": {"type": "batch", "epochs": 20, "tolerance": 0}}


def enlarge(small: Path, large: Path) -> None:
    """The small file's rows, over and over."""
    if small.suffix == ".csv":
        names, rows = small.read_bytes().split(b"\n", 1)
        with large.open("wb") as out:
            out.write(names + b"\n")
            while out.tell() < BYTES:
                out.write(rows)
        return
    x = np.load(small)
    times = int(BYTES // x.nbytes) + 1
    with large.open("wb") as out:
        np.lib.format.write_array_header_1_0(out, {"descr": "<f4", "fortran_order": False, "shape": (times * len(x), x.shape[1])})
        for _ in range(times):
            x.tofile(out)


def streaming(bench: Bench) -> None:
    header("whole process", "rows", "in memory, s", "peak MB", "`-Xmx256m`, s", "peak MB", "ratio")
    for name, title, job in (("narrow.csv", "CSV × 16, 10×10 map, 10 epochs", MAP), ("narrow.npy", "`.npy` × 16, the same", MAP),
                             ("mixture.npy", "`.npy` × 128, 256 codes, 20 epochs", QUANTISER)):
        large = bench.data / f"large-{name}"
        enlarge(bench.data / name, large)
        os.sync()
        (bench.data / "large.json").write_text(json.dumps(job | {"data": {"path": large.name}}))
        runs, models = [], set()
        for options in ("", "-Xmx256m"):
            runs.append(process(["/usr/bin/env", f"JAVA_OPTS={options}", FMC, "run", bench.data / "large.json", "--out", bench.data / "large", "--force"],
                                bench.javas[0]))
            models.add((bench.data / "large" / "model.fmc").read_bytes())
        rows = json.loads((bench.data / "large" / "result.json").read_text())["rows"]
        row(f"{large.stat().st_size / 1e9:.1f} GB of {title}", f"{rows:,}",
            *(cell for run in runs for cell in (f"{run.seconds:.1f}", f"{run.megabytes:.0f}")), runs[1].seconds / runs[0].seconds)
        large.unlink()
        if len(models) > 1:
            sys.exit(f"{name}: the models differ")
