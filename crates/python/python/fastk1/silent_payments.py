"""Silent payments (BIP-352): addresses, sending and scanning.

A txid is 32 bytes in the order that is displayed. A network is "mainnet", "testnet", "testnet4", "signet" or
"regtest".
"""

import json
import os
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NoReturn, Protocol

from . import _native
from ._native import Error, PublicKey, SecretKey, XOnlyPublicKey

__all__ = [
    "ArrowStream",
    "Backend",
    "Coin",
    "Input",
    "Payment",
    "Row",
    "ScanResult",
    "Scanner",
    "decode_address",
    "encode_address",
    "send",
    "transaction_tweak",
]

Backend = Literal["auto", "cpu", "cuda", "opencl", "hip"]


def encode_address(scan_key: PublicKey, spend_key: PublicKey, *, network: str = "mainnet") -> str:
    """The address without a label. For one with a label, see `Scanner.address`."""
    return _native.encode_address(scan_key, spend_key, network)


def decode_address(address: str, *, network: str = "mainnet") -> tuple[PublicKey, PublicKey]:
    """Checks an address of this network, and gives its scan key and its spend key."""
    return _native.decode_address(address, network)


@dataclass(frozen=True)
class Coin:
    """An input of the paying transaction. A mistake in `kind` or `key` loses the payment.

    For "p2tr" the key is that of the output, after any Taproot tweak. The other kinds need a compressed
    public key. "ineligible" is any other input, and needs no key. A transaction that spends a segwit version
    above 1 cannot pay at all.
    """

    txid: bytes
    vout: int
    kind: Literal["p2tr", "p2wpkh", "p2sh_p2wpkh", "p2pkh", "ineligible"]
    key: SecretKey | None = None


def send(
    coins: Iterable[Coin], recipients: Sequence[str], *, network: str = "mainnet"
) -> list[XOnlyPublicKey]:
    """The Taproot output key that pays each address, to be used as it is.

    Give all the inputs and all the recipients in one call, and put every output in the transaction: an absent
    one hides later ones. Call it again if the inputs change, and never sign with ANYONECANPAY.
    """
    return _native.send(coins, recipients, network)


@dataclass(frozen=True, kw_only=True)
class Input:
    """An input of a signed transaction, with the script of the output that it spends."""

    txid: bytes
    vout: int
    script_sig: bytes
    witness: Sequence[bytes]
    prevout_script: bytes


def transaction_tweak(inputs: Iterable[Input]) -> bytes | None:
    """The tweak of the transaction with all these inputs, or None if it cannot hold a silent payment."""
    return _native.transaction_tweak(inputs)


class Row(NamedTuple):
    """A transaction to scan, with the x-only key of every Taproot output, spent or dust.

    In a light scan, every row has only the first 8 bytes of each key.
    """

    txid: bytes
    height: int
    tweak_key: bytes
    outputs: Sequence[bytes]


@dataclass(frozen=True, kw_only=True)
class Payment:
    """An output that the wallet can spend, with the fields of `fastk1 sp scan --json`.

    `label` is 0 for change. `tweak` is added to the secret spend key; keep it private. If `candidate` is
    true, only 8 bytes matched, which a sender can forge: check `output` against the transaction.
    """

    txid: bytes
    height: int
    output: bytes
    label: int | None
    tweak: bytes = field(repr=False)
    vout: int | None = None
    amount: int | None = None
    candidate: bool = False

    def secret_key(self, spend_key: SecretKey) -> SecretKey:
        """The key that spends the output. Sign with it as it is: no Taproot tweak follows."""
        key = spend_key.add_tweak(self.tweak)
        if key.public_key().x_only().to_bytes() != self.output:
            raise Error("the secret key is not the spend key that was paid")
        return key

    def to_json(self) -> str:
        """The line that `fastk1 sp scan --json` prints, tweak included."""
        fields = {
            name: value.hex() if isinstance(value, bytes) else value
            for name, value in vars(self).items()
            if name == "label" or (value is not None and value is not False)
        }
        return json.dumps(fields, separators=(",", ":"))


@dataclass(frozen=True, kw_only=True)
class ScanResult:
    """The payments in the order of the rows, the number of rows, and the back ends that ran.

    If the index records its blocks, `covered` holds the runs of heights that were scanned, and `gaps` those
    that it lacks, which only `allow_gaps` lets pass. Otherwise `covered` is None, and a gap cannot be seen.
    """

    payments: list[Payment]
    rows: int
    backends: frozenset[str]
    covered: list[range] | None
    gaps: list[range]


class _Part(NamedTuple):
    """What one native scan found."""

    lines: str
    rows: int
    backend: str
    warnings: Sequence[str] = ()


def _payment(line: str) -> Payment:
    fields = json.loads(line)
    return Payment(**fields | {name: bytes.fromhex(fields[name]) for name in ("txid", "output", "tweak")})


def _join(parts: Sequence[_Part], coverage: "_native._Coverage" = (None, [])) -> ScanResult:
    covered, gaps = coverage
    for notice in (notice for part in parts for notice in part.warnings):
        warnings.warn(notice.removeprefix("warning: "), RuntimeWarning, stacklevel=3)
    return ScanResult(
        payments=[_payment(line) for part in parts for line in part.lines.splitlines()],
        rows=sum(part.rows for part in parts),
        backends=frozenset(part.backend for part in parts),
        covered=None if covered is None else [range(first, last + 1) for first, last in covered],
        gaps=[range(first, last + 1) for first, last in gaps],
    )


class ArrowStream(Protocol):
    """A table, a record batch or a stream of them, from pyarrow or any library with the same protocol."""

    def __arrow_c_stream__(self) -> object: ...


class Scanner:
    """Finds a wallet's payments, and cannot spend them. A scan releases the GIL.

    `labels` are all that the wallet has handed out: one that is left out also hides the later payments of its
    transaction. Change, label 0, is always tried. A GPU runs only if `backend` asks for one. "auto" falls back
    to the CPU, and any other that is absent raises RuntimeError. `threads` defaults to one for each core.
    """

    def __init__(
        self,
        scan_key: SecretKey,
        spend_key: PublicKey,
        labels: Iterable[int] = (),
        *,
        backend: Backend = "cpu",
        threads: int | None = None,
    ) -> None:
        engine = _native.Engine(backend, None)
        self._native = _native.Scanner(scan_key, spend_key, list(labels), engine, threads)

    @property
    def backend(self) -> str:
        """The back end that runs the scans, which is never "auto"."""
        return self._native.backend()

    def address(self, label: int | None = None, *, network: str = "mainnet") -> str:
        """The wallet's address, with one of the scanner's labels or none. Never hand out that of label 0."""
        return self._native.address(label, network)

    def scan(self, rows: Iterable[Row]) -> ScanResult:
        """Scans rows in memory. A bad one raises `RowError`."""
        return _join([_Part(*self._native.scan(rows), self.backend)])

    def scan_arrow(self, data: ArrowStream) -> ScanResult:
        """Scans an index's or Frigate's columns in Arrow data. A bad row raises `RowError`."""
        return _join([_Part(*self._native.scan_arrow(data), self.backend)])

    def scan_index(
        self, path: str | os.PathLike[str], *, from_height: int | None = None, allow_gaps: bool = False
    ) -> ScanResult:
        """Scans a snapshot of any file or folder that `fastk1 sp scan` reads.

        A bad row or file raises `Error`. So do heights that the index lacks, unless `allow_gaps` is true.
        """
        found, coverage, notices = self._native.scan_index(path, from_height, allow_gaps)
        return _join([_Part(*found, self.backend, notices)], coverage)

    def __repr__(self) -> str:
        return "Scanner(...)"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Scanner holds a secret, and cannot be copied or pickled")
