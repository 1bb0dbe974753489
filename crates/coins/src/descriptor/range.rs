//! Ranges of scripts and addresses. Children, aggregate keys and Taproot's tweaks each go through the lanes.

use super::output::taproot_script;
use super::shape::Shape;
use super::{Descriptor, Error, key};
use crate::{Address, PublicKey};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use fastk1_ct::backend::{Depth, guard};
use fastk1_taproot::output_key_batch;

/// Indices in memory at once, and keys.
const CHUNK: usize = 1024;
const CHUNK_KEYS: usize = 32 << 10;

/// The scripts of one index.
type Scripts = Result<Vec<Vec<u8>>, Error>;

impl<'c> Descriptor<'c> {
    /// The scripts at each index, several times faster than singly: one, or those of `combo()`.
    pub fn script_pubkeys(&self, indices: Range<u32>) -> impl Iterator<Item = Result<Vec<Vec<u8>>, Error>> {
        self.chunks(indices).flat_map(|indices| {
            guard(Depth::Lanes, || match self.check_scripts() {
                Ok(()) => self.scripts(indices),
                Err(error) => vec![Err(error); indices.len()],
            })
        })
    }

    /// [`address`](Self::address) for each index, several times faster. For `combo()` it gives, index by index, the
    /// address of each script that has one.
    pub fn addresses(&self, indices: Range<u32>) -> impl Iterator<Item = Result<Address<'c>, Error>> {
        self.chunks(indices).flat_map(|indices| guard(Depth::Lanes, || self.addresses_at_once(indices)))
    }

    fn chunks(&self, indices: Range<u32>) -> impl Iterator<Item = Range<u32>> + use<> {
        let (size, end) = ((CHUNK_KEYS / self.all_keys().count().max(1)).clamp(1, CHUNK), indices.end);
        indices.step_by(size).map(move |start| start..end.min(start.saturating_add(size as u32)))
    }

    pub(super) fn addresses_at_once(&self, indices: Range<u32>) -> Vec<Result<Address<'c>, Error>> {
        // A script does not say how its address was written, and Horizen's address has none.
        if let Shape::Addr(address) = self.shape {
            return self.rows(indices).into_iter().map(|row| row.and(Ok(address))).collect();
        }
        let (first, mut addresses) = (usize::from(self.is_combo()), Vec::with_capacity(indices.len()));
        let address = |script: &Vec<u8>| Ok(Address::from_script_pubkey(self.coin, script)?);
        for scripts in self.scripts(indices) {
            match scripts {
                Ok(scripts) => addresses.extend(scripts[first..].iter().map(address)),
                Err(error) => addresses.push(Err(error)),
            }
        }
        addresses
    }

    pub(super) fn rows(&self, indices: Range<u32>) -> Vec<Result<Vec<PublicKey>, Error>> {
        let is_ranged = self.is_ranged();
        let rows = indices.clone().zip(key::rows(&self.keys, indices));
        rows.map(|(index, row)| if is_ranged || index == 0 { row } else { Err(Error::NotRanged) }).collect()
    }

    pub(super) fn scripts(&self, indices: Range<u32>) -> Vec<Scripts> {
        let rows = self.rows(indices).into_iter();
        let Shape::Tr(leaves) = &self.shape else {
            let scripts =
                |row: Vec<_>| Ok(self.outputs_of(&row)?.into_iter().map(|o| o.script_pubkey).collect());
            return rows.map(|row| row.and_then(scripts)).collect();
        };
        let item = |row: Vec<PublicKey>| {
            Ok((row[0].x_only().0, self.tree(leaves, &row)?.map(|tree| tree.merkle_root())))
        };
        let keys = fastk1_group::backend::where_ok(rows.map(|row| row.and_then(item)), output_key_batch);
        keys.into_iter().map(|key| Ok(vec![taproot_script(&key??.0).to_vec()])).collect()
    }
}
