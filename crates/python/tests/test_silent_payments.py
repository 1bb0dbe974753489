import hashlib
import io
import json
import signal
import subprocess
import sys

import pytest
from conftest import FIXTURES, LINES, SEGMENT, SPEND_KEY, WALLET, digest, lines, unhex, vectors

from fastk1 import Error, RowError, SecretKey, schnorr
from fastk1 import silent_payments as sp

SCANNER = sp.Scanner(*WALLET, backend="cpu")
COIN = sp.Coin(digest(1), 7, "p2tr", SecretKey(digest(2)))


def read_input(vin):
    stream = io.BytesIO(unhex(vin["txinwitness"]))
    witness = [stream.read(stream.read(1)[0]) for _ in range(sum(stream.read(1)))]
    script_sig, prevout = unhex(vin["scriptSig"]), unhex(vin["prevout"]["scriptPubKey"]["hex"])
    return sp.Input(
        txid=unhex(vin["txid"]),
        vout=vin["vout"],
        script_sig=script_sig,
        witness=witness,
        prevout_script=prevout,
    )


def read_coin(vin):
    signed = read_input(vin)
    kind = {0x51: "p2tr", 0x00: "p2wpkh", 0xA9: "p2sh_p2wpkh", 0x76: "p2pkh"}[signed.prevout_script[0]]
    if sp.transaction_tweak([signed]) is None:
        return sp.Coin(signed.txid, signed.vout, "ineligible")
    return sp.Coin(signed.txid, signed.vout, kind, SecretKey(unhex(vin["private_key"])))


def pay(*addresses):
    script = b"\x51\x20" + COIN.key.public_key().x_only().to_bytes()
    signed = sp.Input(
        txid=COIN.txid, vout=COIN.vout, script_sig=b"", witness=[bytes(64)], prevout_script=script
    )
    return sp.Row(
        digest(3), 9, sp.transaction_tweak([signed]), [it.to_bytes() for it in sp.send([COIN], addresses)]
    )


def test_sending_passes_bip352s_vectors():
    for group in vectors("bip352/send_and_receive_test_vectors.json"):
        for case in group["sending"]:
            coins = [read_coin(vin) for vin in case["given"]["vin"]]
            recipients = [
                it["address"] for it in case["given"]["recipients"] for _ in range(it.get("count", 1))
            ]
            if case["expected"]["outputs"] == [[]]:
                with pytest.raises(Error, match="no input has a key|infinity|past the limit"):
                    sp.send(coins, recipients)
            else:
                outputs = {key.to_bytes().hex() for key in sp.send(coins, recipients)}
                assert outputs in [set(it) for it in case["expected"]["outputs"]], group["comment"]


def test_receiving_passes_bip352s_vectors():
    message, entropy = hashlib.sha256(b"message").digest(), hashlib.sha256(b"random auxiliary data").digest()
    for group in vectors("bip352/send_and_receive_test_vectors.json"):
        for given, expected in ((case["given"], case["expected"]) for case in group["receiving"]):
            scan, spend = (
                SecretKey(unhex(given["key_material"][f"{it}_priv_key"])) for it in ("scan", "spend")
            )
            scanner = sp.Scanner(scan, spend.public_key(), given["labels"], backend="cpu")
            assert [scanner.address(label) for label in [None, *given["labels"]]] == expected["addresses"]
            tweak = sp.transaction_tweak(map(read_input, given["vin"]))
            assert (tweak and tweak.hex()) == expected.get("tweak")
            rows = [sp.Row(bytes(32), 0, tweak, [unhex(it) for it in given["outputs"]])] if tweak else []
            payments = scanner.scan(rows).payments
            if "n_outputs" in expected:
                assert len(payments) == expected["n_outputs"]
                continue
            signatures = [schnorr.sign(it.secret_key(spend), message, entropy=entropy) for it in payments]
            found = {(it.output, it.tweak, signed) for it, signed in zip(payments, signatures, strict=True)}
            names = ("pub_key", "priv_key_tweak", "signature")
            assert found == {tuple(unhex(it[name]) for name in names) for it in expected["outputs"]}


def test_a_payment_is_found_in_full_and_as_a_candidate():
    row = pay(SCANNER.address(5), SCANNER.address())
    result = SCANNER.scan([row])
    assert (result.rows, result.backends, result.covered, result.gaps) == (1, {"cpu"}, None, [])
    assert [(it.txid, it.height, it.label, it.vout, it.candidate) for it in result.payments] == [
        (digest(3), 9, label, None, False) for label in (5, None)
    ]
    payment = result.payments[0]
    assert payment.secret_key(SPEND_KEY).public_key().x_only().to_bytes() == row.outputs[0]
    assert "tweak" not in repr(payment)
    with pytest.raises(Error, match="not the spend key"):
        payment.secret_key(WALLET[0])

    light = row._replace(outputs=[key[:8] for key in row.outputs])
    assert [(it.output, it.candidate) for it in SCANNER.scan([light]).payments] == [
        (it, True) for it in row.outputs
    ]
    for mixed in (
        [row, light],
        [light, row],
        [row, row._replace(outputs=[])],
        [row, row._replace(height=-1)],
    ):
        with pytest.raises(RowError, match="the rows, row 2: "):
            SCANNER.scan(mixed)


def test_addresses_belong_to_one_network():
    keys = (WALLET[0].public_key(), WALLET[1])
    address = sp.encode_address(*keys, network="signet")
    assert address == SCANNER.address(network="test") and address.startswith("tsp1q")
    assert sp.decode_address(address, network="testnet4") == keys
    with pytest.raises(Error, match="recipient 1: the address is for another network"):
        sp.send([COIN], [SCANNER.address(), address])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: SCANNER.address(6), "label 6 is not among"),
        (lambda: SCANNER.address(network="moon"), "one of: main"),
        (lambda: sp.decode_address(SCANNER.address()[:-1]), "checksum"),
        (lambda: sp.send([COIN, sp.Coin(digest(1), 0, "p2tr")], []), "input 1: it must be"),
        (lambda: sp.send([sp.Coin(digest(1), 0, "p2wsh", COIN.key)], []), "input 0: it must be"),
        (lambda: sp.send([sp.Coin(b"", 0, "ineligible")], []), "input 0: the txid must have 32 bytes"),
        (lambda: sp.Scanner(*WALLET, threads=0), "at least 1"),
        (lambda: sp.Scanner(*WALLET, backend="abacus"), "back end"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(Error, match=cause):
        call()


def test_an_index_gives_the_commands_lines_and_its_coverage():
    result = SCANNER.scan_index(FIXTURES / "v1/index")
    assert (lines(result), result.covered, result.gaps) == (LINES, [range(1000, 1004)], [])
    later = [line for line in LINES if json.loads(line)["height"] >= 1002]
    assert lines(SCANNER.scan_index(str(SEGMENT), from_height=1002)) == later


def test_dropped_blocks_are_left_out(reorganised):
    assert lines(SCANNER.scan_index(reorganised)) == LINES[:2]


def test_a_damaged_or_missing_index_is_an_error(flipped):
    with pytest.raises(Error, match="row .* fail their checksum"):
        SCANNER.scan_index(flipped)
    with pytest.raises(Error, match="bad.parquet, row 1: txid is null"):
        SCANNER.scan_index(FIXTURES / "duckdb/damaged")
    with pytest.raises(FileNotFoundError, match="absent"):
        SCANNER.scan_index(flipped / "absent")


@pytest.mark.parametrize("scan", ["scan_index(folder)", "scan_arrow(pyarrow.concat_tables([table] * 1000))"])
def test_a_signal_stops_a_long_scan(scan, tmp_path):
    """Each scan has 100 million rows, so it ends within the time-out only if it is stopped."""
    program = f"""
import os, signal, pyarrow.parquet
from conftest import WALLET, digest
from fastk1.silent_payments import Scanner
folder = {str(tmp_path)!r}
row = dict(txid=digest(1), height=1, tweak_key=WALLET[1].to_bytes(), outputs=[digest(2)])
table = pyarrow.Table.from_pylist([row]).take([0] * 100_000)
pyarrow.parquet.write_table(table, folder + "/_rows")
for i in range(1000):
    os.link(folder + "/_rows", f"{{folder}}/{{i}}.parquet")
scanner = Scanner(*WALLET, backend="cpu", threads=1)
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
scanner.{scan}
"""
    here = __file__.rpartition("/")[0]
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=here, capture_output=True, text=True, timeout=300
    )
    assert (run.returncode, run.stderr.splitlines()[-1]) == (-signal.SIGINT, "KeyboardInterrupt")
