"""Write a TPC-DS or TPC-H data set as Parquet, with its schema and queries.

Usage: generate.py tpcds|tpch SCALE OUT_DIR   (data.mjs runs it)
"""

import sys
from pathlib import Path

import duckdb

GENERATORS = {"tpcds": "dsdgen", "tpch": "dbgen"}


def main(suite: str, scale: float, out: Path) -> None:
    (out / "data").mkdir(parents=True, exist_ok=True)
    (out / "queries").mkdir(exist_ok=True)
    # In memory, the tables of scale 10 would be held whole and uncompressed.
    scratch = out / "scratch.duckdb"
    scratch.unlink(missing_ok=True)
    db = duckdb.connect(str(scratch), config={"memory_limit": "4GB"})
    db.execute(f"CALL {GENERATORS[suite]}(sf={scale})")
    tables = db.sql("SELECT table_name, sql FROM duckdb_tables() ORDER BY 1").fetchall()
    for name, _ in tables:
        db.table(name).write_parquet(str(out / "data" / f"{name}.parquet"))
    for number, query in db.sql(f"FROM {suite}_queries()").fetchall():
        # TPC-DS Q90 names a subquery AT, which current DuckDB reserves.
        query = query.replace(") AT,", ") am,")
        (out / "queries" / f"q{number:02}.sql").write_text(query)
    db.close()
    scratch.unlink()
    # Written last: its presence says that the folder is complete.
    (out / "schema.sql").write_text("".join(f"{ddl}\n" for _, ddl in tables))


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]), Path(sys.argv[3]))
