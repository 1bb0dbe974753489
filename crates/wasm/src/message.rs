//! The fields of requests and replies.

use crate::failure::{Failure, Result};
use alloc::vec::Vec;
use fastk1_keys::{PublicKey, SecretKey};

/// The fields that are still to be read.
pub struct Request<'a>(&'a [u8]);

impl<'a> Request<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Request(bytes)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let split = |(length, rest): (&[u8; 4], &'a [u8])| {
            rest.split_at_checked(u32::from_le_bytes(*length) as usize)
        };
        let (field, rest) = self.0.split_first_chunk().and_then(split).ok_or_else(Failure::malformed)?;
        self.0 = rest;
        Ok(field)
    }

    pub fn array<const N: usize>(&mut self) -> Result<&'a [u8; N]> {
        self.optional()?.ok_or_else(Failure::malformed)
    }

    /// `None` for an empty field.
    pub fn optional<const N: usize>(&mut self) -> Result<Option<&'a [u8; N]>> {
        match self.arrays()? {
            [] => Ok(None),
            [array] => Ok(Some(array)),
            _ => Err(Failure::malformed()),
        }
    }

    /// Any number of arrays in one field.
    pub fn arrays<const N: usize>(&mut self) -> Result<&'a [[u8; N]]> {
        match self.bytes()?.as_chunks() {
            (arrays, []) => Ok(arrays),
            _ => Err(Failure::malformed()),
        }
    }

    pub fn number(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(*self.array()?))
    }

    pub fn flag(&mut self) -> Result<bool> {
        Ok(self.number()? != 0)
    }

    pub fn secret_key(&mut self) -> Result<SecretKey> {
        Ok(SecretKey::from_bytes(self.array()?)?)
    }

    pub fn public_key(&mut self) -> Result<PublicKey> {
        Ok(PublicKey::from_bytes(self.bytes()?)?)
    }

    /// Reads items up to the request's end, or until there are `most`.
    pub fn list<T>(&mut self, most: usize, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.is_empty() && items.len() < most {
            items.push(item(self)?);
        }
        Ok(items)
    }
}

#[derive(Default)]
pub struct Reply(Vec<u8>);

impl Reply {
    #[inline(never)]
    pub fn bytes(&mut self, field: &[u8]) {
        self.0.extend_from_slice(&(field.len() as u32).to_le_bytes());
        self.0.extend_from_slice(field);
    }

    pub fn number(&mut self, number: u32) {
        self.bytes(&number.to_le_bytes());
    }

    pub fn verdict(&mut self, holds: bool) {
        self.bytes(&[holds.into()]);
    }

    pub fn secret_key(&mut self, key: &SecretKey) {
        self.bytes(key.to_bytes().as_bytes());
    }

    pub fn public_key(&mut self, key: &PublicKey, compressed: bool) {
        if compressed { self.bytes(&key.to_bytes()) } else { self.bytes(&key.to_uncompressed()) }
    }

    pub fn finish(self) -> Vec<u8> {
        self.0
    }
}
