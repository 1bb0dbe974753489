//! The frame of every stored value: three letters for its kind, a version, the body, and the first four bytes of
//! the SHA-256 of all that.

use crate::{Error, SecretBytes};
use alloc::boxed::Box;
use fastk1_ct::internal::with_wiped_stack;
use fastk1_hash::sha256;
use fastk1_schnorr::internal::NoncePair;

const VERSION: u8 = 1;

/// The bytes that the frame adds to a body.
pub const FRAME: usize = 8;

fn checksum(framed: &[u8]) -> SecretBytes<4> {
    with_wiped_stack(|| SecretBytes::filled(|sum| sum.copy_from_slice(&sha256(framed)[..4])))
}

/// Fills `out`, which must be [`FRAME`] bytes longer than the parts of the body.
pub fn write(out: &mut [u8], kind: &[u8; 3], body: &[&[u8]]) {
    let mut end = 0;
    for part in [&kind[..], &[VERSION]].iter().chain(body) {
        out[end..][..part.len()].copy_from_slice(part);
        end += part.len();
    }
    let sum = checksum(&out[..end]);
    out[end..].copy_from_slice(sum.as_bytes());
}

/// The body. Only the verdict on it becomes public.
pub fn read<'a>(bytes: &'a [u8], kind: &[u8; 3]) -> Result<&'a [u8], Error> {
    let (&version, _) = bytes.strip_prefix(kind).and_then(<[u8]>::split_first).ok_or(Error::StoredKind)?;
    if version != VERSION {
        return Err(Error::StoredVersion(version));
    }
    let (framed, sum) = bytes.split_last_chunk().ok_or(Error::StoredDamaged)?;
    let intact = checksum(framed) == SecretBytes::filled(|bytes| *bytes = *sum);
    framed.get(4..).filter(|_| intact).ok_or(Error::StoredDamaged)
}

/// A number up to [`MAX_PARTICIPANTS`](crate::MAX_PARTICIPANTS), big-endian.
pub fn number(value: usize) -> [u8; 2] {
    (value as u16).to_be_bytes()
}

/// Takes the next `N` bytes of a body.
pub fn take<'a, const N: usize>(body: &mut &'a [u8]) -> Result<&'a [u8; N], Error> {
    let taken;
    (taken, *body) = body.split_first_chunk().ok_or(Error::StoredDamaged)?;
    Ok(taken)
}

/// Takes a [`number`].
pub fn take_number(body: &mut &[u8]) -> Result<usize, Error> {
    Ok(u16::from_be_bytes(*take(body)?).into())
}

/// A nonce's stored form, whose body is its two halves.
pub fn write_nonce(pair: &NoncePair, kind: &[u8; 3]) -> SecretBytes<72> {
    SecretBytes::filled(|out| write(out, kind, &[&*pair.to_bytes()]))
}

/// Reads what [`write_nonce`] gives.
pub fn read_nonce(bytes: &[u8], kind: &[u8; 3]) -> Result<Box<NoncePair>, Error> {
    let body = read(bytes, kind)?.try_into().map_err(|_| Error::StoredDamaged)?;
    with_wiped_stack(|| NoncePair::from_bytes(body).map(Box::new)).ok_or(Error::StoredDamaged)
}
