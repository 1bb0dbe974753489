//! Mnemonics and extended keys. A coin is a ticker, such as "BTC", "ETH" or "TESTNET".

use crate::addresses::{find_coin, find_type, indices, named};
use crate::boundary::Result;
use crate::random;
use fastk1_bip32::{DerivationPath, Format, Language, Mnemonic, SecretText, Xpriv, Xpub};
use fastk1_coins::{AddressType, Wif};
use fastk1_keys::{SecretBytes, SecretKey};

fn find_language(name: &str) -> Result<Language> {
    named("language", name, Language::ALL.iter().map(|&language| (language.to_string(), language)))
}

fn find_format(coin: &str, address_type: &str) -> Result<Format> {
    let coin = find_coin(coin)?;
    if address_type.is_empty() {
        return Ok(coin.key_format());
    }
    let kind = find_type(address_type)?;
    coin.check(kind)?;
    Ok(coin.key_format_for(kind))
}

fn marked<Key>((key, kind): (Key, Option<AddressType>)) -> (Box<Key>, String) {
    (Box::new(key), kind.map_or("", AddressType::name).into())
}

handle!(
    /// An extended private key (BIP-32).
    Xpriv,
    fastk1_xpriv_free
);

handle!(
    /// An extended public key (BIP-32).
    Xpub,
    fastk1_xpub_free
);

export!(
    /// Makes a random mnemonic of 12, 15, 18, 21 or 24 words, in a language such as "english".
    #[outputs(mnemonic)]
    fn fastk1_mnemonic_generate(language: &str, words: u32) -> Result<SecretText> {
        Ok(Mnemonic::generate(find_language(language)?, words as usize, &*random::fresh()?)?.phrase())
    }

    /// Writes 16, 20, 24, 28 or 32 bytes as a mnemonic.
    #[outputs(mnemonic)]
    fn fastk1_mnemonic_from_entropy(language: &str, entropy: &[u8]) -> Result<SecretText> {
        Ok(Mnemonic::from_entropy(find_language(language)?, entropy)?.phrase())
    }

    /// Checks a mnemonic of any language, and gives the bytes that it stands for.
    #[outputs(entropy)]
    fn fastk1_mnemonic_to_entropy(mnemonic: &str) -> Result<Vec<u8>> {
        Ok(mnemonic.parse::<Mnemonic>()?.entropy().to_vec())
    }

    /// Checks a mnemonic of any language, and computes its seed. Every passphrase gives a valid wallet.
    #[outputs(seed)]
    fn fastk1_mnemonic_to_seed(mnemonic: &str, passphrase: &str) -> Result<[u8; 64]> {
        Ok(*mnemonic.parse::<Mnemonic>()?.to_seed(passphrase).as_bytes())
    }

    /// Computes the master key of a seed of 16 to 64 bytes.
    #[outputs(xpriv)]
    fn fastk1_xpriv_from_seed(seed: &[u8]) -> Result<Box<Xpriv>> {
        Ok(Box::new(Xpriv::from_seed(seed)?))
    }

    /// Reads a coin's extended private key. `address_type` is the one that a form such as `zprv`
    /// marks, or else empty.
    #[outputs(xpriv, address_type)]
    fn fastk1_xpriv_parse(coin: &str, text: &str) -> Result<(Box<Xpriv>, String)> {
        Ok(marked(find_coin(coin)?.parse_xpriv(text)?))
    }

    /// Writes the key. An empty `address_type` gives the coin's plain form, and one such as
    /// "p2wpkh" the form that marks it.
    #[outputs(text)]
    fn fastk1_xpriv_encode(xpriv: &Xpriv, coin: &str, address_type: &str) -> Result<SecretText> {
        Ok(xpriv.encode(&find_format(coin, address_type)?))
    }

    /// Derives the key at a path, such as "m/84'/0'/0'", that starts from this one.
    #[outputs(derived)]
    fn fastk1_xpriv_derive(xpriv: &Xpriv, path: &str) -> Result<Box<Xpriv>> {
        Ok(Box::new(xpriv.derive(&path.parse::<DerivationPath>()?)?))
    }

    /// Gives the secret key.
    #[outputs(secret_key)]
    fn fastk1_xpriv_secret_key(xpriv: &Xpriv) -> Result<SecretBytes<32>> {
        Ok(xpriv.secret_key().to_bytes())
    }

    /// Computes the extended public key.
    #[outputs(xpub)]
    fn fastk1_xpriv_to_xpub(xpriv: &Xpriv) -> Result<Box<Xpub>> {
        Ok(Box::new(xpriv.xpub()))
    }

    /// Reads a coin's extended public key. `address_type` is the one that a form such as `zpub` marks, or else empty.
    #[outputs(xpub, address_type)]
    fn fastk1_xpub_parse(coin: &str, text: &str) -> Result<(Box<Xpub>, String)> {
        Ok(marked(find_coin(coin)?.parse_xpub(text)?))
    }

    /// Writes the key. An empty `address_type` gives the coin's plain form, and one such as "p2wpkh" the form that
    /// marks it.
    #[outputs(text)]
    fn fastk1_xpub_encode(xpub: &Xpub, coin: &str, address_type: &str) -> Result<String> {
        Ok(xpub.encode(&find_format(coin, address_type)?).to_string())
    }

    /// Derives the key at a path of normal steps, such as "0/7", that starts from this one.
    #[outputs(derived)]
    fn fastk1_xpub_derive(xpub: &Xpub, path: &str) -> Result<Box<Xpub>> {
        Ok(Box::new(xpub.derive(&path.parse::<DerivationPath>()?)?))
    }

    /// Derives the public keys of up to 1,000,000 children in a row, in vector lanes.
    #[outputs(public_keys)]
    fn fastk1_xpub_children(xpub: &Xpub, first: u32, count: u32) -> Result<Vec<u8>> {
        let keys = xpub.children(indices(first, count)?).map(|child| Ok(child?.public_key().to_bytes()));
        Ok(keys.collect::<Result<Vec<_>>>()?.into_flattened())
    }

    /// Gives the public key.
    #[outputs(public_key)]
    fn fastk1_xpub_public_key(xpub: &Xpub) -> Result<[u8; 33]> {
        Ok(xpub.public_key().to_bytes())
    }

    /// Computes this key's fingerprint.
    #[outputs(fingerprint)]
    fn fastk1_xpub_fingerprint(xpub: &Xpub) -> Result<[u8; 4]> {
        Ok(xpub.fingerprint().to_bytes())
    }

    /// Writes a secret key in WIF, for a compressed public key.
    #[outputs(text)]
    fn fastk1_wif_encode(coin: &str, secret_key: SecretKey) -> Result<SecretText> {
        Ok(Wif::new(secret_key).encode(find_coin(coin)?)?)
    }

    /// Reads a secret key in WIF, and says which form of the public key its addresses use.
    #[outputs(secret_key, is_compressed)]
    fn fastk1_wif_parse(coin: &str, text: &str) -> Result<(SecretBytes<32>, bool)> {
        let wif = Wif::parse(find_coin(coin)?, text)?;
        Ok((wif.secret_key().to_bytes(), wif.is_compressed()))
    }
);
