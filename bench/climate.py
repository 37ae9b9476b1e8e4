"""Weather types of made-up daily pressure on a 73 x 144 grid: fmc beside xarray with blas-som, each in a fresh process.

Both read the file, remove the seasonal cycle, weight the cells by area, train a 3 x 4 map for the same number of epochs,
and count each pattern's days by month. fmc also writes its model, metrics, other tables and report. The peer also writes
its patterns, and draws nothing.
"""
from __future__ import annotations

import peers  # It sets the number of BLAS threads, so it comes before numpy.

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
import xarray as xr

ROWS, COLUMNS = 3, 4


def write(path: Path, years: int, form: str) -> None:
    """Thirty waves whose strengths persist from day to day, on a seasonal cycle, with noise."""
    rng = np.random.default_rng(1)
    time = xr.date_range("1981-01-01", f"{1980 + years}-12-31")
    lat, lon = np.linspace(90, -90, 73, dtype="f4"), np.arange(144, dtype="f4") * 2.5
    north, east = np.meshgrid(np.radians(lat), np.radians(lon), indexing="ij")
    waves = np.array([np.cos(north) * np.sin(2 * (1 + k % 5) * north + k) * np.cos((1 + k // 5) * east + 2 * k) / (1 + k) ** 0.5
                      for k in range(30)], "f4")
    strengths = rng.standard_normal((len(time), len(waves)), "f4")
    for day in range(1, len(time)):
        strengths[day] = 0.85 * strengths[day - 1] + 0.53 * strengths[day]
    slp = 600 * np.tensordot(strengths, waves, 1) + 100 * rng.standard_normal((len(time), *north.shape), "f4") + 101300
    slp += np.multiply.outer(np.cos(2 * np.pi * time.dayofyear.values / 365.25).astype("f4"), 500 * np.sin(north))
    packed = {"dtype": "i2", "scale_factor": np.float32(0.25), "add_offset": np.float32(101300), "_FillValue": -32767,
              "zlib": True, "complevel": 2, "chunksizes": (1, 73, 144)}
    xr.Dataset({"slp": (("time", "lat", "lon"), slp, {"units": "Pa"})},
               {"time": time, "lat": ("lat", lat, {"units": "degrees_north"}), "lon": ("lon", lon, {"units": "degrees_east"})}
               ).to_netcdf(path, encoding={"slp": packed if form == "packed" else {}})


def peer(path: Path, epochs: int) -> None:
    slp = xr.open_dataset(path).slp.load()
    days = slp.groupby("time.dayofyear")
    weights = np.sqrt(np.cos(np.radians(slp.lat)).clip(1e-3))
    x = ((days - days.mean()) * weights).values.reshape(slp.time.size, -1)
    start = x[np.random.default_rng(1).choice(len(x), ROWS * COLUMNS, replace=False)]
    codes = peers.blas_som(peers.Job(x, start, epochs, ROWS, COLUMNS, COLUMNS / 2, 0.5)).codes
    winners = np.argmin((codes * codes).sum(1) - 2 * x @ codes.T, axis=1)
    np.savetxt(path.with_name("months.csv"), np.bincount((slp.time.dt.month.values - 1) * len(codes) + winners))
    patterns = xr.DataArray(codes.reshape(-1, *slp.shape[1:]), dims=("code", "lat", "lon"), coords={"lat": slp.lat, "lon": slp.lon})
    (patterns / weights).rename("slp").to_netcdf(path.with_name("patterns.nc"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--years", type=int, default=40)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--peer", nargs=2, metavar=("FILE", "EPOCHS"), help="run only the peer, once")
    args = parser.parse_args()
    if args.peer:
        peer(Path(args.peer[0]), int(args.peer[1]))
        return
    from harness import FMC, header, process, row

    header("file", "epochs", "fmc, s", "xarray and blas-som, s", "ratio", "fmc, MB", "peer, MB")
    with tempfile.TemporaryDirectory() as name:
        path, out = Path(name) / "slp.nc", Path(name) / "run"
        for form in ("float32", "packed"):
            write(path, args.years, form)
            ours, theirs = [], []
            for _ in range(args.repeats):
                ours.append(process([FMC, "train", path, "--anomaly", "--map", f"{ROWS}x{COLUMNS}", "--out", out, "--force"]))
                epochs = len(json.loads((out / "result.json").read_text())["history"])
                theirs.append(process([sys.executable, __file__, "--peer", path, epochs]))
            seconds = [statistics.median(run.seconds for run in runs) for runs in (ours, theirs)]
            row(form, epochs, *seconds, seconds[1] / seconds[0], round(ours[-1].megabytes), round(theirs[-1].megabytes))


if __name__ == "__main__":
    main()
