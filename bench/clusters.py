#!/usr/bin/env python
"""Compare the clusters of `fmc train --clusters N` with FlowSOM's on gated data, and print a Markdown table.

The score is the mean F-measure over the gates, matched one to one with the clusters, and one piece of code here scores
both. The exit status is 1 unless fmc is ahead on every gated file. See docs/clusters.md for the files and the method.

Needs the peers' Python and R: run it as `"$(bench/setup)" bench/clusters.py FOLDER`.
"""
import argparse
import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import flowio
import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn import datasets

FMC = Path(__file__).resolve().parents[1] / "launch" / "fmc"
RSCRIPT = Path(sys.executable).with_name("Rscript")
SEEDS = [1, 2, 3, 4, 5]
SAMPLE = 0.8
MOUSE_CHANNELS = ["Pacific Blue-A", "APC-A", "APC-Cy7-A", "PE-A", "PE-Texas Red-A", "PE-Cy5-A", "PE-Cy7-A"]

# FlowSOM's method with its defaults, on kohonen, from which its training comes: ten online passes over a 10 x 10 grid,
# then average linkage on 100 resamples of 90% of the codes, and again on how often two codes fell together.
FLOWSOM = """
a <- commandArgs(TRUE); x <- as.matrix(read.csv(a[1])); k <- as.integer(a[2]); set.seed(as.integer(a[3]))
map <- kohonen::som(x, kohonen::somgrid(10, 10, "rectangular"), rlen = 10, dist.fcts = "euclidean")
codes <- map$codes[[1]]; together <- met <- matrix(0, 100, 100)
for (resample in 1:100) {
  i <- sample(100, 90); groups <- cutree(hclust(dist(codes[i, ]), "average"), k)
  together[i, i] <- together[i, i] + outer(groups, groups, "=="); met[i, i] <- met[i, i] + 1
}
cat(cutree(hclust(as.dist(1 - together / met), "average"), k)[map$unit.classif])
"""


@dataclass
class Case:
    """`markers` are transformed, and `gates` is missing for a row that is not scored. fmc reads `fcs` if there is one."""
    name: str
    markers: pd.DataFrame
    gates: pd.Series
    clusters: int
    gated: bool = True
    fcs: Path | None = None


def compensated(path: Path) -> pd.DataFrame:
    fcs = flowio.FlowData(str(path))
    channels = [fcs.text[f"p{c + 1}n"] for c in range(fcs.channel_count)]
    events = pd.DataFrame(np.reshape(fcs.events, (-1, len(channels))), columns=channels)
    size, *cells = fcs.text["spill"].split(",")
    names, spill = cells[:int(size)], np.array(cells[int(size):], float).reshape(int(size), -1)
    return pd.DataFrame(events[names].to_numpy() @ np.linalg.inv(spill), columns=names)


def scored(gates: pd.Series) -> pd.Series:
    return gates.where(gates != "Unlabeled")


def cases(folder: Path) -> Iterator[Case]:
    mouse = folder / "68983.fcs"
    if mouse.exists():
        markers = np.arcsinh(compensated(mouse)[MOUSE_CHANNELS] / 150)
        gates = scored(pd.read_csv(folder / "gatingResult.csv", header=None)[0])
        yield Case(mouse.name, markers, gates, 10, fcs=mouse)
        yield Case("its transformed markers", markers, gates, 10)
    for path in sorted([*folder.glob("*.csv"), *folder.glob("*.csv.gz")]):
        table = pd.read_csv(path)
        if "label" in table:
            gates = scored(table.pop("label"))
            yield Case(path.name, table, gates, gates.nunique() + 2)
    for name, load in [("iris", datasets.load_iris), ("wine", datasets.load_wine), ("digits", datasets.load_digits)]:
        table, classes = load(return_X_y=True, as_frame=True)
        table = table if name == "digits" else (table - table.mean()) / table.std()
        yield Case(name, table, classes, classes.nunique(), gated=False)


def f_measure(gates: pd.Series, clusters: np.ndarray) -> float:
    counts = pd.crosstab(gates.to_numpy(), clusters).to_numpy()
    scores = 2 * counts / (counts.sum(axis=1, keepdims=True) + counts.sum(axis=0))
    return float(scores[linear_sum_assignment(scores, maximize=True)].sum() / len(scores))


def printed(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def fmc(data: Path, columns: list[str], clusters: object, work: Path) -> np.ndarray:
    printed(FMC, "train", data, "--columns", ",".join(columns), "--clusters", clusters, "--set", "report=false",
            "--out", work / "run", "--force")
    return pd.read_csv(io.StringIO(printed(FMC, "encode", work / "run", data)))["cluster"].to_numpy()


def flowsom(data: Path, clusters: int, seed: int) -> np.ndarray:
    script = data.with_name("flowsom.R")
    script.write_text(FLOWSOM)
    return np.array(printed(RSCRIPT, script, data, clusters, seed).split(), int)


def compare(case: Case, work: Path) -> bool:
    """Prints a line of the table, and says whether fmc is ahead. Its map needs no seed, so samples vary it instead."""
    table, columns = work / "rows.csv", list(case.markers)
    case.markers.to_csv(table, index=False)
    ours = f_measure(case.gates, fmc(case.fcs or table, columns, case.clusters, work))
    theirs = np.median([f_measure(case.gates, flowsom(table, case.clusters, seed)) for seed in SEEDS])
    auto = fmc(case.fcs or table, columns, "auto", work)
    samples = []
    for seed in [] if case.fcs else SEEDS:
        kept = np.random.default_rng(seed).random(len(case.gates)) < SAMPLE
        case.markers[kept].to_csv(table, index=False)
        samples.append([f_measure(case.gates[kept], found)
                        for found in (fmc(table, columns, case.clusters, work), flowsom(table, case.clusters, seed))])
    spreads = [f"{np.median(f):.3f} ({min(f):.2f}–{max(f):.2f})" for f in zip(*samples)] or ["", ""]
    print(f"| {case.name} | {case.clusters} | {ours:.3f} | {theirs:.3f} | {spreads[0]} | {spreads[1]} "
          f"| {f_measure(case.gates, auto):.3f} with {len(set(auto))} |", flush=True)
    return bool(ours > theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="68983.fcs with gatingResult.csv, and tables with a column `label`")
    found = list(cases(parser.parse_args().folder))
    if not any(case.gated for case in found):
        parser.error("the folder has no gated file")
    print("| data | clusters | fmc | FlowSOM | on samples: fmc | FlowSOM | fmc with `auto` |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as work:
        return 0 if all([compare(case, Path(work)) or not case.gated for case in found]) else 1


if __name__ == "__main__":
    sys.exit(main())
