//! Reads the value of `--pubkey`.

use crate::failure::Failure;
use fastk1::keys::{KeyError, PointError, PublicKey, XOnlyPublicKey};

/// A compressed, uncompressed or hybrid key.
pub fn full(bytes: &[u8]) -> Result<PublicKey, Failure> {
    PublicKey::from_bytes(bytes).map_err(explain)
}

/// An x-only key, or the x of a compressed one.
pub fn x_only(bytes: &[u8]) -> Result<XOnlyPublicKey, Failure> {
    match (bytes.try_into(), bytes.len()) {
        (Ok(x), _) => XOnlyPublicKey::from_bytes(x).map_err(explain),
        (_, 33) => Ok(full(bytes)?.x_only().0),
        (_, length) => Err(Failure::error(format!(
            "invalid public key: it must have 32 bytes (x-only) or 33 (compressed), not {length}"
        ))),
    }
}

fn explain(error: KeyError) -> Failure {
    match error {
        // The library's message quotes the first byte.
        KeyError::Point(PointError::Prefix(_)) => Failure::error(
            "invalid public key: a point starts with 02 or 03 (33 bytes) or 04, 06 or 07 (65 bytes)",
        ),
        error => Failure::error(error),
    }
}
