"""Scans for silent payments on Apache Spark.

**Every worker learns the scan key**, and with it every payment to the wallet, past and future. The key
travels in Spark's tasks, which by default are not encrypted and may reach a worker's disk. It cannot spend.
"""

from __future__ import annotations

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, TypeVar

from . import _native
from ._native import Error, PublicKey, RowError, SecretKey
from .silent_payments import Backend, ScanResult, _join, _Part

if TYPE_CHECKING:
    from pyarrow import RecordBatch
    from pyspark.sql import DataFrame, SparkSession

__all__ = ["scan_frame", "scan_index"]

# More tasks than cores even out the files' sizes, and make a lost executor cheap.
_TASKS_PER_CORE = 16

_T = TypeVar("_T")


def _under_any_name(names: list[str], read: Callable[[str], _T]) -> _T:
    """A writer renames a file when it shows or retires it."""
    for name in names:
        try:
            return read(name)
        except FileNotFoundError:
            continue
    raise FileNotFoundError(f"{min(names, key=len)} is missing on the driver or a worker")


def _fingerprint(name: str) -> bytes:
    """Tells copies of a file apart. Of an index's own Parquet it hashes only the footer, which has each
    block's hash and the checksum that a scan holds the rows to. Any other file is hashed whole."""
    with open(name, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 8))
        length, magic = int.from_bytes(file.read(4), "little"), file.read()
        if magic == b"PAR1" and length + 8 <= size:
            file.seek(size - 8 - length)
            if b"fastk1.index" in (footer := file.read()):
                return hashlib.sha256(footer).digest()
        file.seek(0)
        hasher = hashlib.sha256()
        while piece := file.read(1 << 20):
            hasher.update(piece)
        return hasher.digest()


def _wallet(
    scan_key: SecretKey, spend_key: PublicKey, labels: Iterable[int]
) -> Callable[[Backend], _native.Scanner]:
    """Makes scanners of one thread, here or on a worker. The scan key leaves the driver in this closure."""
    numbers = list(labels)
    # Bad arguments fail here, and not in every task.
    _native.Scanner(scan_key, spend_key, numbers, "cpu", 1)
    secret = scan_key.to_bytes()
    return lambda backend: _native.Scanner(SecretKey(secret), spend_key, numbers, backend, 1)


def scan_index(
    spark: SparkSession,
    path: str | os.PathLike[str],
    scan_key: SecretKey,
    spend_key: PublicKey,
    labels: Iterable[int] = (),
    *,
    backend: Backend = "cpu",
    from_height: int | None = None,
) -> ScanResult:
    """`Scanner.scan_index`, with the index's files shared among Spark's tasks. Workers learn the scan key.

    The driver and every worker must see the index at the same path. A worker's file that is missing, or differs
    from the driver's, fails the job. The driver holds a snapshot, so blocks that a reorganisation has dropped
    are left out, and a folder's writer may go on meanwhile.
    """
    scanner_on = _wallet(scan_key, spend_key, labels)

    def scan_file(
        scanner: _native.Scanner, names: list[str], listed: bytes
    ) -> tuple[_Part, _native._Coverage]:
        if _under_any_name(names, _fingerprint) != listed:
            cause = "one of the two copies is stale, or the file has been replaced since the scan began"
            raise Error(f"{min(names, key=len)} differs between a worker and the driver: {cause}")
        found, coverage, notices = _under_any_name(names, lambda name: scanner.scan_index(name, from_height))
        return _Part(*found, scanner.backend(), notices), coverage

    def task(files: Iterable[tuple[list[str], bytes]]) -> list[tuple[_Part, _native._Coverage]]:
        scanner = scanner_on(backend)
        return [scan_file(scanner, *file) for file in files]

    with closing(_native.Snapshot(os.path.abspath(path))) as snapshot:
        paths, coverage = scanner_on("cpu").plan(snapshot, from_height)
        listing = [[str(name) for name in names] for names in paths]
        files = [(names, _under_any_name(names, _fingerprint)) for names in listing]
        tasks = max(1, min(len(files), _TASKS_PER_CORE * spark.sparkContext.defaultParallelism))
        done = spark.sparkContext.parallelize(files, tasks).mapPartitions(task).collect()
    # A writer replaces an index of one file whole, so only its task knows what was in it.
    return _join([part for part, _ in done], coverage if os.path.isdir(path) else done[0][1])


def scan_frame(
    frame: DataFrame,
    scan_key: SecretKey,
    spend_key: PublicKey,
    labels: Iterable[int] = (),
    *,
    backend: Backend = "cpu",
) -> ScanResult:
    """`Scanner.scan_arrow` on every batch of a DataFrame. Workers learn the scan key.

    It scans whatever Spark has read, so it sees neither an index's manifest nor its checksums and gaps.
    """
    scanner_on = _wallet(scan_key, spend_key, labels)

    def task(batches: Iterable[RecordBatch]) -> Iterator[RecordBatch]:
        import pyarrow

        scanner = scanner_on(backend)
        for batch in batches:
            try:
                lines, rows = scanner.scan_arrow(batch)
            except RowError as error:
                # A number within a batch would not find the row.
                cells = batch.slice(error.row - 1, 1).to_pylist()[0].items()
                row = {name.lower(): it.hex() if isinstance(it, bytes) else it for name, it in cells}
                cause = str(error).split(": ", 1)[1]
                raise Error(f"the row with txid {row['txid']} at height {row['height']}: {cause}") from None
            yield pyarrow.record_batch({"lines": [lines], "rows": [rows], "backend": [scanner.backend()]})

    parts = frame.mapInArrow(task, "lines string, rows long, backend string").collect()
    return _join([_Part(*part) for part in parts])
