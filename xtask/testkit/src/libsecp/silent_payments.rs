//! BIP-352's scan, built from the library's public calls, and the inputs of the public scan benchmark.

use super::PublicKey;
use sha2::{Digest, Sha256};
use std::sync::LazyLock;

static INPUTS: LazyLock<Sha256> = LazyLock::new(|| tagged("BIP0352/Inputs"));
static SHARED_SECRET: LazyLock<Sha256> = LazyLock::new(|| tagged("BIP0352/SharedSecret"));

fn tagged(tag: &str) -> Sha256 {
    let tag = Sha256::digest(tag);
    Sha256::new().chain_update(tag).chain_update(tag)
}

/// A transaction's tweak input_hash·A, or `None` if the keys sum to infinity.
///
/// A key that is not on the curve is passed over: its input is not eligible.
pub fn tweak(input_keys: &[[u8; 33]], smallest_outpoint: &[u8; 36]) -> Option<PublicKey> {
    let keys: Vec<_> = input_keys.iter().filter_map(|key| PublicKey::parse(key)).collect();
    // Summing a lone key would cost the peer an inversion that it does not need.
    let sum = if let [key] = keys[..] { key } else { PublicKey::combine(&keys)? };
    let input_hash = INPUTS.clone().chain_update(smallest_outpoint).chain_update(sum.serialize()).finalize();
    sum.tweak_mul(&input_hash.into())
}

/// t_k for a compressed shared secret.
#[inline]
pub fn output_tweak(shared_secret: &[u8; 33], k: u32) -> [u8; 32] {
    SHARED_SECRET.clone().chain_update(shared_secret).chain_update(k.to_be_bytes()).finalize().into()
}

/// The unlabelled output number `k`: t_k·G + spend.
///
/// These are the library's quickest public calls, so a comparison errs in its favour. `tweak_mul` takes
/// variable time in the scan key; the constant-time multiplication behind `ecdh`, which the library's own
/// silent-payments module uses, is about 30% slower. So is `tweak_add` in place of `create` and `plus`.
#[inline]
pub fn output(scan_key: &[u8; 32], spend: &PublicKey, tweak: &PublicKey, k: u32) -> Option<PublicKey> {
    let shared_secret = tweak.tweak_mul(scan_key)?.serialize();
    PublicKey::create(&output_tweak(&shared_secret, k))?.plus(spend)
}

/// One row of a scan: the top 64 bits of the first output's x.
#[inline]
pub fn row(scan_key: &[u8; 32], spend: &PublicKey, tweak: &PublicKey) -> Option<u64> {
    output(scan_key, spend, tweak, 0)?.serialize()[1..].first_chunk().copied().map(u64::from_be_bytes)
}

/// The inputs of the public scan benchmark, craigraw/bench_bip352.
pub mod benchmark {
    use super::{Digest, PublicKey, Sha256};

    /// The number of rows.
    pub const ROWS: u32 = 10_000;
    /// The result of the last row.
    pub const LAST_PREFIX: u64 = 0xb63b_4601_066a_6971;

    /// The secret scan key.
    pub fn scan_key() -> [u8; 32] {
        Sha256::digest("bench_bip352_scan_key").into()
    }

    /// The public spend key.
    pub fn spend_key() -> PublicKey {
        key_of(Sha256::new_with_prefix("bench_bip352_spend_key"))
    }

    /// The tweak of one row.
    pub fn tweak(row: u32) -> PublicKey {
        key_of(Sha256::new_with_prefix(Sha256::digest("bench_bip352_seed")).chain_update(row.to_be_bytes()))
    }

    fn key_of(hash: Sha256) -> PublicKey {
        PublicKey::create(&hash.finalize().into()).expect("a hash is a valid key")
    }
}
