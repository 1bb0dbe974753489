//! BIP-137 and EIP-191: an ECDSA signature, and a byte from which to recover its key. A high s is accepted, as
//! Bitcoin Core and `ecrecover` accept it.

use super::{Error, digest, digests};
use crate::AddressType::*;
use crate::ethereum::{self, Rule};
use crate::{Address, PublicKey, SecretKey};
use alloc::{format, string::String};
use base16ct::HexDisplay;
use base64ct::{Base64, Encoding};
use fastk1_ecdsa::{RecoveryId, Signature, SigningKey, VerifyingKey};

/// BIP-137's first byte is one of these plus the recovery id.
const UNCOMPRESSED: u8 = 27;
const COMPRESSED: u8 = 31;
const NESTED: u8 = 35;
const NATIVE: u8 = 39;

/// The first byte for this key and this address, if the address is the key's.
fn header(address: &Address<'_>, key: &PublicKey) -> Option<u8> {
    let (kind, header) = match address.kind() {
        P2sh => (P2shP2wpkh, NESTED),
        P2wpkh => (P2wpkh, NATIVE),
        kind => (kind, COMPRESSED),
    };
    if Address::from_key(address.coin(), kind, key) == Ok(*address) {
        return Some(header);
    }
    (Address::from_uncompressed_key(address.coin(), kind, key) == Ok(*address)).then_some(UNCOMPRESSED)
}

pub fn sign_bip137(address: &Address<'_>, key: &SecretKey, message: &[u8]) -> Result<String, Error> {
    let header = header(address, &key.public_key()).ok_or(Error::WrongKey)?;
    let (signature, id) = SigningKey::from(key).sign_recoverable(&digest(address.coin(), message)?);
    Ok(Base64::encode_string(&[&[header + id.to_u8()][..], &signature.to_bytes()].concat()))
}

/// The first byte without its recovery id, the id, and the signature.
fn split_bip137(bytes: &[u8; 65]) -> Option<(u8, RecoveryId, Signature)> {
    let [first @ UNCOMPRESSED..43, signature @ ..] = bytes else { return None };
    let id = RecoveryId::new((first - UNCOMPRESSED) % 4).ok()?;
    Some((first - id.to_u8(), id, Signature::from_bytes(signature).ok()?))
}

pub fn verify_bip137(address: &Address<'_>, message: &[u8], bytes: &[u8; 65]) -> Result<(), Error> {
    let (found, id, signature) = split_bip137(bytes).ok_or(Error::Malformed)?;
    for_some_prefix(address, message, |digest| {
        let key = VerifyingKey::recover(digest, &signature, id).ok();
        // Electrum marks a SegWit address's signature as it does a compressed P2PKH address's.
        let is_right = |expected| found == expected || found == COMPRESSED && expected != UNCOMPRESSED;
        key.and_then(|key| header(address, &key.public_key())).is_some_and(is_right)
    })
}

pub fn sign_eip191(address: &Address<'_>, key: &SecretKey, message: &[u8]) -> Result<String, Error> {
    if ethereum::Address::from_key(&key.public_key()).to_bytes() != address.payload() {
        return Err(Error::WrongKey);
    }
    let (signature, id) = SigningKey::from(key).sign_recoverable(&digest(address.coin(), message)?);
    Ok(format!("0x{:x}{:02x}", HexDisplay(&signature.to_bytes()), 27 + id.to_u8()))
}

fn split_eip191(text: &str) -> Result<(Signature, RecoveryId), Error> {
    let bytes = base16ct::mixed::decode_vec(ethereum::hex_digits(text)).map_err(|_| Error::Malformed)?;
    match bytes.split_first_chunk() {
        Some((compact, [])) => ethereum::split_compact(compact).ok(),
        // Some hardware wallets give the recovery id itself as the last byte.
        Some((signature, [v @ (0 | 1 | 27 | 28)])) => {
            Signature::from_bytes(signature).ok().zip(RecoveryId::new(v % 27).ok())
        }
        // A Safe adds 4 to `v`, and other contracts take more bytes.
        Some((_, [31 | 32] | [_, _, ..])) => return Err(Error::Contract),
        _ => None,
    }
    .ok_or(Error::Malformed)
}

pub fn verify_eip191(address: &Address<'_>, message: &[u8], text: &str) -> Result<(), Error> {
    let (signature, id) = split_eip191(text)?;
    for_some_prefix(address, message, |digest| {
        ethereum::sender(Rule::AnyS, digest, &signature, id)
            .is_ok_and(|found| found.to_bytes() == address.payload())
    })
}

fn for_some_prefix(
    address: &Address<'_>,
    message: &[u8],
    is_valid: impl Fn(&[u8; 32]) -> bool,
) -> Result<(), Error> {
    let mut digests = digests(address.coin(), message).peekable();
    digests.peek().ok_or(Error::NoPrefix)?;
    if digests.any(|digest| is_valid(&digest)) { Ok(()) } else { Err(Error::Mismatch) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastk1_testkit::{hex, vectors};

    #[test]
    fn the_first_byte_is_read_as_in_the_fixtures_of_bitcoinjs() {
        let Some(file) = vectors::json("bip137/bitcoinjs-message-fixtures.json") else { return };
        for case in file["valid"]["signature"].as_array().unwrap() {
            let (header, id, signature) = split_bip137(&hex::array(case["hex"].as_str().unwrap())).unwrap();
            assert_eq!(header, if case["compressed"] == true { COMPRESSED } else { UNCOMPRESSED });
            assert_eq!(id.to_u8(), case["recovery"]);
            assert_eq!(hex::encode(signature.to_bytes()), case["signature"]);
        }
    }
}
