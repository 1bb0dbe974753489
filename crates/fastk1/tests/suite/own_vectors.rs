//! The project's own vectors, `vectors/edge-keys.csv`: libsecp256k1's answers for the keys at which our
//! multiplications change their behaviour.

use fastk1::bip352::Scanner;
use fastk1::keys::{PublicKey, SecretKey};
use fastk1::{ecdsa, schnorr};
use fastk1_testkit::numbers::{lambda, n, to_bytes};
use fastk1_testkit::{BigUint, edges, for_each_backend, hex, libsecp};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../vectors/edge-keys.csv");
const HEADINGS: &str = "kind,secret,public_key,ecdsa,recovery_id,schnorr,ecdh,silent_payment";

const DIGEST: [u8; 32] = [0xd1; 32];
const ENTROPY: [u8; 32] = [0xe2; 32];
/// The secret of the other key in ECDH, which is also the scan's tweak and its spend key.
const OTHER: [u8; 32] = [0x03; 32];

fn keys() -> Vec<(&'static str, BigUint)> {
    let one = BigUint::from(1u8);
    let mut keys = Vec::from([1u8, 2, 7, 8, 12, 64].map(|k| ("small", k.into())));
    keys.extend([lambda(), lambda() + 2u8, lambda() * 8u8 % n()].map(|k| ("short over lambda", k)));
    keys.extend([n() >> 1, &one << 128, &one << 255].map(|k| ("boundary", k)));
    keys.push(("last window doubles", (BigUint::from(30u8) << 252) - n()));
    keys.extend(edges::lattice_corners().into_iter().step_by(16).map(|k| ("lattice corner", k)));
    keys.into_iter().flat_map(|(kind, k)| [(kind, n() - &k), (kind, k)]).collect()
}

fn line(kind: &str, fields: [&[u8]; 7]) -> String {
    format!("{kind},{}", fields.map(hex::encode).join(","))
}

fn peer_line(kind: &str, secret: &[u8; 32]) -> Option<String> {
    let other = libsecp::PublicKey::create(&OTHER)?;
    let (signature, id) = libsecp::RecoverableSignature::sign(secret, &DIGEST, None)?.serialize();
    let keypair = libsecp::Keypair::create(secret)?;
    let output = libsecp::silent_payments::output(secret, &other, &other, 0)?.serialize();
    let (key, schnorr) = (keypair.public_key().serialize(), keypair.sign(&DIGEST, &ENTROPY));
    Some(line(kind, [secret, &key, &signature, &[id], &schnorr, &other.ecdh(secret)?, &output[1..]]))
}

#[test]
fn the_file_holds_the_peers_answers() {
    let lines = keys().into_iter().map(|(kind, k)| peer_line(kind, &to_bytes(&k)).unwrap() + "\n");
    let text = format!("{HEADINGS}\n{}", String::from_iter(lines));
    if std::env::var_os("FASTK1_REWRITE").is_some() {
        std::fs::write(PATH, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(PATH).unwrap().lines().eq(text.lines()),
        "FASTK1_REWRITE=1 rewrites {PATH}"
    );
}

#[test]
fn every_back_end_reproduces_the_file() {
    let text = std::fs::read_to_string(PATH).unwrap();
    assert_eq!(text.lines().count(), 1 + keys().len());
    for_each_backend(|_| {
        let other: PublicKey = SecretKey::from_bytes(&OTHER).unwrap().public_key();
        for expected in text.lines().skip(1) {
            let fields: Vec<_> = expected.split(',').collect();
            let secret = SecretKey::from_bytes(&hex::array(fields[1])).unwrap();
            let (signature, id) = ecdsa::SigningKey::from(secret.clone()).sign_recoverable(&DIGEST);
            let found: [&[u8]; 7] = [
                &secret.as_scalar().to_bytes(),
                &secret.public_key().to_bytes(),
                &signature.to_bytes(),
                &[id.to_u8()],
                &schnorr::SigningKey::from(secret.clone()).sign(&DIGEST, &ENTROPY).to_bytes(),
                &{ *secret.ecdh_sha256(&other).as_bytes() },
                // Four rows, so that the scan runs in lanes.
                &Scanner::new(secret.clone(), other).first_outputs(&[other; 4])[3].unwrap(),
            ];
            assert_eq!(line(fields[0], found), expected);
        }
    });
}
