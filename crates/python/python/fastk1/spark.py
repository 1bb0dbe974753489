"""Scans for silent payments on Apache Spark.

**Every worker learns the scan key**, and with it every payment to the wallet, past and future. It cannot
spend. The key travels in Spark's tasks, so a scan refuses a cluster that does not encrypt its messages and
its temporary files, unless it is given `allow_unencrypted=True`.
"""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import pairwise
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


def _require_encryption(spark: SparkSession) -> None:
    """Reads what the context was started with. A session's own settings can be changed later, to no effect."""
    way_out = "or give allow_unencrypted=True"
    # Spark Connect has no context.
    if not hasattr(spark, "sparkContext"):
        raise Error(
            f"cannot tell whether this session would encrypt the scan key: use a classic one, {way_out}"
        )
    settings = spark.sparkContext.getConf()
    if re.fullmatch(r"local(\[.*\])?", settings.get("spark.master")):
        return

    def is_on(name: str) -> bool:
        return str(settings.get(f"spark.{name}", "")).strip().lower() == "true"

    ciphers = ("network.crypto.enabled", "authenticate.enableSaslEncryption")
    needed = ["io.encryption.enabled"]
    if not is_on("ssl.rpc.enabled"):
        needed += ["authenticate", next(filter(is_on, ciphers), ciphers[0])]
    if missing := ", ".join(f"spark.{name}=true" for name in needed if not is_on(name)):
        raise Error(f"this cluster would not encrypt the scan key: start Spark with {missing}, {way_out}")


def _wallet(
    spark: SparkSession,
    scan_key: SecretKey,
    spend_key: PublicKey,
    labels: Iterable[int],
    allow_unencrypted: bool,
) -> Callable[[Backend], _native.Scanner]:
    """Makes scanners of one thread, here or on a worker. The scan key leaves the driver in this closure."""
    if not allow_unencrypted:
        _require_encryption(spark)
    numbers = list(labels)
    # Bad arguments fail here, and not in every task.
    _native.Scanner(scan_key, spend_key, numbers, "cpu", 1)
    secret = scan_key.to_bytes()
    return lambda backend: _native.Scanner(SecretKey(secret), spend_key, numbers, backend, 1)


def _require_whole_transactions(frame: DataFrame, result: ScanResult) -> None:
    """A transaction's later payments are found only in the row of its first, and a task sees few rows. So
    this looks each paid transaction up, by a join, which unlike a filter keeps the txids out of plans."""
    paid = frame.sparkSession.createDataFrame([(it.txid,) for it in result.payments], "txid binary")
    outputs: dict[bytes, list[object]] = {}
    for txid, keys in frame.select("txid", "outputs").join(paid.hint("broadcast"), "txid", "semi").collect():
        if outputs.setdefault(bytes(txid), sorted(keys)) != sorted(keys):
            raise Error(
                f"several rows have outputs of transaction {txid.hex()}; a table with one row for each output "
                "hides payments, so give each transaction one row with all its outputs"
            )


def _require_no_gap(files: Iterable[str]) -> None:
    """The names of an index's files give their heights."""
    matches = (re.search(r"/(\d{9})-(\d{9})-\d+\.parquet$", name) for name in files)
    spans = sorted((int(match[1]), int(match[2])) for match in matches if match)
    for (_, last), (first, _) in pairwise(spans):
        if first > last + 1:
            gap = f"gap at heights {last + 1} to {first - 1}, not scanned"
            raise Error(f"a payment may be missed: {gap}; fill the index, or give allow_gaps=True")


def scan_index(
    spark: SparkSession,
    path: str | os.PathLike[str],
    scan_key: SecretKey,
    spend_key: PublicKey,
    labels: Iterable[int] = (),
    *,
    backend: Backend = "cpu",
    from_height: int | None = None,
    allow_gaps: bool = False,
    allow_unencrypted: bool = False,
) -> ScanResult:
    """`Scanner.scan_index`, with the index's files shared among Spark's tasks. Workers learn the scan key.

    The driver and every worker must see the index at the same path. A worker's file that is missing, or differs
    from the driver's, fails the job. The driver holds a snapshot, so blocks that a reorganisation has dropped
    are left out, and a folder's writer may go on meanwhile.
    """
    scanner_on = _wallet(spark, scan_key, spend_key, labels, allow_unencrypted)
    # A folder's gaps are for the driver to find, as a task sees one file at a time.
    is_folder = os.path.isdir(path)

    def scan_file(
        scanner: _native.Scanner, names: list[str], listed: bytes
    ) -> tuple[_Part, _native._Coverage]:
        if _under_any_name(names, _fingerprint) != listed:
            cause = "one of the two copies is stale, or the file has been replaced since the scan began"
            raise Error(f"{min(names, key=len)} differs between a worker and the driver: {cause}")
        found, coverage, notices = _under_any_name(
            names, lambda name: scanner.scan_index(name, from_height, allow_gaps or is_folder)
        )
        return _Part(*found, scanner.backend(), notices), coverage

    def task(files: Iterable[tuple[list[str], bytes]]) -> list[tuple[_Part, _native._Coverage]]:
        scanner = scanner_on(backend)
        return [scan_file(scanner, *file) for file in files]

    with closing(_native.Snapshot(os.path.abspath(path))) as snapshot:
        paths, coverage = scanner_on("cpu").plan(snapshot, from_height, allow_gaps)
        listing = [[str(name) for name in names] for names in paths]
        files = [(names, _under_any_name(names, _fingerprint)) for names in listing]
        tasks = max(1, min(len(files), _TASKS_PER_CORE * spark.sparkContext.defaultParallelism))
        done = spark.sparkContext.parallelize(files, tasks).mapPartitions(task).collect()
    # A writer replaces an index of one file whole, so only its task knows what was in it.
    result = _join([part for part, _ in done], coverage if is_folder else done[0][1])
    foreign = [names[0] for names, (_, (covered, _)) in zip(listing, done, strict=True) if covered is None]
    tables = [f"file:{name}" for name in foreign if name.lower().endswith(".parquet")]
    if len(tables) > 1 and result.payments:
        _require_whole_transactions(spark.read.parquet(*tables), result)
    return result


def scan_frame(
    frame: DataFrame,
    scan_key: SecretKey,
    spend_key: PublicKey,
    labels: Iterable[int] = (),
    *,
    backend: Backend = "cpu",
    allow_gaps: bool = False,
    allow_unencrypted: bool = False,
) -> ScanResult:
    """`Scanner.scan_arrow` on every batch of a DataFrame. Workers learn the scan key.

    It scans whatever Spark has read, so of an index it sees the gaps between the files, but neither the
    manifest nor the checksums. If it finds payments, it reads two columns again to check their rows.
    """
    scanner_on = _wallet(frame.sparkSession, scan_key, spend_key, labels, allow_unencrypted)
    if not allow_gaps:
        _require_no_gap(frame.inputFiles())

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
    result = _join([_Part(*part) for part in parts])
    if result.payments:
        _require_whole_transactions(frame, result)
    return result
