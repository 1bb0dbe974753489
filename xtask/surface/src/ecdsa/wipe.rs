//! ECDSA. Verification has no secret, and is here for the depth of its stack.

use crate::wipe::{BATCH, Case, Probe, blinding_entropy};
use fastk1_ecdsa::{Blinding, RecoveryId, SignOptions, Signature, SigningKey, VerifyingKey};
use fastk1_scalar::Scalar;

const DIGEST: [u8; 32] = [9; 32];

fn key(probe: &mut Probe) -> SigningKey {
    SigningKey::from_bytes(&probe.draw("key")).unwrap()
}

fn sign(probe: &mut Probe, key: &SigningKey, options: &SignOptions) {
    let bytes = probe.watch(|| key.sign_with(&DIGEST, options)).0.to_bytes();
    let [r, s] = [0, 1].map(|i| Scalar::from_bytes_reduced(&bytes.as_chunks().0[i]));
    // The signature gives the nonce, up to its sign, to whoever has the key.
    let k = s.invert() * (Scalar::from_bytes_reduced(&DIGEST) + r * *key.secret_key().as_scalar());
    for k in [k, -k] {
        probe.secret("nonce", &k.to_bytes());
        probe.secret("nonce's inverse", &k.invert().to_bytes());
    }
}

fn signed() -> (VerifyingKey, Signature, RecoveryId) {
    let key = SigningKey::from_bytes(&[7; 32]).unwrap();
    let (signature, id) = key.sign_recoverable(&DIGEST);
    (key.verifying_key(), signature, id)
}

/// What the search for secrets in memory watches.
pub const ALL: &[Case] = &[
    ("ecdsa::SigningKey", |probe| {
        let bytes = probe.draw("key");
        probe.drop_value(|| SigningKey::from_bytes(&bytes).unwrap());
    }),
    ("ecdsa::SigningKey, blinded", |probe| {
        let (key, entropy) = (key(probe), blinding_entropy(probe));
        probe.drop_value(|| key.clone().with_blinding(Blinding::new(&entropy)));
    }),
    ("ecdsa::SignOptions", |probe| {
        let entropy = probe.draw("entropy");
        probe.drop_value(|| SignOptions::new().entropy(&entropy));
    }),
    ("ecdsa sign", |probe| {
        let key = key(probe);
        sign(probe, &key, &SignOptions::new());
    }),
    ("ecdsa sign, blinded, low r", |probe| {
        let key = key(probe).with_blinding(Blinding::new(&blinding_entropy(probe)));
        let options = SignOptions::new().entropy(&probe.draw("entropy")).low_r();
        sign(probe, &key, &options);
    }),
    ("ecdsa verify", |probe| {
        let (key, signature, _) = signed();
        probe.watch(|| key.verify(&DIGEST, &signature)).unwrap();
    }),
    ("ecdsa recover", |probe| {
        let (_, signature, id) = signed();
        probe.watch(|| VerifyingKey::recover(&DIGEST, &signature, id)).unwrap();
    }),
    ("ecdsa verify_batch", |probe| {
        let (key, signature, _) = signed();
        let items = vec![(key, DIGEST, signature); BATCH];
        probe.watch(|| fastk1_ecdsa::verify_batch(&items));
    }),
    ("ecdsa recover_batch", |probe| {
        let (_, signature, id) = signed();
        let items = vec![(DIGEST, signature, id); BATCH];
        probe.watch(|| fastk1_ecdsa::recover_batch(&items));
    }),
];

secret_types! {
    ecdsa_key: fastk1_ecdsa::SigningKey;
    sign_options: fastk1_ecdsa::SignOptions;
}
