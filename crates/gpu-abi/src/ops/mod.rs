//! The operations. Each has a CPU path, which calls the crate that owns the scheme, and a job for a kernel in
//! `kernels/`, where the layout of its records is written down.

mod arithmetic;
#[cfg(feature = "protocols")]
mod frost;
mod hashes;
mod keys;
mod known_answers;
#[cfg(feature = "protocols")]
mod known_protocols;
mod known_rows;
#[cfg(feature = "protocols")]
mod packets;
mod programs;
#[cfg(feature = "protocols")]
mod proofs;
mod record;
mod scan;
mod screen;
mod signatures;
#[cfg(feature = "protocols")]
mod sums;
mod tables;

#[cfg(feature = "protocols")]
pub use frost::FrostPartial;
#[cfg(feature = "protocols")]
pub use packets::Packet;
pub(crate) use programs::{ARITHMETIC, SCAN, prelude};
#[cfg(feature = "protocols")]
pub use proofs::DleqProof;
pub use scan::{CompressedRow, Scanned};

/// The programs, and what a stand-in for a device must know of the scan.
pub(crate) mod parts {
    pub use super::known_rows::known_tweaks;
    pub use super::programs::PROGRAMS;
    pub use super::screen::{BAD_TWEAK, MARKED, UNPAID};
}

use crate::Error;
use fastk1_group::backend::{map_chunks, where_parsed};

/// The most bytes in one message, script, packet text or packet's associated data, on every back end. A later
/// release may raise it.
pub const MAX_ITEM_LEN: usize = 1 << 24;

fn check_lengths(what: &'static str, mut lengths: impl Iterator<Item = usize>) -> Result<(), Error> {
    let too_long = lengths.find(|&size| size > MAX_ITEM_LEN);
    too_long.map_or(Ok(()), |size| Err(Error::TooLarge { what, size, limit: MAX_ITEM_LEN }))
}

/// Runs a CPU path on chunks, which bound the memory of the parsed items.
fn on_cpu<T: Sync, R: Send>(items: &[T], work: impl Fn(&[T]) -> Vec<R> + Sync) -> Result<Vec<R>, Error> {
    Ok(map_chunks(items, 8192, work))
}

/// Whether each item was parsed, and passes `batch`.
fn passes<T, E>(
    parsed: impl Iterator<Item = Option<T>>,
    batch: impl FnOnce(&[T]) -> Vec<Result<(), E>>,
) -> Vec<bool> {
    where_parsed(parsed, batch).iter().map(Option::is_some).collect()
}
