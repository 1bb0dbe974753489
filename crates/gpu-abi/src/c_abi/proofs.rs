//! Zero-knowledge proofs.

use super::boundary::{Failure, Output, Result, array, each, fastk1_gpu_bytes, fastk1_gpu_error, guard, one};
use super::engine::{engine_of, fastk1_gpu_engine};
use crate::DleqProof;
use fastk1_zk::pedersen::Commitment;
use fastk1_zk::range::{Claim, Generators, Proof};

/// A proof that the prover knows the product's logarithm to the base.
#[repr(C)]
pub struct fastk1_gpu_knowledge_item {
    /// What the proof is bound to.
    pub message: fastk1_gpu_bytes,
    /// B.
    pub base: [u8; 33],
    /// x B.
    pub product: [u8; 33],
    /// In fastk1's format.
    pub proof: [u8; 66],
}

/// A BIP-374 proof that the public key is a G, and the share a B.
#[repr(C)]
pub struct fastk1_gpu_dleq_item {
    /// 33 bytes, or null for the curve's G.
    pub generator: *const u8,
    /// 32 bytes, or null for none.
    pub message: *const u8,
    /// a G.
    pub public_key: [u8; 33],
    /// B.
    pub base: [u8; 33],
    /// a B.
    pub share: [u8; 33],
    /// e and s.
    pub proof: [u8; 64],
}

/// A Bulletproof, in Grin's format, that each commitment's value is below 2^bits.
#[repr(C)]
pub struct fastk1_gpu_range_item {
    /// As it is stored.
    pub proof: fastk1_gpu_bytes,
    /// What it is bound to. Null data means none, which differs from empty data.
    pub extra_data: fastk1_gpu_bytes,
    /// 33 bytes each.
    pub commitments: *const u8,
    /// Take it from your protocol, and never from the prover.
    pub commitment_count: usize,
    /// A power of two up to 64. Take it from your protocol too.
    pub bits: u32,
}

/// The generators of range proofs. Make them once.
pub struct fastk1_gpu_bulletproofs(Generators);

/// Verifies proofs of knowledge.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_knowledge(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_knowledge_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                Ok((item.base, item.product, item.message.get("message")?, item.proof))
            })?;
            verdicts.fill(engine_of(engine)?.verify_knowledge(&items)?)
        })
    }
}

/// Verifies proofs of equal logarithms.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_dleq(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_dleq_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| {
                let &fastk1_gpu_dleq_item { generator, message, public_key, base, share, proof } = item;
                let generator = generator.cast::<[u8; 33]>().as_ref().copied();
                let message = message.cast::<[u8; 32]>().as_ref().copied();
                Ok(DleqProof { generator, public_key, base, share, message, proof })
            })?;
            verdicts.fill(engine_of(engine)?.verify_dleq(&items)?)
        })
    }
}

/// Makes the generators for proofs of up to `capacity` bits in all: 64 for one 64-bit value, and at most 1,024.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_bulletproofs_new(
    capacity: u32,
    bulletproofs: *mut *mut fastk1_gpu_bulletproofs,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let bulletproofs = Output::new("bulletproofs", bulletproofs, 1)?;
            let generators =
                Generators::new(capacity as usize).map_err(|cause| Failure::argument("capacity", cause))?;
            bulletproofs.give(fastk1_gpu_bulletproofs(generators))
        })
    }
}

/// Frees the generators, unless they are null.
///
/// # Safety
///
/// It is null, or came from this library and is not in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_bulletproofs_free(bulletproofs: *mut fastk1_gpu_bulletproofs) {
    // SAFETY: the caller's contract.
    unsafe { fastk1_boundary::free(bulletproofs) }
}

/// `None` for an item that does not parse.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
unsafe fn parse(item: &fastk1_gpu_range_item) -> Result<Option<(Vec<Commitment>, Claim<'_>, Proof)>> {
    // SAFETY: the caller's contract.
    let (proof, extra_data, commitments) = unsafe {
        (
            item.proof.get("proof")?,
            item.extra_data.get("extra_data")?,
            array("commitments", item.commitments.cast(), item.commitment_count)?,
        )
    };
    let claim = Claim::bits(item.bits).map_err(|cause| Failure::argument("bits", cause))?;
    let claim = if item.extra_data.data.is_null() { claim } else { claim.with_extra_data(extra_data) };
    let commitments: Option<Vec<_>> =
        commitments.iter().map(|bytes| Commitment::from_bytes(bytes).ok()).collect();
    Ok(commitments.zip(Proof::from_bytes(proof).ok()).map(|(commitments, proof)| (commitments, claim, proof)))
}

/// Verifies Bulletproofs. One that is past the generators' capacity is not valid.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_verify_range_proofs(
    engine: *const fastk1_gpu_engine,
    bulletproofs: *const fastk1_gpu_bulletproofs,
    items: *const fastk1_gpu_range_item,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            let items = each(items, count, |item| parse(item))?;
            let parsed = Vec::from_iter(
                items.iter().flatten().map(|(commitments, claim, proof)| (commitments, *claim, proof)),
            );
            let mut outcomes = engine_of(engine)?
                .verify_range_proofs(&one("bulletproofs", bulletproofs)?.0, &parsed)?
                .into_iter();
            verdicts.fill(items.iter().map(|item| item.is_some() && outcomes.next() == Some(Ok(()))))
        })
    }
}
