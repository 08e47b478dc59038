"""psycopg, SQLAlchemy's inspector and pandas. Prints what they see, a line at a time."""
import datetime as dt
import decimal
import sys
import uuid

import pandas as pd
import psycopg
import sqlalchemy as sa
from psycopg.types.json import Json

url = sys.argv[1]
row = (True, 2**40, 1.5, decimal.Decimal("-12.05"), "é", b"\0\xff", dt.date(2024, 2, 29), dt.time(1, 2, 3, 4),
       dt.datetime(2024, 2, 29, 12, tzinfo=dt.timezone.utc), dt.timedelta(days=1, seconds=5), uuid.UUID(int=7), [1, None], Json({"a": 1}))

with psycopg.connect(url) as connection:
    connection.execute("""CREATE TABLE things (
        id SERIAL PRIMARY KEY, flag BOOLEAN NOT NULL, big BIGINT, ratio DOUBLE PRECISION, price NUMERIC(6,2), name TEXT, raw BYTEA,
        day DATE, clock TIME, at TIMESTAMPTZ, span INTERVAL, code UUID, counts INTEGER[], info JSON, CONSTRAINT one_code UNIQUE (code, id))""")
    connection.execute("CREATE INDEX things_by_name ON things (name, day); CREATE VIEW names AS SELECT id, name FROM things")
    columns = "flag, big, ratio, price, name, raw, day, clock, at, span, code, counts, info"
    for mark in ("%t", "%b"):
        connection.cursor().executemany(f"INSERT INTO things ({columns}) VALUES ({', '.join([mark] * len(row))})", [row] * 7)
    with connection.cursor().copy(f"COPY things ({columns}) FROM STDIN") as copy:
        copy.write_row(row)
    for binary in (False, True):
        rows = connection.execute(f"SELECT {columns} FROM things WHERE price < %s", [0], binary=binary).fetchall()
        print(len(rows), {str([str(value) for value in one]) for one in rows})
    connection.commit()
    try:
        connection.execute("INSERT INTO things (flag) VALUES (NULL)")
    except psycopg.errors.NotNullViolation:
        print(connection.info.transaction_status.name)
        connection.rollback()

engine = sa.create_engine(url.replace("postgres:", "postgresql+psycopg:"))
inspector = sa.inspect(engine)
print(inspector.get_schema_names(), inspector.get_table_names(), inspector.get_view_names(), inspector.get_sequence_names())
print(inspector.has_table("things"), inspector.has_table("absent"), inspector.get_enums(), inspector.get_foreign_keys("things"))
for column in inspector.get_columns("things") + inspector.get_columns("names"):
    print(column)
print(inspector.get_pk_constraint("things"), inspector.get_unique_constraints("things"), inspector.get_indexes("things"), sep="\n")
print(pd.read_sql("SELECT name, count(*), max(at) FROM things GROUP BY name", engine).to_csv())
print(pd.read_sql("names", engine).dtypes)
pd.DataFrame({"n": [1, 2], "word": ["a", None], "at": pd.to_datetime(["2024-01-01", None])}).to_sql("frame", engine, index=False)
print(pd.read_sql(sa.text("SELECT * FROM frame WHERE n >= :least ORDER BY n"), engine, params={"least": 1}).to_csv())
with engine.begin() as connection:
    connection.exec_driver_sql("DROP VIEW names; DROP TABLE things; DROP TABLE frame")
