"""Writes the sample files beside it with pyarrow, so that our readers are tested on another writer's work."""

from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
from pyarrow import csv, feather, orc, parquet

table = pa.table({
    "id": [9007199254740993, -1, None],
    "city": ["Zürich", "", None],
    "price": pa.array([Decimal("12.50"), Decimal("-0.01"), None], pa.decimal128(9, 2)),
    "day": [date(2024, 2, 29), date(1969, 12, 31), None],
    "at": [datetime(2024, 2, 29, 12, 0, 0, 123000), datetime(1969, 12, 31, 23, 59, 58), None],
    "paid": [True, False, None],
    "tags": [["a", "b"], [], None],
    "size": [{"width": 3}, {"width": None}, None],
    "counts": pa.array([[("k", 1)], [], None], pa.map_(pa.string(), pa.int32())),
})
folder = Path(__file__).parent
orc.write_table(table, folder / "sample.orc")
parquet.write_table(table, folder / "sample.parquet", store_schema=False)
feather.write_feather(table, folder / "sample.arrow", compression="lz4")
csv.write_csv(table.select(range(6)), folder / "sample.csv")

rows = range(1950)
strides = pa.table({
    "n": pa.array(rows, pa.int32()),
    "key": [f"k{n // 300}" if n % 7 else None for n in rows],
    "price": pa.array([Decimal(n * 37 % 1000) / 100 if n % 5 else None for n in rows], pa.decimal128(9, 2)),
})
orc.write_table(strides, folder / "strides.orc", row_index_stride=100, compression="zstd")
