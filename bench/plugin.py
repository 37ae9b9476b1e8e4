#!/usr/bin/env python3
"""Times a third-party Gaussian kernel against the built-in one. Exits 1 if it is over 10% slower, or its map differs."""
import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FMC = Path(__file__).resolve().parent.parent / "launch" / "fmc"
ALLOWED = 1.10

# The search dominates the first case, and the kernel the second.
CASES = [(1_000_000, 16, [10, 10]), (50_000, 16, [100, 100])]

SOURCE = """
package org.example.bell;

import fmc.api.*;
import fmc.api.chain.*;
import org.osgi.service.component.annotations.Component;

@Description("A Gaussian that declares itself separable.")
public record Bell(@Param(value = "The width", otherwise = "1", above = 0) double sigma)
        implements RadialKernel, SeparableKernel {
    public double weight(double squaredDistance) {
        return StrictMath.exp(-squaredDistance / sigma / sigma / 2);
    }

    public double weightAlong(double squaredOffset) {
        return weight(squaredOffset);
    }

    @Component
    @Stage(kind = Kind.KERNEL, type = "bell")
    public static final class Provider implements StageProvider {}
}
"""


def fmc(work: Path, *arguments) -> None:
    """Runs a command, with a plug-in folder of the benchmark's own."""
    done = subprocess.run([FMC, *map(str, arguments)], cwd=work, capture_output=True, text=True,
                          env={**os.environ, "FMC_PLUGINS": str(work / "plugins")})
    if done.returncode:
        sys.exit(done.stdout + done.stderr)


def train(work: Path, kernel: str, rows: int, columns: int, shape: list[int]) -> tuple[float, list]:
    """The seconds of training in a fresh process, and the codebook."""
    (work / "experiment.json").write_text(json.dumps({
        "data": {"type": "uniform", "rows": rows, "dimensions": columns},
        "pipeline": {
            "lattice": {"type": "hex", "shape": shape},
            "kernels": [{"type": kernel, "sigma": {"from": shape[0] / 3, "to": 0.5}}],
        },
        "optimiser": {"type": "batch", "epochs": 10},
        "report": False,
    }))
    fmc(work, "run", "experiment.json", "--out", "run", "--force")
    with open(work / "run" / "codebook.csv") as codebook:
        return json.loads((work / "run" / "result.json").read_text())["seconds"]["train"], list(csv.reader(codebook))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10, help="runs of each kernel, taken in turn")
    repeats = parser.parse_args().repeats
    passed = True
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        source = work / "bell/src/main/java/org/example/bell/Bell.java"
        source.parent.mkdir(parents=True)
        source.write_text(SOURCE)
        fmc(work, "plugin", "build", "bell", "--out", "bell.jar")
        fmc(work, "plugin", "install", "bell.jar")

        print("| rows x columns | map | built-in, s | plug-in, s | ratio | same codebook |\n|---|---|---|---|---|---|")
        for rows, columns, shape in CASES:
            # Each kernel goes first in half of the pairs, since a process's time depends on the one before it.
            pairs = [[train(work, kernel, rows, columns, shape) for kernel in ("gaussian", "bell")[::turn]][::turn]
                     for turn in ([1, -1] * repeats)[:repeats]]
            built_in, plug_in = (statistics.median(seconds for seconds, _ in runs) for runs in zip(*pairs))
            same = all(ours[1] == theirs[1] for ours, theirs in pairs)
            passed &= same and plug_in <= ALLOWED * built_in
            print(f"| {rows:,} x {columns} | {shape[0]} x {shape[1]} | {built_in:.2f} | {plug_in:.2f} "
                  f"| {plug_in / built_in:.2f} | {'yes' if same else 'NO'} |", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
