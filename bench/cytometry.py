"""Takes made-up raw FCS files to FCS with clusters and a table for statistics, as the cytometry guide does.

Run it as `"$(bench/setup)" bench/cytometry.py`. It needs four times the files' size on disk.
It exits 1 if the table disagrees with numpy.
"""
from __future__ import annotations

import argparse
import csv
import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from harness import FMC, header, process, row

MARKERS = 30
POPULATIONS = 20
CHANNELS = [f"FL{m + 1}-A" for m in range(MARKERS)]


def spillover(rng: np.random.Generator) -> np.ndarray:
    """Each dye reaches every detector a little, and its neighbours most."""
    apart = np.abs(np.subtract.outer(np.arange(MARKERS), np.arange(MARKERS)))
    return np.where(apart == 0, 1, np.round(rng.uniform(0.5, 1, apart.shape) * 0.25 / np.maximum(apart, 1) ** 2, 5))


def write_fcs(path: Path, events: np.ndarray, spill: np.ndarray) -> None:
    keys: dict[str, object] = {"$BYTEORD": "1,2,3,4", "$DATATYPE": "F", "$MODE": "L", "$PAR": MARKERS + 1, "$TOT": len(events)}
    start = 1 << 15
    keys |= {"$BEGINDATA": start, "$ENDDATA": start + events.nbytes - 1}
    keys["$SPILLOVER"] = ",".join([str(MARKERS), *CHANNELS, *map(str, spill.ravel())])
    for n, channel in enumerate([*CHANNELS, "Time"], 1):
        keys |= {f"$P{n}N": channel, f"$P{n}B": 32, f"$P{n}E": "0,0", f"$P{n}R": 262144}
    keys |= {f"$P{n}S": f"CD{n}" for n in range(1, MARKERS + 1)}
    text = "|" + "".join(f"{key}|{value}|" for key, value in keys.items())
    head = "FCS3.1    " + "".join(f"{at:8d}" for at in (58, 57 + len(text), 0, 0, 0, 0))
    with path.open("wb") as out:
        out.write((head + text).ljust(start).encode())
        events.tofile(out)


def make(folder: Path, cells: int, files: int) -> np.ndarray:
    """Files of unequal sizes, each with its own shares and matrix. Gives the last one's true signals."""
    rng = np.random.default_rng(1)
    means = np.where(rng.random((POPULATIONS, MARKERS)) < 0.3, 10 ** rng.uniform(3, 4.5, (POPULATIONS, MARKERS)), 20).astype("f4")
    usual = 0.75 ** np.arange(POPULATIONS)
    sizes = rng.multinomial(cells, rng.dirichlet(np.full(files, 10)))
    for number, size in enumerate(sizes):
        signals = means[rng.choice(POPULATIONS, size, p=rng.dirichlet(2000 * usual / usual.sum()))]
        signals *= np.exp(0.4 * rng.standard_normal(signals.shape, "f4"))
        signals += 60 * rng.standard_normal(signals.shape, "f4")
        spill = spillover(rng)
        events = np.column_stack([signals @ spill.astype("f4"), np.arange(size) / 100]).astype("<f4")
        write_fcs(folder / f"donor{number:03}.fcs", events, spill)
    return signals


def agrees(table: Path, clustered: Path, signals: np.ndarray) -> bool:
    """Whether one file's counts and medians are those of its true signals, in the clusters that its new FCS file gives."""
    width = MARKERS + 5
    events = np.frombuffer(clustered.read_bytes()[-8 - 4 * width * len(signals):-8], "<f4").reshape(-1, width)
    with table.open() as lines:
        rows = [line for line in csv.DictReader(lines) if line["file"] == clustered.name and line["count"] != "0"]
    groups = [signals[events[:, MARKERS + 2] == int(line["cluster"])] for line in rows]
    return sum(map(len, groups)) == len(signals) and all(
        len(group) == int(line["count"])
        and np.allclose([float(line[f"CD{m + 1}"]) for m in range(MARKERS)], np.median(group, axis=0), rtol=1e-4, atol=0.05)
        for line, group in zip(rows, groups))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cells", type=int, default=10_000_000)
    parser.add_argument("--files", type=int, default=20)
    parser.add_argument("--map", default="10x10")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a setting for train")
    parser.add_argument("--heap", default="1500m", help="the JVM's -Xmx")
    parser.add_argument("--folder", type=Path, help="where to keep the files; by default, a temporary folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.folder or Path(temporary)
        (folder / "raw").mkdir(parents=True)
        signals = make(folder / "raw", options.cells, options.files)
        os.sync()
        raw, run, table = folder / "raw" / "*.fcs", folder / "run", folder / "statistics.csv"
        steps = {
            "`train`, with its report": ["train", raw, "--map", options.map, "--clusters", POPULATIONS, "--balance", "--out", run,
                                         *(word for setting in options.set for word in ("--set", setting))],
            "`encode --format fcs`": ["encode", run, raw, "--format", "fcs", "--out", folder / "clustered"],
            "`encode --summary --medians`": ["encode", run, raw, "--summary", "--medians", "--out", table],
        }
        process([FMC, "stages"])
        header(f"{options.cells:,} cells × {MARKERS} markers in {options.files} files", "seconds", "peak MB")
        done = []
        for title, command in steps.items():
            done.append(process(["/usr/bin/env", f"JAVA_OPTS=-Xmx{options.heap}", FMC, *command]))
            row(title, f"{done[-1].seconds:.1f}", f"{done[-1].megabytes:.0f}")
        row("the whole way", f"{sum(step.seconds for step in done):.1f}", f"{max(step.megabytes for step in done):.0f}")
        if not agrees(table, max((folder / "clustered").iterdir()), signals):
            sys.exit("the table disagrees with numpy")


if __name__ == "__main__":
    main()
