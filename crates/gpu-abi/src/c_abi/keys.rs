//! Keys and multiplications.

use super::boundary::{Failure, Output, Result, each, fastk1_gpu_bytes, fastk1_gpu_error, guard};
use super::engine::{engine_of, fastk1_gpu_engine};
use fastk1_group::Scalar;
use fastk1_keys::{PublicKey, SecretKey};

/// One side of a key exchange.
#[repr(C)]
pub struct fastk1_gpu_ecdh_item {
    /// The other side's.
    pub public_key: fastk1_gpu_bytes,
    /// This side's.
    pub secret_key: [u8; 32],
}

/// A multiple of a point.
#[repr(C)]
pub struct fastk1_gpu_term {
    /// Encoded as a public key.
    pub point: fastk1_gpu_bytes,
    /// Big-endian, and below the group's order.
    pub scalar: [u8; 32],
}

pub(super) fn secret_key(name: &str, bytes: &[u8; 32]) -> Result<SecretKey> {
    SecretKey::from_bytes(bytes).map_err(|cause| Failure::invalid(name, cause))
}

/// Checks public keys, and gives each in 65 bytes. An x-only key is valid if it is with 02 before it.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_validate_keys(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_bytes,
    count: usize,
    public_keys: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let public_keys = Output::new("public_keys", public_keys.cast::<[u8; 65]>(), count)?;
            let items = each(items, count, |item| item.get("public key"))?;
            public_keys
                .fill(engine_of(engine)?.validate_keys(&items)?.into_iter().map(|key| key.unwrap_or([0; 65])))
        })
    }
}

/// Gives the 65-byte public key of each 32-byte secret key. An invalid secret key fails the call.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_public_keys(
    engine: *const fastk1_gpu_engine,
    secret_keys: *const u8,
    count: usize,
    public_keys: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let public_keys = Output::new("public_keys", public_keys.cast::<[u8; 65]>(), count)?;
            let items = each(secret_keys.cast(), count, |item| secret_key("secret key", item))?;
            public_keys.fill(engine_of(engine)?.public_keys(&items)?)
        })
    }
}

/// Gives the 32-byte SHA-256 of each compressed shared point, as libsecp256k1 does. **Use it only if its verdict is 1**:
/// for an invalid public key it is zeros. An invalid secret key fails the call.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_ecdh_sha256(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_ecdh_item,
    count: usize,
    secrets: *mut u8,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let secrets = Output::new("secrets", secrets.cast::<[u8; 32]>(), count)?;
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                Ok((secret_key("secret_key", &item.secret_key)?, item.public_key.get("public_key")?))
            })?;
            let shared = engine_of(engine)?.ecdh_sha256(&items)?;
            verdicts.fill(shared.iter().map(Option::is_some))?;
            secrets.fill(
                shared.iter().map(|secret| secret.as_ref().map_or([0; 32], |secret| *secret.as_bytes())),
            )
        })
    }
}

/// Adds up multiples whose scalars are public. The point at infinity is 65 zeros. An invalid term fails the call.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_multi_mul_vartime(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_term,
    count: usize,
    sum: *mut [u8; 65],
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let sum = Output::new("sum", sum, 1)?;
            let points = PublicKey::from_bytes_batch(&each(items, count, |item| item.point.get("point"))?);
            let scalars = each(items, count, |item| {
                Scalar::from_bytes(&item.scalar)
                    .ok_or_else(|| Failure::invalid("scalar", "it is not below the group's order"))
            })?;
            let term = |(index, (scalar, point)): (usize, (_, std::result::Result<PublicKey, _>))| {
                Ok((
                    scalar,
                    *point
                        .map_err(|cause| Failure::invalid(format!("item {index}: point"), cause))?
                        .as_point(),
                ))
            };
            let terms = scalars.into_iter().zip(points).enumerate().map(term).collect::<Result<Vec<_>>>()?;
            let point = engine_of(engine)?.multi_mul_vartime(&terms)?.to_affine_vartime();
            sum.fill([point.map_or([0; 65], |point| PublicKey::from(point).to_uncompressed())])
        })
    }
}
