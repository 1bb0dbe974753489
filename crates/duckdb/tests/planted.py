"""DuckDB's part of `cargo xtask planted`: prints what a query finds, as JSON Lines, and then its time."""

import json
import os
import sys
import time
from pathlib import Path

from test_extension import connect

folder, layout, threads, backend = Path(sys.argv[1]), *sys.argv[2:]
wallet = json.loads((folder / "planted.json").read_text())[layout]
scan_key, spend_key = (bytes.fromhex(wallet[name]) for name in ["scan_key", "spend_key"])
files = os.fspath(folder / layout / "*.parquet")
db = connect()
db.execute(f"SET threads = {int(threads)}; SET enable_progress_bar = false")

if layout == "frigate":
    # Frigate keeps its table in a database file.
    os.chdir(folder)
    db.execute("ATTACH 'frigate.duckdb' AS frigate; USE frigate")
    db.execute("CREATE TABLE tweak AS FROM read_parquet(?)", [files])
    db.execute("CHECKPOINT")
    sql = """SELECT lower(hex(txid)), NULL, NULL FROM tweak
        WHERE fastk1_scan(tweak_key, outputs, ?, ?, ?, ?) ORDER BY height"""
    arguments = [scan_key, spend_key, [bytes.fromhex(key) for key in wallet["labels"]], backend]
else:
    sql = """SELECT lower(hex(txid)), lower(hex(p.output)), p.label
        FROM (SELECT txid, unnest(fastk1_payments(tweak_key, outputs, ?, ?, ?, ?)) AS p FROM read_parquet(?))"""
    arguments = [scan_key, spend_key, wallet["labels"], backend, files]

start = time.perf_counter()
found = db.execute(sql, arguments).fetchall()
seconds = time.perf_counter() - start
for txid, output, label in found:
    print(json.dumps({"txid": txid, "output": output, "label": label}))
print(json.dumps({"seconds": seconds}))
