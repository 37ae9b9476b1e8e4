#!/usr/bin/env python
"""Compare the default `fmc train` map with R kohonen's default som(), and print a Markdown table.

Both get the same rows, the same hexagonal size and the same scaling: the ones that `fmc train` chooses, and then the
unscaled digits at 14x14. Both codebooks are scored here, by one piece of code, as the median of five seeds. fmc passes
if its mean squared error and its topographic error are both no higher than kohonen's; otherwise the exit status is 1.

Needs the peers' Python and R: run it as `"$(bench/setup)" bench/quality.py`. Arguments go on to `fmc train`.
"""
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from sklearn import datasets

FMC = Path(__file__).resolve().parents[1] / "launch" / "fmc"
RSCRIPT = Path(sys.executable).with_name("Rscript")
SEEDS = [1, 2, 3, 4, 5]
KOHONEN = """
a <- commandArgs(TRUE); x <- as.matrix(read.csv(a[1], header = FALSE))
grid <- kohonen::somgrid(as.integer(a[3]), as.integer(a[2]), "hexagonal")
for (seed in as.integer(a[-(1:3)])) {
  set.seed(seed)
  write.table(cbind(grid$pts, kohonen::som(x, grid)$codes[[1]]), sep = ",", row.names = FALSE, col.names = FALSE)
}
"""


def cases():
    yield "iris", datasets.load_iris().data, []
    yield "wine", datasets.load_wine().data, []
    yield "breast cancer", datasets.load_breast_cancer().data, []
    yield "diabetes", datasets.load_diabetes(scaled=False).data, []
    yield "diabetes, 9×9", datasets.load_diabetes(scaled=False).data, ["--map", "9x9"]
    yield "digits", datasets.load_digits().data, []
    yield "digits, unscaled", datasets.load_digits().data, ["--map", "14x14", "--scale", "none"]
    for name in ["quakes", "faithful", "state.x77", "USArrests", "swiss", "EuStockMarkets", "volcano", "morley"]:
        yield name, from_r(name), []
    # The defaults were chosen on the sets above, among others. These are a check on them.
    for name in ["infert", "beaver1", "Indometh", "DNase", "CO2"]:
        yield name, from_r(name), []


def from_r(name):
    """The complete rows of the numeric columns of one of R's data sets."""
    script = (f"x <- as.data.frame(unclass({name})); "
              "write.table(na.omit(x[sapply(x, is.numeric)]), row.names = FALSE, col.names = FALSE)")
    printed = subprocess.run([RSCRIPT, "-e", script], check=True, capture_output=True, text=True).stdout
    return np.loadtxt(printed.splitlines())


def score(rows, codebook, positions):
    """The mean squared error, and the share of rows whose two nearest codes are not neighbours."""
    squared = ((rows[:, None, :] - codebook[None, :, :]) ** 2).sum(axis=2)
    first, second = np.argsort(squared, axis=1, kind="stable")[:, :2].T
    return squared.min(axis=1).mean(), (np.linalg.norm(positions[first] - positions[second], axis=1) > 1.01).mean()


def scaled(rows, transforms):
    if not transforms:
        return rows
    variance = rows.var(axis=0)
    scale = np.sqrt(variance[variance > 0].mean() if transforms[0]["shared"] else np.where(variance > 0, variance, 1))
    return (rows - rows.mean(axis=0)) / scale


def compare(raw, options, folder):
    # As a table, since the columns of an array are taken to have one unit.
    names = ",".join(f"x{c}" for c in range(raw.shape[1]))
    np.savetxt(folder / "raw.csv", raw, fmt="%.17g", delimiter=",", header=names, comments="")
    command = [FMC, "train", folder / "raw.csv", "--columns", names, "--out", folder / "fmc",
               "--set", f'sweep={{"seed": {SEEDS}}}', "--set", "report=false"]
    subprocess.run(command + options + sys.argv[1:], check=True, capture_output=True)
    runs = sorted((folder / "fmc").glob("run-*"))
    experiment = json.loads((runs[0] / "experiment.json").read_text())
    shape = experiment["pipeline"]["lattice"]["shape"]
    rows = scaled(raw, experiment["transforms"])
    r, c = np.divmod(np.arange(shape[0] * shape[1]), shape[1])
    hexagons = np.column_stack([r * np.sqrt(3) / 2, c + r % 2 / 2])
    ours = [score(rows, np.load(run / "model.fmc")["codebook"], hexagons) for run in runs]

    np.savetxt(folder / "rows.csv", rows, delimiter=",")
    (folder / "som.R").write_text(KOHONEN)
    command = [RSCRIPT, folder / "som.R", folder / "rows.csv", *map(str, shape + SEEDS)]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    maps = np.split(np.loadtxt(printed.splitlines(), delimiter=","), len(SEEDS))
    theirs = [score(rows, one[:, 2:], one[:, :2]) for one in maps]
    return shape, np.median(ours, axis=0), np.median(theirs, axis=0)


def main():
    print("| data | map | mean squared error: fmc | kohonen | ratio | topographic error: fmc | kohonen | passes |")
    print("|---|---|---|---|---|---|---|---|")
    passed = True
    for name, raw, options in cases():
        with tempfile.TemporaryDirectory() as folder:
            shape, ours, theirs = compare(raw, options, Path(folder))
        passes = ours[0] <= theirs[0] and ours[1] <= theirs[1]
        passed &= passes
        print(
            f"| {name} | {shape[0]}×{shape[1]} | {ours[0]:.4g} | {theirs[0]:.4g} | {ours[0] / theirs[0]:.2f} "
            f"| {ours[1]:.3f} | {theirs[1]:.3f} | {'yes' if passes else 'no'} |",
            flush=True,
        )
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
