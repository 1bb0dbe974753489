//! Seeded random descriptors against the `miniscript` crate: their scripts, their texts, and what they put in a PSBT.

use super::scripts;
use fastk1_bip32::{Format, Xpriv};
use fastk1_coins::descriptor::{DerivedKey, Multipath, Output};
use fastk1_coins::{Coin, SecretKey, Wif};
use fastk1_testkit::{Rng, hex};
use miniscript::bitcoin::{bip32::KeySource, psbt, secp256k1::Secp256k1};
use miniscript::{Descriptor, psbt::PsbtInputExt};
use std::collections::{BTreeMap, BTreeSet};

struct Generator(Rng);

impl Generator {
    fn steps(&mut self, marks: &[&str]) -> String {
        (0..self.0.below(3)).map(|_| format!("/{}{}", self.0.next_u64() >> 33, self.0.pick(marks))).collect()
    }

    /// `extra` is the length in bytes of the one other form that the place allows.
    fn key(&mut self, extra: Option<usize>) -> String {
        let origin = format!("[{}{}]", hex::encode(self.0.bytes::<4>()), self.steps(&["", "h", "'"]));
        let secret = SecretKey::from_bytes(&self.0.secret()).unwrap();
        let (public, xpriv) = (secret.public_key(), Xpriv::from_seed(&self.0.bytes::<32>()).unwrap());
        let end = self.0.pick(&["", "/*", "/<0;1>/*", "/<7;3>/2/*", "/<5;6>"]);
        let key = match (self.0.below(7), extra) {
            (0, Some(32)) => hex::encode(&public.to_bytes()[1..]),
            (0, Some(65)) => hex::encode(public.to_uncompressed()),
            (0 | 1, _) => hex::encode(public.to_bytes()),
            (2, _) => Wif::new(secret).encode(&Coin::BTC).unwrap().as_str().into(),
            (3, _) => format!("{}{}{end}", xpriv.encode(&Format::XPUB).as_str(), self.steps(&["", "h"])),
            _ => format!("{}{}{end}", xpriv.xpub(), self.steps(&[""])),
        };
        // The oracle takes the fingerprint of an x-only key from its 32 bytes.
        if key.len() != 64 && self.0.below(2) == 0 { key } else { origin + &key }
    }

    fn script(&mut self, multis: &[&str], most: usize, extra: Option<usize>) -> String {
        if self.0.below(3) == 0 {
            return format!("{}({})", self.0.pick(&["pk", "pkh"]), self.key(extra));
        }
        let most = *self.0.pick(&[3, 3, most]);
        let keys = Vec::from_iter((0..=self.0.below(most)).map(|_| self.key(extra)));
        format!("{}({},{})", self.0.pick(multis), 1 + self.0.below(keys.len()), keys.join(","))
    }

    fn tree(&mut self, depth: usize) -> String {
        if depth == 0 || self.0.below(2) == 0 {
            return self.script(&["multi_a"], 24, Some(32));
        }
        format!("{{{},{}}}", self.tree(depth - 1), self.tree(depth - 1))
    }

    fn descriptor(&mut self) -> String {
        let multis = ["multi", "sortedmulti"];
        match self.0.below(10) {
            0 => self.script(&["multi"], 3, Some(65)),
            1 => format!("wpkh({})", self.key(None)),
            2 => format!("sh(wpkh({}))", self.key(None)),
            // The oracle sorts an uncompressed key by its compressed form, and BIP-383 by its bytes in the script.
            3 => format!("sh({})", self.script(&["multi"], 7, Some(65))),
            4 => format!("sh({})", self.script(&multis, 15, None)),
            5 => format!("wsh({})", self.script(&multis, 20, None)),
            6 => format!("sh(wsh({}))", self.script(&multis, 20, None)),
            7 => format!("tr({})", self.key(Some(32))),
            _ => format!("tr({},{})", self.key(Some(32)), self.tree(3)),
        }
    }
}

fn check_input(ours: &Output, theirs: &psbt::Input) {
    let scripts =
        [&theirs.redeem_script, &theirs.witness_script].map(|script| Some(script.as_ref()?.to_bytes()));
    assert_eq!([ours.redeem_script.clone(), ours.witness_script.clone()], scripts);
    let origin = |key: &DerivedKey| {
        (
            key.origin.fingerprint.to_bytes(),
            Vec::from_iter(key.origin.path.iter().map(|&step| u32::from(step))),
        )
    };
    let source = |(fingerprint, path): &KeySource| (fingerprint.to_bytes(), path.to_u32_vec());
    let Some(taproot) = &ours.taproot else {
        let keys = theirs.bip32_derivation.iter().map(|(key, from)| (key.serialize(), source(from)));
        let our_keys = ours.keys.iter().map(|key| (key.key.to_bytes(), origin(key)));
        return assert_eq!(BTreeMap::from_iter(our_keys), keys.collect());
    };
    assert_eq!(Some(taproot.internal_key.to_bytes()), theirs.tap_internal_key.map(|key| key.serialize()));
    assert_eq!(taproot.merkle_root.map(hex::encode), theirs.tap_merkle_root.map(hex::encode));
    let leaves =
        theirs.tap_scripts.iter().map(|(control, (script, _))| (control.serialize(), script.to_bytes()));
    let our_leaves = taproot.leaves.iter().map(|leaf| (leaf.control_block.clone(), leaf.script.clone()));
    assert_eq!(BTreeSet::from_iter(our_leaves), leaves.collect());
    assert!(taproot.leaves.iter().all(|leaf| leaf.control_block.len() == 33 + 32 * usize::from(leaf.depth)));
    let keys = theirs.tap_key_origins.iter().map(|(key, (hashes, from))| {
        (key.serialize(), (Vec::from_iter(hashes.iter().map(hex::encode)), source(from)))
    });
    let our_keys = ours.keys.iter().enumerate().map(|(i, key)| {
        let hashes =
            taproot.leaves.iter().filter(|leaf| leaf.keys.contains(&i)).map(|leaf| hex::encode(leaf.hash));
        (key.key.x_only().0.to_bytes(), (hashes.collect(), origin(key)))
    });
    assert_eq!(BTreeMap::from_iter(our_keys), keys.collect());
}

/// Checks every branch at index 0 and at a random one.
fn check(text: &str, rng: &mut Rng) {
    let (ours, context) = (Multipath::parse(&Coin::BTC, text).unwrap(), Secp256k1::new());
    let read = |text: &str| Descriptor::parse_descriptor(&context, text).expect(text).0;
    let (theirs, written) = (read(text), read(&ours.to_string()));
    assert_eq!(read(ours.private_form().as_str()), theirs, "{text}");
    let [theirs, written] = [theirs, written].map(|descriptor| descriptor.into_single_descriptors().unwrap());
    assert_eq!([theirs.len(), written.len()], [ours.branches().len(); 2], "{text}");
    for ((ours, theirs), written) in ours.branches().iter().zip(theirs).zip(written) {
        assert_eq!(ours.is_ranged(), theirs.has_wildcard());
        assert_eq!(scripts(ours, 1), [hex::encode(written.at_derivation_index(0).unwrap().script_pubkey())]);
        let index = if ours.is_ranged() { (rng.next_u64() >> 33) as u32 } else { 0 };
        let (output, theirs) = (ours.output(index).unwrap(), theirs.at_derivation_index(index).unwrap());
        assert_eq!(output.script_pubkey, theirs.script_pubkey().to_bytes(), "{text} at {index}");
        let mut input = psbt::Input::default();
        input.update_with_descriptor_unchecked(&theirs).unwrap();
        check_input(&output, &input);
    }
}

#[test]
fn random_descriptors_agree_with_miniscript() {
    let mut generator = Generator(Rng::new(380));
    for _ in 0..200 {
        check(&generator.descriptor(), &mut generator.0);
    }
}

#[test]
fn a_threshold_of_each_length_agrees_with_miniscript() {
    let mut generator = Generator(Rng::new(387));
    for threshold in [16, 17, 127, 128, 256] {
        let keys = Vec::from_iter((0..threshold).map(|_| generator.key(None))).join(",");
        check(&format!("tr({},multi_a({threshold},{keys}))", generator.key(None)), &mut generator.0);
    }
}
