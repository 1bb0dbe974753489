//! Secrets for other wallets, all from one master key (BIP-85). None of them gives away the key or another.

use crate::hmac::HmacSha512;
use crate::{ChildNumber, DerivationPath, Error, SecretKey, SecretText, Seed, Xpriv};
use fastk1_base::backend::Mask;
use fastk1_ct::backend::{Depth, guard};

const PURPOSE: u32 = 83_696_968;

/// The 64 bytes at a path of hardened steps, which by convention starts with `83696968'`.
pub fn entropy(master: &Xpriv, path: &[ChildNumber]) -> Result<Seed, Error> {
    if let Some(&step) = path.iter().find(|step| !step.is_hardened()) {
        return Err(Error::Bip85NotHardened(step));
    }
    guard(Depth::Single, || {
        let secret = master.walk(path, false)?.secret_key().to_bytes();
        Ok(HmacSha512::new(b"bip-entropy-from-k").mac(&[secret.as_bytes()]))
    })
}

fn application(master: &Xpriv, indices: &[u32]) -> Result<Seed, Error> {
    let mut path = DerivationPath::MASTER;
    [PURPOSE].iter().chain(indices).try_for_each(|&index| path.push(ChildNumber::hardened(index)?))?;
    entropy(master, &path)
}

/// A mnemonic of 12, 15, 18, 21 or 24 words.
#[cfg(feature = "bip39")]
pub fn mnemonic(
    master: &Xpriv,
    language: crate::Language,
    words: usize,
    index: u32,
) -> Result<crate::Mnemonic, Error> {
    guard(Depth::Single, || {
        let refusal = Error::Bip85Length(words);
        let entropy = application(master, &[39, language as u32, words.min(25) as u32, index])?;
        crate::Mnemonic::generate(language, words, entropy.halves().0).map_err(|_| refusal)
    })
}

/// A secret key, which the BIP calls an HD-seed WIF.
pub fn secret_key(master: &Xpriv, index: u32) -> Result<SecretKey, Error> {
    guard(Depth::Single, || Ok(SecretKey::from_bytes(application(master, &[2, index])?.halves().0)?))
}

/// Another master key.
pub fn xpriv(master: &Xpriv, index: u32) -> Result<Xpriv, Error> {
    guard(Depth::Single, || {
        let entropy = application(master, &[32, index])?;
        // The reverse of BIP-32's order.
        let (chain_code, secret) = entropy.halves();
        Ok(Xpriv::from_parts(SecretKey::from_bytes(secret)?, chain_code))
    })
}

/// 16 to 64 bytes, in lower-case hex.
pub fn hex(master: &Xpriv, bytes: usize, index: u32) -> Result<SecretText, Error> {
    guard(Depth::Single, || {
        if !(16..=64).contains(&bytes) {
            return Err(Error::Bip85Length(bytes));
        }
        let entropy = application(master, &[128_169, bytes as u32, index])?;
        let digit = |nibble: u8| {
            let is_letter = Mask::is_less(9, nibble.into());
            nibble.wrapping_add(is_letter.select((b'a' - 10).into(), b'0'.into()) as u8)
        };
        Ok(SecretText::written(|text| {
            for (digits, byte) in text.as_chunks_mut().0.iter_mut().zip(&entropy.0[..bytes]) {
                *digits = [digit(byte >> 4), digit(byte & 15)];
            }
            2 * bytes
        }))
    })
}
