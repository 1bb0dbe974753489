//! Brings an index up to date with a node.

mod rest;

pub use rest::Node;

use crate::block::Group;
use crate::hex::Id;
use crate::{Change, Error, Writer};
use rest::ChainInfo;
use std::collections::BTreeSet;

/// How often a pass starts again because the chain changed under it.
const RESTARTS: usize = 3;

impl Node {
    /// Drops the index's blocks that have left the node's chain, and adds those that it lacks from `from` to `to`.
    /// It calls `report` after each commit, and what was fetched before an error is kept.
    ///
    /// By default it starts after the index's last block, or in a new index at Taproot's activation on mainnet and
    /// at 0 elsewhere; and it ends at the node's tip, with [`Error::Unsettled`] if the node is still syncing. To follow
    /// the node, call it again and again, also after an error that [is transient](Error::is_transient).
    pub fn update(
        &self,
        writer: &mut Writer,
        from: Option<u32>,
        to: Option<u32>,
        mut report: impl FnMut(Change),
    ) -> Result<(), Error> {
        let mut restarts = 0;
        let info = loop {
            match self.pass(writer, from, to, &mut report) {
                Err(Error::Unlinked(_) | Error::Unsettled(_)) if restarts < RESTARTS => restarts += 1,
                outcome => break outcome?,
            }
        };
        let is_behind = writer.runs().last().is_some_and(|run| *run.end() > info.blocks);
        if to.is_none() && (info.is_syncing() || is_behind) {
            let state = if info.is_syncing() { "still syncing" } else { "behind the index" };
            return Err(Error::Unsettled(format!("the node is {state}, at height {}", info.blocks)));
        }
        Ok(())
    }

    /// Gives the chain with which it has caught up.
    fn pass(
        &self,
        writer: &mut Writer,
        from: Option<u32>,
        to: Option<u32>,
        report: &mut impl FnMut(Change),
    ) -> Result<ChainInfo, Error> {
        let info = self.info()?;
        let (network, tip) = (info.chain.0, info.blocks);
        if network != writer.network {
            return Err(Error::Node(format!(
                "the node is on {network}, and the index on {}",
                writer.network
            )));
        }
        if let Some(to) = to.filter(|&to| to > tip) {
            return Err(Error::Node(format!("the node's chain ends at height {tip}, below {to}")));
        }
        for run in writer.runs().into_iter().filter(|run| *run.end() > tip) {
            let first = (tip + 1).max(*run.start());
            if !info.is_syncing() && self.has_rejected(first, hash_at(writer, first)?)? {
                report(writer.roll_back(first..=*run.end())?);
            }
        }

        let runs = writer.runs();
        let after = runs.last().map(|run| run.end().saturating_add(1));
        // An index that has lost all its blocks starts where it did before.
        let lost = writer.gaps().first().map(|gap| *gap.start());
        let first = || {
            writer
                .orphans()
                .iter()
                .map(|it| it.height)
                .chain(lost)
                .min()
                .unwrap_or(crate::network::first_height(network))
        };
        let from = from.or(after).unwrap_or_else(first);
        let stale = self.stale(writer, tip)?;
        let is_missing = |height: &u32| {
            runs.get(runs.partition_point(|run| run.end() < height)).is_none_or(|run| run.start() > height)
        };
        let range = from..=to.unwrap_or(tip);
        let span = stale.first().map_or(from, |&low| low.min(from))..=tip;
        let wanted =
            span.filter(|height| stale.contains(height) || (range.contains(height) && is_missing(height)));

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
        commit(group).map(|()| info)
    }

    /// Whether the node has rolled this block back. One that is only behind lacks the block, or is syncing towards it.
    /// The chain is asked for last, so that a node which has just caught up is not taken for one that rolled back.
    fn has_rejected(&self, height: u32, hash: Id) -> Result<bool, Error> {
        Ok(self.has_block(hash)? && self.info().map(|info| info.blocks < height && !info.is_syncing())?)
    }

    /// The heights, up to the tip, at which the index has another block than the node. Below a block that agrees,
    /// all that it builds on agree too.
    fn stale(&self, writer: &Writer, tip: u32) -> Result<BTreeSet<u32>, Error> {
        let mut stale = BTreeSet::new();
        for run in writer.runs() {
            for height in (*run.start()..=tip.min(*run.end())).rev() {
                if self.hash(height)? == hash_at(writer, height)? {
                    break;
                }
                stale.insert(height);
            }
        }
        Ok(stale)
    }
}

/// Of a block in one of the writer's runs.
fn hash_at(writer: &Writer, height: u32) -> Result<Id, Error> {
    Ok(writer.blocks(&[height].into())?[&height].hash)
}
