"""Writes small NetCDF files of many kinds, and what xarray reads from them into expected.txt. Needs xarray, netcdf4 and h5py."""
from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import h5py
import netCDF4
import numpy as np
import xarray as xr

os.chdir(Path(__file__).parent)
warnings.simplefilter("ignore")
rng = np.random.default_rng(1)
LAT, LON = [60.0, 30.0, -0.5], [0.0, 90.0, 180.0, 270.0]
DAYS = "days since 2000-02-27"
Attributes = dict[str, Any]
expected: list[str] = []


def write(name: str, form: str = "NETCDF3_CLASSIC", kind: str = "f4", variable: str = "t", order: str = "time lat lon",
          attributes: Attributes | None = None, time: Attributes | None = None, unlimited: bool = False,
          change: Callable[[Any], None] | None = None, options: Attributes | None = None, **axes: Any) -> str:
    """A variable of random stored numbers, in which the first is its fill value if it has one."""
    axes = {"time": [0, 1, 2, 3, 4], "lat": LAT, "lon": LON} | axes
    about = dict(attributes or {})
    units = {"lat": {"units": "degrees_north"}, "lon": {"units": "degrees_east"}, "time": time or {"units": DAYS},
             "plev": {"units": "Pa"}}
    with netCDF4.Dataset(name + ".nc", "w", format=form) as file:
        for dimension in order.split():
            file.createDimension(dimension, None if unlimited and dimension == "time" else len(axes[dimension]))
            axis = file.createVariable(dimension, "f4" if dimension in ("lat", "lon") else "f8", dimension)
            axis.setncatts(units.get(dimension, {}))
            axis[:] = axes[dimension]
        fill = about.pop("_FillValue", None)
        data = file.createVariable(variable, kind, order.split(), fill_value=fill, **(options or {}))
        data.setncatts(about)
        data.set_auto_maskandscale(False)
        values = (rng.uniform(-120, 120, [len(axes[d]) for d in order.split()]) * (8 if "f" in kind else 1)).round() / (8 if "f" in kind else 1)
        values = np.abs(values) if "u" in kind else values
        values.flat[0] = fill if fill is not None else np.ravel(about.get("missing_value", values.flat[0]))[-1]
        data[:] = values.astype(kind)
        if change:
            change(file)
    return name + ".nc"


def read(name: str, variable: str = "t") -> xr.DataArray:
    return xr.open_dataset(name, decode_times=xr.coders.CFDatetimeCoder(use_cftime=True))[variable]


def expect(files: str, settings: str = "", *fields: xr.DataArray) -> None:
    """A line that says what to read, and then each row: its date to the second, and its cells by level, latitude and longitude."""
    fields = fields or (read(files),)
    cells = np.hstack([f.transpose("time", ..., *(d for d in ("lat", "lon") if d in f.dims)).values.reshape(f.time.size, -1) for f in fields])
    expected.append(f"# {files} | {settings}")
    for time, row in zip(fields[0].time.values, cells):
        expected.append(" ".join([time.isoformat()[:19].removesuffix("T00:00:00"), *(repr(float(v)).replace("nan", "NaN") for v in row)]))


F4, I2 = np.float32, np.int16
expect(write("classic"))
expect(write("records", "NETCDF3_64BIT_OFFSET", "i2", unlimited=True, lon=LON[:3],
             attributes={"scale_factor": 0.0137, "add_offset": 101325.3, "_FillValue": I2(-32767), "missing_value": I2(-32767)}))
expect(write("cdf5", "NETCDF3_64BIT_DATA", "u4", unlimited=True))
expect(write("unsigned", kind="i1", attributes={"_Unsigned": "true", "_FillValue": np.int8(-1), "scale_factor": F4(0.1)}))
expect(write("ncep", kind="i2", time={"units": "hours since 1-1-1 00:00:0.0"}, unlimited=True,
             attributes={"scale_factor": F4(0.01), "add_offset": F4(477.65), "missing_value": I2(32766), "valid_range": F4([150, 500])}))
expect(write("transposed", order="lon lat time", attributes={"missing_value": F4([1e20, -999])}))
expect(write("chunked", "NETCDF4", unlimited=True, attributes={"_FillValue": F4(1e20)},
             options={"zlib": True, "shuffle": True, "fletcher32": True, "chunksizes": (2, 2, 3)}))
expect(write("big-endian", "NETCDF4_CLASSIC", ">f8", order="time lon lat", options={"endian": "big"}))

for name, units, calendar, steps in [
    ("noleap", DAYS, "noleap", [0, 1, 2, 400.5, 36500]),
    ("360-day", DAYS, "360_day", [0, 2, 3, 4, 720]),
    ("all-leap", "days since 2001-02-27", "366_day", [0, 1, 2, 3, 366]),
    ("julian", "days since 1900-02-27", "julian", [-600000, 1, 2, 3, 4]),
    ("reform", "hours since 1-1-1 00:00:0.0", "standard", [0, 13865664, 13865688, 17067072, 17067078]),
    ("proleptic", "seconds since 1970-01-01T00:00:00Z", "proleptic_gregorian", [-2e10, -1, 0, 951782400, 4107542400]),
    ("months", "months since 1960-01-01", "360_day", [0.5, 1.5, 2.5, 11.5, 12.5]),
    ("zone", "minutes since 1992-10-08 15:15:42 -06:00", "gregorian", [0, 1, 600, 601, 1e6]),
]:
    def retime(file: Any, steps: list[float] = steps) -> None:
        file["time"][:] = steps
    expect(write(name, time={"units": units, "calendar": calendar}, lat=LAT[:1], lon=LON[:2], change=retime))


def add_bounds(file: Any) -> None:
    file.createDimension("bnds", 2)
    for axis in ("time", "lat"):
        file[axis].bounds = axis + "_edges"
        file.createVariable(axis + "_edges", "f8", (axis, "bnds"))[:] = np.add.outer(file[axis][:], [0, 1])
    file.createVariable("land", "i1", ("lat", "lon"))[:] = 1


levels = read(write("levels", order="time plev lat lon", plev=[85000, 50000, 20000], change=add_bounds))
expect("levels.nc", "level=500", levels.sel(plev=50000))
expect("levels.nc", "level=20000,85000 latitude=70,20 longitude=-100,10", levels.sel(plev=[20000, 85000], lat=[60, 30], lon=[270, 0]))
expect(write("one-level", order="time plev lat lon", plev=[50000]))
members = read(write("members", order="number time lat lon", number=[0, 1, 2]))
expect("members.nc", "select=number=2 months=3", members.sel(number=2).sel(time=members.time.dt.month == 3))


def split_versions(file: Any) -> None:
    file["t"][:3, 1] = file["t"][3:, 0] = -32767


versions = read(write("expver", kind="i2", order="time expver lat lon", expver=[1, 5], change=split_versions, attributes={"_FillValue": I2(-32767)}))
expect("expver.nc", "", versions.sel(expver=1).combine_first(versions.sel(expver=5)))

early = read(write("early", kind="i2", attributes={"scale_factor": 0.5, "add_offset": 3.0}))
late = read(write("late", "NETCDF4", "i2", lat=LAT[::-1], lon=[-180, -90, 0, 90], time={"units": "hours since 2000-02-27 12:00"},
                  attributes={"scale_factor": 0.25, "add_offset": -7.0}))
late = late.assign_coords(lon=late.lon % 360).sel(lat=early.lat, lon=early.lon)
expect("early.nc late.nc", "", xr.concat([early, late], "time").sortby("time"))
expect("early.nc classic.nc", "repeats=first", early)
expect("early.nc classic.nc", "repeats=all", xr.concat([early, read("classic.nc")], "time"))
wind = read(write("wind", variable="u", lon=LON[:2], attributes={"units": "m s**-1"}), "u")
expect("wind.nc classic.nc", "variable=t,u", read("classic.nc"), wind)

ranged = read(write("ranged", kind="i2", attributes={"valid_range": I2([-100, 100]), "scale_factor": -2.0}))
expect("ranged.nc", "invalid=keep", ranged)
expect("ranged.nc", "invalid=missing", ranged.where(abs(ranged) <= 200))


def add_positions(file: Any) -> None:
    for name, units, values in [("nav_lat", "degrees_north", [[10, 12, 14], [20, 22, 24], [30, 32, 34]]),
                                ("nav_lon", "degrees_east", [[350, 0, 10], [352, 2, 12], [354, 4, 14]])]:
        file.createVariable(name, "f4", ("j", "i"))[:] = values
        file[name].units = units
    file["t"].coordinates = "nav_lat nav_lon"


ocean = read(write("curvilinear", order="time j i", j=[0, 1, 2], i=[0, 1, 2], change=add_positions))
expect("curvilinear.nc")
expect("curvilinear.nc", "latitude=11,23", ocean.where((ocean.nav_lat >= 11) & (ocean.nav_lat <= 23), drop=True))

with netCDF4.Dataset("wrf.nc", "w", format="NETCDF3_64BIT_OFFSET") as file:
    for dimension, size in {"Time": None, "south_north": 3, "west_east": 3}.items():
        file.createDimension(dimension, size)
    for name, units, values in [("XLAT", "degree_north", ocean.nav_lat), ("XLONG", "degree_east", ocean.nav_lon), ("t", "K", ocean)]:
        file.createVariable(name, "f4", tuple(file.dimensions))[:5] = np.broadcast_to(values, ocean.shape)
        file[name].units = units
    file.createVariable("XTIME", "f4", "Time")[:] = 1440 * np.arange(5)
    file["XTIME"].units = "minutes since 2000-02-27 00:00:00"
expect("wrf.nc", "longitude=-1,5", ocean.isel(i=[1]))

levels.sel(plev=85000).to_netcdf("cut-level.nc", format="NETCDF3_CLASSIC")
expect("cut-level.nc", "level=850")

with netCDF4.Dataset("unwritten.nc", "w") as file:
    for dimension, size in {"valid_time": 4, "latitude": 2, "longitude": 2}.items():
        file.createDimension(dimension, size)
        file.createVariable(dimension, "i8", dimension)[:] = np.arange(size) * (21600 if size == 4 else 1)
    file["valid_time"].setncattr_string("units", "seconds since 1970-01-01")
    file.createVariable("expver", str, "valid_time")[:] = np.array(["0001"] * 4, object)
    file.createVariable("t", "f4", ("valid_time", "latitude", "longitude"), fill_value=np.nan, chunksizes=(1, 2, 2), zlib=True)[1:3] = 7
expect("unwritten.nc", "", read("unwritten.nc").rename(valid_time="time"))

with h5py.File("hdf5-1.10.nc", "w", libver=("v110", "v110")) as file:
    file["time"] = np.arange(5.0)
    file["time"].attrs["units"] = DAYS
    file["time"].make_scale()
    file.create_dataset("t", data=rng.integers(0, 99, (5, 2, 3)), chunks=(2, 2, 2), maxshape=(None, 2, 3), compression="gzip")
    for axis, name in enumerate(("time", "y", "x")):
        if axis:
            file[name] = np.arange(axis + 1.0)
            file[name].make_scale()
        file["t"].dims[axis].attach_scale(file[name])
expect("hdf5-1.10.nc")

sea = read("records.nc").isel(lon=[0, 1, 2, 0]).assign_coords(lon=("lon", LON, {"units": "degrees_east"})).drop_encoding() - 101040
sea = sea.fillna(280).where((sea.lat < 60) | (sea.lon > 90)).rename("sst").assign_attrs(units="K")
for name, field in {"sea": sea, "sea-northwards": sea.sortby("lat")}.items():
    field.to_netcdf(name + ".nc", format="NETCDF3_64BIT", encoding={"sst": {"dtype": "i2", "scale_factor": 0.01, "add_offset": 280.0, "_FillValue": -999}})
Path("sea-means.txt").write_text("".join(f"{mean}\n".replace("nan", "NaN") for mean in read("sea.nc", "sst").mean("time").values.flat))

write("timeless", order="lat lon")
write("two", change=lambda file: file.createVariable("u", "f4", ("time", "lat", "lon")))
write("shifted", lat=[61, 31, 0.5], time={"units": "days since 2001-01-01"})
with h5py.File("lzf.nc", "w") as file:
    file.create_dataset("t", data=np.zeros((4, 4)), compression="lzf", maxshape=(None, 4))
Path("expected.txt").write_text("\n".join(expected) + "\n")
