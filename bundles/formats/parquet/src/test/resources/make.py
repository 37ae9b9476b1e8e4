"""Writes the test files in this folder with other implementations than the reader."""
import datetime
import decimal
import pathlib

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

count = pa.table({"n": range(2500), "half": [i / 2 if i % 7 else None for i in range(2500)]})
pq.write_table(count, "groups.parquet", row_group_size=700, compression="zstd", use_dictionary=False)

kinds = pa.table({
    "size": [1.5, None, -3.25],
    "small": pa.array([0.1, 0.2, 0.3], pa.float32()),
    "unsigned": pa.array([1, 2, 4_000_000_000], pa.uint32()),
    "price": [decimal.Decimal("12.34"), decimal.Decimal("-0.05"), None],
    "vector": pa.array([[1, 2], None, [5, None]], pa.list_(pa.float32())),
    "name": ["Zoë", None, "c"],
    "day": [datetime.date(2020, 1, d) for d in (1, 2, 3)],
    "__index_level_0__": [9007199254740993, 5, 6],
})
for codec in ("none", "snappy", "gzip", "zstd", "lz4"):
    pq.write_table(kinds, f"kinds-{codec}.parquet", compression=codec, store_schema=False)

pq.write_table(pa.table({"vector": [[1.0, 2.0], [3.0]]}), "uneven.parquet")
typo = pa.table({"depth": ["1.5", "2", "2.5x", "4"], "count": ["1", "?", "3", None], "site": ["a", "b", "7", "a"]})
pq.write_table(typo, "typo.parquet", store_schema=False)
pq.write_table(pa.table({"id": ["x", "y", "z"], "a": [1.5, 2.5, 9.5], "__index_level_0__": [7, 2, 4]}), "indexed.parquet")
zeros = pa.table({"zero": pa.repeat(0, 50_000_000)})
pq.write_table(zeros, "zeros.parquet", row_group_size=50_000_000, max_rows_per_page=50_000_000, write_statistics=False)

# Several pages to a group and batches to a page, with dictionaries that overflow into plain pages.
n = range(5000)
pages = pa.table({
    "few": pa.array([i * i % 37 if i % 11 else None for i in n], pa.int32()),
    "many": pa.array([i * 7919 % 10007 - 5000 for i in n], pa.int64()),
    "gaps": pa.array([None if 1000 <= i < 3000 else i / 4 for i in n], pa.float32()),
    "vector": pa.array([[i % 5, None if i % 3 else i, 2] if i % 13 else None for i in n], pa.list_(pa.float64())),
    "word": [f"w{i % 9}" for i in n],
})
small = dict(row_group_size=4000, data_page_size=6000, dictionary_pagesize_limit=3000, store_schema=False)
pq.write_table(pages, "pages-1.parquet", compression="zstd", write_page_checksum=True, **small)
pq.write_table(pages, "pages-2.parquet", compression="gzip", data_page_version="2.0", **small)
unusual = {"few": "DELTA_BINARY_PACKED", "gaps": "BYTE_STREAM_SPLIT", "word": "DELTA_BYTE_ARRAY"}
pq.write_table(pages, "pages-3.parquet", compression="zstd", use_dictionary=False, column_encoding=unusual, **small)

# Each writer's own ways. All files are small enough for the tests to spell their values out.
pd.options.future.infer_string = False
frame = pd.DataFrame({"a": [1.5, 2.5, 4.0], "b": [10.5, 20.5, 30.5]})
for engine in ("pyarrow", "fastparquet"):
    for kind, table in {
        "named": frame.set_index(pd.Index([0.25, 7.5, 3.0], name="depth")),
        "levels": frame.assign(site=["x", "y", "x"], visit=[9, 2, 4]).set_index(["site", "visit"]),
        "range": frame.set_index(pd.RangeIndex(100, 106, 2)),
        "coded": frame.assign(zip=pd.Categorical([10, 20, 10]), v=[[1.5, 2.0], None, [3.0, 4.0]]),
    }.items():
        table.to_parquet(f"{kind}-{engine}.parquet", engine=engine)
frame.assign(note=["p", "q", "r"], visit=[9, 2, 4]).set_index("visit").to_parquet("numbered-pyarrow.parquet")
frame.to_parquet("lz4-bare.parquet", engine="fastparquet", compression="lz4")
pq.write_table(kinds, "kinds-brotli.parquet", compression="brotli", store_schema=False)
pl.DataFrame({
    "array": pl.Series([[1, 2], [3, 4]], dtype=pl.Array(pl.Float32, 2)),
    "list": pl.Series([None, [5, 255]], dtype=pl.List(pl.UInt8)),
    "point": [{"x": 1.5, "y": 2.5}, None],
    "count": pl.Series([2**63, 1], dtype=pl.UInt64),
    "none": [None, None],
}).write_parquet("polars.parquet")


def write(name, row_group_size=None, **columns):
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), name, row_group_size, store_schema=False, use_deprecated_int96_timestamps=True)


# The struct in which Spark ML keeps a vector: sparse, dense, null, and sparse with no entry.
spark = pa.struct([
    ("type", pa.int8()), ("size", pa.int32()), ("indices", pa.list_(pa.int32())), ("values", pa.list_(pa.float64()))])
vectors = [(0, 3, [0, 2], [1.5, 2.5]), (1, None, None, [4, 5, 6]), None, (0, 3, [], [])]
when = pa.repeat(datetime.datetime(2021, 3, 4, 5, 6, 7), 4)
write("vectors.parquet", features=pa.array(vectors, spark), when=when)
by_key = pa.map_(pa.string(), pa.float64())
write("maps.parquet", 2, m=pa.array([[("x", 1), ("y", 100)], [("y", 200), ("x", 2)], None, [("z", 7), ("x", None)]], by_key))
write("nested.parquet", m=pa.array([[[("x", 1)]]], pa.list_(by_key)), s=[{"indices": [4], "values": [0.5]}])
late = pa.array([None, None, [1, 2]], pa.list_(pa.float64()))
write("late.parquet", 1, v=late, half=pa.array([0.5, None, -2], pa.float32()).cast(pa.float16()))

# Parts of one table: an empty one, one with only nulls, and one with its columns in another order.
write("parts/0.parquet", a=pa.array([], pa.float64()), v=late[:0], m=pa.array([], by_key))
write("parts/1.parquet", a=[None], v=[None], m=pa.array([[("x", 1)]], by_key))
write("parts/2.parquet", m=pa.array([[("y", 2)]], by_key), v=late[2:], a=[3.5])

# lz4-hadoop.parquet is not written here: it has 20 rows of two random columns, from Spark with its codec "lz4".
