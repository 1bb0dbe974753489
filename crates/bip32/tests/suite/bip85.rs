//! The examples in BIP-85's text.

use crate::path;
use fastk1_bip32::{Error, Format, Xpriv, bip85};
use fastk1_testkit::hex;

fn master() -> Xpriv {
    "xprv9s21ZrQH143K2LBWUUQRFXhucrQqBpKdRRxNVq2zBqsx8HVqFk2uYo8kmbaLLHRdqtQpUm98uKfu3vca1LqdGhUtyoFnCNkfmXRyPXLjbKb"
        .parse()
        .unwrap()
}

#[test]
fn entropy_keys_and_hex_are_the_examples() {
    assert_eq!(
        hex::encode(bip85::entropy(&master(), &path("m/83696968'/0'/0'")).unwrap().as_bytes()),
        "efecfbccffea313214232d29e71563d941229afb4338c21f9517c41aaa0d16f0\
         0b83d2a09ef747e7a64e8e2bd5a14869e693da66ce94ac2da570ab7ee48618f7"
    );
    assert_eq!(
        hex::encode(bip85::secret_key(&master(), 0).unwrap().to_bytes().as_bytes()),
        "7040bb53104f27367f317558e78a994ada7296c6fde36a364e5baf206e502bb1"
    );
    assert_eq!(
        bip85::xpriv(&master(), 0).unwrap().encode(&Format::XPUB).as_str(),
        "xprv9s21ZrQH143K2srSbCSg4m4kLvPMzcWydgmKEnMmoZUurYuBuYG46c6P71UGXMzmriLzCCBvKQWBUv3vPB3m1SATMhp3uEjXHJ42jFg7myX"
    );
    assert_eq!(
        bip85::hex(&master(), 64, 0).unwrap().as_str(),
        "492db4698cf3b73a5a24998aa3e9d7fa96275d85724a91e71aa2d645442f8785\
         55d078fd1f1f67e368976f04137b1f7a0d19232136ca50c44614af72b5582a5c"
    );
}

#[cfg(feature = "bip39")]
#[test]
fn mnemonics_are_the_examples() {
    let mnemonic = |words| bip85::mnemonic(&master(), fastk1_bip32::Language::English, words, 0);
    for (words, entropy) in [
        (12, "6250b68daf746d12a24d58b4787a714b"),
        (18, "938033ed8b12698449d4bbca3c853c66b293ea1b1ce9d9dc"),
        (24, "ae131e2312cdc61331542efe0d1077bac5ea803adf24b313a4f0e48e9c51f37f"),
    ] {
        assert_eq!(hex::encode(mnemonic(words).unwrap().entropy()), entropy);
    }
    for words in [0, 13, 27, usize::MAX] {
        assert_eq!(mnemonic(words).unwrap_err(), Error::Bip85Length(words));
    }
}

#[test]
fn a_normal_step_or_a_bad_length_is_refused() {
    assert_eq!(
        bip85::entropy(&master(), &path("83696968'/7")).unwrap_err(),
        Error::Bip85NotHardened(7.into())
    );
    assert_eq!(bip85::hex(&master(), 15, 0).unwrap_err(), Error::Bip85Length(15));
    assert_eq!(bip85::hex(&master(), 65, 0).unwrap_err(), Error::Bip85Length(65));
    assert_eq!(bip85::xpriv(&master(), 1 << 31), Err(Error::IndexTooLarge(1 << 31)));
}
