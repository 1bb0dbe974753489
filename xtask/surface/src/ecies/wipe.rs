//! Encryption and decryption. The crate has no secret type of its own.

use crate::wipe::Case;
use fastk1_ecies::{SecretKey, decrypt, encrypt};

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("ecies encrypt", |probe| {
        let (message, entropy) = (probe.draw("message"), probe.draw("entropy"));
        let to = SecretKey::from_bytes(&[7; 32]).unwrap().public_key();
        probe.watch(|| encrypt(&to, &message, &entropy)).unwrap();
    }),
    ("ecies decrypt", |probe| {
        let key = SecretKey::from_bytes(&probe.draw("key")).unwrap();
        let ciphertext = encrypt(&key.public_key(), &probe.draw("message"), &[9; 32]).unwrap();
        probe.watch(|| decrypt(&key, &ciphertext)).unwrap();
    }),
];
