//! The curve's constants as big integers, and their 32-byte form.

use crate::hex;
use num_bigint::BigUint;

/// The field's prime.
pub fn p() -> BigUint {
    (BigUint::from(1u8) << 256) - 0x1_0000_03d1u64
}

/// The group's order.
pub fn n() -> BigUint {
    from_hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141")
}

/// The cube root of 1 mod n for which λ·(x, y) = (β·x, y).
pub fn lambda() -> BigUint {
    from_hex("5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72")
}

/// The cube root of 1 mod p that goes with [`lambda`].
pub fn beta() -> BigUint {
    from_hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee")
}

/// Reads big-endian hex.
#[track_caller]
pub fn from_hex(text: &str) -> BigUint {
    from_bytes(&hex::decode(text))
}

/// Reads big-endian bytes.
pub fn from_bytes(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_be(bytes)
}

/// Writes 32 big-endian bytes, and panics if the value needs more.
#[track_caller]
pub fn to_bytes(value: &BigUint) -> [u8; 32] {
    let digits = value.to_bytes_be();
    assert!(digits.len() <= 32, "{value:#x} does not fit in 32 bytes");
    let mut bytes = [0; 32];
    bytes[32 - digits.len()..].copy_from_slice(&digits);
    bytes
}
