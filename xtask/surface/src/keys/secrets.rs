//! Secret keys, tweaks and ECDH.

use crate::ct::secrets::{LOCKSTEP, SHORT, blinding};
use crate::group::secrets::public_point;
use crate::probe::{Flow, Operation, Output, Probe, secret};
use crate::scalar::secrets::nonzero;
use alloc::vec::Vec;
use fastk1_keys::{Keypair, PublicKey, SecretBytes, SecretKey};

/// Every operation on a secret.
pub const ALL: &[Operation] = &[
    Operation { name: "key creation", flow: Flow::Fixed, run: creation },
    Operation { name: "key batches", flow: Flow::Long, run: batches },
    Operation { name: "tweaks", flow: Flow::Fixed, run: tweaks },
    Operation { name: "x-only tweaks", flow: Flow::Steered, run: x_only_tweaks },
    Operation { name: "ECDH", flow: Flow::Fixed, run: ecdh },
];

/// A secret key.
pub fn key(probe: &Probe, number: u8) -> SecretKey {
    SecretKey::from_bytes(&nonzero(probe, number).to_bytes()).expect("a nonzero scalar is a key")
}

impl<const N: usize> Output for SecretBytes<N> {
    fn add_to(&self, probe: &mut Probe) {
        probe.keep(self.as_bytes());
    }
}

impl Output for SecretKey {
    fn add_to(&self, probe: &mut Probe) {
        probe.keep(&self.to_bytes());
    }
}

impl Output for PublicKey {
    fn add_to(&self, probe: &mut Probe) {
        probe.keep(self.as_point());
    }
}

impl Output for Keypair {
    fn add_to(&self, probe: &mut Probe) {
        probe.keep(self.secret_key());
        probe.keep(&self.public_key());
    }
}

fn creation(probe: &mut Probe) {
    // A key pair calls `public_key`, or its blinded form.
    keep!(probe: Keypair::new(key(probe, 0)), Keypair::new_blinded(key(probe, 0), &blinding(probe)));
    keep!(probe: key(probe, 0) == key(probe, 1), SecretKey::from_bytes(&secret([0xff; 32])));
}

fn batches(probe: &mut Probe) {
    for length in SHORT.into_iter().chain([LOCKSTEP]) {
        keep!(probe: SecretKey::public_key_batch(&(0..length).map(|number| key(probe, number)).collect::<Vec<_>>()));
    }
}

fn tweaks(probe: &mut Probe) {
    let (other, public) = (key(probe, 1), PublicKey::from(public_point()));
    let tweak = nonzero(probe, 0).to_bytes();
    keep!(probe: key(probe, 0).negate(), other.add_tweak(&tweak), other.mul_tweak(&tweak));
    keep!(probe: public.add_tweak(&tweak), public.mul_tweak(&tweak), SecretKey::sum(&[key(probe, 0), other]));
}

/// The public key's parity steers these.
fn x_only_tweaks(probe: &mut Probe) {
    let tweak = probe.bytes(2);
    for key in [key(probe, 0), key(probe, 0).negate()] {
        keep!(probe: key.public_key().x_only().0.add_tweak(&tweak).map(|(key, _)| key.to_bytes()));
        keep!(probe: Keypair::new(key).add_x_only_tweak(&tweak));
    }
}

fn ecdh(probe: &mut Probe) {
    let (key, other) = (key(probe, 0), PublicKey::from(public_point()));
    let (hashed, x) = (key.ecdh_sha256(&other), key.ecdh_x(&other));
    keep!(probe: hashed == x, hashed, x, key.ecdh_point(&other));
}
