//! All that a descriptor says of one index, as a PSBT needs it.

use super::key::{Form, Key, Root};
use super::path::{Origin, Wildcard};
use super::shape::{Fragment, Function, Place, Shape};
use super::{Descriptor, Error};
use crate::script::{self, Script};
use crate::{AddressType, PublicKey, XOnlyPublicKey};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use fastk1_bip32::ChildNumber;
use fastk1_hash::{hash160, sha256};
use fastk1_taproot::{LeafVersion, ScriptTree, leaf_hash, output_key};

/// An output's script, and what it commits to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The script to pay.
    pub script_pubkey: Vec<u8>,
    /// The script in `sh()`.
    pub redeem_script: Option<Vec<u8>>,
    /// The script in `wsh()`.
    pub witness_script: Option<Vec<u8>>,
    /// The keys, in the order of the descriptor's text. The first is the internal key of `tr()`, and the output key
    /// of `rawtr()`.
    pub keys: Vec<DerivedKey>,
    /// What `tr()` commits to. `rawtr()` does not say.
    pub taproot: Option<Taproot>,
}

/// What a Taproot output's key commits to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Taproot {
    /// The key before its tweak.
    pub internal_key: XOnlyPublicKey,
    /// The root of the tree, if there is one.
    pub merkle_root: Option<[u8; 32]>,
    /// The tree's leaves, from left to right.
    pub leaves: Vec<Leaf>,
}

/// A tapscript, of leaf version 0xc0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leaf {
    /// Its depth in the tree.
    pub depth: u8,
    /// The script.
    pub script: Vec<u8>,
    /// Its leaf hash.
    pub hash: [u8; 32],
    /// The control block that spends by it.
    pub control_block: Vec<u8>,
    /// Which of [`Output::keys`] it has.
    pub keys: Range<usize>,
}

/// A key at one index.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DerivedKey {
    /// The key. One that is written x-only has an even y.
    pub key: PublicKey,
    /// Whether a script outside Taproot has it in 33 bytes, and not 65.
    pub is_compressed: bool,
    /// The whole way to it. Where no origin is written, this starts at the key that is, or at the aggregate key of
    /// `musig()`.
    pub origin: Origin,
    /// Who signs, if it is `musig()`.
    #[cfg(feature = "experimental")]
    pub musig: Option<Musig>,
}

/// The signers behind a key of `musig()`, which BIP-390, a draft, defines.
#[cfg(feature = "experimental")]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Musig {
    /// The participants, sorted as they are aggregated.
    pub participants: Vec<DerivedKey>,
    /// Their aggregate. From it, the path of [`DerivedKey::origin`] leads to the key by BIP-328.
    pub aggregate: PublicKey,
}

impl Key {
    /// Describes `key`, which is this one's value at `index`.
    pub(super) fn derived(&self, key: PublicKey, index: u32) -> Result<DerivedKey, Error> {
        let last = self.wildcard.map(|wildcard| match wildcard {
            Wildcard::Normal => ChildNumber::normal(index),
            Wildcard::Hardened => ChildNumber::hardened(index),
        });
        let root = match &self.root {
            Root::Hex(..) | Root::Wif(_) => key,
            Root::Xpub(xpub) => xpub.public_key(),
            Root::Xpriv(xpriv) => xpriv.public_key(),
            #[cfg(feature = "experimental")]
            Root::Musig(keys) => super::musig::xpub(keys, index)?.public_key(),
        };
        Ok(DerivedKey {
            key,
            is_compressed: self.form() != Form::Uncompressed,
            origin: self.origin_after(&self.steps, &root).then(last.transpose()?.as_slice()),
            #[cfg(feature = "experimental")]
            musig: super::musig::describe(self.participants(), root, index)?,
        })
    }
}

/// Describes the `row` of values that `keys` have at `index`.
pub fn derived(keys: &[Key], row: &[PublicKey], index: u32) -> Result<Vec<DerivedKey>, Error> {
    keys.iter().zip(row).map(|(key, &value)| key.derived(value, index)).collect()
}

/// The scripts of `combo()`. The last two need a compressed key, and a coin with SegWit.
const COMBO: [Fragment; 4] = [
    Fragment::of_first(Place::Bare, Function::Pk),
    Fragment::of_first(Place::Bare, Function::Pkh),
    Fragment::of_first(Place::Bare, Function::Wpkh),
    Fragment::of_first(Place::Sh, Function::Wpkh),
];

impl Output {
    fn paying(script: &[u8]) -> Self {
        Output { script_pubkey: script.into(), ..Self::default() }
    }

    fn in_wsh(self) -> Self {
        let outer = Self::paying(&Script::witness(0, &sha256(&self.script_pubkey)));
        Output { witness_script: Some(self.script_pubkey), ..outer }
    }

    fn in_sh(self) -> Self {
        let script_pubkey = Script::around(script::P2SH, &hash160(&self.script_pubkey)).to_vec();
        Output { script_pubkey, redeem_script: Some(self.script_pubkey), ..self }
    }
}

impl Descriptor<'_> {
    /// The outputs that a row of keys makes, with their `keys` left empty.
    pub(super) fn outputs_of(&self, row: &[PublicKey]) -> Result<Vec<Output>, Error> {
        let wrapped = |fragment: &Fragment| {
            let inner = Output::paying(&fragment.script(&self.keys, row));
            match fragment.place {
                Place::Bare | Place::Tapscript => inner,
                Place::Sh => inner.in_sh(),
                Place::Wsh => inner.in_wsh(),
                Place::ShWsh => inner.in_wsh().in_sh(),
            }
        };
        Ok(vec![match &self.shape {
            Shape::Combo => {
                let has_segwit =
                    self.keys[0].form() == Form::Compressed && self.coin.check(AddressType::P2wpkh).is_ok();
                return Ok(COMBO[..if has_segwit { 4 } else { 2 }].iter().map(wrapped).collect());
            }
            Shape::Script(fragment) => wrapped(fragment),
            Shape::Tr(leaves) => self.taproot(leaves, row)?,
            Shape::RawTr => Output::paying(&taproot_script(&row[0].x_only().0)),
            Shape::Raw(script) => Output::paying(script),
            Shape::Addr(address) => Output::paying(&address.script_pubkey().ok_or(Error::NeedsBlock)?),
        }])
    }

    fn taproot(&self, leaves: &[(u8, Fragment)], row: &[PublicKey]) -> Result<Output, Error> {
        let (internal_key, tree) = (row[0].x_only().0, self.tree(leaves, row)?);
        let merkle_root = tree.as_ref().map(ScriptTree::merkle_root);
        let leaf = |(i, (depth, fragment)): (usize, &(u8, Fragment))| {
            let tree = tree.as_ref().expect("leaves make a tree");
            let (script, control_block) =
                (fragment.script(&self.keys, row), tree.control_block(i, &internal_key)?);
            let hash = leaf_hash(LeafVersion::TAPSCRIPT, &script);
            Ok(Leaf { depth: *depth, script, hash, control_block, keys: fragment.keys.clone() })
        };
        let leaves = leaves.iter().enumerate().map(leaf).collect::<Result<_, Error>>()?;
        let output = Output::paying(&taproot_script(&output_key(&internal_key, merkle_root.as_ref())?.0));
        Ok(Output { taproot: Some(Taproot { internal_key, merkle_root, leaves }), ..output })
    }

    pub(super) fn tree(
        &self,
        leaves: &[(u8, Fragment)],
        row: &[PublicKey],
    ) -> Result<Option<ScriptTree>, Error> {
        let scripts =
            leaves.iter().map(|(depth, leaf)| (*depth, LeafVersion::TAPSCRIPT, leaf.script(&self.keys, row)));
        Ok(if leaves.is_empty() { None } else { Some(ScriptTree::from_depths(scripts)?) })
    }
}

pub fn taproot_script(output_key: &XOnlyPublicKey) -> Script {
    Script::witness(1, &output_key.to_bytes())
}
