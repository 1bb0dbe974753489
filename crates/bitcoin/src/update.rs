//! The Updater of BIP-174, 371 and 373: what a descriptor says of an input or an output.

use crate::psbt::{coin, is_final};
use crate::{Error, ToBitcoin};
use alloc::{collections::BTreeMap, vec::Vec};
use bitcoin::bip32::KeySource;
use bitcoin::taproot::{ControlBlock, LeafVersion, TapTree, TaprootBuilder};
use bitcoin::{Psbt, Script, TapLeafHash, TapNodeHash, hashes::Hash, secp256k1};
use fastk1_coins::descriptor::{DerivedKey, Leaf, Output};

const VALID: &str = "a descriptor's tree is valid";

/// Inputs and outputs have these fields under the same names, but share no trait.
macro_rules! fill {
    ($map:ident, $described:ident, $add_participants:ident) => {
        #[cfg(feature = "experimental")]
        for musig in $described.keys.iter().filter_map(|key| key.musig.as_ref()) {
            let keys = Vec::from_iter(musig.participants.iter().map(|participant| participant.key));
            crate::musig2::$add_participants($map, &keys).expect("the descriptor has aggregated them");
        }
        if shows_inside($described) {
            $map.redeem_script = $described.redeem_script.clone().map(Into::into);
            $map.witness_script = $described.witness_script.clone().map(Into::into);
            $map.tap_internal_key = $described.taproot.as_ref().map(|tree| tree.internal_key.to_bitcoin());
        }
        if Script::from_bytes(&$described.script_pubkey).is_p2tr() {
            add_tap_origins(&mut $map.tap_key_origins, $described);
        } else {
            let origin = |key: &DerivedKey| (key.key.to_bitcoin(), key.origin.to_bitcoin());
            $map.bip32_derivation.extend($described.keys.iter().map(origin));
        }
    };
}

/// Gives an input the scripts, key origins and Taproot fields of a descriptor's
/// [`output`](crate::descriptor::Descriptor::output), and with the feature `experimental` the participants of `musig()`.
///
/// The input must already have its previous transaction or `witness_utxo`, with that output's script. A SegWit input gets
/// the `witness_utxo` too. A final input is only checked.
pub fn update_input(psbt: &mut Psbt, index: usize, described: &Output) -> Result<(), Error> {
    let utxo = coin::spent_by(psbt, index)?.clone();
    if utxo.script_pubkey.as_bytes() != described.script_pubkey {
        return Err(Error::OtherInputScript(index));
    }
    let input = &mut psbt.inputs[index];
    if is_final(input) {
        return Ok(());
    }
    fill!(input, described, add_input_participants);
    let script = described.redeem_script.as_ref().unwrap_or(&described.script_pubkey);
    if Script::from_bytes(script).is_witness_program() {
        input.witness_utxo = Some(utxo);
    }
    if shows_inside(described) {
        input.tap_merkle_root =
            described.taproot.as_ref().and_then(|tree| tree.merkle_root).map(TapNodeHash::from_byte_array);
    }
    for leaf in leaves(described) {
        let control = ControlBlock::decode(&leaf.control_block).expect(VALID);
        input.tap_scripts.insert(control, (leaf.script.clone().into(), LeafVersion::TapScript));
    }
    Ok(())
}

/// [`update_input`] for an output, so that signers can tell their change. It must already have the script.
pub fn update_output(psbt: &mut Psbt, index: usize, described: &Output) -> Result<(), Error> {
    let both = psbt.outputs.get_mut(index).zip(psbt.unsigned_tx.output.get(index));
    let (output, txout) = both.ok_or(Error::NoSuchOutput(index))?;
    if txout.script_pubkey.as_bytes() != described.script_pubkey {
        return Err(Error::OtherOutputScript(index));
    }
    fill!(output, described, add_output_participants);
    let add = |tree: TaprootBuilder, leaf: &Leaf| {
        tree.add_leaf(leaf.depth, leaf.script.clone().into()).expect(VALID)
    };
    if shows_inside(described) {
        // A builder without leaves makes no tree.
        output.tap_tree = TapTree::try_from(leaves(described).iter().fold(TaprootBuilder::new(), add)).ok();
    }
    Ok(())
}

/// Whether the descriptor says what its script commits to. `addr()`, `raw()` and `rawtr()` do not, so what the PSBT says
/// of that must stay.
fn shows_inside(described: &Output) -> bool {
    described.redeem_script.is_some() || described.witness_script.is_some() || described.taproot.is_some()
}

fn leaves(described: &Output) -> &[Leaf] {
    described.taproot.as_ref().map_or(&[], |tree| &tree.leaves)
}

type TapOrigins = BTreeMap<secp256k1::XOnlyPublicKey, (Vec<TapLeafHash>, KeySource)>;

fn add_tap_origins(origins: &mut TapOrigins, described: &Output) {
    described.keys.iter().take(1).for_each(|key| add_tap_origin(origins, key, None));
    for leaf in leaves(described) {
        let hash = TapLeafHash::from_byte_array(leaf.hash);
        described.keys[leaf.keys.clone()].iter().for_each(|key| add_tap_origin(origins, key, Some(hash)));
    }
}

/// Participants have the leaves of their aggregate key.
fn add_tap_origin(origins: &mut TapOrigins, key: &DerivedKey, leaf: Option<TapLeafHash>) {
    let (leaves, origin) = origins.entry(key.key.x_only().0.to_bitcoin()).or_default();
    *origin = key.origin.to_bitcoin();
    leaves.extend(leaf.filter(|leaf| !leaves.contains(leaf)));
    leaves.sort();
    #[cfg(feature = "experimental")]
    for participant in key.musig.iter().flat_map(|musig| &musig.participants) {
        add_tap_origin(origins, participant, leaf);
    }
}
