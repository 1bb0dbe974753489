//! The fields that `bitcoin` does not know, which it keeps in each map's `unknown`.

use alloc::{collections::BTreeMap, vec::Vec};
use bitcoin::psbt::raw::Key;
use fastk1_keys::PublicKey;

pub type Unknown = BTreeMap<Key, Vec<u8>>;

/// `PSBT_OUT_SP_V0_INFO`, which marks a silent payment.
pub const OUT_SP_INFO: u8 = 0x09;
/// `PSBT_IN_SP_TWEAK`, which marks the spend of one.
pub const IN_SP_TWEAK: u8 = 0x20;

pub fn key(type_value: u8, data: &[u8]) -> Key {
    Key { type_value, key: data.to_vec() }
}

/// The key data and the value of each field of one type.
pub fn of_type(map: &Unknown, kind: u8) -> impl Iterator<Item = (&[u8], &[u8])> {
    map.iter().filter(move |(key, _)| key.type_value == kind).map(|(key, value)| (&key.key[..], &value[..]))
}

pub fn has(map: &Unknown, kind: u8) -> bool {
    of_type(map, kind).next().is_some()
}

pub fn compressed(bytes: &[u8]) -> Option<PublicKey> {
    PublicKey::from_bytes(bytes).ok().filter(|_| bytes.len() == 33)
}
