//! BIP-373's fields, in the `unknown` maps.

use super::{Field, MuSig2Error};
use crate::psbt::held::Held;
use crate::unknown::{Unknown, compressed, key, of_type};
use crate::{Error, PublicKey};
use alloc::{collections::BTreeMap, vec::Vec};
use bitcoin::{Psbt, psbt};
use fastk1_musig2::{AggregateKey, PartialSignature, PublicNonce};

pub const IN_PARTICIPANTS: u8 = 0x1a;
pub const IN_NONCE: u8 = 0x1b;
pub const IN_PARTIAL_SIGNATURE: u8 = 0x1c;
pub const OUT_PARTICIPANTS: u8 = 0x08;

/// Lists an aggregate key's participants in an input, in the order of aggregation, and returns that key. A key that is
/// derived from it needs an entry in `tap_key_origins`, from the aggregate key's fingerprint.
pub fn add_input_participants(input: &mut psbt::Input, keys: &[PublicKey]) -> Result<PublicKey, Error> {
    add_participants(&mut input.unknown, IN_PARTICIPANTS, keys)
}

/// [`add_input_participants`] for an output, so that signers can tell their change.
pub fn add_output_participants(output: &mut psbt::Output, keys: &[PublicKey]) -> Result<PublicKey, Error> {
    add_participants(&mut output.unknown, OUT_PARTICIPANTS, keys)
}

fn add_participants(map: &mut Unknown, kind: u8, keys: &[PublicKey]) -> Result<PublicKey, Error> {
    let aggregate = AggregateKey::new(keys)?.public_key();
    map.insert(key(kind, &aggregate.to_bytes()), keys.iter().flat_map(PublicKey::to_bytes).collect());
    Ok(aggregate)
}

/// An input's fields. Nonces and partial signatures go by their key data.
pub struct Fields<'a> {
    pub participants: BTreeMap<PublicKey, Vec<PublicKey>>,
    pub nonces: BTreeMap<&'a [u8], PublicNonce>,
    pub partials: BTreeMap<&'a [u8], PartialSignature>,
}

pub fn read(index: usize, input: &psbt::Input) -> Result<Fields<'_>, MuSig2Error> {
    let map = &input.unknown;
    Ok(Fields {
        participants: parse(map, IN_PARTICIPANTS, Field::InputParticipants(index), compressed, keys)?,
        nonces: parse(map, IN_NONCE, Field::Nonce(index), key_data, |bytes| {
            PublicNonce::from_bytes(bytes.try_into().ok()?).ok()
        })?,
        partials: parse(map, IN_PARTIAL_SIGNATURE, Field::PartialSignature(index), key_data, |bytes| {
            PartialSignature::from_bytes(bytes.try_into().ok()?).ok()
        })?,
    })
}

/// Refuses a malformed field in any map.
pub fn check_fields(psbt: &Psbt) -> Result<(), MuSig2Error> {
    psbt.inputs.iter().enumerate().try_for_each(|(index, input)| read(index, input).map(drop))?;
    psbt.outputs.iter().enumerate().try_for_each(|(index, output)| {
        parse(&output.unknown, OUT_PARTICIPANTS, Field::OutputParticipants(index), compressed, keys).map(drop)
    })
}

/// Whether one of these keys is a participant.
pub fn takes_part(index: usize, input: &psbt::Input, held: &[Held]) -> Result<bool, MuSig2Error> {
    Ok(read(index, input)?.participants.values().any(|keys| held.iter().any(|held| keys.contains(&held.key))))
}

fn parse<'a, K: Ord, V>(
    map: &'a Unknown,
    kind: u8,
    field: Field,
    key: impl Fn(&'a [u8]) -> Option<K>,
    value: impl Fn(&[u8]) -> Option<V>,
) -> Result<BTreeMap<K, V>, MuSig2Error> {
    let entry = |(data, bytes)| {
        let key = key(data).ok_or(MuSig2Error::MalformedKey(field))?;
        Ok((key, value(bytes).ok_or(MuSig2Error::MalformedValue(field))?))
    };
    of_type(map, kind).map(entry).collect()
}

/// One key or more.
fn keys(bytes: &[u8]) -> Option<Vec<PublicKey>> {
    bytes.chunks(33).map(compressed).collect::<Option<_>>().filter(|_| !bytes.is_empty())
}

/// Two keys, and perhaps a leaf's hash.
fn key_data(bytes: &[u8]) -> Option<&[u8]> {
    (matches!(bytes.len(), 66 | 98) && keys(&bytes[..66]).is_some()).then_some(bytes)
}
