//! A PSBT's bytes, in version 0 (BIP-174) or 2 (BIP-370). `bitcoin` has only the first, and takes any field that it
//! does not know.
//!
//! What version 0 has no place for stays in the `unknown` maps of the [`Psbt`], so write it with [`serialize`].

mod error;
mod maps;
pub(crate) mod v2;

pub use error::FormatError;

use crate::unknown::{IN_SP_TWEAK, OUT_SP_INFO, Unknown, has};
use alloc::vec::Vec;
use bitcoin::Psbt;

/// A version of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Version {
    /// BIP-174.
    V0,
    /// BIP-370.
    V2,
}

/// Types of fields: in the global map, in an input's and in an output's.
type Kinds = [&'static [u8]; 3];

/// Those of BIP-375 and BIP-376, which need version 2.
const SILENT: Kinds = [&[0x07, 0x08], &[0x1d, 0x1e, 0x1f, IN_SP_TWEAK], &[OUT_SP_INFO, 0x0a]];

/// Reads a PSBT of either version, and says which. It refuses a field of the other version, a malformed MuSig2 field,
/// and bytes after the last map.
pub fn deserialize(bytes: &[u8]) -> Result<(Psbt, Version), FormatError> {
    let mut maps = maps::read(bytes)?;
    if maps.next().ok_or(FormatError::Map(0))??.get(v2::GLOBAL_VERSION)?.unwrap_or(0u32) != 0 {
        return Ok((v2::deserialize(bytes)?, Version::V2));
    }
    let count = maps.try_fold(0, |count, map| map.map(|_| count + 1))?;
    let mut psbt = parse(bytes)?;
    if count != psbt.inputs.len() + psbt.outputs.len() {
        return Err(FormatError::MapCount);
    }
    refuse(&mut psbt, v2::KINDS)?;
    refuse(&mut psbt, SILENT)?;
    Ok((psbt, Version::V0))
}

/// Writes a PSBT.
///
/// - Version 0 drops the flags and the inputs' lock times, and refuses the fields of silent payments.
/// - Version 2 closes the transaction to whatever would void one of its signatures. Where inputs state the lock times
///   that they need, a reader takes the transaction's from those, so another one is refused.
pub fn serialize(psbt: &Psbt, version: Version) -> Result<Vec<u8>, FormatError> {
    if version == Version::V2 {
        return v2::serialize(psbt);
    }
    let mut psbt = whole(psbt)?;
    refuse(&mut psbt, SILENT)?;
    each_map(&mut psbt, v2::KINDS)
        .for_each(|(map, kinds)| map.retain(|key, _| !kinds.contains(&key.type_value)));
    Ok(psbt.serialize())
}

/// Reads version 0, whatever other fields it has.
fn parse(bytes: &[u8]) -> Result<Psbt, FormatError> {
    let psbt = Psbt::deserialize(bytes).map_err(FormatError::Psbt)?;
    crate::musig2::check_fields(&psbt).map_err(FormatError::MuSig2)?;
    Ok(psbt)
}

/// A copy to write, if there is a map for each input and output.
fn whole(psbt: &Psbt) -> Result<Psbt, FormatError> {
    crate::psbt::has_every_map(psbt).then(|| Psbt { version: 0, ..psbt.clone() }).ok_or(FormatError::MapCount)
}

fn each_map(psbt: &mut Psbt, kinds: Kinds) -> impl Iterator<Item = (&mut Unknown, &'static [u8])> {
    let inputs = psbt.inputs.iter_mut().map(move |input| (&mut input.unknown, kinds[1]));
    let outputs = psbt.outputs.iter_mut().map(move |output| (&mut output.unknown, kinds[2]));
    [(&mut psbt.unknown, kinds[0])].into_iter().chain(inputs).chain(outputs)
}

fn refuse(psbt: &mut Psbt, kinds: Kinds) -> Result<(), FormatError> {
    each_map(psbt, kinds).enumerate().try_for_each(|(map, (fields, kinds))| {
        let found = kinds.iter().find(|&&kind| has(fields, kind));
        found.map_or(Ok(()), |&kind| Err(FormatError::NeedsVersion2 { map, kind }))
    })
}
