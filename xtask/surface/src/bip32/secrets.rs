//! Derivation. Base58 and the word lists are not constant-time, and so are not here.

use crate::probe::{Flow, Operation, Output, Probe};
use fastk1_bip32::{ChildNumber, Language, Mnemonic, Xpriv, Xpub, bip85};

/// Every operation on a secret.
pub const ALL: &[Operation] = &[
    Operation { name: "BIP-32 derivation", flow: Flow::Fixed, run: derivation },
    Operation { name: "BIP-32 ranges", flow: Flow::Long, run: ranges },
    Operation { name: "BIP-85 and BIP-39 entropy", flow: Flow::Fixed, run: entropy },
];

impl Output for Xpriv {
    fn add_to(&self, probe: &mut Probe) {
        probe.keep(self.secret_key());
        probe.keep(self.chain_code());
    }
}

impl Output for Xpub {
    fn add_to(&self, probe: &mut Probe) {
        probe.keep(&self.public_key());
        probe.keep(self.chain_code());
    }
}

fn master(probe: &Probe) -> Xpriv {
    Xpriv::from_seed(&probe.bytes(0)).expect("an unusable seed takes a preimage of SHA-512")
}

fn derivation(probe: &mut Probe) {
    let master = master(probe);
    let child = master.derive(&[1 << 31, 1].map(ChildNumber::from));
    keep!(probe: master == master.clone(), child.as_ref().map(Xpriv::xpub), child);
}

fn ranges(probe: &mut Probe) {
    let master = master(probe);
    for pair in master.hardened_children(0..3).chain(master.children(0..1)) {
        let (xpriv, xpub) = pair.expect("an unusable child takes a preimage of SHA-512");
        keep!(probe: xpriv, xpub);
    }
}

fn entropy(probe: &mut Probe) {
    let master = master(probe);
    keep!(probe: bip85::xpriv(&master, 0), bip85::secret_key(&master, 0));
    // Reading a text checks its UTF-8, which branches alike on every hex digit.
    core::hint::black_box(bip85::hex(&master, 16, 0)).expect("16 bytes are allowed");
    let mnemonic: Mnemonic =
        bip85::mnemonic(&master, Language::English, 12, 0).expect("12 words are allowed");
    probe.keep(mnemonic.entropy());
}
