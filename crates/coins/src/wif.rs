//! The wallet import format of a secret key.

use crate::coin::Family;
use crate::{Coin, Error};
use fastk1_base::internal::declassify;
use fastk1_bip32::{SecretText, internal::base58};
use fastk1_ct::internal::{Depth, guard};
use fastk1_keys::SecretKey;
use zeroize::ZeroizeOnDrop;

/// A secret key, and whether its addresses use the compressed public key. It is wiped when dropped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wif {
    secret: SecretKey,
    /// 0 or 1, as wide as the key's words, so that no padding can carry secrets off the stack.
    compressed: u64,
}

fn version(coin: &Coin) -> Result<u8, Error> {
    if let Family::Utxo { wif } = coin.family { Ok(wif) } else { Err(Error::NoWif) }
}

impl Wif {
    /// A key whose public key is compressed, as in every wallet of today.
    pub fn new(secret: SecretKey) -> Self {
        Wif { secret, compressed: 1 }
    }

    /// A key whose public key is not compressed.
    pub fn uncompressed(secret: SecretKey) -> Self {
        Wif { secret, compressed: 0 }
    }

    /// Reads a key of this coin. Blanks around it are ignored.
    pub fn parse(coin: &Coin, text: &str) -> Result<Self, Error> {
        guard(Depth::Single, || Self::read(coin, text))
    }

    fn read(coin: &Coin, text: &str) -> Result<Self, Error> {
        let (expected, payload) = (version(coin)?, base58::decode(text)?);
        let (&found, rest) = payload.checked(coin.checksum)?.split_first().ok_or(Error::Length)?;
        let (secret, flags) = rest.split_first_chunk().ok_or(Error::Length)?;
        let found = declassify(found);
        let make = match flags {
            [] => Self::uncompressed,
            [flag] if declassify(*flag) == 1 => Self::new,
            [_] => return Err(Error::Malformed),
            _ => return Err(Error::Length),
        };
        if found != expected {
            return Err(Error::WrongNetwork(
                Coin::known().find(|coin| version(coin) == Ok(found)).map(Coin::name),
            ));
        }
        SecretKey::from_bytes(secret).map(make).map_err(Error::Key)
    }

    /// The key's text.
    pub fn encode(&self, coin: &Coin) -> Result<SecretText, Error> {
        guard(Depth::Single, || {
            let flags: &[u8] = if self.is_compressed() { &[1] } else { &[] };
            let version = [version(coin)?];
            Ok(base58::encode(&[&version, self.secret.to_bytes().as_bytes(), flags], coin.checksum))
        })
    }

    /// The secret key.
    pub fn secret_key(&self) -> &SecretKey {
        &self.secret
    }

    /// Whether its addresses use the compressed public key.
    pub fn is_compressed(&self) -> bool {
        self.compressed == 1
    }
}

impl ZeroizeOnDrop for Wif {}
