//! Gives the C programs in `c/` the peers that come as crates.

// The static library carries libsecp256k1, under its prefixed names.
#[cfg(feature = "libsecp")]
use secp256k1_sys as _;

/// The hardware SHA-256 that fastk1 uses, so that the timings compare curve arithmetic.
///
/// # Safety
///
/// There must be `count` blocks.
#[cfg(feature = "libsecp")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn compress(state: &mut [u32; 8], blocks: *const [u8; 64], count: usize) {
    // SAFETY: the caller promises it.
    sha2::block_api::compress256(state, unsafe { std::slice::from_raw_parts(blocks, count) });
}

/// Bitcoin Core's verdict on one input, by every consensus rule up to Taproot.
///
/// # Safety
///
/// The transaction, the outputs that it spends and their scripts must have the stated lengths.
#[cfg(feature = "interpreter")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn verify_input(
    tx: *const u8,
    tx_len: usize,
    spent: *const bitcoinconsensus::Utxo,
    inputs: usize,
    input: usize,
) -> bool {
    use std::slice::from_raw_parts;

    // SAFETY: the caller promises it.
    let (tx, spent) = unsafe { (from_raw_parts(tx, tx_len), from_raw_parts(spent, inputs)) };
    // SAFETY: likewise.
    let script =
        unsafe { from_raw_parts(spent[input].script_pubkey, spent[input].script_pubkey_len as usize) };
    bitcoinconsensus::verify(script, spent[input].value as u64, tx, Some(spent), input).is_ok()
}
