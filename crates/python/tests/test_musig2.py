import os
from concurrent.futures import ThreadPoolExecutor

import coincurve
import pytest
from conftest import digest, unhex, vectors

from fastk1 import Error, PublicKey, SecretKey, wallet
from fastk1.musig2 import AggregateKey, SecretNonce, Session, aggregate_nonces

SIGNERS = [SecretKey(digest(i)) for i in range(3)]
KEY = AggregateKey(signer.public_key() for signer in SIGNERS)


def pick(cases, name, indices):
    return [unhex(cases[name][i]) for i in indices]


def first_round(key=KEY):
    nonces = [SecretNonce(signer, aggregate_key=key, message=b"pay") for signer in SIGNERS]
    public = [nonce.public_nonce() for nonce in nonces]
    return nonces, public, Session(key, aggregate_nonces(public), b"pay")


def test_keys_sort_aggregate_and_derive_as_the_bips_say():
    cases = vectors("bip327/key_sort_vectors.json")
    keys = sorted(PublicKey(unhex(key)) for key in cases["pubkeys"])
    assert [key.to_bytes() for key in keys] == [unhex(key) for key in cases["sorted_pubkeys"]]
    for case in vectors("bip328/vectors.json"):
        key = AggregateKey(PublicKey(unhex(key)) for key in case["keys"])
        assert key.public_key().to_bytes().hex() == case["aggregate_pubkey"]
        assert key.derive("0/7").public_key() == wallet.Xpub(case["xpub"]).derive("0/7").public_key()


def test_aggregation_passes_bip327s_vectors():
    cases = vectors("bip327/sig_agg_vectors.json")
    for case in cases["valid_test_cases"]:
        key = AggregateKey(map(PublicKey, pick(cases, "pubkeys", case["key_indices"])))
        for tweak, is_x_only in zip(
            pick(cases, "tweaks", case["tweak_indices"]), case["is_xonly"], strict=True
        ):
            key = key.add_x_only_tweak(tweak) if is_x_only else key.add_plain_tweak(tweak)
        nonce = aggregate_nonces(pick(cases, "pnonces", case["nonce_indices"]))
        assert nonce == unhex(case["aggnonce"])
        signature = Session(key, nonce, unhex(cases["msg"])).aggregate(
            pick(cases, "psigs", case["psig_indices"])
        )
        assert signature == unhex(case["expected"])


@pytest.mark.parametrize("root", [None, digest(7)])
def test_libsecp256k1_verifies_a_taproot_session(root):
    key = KEY.add_taproot_tweak(root)
    nonces, public, session = first_round(key)
    partials = [session.sign(nonce, signer) for nonce, signer in zip(nonces, SIGNERS, strict=True)]
    assert all(session.verify_partial(i, public[i], partials[i]) for i in range(3))
    output, _ = KEY.public_key().x_only().add_taproot_tweak(root)
    assert coincurve.PublicKeyXOnly(output.to_bytes()).verify(session.aggregate(partials), b"pay")


def test_errors_name_the_signer_at_fault():
    nonces, public, session = first_round()
    partials = [session.sign(nonce, signer) for nonce, signer in zip(nonces, SIGNERS, strict=True)]
    assert not any(session.verify_partial(1, public[1], bad) for bad in (partials[2], b"", b"\xff" * 32))
    for call, cause in [
        (lambda: session.aggregate([partials[0], digest(1), partials[2]], public), "signer 1's partial"),
        (lambda: session.aggregate([partials[0], digest(1), partials[2]]), "do not add up"),
        (lambda: session.aggregate(partials[:2]), "2 messages from 3 signers"),
        (lambda: session.verify_partial(3, public[0], partials[0]), "no signer 3"),
        (lambda: aggregate_nonces([public[0], bytes(66)]), "signer 1's public nonce"),
        (lambda: aggregate_nonces([public[0], b""]), "signer 1: a public nonce must have 66 bytes"),
        (lambda: aggregate_nonces([]), "no nonces"),
        (lambda: Session(KEY, b"\x04" * 66, b""), "invalid aggregate nonce"),
        (lambda: AggregateKey([]), "no keys"),
    ]:
        with pytest.raises(Error, match=cause):
            call()


def test_a_nonce_is_fresh_and_signs_once_among_threads():
    nonces, public, session = first_round()
    assert public != first_round()[1]
    with ThreadPoolExecutor(4) as pool:
        errors = [
            it.exception() for it in [pool.submit(session.sign, nonces[0], SIGNERS[0]) for _ in range(8)]
        ]
    assert errors.count(None) == 1
    assert all("has been used" in str(error) for error in errors if error)


def test_a_failure_uses_the_nonce_up():
    nonces, _, session = first_round()
    with pytest.raises(Error, match="another key"):
        session.sign(nonces[0], SIGNERS[1])
    with pytest.raises(Error, match="has been used"):
        session.sign(nonces[0], SIGNERS[0])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_cannot_use_its_copy_of_a_nonce():
    nonces, public, session = first_round()
    if (child := os.fork()) == 0:
        try:
            session.sign(nonces[0], SIGNERS[0])
        except Error as error:
            os._exit(0 if "before a fork" in str(error) else 1)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert session.verify_partial(0, public[0], session.sign(nonces[0], SIGNERS[0]))
