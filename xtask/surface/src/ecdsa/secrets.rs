//! ECDSA signing.

use crate::ct::secrets::blinding;
use crate::keys::secrets::key;
use crate::probe::{Flow, Operation, Probe};
use fastk1_base::internal::declassify;
use fastk1_ecdsa::{SignOptions, SigningKey, VerifyingKey};

/// Every operation on a secret.
pub const ALL: &[Operation] = &[
    Operation { name: "ECDSA signing", flow: Flow::Fixed, run: signing },
    Operation { name: "ECDSA signing with options", flow: Flow::Steered, run: signing_with_options },
];

fn signing(probe: &mut Probe) {
    keep!(probe: SigningKey::from(key(probe, 0)).sign(&probe.bytes(1)).to_bytes());
}

/// A low r takes a public number of tries. Recovering the key shows that signing made its result wholly public.
fn signing_with_options(probe: &mut Probe) {
    let (plain, digest) = (SigningKey::from(key(probe, 0)), probe.bytes(1));
    for key in [plain.clone().with_blinding(blinding(probe)), plain] {
        for options in [SignOptions::new(), SignOptions::new().entropy(&probe.bytes(2)).low_r()] {
            let (signature, id) = key.sign_with(&digest, &options);
            assert!(VerifyingKey::recover(&declassify(digest), &signature, id) == Ok(key.verifying_key()));
            keep!(probe: signature.to_bytes());
        }
    }
}
