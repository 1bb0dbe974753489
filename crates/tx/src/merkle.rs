//! A block's Merkle tree, computed as its leaves arrive.
//!
//! A node without a sibling is paired with itself. So a list can be lengthened by repeating its tail without
//! changing its root, and such a list is known by two equal siblings.

use crate::Hash256;

/// The Merkle root of these txids or wtxids, or `None` if there are none. Different lists can share a root:
/// [`Block::check_merkle_root`](crate::Block::check_merkle_root) refuses those that a repeated tail lengthens.
pub fn merkle_root(leaves: impl IntoIterator<Item = Hash256>) -> Option<Hash256> {
    root_and_repeats(leaves).map(|(root, _)| root)
}

/// The root, and whether any two siblings are equal.
pub(crate) fn root_and_repeats(leaves: impl IntoIterator<Item = Hash256>) -> Option<(Hash256, bool)> {
    // The root of a full subtree that waits for its right sibling, by its height.
    let (mut waiting, mut repeats) = ([None; 64], false);
    let mut join = |left: Hash256, right: Option<Hash256>| {
        repeats |= right == Some(left);
        Hash256::of(&[&left.to_bytes(), &right.unwrap_or(left).to_bytes()])
    };
    for mut node in leaves {
        let mut height = 0;
        while let Some(left) = waiting[height].take() {
            (node, height) = (join(left, Some(node)), height + 1);
        }
        waiting[height] = Some(node);
    }

    // Climb the tree's right edge.
    let top = waiting.iter().rposition(Option::is_some)?;
    let mut edge = None;
    for left in &waiting[..top] {
        edge = match *left {
            Some(left) => Some(join(left, edge)),
            None => edge.map(|node| join(node, None)),
        };
    }
    let left = waiting[top]?;
    let root = if edge.is_some() { join(left, edge) } else { left };
    Some((root, repeats))
}
