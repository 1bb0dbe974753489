//! The blocks that an index records.

use crate::Network;
use crate::hex::Id;
use crate::table::{Footer, Orphan, Record};

pub struct Chain {
    pub network: Network,
    /// By rising height.
    pub blocks: Vec<Record>,
    pub orphans: Vec<Orphan>,
}

impl Chain {
    pub fn of(footer: &Footer) -> Self {
        Chain { network: footer.network.0, blocks: footer.blocks.clone(), orphans: footer.orphans.clone() }
    }

    /// The blocks of several files, in any order, which must be of one chain.
    pub fn join(mut files: impl Iterator<Item = Self>) -> Result<Option<Self>, String> {
        let Some(mut chain) = files.next() else { return Ok(None) };
        for file in files {
            if file.network != chain.network {
                return Err(format!("its files are for the networks {} and {}", chain.network, file.network));
            }
            chain.blocks.extend(file.blocks);
            chain.orphans.extend(file.orphans);
        }
        chain.blocks.sort_by_key(|block| block.height);
        for (low, high) in chain.blocks.iter().zip(chain.blocks.iter().skip(1)) {
            let step = high.height - low.height;
            if (step == 0 && low.hash != high.hash) || (step == 1 && low.hash != high.previous) {
                return Err(format!("its files are of two chains, which differ at height {}", low.height));
            }
        }
        chain.blocks.dedup_by_key(|block| block.height);
        Ok(Some(chain))
    }

    pub fn blocks_from(&self, height: u32) -> &[Record] {
        &self.blocks[self.blocks.partition_point(|block| block.height < height)..]
    }

    pub fn hash_at(&self, height: u32) -> Option<Id> {
        self.blocks_from(height).first().filter(|block| block.height == height).map(|block| block.hash)
    }

    /// Whether it shows that the block with this hash, or with an unknown one, is not the chain's at this height. That
    /// it merely lacks the height shows nothing.
    pub fn has_replaced(&self, height: u32, hash: Option<Id>) -> bool {
        let is_it = |orphan: &Orphan| orphan.height == height && hash.is_none_or(|hash| hash == orphan.hash);
        self.hash_at(height).map_or_else(|| self.orphans.iter().any(is_it), |now| Some(now) != hash)
    }
}
