//! Hashes, and BIP-324's packet cipher.

use super::boundary::{
    Output, Result, array, array_mut, each, fastk1_gpu_bytes, fastk1_gpu_error, guard, one,
};
use super::engine::{engine_of, fastk1_gpu_engine};
use crate::Packet;

/// A packet, which is changed in place. Nothing else in a batch may overlap its text.
#[repr(C)]
pub struct fastk1_gpu_packet {
    /// 32 bytes.
    pub key: *const u8,
    /// Data that is authenticated and not encrypted.
    pub associated: fastk1_gpu_bytes,
    /// The flags byte and the contents.
    pub text: *mut u8,
    /// Their length.
    pub text_len: usize,
    /// Never encrypt twice with one key and nonce.
    pub nonce: [u8; 12],
    /// Written by encryption, and read by decryption.
    pub tag: [u8; 16],
}

/// Gives the 20-byte RIPEMD-160 of each message's SHA-256.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_hash160(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_bytes,
    count: usize,
    digests: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let digests = Output::new("digests", digests.cast::<[u8; 20]>(), count)?;
            let items = each(items, count, |item| item.get("message"))?;
            digests.fill(engine_of(engine)?.hash160(&items)?)
        })
    }
}

/// Gives each message's 32-byte double SHA-256.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_sha256d(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_bytes,
    count: usize,
    digests: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let digests = Output::new("digests", digests.cast::<[u8; 32]>(), count)?;
            let items = each(items, count, |item| item.get("message"))?;
            digests.fill(engine_of(engine)?.sha256d(&items)?)
        })
    }
}

/// Gives each message's 32-byte tagged hash, as BIP-340 defines it.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_tagged_hash(
    engine: *const fastk1_gpu_engine,
    tag: *const u8,
    tag_len: usize,
    items: *const fastk1_gpu_bytes,
    count: usize,
    digests: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let digests = Output::new("digests", digests.cast::<[u8; 32]>(), count)?;
            let items = each(items, count, |item| item.get("message"))?;
            digests.fill(engine_of(engine)?.tagged_hash(array("tag", tag, tag_len)?, &items)?)
        })
    }
}

/// # Safety
///
/// The contract of the `c_abi` module holds.
unsafe fn packets<'a>(items: *const fastk1_gpu_packet, count: usize) -> Result<Vec<Packet<'a>>> {
    // SAFETY: the caller's contract, and no two texts overlap.
    unsafe {
        each(items, count, |item| {
            let (key, text) = (one("key", item.key.cast())?, array_mut("text", item.text, item.text_len)?);
            Ok(Packet {
                key,
                nonce: item.nonce,
                associated: item.associated.get("associated")?,
                text,
                tag: item.tag,
            })
        })
    }
}

/// Encrypts each text, and writes its tag.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_encrypt_packets(
    engine: *const fastk1_gpu_engine,
    items: *mut fastk1_gpu_packet,
    count: usize,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let mut packets = packets(items, count)?;
            engine_of(engine)?.encrypt_packets(&mut packets)?;
            for (index, packet) in packets.iter().enumerate() {
                (*items.add(index)).tag = packet.tag;
            }
            Ok(())
        })
    }
}

/// Decrypts each text whose tag is right, and leaves the others as they are.
///
/// # Safety
///
/// The contract of the `c_abi` module holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fastk1_gpu_decrypt_packets(
    engine: *const fastk1_gpu_engine,
    items: *const fastk1_gpu_packet,
    count: usize,
    verdicts: *mut u8,
    error: *mut fastk1_gpu_error,
) -> i32 {
    // SAFETY: the caller's contract.
    unsafe {
        guard(error, || {
            let verdicts = Output::new("verdicts", verdicts, count)?;
            verdicts.fill(engine_of(engine)?.decrypt_packets(&mut packets(items, count)?)?)
        })
    }
}
