import sys
import threading

import coincurve
import pytest
from conftest import digest, unhex, vectors
from test_keys import ORDER

from fastk1 import Error, SecretKey, XOnlyPublicKey, ecdsa, schnorr

KEY = SecretKey(digest(0))


def with_high_s(der):
    compact = ecdsa.der_to_compact(der)
    s = int.from_bytes(ORDER, "big") - int.from_bytes(compact[32:], "big")
    return ecdsa.compact_to_der(compact[:32] + s.to_bytes(32, "big"))


def test_ecdsa_equals_libsecp256k1s(secrets):
    for i, secret in enumerate(secrets):
        ours, theirs = SecretKey(secret), coincurve.PrivateKey(secret)
        der, recoverable = (
            theirs.sign(digest(i), hasher=None),
            theirs.sign_recoverable(digest(i), hasher=None),
        )
        assert ecdsa.sign(ours, digest(i)) == der
        assert ecdsa.sign_recoverable(ours, digest(i)) == recoverable
        assert ecdsa.der_to_compact(der) == recoverable[:64]
        assert ecdsa.compact_to_der(recoverable[:64]) == der
        assert ecdsa.recover(digest(i), recoverable) == ours.public_key()
        assert ecdsa.verify(ours.public_key(), digest(i), der) is True
        assert ecdsa.verify(ours.public_key(), digest(i + 1), der) is False

        hedged, short = ecdsa.sign(ours, digest(i), entropy=secret), ecdsa.sign(ours, digest(i), low_r=True)
        assert hedged != der and len(short) <= 70
        assert ecdsa.sign_recoverable(ours, digest(i), entropy=secret)[:64] == ecdsa.der_to_compact(hedged)
        assert all(theirs.public_key.verify(it, digest(i), hasher=None) for it in (hedged, short))


def test_only_the_consensus_rule_takes_a_high_s_or_lax_der():
    der = ecdsa.sign(KEY, digest(1))
    items = [(KEY.public_key(), digest(1), it) for it in (with_high_s(der), der + b"\0", b"", der[:-1], der)]
    for consensus in (False, True):
        expected = [consensus, consensus, False, False, True]
        assert [ecdsa.verify(*item, consensus=consensus) for item in items] == expected
        assert ecdsa.verify_batch(items, consensus=consensus) == expected


def test_ecdsa_batches_give_each_item_the_single_calls_result(secrets):
    items = [(SecretKey(secret), digest(i)) for i, secret in enumerate(secrets)]
    for options in ({"low_r": True, "entropy": digest(9)}, {}):
        signatures = ecdsa.sign_batch(items, **options)
        assert signatures == [ecdsa.sign(*item, **options) for item in items]
    signatures[3], signatures[20] = b"not DER", signatures[21]
    triples = ((key.public_key(), hashed, der) for (key, hashed), der in zip(items, signatures, strict=True))
    assert ecdsa.verify_batch(triples) == [i not in (3, 20) for i in range(len(items))]

    pairs = [(hashed, ecdsa.sign_recoverable(key, hashed)) for key, hashed in items]
    pairs[5], pairs[6] = (digest(5), bytes(65)), (digest(6), pairs[6][1][:64] + b"\x02")
    assert ecdsa.recover_batch(pairs) == [
        None if i in (5, 6) else items[i][0].public_key() for i in range(41)
    ]
    assert ecdsa.sign_batch([]) == ecdsa.verify_batch([]) == ecdsa.recover_batch([]) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ecdsa.sign(KEY, b"a message"), "the digest must have 32 bytes, not 9"),
        (lambda: ecdsa.verify(KEY.public_key(), b"", b""), "the digest must have 32 bytes, not 0"),
        (lambda: ecdsa.sign_batch([(KEY, digest(1)), (KEY, b"")]), "item 1: the digest must have 32 bytes"),
        (lambda: ecdsa.recover(digest(1), digest(2) + digest(3) + b"\x1b"), "not 27"),
        (lambda: ecdsa.recover_batch([(digest(1), bytes(64))]), "item 0: .* must have 65 bytes, not 64"),
        (lambda: ecdsa.der_to_compact(bytes(70)), "not well-formed DER"),
        (lambda: ecdsa.compact_to_der(bytes(64)), "not positive"),
        (lambda: schnorr.sign(KEY, b"", entropy=b""), "the entropy must have 32 bytes"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(Error, match=cause):
        call()


def test_schnorr_passes_bip340s_vectors():
    items, verdicts = [], []
    for case in vectors("bip340/test-vectors.csv"):
        message, signature = unhex(case["message"]), unhex(case["signature"])
        if case["secret key"]:
            key = SecretKey(unhex(case["secret key"]))
            assert schnorr.sign(key, message, entropy=unhex(case["aux_rand"])) == signature
        if "public key" in case["comment"]:
            with pytest.raises(Error, match="invalid public key"):
                XOnlyPublicKey(unhex(case["public key"]))
        else:
            items.append((XOnlyPublicKey(unhex(case["public key"])), message, signature))
            verdicts.append(case["verification result"] == "TRUE")
    assert [schnorr.verify(*item) for item in items] == schnorr.verify_batch(items) == verdicts


def test_schnorr_signs_with_fresh_entropy_and_libsecp256k1_verifies(secrets):
    items = [(SecretKey(secret), digest(i)[:i]) for i, secret in enumerate(secrets)]
    signatures = schnorr.sign_batch(items)
    triples = [
        (key.public_key().x_only(), message, it) for (key, message), it in zip(items, signatures, strict=True)
    ]
    for key, message, signature in triples:
        assert coincurve.PublicKeyXOnly(key.to_bytes()).verify(signature, message)
    assert len({schnorr.sign(KEY, b""), schnorr.sign(KEY, b""), *schnorr.sign_batch([(KEY, b"")] * 2)}) == 4
    triples[7], triples[9] = (*triples[7][:2], signatures[8]), (*triples[9][:2], b"short")
    assert schnorr.verify_batch(triples) == [i not in (7, 9) for i in range(len(items))]


def lets_another_thread_run(call):
    """With so long a switch interval, the other thread gets the GIL only if the call gives it up."""
    gate, ran, interval = threading.Lock(), [], sys.getswitchinterval()
    gate.acquire()
    other = threading.Thread(target=lambda: ran.append(gate.acquire()))
    other.start()
    sys.setswitchinterval(1000)
    try:
        gate.release()
        for _ in range(500):
            call()
            if ran:
                return True
        return False
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_batches_release_the_gil_and_single_calls_keep_it():
    public, der = KEY.public_key(), ecdsa.sign(KEY, digest(1))
    recoverable, signature = ecdsa.sign_recoverable(KEY, digest(1)), schnorr.sign(KEY, b"")
    for batch, item in [
        (ecdsa.sign_batch, (KEY, digest(1))),
        (ecdsa.verify_batch, (public, digest(1), der)),
        (ecdsa.recover_batch, (digest(1), recoverable)),
        (schnorr.sign_batch, (KEY, b"")),
        (schnorr.verify_batch, (public.x_only(), b"", signature)),
    ]:
        assert lets_another_thread_run(lambda batch=batch, items=[item] * 64: batch(items))
    assert not lets_another_thread_run(KEY.negate)
