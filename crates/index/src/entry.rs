//! One row of an index, whatever its file's format.

use crate::hex::Id;

/// Something for each output of a row. Most rows have one or two, which then cost a scan no allocation.
pub type List<T> = smallvec::SmallVec<[T; 2]>;

/// The columns of an index in Parquet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Whole output keys, with their positions and amounts.
    Full,
    /// Frigate's table, which keeps 8 bytes of each output. A scan of it gives only candidates.
    Frigate,
}

/// An eligible transaction. Its tweak is not yet known to be on the curve.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Entry {
    pub txid: Id,
    pub height: u32,
    pub tweak: Sec1,
    pub outputs: Outputs,
    /// Each output's `vout` and amount, or none if the index lacks them.
    pub coins: List<(u32, u64)>,
}

#[derive(Clone, Debug)]
pub enum Outputs {
    Keys(List<[u8; 32]>),
    Prefixes(List<[u8; 8]>),
}

impl Outputs {
    pub fn keys(&self) -> &[[u8; 32]] {
        if let Self::Keys(keys) = self { keys } else { &[] }
    }

    pub fn prefixes(&self) -> &[[u8; 8]] {
        if let Self::Prefixes(prefixes) = self { prefixes } else { &[] }
    }

    pub fn count(&self) -> usize {
        self.keys().len() + self.prefixes().len()
    }
}

/// A point's encoding.
#[derive(Clone, Debug)]
pub enum Sec1 {
    Compressed([u8; 33]),
    Uncompressed([u8; 65]),
}

impl AsRef<[u8]> for Sec1 {
    fn as_ref(&self) -> &[u8] {
        match self {
            Self::Compressed(bytes) => bytes,
            Self::Uncompressed(bytes) => bytes,
        }
    }
}

impl Entry {
    /// A new block's row as a table of this layout keeps it.
    pub fn in_layout(&self, layout: Layout) -> Self {
        let mut entry = self.clone();
        match (layout, &self.tweak) {
            (Layout::Full, Sec1::Uncompressed(bytes)) => {
                let compressed = core::array::from_fn(|i| if i == 0 { 2 | bytes[64] & 1 } else { bytes[i] });
                entry.tweak = Sec1::Compressed(compressed);
            }
            (Layout::Full, Sec1::Compressed(_)) => {}
            (Layout::Frigate, _) => {
                let prefixes = self.outputs.keys().iter().map(|key| key.as_chunks().0[0]);
                (entry.outputs, entry.coins) = (Outputs::Prefixes(prefixes.collect()), List::new());
            }
        }
        entry
    }

    /// Gives the bytes that checksums cover. They are part of the stored formats.
    pub fn feed(&self, mut update: impl FnMut(&[u8])) {
        update(&self.txid.0);
        update(&self.height.to_le_bytes());
        update(self.tweak.as_ref());
        update(self.outputs.keys().as_flattened());
        update(self.outputs.prefixes().as_flattened());
        for (vout, amount) in &self.coins {
            update(&vout.to_le_bytes());
            update(&amount.to_le_bytes());
        }
    }
}
