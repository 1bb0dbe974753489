//! The anti-exfiltration protocol against secp256k1-zkp.
//!
//! The Rust bindings do not build its `ecdsa_s2c` module. So `anti_exfil.csv` holds that module's answers, as vendored
//! in `secp256k1-zkp-sys` 0.10.1, for four edge inputs and twelve arbitrary ones.

use fastk1_ecdsa::anti_exfil::{self, Error, Host};
use fastk1_ecdsa::{Blinding, SigningKey};
use fastk1_testkit::{for_each_backend, hex};

#[test]
fn every_message_equals_the_peers() {
    let rows: Vec<Vec<_>> =
        include_str!("anti_exfil.csv").lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 16);
    for_each_backend(|_| {
        for row in &rows {
            let [secret, digest, entropy, commitment] = [0, 1, 2, 3].map(|i| hex::array(row[i]));
            let plain = SigningKey::from_bytes(&secret).unwrap();
            for key in [plain.clone().with_blinding(Blinding::new(&digest)), plain] {
                let host = Host::new(&key.verifying_key(), &digest, &entropy);
                assert_eq!(host.commitment(), commitment);
                let nonce = anti_exfil::commit(&key, &digest, &commitment);
                assert_eq!(hex::encode(nonce.to_bytes()), row[4]);
                let host = host.receive_nonce(&nonce);
                let signature = anti_exfil::sign(&key, &digest, host.entropy());
                assert_eq!(hex::encode(signature.to_bytes()), row[5]);
                assert_eq!(host.verify(&signature), Ok(()));
            }
        }
    });
}

#[test]
fn the_host_refuses_any_other_nonce_and_any_invalid_signature() {
    let (key, digest, entropy) = (SigningKey::from_bytes(&[1; 32]).unwrap(), [2; 32], [3; 32]);
    let host = || Host::new(&key.verifying_key(), &digest, &entropy);
    let nonce = anti_exfil::commit(&key, &digest, &host().commitment());
    let honest = anti_exfil::sign(&key, &digest, &entropy);
    assert_eq!(host().receive_nonce(&nonce.negate()).verify(&honest), Err(Error::Nonce));

    let host = host().receive_nonce(&nonce);
    assert_eq!(host.verify(&key.sign(&digest)), Err(Error::Nonce));
    assert_eq!(host.verify(&anti_exfil::sign(&key, &digest, &[4; 32])), Err(Error::Nonce));
    let mut wrong_s = honest.to_bytes();
    wrong_s[63] ^= 1;
    let verdict = host.verify(&fastk1_ecdsa::Signature::from_bytes(&wrong_s).unwrap());
    assert_eq!(verdict, Err(Error::Signature(fastk1_ecdsa::Error::Mismatch)));
}
