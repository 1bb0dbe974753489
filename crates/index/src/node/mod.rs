//! Brings an index up to date with a node.

mod rest;

pub use rest::Node;

use crate::block::Group;
use crate::{Change, Error, Writer};
use std::collections::BTreeSet;

/// How often a pass starts again because the chain changed under it.
const RESTARTS: usize = 3;

impl Node {
    /// Replaces the index's blocks that have left the node's chain, and adds those that it lacks from `from` to `to`.
    /// It calls `report` after each commit, and what was fetched before an error is kept.
    ///
    /// By default it starts after the index's last block, or in a new index at Taproot's activation on mainnet and
    /// at 0 elsewhere; and it ends at the node's tip. To follow the node, call it again and again.
    pub fn update(
        &self,
        writer: &mut Writer,
        from: Option<u32>,
        to: Option<u32>,
        mut report: impl FnMut(Change),
    ) -> Result<(), Error> {
        for _ in 0..RESTARTS {
            match self.pass(writer, from, to, &mut report) {
                Err(Error::Unlinked(_)) => {}
                outcome => return outcome,
            }
        }
        self.pass(writer, from, to, &mut report)
    }

    fn pass(
        &self,
        writer: &mut Writer,
        from: Option<u32>,
        to: Option<u32>,
        report: &mut impl FnMut(Change),
    ) -> Result<(), Error> {
        let (network, tip) = self.chain()?;
        if network != writer.network {
            return Err(Error::Node(format!(
                "the node is on {network}, and the index on {}",
                writer.network
            )));
        }
        if let Some(to) = to.filter(|&to| to > tip) {
            return Err(Error::Node(format!("the node's chain ends at height {tip}, below {to}")));
        }
        let from =
            from.unwrap_or_else(|| writer.blocks.keys().last().map_or(network.first_height(), |top| top + 1));
        let stale = self.stale(writer, tip)?;
        let missing = (from..=to.unwrap_or(tip)).filter(|height| !writer.blocks.contains_key(height));
        let wanted = BTreeSet::from_iter(missing.chain(stale));

        let mut commit = |group: Group| match group.blocks.is_empty() {
            true => Ok(()),
            false => writer.add(group.blocks).map(&mut *report),
        };
        let mut group = Group::default();
        for height in wanted {
            match self.block(height).map(|block| group.push(block)) {
                Ok(false) => {}
                Ok(true) => commit(core::mem::take(&mut group))?,
                Err(error) => return commit(group).and(Err(error)),
            }
        }
        commit(group)
    }

    /// The heights, up to the tip, at which the index has another block than the node. Below a block that agrees,
    /// all that it builds on agree too.
    fn stale(&self, writer: &Writer, tip: u32) -> Result<Vec<u32>, Error> {
        let (mut stale, mut vouched) = (Vec::new(), None);
        for (&height, block) in writer.blocks.range(..=tip).rev() {
            if vouched == Some(height) || self.hash(height)? == block.hash {
                vouched = height.checked_sub(1);
            } else {
                stale.push(height);
            }
        }
        Ok(stale)
    }
}
