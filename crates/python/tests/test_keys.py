import copy
import hashlib
import pickle

import coincurve
import pytest
from conftest import WALLET, digest, unhex, vectors

from fastk1 import Error, PublicKey, SecretKey, XOnlyPublicKey, musig2, public_key_batch, wallet
from fastk1.silent_payments import Scanner

ORDER = unhex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141")


def test_keys_tweaks_and_ecdh_equal_libsecp256k1s(secrets):
    for secret, tweak in zip(secrets, reversed(secrets), strict=True):
        ours, theirs = SecretKey(secret), coincurve.PrivateKey(secret)
        public, other = ours.public_key(), SecretKey(tweak).public_key()
        assert ours.to_bytes() == secret
        for compressed in (True, False):
            encoding = theirs.public_key.format(compressed)
            assert public.to_bytes(compressed=compressed) == encoding
            assert PublicKey(encoding) == public
        assert ours.add_tweak(tweak).to_bytes() == theirs.add(tweak).secret
        assert ours.mul_tweak(tweak).to_bytes() == theirs.multiply(tweak).secret
        assert public.add_tweak(tweak).to_bytes() == theirs.public_key.add(tweak).format()
        assert public.mul_tweak(tweak).to_bytes() == theirs.public_key.multiply(tweak).format()
        assert PublicKey.sum([public, other]) == public.add_tweak(tweak)
        assert ours.negate().public_key() == public.negate() != public
        assert ours.ecdh_sha256(other) == theirs.ecdh(other.to_bytes())
        assert ours.ecdh_x(other) == theirs.public_key.multiply(tweak).format()[1:]


def test_a_batch_of_public_keys_equals_the_single_calls(secrets):
    keys = [SecretKey(secret) for secret in secrets]
    assert public_key_batch(iter(keys)) == [key.public_key() for key in keys]
    assert public_key_batch([]) == []
    with pytest.raises(TypeError, match="key 1: "):
        public_key_batch([keys[0], secrets[1]])


def test_taproot_tweaks_equal_bip341s():
    cases = vectors("bip341/wallet-test-vectors.json")
    for case in cases["scriptPubKey"]:
        root = case["intermediary"]["merkleRoot"]
        key, parity = XOnlyPublicKey(unhex(case["given"]["internalPubkey"])).add_taproot_tweak(
            root and unhex(root)
        )
        assert key.to_bytes().hex() == case["intermediary"]["tweakedPubkey"]
        for block in case["expected"].get("scriptPathControlBlocks", []):
            assert unhex(block)[0] & 1 == parity
    for case in cases["keyPathSpending"][0]["inputSpending"]:
        root = case["given"]["merkleRoot"]
        key = SecretKey(unhex(case["given"]["internalPrivkey"])).add_taproot_tweak(root and unhex(root))
        assert key.to_bytes().hex() == case["intermediary"]["tweakedPrivkey"]
        assert key.public_key() == SecretKey(key.to_bytes()).public_key()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: SecretKey(bytes(32)), "zero or not below"),
        (lambda: SecretKey(ORDER), "zero or not below"),
        (lambda: SecretKey(bytes(31)), "must have 32 bytes, not 31"),
        (lambda: PublicKey(b"\x02" + bytes(32)), "not on the curve"),
        (lambda: PublicKey(b""), "invalid public key"),
        (lambda: XOnlyPublicKey(bytes(33)), "must have 32 bytes, not 33"),
        (lambda: WALLET[0].add_tweak(ORDER), "tweak is not below"),
        (lambda: WALLET[0].add_tweak(WALLET[0].negate().to_bytes()), "would be zero"),
        (lambda: WALLET[0].add_taproot_tweak(b""), "Merkle root must have 32 bytes"),
        (lambda: PublicKey.sum([]), "infinity"),
    ],
)
def test_bad_input_is_a_value_error_that_names_the_cause(call, cause):
    with pytest.raises(Error, match=cause) as caught:
        call()
    assert isinstance(caught.value, ValueError)


def test_a_secret_of_the_wrong_type_is_not_repeated():
    with pytest.raises(TypeError) as caught:
        SecretKey(digest(1).hex())
    assert str(caught.value) == "a secret key must be bytes or a bytearray, not str"


def test_secret_keys_are_random_and_compare_by_value():
    assert SecretKey.generate() != SecretKey.generate()
    assert SecretKey(bytearray(digest(1))) == SecretKey(digest(1)) != digest(1)


def test_secrets_are_not_printed_copied_or_pickled():
    key = SecretKey(hashlib.sha256(b"a secret").digest())
    mnemonic = wallet.Mnemonic.generate()
    for secret in (
        key,
        mnemonic,
        mnemonic.to_xpriv(),
        musig2.SecretNonce(key),
        Scanner(*WALLET, backend="cpu"),
    ):
        assert repr(secret) == str(secret) == f"{type(secret).__name__}(...)"
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            with pytest.raises(TypeError, match="cannot be copied or pickled"):
                pickle.dumps(secret, protocol)
        for duplicate in (copy.copy, copy.deepcopy):
            with pytest.raises(TypeError, match="cannot be copied or pickled"):
                duplicate(secret)


def test_public_values_are_printed_hashed_and_pickled():
    xpub = wallet.Xpriv.from_seed(digest(1)).xpub()
    for value in (xpub, xpub.public_key(), xpub.public_key().x_only()):
        assert len({value, pickle.loads(pickle.dumps(value)), copy.deepcopy(value)}) == 1
    assert xpub.public_key().to_bytes().hex() in repr(xpub.public_key())
    assert xpub.encode() in repr(xpub)
