//! Signatures and Taproot commitments.

use super::boundary::{Output, each, fastk1_gpu_bytes, fastk1_gpu_error, guard};
use super::engine::{engine_of, fastk1_gpu_engine};

/// An ECDSA signature to verify.
#[repr(C)]
pub struct fastk1_gpu_ecdsa_item {
    /// The signer's.
    pub public_key: fastk1_gpu_bytes,
    /// The message's hash.
    pub digest: [u8; 32],
    /// r and s.
    pub signature: [u8; 64],
}

/// An ECDSA signature whose key is wanted.
#[repr(C)]
pub struct fastk1_gpu_recovery_item {
    /// The message's hash.
    pub digest: [u8; 32],
    /// r and s.
    pub signature: [u8; 64],
    /// 0 to 3.
    pub recovery_id: u8,
}

/// A BIP-340 signature to verify.
#[repr(C)]
pub struct fastk1_gpu_schnorr_item {
    /// Of any length.
    pub message: fastk1_gpu_bytes,
    /// The signer's x-only key.
    pub public_key: [u8; 32],
    /// R's x, and s.
    pub signature: [u8; 64],
}

/// The claim that a Taproot output commits to a script.
#[repr(C)]
pub struct fastk1_gpu_taproot_item {
    /// The leaf's script.
    pub script: fastk1_gpu_bytes,
    /// As in the witness.
    pub control_block: fastk1_gpu_bytes,
    /// The output's x-only key.
    pub output_key: [u8; 32],
}

/// A FROST partial signature s, as the claim s G = R1 + binding R2 + weight share. Numbers are big-endian.
#[repr(C)]
pub struct fastk1_gpu_frost_item {
    /// The signer's public share.
    pub share: [u8; 33],
    /// The signer's R1 and R2.
    pub nonce: [u8; 66],
    /// s.
    pub partial: [u8; 32],
    /// The session's factor for this signer's R2.
    pub binding: [u8; 32],
    /// The challenge times the signer's Lagrange coefficient, and any sign of the group's key.
    pub weight: [u8; 32],
    /// Not 0 to negate R1 + binding R2.
    pub negate_nonce: u8,
}

/// Verifies ECDSA signatures. As in libsecp256k1, a high s is not valid.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_ecdsa(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_ecdsa_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                Ok((item.public_key.get("public_key")?, item.digest, item.signature))
            })?;
            verdicts.fill(engine_of(engine)?.verify_ecdsa(&items)?)
        })
    }
}

/// Recovers each signer's key, in 65 bytes. A high s is accepted.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_recover_ecdsa(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_recovery_item,
    count: usize,
    public_keys: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let public_keys = Output::new("public_keys", public_keys.cast::<[u8; 65]>(), count)?;
            let items = each(items, count, |item| Ok((item.digest, item.signature, item.recovery_id)))?;
            public_keys
                .fill(engine_of(engine)?.recover_ecdsa(&items)?.into_iter().map(|key| key.unwrap_or([0; 65])))
        })
    }
}

/// Verifies BIP-340 signatures, each by itself.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_schnorr(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_schnorr_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                Ok((item.public_key, item.message.get("message")?, item.signature))
            })?;
            verdicts.fill(engine_of(engine)?.verify_schnorr(&items)?)
        })
    }
}

/// Checks control blocks, as BIP-341 does.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_taproot(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_taproot_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                Ok((item.output_key, item.script.get("script")?, item.control_block.get("control_block")?))
            })?;
            verdicts.fill(engine_of(engine)?.verify_taproot(&items)?)
        })
    }
}

/// Verifies FROST partial signatures.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_frost_partials(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_frost_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                let fastk1_gpu_frost_item { share, nonce, partial, binding, weight, negate_nonce } = item;
                Ok(crate::FrostPartial::from_parts(
                    share,
                    nonce,
                    partial,
                    binding,
                    weight,
                    *negate_nonce != 0,
                ))
            })?;
            verdicts.fill(engine_of(engine)?.verify_frost_partials(&items)?)
        })
    }
}
