"""Writes the test files in this folder with pyarrow, so that they come from another implementation than the reader."""
import datetime
import decimal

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
pq.write_table(zeros, "bomb.parquet", row_group_size=50_000_000, max_rows_per_page=50_000_000, write_statistics=False)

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
