//! Script trees. Each node knows its sibling and its parent, so a tree's size is linear in its leaves.

use crate::{Error, LeafVersion, MAX_DEPTH, branch_hash, leaf_hash, output_key};
use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;
use fastk1_keys::XOnlyPublicKey;

/// The hashes of a tree of scripts. Its leaves are numbered in the order in which they were given.
///
/// ```
/// use fastk1_taproot::{ControlBlock, LeafVersion, ScriptTree, UNSPENDABLE_KEY, XOnlyPublicKey, output_key};
///
/// # let (usual, rare) = (&[0x51][..], &[0x52][..]);
/// let internal = XOnlyPublicKey::from_bytes(&UNSPENDABLE_KEY)?;
/// let tree = ScriptTree::from_weights([(9, LeafVersion::TAPSCRIPT, usual), (1, LeafVersion::TAPSCRIPT, rare)])?;
/// let (key, _) = output_key(&internal, Some(&tree.merkle_root()))?;
/// let control = tree.control_block(1, &internal)?;
/// ControlBlock::from_bytes(&control)?.verify(&key.to_bytes(), rare)?;
/// # Ok::<(), fastk1_taproot::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScriptTree {
    /// Each leaf's version and node.
    leaves: Vec<(LeafVersion, usize)>,
    /// Children come before their parents, so the last is the root.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
struct Node {
    hash: [u8; 32],
    /// The sibling and the parent.
    link: Option<(usize, usize)>,
}

impl ScriptTree {
    const EMPTY: Self = ScriptTree { leaves: Vec::new(), nodes: Vec::new() };

    /// The tree with these (depth, version, script) from left to right, as a descriptor or a PSBT lists them.
    pub fn from_depths<S: AsRef<[u8]>>(
        leaves: impl IntoIterator<Item = (u8, LeafVersion, S)>,
    ) -> Result<Self, Error> {
        // The subtrees that wait for a right sibling, with their depths, which rise.
        let (mut tree, mut waiting) = (Self::EMPTY, Vec::<(u8, usize)>::new());
        for (index, (mut depth, version, script)) in leaves.into_iter().enumerate() {
            if usize::from(depth) > MAX_DEPTH {
                return Err(Error::TooDeep(index));
            }
            if waiting.last().is_some_and(|&(last, _)| last == 0 || last > depth) {
                return Err(Error::MisplacedLeaf(index));
            }
            let mut node = tree.add_leaf(version, script.as_ref());
            while let Some((_, left)) = waiting.pop_if(|(last, _)| *last == depth) {
                (depth, node) = (depth - 1, tree.join(left, node));
            }
            waiting.push((depth, node));
        }
        if matches!(waiting[..], [(0, _)]) { Ok(tree) } else { Err(Error::IncompleteTree) }
    }

    /// The tree whose control blocks are shortest on average (Huffman's), when each (weight, version, script) is
    /// used in proportion to its weight.
    ///
    /// Among equal weights the subtrees made first are joined first. Other libraries break such ties otherwise, so
    /// to share or back up a tree, record its [`control_block`](Self::control_block)s or use
    /// [`from_depths`](Self::from_depths).
    pub fn from_weights<S: AsRef<[u8]>>(
        leaves: impl IntoIterator<Item = (u32, LeafVersion, S)>,
    ) -> Result<Self, Error> {
        // Weights grow towards the root at least as the Fibonacci numbers do, and those of zero form a balanced
        // subtree. So 2^32 leaves would be at most 93 + 32 deep, within `MAX_DEPTH`.
        let (mut tree, mut lightest) = (Self::EMPTY, BinaryHeap::new());
        for (weight, version, script) in leaves {
            lightest.push(Reverse((u64::from(weight), tree.add_leaf(version, script.as_ref()))));
        }
        loop {
            let Reverse((weight, node)) = lightest.pop().ok_or(Error::IncompleteTree)?;
            let Some(Reverse((other_weight, other))) = lightest.pop() else { return Ok(tree) };
            lightest.push(Reverse((weight + other_weight, tree.join(node, other))));
        }
    }

    fn add_leaf(&mut self, version: LeafVersion, script: &[u8]) -> usize {
        self.leaves.push((version, self.nodes.len()));
        self.add_node(leaf_hash(version, script))
    }

    fn join(&mut self, a: usize, b: usize) -> usize {
        let parent = self.add_node(branch_hash(&self.nodes[a].hash, &self.nodes[b].hash));
        (self.nodes[a].link, self.nodes[b].link) = (Some((b, parent)), Some((a, parent)));
        parent
    }

    fn add_node(&mut self, hash: [u8; 32]) -> usize {
        self.nodes.push(Node { hash, link: None });
        self.nodes.len() - 1
    }

    /// The root, for [`output_key`] and [`tweak_keypair`](crate::tweak_keypair).
    pub fn merkle_root(&self) -> [u8; 32] {
        self.nodes[self.nodes.len() - 1].hash
    }

    /// The control block that spends by this leaf from the output with this internal key.
    pub fn control_block(&self, leaf: usize, internal: &XOnlyPublicKey) -> Result<Vec<u8>, Error> {
        let &(version, mut node) = self.leaves.get(leaf).ok_or(Error::NoSuchLeaf(leaf))?;
        let (_, parity) = output_key(internal, Some(&self.merkle_root()))?;
        let mut bytes = [&[version.to_u8() | parity as u8][..], &internal.to_bytes()].concat();
        while let Some((sibling, parent)) = self.nodes[node].link {
            bytes.extend(self.nodes[sibling].hash);
            node = parent;
        }
        Ok(bytes)
    }
}
