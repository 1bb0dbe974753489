import pytest
from conftest import digest, unhex, vectors

from fastk1 import Error, wallet
from fastk1.wallet import Mnemonic, Xpriv, Xpub

ABANDON = "abandon " * 11 + "about"
MASTER = Mnemonic(ABANDON).to_xpriv()


@pytest.mark.parametrize(
    ("name", "language"),
    [("english", "English"), ("japanese", "japanese"), ("chinese_simplified", "simplified_chinese")],
)
def test_mnemonics_pass_bip39s_vectors(name, language):
    for entropy, phrase, seed, xprv in vectors("bip39/vectors.json")[name][::6]:
        mnemonic = Mnemonic(phrase)
        assert Mnemonic.from_entropy(unhex(entropy), language=language).phrase().split() == phrase.split()
        assert mnemonic.to_seed("TREZOR").hex() == seed
        assert mnemonic.to_xpriv("TREZOR").encode() == xprv


def test_new_mnemonics_differ_and_read_back():
    first, second = Mnemonic.generate(), Mnemonic.generate(12, language="spanish")
    assert [len(it.phrase().split()) for it in (first, second)] == [24, 12]
    assert first.phrase() != Mnemonic.generate().phrase() != second.phrase()
    assert Mnemonic(second.phrase().upper()).to_xpriv() == second.to_xpriv() != first.to_xpriv()


def test_derivation_passes_bip32s_vectors():
    cases = vectors("bip32/vectors.json")
    for case in cases["valid"]:
        for chain in case["chains"]:
            key = Xpriv.from_seed(unhex(case["seed"])).derive(chain["path"])
            assert (key.encode(), key.xpub().encode()) == (chain["xprv"], chain["xpub"])
            assert (key, key.xpub()) == (Xpriv(chain["xprv"]), Xpub(chain["xpub"]))
    for case in cases["invalid"]:
        for kind in (Xpriv, Xpub):
            with pytest.raises(Error):
                kind(case["key"])


@pytest.mark.parametrize(
    ("bip", "kind", "coin"),
    [("bip49", "p2sh_p2wpkh", "TESTNET"), ("bip84", "p2wpkh", "BTC"), ("bip86", "p2tr", "BTC")],
)
def test_accounts_and_addresses_equal_their_bips(bip, kind, coin):
    case = vectors(f"{bip}/vectors.json")
    account = MASTER.derive(case["account"]["path"])
    assert account.encode(coin=coin, address_type=kind) == case["account"]["xprv"]
    assert account.xpub().encode(coin=coin, address_type=kind) == case["account"]["xpub"]
    assert Xpub(case["account"]["xpub"], coin=coin) == account.xpub()
    for known in case["addresses"]:
        key = MASTER.derive(known["path"]).secret_key()
        assert wallet.address(key.public_key(), kind, coin=coin) == known["address"]
        if "privkey" in known:
            assert wallet.encode_wif(key, coin=coin) == known["privkey"]
            assert wallet.decode_wif(known["privkey"], coin=coin) == (key, True)
        else:
            assert wallet.script_pubkey(known["address"]).hex() == known["scriptPubKey"]


def test_an_ethereum_account_has_an_address_and_no_script():
    address = wallet.address(MASTER.derive("m/44'/60'/0'/0/0").xpub().public_key(), "eip55", coin="eth")
    assert address == "0x9858EfFD232B4033E47d90003D41EC34EcaEda94"
    assert wallet.script_pubkey(address, coin="ETH") is None
    assert MASTER.xpub().fingerprint().hex() == "73c5da0a"


def test_ranges_equal_single_derivations():
    parent = MASTER.derive("m/86h/0h/0h/0").xpub()
    keys = parent.child_keys(5, 30)
    assert keys == [parent.derive(str(i)).public_key() for i in range(5, 30)]
    assert wallet.address_batch(keys, "p2tr") == [wallet.address(key, "p2tr") for key in keys]
    assert parent.child_keys(3, 3) == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Mnemonic("abandon " * 12), "checksum"),
        (lambda: Mnemonic(ABANDON.replace("about", "abuot")), "word 12"),
        (lambda: Mnemonic.generate(13), "not 13"),
        (lambda: Mnemonic.generate(language="latin"), "one of: english, "),
        (lambda: Xpriv.from_seed(digest(1)[:15]), "16"),
        (lambda: MASTER.derive("m/0/x"), "step"),
        (lambda: MASTER.xpub().derive("m/0'"), "hardened"),
        (lambda: MASTER.xpub().child_keys(0, 2**20 + 1), "at most 1048576"),
        (lambda: MASTER.xpub().child_keys(2**31 - 1, 2**31 + 1), "index"),
        (lambda: MASTER.encode(coin="XYZ"), "one of: BTC, "),
        (lambda: wallet.address(MASTER.xpub().public_key(), "segwit"), "one of: p2pkh, "),
        (lambda: wallet.address(MASTER.xpub().public_key(), "p2wpkh", coin="DOGE"), "not activated"),
        (lambda: wallet.address(MASTER.xpub().public_key(), "p2tr", coin="DGB"), "not confirmed"),
        (lambda: wallet.script_pubkey("2Mww8dCYPUpKHofjgcXcBCEGmniw9CoaiD2"), "another network"),
        (lambda: wallet.decode_wif(wallet.encode_wif(MASTER.secret_key(), coin="LTC")), "another network"),
    ],
)
def test_bad_input_names_the_cause(call, cause):
    with pytest.raises(Error, match=cause):
        call()
