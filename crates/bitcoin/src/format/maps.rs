//! A PSBT of any version as its bare maps of keys and values.

use super::FormatError;
use alloc::{collections::BTreeMap, vec, vec::Vec};
use bitcoin::VarInt;
use bitcoin::consensus::{self, Decodable, Encodable};

const MAGIC: &[u8] = b"psbt\xff";

/// One map, which knows its place so that it can name a bad field.
pub struct Map {
    index: usize,
    fields: BTreeMap<Vec<u8>, Vec<u8>>,
}

impl Map {
    pub fn bad(&self, kind: u8) -> FormatError {
        FormatError::Field { map: self.index, kind }
    }

    /// Whether there is a field of this type, with any key data.
    pub fn has(&self, kind: u8) -> bool {
        self.fields.keys().any(|key| key[0] == kind)
    }

    /// Removes a field that has no key data.
    pub fn take_bytes(&mut self, kind: u8) -> Result<Option<Vec<u8>>, FormatError> {
        let value = self.fields.remove(&[kind][..]);
        if self.has(kind) { Err(self.bad(kind)) } else { Ok(value) }
    }

    pub fn take<T: Decodable>(&mut self, kind: u8) -> Result<Option<T>, FormatError> {
        let value = self.take_bytes(kind)?;
        value.map(|value| consensus::deserialize(&value).or(Err(self.bad(kind)))).transpose()
    }

    pub fn require<T: Decodable>(&mut self, kind: u8) -> Result<T, FormatError> {
        self.take(kind)?.ok_or(self.bad(kind))
    }

    /// Reads a field, and leaves it in place.
    pub fn get<T: Decodable + Encodable>(&mut self, kind: u8) -> Result<Option<T>, FormatError> {
        Ok(self.take(kind)?.inspect(|value| self.put(kind, value)))
    }

    /// Removes a field that has a default, unless it holds that.
    pub fn take_or<T: Decodable + Encodable + PartialEq>(
        &mut self,
        kind: u8,
        default: T,
    ) -> Result<T, FormatError> {
        let value = self.get(kind)?.filter(|value| *value != default);
        Ok(value.inspect(|_| self.remove(kind)).unwrap_or(default))
    }

    /// Writes a field that has a default, unless it is absent and would hold that.
    pub fn put_or<T: Encodable + PartialEq>(&mut self, kind: u8, value: T, default: T) {
        if value != default || self.has(kind) {
            self.put(kind, &value);
        }
    }

    pub fn put_bytes(&mut self, kind: u8, value: Vec<u8>) {
        self.fields.insert(vec![kind], value);
    }

    pub fn put(&mut self, kind: u8, value: &impl Encodable) {
        self.put_bytes(kind, consensus::serialize(value));
    }

    pub fn remove(&mut self, kind: u8) {
        self.fields.remove(&[kind][..]);
    }
}

/// Takes a length and that many bytes off the front.
fn item<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let VarInt(length) = VarInt::consensus_decode(bytes).ok()?;
    bytes.split_off(..usize::try_from(length).ok()?)
}

/// The global map, and then the others, as they are asked for.
pub fn read(bytes: &[u8]) -> Result<impl Iterator<Item = Result<Map, FormatError>>, FormatError> {
    let (mut rest, mut indices) = (bytes.strip_prefix(MAGIC).ok_or(FormatError::Magic)?, 0..);
    Ok(core::iter::from_fn(move || {
        let index = indices.next().filter(|_| !rest.is_empty())?;
        Some(fields(&mut rest).map(|fields| Map { index, fields }).ok_or(FormatError::Map(index)))
    }))
}

fn fields(bytes: &mut &[u8]) -> Option<BTreeMap<Vec<u8>, Vec<u8>>> {
    let mut fields = BTreeMap::new();
    while let key @ [_, ..] = item(bytes)? {
        fields.insert(key.to_vec(), item(bytes)?.to_vec()).is_none().then_some(())?;
    }
    Some(fields)
}

pub fn write(maps: &[Map]) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    for map in maps {
        map.fields
            .iter()
            .flat_map(|(key, value)| [key, value])
            .for_each(|item| bytes.extend(consensus::serialize(item)));
        bytes.push(0);
    }
    bytes
}
