//! The anti-exfiltration protocol against secp256k1-zkp.
//!
//! The Rust bindings do not build its `ecdsa_s2c` module. So `anti_exfil.csv` holds runs of that module, as vendored
//! in `secp256k1-zkp-sys` 0.10.1, for four edge inputs and twelve arbitrary ones: its host's commitment, its device's
//! two messages, and two messages of ours that its `anti_exfil_host_verify` accepted.

use fastk1_ecdsa::anti_exfil::{self, Error, Host};
use fastk1_ecdsa::{Blinding, PublicKey, SignOptions, Signature, SigningKey};
use fastk1_testkit::{for_each_backend, hex};

fn for_each_run(check: impl Fn(SigningKey, [[u8; 32]; 3], &[&str])) {
    let rows: Vec<Vec<_>> =
        include_str!("anti_exfil.csv").lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 16);
    for_each_backend(|_| {
        for row in &rows {
            let key = SigningKey::from_bytes(&hex::array(row[0])).unwrap();
            check(key, [1, 2, 3].map(|i| hex::array(row[i])), &row[4..]);
        }
    });
}

#[test]
fn our_host_accepts_the_peers_device_and_ours() {
    for_each_run(|key, [digest, entropy, commitment], messages| {
        for [nonce, signature] in [[messages[0], messages[1]], [messages[2], messages[3]]] {
            let host = Host::new(&key.verifying_key(), &digest, &entropy);
            assert_eq!(host.commitment(), commitment);
            let host = host.receive_nonce(&PublicKey::from_bytes(&hex::array::<33>(nonce)).unwrap());
            assert_eq!(host.verify(&Signature::from_bytes(&hex::array(signature)).unwrap()), Ok(()));
        }
    });
}

#[test]
fn our_device_sends_what_the_peers_host_accepted() {
    for_each_run(|plain, [digest, entropy, commitment], messages| {
        for key in [plain.clone().with_blinding(Blinding::new(&digest)), plain] {
            assert_eq!(hex::encode(anti_exfil::commit(&key, &digest, &commitment).to_bytes()), messages[2]);
            assert_eq!(hex::encode(anti_exfil::sign(&key, &digest, &entropy).to_bytes()), messages[3]);
        }
    });
}

/// The peer's device does share it, which shows that the comparison can fail.
#[test]
fn an_ordinary_signature_with_the_hosts_commitment_as_entropy_has_another_nonce() {
    for_each_run(|key, [digest, _, commitment], messages| {
        let ordinary = key.sign_with(&digest, &SignOptions::new().entropy(&commitment)).0.to_bytes();
        assert_eq!(ordinary[..32], hex::array::<33>(messages[0])[1..]);
        assert_ne!(ordinary[..32], anti_exfil::commit(&key, &digest, &commitment).to_bytes()[1..]);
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
    let verdict = host.verify(&Signature::from_bytes(&wrong_s).unwrap());
    assert_eq!(verdict, Err(Error::Signature(fastk1_ecdsa::Error::Mismatch)));
}
