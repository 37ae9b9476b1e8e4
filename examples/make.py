#!/usr/bin/env python3
"""Write the made-up data of the four guides. It needs only Python's standard library."""
import gzip
import math
import random
import struct
import zlib
from pathlib import Path

HERE = Path(__file__).parent
rng = random.Random(1)


def write(name, content):
    (HERE / name).parent.mkdir(parents=True, exist_ok=True)
    (HERE / name).write_bytes(content)


def table():
    """Water from three kinds of well, as a spreadsheet saves it: a title, semicolons, decimal commas and gaps."""
    kinds = {"chalk": (7.6, 110, 12, 25), "granite": (6.1, 12, 9, 4), "coastal": (7.1, 60, 210, 11)}
    lines = ["Well survey;;;;;", "well id;aquifer;pH;calcium;sodium;nitrate"]
    for n in range(120):
        kind = rng.choice(list(kinds))
        ph, *ions = kinds[kind]
        values = [rng.gauss(ph, 0.15)] + [ion * rng.lognormvariate(0, 0.15) for ion in ions]
        cells = [f"{value:.2f}".replace(".", ",") for value in values]
        if n % 9 == 4:
            cells[n % 4] = ""
        lines.append(";".join([str(1001 + 3 * n), kind, *cells]))
    write("table/wells.csv", "\n".join(lines + [""]).encode())


def tube(name, shares, spill):
    """An FCS 3.0 file of 600 cells from three populations, with its own spillover from each channel to the next."""
    populations = [(8000, 6000, 30), (8000, 30, 6000), (30, 30, 30)]
    values = []
    for n, means in enumerate(rng.choices(populations, shares, k=600)):
        a, b, c = (mean * rng.lognormvariate(0, 0.25) + rng.gauss(0, 25) for mean in means)
        values += [n / 10, a, b + spill * a, c + spill * b]
    data = struct.pack(f"<{len(values)}f", *values)
    keys = {"$BYTEORD": "1,2,3,4", "$DATATYPE": "F", "$MODE": "L", "$NEXTDATA": 0, "$PAR": 4, "$TOT": 600}
    keys |= {"$BEGINDATA": 1024, "$ENDDATA": 1023 + len(data)}
    keys["$SPILLOVER"] = f"3,FL1-A,FL2-A,FL3-A,1,{spill},0,0,1,{spill},0,0,1"
    for n, channel in enumerate(["Time", "FL1-A", "FL2-A", "FL3-A"], 1):
        keys |= {f"$P{n}N": channel, f"$P{n}B": 32, f"$P{n}E": "0,0", f"$P{n}R": 262144}
    keys |= {"$P2S": "CD3", "$P3S": "CD4", "$P4S": "CD8"}
    text = "|" + "".join(f"{key}|{value}|" for key, value in keys.items())
    header = "FCS3.0    " + "".join(f"{at:8d}" for at in (58, 57 + len(text), 1024, 1023 + len(data), 0, 0))
    write(f"cytometry/{name}.fcs", (header + text).ljust(1024).encode() + data)


def climate():
    """33 summers of rainfall anomalies on a 24 x 48 grid: two waves of random strength, and noise."""
    cells = [(-57.5 + 5 * r, 7.5 * c) for r in range(24) for c in range(48)]
    names = [f"lat{lat:g}_lon{lon:g}" for lat, lon in cells]
    lines = [",".join(["year", *names])]
    for year in range(1981, 2014):
        a, b = rng.gauss(0, 2), rng.gauss(0, 1)
        waves = (a * math.cos(math.radians(lon)) + b * math.sin(math.radians(3 * lat)) for lat, lon in cells)
        lines.append(",".join([str(year), *(f"{wave + rng.gauss(0, 0.3):.1f}" for wave in waves)]))
    write("climate/summers.csv.gz", gzip.compress("\n".join(lines + [""]).encode(), mtime=0))
    write("climate/area.csv", "".join(["area\n"] + [f"{math.cos(math.radians(lat)):.3f}\n" for lat, _ in cells]).encode())


def netcdf(dimensions, variables):
    """A classic NetCDF file. A variable is its name, dimensions, attributes, struct type and values."""

    def padded(data):
        return data + bytes(-len(data) % 4)

    def text(words):
        return struct.pack(">i", len(words)) + padded(words.encode())

    def attribute(name, value):
        return text(name) + (struct.pack(">i", 2) + text(value) if isinstance(value, str) else struct.pack(">iif", 5, 1, value))

    bodies = [padded(struct.pack(f">{len(values)}{kind}", *values)) for *_, kind, values in variables]

    def header(start):
        head = b"CDF\x01" + struct.pack(">3i", 0, 10, len(dimensions))
        head += b"".join(text(name) + struct.pack(">i", size) for name, size in dimensions.items())
        head += struct.pack(">4i", 0, 0, 11, len(variables))
        for (name, along, attributes, kind, _), body in zip(variables, bodies):
            head += text(name) + struct.pack(f">{len(along) + 1}i", len(along), *map(list(dimensions).index, along))
            head += struct.pack(">2i", 12, len(attributes)) + b"".join(attribute(*pair) for pair in attributes.items())
            head += struct.pack(">3i", {"h": 3, "f": 5}[kind], len(body), start)
            start += len(body)
        return head

    return header(len(header(0))) + b"".join(bodies)


def pressure():
    """Four years of days over the North Atlantic: a seasonal cycle, noise, and four regimes that last five days on average."""
    own = random.Random(2)
    lats, lons = [70 - 5 * r for r in range(9)], [-60 + 7.5 * c for c in range(13)]
    # Each regime's centres: latitude, longitude and hPa.
    regimes = [[(65, -25, -14), (40, -20, 8)], [(65, -35, 14), (42, -20, -8)], [(60, 15, 15)], [(52, -30, 14), (60, 20, -8)]]
    regime = 0
    for first in (2001, 2003):
        values = []
        for day in range(730):
            regime = regime if own.random() < 0.8 else (regime + own.randrange(1, 4)) % 4
            winter, strength = math.cos(2 * math.pi * (day - 15) / 365), own.gauss(1, 0.2)
            for lat in lats:
                for lon in lons:
                    weather = sum(hpa * math.exp(-(((lat - y) / 13) ** 2) - ((lon - x) / 28) ** 2) for y, x, hpa in regimes[regime])
                    values.append(round(100 * ((50 - lat) * (0.3 + 0.3 * winter) + strength * weather + own.gauss(0, 1.5))))
        about = {"units": "hPa", "long_name": "sea-level pressure", "scale_factor": 0.01, "add_offset": 1013.0}
        write(f"climate/slp.{first}-{first + 1}.nc", netcdf({"time": 730, "lat": len(lats), "lon": len(lons)}, [
            ("time", ["time"], {"units": f"days since {first}-01-01", "calendar": "noleap"}, "f", range(730)),
            ("lat", ["lat"], {"units": "degrees_north"}, "f", lats),
            ("lon", ["lon"], {"units": "degrees_east"}, "f", lons),
            ("slp", ["time", "lat", "lon"], about, "h", values)]))


def picture(size=128):
    """Grey ripples, as a PNG."""

    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    def shade(x, y):
        return round(60 + x + 55 * math.sin(math.hypot(x - 40, y - 70) / 5))

    rows = b"".join(bytes([0] + [shade(x, y) for x in range(size)]) for y in range(size))
    parts = chunk(b"IHDR", struct.pack(">2I5B", size, size, 8, 0, 0, 0, 0)) + chunk(b"IDAT", zlib.compress(rows))
    write("compression/ripples.png", b"\x89PNG\r\n\x1a\n" + parts + chunk(b"IEND", b""))


table()
tube("day1/a", [5, 3, 2], 0.1)
tube("day1/b", [2, 5, 3], 0.25)
tube("day2/c", [1, 1, 8], 0.18)
climate()
pressure()
picture()
